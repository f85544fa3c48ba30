"""The planners on the robot: the chart becomes a maze of 5 cm blocks, which they solve as any."""

from dataclasses import replace

import numpy as np
from scipy import ndimage

from mazebot.geometry import Floats, Mask, Points
from mazebot.maze.graph import Graph
from mazebot.maze.grid import Maze, cells_of
from mazebot.outcome import Outcome, Verdict
from mazebot.pilot.chart import Chart
from mazebot.pilot.layers import Window, pool
from mazebot.pilot.occupancy import WALL_CELL, WALL_SPLIT, OccupancyMap
from mazebot.pilot.scout import Notes, Scout, Trail
from mazebot.pilot.survey import Margins, Survey, distance_to
from mazebot.robot.mission import GOAL_RADIUS, Mission
from mazebot.solvers.catalogue import Planner

NO_WAY = Verdict(Outcome.NO_EXIT, "the map that it was given shows no way that is wide enough")

_ALIGN_EVERY, _PLAN_EVERY = 5, 15  # scans, the second while its way is barred
_ALIGN_WITHIN = 1.5  # m
_SPARE = 0.2  # m aimed for beyond the finish


class PlanScout(Scout):
    def __init__(
        self, planner: Planner, chart: Chart, world: OccupancyMap, mission: Mission
    ) -> None:
        self._planner = planner
        self._chart = chart
        self._world = world
        self._mission = mission
        self._trail: Trail | None = None
        self._scans = 0  # since it planned
        self._notes = Notes()

    @property
    def notes(self) -> Notes:
        return self._notes

    def lead(self, nearby: Survey, robot: complex) -> complex | Verdict:
        if self._scans % _ALIGN_EVERY == 0:
            seen = self._world.wall_points(Window.around(robot, _ALIGN_WITHIN))
            correction = self._chart.align(seen)
            if self._trail:
                self._trail.move(correction)
                self._notes = replace(self._notes, route=tuple(self._trail.ahead[::2]))
        self._scans += 1
        if self._trail is None or (self._scans > _PLAN_EVERY and self._trail.is_barred(nearby)):
            route = self._plan(robot, nearby.margins)
            if not len(route):
                return NO_WAY
            self._trail, self._scans = Trail(route), 1
            self._notes = Notes("following its plan", route=tuple(route[::2]))
        return nearby.roomier_near(self._trail.lead(nearby, robot))

    def _plan(self, robot: complex, margins: Margins) -> Points:
        """Round what it has seen too. If that leaves no way, it may be someone who will move."""
        charted, seen = self._chart.walls, self._world.wall_points(self._world.whole)
        route = self._route(np.append(charted, self._chart.lacks(seen)), robot, margins)
        return route if len(route) else self._route(charted, robot, margins)

    def _route(self, walls: Points, robot: complex, margins: Margins) -> Points:
        window = self._window_round(np.append(walls, robot))
        is_wall = np.zeros((WALL_SPLIT * window.size,) * 2, bool)
        is_wall[window.indices(walls, WALL_SPLIT)] = True
        clearance, centres = pool(distance_to(is_wall, WALL_CELL)), window.centres
        passable = clearance >= margins.passage
        start = int(np.where(passable, np.abs(centres - robot), np.inf).argmin())
        goals = cells_of(passable & self._finishes(centres, clearance, passable))
        if not goals:
            return centres[:0, 0]
        maze = Maze.of_blocks(~passable, margins.cost_at(clearance))
        maze = replace(maze, start=divmod(start, window.size)[::-1], goals=frozenset(goals))
        return centres.ravel()[self._planner.route(Graph.of(maze, diagonal=True))]

    def _window_round(self, points: Points) -> Window:
        mission = self._mission
        points = np.append(points, mission.landmarks)
        low = complex(points.real.min(), points.imag.min())
        size = complex(points.real.max(), points.imag.max()) - low
        radius = max(size.real, size.imag) / 2 + mission.exit_clearance + 2 * _SPARE
        return Window.around(low + size / 2, radius)

    def _finishes(self, centres: Points, clearance: Floats, passable: Mask) -> Mask:
        """Only their edge, as a route gets no further."""
        mission = self._mission
        finishes = (clearance > mission.exit_clearance + _SPARE) & mission.seeks_open_space
        if mission.bounds is not None:
            finishes |= mission.bounds.overstep(centres) > _SPARE
        finishes &= ~ndimage.binary_erosion(finishes, iterations=2)
        if mission.goal is not None:
            miss = np.where(passable, np.abs(centres - mission.goal), np.inf)
            finishes |= miss <= min(miss.min(), GOAL_RADIUS)
        return finishes
