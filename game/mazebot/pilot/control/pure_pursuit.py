"""Drive to a nearby point along a smooth path that keeps clear of the walls."""

import cmath
import math

import numpy as np

from mazebot.geometry import Points, Pose
from mazebot.pilot.grid_layer import CELL
from mazebot.pilot.planning.costmap import Costmap
from mazebot.pilot.planning.path_shortcut import distances_along
from mazebot.robot.signals import STOP, Command

_LOOKAHEAD = 0.18  # m
_ON_THE_LINE = 0.1  # m
_STRAY = 0.015  # m by which the walls as seen may crowd a line that was drawn on a chart
_FULL_SPEED_WITHIN = math.radians(28)
_PIVOT_BEYOND = math.radians(55)
_PIVOT_GAIN = 2.0  # rad/s for each radian; stable with 0.4 s from scan to wheels
_FASTEST_TURN = 1.8  # rad/s
_APPROACH_GAIN = 1.2  # m/s for each metre to go


def plan_local_path(
    costmap: Costmap, robot: complex, waypoint: complex, line: Points | None
) -> Points:
    if line is not None and np.abs(line - robot).min() < _ON_THE_LINE:
        path = rest_of(line, robot)
        if costmap.clearance_at(path).min() < costmap.margins.racing - _STRAY and len(path) > 2:
            path = _smoothed(costmap.pushed_off_walls(path, costmap.margins.racing))
        if costmap.clearance_at(path).min() > costmap.margins.squeeze:
            return path
    route = costmap.paths_from(robot).towards(waypoint)
    end = waypoint if abs(route[-1] - waypoint) < CELL else route[-1]
    path = np.concatenate([[robot], route[1:-1], [end]])
    if len(path) < 3:
        return path
    return _smoothed(
        costmap.pushed_off_walls(_smoothed(_smoothed(path)), costmap.margins.comfort - CELL)
    )


def rest_of(path: Points, robot: complex) -> Points:
    passed = min(int(np.abs(path - robot).argmin()) + 1, len(path) - 1)
    return np.append(robot, path[passed:])


def _smoothed(path: Points) -> Points:
    return np.concatenate([path[:1], (path[:-2] + 2 * path[1:-1] + path[2:]) / 4, path[-1:]])


def pursue(
    path: Points, pose: Pose, current: Command, top_speed: float, top_turn: float
) -> Command:
    """Pure pursuit, blending into a turn on the spot as the path falls behind the robot."""
    along = distances_along(path)
    distance, bearing = cmath.polar(pose.to_local(complex(np.interp(_LOOKAHEAD, along, path))))
    if along[-1] < CELL / 4:
        return STOP
    if abs(bearing) > 0.8 * math.pi and abs(current.turn_rate) > 0.5:
        bearing = math.copysign(bearing, current.turn_rate)  # finish the about-turn that was begun

    rolling = np.interp(abs(bearing), [_FULL_SPEED_WITHIN, _PIVOT_BEYOND], [1, 0])
    speed = min(top_speed, _APPROACH_GAIN * along[-1])
    arc = speed * 2 * math.sin(bearing) / max(distance, _LOOKAHEAD / 2)
    turn_rate = rolling * arc + (1 - rolling) * _PIVOT_GAIN * bearing
    excess = max(1.0, abs(turn_rate) / min(top_turn, _FASTEST_TURN))
    return Command(float(rolling * speed / excess), float(turn_rate / excess))
