"""Shut the entrance behind a start that is marked in it or outside it, so a route goes through."""

import numpy as np

from mazebot.core.geometry import Floats, Mask
from mazebot.maze.cells.default_ends import nearest
from mazebot.maze.cells.grid import Cell
from mazebot.maze.floor.floor_plan import FloorPlan
from mazebot.maze.floor.holes import NARROWEST_DOOR
from mazebot.maze.run_length_encoding import RunLengths

_IN_THE_OPENING = 0.3  # m within the outline
_DOOR = 2  # pixels thick
_MOST_OPEN = 0.3  # share of the outline; with more, the walls are obstacles in a field


def behind_a_shut_entrance(plan: FloorPlan, solid: Mask, start: Cell) -> tuple[Mask, Cell] | None:
    """Return the walls with the entrance shut and a start behind it, or None for a start within."""
    from scipy import ndimage

    sides = _sides_of(solid)
    if sides is None or _depth(sides, *start) * plan.resolution > _IN_THE_OPENING:
        return None
    rows, columns = np.ogrid[: len(solid), : solid.shape[1]]
    depth = _depth(sides, columns, rows)
    outline = (depth > -0.5) & (depth < _DOOR)
    radius = NARROWEST_DOOR / plan.resolution / 2
    gaps = outline & (ndimage.distance_transform_edt(~solid) >= radius)
    unknown = np.zeros_like(solid) if plan.unknown is None else plan.unknown
    inside = (depth >= _DOOR) & ~solid & ~unknown
    if not (gaps.any() and inside.any()) or gaps.sum() > _MOST_OPEN * outline.sum():
        return None
    doors, count = ndimage.label(gaps, np.ones((3, 3)))
    if count == 1 and unknown.any():  # that may be only where the map ends
        return None
    doorway = nearest(gaps, start)
    is_near = ndimage.distance_transform_edt(doors != doors[doorway[::-1]]) <= radius + 2 * _DOOR
    return solid | (outline & is_near), nearest(inside, doorway)


def _sides_of(solid: Mask) -> Floats | None:
    """Return a row (a, b, c) for each side of the convex hull; a x + b y + c is negative inside."""
    from scipy.spatial import ConvexHull, QhullError

    try:
        return ConvexHull(RunLengths.of(solid).tips).equations
    except (QhullError, ValueError):  # it is one straight wall, or none
        return None


def _depth(sides: Floats, x: int | np.ndarray, y: int | np.ndarray) -> Floats:
    """Return how many pixels within the hull each point is."""
    depth = np.array(np.inf)
    for a, b, c in sides:
        depth = np.minimum(depth, -(a * x + b * y + c))
    return depth
