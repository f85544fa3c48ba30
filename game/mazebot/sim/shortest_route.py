"""The shortest route over the true floor, against which a bench measures a run.

It decides no verdict, so it may use the pilot's search of a grid.
"""

from typing import NamedTuple

import numpy as np
from scipy import ndimage

from mazebot.core.geometry import Floats, Mask, Points, Pose
from mazebot.core.opening import Opening
from mazebot.pilot.grid_layer import CELL, GridWindow
from mazebot.pilot.planning.costmap import ShortestPaths
from mazebot.pilot.planning.path_shortcut import distances_along, shortcut_path
from mazebot.sim.true_entrance import is_in_cell_of
from mazebot.sim.true_floor import TrueFloor, is_across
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
    which it does in open air, unless it knows the outside from the entrance or the room has none.
    A user's `drive` or node makes no claim, and the referee stops it at the maze's outline: give
    `is_claimed=False` for those.
    From an entrance, the route leads through the maze to another opening, if there is one.
    For a second run, the route uses only floor that the first run has seen.
    """
    robot = world.robot
    mission = world.mission
    search = FloorSearch(world)
    is_end = world.is_won_at(search.points, search.clearances)
    start = world.start.position
    entrance = way_in(world)
    if entrance:
        route = _from_the_entrance(world, search, entrance, is_end)
    else:
        route = None
        if is_claimed and mission.seeks_open_space:
            route = search.route(start, is_end & (search.clearances >= mission.open_air))
        if route is None:
            route = search.route(start, is_end)
    if route is None:
        return None

    legs = np.append(world.start.facing, np.diff(route))
    turned = float(np.abs(np.angle(legs[1:] * legs[:-1].conjugate())).sum())
    length = float(distances_along(route)[-1])
    return Shortest(length, (length + robot.wheel_separation / 2 * turned) / robot.wheel_speed)


class FloorSearch:
    """A search for routes over the floor that the robot may use."""

    def __init__(self, world: World) -> None:
        margin = _BEHIND_A_ROOM if world.room else world.mission.open_air + _OUTSIDE
        self._floor = TrueFloor(world, max(margin, _beyond_the_walls(world)))
        self._radius = world.robot.swept_radius
        stride = max(1, round(_SEARCHED / self._floor.step))
        self.step = stride * self._floor.step  # m
        self.points = self._floor.points[::stride, ::stride]
        self.clearances = self._floor.clearances[::stride, ::stride]
        self.is_usable = (self.clearances >= self._radius) & _is_seen(world, self.points)

    def route(self, start: complex, is_end: Mask, shut: Opening | None = None) -> Points | None:
        """Return the shortest route to any end. With `shut`, it begins behind that opening."""
        is_usable = self.is_usable
        may_begin = is_usable
        if shut:
            is_usable = is_usable & ~is_across(shut, self.points, -3 * self.step, 0)
            may_begin = is_usable & (shut.depth_of(self.points) > 0)
        first = np.where(may_begin, np.abs(self.points - start), np.inf).argmin()
        lattice = GridWindow(0, 0, len(self.points))  # its cells stand for these points
        steps = np.where(is_usable, 1.0, np.inf)
        routes = ShortestPaths(lattice, steps, lattice.centres.flat[first])
        costs = np.where(is_end, routes.cost, np.inf)
        if not np.isfinite(costs.min()):
            return None
        cells = routes.towards(lattice.centres.flat[costs.argmin()]) / CELL
        route = np.append(start, self._floor.corner + cells * self.step)

        def clearance_at(points: Points) -> Floats:
            is_shut = is_across(shut, points, -3 * self.step, -self.step) if shut else False
            return np.where(is_shut, 0.0, self._floor.clearance_at(points))

        return shortcut_path(route, clearance_at, self._radius)


def _beyond_the_walls(world: World) -> float:
    """Return how far the floor must reach beyond the walls to hold the start, in metres."""
    low, high = world.walls.extent
    x, y, _ = world.start
    return max(low.real - x, low.imag - y, x - high.real, y - high.imag) + _OUTSIDE


def _begins_outside(world: World) -> bool:
    return not world.maze.outline.holds(np.array([world.start.position]))[0]


def way_in(world: World) -> Opening | None:
    """Return the entrance or, for a robot that must first go in, the nearest opening."""
    mission = world.mission
    must_go_in = mission.must_leave_outline and world.has_way_out_to_judge
    if world.entrance is None and must_go_in and _begins_outside(world):
        return world.maze.outline.opening_nearest(world.start.position)
    return world.entrance


def _from_the_entrance(
    world: World, search: FloorSearch, entrance: Opening, is_end: Mask
) -> Points | None:
    start = world.start.position
    is_beyond = is_end & ~is_in_cell_of(entrance, search.points)
    if not _begins_outside(world):
        through = search.route(start, is_beyond, shut=entrance)
        return search.route(start, is_end) if through is None else through
    radius = world.robot.swept_radius
    inwards = search.route(start, is_across(entrance, search.points, radius, 2 * radius))
    if inwards is None:
        return None
    shut = None if world.mission.entrance is False else entrance
    onward = search.route(inwards[-1], is_beyond, shut)
    return None if onward is None else np.append(inwards, onward[1:])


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
