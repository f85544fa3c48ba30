"""Find the marks that have no colour: a grey cell, or a dot or a word in the walls' own ink."""

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from mazebot.core.geometry import Mask
from mazebot.maze.cells.lattice import corridor_width
from mazebot.maze.pictures.marks.colour_spots import ODD, ColourSpot, spots_of
from mazebot.maze.pictures.pieces import ALL_EIGHT, boxes_of, odd, sizes_of
from mazebot.maze.run_length_encoding import RunLengths

_MOST = 2  # marks; more are a pattern, or labels
_LONGEST_WORD = 6  # letters
_SPECK = 4  # pixels
_PALEST = 28  # out of 255, by which a grey differs from the paper and from the ink
_WIDEST_DOT = 1.5  # corridors


def loose_marks(ink: Mask) -> tuple[list[ColourSpot], Mask]:
    """Return the marks among thin walls, and their pixels."""
    none: tuple[list[ColourSpot], Mask] = [], np.zeros_like(ink)
    corridor = corridor_width(ink)
    thickness = np.median(RunLengths.of(ink).lengths)
    if corridor < 3 * thickness:
        return none
    labels, _ = ndimage.label(ink, ALL_EIGHT)
    sizes = sizes_of(boxes_of(labels))
    is_solid = np.bincount(labels[ink])[1:] > 0.6 * sizes.max(axis=1) ** 2
    is_small = sizes.max(axis=1) < np.where(is_solid, _WIDEST_DOT, 1) * corridor
    # A post or a lone wall is no wider than any other wall.
    is_stout = sizes.min(axis=1) > max(corridor / 8, 1.5 * thickness, _SPECK)
    is_mark = is_small & is_stout
    if not 0 < is_mark.sum() <= _LONGEST_WORD * _MOST:
        return none
    loose = np.append(False, is_mark)[labels]
    words, count = ndimage.label(ndimage.maximum_filter(loose, odd(corridor / 3)))
    return (spots_of(ODD, words * loose), loose) if count <= _MOST else none


def grey_marks(grey: NDArray[np.int16], ink: Mask, coloured: Mask) -> tuple[list[ColourSpot], Mask]:
    """Return the two patches of one grey that fill or mark a cell each, and their pixels."""
    none: tuple[list[ColourSpot], Mask] = [], np.zeros_like(ink)
    depth = np.abs(grey - np.bincount(grey[~ink], minlength=1).argmax())
    is_grey = (depth > _PALEST) & (depth < depth.max() - _PALEST) & ~coloured
    walls = (depth >= depth.max() - _PALEST) & ink
    if not (walls.any() and ndimage.minimum_filter(is_grey[::2, ::2], 2).any()):
        return none
    corridor = corridor_width(walls)
    if corridor < 3 * np.median(RunLengths.of(walls).lengths):
        return none
    patches = ndimage.grey_opening(is_grey, max(corridor // 3, _SPECK))
    labels, count = ndimage.label(patches)
    spots = spots_of(ODD, labels) if count == _MOST else []
    are_cells = all(spot.is_bar and spot.length < _WIDEST_DOT * corridor for spot in spots)
    if not (spots and are_cells):
        return none
    own = np.array([0, *(np.median(grey[labels == n]) for n in range(1, count + 1))])[labels]
    return spots, patches & (np.abs(grey - own) < _PALEST)  # a pale wall beside it is kept
