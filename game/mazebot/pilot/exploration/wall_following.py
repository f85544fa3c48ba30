"""Pledge and the wall followers on the robot.

The map's passable cells form a maze of tiny cells, whose walls run beside the real ones at a fixed
distance. The grid algorithm walks it unchanged. A slanted wall is a staircase there, so the counter
averages to the angle turned, and reaches zero as that angle crosses zero.
"""

from collections import deque
from dataclasses import replace
from functools import partial
from statistics import fmean

import numpy as np

from mazebot.algorithms.engine.algorithm import AlongWalls
from mazebot.core.geometry import Pose
from mazebot.core.outcome import Verdict
from mazebot.maze.cells.grid import Cell, Heading
from mazebot.pilot.exploration.strategy import (
    WAYPOINT_RANGE,
    Notes,
    RouteTracker,
    Strategy,
    is_in_range,
)
from mazebot.pilot.grid_layer import CELL, GridWindow, cell_of
from mazebot.pilot.planning.costmap import ELBOW_ROOM, Costmap
from mazebot.pilot.slam.correction import Correction
from mazebot.pilot.slam.occupancy_grid import OccupancyGrid
from mazebot.robot.events import EventCause, EventLog

_MOST_STEPS = 60  # for one scan
_STEPS_IN_A_CELL = 5  # at most: one move, and a whole turn
_STAIRCASE = 8  # steps that the shown counter is averaged over
_REVIEW_EVERY = 1.0  # s between two checks that the walls which it has followed are still there
_REVIEWED = 60  # cells
_REVIEWED_WITHIN = 1.8  # m of the robot
_GONE = 0.09  # m from any wall that is left, which no noise explains


class WallFollowingStrategy(Strategy):
    """The strategy that lets a grid algorithm walk along the walls, over the map's 5 cm cells."""

    finds_any_goal = False

    def __init__(
        self,
        algorithm: AlongWalls,
        grid: OccupancyGrid,
        costmap: Costmap,
        pose: Pose,
        log: EventLog,
    ) -> None:
        self._log = log
        x, y = cell_of(costmap.nearest(costmap.passable & costmap.seen, pose.position))
        heading = min(Heading, key=lambda heading: abs(heading.direction - pose.facing))
        self._new_walker = partial(algorithm.walker, (x, -y), heading, algorithm.hand)
        self._walker = self._new_walker()
        self._grid = grid
        self._origin = 0j  # of the walker's cells
        # A cell is judged once. A wall that moved under the walker's hand would spoil its count.
        self._is_open = {self._walker.cell: True}
        self._shut: deque[tuple[Cell, complex]] = deque(maxlen=_REVIEWED)  # each with its wall
        self._walked = [self._walker.cell]
        self._counters = deque([0], _STAIRCASE)
        self._way_back: RouteTracker | None = None
        self._next_review = 0.0  # s

    def next_waypoint(self, time: float, costmap: Costmap, robot: complex) -> complex | Verdict:
        if time >= self._next_review:
            self._next_review = time + _REVIEW_EVERY
            self._review_walls(costmap.margins.passage, robot)
        if self._way_back and not self._way_back.ends_within(WAYPOINT_RANGE, costmap, robot):
            self.notes = replace(self.notes, doing="going back to a way that has opened")
            return costmap.roomier_near(self._way_back.next_waypoint(costmap, robot))
        walker = self._walker
        self._way_back = None
        was_following = walker.following
        for _ in range(_MOST_STEPS):
            if walker.verdict or not is_in_range(costmap, robot, self._point_of(walker.cell)):
                break
            if not self._judge_neighbours(costmap, robot):
                break
            self._step()
        if walker.following:
            doing = f"{walker.hand.name.lower()} hand on the wall"
            self.notes = Notes(doing, counter=90 * fmean(self._counters))
        else:
            self.notes = Notes("going straight", counter=0)
        if walker.following != was_following:
            self._log.add_lasting(EventCause.CHOICE, self.notes.doing, self._point_of(walker.cell))
        return walker.verdict or costmap.roomier_near(self._point_of(walker.cell))

    def follow(self, correction: Correction) -> None:
        """Its cells move with the walls at hand, so that none moves under the walker's hand."""
        move = correction.at_robot.to_world
        here = self._point_of(self._walker.cell)
        self._origin += move(here) - here
        self._shut.clear()
        if self._way_back:
            self._way_back.move(move)

    def _point_of(self, cell: Cell) -> complex:
        return self._origin + complex(cell[0], -cell[1]) * CELL  # rows count downwards

    def _step(self) -> None:
        walker = self._walker
        walker.step(lambda heading: self._is_open[heading.step_from(walker.cell)])
        if walker.cell != self._walked[-1]:
            self._walked.append(walker.cell)
            self._counters.append(walker.counter)

    def _review_walls(self, passage: float, robot: complex) -> None:
        """If a wall that it has just followed was a person, take up the walk again from there."""
        recent = [(cell, wall) for cell, wall in self._shut if abs(wall - robot) < _REVIEWED_WITHIN]
        walls = self._grid.wall_points(GridWindow.around(robot, _REVIEWED_WITHIN + 2 * passage))
        for cell, wall in recent:
            is_gone = np.abs(walls - wall).min(initial=np.inf) > _GONE
            if is_gone and np.abs(walls - self._point_of(cell)).min(initial=np.inf) > passage:
                self._log.add(EventCause.BARRED, "what it took for a wall has gone", wall)
                self._rewind(cell)
                return

    def _rewind(self, misjudged: Cell) -> None:
        """Forget that judgement and all later ones, and walk afresh as far as the others reach."""
        while misjudged in self._is_open:
            self._is_open.popitem()  # the newest
        while self._shut and self._shut[-1][0] not in self._is_open:
            self._shut.pop()
        walked = self._walked
        walker = self._new_walker()
        self._walker = walker
        self._walked = [walker.cell]
        for _ in range(_STEPS_IN_A_CELL * len(walked)):
            neighbours = (heading.step_from(walker.cell) for heading in Heading)
            if walker.verdict or not all(cell in self._is_open for cell in neighbours):
                break
            self._step()
        last_shared = min(len(self._walked), len(walked)) - 1
        way_back = [self._point_of(cell) for cell in reversed(walked[last_shared:])]
        self._way_back = RouteTracker(np.array(way_back))

    def _judge_neighbours(self, costmap: Costmap, robot: complex) -> bool:
        """Settle which of the walker's neighbours are open. False if the robot must look first."""
        here = self._walker.cell
        seen_from_here = abs(self._point_of(here) - robot) < ELBOW_ROOM + 2 * CELL
        for cell in (heading.step_from(here) for heading in Heading):
            if cell not in self._is_open:
                index = costmap.window.index(self._point_of(cell))
                if not (costmap.settled[index] or seen_from_here):
                    return False
                self._is_open[cell] = bool(costmap.passable[index])
                if not self._is_open[cell]:
                    self._shut.append((cell, costmap.nearest_wall(self._point_of(cell))))
        return True
