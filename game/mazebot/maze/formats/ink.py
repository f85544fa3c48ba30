"""Separate a picture's walls from its background, its captions and its coloured dots."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from mazebot.errors import BadInputError
from mazebot.geometry import Mask
from mazebot.maze.formats.images import Pixels

PixelPoint = tuple[float, float]  # pixels across and down

_MIN_CONTRAST = 32  # out of 255, like the next two
_TINTED, _VIVID = 35, 70
_LETTER, _HEADLINE = 0.06, 0.3  # the greatest height of each, as a share of the maze's size


class Ink(NamedTuple):
    """What is drawn in a picture of a maze: the walls, and the dots for the start and the goals."""

    walls: Mask  # cropped to the maze
    start: PixelPoint | None
    goals: list[PixelPoint]


def separate(pixels: Pixels) -> Ink:
    """Find the walls, the green start dot and the red goal dots in a picture."""
    red, green, blue = (pixels[..., channel].astype(np.int16) for channel in range(3))
    grey = (red + 2 * green + blue) // 4
    ink = grey <= _threshold(grey)
    border = np.concatenate([ink[0], ink[-1], ink[:, 0], ink[:, -1]])
    if border.all() and ink.mean() > 0.6:  # light walls on a dark background
        ink = ~ink
    marks = []
    for excess in (green - np.maximum(red, blue), red - np.maximum(green, blue)):
        tinted = excess > _TINTED
        # A colour is a mark only if it is rare: the walls or the paper may have it too.
        is_rare = tinted.any() and all(
            2 * (tinted & part).sum() < part.sum() for part in (ink, ~ink)
        )
        marks.append((excess > _VIVID) & is_rare)
        ink &= ~(tinted & is_rare)
    frame = _frame(without_letters(ink))
    starts, goals = (_dots(mark[frame]) for mark in marks)
    return Ink(ink[frame], next(iter(starts), None), goals)


def _threshold(grey: NDArray[np.int16]) -> int:
    """Return the grey level that best separates dark pixels from light ones (Otsu's method)."""
    if np.ptp(grey) < _MIN_CONTRAST:
        raise BadInputError("the picture is blank")
    counts = np.bincount(grey.ravel()).astype(float)
    dark, dark_sum = np.cumsum(counts), np.cumsum(counts * np.arange(len(counts)))
    spread = (dark_sum[-1] * dark - dark_sum * dark[-1]) ** 2 / (dark * (dark[-1] - dark) + 1)
    return int(np.flatnonzero(spread >= 0.999 * spread.max()).mean())


def without_letters(ink: Mask) -> Mask:
    """Return the ink without the pieces that are tiny compared with the largest piece."""
    labels, _ = ndimage.label(ink, np.ones((3, 3)))
    boxes = ndimage.find_objects(labels)
    sizes = np.array([0] + [max(y.stop - y.start, x.stop - x.start) for y, x in boxes])
    return (sizes > _LETTER * sizes.max())[labels]


def _frame(ink: Mask) -> tuple[slice, slice]:
    """Return the rectangle round the largest piece of wall and every piece that overlaps it."""
    labels, _ = ndimage.label(ink, np.ones((3, 3)))
    boxes = np.array([(y.start, x.start, y.stop, x.stop) for y, x in ndimage.find_objects(labels)])
    sizes = (boxes[:, 2:] - boxes[:, :2]).reshape(-1, 2)
    if not len(boxes) or sizes.min(axis=1).max() < 3:
        raise BadInputError("the picture shows no maze")
    frame = boxes[sizes.prod(axis=1).argmax()]
    # An outer wall with two openings is two pieces, and they need not overlap.
    is_large = sizes.min(axis=1) > _HEADLINE * (frame[2:] - frame[:2]).min()
    # One piece may be a straight line. Unlike a title's underline, it ends where the maze does.
    ends_off = np.maximum(*np.hsplit(np.abs(boxes - frame), 2))
    is_large |= ((ends_off <= 1) & (sizes > sizes[:, ::-1])).any(axis=1)
    for _ in range(3):
        overlaps = ((boxes[:, :2] < frame[2:]) & (boxes[:, 2:] > frame[:2])).all(axis=1)
        pieces = boxes[overlaps | is_large]
        frame = np.append(pieces[:, :2].min(axis=0), pieces[:, 2:].max(axis=0))
    return slice(frame[0], frame[2]), slice(frame[1], frame[3])


def _dots(colour: Mask) -> list[PixelPoint]:
    """Return the centres of the dots in a mask, largest first.

    A drawn line does not count as a dot. Nor does a speck that is much smaller than another dot.
    """
    if not colour.any():
        return []
    labels, _ = ndimage.label(colour, np.ones((3, 3)))
    dots = []
    for label, (rows, columns) in enumerate(ndimage.find_objects(labels), 1):
        blob = labels[rows, columns] == label
        if blob.sum() > 0.3 * max(blob.shape) ** 2:
            middle = (columns.start + columns.stop - 1) / 2, (rows.start + rows.stop - 1) / 2
            dots.append((int(blob.sum()), middle))
    return [middle for area, middle in sorted(dots, reverse=True) if 4 * area >= max(dots)[0]]
