"""Separate an evenly lit drawing's walls from its background, its captions and its marks."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw
from scipy import ndimage
from scipy.spatial import ConvexHull

from mazebot.core.errors import BadInputError
from mazebot.core.geometry import Floats, Mask
from mazebot.maze.formats.images import Pixels
from mazebot.maze.pictures.colour_spots import ColourSpot, marks_in
from mazebot.maze.run_lengths import RunLengths

ALL_EIGHT = np.ones((3, 3), bool)
NO_MAZE = "the picture shows no maze"
MOSTLY = 0.77  # if more of a maze than this is dark, that is its floor

_MIN_CONTRAST, _ONE_SHADE = 32, 4  # out of 255
_LETTER, _HEADLINE = 0.06, 0.3  # the greatest height of each, as a share of the maze's size
_DOORS = 0.2  # the greatest share of an outer wall that is open
_SAMPLES = 250_000  # pixels


class Ink(NamedTuple):
    """What is drawn in a picture: the walls and the marks, from the corner of the walls' frame."""

    walls: Mask
    marks: list[ColourSpot]
    frame: tuple[slice, slice]
    block: int  # pixels a side for each of `walls`, if the picture has been enlarged


def grey_of(pixels: Pixels) -> NDArray[np.int16]:
    red, green, blue = (pixels[..., channel].astype(np.int16) for channel in range(3))
    return (red + 2 * green + blue) // 4


def is_flat(pixels: Pixels) -> bool:
    """Whether the background is one shade, as in a drawing or a scan and in no photograph."""
    step = 1 + 2 * int((pixels.size / 3 / _SAMPLES) ** 0.5 / 2)  # odd, or it may see only posts
    counts = np.bincount(grey_of(pixels[::step, ::step]).ravel())
    return bool(np.convolve(counts, np.ones(_ONE_SHADE)).max() > 0.3 * counts.sum())


def dark_in(pixels: Pixels) -> Mask:
    grey = grey_of(pixels)
    return grey <= _threshold(grey)


def separate(pixels: Pixels) -> Ink:
    """Find the walls and the marks, by one threshold for the whole picture."""
    ink = dark_in(pixels)
    marks, coloured = marks_in(pixels, ink)
    if _is_on_dark(ink) and not _lie_on_one_path(marks, ~ink | coloured):
        ink = ~ink
    ink &= ~coloured
    rows, columns = frame = _frame(without_letters(ink))
    block = _block_size(ink[frame])
    corner = complex(columns.start, rows.start)
    marks = [mark.moved(-corner, 1 / block) for mark in marks]
    return Ink(ink[frame][::block, ::block], marks, frame, block)


def _block_size(ink: Mask) -> int:
    """Return the factor by which the picture has been enlarged."""
    edges = np.concatenate([np.append(*RunLengths.of(pixels)[1:]) for pixels in (ink, ink.T)])
    return int(np.gcd.reduce(edges))


def hull_corners(ink: Mask) -> Floats:
    """Return the x and y of each corner of the convex hull, clockwise on the screen."""
    rows, starts, stops = RunLengths.of(ink)
    corners = np.c_[np.append(starts, stops - 1), np.append(rows, rows)]
    return corners[ConvexHull(corners, qhull_options="QJ").vertices].astype(float, order="C")


def hull(ink: Mask) -> Mask:
    image = Image.new("L", ink.shape[::-1])
    ImageDraw.Draw(image).polygon(hull_corners(ink).ravel().tolist(), 1, 1)
    return np.array(image) > 0


def is_walled(ink: Mask, slack: int = 0) -> bool:
    """Whether an outer wall runs along most of the convex hull, within `slack` pixels of it."""
    inner = hull(ink)
    near = ndimage.binary_dilation(ink, iterations=slack) if slack else ink
    return bool(near[inner & ~ndimage.binary_erosion(inner)].mean() > 0.6)


def _is_on_dark(dark: Mask) -> bool:
    """Whether the walls are light.

    A screenshot may have a thin light edge round the dark, or be cut off at the outer wall.
    """

    def is_ringed(inset: int) -> bool:
        part = dark[inset : len(dark) - inset, inset : dark.shape[1] - inset]
        return bool(part.size and part[[0, -1]].all() and part[:, [0, -1]].all())

    share = dark.mean()
    rim = np.append(dark[[0, -1]], dark[:, [0, -1]])
    is_framed = any(map(is_ringed, (1, 2, 4))) or 0 < rim.mean() < _DOORS
    return bool((share > 0.6 and is_ringed(0)) or (share > MOSTLY and is_framed))


def _lie_on_one_path(marks: list[ColourSpot], light: Mask) -> bool:
    """Whether two marks are joined by light that is as wide as they are, so it is floor."""
    if len(marks) < 2:
        return False
    labels, _ = ndimage.label(light)
    one, other = (labels[int(mark.centre.imag), int(mark.centre.real)] for mark in marks[:2])
    return bool(one == other != 0 and marks[0].length < 2 * np.median(RunLengths.of(light).lengths))


def _threshold(grey: NDArray[np.int16]) -> int:
    """Return the grey level that best separates dark pixels from light ones (Otsu's method)."""
    if np.ptp(grey) < _MIN_CONTRAST:
        raise BadInputError("the picture is blank")
    counts = np.bincount(grey.ravel()).astype(float)
    dark = np.cumsum(counts)
    dark_sum = np.cumsum(counts * np.arange(len(counts)))
    spread = (dark_sum[-1] * dark - dark_sum * dark[-1]) ** 2 / (dark * (dark[-1] - dark) + 1)
    return int(np.flatnonzero(spread >= 0.999 * spread.max()).mean())


def without_letters(ink: Mask) -> Mask:
    """Return the ink without the pieces that are tiny compared with the largest piece."""
    labels, _ = ndimage.label(ink, ALL_EIGHT)
    boxes = ndimage.find_objects(labels)
    sizes = np.array([0] + [max(y.stop - y.start, x.stop - x.start) for y, x in boxes])
    return (sizes > _LETTER * sizes.max())[labels]


def _frame(ink: Mask) -> tuple[slice, slice]:
    """Return the rectangle round the largest piece of wall and every piece that overlaps it."""
    labels, _ = ndimage.label(ink, ALL_EIGHT)
    boxes = np.array([(y.start, x.start, y.stop, x.stop) for y, x in ndimage.find_objects(labels)])
    sizes = (boxes[:, 2:] - boxes[:, :2]).reshape(-1, 2)
    if not len(boxes) or sizes.min(axis=1).max() < 3:
        raise BadInputError(NO_MAZE)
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
