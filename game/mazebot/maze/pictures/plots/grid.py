"""Find a plot's board on its page, and the rows and columns of its tiles."""

from typing import NamedTuple

import numpy as np
from scipy import ndimage

from mazebot.core.geometry import Floats, Ints, Mask
from mazebot.maze.cells.lattice import box_round
from mazebot.maze.formats.images import Pixels
from mazebot.maze.pictures.colours import is_near
from mazebot.maze.pictures.ink import HEADLINE
from mazebot.maze.pictures.pieces import ALL_EIGHT, boxes_of, sizes_of, spacing_of
from mazebot.maze.run_length_encoding import RunLengths

ALIKE = 36  # out of 255, in each channel
PAGE = 20  # the same for the page, beside which a pale floor is to be seen
SMALLEST = 3  # pixels a side of a tile, and of a mark

_STEP = 8  # levels that count as one, since a JPEG has no two pixels alike
_SAMPLES = 10_000  # pixels
_LINE = 0.007  # share of the picture
_LEAST_OF_A_COLOUR = 0.04  # share of the board
_FEWEST_TILES = 7  # a side
_OUTLINE = 4  # pixels


class PlotGrid(NamedTuple):
    """The part of a picture that has the tiles, and the tile that each of its pixels is in."""

    board: Pixels
    rows: Ints  # the row of tiles, for each row of pixels
    columns: Ints
    line: int  # pixels; an axis, a tick or a drawn route is thinner
    is_bounded: bool  # its edge is to be seen all round

    @property
    def side(self) -> float:
        """The pixels along the shorter side of a tile."""
        return float(min(len(tiles) / (tiles[-1] + 1) for tiles in (self.rows, self.columns)))

    def shares_of(self, pixels: Mask) -> Floats:
        """Return the share of each tile that the pixels take."""
        in_rows = mean_of_each(pixels, self.rows)
        return mean_of_each(in_rows.T, self.columns).T

    def within_tiles(self, inset: int) -> Mask:
        """Return the pixels that are at least so far in from their tile's sides."""
        down, across = (
            ndimage.maximum_filter(tiles, 2 * inset + 1, mode="wrap")
            == ndimage.minimum_filter(tiles, 2 * inset + 1, mode="wrap")
            for tiles in (self.rows, self.columns)
        )
        return np.outer(down, across)

    def pixels_of(self, tiles: Mask) -> Mask:
        return tiles[self.rows][:, self.columns]


def mean_of_each(values: Mask | Floats, tiles: Ints) -> Floats:
    """Return the mean of the rows of pixels that make each row of tiles."""
    _, tops, heights = np.unique(tiles, return_index=True, return_counts=True)
    return np.asarray(np.add.reduceat(values, tops, dtype=np.float32) / heights[:, None])


def grid_of(pixels: Pixels) -> PlotGrid | None:
    """Return the grid, if the two commonest colours of the board meet only on even lines."""
    line = max(SMALLEST, round(_LINE * max(pixels.shape)))
    drawn = _drawn_on_the_page(pixels, line)
    if not drawn.any():
        return None
    box = box_round(drawn)
    board = pixels[box]
    sample = board.reshape(-1, 3)[np.random.default_rng(0).integers(board.size // 3, size=_SAMPLES)]
    colours = common_colours(sample, _LEAST_OF_A_COLOUR * _SAMPLES, most=2)
    if len(colours) < 2:
        return None
    first, second = (is_near(board, colour, ALIKE).view(np.int8) for colour in colours)
    columns = _columns_of(first - second, line)
    rows = None if columns is None else _columns_of((first - second).T, line)
    if columns is None or rows is None:
        return None
    return PlotGrid(board, rows, columns, line, bool(drawn[box][line:-line, line:-line].all()))


def common_colours(sample: Pixels, fewest: float, most: int) -> list[Pixels]:
    """Return the colours that at least `fewest` of the pixels have, the commonest first."""
    colours: list[Pixels] = []
    while len(sample) >= fewest and len(colours) < most:
        found, counts = np.unique(sample // _STEP * _STEP + _STEP // 2, axis=0, return_counts=True)
        colour = found[counts.argmax()]
        if is_near(sample, colour, ALIKE).sum() < fewest:
            break
        colours.append(colour)
        sample = sample[~is_near(sample, colour, 2 * ALIKE)]
    return colours


def _drawn_on_the_page(pixels: Pixels, line: int) -> Mask:
    """Return the large drawing, filled, and without any tick, label or bar of colours."""
    is_page = is_near(pixels, pixels[0, 0], PAGE)
    regions, _ = ndimage.label(np.pad(is_page, 1, constant_values=True))
    drawn = ndimage.grey_opening(regions[1:-1, 1:-1] != regions[0, 0], line)
    pieces, _ = ndimage.label(drawn, ALL_EIGHT)
    widths = np.append(0, sizes_of(boxes_of(pieces)).min(axis=1))  # label 0 is the page
    return np.asarray((widths > HEADLINE * widths.max())[pieces])


def _columns_of(signs: Ints, line: int) -> Ints | None:
    """Return the column of tiles for each column of pixels. The two colours are 1 and -1."""
    signs[:, 1:] += (signs[:, 1:] == 0) * signs[:, :-1]  # both grow across a soft edge
    signs[:, :-1] += (signs[:, :-1] == 0) * signs[:, 1:]
    counts = (signs[:, :-1] * signs[:, 1:] < 0).sum(axis=0)
    is_edge = counts > max(SMALLEST, counts.max(initial=0) / 20)
    for outline in (1, _OUTLINE):  # a line round each tile has two edges
        runs = RunLengths.of(ndimage.grey_closing(is_edge, outline)[None])
        columns = _tile_numbers((runs.starts + runs.stops + 1) / 2, signs.shape[1], line)
        if columns is not None:
            return columns
    return None


def _tile_numbers(edges: Floats, width: int, line: int) -> Ints | None:
    """Return the tile of each pixel along a row, if the edges are evenly spaced."""
    edges = edges[(edges > line) & (edges < width - line)]  # the rest may be of an axis
    if len(edges) < _FEWEST_TILES - 3:
        return None
    pitch, origin, error = spacing_of(edges)
    if pitch < SMALLEST or error > min(1 + pitch / 12, pitch / 4):
        return None
    before = round(origin / pitch)
    count = before + round((width - origin) / pitch)
    tiles = np.floor((np.arange(width) + 0.5 - origin) / pitch).astype(int) + before
    return np.clip(tiles, 0, count - 1) if count >= _FEWEST_TILES else None
