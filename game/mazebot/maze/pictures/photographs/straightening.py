"""Find the rows and columns of a rectangular maze that was photographed at a slant."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy import ndimage
from skimage.transform import estimate_transform, warp

from mazebot.core.geometry import Floats, Mask, Points, cross
from mazebot.maze.cells.grid import Maze
from mazebot.maze.formats.images import Pixels
from mazebot.maze.pictures.ink import hull_corners
from mazebot.maze.run_length_encoding import RunLengths

# The share of a cell's side that is ink. Between these two, the side is neither wall nor open.
_WALL = 0.85
_OPEN = 0.15
_SWAY = 0.2  # of a cell, by which a wall may be off its line
_MOST_STRAYS = 0.01  # share of the cells that may hold ink


class Straightened(NamedTuple):
    """The cells, where a point of the photograph lies among them, and their picture."""

    maze: Maze
    in_cells: Callable[[complex], complex]
    picture: Callable[[Pixels], Pixels]


def straightened(ink: Mask, faint_ink: Mask) -> Straightened | None:
    """Return the maze as seen from above, or None unless its walls plainly lie on a grid."""
    corners = four_corners(hull_corners(ink).view(complex).ravel())
    if corners is None:
        return None
    sides = np.abs(corners - np.roll(corners, -1))
    width = int(max(sides[0], sides[2]))
    height = int(max(sides[1], sides[3]))
    square = np.array([(0, 0), (width - 1, 0), (width - 1, height - 1), (0, height - 1)])
    slanted = np.c_[corners.real, corners.imag]
    to_slanted = estimate_transform("projective", square, slanted)

    def flat(image: Mask | Pixels) -> Floats:
        return warp(image.astype(np.float32), to_slanted, output_shape=(height, width), order=1)

    sure = flat(ink) > 0.5
    faint = flat(faint_ink) > 0.5
    columns = _lines(sure)
    rows = _lines(sure.T)
    if columns is None or rows is None or _strays(sure, rows, columns) > _MOST_STRAYS:
        return None
    horizontal = _walls(sure, faint, rows, columns)
    vertical = _walls(sure.T, faint.T, columns, rows)
    if horizontal is None or vertical is None:
        return None
    to_square = estimate_transform("projective", slanted, square)

    def in_cells(point: complex) -> complex:
        ((x, y),) = to_square([(point.real, point.imag)])
        return complex(x / width * columns.cells, y / height * rows.cells)

    def picture(pixels: Pixels) -> Pixels:
        return flat(pixels).astype(np.uint8)

    return Straightened(Maze(horizontal, vertical.T, (0, 0)), in_cells, picture)


class _Lines(NamedTuple):
    """Evenly spaced lines, in pixels."""

    cells: int  # how many lie between them
    pitch: float
    thickness: float

    def at(self, shift: float, count: int) -> Floats:
        """Return where the first `count` lines are, each moved by `shift` cells."""
        return self.thickness / 2 - 0.5 + self.pitch * (np.arange(count) + shift)


def four_corners(corners: Points) -> Points | None:
    """Take out the hull's sides one by one, each time the one whose loss adds the least area.

    That puts back a corner that an opening has cut off. The top left corner comes first.
    """
    area = cross(corners, np.roll(corners, -1)).sum() / 2
    added = 0.0
    while len(corners) > 4:
        sides = np.roll(corners, -1) - corners
        before = np.roll(sides, 1)
        after = np.roll(sides, -1)
        turns = cross(before, after)
        tips = corners + before * cross(sides, after) / np.where(turns > 0, turns, 1)
        costs = np.where(turns > 0, np.abs(cross(tips - corners, sides)) / 2, np.inf)
        side = int(costs.argmin())
        added = added + costs[side]
        corners[side] = tips[side]
        corners = np.delete(corners, (side + 1) % len(corners))
    if len(corners) < 4 or not added < 0.08 * area:
        return None
    return np.roll(corners, -int((corners.real + corners.imag).argmin()))


def _lines(ink: Mask) -> _Lines | None:
    """Return the fewest evenly spaced upright lines on which most of the upright walls lie."""
    thickness = float(np.median(RunLengths.of(ink).lengths))
    upright = ndimage.binary_opening(ink, np.ones((int(1.3 * thickness) + 4, 1), bool))
    profile = upright.mean(axis=0)
    width = ink.shape[1]
    inner = np.arange(int(thickness) + 2, width - int(thickness) - 2)
    counts = np.arange(2, width // 6)
    if not len(counts) or not profile[inner].any():
        return None
    phases = 2 * np.pi * np.outer(counts, inner + 0.5 - thickness / 2) / (width - thickness)
    fits = np.cos(phases) @ profile[inner] / profile[inner].sum()
    if fits.max() < 0.35:
        return None
    count = int(counts[np.argmax(fits > 0.75 * fits.max())])
    return _Lines(count, (width - thickness) / count, thickness)


def _in_cells(ink: Mask | Floats, lines: _Lines, share: float) -> Floats:
    """Return the share of ink in each row, over that share of each cell."""
    half = max(1, int(share / 2 * (lines.pitch - lines.thickness)))
    means = ndimage.uniform_filter1d(ink.astype(np.float32), 2 * half + 1, axis=1)
    return means[:, np.rint(lines.at(0.5, lines.cells)).astype(int)]


def _walls(sure: Mask, faint: Mask, across: _Lines, along: _Lines) -> Mask | None:
    """Return the horizontal walls, or None if some side is neither plainly a wall nor open."""
    least = _shares(sure, across, along)
    most = _shares(faint, across, along)
    is_wall = least >= _WALL
    is_open = (least <= _OPEN) & (most <= 0.5)
    return is_wall if (is_wall | is_open).all() else None


def _shares(ink: Mask, across: _Lines, along: _Lines) -> Floats:
    """Return the share of ink on the top side of each cell, and on the bottom of the last row."""
    swayed = ndimage.maximum_filter1d(ink, 2 * int(_SWAY * across.pitch) + 1, axis=0)
    rows = np.rint(across.at(0, across.cells + 1)).astype(int).clip(0, len(ink) - 1)
    return _in_cells(swayed[rows], along, 0.65)


def _strays(ink: Mask, rows: _Lines, columns: _Lines) -> float:
    """Return the share of the cells that have ink in their middle."""
    return float(np.mean(_in_cells(_in_cells(ink, columns, 0.5).T, rows, 0.5) > 0.05))
