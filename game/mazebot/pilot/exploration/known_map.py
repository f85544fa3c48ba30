"""The planners on the robot: follow a course over the chart, and plan again when it is spoilt."""

from dataclasses import replace

import numpy as np

from mazebot.geometry import Points, no_points
from mazebot.outcome import Outcome, Verdict
from mazebot.pilot.exploration.strategy import Notes, RouteTracker, Strategy
from mazebot.pilot.grid_layer import CELL, GridWindow
from mazebot.pilot.planning.costmap import Costmap, Margins
from mazebot.pilot.planning.global_planner import RUN_OUT, SPARE, plan_global_path
from mazebot.pilot.planning.prior_map import AlignedMap
from mazebot.pilot.slam.occupancy_grid import OccupancyGrid
from mazebot.robot.mission import Mission
from mazebot.solvers.catalogue import Planner

NO_WAY = Verdict(Outcome.NO_EXIT, "the map that it was given shows no way that is wide enough")

_ALIGN_EVERY, _PATIENCE = 3, 16  # decisions
_LONG_PATIENCE = 3 * _PATIENCE  # before it leaves the floor that its map has seen
_ALIGN_WITHIN = 1.5  # m
_NEARLY_THERE = 0.3  # m; what stands in the open space any sooner is mostly someone walking by
_HANDOVER = 0.15  # m from the end of its route, where the lookout takes over


class KnownMapStrategy(Strategy):
    def __init__(
        self,
        planner: Planner,
        prior_map: AlignedMap,
        grid: OccupancyGrid,
        mission: Mission,
        was_stuck: bool,
    ) -> None:
        self._planner = planner
        self._prior_map = prior_map
        self._grid = grid
        self._mission = mission
        self._was_stuck = was_stuck
        self._tracker: RouteTracker | None = None
        self._decisions = self._barred_for = 0  # since it planned, and in a row
        self._notes = Notes()

    @property
    def notes(self) -> Notes:
        return self._notes

    def next_waypoint(self, costmap: Costmap, robot: complex) -> complex | Verdict:
        if self._decisions % _ALIGN_EVERY == 0:
            seen = self._grid.wall_points(GridWindow.around(robot, _ALIGN_WITHIN))
            correction = self._prior_map.align(seen)
            if self._tracker:
                self._tracker.move(correction)
                self._notes = replace(self._notes, route=tuple(self._tracker.ahead[::2]))
        self._decisions += 1
        taken_by = self._in_the_finish(robot)
        if self._tracker and self.knows_the_way and len(taken_by):
            self.knows_the_way = False  # the lookout may see open space that the chart lacks
            return costmap.roomier_near(self._tracker.next_waypoint(costmap, robot))
        if self._tracker is None or self._stays_barred(self._tracker, costmap) or len(taken_by):
            route = self._plan(robot, costmap.margins, taken_by)
            if not len(route):
                return NO_WAY
            self._tracker, self._decisions = RouteTracker(route), 1
            self._notes = Notes("following its plan", route=tuple(route[::2]))
        waypoint = self._tracker.next_waypoint(costmap, robot)
        self.line = self._tracker.in_hand
        self.knows_the_way = abs(self._tracker.end - robot) > _HANDOVER
        return costmap.roomier_near(waypoint)

    def _stays_barred(self, tracker: RouteTracker, costmap: Costmap) -> bool:
        """By a wall across it that does not walk off. True once for each spell of patience."""
        self._barred_for = self._barred_for + 1 if tracker.is_barred(costmap) else 0
        return self._barred_for > 0 and self._barred_for % _PATIENCE == 0

    def _in_the_finish(self, robot: complex) -> Points:
        """What stands round the end of its route, if that leaves no open space there."""
        tracker, needed = self._tracker, self._mission.exit_clearance + SPARE / 2
        is_due = self._mission.seeks_open_space and self._decisions > _PATIENCE / 2
        if not (tracker and is_due and abs(tracker.end - robot) < _NEARLY_THERE):
            return no_points()
        spots = tracker.ahead[-round(2 * RUN_OUT / CELL) :]
        obstacles = self._obstacles(GridWindow.around(tracker.end, needed + RUN_OUT))
        is_taken = (np.abs(spots[:, None] - obstacles) < needed).any(axis=1).all()
        return obstacles if is_taken else no_points()

    def _obstacles(self, window: GridWindow) -> Points:
        return np.append(self._grid.wall_points(window), self._grid.posts(window))

    def _plan(self, robot: complex, margins: Margins, taken_by: Points) -> Points:
        """Over floor that its map has seen, and round what the robot has. If that leaves no way,
        noise may have narrowed a door, the map may have missed some floor, or someone may move.
        """
        charted, seen = self._prior_map.walls, self._obstacles(self._grid.whole)
        all_walls = np.concatenate([charted, self._prior_map.lacks(seen), taken_by])
        unseen = self._prior_map.unseen
        floors = [(unseen, margins)]
        if len(unseen):
            floors += [(unseen, margins._replace(passage=margins.squeeze)), (unseen[:0], margins)]
        tries = [(walls, *floor) for walls in (all_walls, charted) for floor in floors]
        is_patient = (
            0 < self._barred_for <= _LONG_PATIENCE if self._tracker else not self._was_stuck
        )
        if is_patient:
            # Someone met round a corner is mapped as a wall, and waiting beats a blind search.
            tries.sort(key=lambda attempt: not len(attempt[1]))
        for walls, fence, needed in tries:
            route = plan_global_path(self._planner, self._mission, walls, fence, robot, needed)
            if len(route):
                break
        return route
