"""The planners on the robot: the chart becomes a maze of 5 cm blocks, which they solve as any."""

from dataclasses import replace

import numpy as np
from scipy import ndimage

from mazebot.geometry import Floats, Mask, Points
from mazebot.maze.graph import Graph
from mazebot.maze.grid import Maze, cells_of
from mazebot.outcome import Outcome, Verdict
from mazebot.pilot.chart import Chart
from mazebot.pilot.layers import CELL, Window
from mazebot.pilot.occupancy import WALL_SPLIT, OccupancyMap
from mazebot.pilot.scout import Notes, Scout, Trail
from mazebot.pilot.survey import Margins, Survey, distance_to
from mazebot.robot.mission import GOAL_RADIUS, Mission
from mazebot.solvers.catalogue import Planner

NO_WAY = Verdict(Outcome.NO_EXIT, "the map that it was given shows no way that is wide enough")

_ALIGN_EVERY, _PATIENCE = 3, 16  # decisions
_ALIGN_WITHIN = 1.5  # m
_SPARE, _RUN_OUT = 0.09, 0.15  # m aimed for beyond the finish, and m more so as not to brake for it
_DOUBT = 3  # what a metre costs besides, where a wall may hide beside it
_OFF_THE_UNSEEN = 1.2 * CELL
_KNOWN = 0.6  # share of the open space round a finish that its map should have seen
_HANDOVER = 0.15  # m from the end of its route, where the lookout takes over
_CROWDING = 40  # what a metre costs for each metre nearer to a wall than its racing line


class PlanScout(Scout):
    def __init__(
        self, planner: Planner, chart: Chart, world: OccupancyMap, mission: Mission
    ) -> None:
        self._planner = planner
        self._chart = chart
        self._world = world
        self._mission = mission
        self._trail: Trail | None = None
        self._decisions = self._barred_for = 0  # since it planned, and in a row
        self._notes = Notes()

    @property
    def notes(self) -> Notes:
        return self._notes

    def lead(self, nearby: Survey, robot: complex) -> complex | Verdict:
        if self._decisions % _ALIGN_EVERY == 0:
            seen = self._world.wall_points(Window.around(robot, _ALIGN_WITHIN))
            correction = self._chart.align(seen)
            if self._trail:
                self._trail.move(correction)
                self._notes = replace(self._notes, route=tuple(self._trail.ahead[::2]))
        self._decisions += 1
        if self._trail is None or self._is_spoilt(self._trail, nearby, robot):
            route = self._plan(robot, nearby.margins)
            if not len(route):
                return NO_WAY
            self._trail, self._decisions, self._barred_for = Trail(route), 1, 0
            self._notes = Notes("following its plan", route=tuple(route[::2]))
        aim = self._trail.lead(nearby, robot)
        self.line, self.knows_the_way = (
            self._trail.in_hand,
            abs(self._trail.end - robot) > _HANDOVER,
        )
        return nearby.roomier_near(aim)

    def _is_spoilt(self, trail: Trail, nearby: Survey, robot: complex) -> bool:
        """By a wall across it that does not walk off, or by something in the open space ahead."""
        self._barred_for = self._barred_for + 1 if trail.is_barred(nearby) else 0
        if self._barred_for > _PATIENCE:
            return True
        needed = self._mission.exit_clearance + _SPARE / 2
        is_due = self._decisions > _PATIENCE / 2 and abs(trail.end - robot) < 2 * needed
        if not (is_due and self._mission.seeks_open_space):
            return False
        spots = trail.ahead[-round(2 * _RUN_OUT / CELL) :]
        obstacles = self._obstacles(Window.around(trail.end, needed + _RUN_OUT))
        return bool((np.abs(spots[:, None] - obstacles) < needed).any(axis=1).all())

    def _obstacles(self, window: Window) -> Points:
        return np.append(self._world.wall_points(window), self._world.posts(window))

    def _plan(self, robot: complex, margins: Margins) -> Points:
        """Over floor that its map has seen, and round what the robot has. If that leaves no way,
        noise may have narrowed a door, the map may have missed some floor, or someone may move.
        """
        charted, seen = self._chart.walls, self._obstacles(self._world.whole)
        all_walls, unseen = np.append(charted, self._chart.lacks(seen)), self._chart.unseen
        tries = [(unseen, margins)]
        if len(unseen):
            tries += [(unseen, margins._replace(passage=margins.squeeze)), (unseen[:0], margins)]
        for walls in (all_walls, charted):
            for fence, needed in tries:
                if len(route := self._route(walls, fence, robot, needed)):
                    return route
        return route

    def _route(self, walls: Points, fence: Points, robot: complex, margins: Margins) -> Points:
        window = self._window_round(np.concatenate([walls, fence, [robot]]))
        survey = Survey(window, window.marked(walls, WALL_SPLIT), ~window.marked(fence, 1), margins)
        to_unseen = distance_to(~survey.seen, CELL)
        passable = survey.passable & (to_unseen > _OFF_THE_UNSEEN)
        centres = window.centres
        start = int(np.where(passable, np.abs(centres - robot), np.inf).argmin())
        regions, _ = ndimage.label(passable, np.ones((3, 3)))
        goals = cells_of(
            self._finishes(survey, to_unseen, passable & (regions == regions.flat[start]))
        )
        if not goals:
            return centres[:0, 0]
        costs = (
            1
            + _CROWDING * np.maximum(margins.racing + CELL / 2 - survey.clearance, 0)
            + _DOUBT * ~survey.settled
        )
        maze = Maze.of_blocks(~passable, costs)
        maze = replace(maze, start=divmod(start, window.size)[::-1], goals=frozenset(goals))
        route = centres.ravel()[self._planner.route(Graph.of(maze, diagonal=True))]
        line = survey.racing_line(route, to_unseen > _OFF_THE_UNSEEN)
        if len(line) < 2 or not self._mission.seeks_open_space:
            return line
        onwards = np.exp(1j * np.angle(line[-1] - line[-2]))
        return np.append(line, line[-1] + onwards * np.linspace(CELL, _RUN_OUT, 3))

    def _window_round(self, points: Points) -> Window:
        mission = self._mission
        points = np.append(points, mission.landmarks)
        low = complex(points.real.min(), points.imag.min())
        size = complex(points.real.max(), points.imag.max()) - low
        radius = max(size.real, size.imag) / 2 + mission.exit_clearance + 2 * (_SPARE + _RUN_OUT)
        return Window.around(low + size / 2, radius)

    def _finishes(self, survey: Survey, to_unseen: Floats, floor: Mask) -> Mask:
        """Only their edge, as a route gets no further."""
        mission, centres = self._mission, survey.window.centres
        finishes = (survey.clearance > mission.exit_clearance + _SPARE) & mission.seeks_open_space
        is_known = to_unseen > _KNOWN * mission.exit_clearance
        if (finishes & is_known & floor).any():  # a chair may stand in the unseen
            finishes &= is_known
        if mission.bounds is not None:
            finishes |= mission.bounds.overstep(centres) > _SPARE + _RUN_OUT
        finishes &= ~ndimage.binary_erosion(finishes, iterations=2)
        if mission.goal is not None:
            miss = np.where(floor, np.abs(centres - mission.goal), np.inf)
            finishes |= miss <= min(miss.min(), GOAL_RADIUS)
        return finishes & floor
