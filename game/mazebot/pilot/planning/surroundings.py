"""Find the walls that stand round an outline: a room's, or those of the maze's outer corridor."""

import numpy as np

from mazebot.core.geometry import Mask, Points, convex_hull, distance_to_segments
from mazebot.pilot.planning.hulls import along, distances_to, nearest_on
from mazebot.pilot.planning.outline import Outline
from mazebot.pilot.planning.outline_search import pieces_of
from mazebot.pilot.slam.far_map import GRAIN

_MOST_OF_THE_WAY = 90  # per cent
_INTO_A_CORNER = 0.45  # m farther than its walls
_WIDEST_DOOR = 2.5  # corridors
_BEFORE_A_WALL = 0.3  # m, from where the line of sight to the hull is tested


def hull_of_surroundings(outline: Outline) -> Points:
    """The convex hull of the nearest walls all round. Floor beyond it is seen through a door."""
    others = outline.other_walls
    gaps = distances_to(along(outline.hull, GRAIN), others)
    reach = np.percentile(gaps, _MOST_OF_THE_WAY) + _INTO_A_CORNER
    walls = np.append(outline.hull, others[outline.distance_beyond(others) < reach])

    # A room's corner or far side may be farther off, but it is in plain view of the hull. The near
    # walls run into it, or more of it is in view than a door would show.
    feet = nearest_on(outline.hull, others)
    fronts = others + _BEFORE_A_WALL * np.exp(1j * np.angle(feet - others))
    in_view = others[is_clear_of(others, fronts, feet)]
    if not len(in_view):
        return convex_hull(walls)
    points, pieces, _ = pieces_of(in_view)
    for piece in np.unique(pieces):
        wall = points[pieces == piece]
        feet = nearest_on(outline.hull, wall)
        is_near = np.abs(wall - feet).min() < reach
        if is_near or np.abs(feet - feet[:, None]).max() > _WIDEST_DOOR * outline.narrow_corridor:
            walls = np.append(walls, wall)
    return convex_hull(walls)


def is_clear_of(walls: Points, starts: Points, ends: Points) -> Mask:
    """Which of these lines pass between the cells of the walls."""
    return distance_to_segments(walls[:, None], starts, ends).min(axis=0) > GRAIN / np.sqrt(2)
