"""Tell the colour of each tile of a plot, and find its marks."""

from typing import NamedTuple

import numpy as np
from scipy import ndimage

from mazebot.core.geometry import Ints, Mask
from mazebot.maze.cells.lattice import box_round
from mazebot.maze.formats.images import Pixels
from mazebot.maze.pictures.colours import is_near
from mazebot.maze.pictures.marks.colour_spots import GREEN, RED, ColourSpot, name_of
from mazebot.maze.pictures.pieces import boxes_of, sizes_of
from mazebot.maze.pictures.plots.grid import (
    ALIKE,
    PAGE,
    SMALLEST,
    PlotGrid,
    common_colours,
    grid_of,
    mean_of_each,
)

_MOST_COLOURS = 4  # wall, floor, a search and a route
_MOST_MARKS = 2
_SOFT = 5  # pixels across an edge, with the error of its place
_WIDEST_MARK = 2.5  # tiles
_TRIES = 5
_ALONG = 0.6  # share of a tile's side; a route only crosses it
_MOST = 0.75  # share of the tiles that a grid's line parts
_BESIDE_A_DOT = 0.1  # share of a tile, which shows its colour


class Shade(NamedTuple):
    """One of a plot's colours."""

    tiles: Mask  # without those that have a mark
    is_the_pages: bool
    bears_the_marks: bool  # both are dots on it, so it is floor


class Plot(NamedTuple):
    """A board of tiles, by their colours."""

    shades: list[Shade]
    marks: list[ColourSpot]  # measured in tiles
    is_bounded: bool


def plot_in(pixels: Pixels) -> Plot | None:
    """Return the plot, if its tiles and at most two marks account for all of it but thin lines."""
    grid = grid_of(pixels)
    colours = [] if grid is None else _colours_of(grid)
    if grid is None or len(colours) < 2:
        return None
    layers = [is_near(grid.board, colour, ALIKE) for colour in colours]
    is_inner = grid.within_tiles(min(_SOFT // 2, int(grid.side / 4)))  # without their outlines
    shares = np.array([grid.shares_of(layer & is_inner) for layer in layers])
    is_drawn = shares.sum(axis=0) > 0
    numbers = np.where(is_drawn, shares.argmax(axis=0), -1)  # of each tile's colour
    astray = _astray(grid, layers, numbers)
    other = ~np.logical_or.reduce(layers)
    letters = ndimage.grey_closing(astray, round(grid.side / 2))
    patches = _marks_in(letters | other, grid)
    if patches is None:
        return None
    marks = []
    dots = np.zeros(len(colours), int)  # on each colour
    is_clear = np.ones_like(other)
    for patch in patches:
        y, x = np.rint(ndimage.center_of_mass(patch)).astype(int)
        row = grid.rows[y]
        column = grid.columns[x]
        colour = name_of(*np.median(grid.board[patch], axis=0))
        marks.append(ColourSpot(colour, complex(column, row), 1, 1, False))
        own = shares[:, row, column]
        dots += 2 * own - own.sum() > _BESIDE_A_DOT
        numbers[row, column] = -1
        is_drawn[row, column] = True
        is_clear &= ~ndimage.maximum_filter(patch, 2 * grid.line + 1)
    if _has_thin_walls(grid, astray & is_clear, other & is_clear, numbers):
        return None
    rows, columns = box_round(is_drawn)
    numbers = numbers[rows, columns]  # without a border of some other colour
    marks = [mark.moved(-complex(columns.start, rows.start)) for mark in marks]
    is_the_pages = is_near(np.array(colours), pixels[0, 0], PAGE)
    shades = [Shade(numbers == n, is_the_pages[n], dots[n] == 2) for n in range(len(colours))]
    return Plot(shades, marks, grid.is_bounded)


def _colours_of(grid: PlotGrid) -> list[Pixels]:
    """Return the colours that fill more tiles than marks would."""
    ys, xs = (_quarters(tiles) for tiles in (grid.rows, grid.columns))
    points = np.array([grid.board[np.ix_(y, x)] for y in ys for x in xs])
    is_filled = np.ptp(points, axis=0).max(axis=-1) <= ALIKE
    filled = points[0][is_filled]
    common = common_colours(filled, _MOST_MARKS + 1, _MOST_COLOURS)
    if len(common) <= 2:
        return common
    rare = common_colours(filled, 1, _MOST_COLOURS + _MOST_MARKS)[len(common) :]
    paint = [colour for colour in rare if name_of(*colour.tolist()) not in (GREEN, RED)]
    # Beside a painted route and both its ends, a tile or two of a further colour are paint too.
    has_both_ends = len(rare) - len(paint) == _MOST_MARKS
    return common + paint if has_both_ends else common


def _quarters(tiles: Ints) -> list[Ints]:
    """Return the pixels that are a quarter of each tile in from either of its sides."""
    _, firsts, counts = np.unique(tiles, return_index=True, return_counts=True)
    inset = (counts + 1) // 4
    return [firsts + inset, firsts + counts - 1 - inset]


def _astray(grid: PlotGrid, layers: list[Mask], numbers: Ints) -> Mask:
    """Return where a colour lies far from its tiles, as a thin line or a letter does."""
    astray = np.zeros_like(layers[0])
    for number, layer in enumerate(layers):
        astray |= layer & ~ndimage.maximum_filter(grid.pixels_of(numbers == number), _SOFT)
    line = grid.line
    return np.pad(astray[line:-line, line:-line], line)  # without the axes


def _marks_in(other: Mask, grid: PlotGrid) -> list[Mask] | None:
    """Return the patches of other colours, if they are few and small.

    Ever thicker lines are wiped out, until no axis, route or fringe is left. Any patch that
    stood alone must last that long, unless just two do.
    """
    alone = None
    widths = np.geomspace(SMALLEST, max(grid.line, grid.side / 2), _TRIES).round().astype(int)
    for thinnest in np.unique(widths):
        patches = ndimage.grey_opening(other, thinnest, mode="constant")
        labels, count = ndimage.label(ndimage.maximum_filter(patches, grid.line))  # a letter is one
        labels *= patches
        are_small = sizes_of(boxes_of(labels)).max(axis=1) <= _WIDEST_MARK * grid.side
        alone = are_small.sum() if alone is None else alone
        if are_small.all() and min(alone, _MOST_MARKS) <= count <= _MOST_MARKS:
            return [labels == number for number in range(1, count + 1)]
    return None


def _has_thin_walls(grid: PlotGrid, astray: Mask, other: Mask, numbers: Ints) -> bool:
    """Whether a tile's colour is drawn across another tile, or a line parts some like tiles."""
    if (astray & grid.within_tiles(_SOFT // 2)).sum() > SMALLEST:
        return True
    lines = astray | other
    return any(
        _parts_some(lines, tiles, grid.rows, grid.columns)
        or _parts_some(lines.T, tiles.T, grid.columns, grid.rows)
        for tiles in np.equal.outer(np.arange(numbers.max() + 1), numbers)
    )


def _parts_some(lines: Mask, tiles: Mask, rows: Ints, columns: Ints) -> bool:
    """Whether a line runs down between some of the tiles. A grid's line parts them all."""
    borders = 1 + np.flatnonzero(np.diff(columns))
    near = np.clip(borders + np.arange(-2, 2)[:, None], 0, len(columns) - 1)
    has_a_line = mean_of_each(lines[:, near].max(axis=1), rows) > _ALONG
    is_a_pair = tiles[:, 1:] & tiles[:, :-1]
    pairs = is_a_pair.sum(axis=0)
    parted = (is_a_pair & has_a_line).sum(axis=0)
    if parted.sum() > _MOST * pairs.sum():
        return False
    return bool(((parted > 0) & (parted < _MOST * pairs)).any())
