"""Find the grid of a board of square tiles, as path-finding programs draw it."""

from itertools import product

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from mazebot.core.geometry import Ints, Mask
from mazebot.maze.cells.lattice import box_round
from mazebot.maze.formats.images import Pixels
from mazebot.maze.pictures.colours import is_near
from mazebot.maze.pictures.ink import dark_in, grey_of
from mazebot.maze.pictures.pieces import boxes_of, sizes_of, spacing_of

_FEWEST = 8  # tiles
_SMALLEST = 4  # pixels a side
_WIDEST_LINE = 0.4  # of a tile
_LINE = 20  # out of 255, by which two tiles of one shade may differ; a line differs twice as much
_WHITE_LINE = 128  # out of 255, by which a wall is lighter than dark tiles
_MARGIN_NOISE = 12  # out of 255


def tiles_between_lines(pixels: Pixels) -> Pixels | None:
    """Return the colour in the middle of each tile, or None if no lines part it into tiles.

    Light lines part the dark tiles, and dark lines the light ones. Either kind shows the grid.
    """
    dark = dark_in(pixels)
    for shade in (dark, ~dark):
        corners, side = _squares(shade)
        if len(corners) < _FEWEST:
            continue
        is_drawn = ~is_near(pixels, pixels[0, 0], _MARGIN_NOISE)
        board_rows, board_columns = box_round(is_drawn | dark)
        rows = _middles(corners[:, 0], side, board_rows)
        columns = _middles(corners[:, 1], side, board_columns)
        if rows is not None and columns is not None:
            return _tiles_at(pixels, dark, rows, columns)
    return None


def tiles_side_by_side(pixels: Pixels) -> Pixels | None:
    """Return the colour in the middle of each tile, if square tiles with no lines fill it all."""
    dark = dark_in(pixels)
    height, width = dark.shape
    columns = 1 + np.flatnonzero((dark[:, 1:] != dark[:, :-1]).sum(axis=0) >= _SMALLEST)
    rows = 1 + np.flatnonzero((dark[1:] != dark[:-1]).sum(axis=1) >= _SMALLEST)
    if min(len(columns), len(rows)) < 3:
        return None
    sizes = [
        (across, max(round(across * height / width), 1))
        for across in range(_SMALLEST, width // (2 * _SMALLEST))
    ]
    # A few edges may also lie near a coarser grid, so one that fits exactly comes first.
    for slack, (across, down) in product((0, 1), sizes):
        if _fit(columns, width / across, slack) and _fit(rows, height / down, slack):
            ys = ((np.arange(down) + 0.5) * height / down).astype(int)
            xs = ((np.arange(across) + 0.5) * width / across).astype(int)
            return _tiles_at(pixels, dark, ys, xs)
    return None


def _tiles_at(pixels: Pixels, dark: Mask, rows: Ints, columns: Ints) -> Pixels | None:
    """Return the colours at the tiles' middles, or None if thin walls run between the tiles."""
    middles = np.ix_(rows, columns)
    has_walls = _has_thin_walls(grey_of(pixels[rows]), dark[middles], columns)
    return None if has_walls else pixels[middles]


def _has_thin_walls(grey: NDArray[np.int16], is_dark: Mask, middles: Ints) -> bool:
    """Whether a line runs between some tiles of one shade, and not between others.

    `grey` has a row of pixels through each row of tiles.
    """
    darkest = np.minimum.reduceat(grey, middles, axis=1)[:, :-1]
    lightest = np.maximum.reduceat(grey, middles, axis=1)[:, :-1]
    are_alike = np.abs(np.diff(grey[:, middles])) < _LINE
    among_light = (lightest - darkest > 2 * _LINE)[are_alike & ~is_dark[:, 1:]]
    among_dark = (lightest - grey[:, middles[1:]] > _WHITE_LINE)[are_alike & is_dark[:, 1:]]
    return any(lines.any() and 0.05 < lines.mean() < 0.9 for lines in (among_light, among_dark))


def _fit(edges: Ints, pitch: float, slack: int) -> bool:
    """Whether each edge is within `slack` widths of a line of a multiple of the pitch."""
    errors = np.abs(edges - np.rint(edges / pitch) * pitch)
    return bool(errors.max() <= slack * (1 + pitch / 12))


def _squares(shade: Mask) -> tuple[Ints, int]:
    """Return the top left corners of the pieces and their side, if nearly all are one square."""
    labels, count = ndimage.label(shade)
    areas = np.bincount(labels.ravel())[1:]
    side = round(float(np.median(areas)) ** 0.5) if count else 0
    if side < _SMALLEST:
        return np.empty((0, 2), int), 0
    boxes = boxes_of(labels)
    sides = sizes_of(boxes)
    is_square = (np.abs(sides - side) <= 1 + side // 10).all(axis=1) & (areas > 0.8 * side**2)
    if is_square.mean() <= 0.85:
        return np.empty((0, 2), int), 0
    return boxes[is_square, :2], side


def _middles(starts: Ints, side: int, board: slice) -> Ints | None:
    """Return the middle of every row of tiles, also of those that have none of this shade."""
    starts = np.unique(starts)
    starts = starts[np.diff(starts, prepend=-side) > side / 2]
    gaps = np.diff(starts)
    if not len(gaps) or gaps.min() > (1 + _WIDEST_LINE) * side:
        return None
    pitch, first, error = spacing_of(starts)
    if error > side / 4:
        return None
    low = min(board.start, starts[0])
    high = max(board.stop, starts[-1] + side)
    return np.arange(low + (first + side / 2 - low) % pitch, high, pitch).astype(int)
