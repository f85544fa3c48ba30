"""The shortest route over the true floor, against which a bench measures a run.

It decides no verdict, so it may use the pilot's search of a grid.
"""

from typing import NamedTuple

import numpy as np
from scipy import ndimage

from mazebot.core.geometry import Mask, Points, Pose
from mazebot.pilot.grid_layer import CELL, GridWindow
from mazebot.pilot.planning.costmap import ShortestPaths
from mazebot.pilot.planning.path_shortcut import distances_along, shortcut_path
from mazebot.sim.true_floor import TrueFloor
from mazebot.sim.world import World

_SEARCHED = 0.04  # m between the points of the search
_OUTSIDE = 0.3  # m of floor that is searched beyond the open air round a maze
_BEHIND_A_ROOM = 0.1  # m


class Shortest(NamedTuple):
    """The length of the shortest route, and a lower bound on the time to drive it."""

    length: float  # m
    time: float  # s, if the outer wheel is always at its top speed


def shortest_route(world: World, *, is_claimed: bool = True) -> Shortest | None:
    """Find the shortest route that leaves the robot room to turn, if there is one.

    The route ends where the run's clock stops. A pilot is timed until it claims to be outside,
    which it may do only in open air. A user's `drive` or node makes no claim, and the referee stops
    it at the maze's outline: give `is_claimed=False` for those.
    For a second run, the route uses only floor that the first run has seen.
    """
    robot = world.robot
    mission = world.mission
    floor = TrueFloor(world, _BEHIND_A_ROOM if world.room else mission.open_air + _OUTSIDE)
    stride = max(1, round(_SEARCHED / floor.step))
    points = floor.points[::stride, ::stride]
    clearances = floor.clearances[::stride, ::stride]
    is_usable = (clearances >= robot.swept_radius) & _is_seen(world, points)
    is_end = world.is_won_at(points, clearances)
    if is_claimed and mission.seeks_open_space:
        is_end &= clearances >= mission.open_air

    start = np.where(is_usable, np.abs(points - world.start.position), np.inf).argmin()
    lattice = GridWindow(0, 0, len(points))  # its cells stand for these points
    routes = ShortestPaths(lattice, np.where(is_usable, 1.0, np.inf), lattice.centres.flat[start])
    costs = np.where(is_end, routes.cost, np.inf)
    if not np.isfinite(costs.min()):
        return None
    cells = routes.towards(lattice.centres.flat[costs.argmin()]) / CELL
    route = np.append(world.start.position, floor.corner + cells * stride * floor.step)
    route = shortcut_path(route, floor.clearance_at, robot.swept_radius)

    legs = np.append(world.start.facing, np.diff(route))
    turned = float(np.abs(np.angle(legs[1:] * legs[:-1].conjugate())).sum())
    length = float(distances_along(route)[-1])
    return Shortest(length, (length + robot.wheel_separation / 2 * turned) / robot.wheel_speed)


def _is_seen(world: World, points: Points) -> Mask:
    """Which points an earlier run's map shows. Without such a map, they all count."""
    learnt = world.learnt
    if learnt is None:
        return np.ones(points.shape, bool)
    from_its_start = (world.learnt_from or world.start).to_local(points)
    on_map = (learnt.start or Pose()).to_world(from_its_start)
    pixels = learnt.corner.to_local(on_map) / learnt.resolution
    where = [len(learnt.blocked) - pixels.imag - 0.5, pixels.real - 0.5]
    return ~ndimage.map_coordinates(learnt.unknown, where, order=0, cval=True)
