"""Redraw walls of several colours in one ink, and leave the marks their colours."""

from typing import NamedTuple

import numpy as np
from PIL import Image
from scipy import ndimage
from skimage.morphology import skeletonize

from mazebot.core.geometry import Mask
from mazebot.maze.cells.lattice import corridor_width
from mazebot.maze.formats.images import Pixels
from mazebot.maze.pictures.ink import dark_in, is_on_dark, without_letters
from mazebot.maze.pictures.pieces import ALL_EIGHT, blobs_in, boxes_of, odd, shrunk, sizes_of
from mazebot.maze.run_length_encoding import RunLengths

_LARGEST = 2400  # pixels a side of a photograph
_WIDEST_INK = 1 / 12  # of a photograph
_INK = 70  # out of 255, by which ink differs from the paper in some channel
_VIVID = 0.6  # the share of that by which it differs in one channel more than in another
_HUES = 6  # red, yellow, green, cyan, blue and magenta
_MOST_MARKS = 4  # patches of one hue
_LONGEST_MARK = 5  # corridors
_LEAST_SHARE = 0.01  # of the ink
_MOST_ENDS = 5  # free ends of a drawn route, with its arrowhead


class Redrawn(NamedTuple):
    """A picture whose coloured lines are now black, and how much they were like walls."""

    pixels: Pixels
    share: float  # of all the lines
    is_branched: bool  # as walls are, and a drawn route is not


def in_one_ink(pixels: Pixels, *, is_flat: bool) -> Redrawn | None:
    """Return the picture redrawn, or None unless its long lines have several colours."""
    if not is_flat:
        pixels = shrunk(pixels, _LARGEST)
    if not (_spread(pixels) > _VIVID * _INK).any():
        return None
    on_white = _of_drawing(pixels) if is_flat else _of_photograph(pixels)
    depth = 255 - _least(on_white)
    ink = depth > _INK
    is_vivid = ink & (_spread(on_white) > _VIVID * depth)
    if is_vivid.sum() <= _LEAST_SHARE * ink.sum():
        return None
    large = without_letters(ink)
    thickness = float(np.median(RunLengths.of(large).lengths))
    blobs = blobs_in(is_vivid, thickness)
    lines = large & ~blobs
    strokes, hues = _strokes(on_white, lines & is_vivid, corridor_width(large))
    share = strokes.sum() / max(lines.sum(), 1)
    if share < _LEAST_SHARE or (hues == 1 and share > 0.9) or not _lie_on_paper(strokes, ink):
        return None
    marks = ndimage.binary_dilation(is_vivid & ~strokes & (blobs | ~_beside(strokes)), ALL_EIGHT)
    # A pale colour becomes as black as a deep one.
    deepest = np.maximum(ndimage.maximum_filter(depth, odd(thickness + 4)), 2 * _INK)
    grey = (255 - 255.0 * depth / deepest).astype(np.uint8)
    colours = pixels if is_flat else on_white
    redrawn = np.where((marks & ~strokes)[..., None], colours, grey[..., None])
    return Redrawn(redrawn, float(share), _free_ends(strokes) > _MOST_ENDS)


def _least(pixels: Pixels) -> Pixels:
    return np.minimum(np.minimum(pixels[..., 0], pixels[..., 1]), pixels[..., 2])


def _spread(pixels: Pixels) -> Pixels:
    """Return by how much each pixel's largest channel exceeds its least."""
    return 255 - _least(255 - pixels) - _least(pixels)


def _beside(mask: Mask) -> Mask:
    return ndimage.binary_dilation(mask, ALL_EIGHT)


def _of_drawing(pixels: Pixels) -> Pixels:
    """Return how a drawing differs from its paper, as ink on white."""
    dark = dark_in(pixels)
    paper = np.median(pixels[dark if is_on_dark(dark) else ~dark][::7], axis=0)
    return (255 - np.abs(pixels - paper.astype(np.int16))).astype(np.uint8)


def _of_photograph(pixels: Pixels) -> Pixels:
    """Return a photograph as it would be on white paper in white light."""
    small = shrunk(pixels, 300)
    window = odd(_WIDEST_INK * max(small.shape))
    paper = Image.fromarray(ndimage.grey_closing(small, (window, window, 1)))
    light = np.maximum(paper.resize(pixels.shape[1::-1]), 1)
    return np.minimum(pixels * np.uint16(255) // light, 255).astype(np.uint8)


def _strokes(pixels: Pixels, coloured: Mask, corridor: int) -> tuple[Mask, int]:
    """Return the pixels of each hue that has too many patches for marks, or too long a one.

    Also return how many such hues there are.
    """
    hue = np.asarray(Image.fromarray(pixels).convert("HSV"))[..., 0]
    sector = np.rint(np.arange(256) * _HUES / 256).astype(np.uint8)[hue] % _HUES
    strokes = np.zeros_like(coloured)
    hues = 0
    for number in np.unique(sector[coloured]):
        own = coloured & (sector == number)
        lengths = sizes_of(boxes_of(ndimage.label(own, ALL_EIGHT)[0])).max(axis=1)
        is_long = lengths.max() > min(_LONGEST_MARK * corridor, max(own.shape) / 4)
        if is_long or np.count_nonzero(lengths > corridor / 2) > _MOST_MARKS:
            strokes |= own
            hues += 1
    return strokes, hues


def _lie_on_paper(strokes: Mask, ink: Mask) -> bool:
    """Whether the strokes have paper beside them. Paint that fills a corridor has walls there."""
    near = _beside(strokes)
    return bool((~ink)[_beside(near) & ~near].mean() > 0.6)


def _free_ends(strokes: Mask) -> int:
    line = skeletonize(ndimage.binary_closing(strokes, ALL_EIGHT, 2))
    return np.count_nonzero(line & (ndimage.convolve(line.view(np.uint8), ALL_EIGHT) == 2))
