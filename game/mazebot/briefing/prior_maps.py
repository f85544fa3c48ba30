"""Make the map that a planner is given, from a maze's true walls or from an earlier run's map."""

import numpy as np

from mazebot.core.errors import require_between
from mazebot.core.geometry import Points, Pose, no_points
from mazebot.maze.floor.floor_plan import FloorPlan
from mazebot.maze.floor.walls import Walls
from mazebot.pilot.planning.prior_map import SPACING, PriorMap
from mazebot.robot.mission import Mission

_LARGEST = 100  # m across


def prior_map_of_walls(walls: Walls, floor_plan: FloorPlan | None, start: Pose) -> PriorMap:
    """Return the walls as a prior map in the frame of `start`.

    The floor plan, if there is one, says which floor is unknown.
    """
    unseen = floor_plan.edge_of_the_unknown if floor_plan else no_points()
    return PriorMap(start.to_local(walls.points(SPACING)), start.to_local(unseen))


def prior_map_of_run(learnt: FloorPlan) -> PriorMap:
    """Return an earlier run's map as a prior map, in the frame of that run's start."""
    start = learnt.start or Pose()
    walls = learnt.points_of(learnt.blocked)
    return PriorMap(start.to_local(walls), start.to_local(learnt.edge_of_the_unknown))


def require_small_map(walls: Points, mission: Mission) -> None:
    points = np.append(walls, mission.landmarks)
    across = max(np.ptp(points.real), np.ptp(points.imag))
    require_between(
        "a planner's map, with its finish,", float(np.round(across)), 0, _LARGEST, "m across"
    )
