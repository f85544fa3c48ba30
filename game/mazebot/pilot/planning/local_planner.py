"""The local planner: a smooth path from the robot to a nearby waypoint, clear of the walls."""

import numpy as np

from mazebot.core.geometry import Points
from mazebot.pilot.grid_layer import CELL
from mazebot.pilot.planning.costmap import Costmap

_ON_THE_LINE = 0.1  # m from it, within which the robot keeps to a line
_STRAY = 0.015  # m by which the walls as seen may crowd a line that was planned on a prior map


def plan_local_path(
    costmap: Costmap, robot: complex, waypoint: complex, line: Points | None
) -> Points:
    """Keep to `line` if there is one and it is clear. Otherwise search the costmap."""
    margins = costmap.margins
    if line is not None and np.abs(line - robot).min() < _ON_THE_LINE:
        path = rest_of(line, robot)
        if costmap.clearance_at(path).min() < margins.cornering - _STRAY and len(path) > 2:
            path = _smoothed(costmap.pushed_off_walls(path, margins.cornering))
        if costmap.clearance_at(path).min() > margins.squeeze:
            return path
    route = costmap.paths_from(robot).towards(waypoint)
    end = waypoint if abs(route[-1] - waypoint) < CELL else route[-1]
    path = np.concatenate([[robot], route[1:-1], [end]])
    if len(path) < 3:
        return path
    path = _smoothed(_smoothed(path))
    return _smoothed(costmap.pushed_off_walls(path, margins.comfort - CELL))


def rest_of(path: Points, robot: complex) -> Points:
    """The part of the path that is still to be driven, beginning at the robot."""
    passed = min(int(np.abs(path - robot).argmin()) + 1, len(path) - 1)
    return np.append(robot, path[passed:])


def _smoothed(path: Points) -> Points:
    """The path with each point but its ends moved half way to the middle of its neighbours."""
    inner = (path[:-2] + 2 * path[1:-1] + path[2:]) / 4
    return np.concatenate([path[:1], inner, path[-1:]])
