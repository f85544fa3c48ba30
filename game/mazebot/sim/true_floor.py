"""Search the true floor for a way out, and for the shortest route to the finish."""

from typing import NamedTuple

import numpy as np
from scipy import ndimage

from mazebot.core.geometry import Floats, Points, Pose
from mazebot.pilot.grid_layer import CELL, GridWindow
from mazebot.pilot.planning.costmap import ShortestPaths
from mazebot.pilot.planning.path_shortcut import distances_along, shortcut_path
from mazebot.sim.world import World

_FINEST = 0.02  # m
_SEARCHED = 0.04  # m between the points of a search
_MOST_POINTS = 2000  # along each side


class Shortest(NamedTuple):
    """The length of the shortest route, and a lower bound on the time to drive it."""

    length: float  # m
    time: float  # s, if the outer wheel is always at its top speed


class TrueFloor:
    """A grid of points over the true floor, with each point's distance to the nearest wall."""

    def __init__(self, world: World, margin: float) -> None:
        """Build the grid, which reaches `margin` metres beyond the walls."""
        self._world = world
        low, high = world.walls.extent
        step = max(_FINEST, abs(high - low) / _MOST_POINTS)
        self.step = step  # m between two points
        self.corner = low - margin * (1 + 1j)
        size = high - low + 2 * margin * (1 + 1j)
        steps = np.arange(0, max(size.real, size.imag), step)
        self.points = self.corner + steps[:, None] + 1j * steps
        free = np.ones(self.points.shape, bool)
        cells = (world.walls.points(step / 2) - self.corner) / step
        free[np.rint(cells.real).astype(int), np.rint(cells.imag).astype(int)] = False
        self.clearances = ndimage.distance_transform_edt(free) * step

    def has_way_out(self) -> bool:
        """Whether the robot can reach the finish over floor where it surely has room to turn."""
        world = self._world
        step = self.step
        roomy = self.clearances > world.robot.swept_radius + 2 * step
        regions, _ = ndimage.label(roomy)
        from_start = np.where(roomy, np.abs(self.points - world.start.position), np.inf)
        way = np.linspace(world.start.position, self.points.flat[from_start.argmin()], 50)
        if self.clearance_at(way.astype(complex)).min() < world.robot.half_width / 2:
            return False  # the nearest roomy floor is behind a wall
        home = regions == regions.flat[from_start.argmin()]
        return bool((world.is_won_at(self.points, self.clearances - step) & home).any())

    def shortest(self) -> Shortest | None:
        """Find the shortest route that leaves the robot room to turn, if there is one.

        For a second run, the route uses only floor that the first run has seen.
        """
        world = self._world
        robot = self._world.robot
        every = slice(None, None, max(1, round(_SEARCHED / self.step)))
        points = self.points[every, every]
        clearances = self.clearances[every, every]
        cost = np.where(clearances >= robot.swept_radius, 1.0, np.inf)
        if learnt := world.learnt:
            frame = world.learnt_from or world.start
            on_map = (learnt.start or Pose()).to_world(frame.to_local(points))
            pixels = learnt.corner.to_local(on_map) / learnt.resolution
            where = [len(learnt.blocked) - pixels.imag - 0.5, pixels.real - 0.5]
            cost[ndimage.map_coordinates(learnt.unknown, where, order=0, cval=True)] = np.inf
        start = np.where(np.isfinite(cost), np.abs(points - world.start.position), np.inf).argmin()
        lattice = GridWindow(0, 0, len(points))  # its cells stand for these points
        routes = ShortestPaths(lattice, cost, lattice.centres.flat[start])
        ends = np.where(world.is_won_at(points, clearances), routes.cost, np.inf)
        if not np.isfinite(ends.min()):
            return None
        cells = routes.towards(lattice.centres.flat[ends.argmin()]) / CELL
        route = np.append(world.start.position, self.corner + cells * every.step * self.step)
        route = shortcut_path(route, self.clearance_at, robot.swept_radius)
        legs = np.append(world.start.facing, np.diff(route))
        turned = np.abs(np.angle(legs[1:] * legs[:-1].conjugate())).sum()
        length = float(distances_along(route)[-1])
        return Shortest(
            length, float(length + robot.wheel_separation / 2 * turned) / robot.wheel_speed
        )

    def clearance_at(self, points: Points) -> Floats:
        cells = (points - self.corner) / self.step
        return ndimage.map_coordinates(
            self.clearances, [cells.real, cells.imag], order=1, mode="nearest"
        )
