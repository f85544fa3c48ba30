"""Find the tiles of a plot: a board of two colours that lies on a page, perhaps between axes."""

from typing import NamedTuple

import numpy as np
from scipy import ndimage

from mazebot.core.geometry import Ints, Mask
from mazebot.maze.cells.lattice import box_round
from mazebot.maze.formats.images import Pixels
from mazebot.maze.pictures.colour_spots import ColourSpot, name_of
from mazebot.maze.pictures.colours import is_near
from mazebot.maze.pictures.ink import HEADLINE
from mazebot.maze.pictures.pieces import ALL_EIGHT, boxes_of, sizes_of
from mazebot.maze.run_length_encoding import RunLengths

_ALIKE = 36  # out of 255, in each channel
_PAGE = 20  # the same for the page, beside which a pale floor is to be seen
_STEP = 8  # levels that count as one, since a JPEG has no two pixels alike
_SAMPLES = 10_000  # pixels
_LINE = 0.007  # share of the picture; an axis, a tick or a drawn route is thinner
_LEAST_OF_A_SHADE = 0.04  # share of the board
_SMALLEST = 3  # pixels a side of a tile, and of a mark
_SOFT = 3  # pixels across an edge
_FEWEST_TILES = 7  # a side
_WIDEST_MARK = 2.5  # tiles
_MOST_MARKS = 2
_TRIES = 5
_WHOLE_SIDE = 0.8  # share of a tile
_BESIDE_A_DOT = 0.15  # share of a tile, which shows its colour


class Plot(NamedTuple):
    """The tiles of a plot, in its two colours. A tile that has a mark has neither."""

    shades: tuple[Mask, Mask]
    walls: list[int]  # which of the shades may be the wall; a dot lies on the floor
    has_page_colour: Mask  # for each shade
    is_bounded: bool  # its edge is to be seen all round
    marks: list[ColourSpot]  # measured in tiles


def plot_in(pixels: Pixels) -> Plot | None:
    """Return the plot, if its tiles and at most two marks account for all of it but thin lines."""
    line = max(_SMALLEST, round(_LINE * max(pixels.shape)))
    drawn = _drawn_on_the_page(pixels, line)
    if not drawn.any():
        return None
    box = box_round(drawn)
    board = pixels[box]
    colours = _main_colours(board)
    if colours is None:
        return None
    first, second = (is_near(board, colour, _ALIKE) for colour in colours)
    columns = _tile_numbers(first, second, line)
    rows = _tile_numbers(first.T, second.T, line)
    if columns is None or rows is None:
        return None
    lead = _per_tile(first, rows, columns) - _per_tile(second, rows, columns)
    side = min(np.divide(first.shape, lead.shape))
    astray = _astray(first, second, lead[np.ix_(rows, columns)], line)
    letters = ndimage.grey_closing(astray, round(side / 2))
    other = ~(first | second)
    patches = _marks_in(letters | other, line, side)
    if patches is None:
        return None
    for patch in patches:
        is_clear = ~ndimage.maximum_filter(patch, 2 * line + 1)
        astray &= is_clear
        other &= is_clear
    if astray.sum() > _SMALLEST or _has_thin_walls(other, lead, rows, columns):
        return None
    marks = []
    under_marks = []
    for patch in patches:
        y, x = np.rint(ndimage.center_of_mass(patch)).astype(int)
        colour = name_of(*np.median(board[patch], axis=0))
        marks.append(ColourSpot(colour, complex(columns[x], rows[y]), 1, 1, False))
        under_marks.append(lead[rows[y], columns[x]] / side**2)
        lead[rows[y], columns[x]] = 0
    dots_on = [sum(sign * share > _BESIDE_A_DOT for share in under_marks) for sign in (1, -1)]
    walls = [shade for shade, dots in enumerate(dots_on) if dots < _MOST_MARKS]
    has_page_colour = is_near(colours, pixels[0, 0], _PAGE)
    is_bounded = bool(drawn[box][line:-line, line:-line].all())
    return Plot((lead > 0, lead < 0), walls, has_page_colour, is_bounded, marks)


def _drawn_on_the_page(pixels: Pixels, line: int) -> Mask:
    """Return the large drawing, filled, and without any tick, label or bar of colours."""
    is_page = is_near(pixels, pixels[0, 0], _PAGE)
    regions, _ = ndimage.label(np.pad(is_page, 1, constant_values=True))
    drawn = ndimage.grey_opening(regions[1:-1, 1:-1] != regions[0, 0], line)
    pieces, _ = ndimage.label(drawn, ALL_EIGHT)
    widths = np.append(0, sizes_of(boxes_of(pieces)).min(axis=1))  # label 0 is the page
    return np.asarray((widths > HEADLINE * widths.max())[pieces])


def _main_colours(board: Pixels) -> Pixels | None:
    """Return the two commonest colours, if the board has much of both."""
    spots = np.random.default_rng(0).integers(board.size // 3, size=_SAMPLES)
    sample = board.reshape(-1, 3)[spots]
    colours = []
    for _ in range(2):
        found, counts = np.unique(sample // _STEP * _STEP + _STEP // 2, axis=0, return_counts=True)
        if not len(found):
            return None
        colours.append(found[counts.argmax()])
        if is_near(sample, colours[-1], _ALIKE).sum() < _LEAST_OF_A_SHADE * _SAMPLES:
            return None
        sample = sample[~is_near(sample, colours[-1], 2 * _ALIKE)]
    return np.array(colours)


def _tile_numbers(first: Mask, second: Mask, line: int) -> Ints | None:
    """Return the column of tiles for each column of pixels, if the edges are evenly spaced."""
    width = first.shape[1]
    edges = _edges(first, second)
    edges = edges[(edges > line) & (edges < width - line)]  # the rest may be of an axis
    if len(edges) < _FEWEST_TILES - 3:
        return None
    gaps = np.diff(edges)
    steps = np.rint(gaps / gaps[gaps < 1.5 * gaps.min()].mean())
    numbers = np.cumsum([0, *steps])
    pitch, origin = np.polyfit(numbers, edges, 1)
    error = np.abs(origin + pitch * numbers - edges).max()
    if pitch < _SMALLEST or error > min(1 + pitch / 12, pitch / 4):
        return None
    before = round(origin / pitch)
    count = before + round((width - origin) / pitch)
    tiles = np.floor((np.arange(width) + 0.5 - origin) / pitch).astype(int) + before
    return np.clip(tiles, 0, count - 1) if count >= _FEWEST_TILES else None


def _edges(first: Mask, second: Mask) -> np.ndarray:
    """Return how far from the left each line lies along which the two colours meet."""
    shade = first.view(np.int8) - second.view(np.int8)
    for _ in range(_SOFT // 2):  # the colours grow across a soft edge, until they meet
        shade[:, 1:] += (shade[:, 1:] == 0) * shade[:, :-1]
        shade[:, :-1] += (shade[:, :-1] == 0) * shade[:, 1:]
    counts = (shade[:, :-1] * shade[:, 1:] < 0).sum(axis=0)
    runs = RunLengths.of(counts[None] > max(_SMALLEST, counts.max() / 20))
    return (runs.starts + runs.stops + 1) / 2


def _per_tile(pixels: Mask, rows: Ints, columns: Ints) -> Ints:
    """Return how many of the pixels each tile has."""
    tops, lefts = (np.unique(tiles, return_index=True)[1] for tiles in (rows, columns))
    return np.add.reduceat(np.add.reduceat(pixels, tops, axis=0, dtype=int), lefts, axis=1)


def _astray(first: Mask, second: Mask, lead: Ints, line: int) -> Mask:
    """Return where a colour lies far from its tiles, as a thin wall or a letter does."""
    astray = first & ~ndimage.maximum_filter(lead >= 0, 2 * _SOFT - 1)
    astray |= second & ~ndimage.maximum_filter(lead <= 0, 2 * _SOFT - 1)
    return np.pad(astray[line:-line, line:-line], line)


def _has_thin_walls(other: Mask, lead: Ints, rows: Ints, columns: Ints) -> bool:
    """Whether a line of another colour parts some like tiles. A grid's line parts them all."""
    borders = np.flatnonzero(np.diff(columns))
    on_borders = ndimage.maximum_filter1d(other, _SOFT + 1)[:, borders + 1]
    lengths = _per_tile(on_borders, rows, np.arange(len(borders)))
    is_parted = lengths > _WHOLE_SIDE * np.bincount(rows)[:, None]
    are_alike = lead[:, 1:] * lead[:, :-1] > 0
    is_broken = (are_alike & ~is_parted).any(axis=0)
    return bool((are_alike & is_parted & is_broken).sum() > _MOST_MARKS)


def _marks_in(other: Mask, line: int, side: float) -> list[Mask] | None:
    """Return the patches of other colours, if they are few and small. `side` is a tile's.

    Ever thicker lines are wiped out, until no axis, route or fringe is left. Any patch that
    stood alone must last that long, unless just two do.
    """
    alone = None
    widths = np.geomspace(_SMALLEST, max(line, side / 2), _TRIES).round().astype(int)
    for thinnest in np.unique(widths):
        patches = ndimage.grey_opening(other, thinnest, mode="constant")
        labels, count = ndimage.label(ndimage.maximum_filter(patches, line))  # a letter is one
        labels *= patches
        are_small = sizes_of(boxes_of(labels)).max(axis=1) <= _WIDEST_MARK * side
        alone = are_small.sum() if alone is None else alone
        if are_small.all() and min(alone, _MOST_MARKS) <= count <= _MOST_MARKS:
            return [labels == number for number in range(1, count + 1)]
    return None
