"""Small helpers for SciPy's image functions: connected pieces, and the windows of filters."""

import numpy as np
from scipy import ndimage

from mazebot.core.geometry import Ints

ALL_EIGHT = np.ones((3, 3), bool)  # with this, pixels that touch only at a corner are connected too


def boxes_of(labels: Ints) -> Ints:
    """Return a row (top, left, bottom, right) for each piece that `ndimage.label` has numbered."""
    boxes = [(y.start, x.start, y.stop, x.stop) for y, x in ndimage.find_objects(labels)]
    return np.array(boxes, np.intp).reshape(-1, 4)


def sizes_of(boxes: Ints) -> Ints:
    """Return a row (height, width) for each box."""
    return boxes[:, 2:] - boxes[:, :2]


def odd(size: float) -> int:
    """Return an odd size near this one, so that a filter's window has a pixel at its centre."""
    return int(size) // 2 * 2 + 1
