"""Wipe the axes off a maze that a program has plotted with lines."""

import numpy as np
from scipy import ndimage

from mazebot.core.geometry import Ints, Mask
from mazebot.maze.cells.lattice import box_round
from mazebot.maze.formats.images import Pixels
from mazebot.maze.pictures.colours import is_near
from mazebot.maze.pictures.ink import WALLED, colour_of, dark_in, walled_share, without_letters
from mazebot.maze.pictures.pieces import ALL_EIGHT, boxes_of, sizes_of

_SIDE = 0.9  # share of the frame's box that a side runs along; the rest is ticks
_THICKEST = 0.02  # of its size
_MOST_INK = 0.35  # share of the page; more may be the floor between light walls
_PAPER = 40  # out of 255, by which the paper's pixels may differ
_SOFT = 2  # pixels along an edge

Box = tuple[slice, slice]


def without_axes(pixels: Pixels) -> Pixels:
    """Wipe out the ticks on a closed frame, and the frame too if the maze has a wall of its own."""
    ink = dark_in(pixels)
    if ink.mean() > _MOST_INK:
        return pixels
    labels, _ = ndimage.label(ink, ALL_EIGHT)
    largest = labels == 1 + sizes_of(boxes_of(labels)).prod(axis=1).argmax()
    whole = box_round(largest)
    rows = _sides_of(largest, whole)
    columns = _sides_of(largest.T, whole[::-1])
    if rows is None or columns is None:
        return pixels
    frame = np.s_[rows[0] : rows[3], columns[0] : columns[3]]
    inside = np.s_[rows[1] + _SOFT : rows[2] - _SOFT, columns[1] + _SOFT : columns[2] - _SOFT]
    if not (ink[frame][[0, -1]].all() and ink[frame][:, [0, -1]].all()):
        return pixels
    paper = colour_of(pixels, ~ink)
    kept = inside if _holds_a_maze(pixels[inside], ink[inside], paper) else frame
    if kept == whole:
        return pixels
    page = np.full_like(pixels, paper)
    page[kept] = pixels[kept]
    return page


def _sides_of(piece: Mask, box: Box) -> Ints | None:
    """Return the rows at which its top and its bottom line begin and end, if both are thin."""
    part = piece[box]
    is_a_side = part.mean(axis=1) > _SIDE
    rows = np.flatnonzero(np.diff(is_a_side, prepend=False, append=False))
    if len(rows) < 4 or rows[-1] - rows[0] < _SIDE * len(part):
        return None
    rows = rows[[0, 1, -2, -1]]
    is_thin = np.diff(rows)[[0, 2]].max() <= _THICKEST * max(part.shape)
    return rows + box[0].start if is_thin else None


def _holds_a_maze(pixels: Pixels, ink: Mask, paper: Pixels) -> bool:
    """Whether blank paper runs all round within the frame, and then comes an outer wall."""
    if ink.any(axis=1).sum() < 3:
        return False
    walls = without_letters(ink)
    if walls[[0, -1]].any() or walls[:, [0, -1]].any() or walled_share(walls, _SOFT) < WALLED:
        return False
    is_beside = np.ones_like(walls)
    is_beside[box_round(walls)] = False
    is_beside = ndimage.minimum_filter(is_beside, 2 * _SOFT + 1)
    return bool(is_near(pixels[is_beside], paper, _PAPER).all())
