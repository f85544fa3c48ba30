"""Separate an evenly lit drawing's walls from its background, its captions and its spots."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw
from scipy import ndimage
from scipy.spatial import ConvexHull
from skimage.filters import threshold_otsu

from mazebot.core.errors import BadInputError
from mazebot.core.geometry import Floats, Mask
from mazebot.maze.formats.images import Pixels
from mazebot.maze.pictures.colours import chroma_of
from mazebot.maze.pictures.edge_lines import erase_edge_lines
from mazebot.maze.pictures.marks.colour_spots import ODD, ColourSpot, spots_in
from mazebot.maze.pictures.marks.loose_marks import grey_marks, loose_marks
from mazebot.maze.pictures.pieces import ALL_EIGHT, boxes_of, odd, sizes_of
from mazebot.maze.run_length_encoding import RunLengths

NO_MAZE = "the picture shows no maze"
MOSTLY = 0.77  # if more of a maze than this is dark, that is its floor
WALLED = 0.8  # share of its outline; a maze with less wall than this has a free rim
HEADLINE = 0.3  # the greatest height of a headline, as a share of the maze's size

_NEARLY_ALL = 0.88  # share of a picture; the rest is too little to be its floor
_MIN_CONTRAST = 32  # out of 255
_ONE_SHADE = 4  # grey levels that count as one
_LETTER = 0.06  # the same for a letter
_DOORS = 0.2  # the greatest share of an outer wall that is open
_SAMPLES = 250_000  # pixels


class Ink(NamedTuple):
    """The walls and the colour spots of a picture, measured from the corner of `frame`."""

    walls: Mask
    loose: Mask  # the part of them that may be marks
    spots: list[ColourSpot]
    odd_marks: list[ColourSpot]
    frame: tuple[slice, slice]  # the rows and columns of the picture that hold the maze
    block: int  # in an enlarged picture, the side of the square that is one pixel of `walls`
    had_edge_lines: bool = False

    @property
    def marks(self) -> list[ColourSpot]:
        return self.spots + self.odd_marks


def grey_of(pixels: Pixels) -> NDArray[np.int16]:
    red, green, blue = (pixels[..., channel].astype(np.int16) for channel in range(3))
    return (red + 2 * green + blue) // 4


def is_flat(pixels: Pixels) -> bool:
    """Whether the background is one shade, as in a drawing or a scan and in no photograph."""
    step = odd((pixels.size / 3 / _SAMPLES) ** 0.5)  # an even step might see only posts
    counts = np.bincount(grey_of(pixels[::step, ::step]).ravel())
    return bool(np.convolve(counts, np.ones(_ONE_SHADE)).max() > 0.3 * counts.sum())


def is_crisp(pixels: Pixels) -> bool:
    """Whether it has two shades, but for its spots."""
    counts = np.sort(np.bincount(pixels[..., 1].ravel(), minlength=2))
    return bool(counts[-2:].sum() > 0.9 * counts.sum())


def has_contrast(pixels: Pixels) -> bool:
    return bool(np.ptp(grey_of(pixels)) >= _MIN_CONTRAST)


def dark_in(pixels: Pixels) -> Mask:
    """Return the pixels on the dark side of the best threshold (Otsu's method)."""
    grey = grey_of(pixels)
    if np.ptp(grey) < _MIN_CONTRAST:
        raise BadInputError("the picture is blank")
    return grey <= threshold_otsu(grey)


def paper_in(dark: Mask) -> Mask:
    """Return a drawing's background, which is its dark pixels or its light ones."""
    return dark if is_on_dark(dark) else ~dark


def colour_of(pixels: Pixels, part: Mask) -> Pixels:
    """Return the usual colour of a part of the picture."""
    return np.median(pixels.reshape(-1, 3)[np.flatnonzero(part)[::7]], axis=0).astype(np.uint8)


def without_greys(pixels: Pixels) -> list[Pixels]:
    """Return the picture with its few patches of mid grey made dark, and with them made light."""
    grey = grey_of(pixels)
    is_between = np.abs((grey - grey.min()) / np.ptp(grey) - 0.5) < 0.25
    patches = ndimage.binary_opening(is_between & (chroma_of(pixels) < _MIN_CONTRAST), ALL_EIGHT)
    if not 0 < patches.mean() < 1 - _NEARLY_ALL:
        return []
    return [np.where(patches[..., None], np.uint8(shade), pixels) for shade in (0, 255)]


def separate(pixels: Pixels) -> Ink:
    """Find the walls and the spots, by one threshold for the whole picture."""
    ink = dark_in(pixels)
    spots, coloured = spots_in(pixels, ink)
    has_marks_on_dark = bool(spots) and ink.mean() > _NEARLY_ALL
    if (is_on_dark(ink) or has_marks_on_dark) and not _lie_on_one_path(spots, ~ink | coloured):
        ink = ~ink
    ink &= ~coloured
    widest = max(ink.shape) / 3  # a larger patch is paint
    spots = [spot for spot in spots if spot.colour != ODD or spot.length < widest]
    cells, greys = grey_marks(grey_of(pixels), ink, coloured)
    ink &= ~greys
    frame = _frame(without_letters(ink))
    had_edge_lines = erase_edge_lines(ink[frame])
    if had_edge_lines:
        frame = _frame(without_letters(ink))
    rows, columns = frame
    block = _block_size(ink[frame])
    corner = complex(columns.start, rows.start)
    walls = ink[frame][::block, ::block]
    spots = [spot.moved(-corner, 1 / block) for spot in spots]
    cells = [cell.moved(-corner, 1 / block) for cell in cells]
    dots = [spot for spot in spots if spot.colour == ODD]
    dots = dots if all(dot.is_dot for dot in dots) else []
    letters, loose = loose_marks(walls)
    spots = [spot for spot in spots if spot.colour != ODD]
    return Ink(walls, loose, spots, dots or cells or letters, frame, block, had_edge_lines)


def _block_size(ink: Mask) -> int:
    """Return the factor by which the picture has been enlarged."""
    across = RunLengths.of(ink)
    down = RunLengths.of(ink.T)
    edges = np.concatenate([across.starts, across.stops, down.starts, down.stops])
    return int(np.gcd.reduce(edges))


def hull_corners(ink: Mask) -> Floats:
    """Return the x and y of each corner of the convex hull, clockwise on the screen."""
    corners = RunLengths.of(ink).tips
    if len(corners) < 3:
        raise BadInputError(NO_MAZE)
    return corners[ConvexHull(corners, qhull_options="QJ").vertices].astype(float, order="C")


def hull(ink: Mask) -> Mask:
    """Return the convex hull, filled. scikit-image's `convex_hull_image` is ten times slower."""
    image = Image.new("L", ink.shape[::-1])
    ImageDraw.Draw(image).polygon(hull_corners(ink).ravel().tolist(), 1, 1)
    return np.array(image) > 0


def is_walled(ink: Mask, slack: int = 0) -> bool:
    """Whether an outer wall runs along most of the convex hull, within `slack` pixels of it."""
    return walled_share(ink, slack) > 0.6


def walled_share(ink: Mask, slack: int = 0) -> float:
    """Return the share of the convex hull's edge that is within `slack` pixels of ink."""
    inner = hull(ink)
    near = ndimage.binary_dilation(ink, iterations=slack) if slack else ink
    return float(near[inner & ~ndimage.binary_erosion(inner)].mean())


def is_on_dark(dark: Mask) -> bool:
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


def _lie_on_one_path(spots: list[ColourSpot], light: Mask) -> bool:
    """Whether two spots are joined by light that is as wide as they are, so it is floor."""
    if len(spots) < 2:
        return False
    labels, _ = ndimage.label(light)
    one, other = (labels[int(spot.centre.imag), int(spot.centre.real)] for spot in spots[:2])
    if one == 0 or one != other:
        return False
    return bool(spots[0].length < 2 * np.median(RunLengths.of(light).lengths))


def without_letters(ink: Mask) -> Mask:
    """Return the ink without the pieces that are tiny compared with the largest piece."""
    labels, _ = ndimage.label(ink, ALL_EIGHT)
    sizes = np.append(0, sizes_of(boxes_of(labels)).max(axis=1))  # label 0 is the paper
    return (sizes > _LETTER * sizes.max())[labels]


def _frame(ink: Mask) -> tuple[slice, slice]:
    """Return the rectangle round the largest piece of wall and every piece that overlaps it."""
    labels, _ = ndimage.label(ink, ALL_EIGHT)
    boxes = boxes_of(labels)
    sizes = sizes_of(boxes)
    if not len(boxes) or sizes.min(axis=1).max() < 3:
        raise BadInputError(NO_MAZE)
    frame = boxes[sizes.prod(axis=1).argmax()]
    # An outer wall with two openings is two pieces, and they need not overlap.
    is_large = sizes.min(axis=1) > HEADLINE * (frame[2:] - frame[:2]).min()
    # One piece may be a straight line. Unlike a title's underline, it ends where the maze does.
    ends_off = np.maximum(*np.hsplit(np.abs(boxes - frame), 2))
    is_large |= ((ends_off <= 1) & (sizes > sizes[:, ::-1])).any(axis=1)
    for _ in range(3):
        overlaps = ((boxes[:, :2] < frame[2:]) & (boxes[:, 2:] > frame[:2])).all(axis=1)
        pieces = boxes[overlaps | is_large]
        frame = np.append(pieces[:, :2].min(axis=0), pieces[:, 2:].max(axis=0))
    return slice(frame[0], frame[2]), slice(frame[1], frame[3])
