"""Find a maze on a flat page that also has a headline, boxes or a border."""

import numpy as np
from scipy import ndimage

from mazebot.core.geometry import Ints, Mask
from mazebot.maze.cells.lattice import corridor_width
from mazebot.maze.formats.images import Pixels
from mazebot.maze.pictures.ink import HEADLINE, dark_in
from mazebot.maze.pictures.pieces import ALL_EIGHT, boxes_of, sizes_of
from mazebot.maze.run_length_encoding import RunLengths

_LETTER_CROSSINGS = 2.4  # a line crosses a border twice, and a letter or a digit hardly more
_MOAT = 2.5  # corridors of blank paper, which part the maze from the rest of the page
_LEAST_BOARD = 0.3  # share of a screenshot
_MOST_BOARD = 0.95
_MOST_INK = 0.3  # share of a page


def close_up(pixels: Pixels) -> Pixels | None:
    """Return the part of the page that holds the maze, or None if nothing else is large."""
    ink = dark_in(pixels)
    if ink.mean() > _MOST_INK:
        return None
    labels, _ = ndimage.label(ink, ALL_EIGHT)
    boxes = boxes_of(labels)
    sizes = sizes_of(boxes)
    lengths = sizes.max(axis=1)
    scores = (_crossings(ink, labels, sizes) - _LETTER_CROSSINGS) * sizes.min(axis=1)
    best = scores.argmax()
    if scores[best] <= 0:
        return None
    top, left, bottom, right = boxes[best]
    moat = round(_MOAT * corridor_width(ink[top:bottom, left:right]))
    is_near = _near(labels, boxes, best, moat)
    low = np.maximum(boxes[is_near, :2].min(axis=0) - moat, 0)
    high = boxes[is_near, 2:].max(axis=0) + moat
    if not (lengths[~is_near] > HEADLINE * sizes[best].min()).any():
        return None
    return pixels[low[0] : high[0], low[1] : high[1]]


def in_its_window(pixels: Pixels) -> Pixels | None:
    """Return the largest dark part of a screenshot, without the title bar and the buttons."""
    boxes = boxes_of(ndimage.label(dark_in(pixels), ALL_EIGHT)[0])
    top, left, bottom, right = boxes[sizes_of(boxes).prod(axis=1).argmax()]
    part = pixels[top:bottom, left:right]
    return part if _LEAST_BOARD < part.size / pixels.size < _MOST_BOARD else None


def round_the_largest(ink: Mask) -> Mask:
    """Return the largest piece of ink and those near it, which leaves out a title."""
    labels, _ = ndimage.label(ink, ALL_EIGHT)
    boxes = boxes_of(labels)
    largest = int(sizes_of(boxes).prod(axis=1).argmax())
    top, left, bottom, right = boxes[largest]
    door = round(1.5 * corridor_width(ink[top:bottom, left:right]))
    return np.append(False, _near(labels, boxes, largest, door))[labels]


def _crossings(ink: Mask, labels: Ints, sizes: Ints) -> np.ndarray:
    """Return how often a row or a column of each piece's box crosses that piece, on average."""
    across = RunLengths.of(ink)
    down = RunLengths.of(ink.T)
    pieces = np.append(labels[across.rows, across.starts], labels[down.starts, down.rows])
    return np.bincount(pieces, minlength=len(sizes) + 1)[1:] / sizes.sum(axis=1)


def _near(labels: Ints, boxes: Ints, first: int, moat: int) -> Mask:
    """Return which pieces belong with the first: grow a box until the moat round it is blank."""
    is_near = np.arange(len(boxes)) == first
    while True:
        top, left = np.maximum(boxes[is_near, :2].min(axis=0) - moat, 0)
        bottom, right = boxes[is_near, 2:].max(axis=0) + moat
        is_in_box = (
            np.bincount(labels[top:bottom, left:right].ravel(), minlength=len(boxes) + 1) > 0
        )
        if np.array_equal(is_in_box[1:], is_near):
            return is_near
        is_near = is_in_box[1:]
