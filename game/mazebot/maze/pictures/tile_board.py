"""Read a board of square tiles, as path-finding programs draw it. It needs no outer wall."""

from dataclasses import replace

import numpy as np
from scipy import ndimage

from mazebot.core.geometry import Ints, Mask
from mazebot.maze.cells.default_ends import for_blocks
from mazebot.maze.cells.grid import Cell, Maze
from mazebot.maze.cells.lattice import box_round
from mazebot.maze.formats.images import Pixels
from mazebot.maze.pictures.colour_spots import COLOURS, spots_in
from mazebot.maze.pictures.ends import starts_and_goals, with_unclear_ends
from mazebot.maze.pictures.ink import dark_in
from mazebot.maze.pictures.pieces import boxes_of, sizes_of

_FEWEST = 8  # tiles
_SMALLEST = 4  # pixels a side
_WIDEST_LINE = 0.4  # of a tile
_MARGIN_NOISE = 12  # out of 255


def of_tiles(tiles: Pixels) -> Maze:
    """Make a block of each pixel. A dark one is a wall, and a lone coloured one is an end."""
    dark = dark_in(tiles)
    spots, coloured = spots_in(tiles, dark)
    cells: dict[str, list[Cell]] = {colour: [] for colour in COLOURS}
    for spot in spots:
        if spot.area == 1:
            cells[spot.colour].append((int(spot.centre.real), int(spot.centre.imag)))
    starts, goals = starts_and_goals(cells, has_doors=False)
    maze = Maze.of_blocks(dark & ~coloured)
    note = {"cells": f"it shows {maze.width}x{maze.height} tiles"}
    start = starts[0] if starts else maze.start
    maze = replace(maze, start=start, goals=frozenset(goals), assumed=note)
    maze = for_blocks(maze, bool(starts))
    if len(starts) > 1 or len(starts) + len(goals) < len(spots):
        why = "its coloured tiles are not plainly one start and its goals"
        return with_unclear_ends(maze, why)
    return maze


def tiles_between_lines(pixels: Pixels) -> Pixels | None:
    """Return the colour in the middle of each tile, or None if no lines part it into tiles.

    Light lines part the dark tiles, and dark lines the light ones. Either kind shows the grid.
    """
    dark = dark_in(pixels)
    for shade in (dark, ~dark):
        corners, side = _squares(shade)
        if len(corners) < _FEWEST:
            continue
        is_drawn = np.abs(pixels - pixels[0, 0].astype(np.int16)).max(axis=2) > _MARGIN_NOISE
        board_rows, board_columns = box_round(is_drawn | dark)
        rows = _middles(corners[:, 0], side, board_rows)
        columns = _middles(corners[:, 1], side, board_columns)
        if rows is not None and columns is not None:
            return pixels[np.ix_(rows, columns)]
    return None


def tiles_side_by_side(pixels: Pixels) -> Pixels | None:
    """Return the colour in the middle of each tile, if square tiles with no lines fill it all."""
    dark = dark_in(pixels)
    height, width = dark.shape
    columns = 1 + np.flatnonzero((dark[:, 1:] != dark[:, :-1]).sum(axis=0) >= _SMALLEST)
    rows = 1 + np.flatnonzero((dark[1:] != dark[:-1]).sum(axis=1) >= _SMALLEST)
    if min(len(columns), len(rows)) < 3:
        return None
    for across in range(_SMALLEST, width // (2 * _SMALLEST)):
        down = max(round(across * height / width), 1)
        if _are_on_a_grid(columns, width / across) and _are_on_a_grid(rows, height / down):
            ys = (np.arange(down) + 0.5) * height / down
            xs = (np.arange(across) + 0.5) * width / across
            return pixels[np.ix_(ys.astype(int), xs.astype(int))]
    return None


def _are_on_a_grid(edges: Ints, pitch: float) -> bool:
    """Whether each edge is within a pixel or so of a multiple of the pitch."""
    return bool(np.abs(edges - np.rint(edges / pitch) * pitch).max() <= 1 + pitch / 40)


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
    numbers = np.cumsum([0, *np.rint(gaps / gaps[gaps < 1.5 * gaps.min()].mean())])
    pitch, first = np.polyfit(numbers, starts, 1)
    if np.abs(first + pitch * numbers - starts).max() > side / 4:
        return None
    low = min(board.start, starts[0])
    high = max(board.stop, starts[-1] + side)
    return np.arange(low + (first + side / 2 - low) % pitch, high, pitch).astype(int)
