"""Redraw walls of several colours or shades in one ink, and leave the marks their colours."""

from typing import NamedTuple

import numpy as np
from PIL import Image
from scipy import ndimage

from mazebot.core.geometry import Mask
from mazebot.maze.cells.lattice import box_round, corridor_width
from mazebot.maze.formats.images import Pixels
from mazebot.maze.pictures.colours import chroma_of, in_white_light, light_on, whiteness_of
from mazebot.maze.pictures.ink import colour_of, dark_in, paper_in, without_letters
from mazebot.maze.pictures.marks.colour_spots import spots_in
from mazebot.maze.pictures.page import round_the_largest
from mazebot.maze.pictures.pieces import ALL_EIGHT, blobs_in, boxes_of, odd, shrunk, sizes_of
from mazebot.maze.run_length_encoding import RunLengths

_LARGEST_DRAWING = 4096  # pixels a side
_LARGEST_PHOTOGRAPH = 2000  # pixels a side
_WIDEST_INK = 1 / 12  # of a photograph
_INK = 70  # out of 255, by which ink differs from the paper in some channel
_PALE_INK = 28  # the same in a drawing, which has no shadows
_HUES = 6  # red, yellow, green, cyan, blue and magenta
_MOST_MARKS = 4  # patches of one hue
_LONGEST_MARK = 5  # corridors
_MANY_LINES = 0.05  # share of all the lines
_ONE_INK = 0.8  # share of the lines in a photograph; some of any ink looks black
_MOST_ENDS = 5  # free ends of a drawn route, with its arrowhead


class Redrawn(NamedTuple):
    """A picture whose coloured and pale lines are now black, and whether they look like walls."""

    pixels: Pixels
    are_walls: bool  # they are many and branched, unlike an ornament or a drawn route


class _Layers(NamedTuple):
    """A picture as ink on white paper, and which of that ink one threshold of grey may lose."""

    on_white: Pixels
    ink: Mask
    vivid: Mask
    lost: Mask


def in_one_ink(pixels: Pixels, *, is_flat: bool) -> Redrawn | None:
    """Return the picture redrawn, or None unless its lines have several colours or shades."""
    is_huge = max(pixels.shape) > _LARGEST_DRAWING
    pixels = shrunk(pixels, _LARGEST_DRAWING if is_flat else _LARGEST_PHOTOGRAPH)
    light = None if is_flat else light_on(pixels, _WIDEST_INK)
    on_white, ink, vivid, lost = _of_drawing(pixels) if light is None else _of_photo(pixels, light)
    faintest = _PALE_INK if is_flat else _INK
    if is_huge:  # shrinking has made its thin lines pale
        lost = lost & vivid
    if not lost.any():
        return None
    large = without_letters(ink)
    large &= round_the_largest(large)
    thickness = float(np.median(RunLengths.of(large).lengths))
    blobs = blobs_in(vivid, thickness)
    lines = large & ~blobs
    corridor = corridor_width(lines)
    lost = lost & lines
    kinds, dots = _by_hue(on_white, vivid & ~_beside(blobs), lost, thickness, corridor)
    pale = lost & ~vivid
    # What is paler than its vivid neighbour is only the edge of that.
    if (_patches(pale & ~_beside(vivid))[1].max(axis=1) > corridor / 2).any():
        kinds.append(pale)
    if not kinds:
        return None
    strokes = np.logical_or.reduce(kinds) & lost
    share = strokes.sum() / lines.sum()
    depth = 255 - whiteness_of(on_white)
    is_blank = depth < faintest / 2
    is_one_ink = light is not None and len(kinds) == 1 and share > _ONE_INK
    if is_one_ink or not _lie_on_paper(strokes, ink) or _is_ruled(is_blank, lines, corridor):
        return None
    marks = _beside(blobs | dots) & ~strokes
    if ndimage.label(marks)[1] > 2 * _MOST_MARKS:  # they are knots in the walls
        marks[:] = False
    # A pale colour becomes as black as a deep one.
    deepest = np.maximum(_deepest_near(depth, pale & strokes, thickness), 1.5 * faintest)
    redrawn = (255 - depth / deepest.astype(np.float32) * 255).astype(np.uint8)[..., None]
    is_kept = marks
    if light is not None:  # a photograph keeps its light, its shadows and its table
        redrawn = (light.astype(np.uint16) * redrawn // 255).astype(np.uint8)
        is_kept = marks | ~ndimage.maximum_filter(lines & vivid, odd(thickness + 2))
    redrawn = np.where(is_kept[..., None], pixels, redrawn)
    return Redrawn(redrawn, share > _MANY_LINES and _free_ends(strokes) > _MOST_ENDS)


def _deepest_near(depth: Pixels, pale: Mask, thickness: float) -> Pixels:
    """Return the deepest ink near each pixel. A pale line is not compared with the black ones."""
    window = odd(thickness + 2)
    own = ndimage.maximum_filter(depth * pale, window)
    return np.where(pale, own, ndimage.maximum_filter(depth, window))


def _of_drawing(pixels: Pixels) -> _Layers:
    dark = dark_in(pixels)
    is_paper = paper_in(dark)
    paper = colour_of(pixels, is_paper)
    on_white = 255 - (np.maximum(pixels, paper) - np.minimum(pixels, paper))
    ink, vivid = _ink_in(on_white, _PALE_INK)
    walls = ~is_paper & ~spots_in(pixels, dark)[1]
    lost = ink & ~walls
    if lost.sum() > _MANY_LINES * ink.sum():  # much of it may be the soft edge of the walls
        lost &= ~_beside(walls)
    return _Layers(on_white, ink, vivid, lost)


def _of_photo(pixels: Pixels, light: Pixels) -> _Layers:
    """Pale ink in a photograph is left as it is: it is most often a shadow or a pencil's note."""
    on_white = in_white_light(pixels, light)
    ink, vivid = _ink_in(on_white, _INK)
    brightness = whiteness_of(light)
    is_sheet = brightness > np.percentile(brightness[::4, ::4], 90) / 3
    return _Layers(on_white, ink & is_sheet, vivid & is_sheet, vivid & is_sheet)


def _ink_in(on_white: Pixels, faintest: int) -> tuple[Mask, Mask]:
    """Return all the ink, and the ink that has more colour than grey in it."""
    depth = 255 - whiteness_of(on_white)
    ink = depth > faintest
    return ink, (depth > _INK) & (chroma_of(on_white) > depth // 2)


def _beside(mask: Mask) -> Mask:
    return ndimage.maximum_filter(mask, 3)


def _patches(mask: Mask) -> tuple[np.ndarray, np.ndarray]:
    """Return the label of each pixel, and the height and the width of each label."""
    patches, _ = ndimage.label(mask, ALL_EIGHT)
    return patches, np.vstack([(0, 0), sizes_of(boxes_of(patches))])  # label 0 is the rest


def _by_hue(
    pixels: Pixels, coloured: Mask, lost: Mask, thickness: float, corridor: int
) -> tuple[list[Mask], Mask]:
    """Return the pixels of each hue that has long patches or many, and the dots of other hues."""
    hue = np.asarray(Image.fromarray(pixels).convert("HSV"))[..., 0]
    sector = np.rint(np.arange(256) * _HUES / 256).astype(np.uint8)[hue] % _HUES
    strokes = []
    dots = np.zeros_like(coloured)
    for number in np.unique(sector[coloured]):
        own = coloured & (sector == number)
        patches, sizes = _patches(own)
        lengths = sizes.max(axis=1)
        on_lines = _patches(own & lost)[1].max(axis=1)
        on_lines = on_lines[on_lines > 1.5 * thickness]  # a tile is no line
        is_long = on_lines > min(_LONGEST_MARK * corridor, max(own.shape) / 4)
        if is_long.any() or np.count_nonzero(on_lines > corridor / 2) > _MOST_MARKS:
            strokes.append(own)
        else:
            is_dot = sizes.min(axis=1) >= np.maximum(lengths / 2, corridor / 4)
            is_dot &= np.bincount(patches.ravel()) > lengths**2 / 4
            dots |= is_dot[patches]
    return strokes, dots


def _lie_on_paper(strokes: Mask, ink: Mask) -> bool:
    """Whether the strokes have paper beside them. Paint that fills a corridor has walls there."""
    near = _beside(strokes)
    round_them = _beside(near) & ~near
    return bool((round_them & ~ink).sum() > 0.6 * round_them.sum())


def _is_ruled(is_blank: Mask, lines: Mask, corridor: int) -> bool:
    """Whether the lines cut most of the floor into single cells, as on squared paper."""
    regions, _ = ndimage.label(is_blank[box_round(lines)])
    areas = np.bincount(regions.ravel())[1:]
    return bool(areas[areas < 4 * corridor**2].sum() > areas.sum() / 2)


def _free_ends(strokes: Mask) -> int:
    from skimage.morphology import skeletonize  # slow to load

    line = skeletonize(ndimage.binary_closing(strokes, ALL_EIGHT, 2))
    return int((line & (ndimage.convolve(line.view(np.uint8), ALL_EIGHT) == 2)).sum())
