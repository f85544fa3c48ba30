"""Redraw walls of several colours in one ink, and leave the marks their colours."""

from typing import NamedTuple

import numpy as np
from PIL import Image
from scipy import ndimage
from skimage.morphology import skeletonize

from mazebot.core.geometry import Mask
from mazebot.maze.cells.lattice import corridor_width
from mazebot.maze.formats.images import Pixels
from mazebot.maze.pictures.colours import chroma_of, in_white_light, light_on, whiteness_of
from mazebot.maze.pictures.ink import dark_in, is_on_dark, without_letters
from mazebot.maze.pictures.pieces import ALL_EIGHT, blobs_in, boxes_of, odd, shrunk, sizes_of
from mazebot.maze.run_length_encoding import RunLengths

_LARGEST = 2400  # pixels a side of a photograph
_WIDEST_INK = 1 / 12  # of a photograph
_INK = 70  # out of 255, by which ink differs from the paper in some channel
_VIVID = 0.5  # the share of that by which it differs in one channel more than in another
_HUES = 6  # red, yellow, green, cyan, blue and magenta
_MOST_MARKS = 4  # patches of one hue
_LONGEST_MARK = 5  # corridors
_LEAST_SHARE = 0.01  # of the ink
_MANY_LINES = 0.05  # share of all the lines
_MOST_ENDS = 5  # free ends of a drawn route, with its arrowhead


class Redrawn(NamedTuple):
    """A picture whose coloured lines are now black, and whether they look like walls."""

    pixels: Pixels
    are_walls: bool  # they are many and branched, unlike an ornament or a drawn route


def in_one_ink(pixels: Pixels, *, is_flat: bool) -> Redrawn | None:
    """Return the picture redrawn, or None unless its long lines have several colours."""
    if not is_flat:
        pixels = shrunk(pixels, _LARGEST)
    if not (chroma_of(pixels) > _VIVID * _INK).any():
        return None
    light = None if is_flat else light_on(pixels, _WIDEST_INK)
    on_white = _of_drawing(pixels) if light is None else in_white_light(pixels, light)
    depth = 255 - whiteness_of(on_white)
    ink = depth > _INK
    is_vivid = ink & (chroma_of(on_white) > _VIVID * depth)
    if is_vivid.sum() <= _LEAST_SHARE * ink.sum():
        return None
    if light is not None:  # the grain of a table is as dark as ink, but only for that table
        ink &= whiteness_of(light) > np.percentile(whiteness_of(light), 90) / 3
        is_vivid &= ink
    if not is_vivid.any():
        return None
    large = without_letters(ink)
    thickness = float(np.median(RunLengths.of(large).lengths))
    blobs = blobs_in(is_vivid, thickness)
    lines = large & ~blobs
    if not (lines & is_vivid).any():
        return None
    hues, dots = _by_hue(on_white, is_vivid & ~_beside(blobs), lines, thickness)
    if not hues:
        return None
    strokes = np.logical_or.reduce(hues) & lines
    share = strokes.sum() / lines.sum()
    if share < _LEAST_SHARE or (len(hues) == 1 and share > 0.9) or not _lie_on_paper(strokes, ink):
        return None
    marks = _beside(blobs | dots) & ~strokes
    # A pale colour becomes as black as a deep one.
    deepest = np.maximum(ndimage.maximum_filter(depth, odd(thickness + 4)), 2 * _INK)
    grey = (255 - 255.0 * depth / deepest).astype(np.uint8)
    redrawn = grey[..., None]
    is_kept = marks
    if light is not None:  # a photograph keeps its light, its shadows and its table
        redrawn = (light.astype(np.uint16) * redrawn // 255).astype(np.uint8)
        is_kept = marks | ~ndimage.maximum_filter(lines & is_vivid, odd(thickness + 2))
    redrawn = np.where(is_kept[..., None], pixels, redrawn)
    return Redrawn(redrawn, share > _MANY_LINES and _free_ends(strokes) > _MOST_ENDS)


def _beside(mask: Mask) -> Mask:
    return ndimage.binary_dilation(mask, ALL_EIGHT)


def _of_drawing(pixels: Pixels) -> Pixels:
    """Return how a drawing differs from its paper, as ink on white."""
    dark = dark_in(pixels)
    paper = np.median(pixels[dark if is_on_dark(dark) else ~dark][::7], axis=0)
    return (255 - np.abs(pixels - paper.astype(np.int16))).astype(np.uint8)


def _by_hue(
    pixels: Pixels, coloured: Mask, large: Mask, thickness: float
) -> tuple[list[Mask], Mask]:
    """Return the pixels of each hue that has long patches or many, and the dots of other hues."""
    corridor = corridor_width(large)
    hue = np.asarray(Image.fromarray(pixels).convert("HSV"))[..., 0]
    sector = np.rint(np.arange(256) * _HUES / 256).astype(np.uint8)[hue] % _HUES
    strokes = []
    dots = np.zeros_like(coloured)
    for number in np.unique(sector[coloured]):
        own = coloured & (sector == number)
        patches, _ = ndimage.label(own, ALL_EIGHT)
        sizes = np.vstack([(0, 0), sizes_of(boxes_of(patches))])  # label 0 is the rest
        lengths = sizes.max(axis=1)
        on_walls = lengths[np.unique(patches[own & large])]
        is_long = on_walls > min(_LONGEST_MARK * corridor, max(own.shape) / 4)
        if is_long.any() or np.count_nonzero(on_walls > corridor / 2) > _MOST_MARKS:
            strokes.append(own)
        else:
            is_dot = sizes.min(axis=1) >= np.maximum(lengths / 2, max(thickness, corridor / 4))
            is_dot &= np.bincount(patches.ravel()) > lengths**2 / 4
            dots |= is_dot[patches]
    return strokes, dots


def _lie_on_paper(strokes: Mask, ink: Mask) -> bool:
    """Whether the strokes have paper beside them. Paint that fills a corridor has walls there."""
    near = _beside(strokes)
    return bool((~ink)[_beside(near) & ~near].mean() > 0.6)


def _free_ends(strokes: Mask) -> int:
    line = skeletonize(ndimage.binary_closing(strokes, ALL_EIGHT, 2))
    return np.count_nonzero(line & (ndimage.convolve(line.view(np.uint8), ALL_EIGHT) == 2))
