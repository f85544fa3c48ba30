"""Tell a narrow door from a break in a wall.

Every part of a maze can be reached. So the widest gap into a part that has no other way in is a
door, and any further gap is a break.
"""

import numpy as np
from scipy import ndimage
from scipy.cluster.hierarchy import DisjointSet
from skimage.segmentation import watershed

from mazebot.core.geometry import Floats, Mask
from mazebot.maze.pictures.sanity_checks import NARROW
from mazebot.maze.run_length_encoding import RunLengths

_NARROWEST = 0.14  # corridors; a pen may stop short of a wall by less than this
_DOORWAY = 0.45  # corridors, from a door's middle to the open floor on either side


def narrow_doors(ink: Mask, outside: Mask, corridor: float) -> Mask:
    """Return the floor in and round each narrow door. `corridor` is in pixels."""
    clearance = ndimage.distance_transform_edt(~ink)
    clearance[outside] = 0
    parts, _ = ndimage.label(clearance > NARROW * corridor / 2)
    is_large = np.bincount(parts.ravel()) > corridor**2 / 2
    parts[~is_large[parts]] = 0
    middles = np.zeros_like(ink)
    if np.count_nonzero(is_large[1:]) < 2:
        return middles
    thickness = np.median(RunLengths.of(ink).lengths)
    narrowest = max(_NARROWEST * corridor, min(thickness, NARROW * corridor / 2), 2)
    basins = watershed(-clearance, parts, mask=clearance > narrowest / 2)
    joined = DisjointSet(np.flatnonzero(is_large).tolist())
    for one, other, row, column in _gaps_between(basins, clearance):
        middles[row, column] |= joined.merge(one, other)
    if not middles.any():
        return middles
    return (ndimage.distance_transform_edt(~middles) < _DOORWAY * corridor) & (clearance > 0)


def _gaps_between(basins: np.ndarray, clearance: Floats) -> list[list[int]]:
    """Return both basins, the row and the column of each pixel where two meet, widest first."""
    neighbour = ndimage.grey_dilation(basins, footprint=ndimage.generate_binary_structure(2, 1))
    meets = (basins > 0) & (neighbour > basins)
    gaps = np.c_[basins[meets], neighbour[meets], np.argwhere(meets)]
    return gaps[np.argsort(-clearance[meets], kind="stable")].tolist()
