"""The planners on the robot: follow a course over the chart, and plan again when it is spoilt."""

from dataclasses import replace

import numpy as np

from mazebot.geometry import Points, no_points
from mazebot.outcome import Outcome, Verdict
from mazebot.pilot.exploration.strategy import Notes, Scout, Trail
from mazebot.pilot.grid_layer import CELL, Window
from mazebot.pilot.planning.costmap import Margins, Survey
from mazebot.pilot.planning.global_planner import RUN_OUT, SPARE, course
from mazebot.pilot.planning.prior_map import Chart
from mazebot.pilot.slam.occupancy_grid import OccupancyMap
from mazebot.robot.mission import Mission
from mazebot.solvers.catalogue import Planner

NO_WAY = Verdict(Outcome.NO_EXIT, "the map that it was given shows no way that is wide enough")

_ALIGN_EVERY, _PATIENCE = 3, 16  # decisions
_LONG_PATIENCE = 3 * _PATIENCE  # before it leaves the floor that its map has seen
_ALIGN_WITHIN = 1.5  # m
_NEARLY_THERE = 0.3  # m; what stands in the open space any sooner is mostly someone walking by
_HANDOVER = 0.15  # m from the end of its route, where the lookout takes over


class PlanScout(Scout):
    def __init__(
        self, planner: Planner, chart: Chart, world: OccupancyMap, mission: Mission, was_stuck: bool
    ) -> None:
        self._planner = planner
        self._chart = chart
        self._world = world
        self._mission = mission
        self._was_stuck = was_stuck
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
        taken_by = self._in_the_finish(robot)
        if self._trail and self.knows_the_way and len(taken_by):
            self.knows_the_way = False  # the lookout may see open space that the chart lacks
            return nearby.roomier_near(self._trail.lead(nearby, robot))
        if self._trail is None or self._stays_barred(self._trail, nearby) or len(taken_by):
            route = self._plan(robot, nearby.margins, taken_by)
            if not len(route):
                return NO_WAY
            self._trail, self._decisions = Trail(route), 1
            self._notes = Notes("following its plan", route=tuple(route[::2]))
        aim = self._trail.lead(nearby, robot)
        self.line = self._trail.in_hand
        self.knows_the_way = abs(self._trail.end - robot) > _HANDOVER
        return nearby.roomier_near(aim)

    def _stays_barred(self, trail: Trail, nearby: Survey) -> bool:
        """By a wall across it that does not walk off. True once for each spell of patience."""
        self._barred_for = self._barred_for + 1 if trail.is_barred(nearby) else 0
        return self._barred_for > 0 and self._barred_for % _PATIENCE == 0

    def _in_the_finish(self, robot: complex) -> Points:
        """What stands round the end of its route, if that leaves no open space there."""
        trail, needed = self._trail, self._mission.exit_clearance + SPARE / 2
        is_due = self._mission.seeks_open_space and self._decisions > _PATIENCE / 2
        if not (trail and is_due and abs(trail.end - robot) < _NEARLY_THERE):
            return no_points()
        spots = trail.ahead[-round(2 * RUN_OUT / CELL) :]
        obstacles = self._obstacles(Window.around(trail.end, needed + RUN_OUT))
        is_taken = (np.abs(spots[:, None] - obstacles) < needed).any(axis=1).all()
        return obstacles if is_taken else no_points()

    def _obstacles(self, window: Window) -> Points:
        return np.append(self._world.wall_points(window), self._world.posts(window))

    def _plan(self, robot: complex, margins: Margins, taken_by: Points) -> Points:
        """Over floor that its map has seen, and round what the robot has. If that leaves no way,
        noise may have narrowed a door, the map may have missed some floor, or someone may move.
        """
        charted, seen = self._chart.walls, self._obstacles(self._world.whole)
        all_walls = np.concatenate([charted, self._chart.lacks(seen), taken_by])
        unseen = self._chart.unseen
        floors = [(unseen, margins)]
        if len(unseen):
            floors += [(unseen, margins._replace(passage=margins.squeeze)), (unseen[:0], margins)]
        tries = [(walls, *floor) for walls in (all_walls, charted) for floor in floors]
        is_patient = 0 < self._barred_for <= _LONG_PATIENCE if self._trail else not self._was_stuck
        if is_patient:
            # Someone met round a corner is mapped as a wall, and waiting beats a blind search.
            tries.sort(key=lambda attempt: not len(attempt[1]))
        for walls, fence, needed in tries:
            route = course(self._planner, self._mission, walls, fence, robot, needed)
            if len(route):
                break
        return route
