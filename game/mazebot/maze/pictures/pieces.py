"""Small helpers for image functions: connected pieces, the windows of filters, and scaling."""

import numpy as np
from PIL import Image
from scipy import ndimage

from mazebot.core.geometry import Floats, Ints, Mask
from mazebot.maze.formats.images import Pixels

ALL_EIGHT = np.ones((3, 3), bool)  # with this, pixels that touch only at a corner are connected too


def boxes_of(labels: Ints) -> Ints:
    """Return a row (top, left, bottom, right) for each piece that `ndimage.label` has numbered."""
    boxes = [(y.start, x.start, y.stop, x.stop) for y, x in ndimage.find_objects(labels)]
    return np.array(boxes, np.intp).reshape(-1, 4)


def sizes_of(boxes: Ints) -> Ints:
    """Return a row (height, width) for each box."""
    return boxes[:, 2:] - boxes[:, :2]


def blobs_in(ink: Mask, thickness: float) -> Mask:
    """Return the ink that is much wider than lines of that thickness, such as a dot."""
    cores = ndimage.grey_opening(ink, odd(1.5 * thickness + 3))
    return ink & ndimage.maximum_filter(cores, odd(thickness + 2))


def has_only_corridors(floor: Mask) -> bool:
    """Whether it is nowhere two tiles wide."""
    return not (floor[1:, 1:] & floor[1:, :-1] & floor[:-1, 1:] & floor[:-1, :-1]).any()


def odd(size: float) -> int:
    """Return an odd size near this one, so that a filter's window has a pixel at its centre."""
    return int(size) // 2 * 2 + 1


def shrunk(pixels: Pixels, side: int) -> Pixels:
    """Return the picture, made smaller by a whole factor if it is over `side` pixels across."""
    factor = -(-max(pixels.shape) // side)
    return np.asarray(Image.fromarray(pixels).reduce(factor)) if factor > 1 else pixels


def framed(pixels: Pixels, width: int, colour: Pixels) -> Pixels:
    """Return the picture with a margin of that colour round it."""
    height, length, _ = pixels.shape
    page = np.full((height + 2 * width, length + 2 * width, 3), colour, np.uint8)
    page[width : width + height, width : width + length] = pixels
    return page


def picture_of(walls: Mask) -> Pixels:
    """Draw the walls in black on white."""
    return np.where(walls, np.uint8(0), np.uint8(255))[..., None].repeat(3, axis=2)


def spacing_of(places: Ints | Floats) -> tuple[float, float, float]:
    """Fit even steps to the places, some of which may be missing.

    Return the step, the first place, and the greatest error.
    """
    gaps = np.diff(places)
    numbers = np.cumsum([0, *np.rint(gaps / gaps[gaps < 1.5 * gaps.min()].mean())])
    pitch, first = np.polyfit(numbers, places, 1)
    return pitch, first, np.abs(first + pitch * numbers - places).max()
