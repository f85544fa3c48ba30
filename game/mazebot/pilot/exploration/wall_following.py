"""Pledge and the wall followers on the robot.

The map's passable cells form a maze of tiny cells, whose walls are a clearance contour of the real
ones. The grid algorithm walks it unchanged. A slanted wall is a staircase there, so the counter
averages to the angle turned, and reaches zero as that angle crosses zero.
"""

from collections import deque
from statistics import fmean

from mazebot.geometry import Pose
from mazebot.maze.grid import Cell, Heading
from mazebot.outcome import Verdict
from mazebot.pilot.exploration.strategy import Notes, Strategy, is_in_range
from mazebot.pilot.grid_layer import CELL, cell_of
from mazebot.pilot.planning.costmap import ELBOW_ROOM, Costmap
from mazebot.solvers.catalogue import AlongWalls

_MOST_STEPS = 60  # for one scan
_STAIRCASE = 8  # steps that the shown counter is averaged over


def _point_of(cell: Cell) -> complex:
    return complex(cell[0], -cell[1]) * CELL  # rows count downwards


class WallFollowingStrategy(Strategy):
    """The strategy that lets a grid algorithm walk along the walls, over the map's 5 cm cells."""

    finds_any_goal = False

    def __init__(self, algorithm: AlongWalls, costmap: Costmap, pose: Pose) -> None:
        x, y = cell_of(costmap.nearest(costmap.passable & costmap.seen, pose.position))
        heading = min(Heading, key=lambda heading: abs(heading.direction - pose.facing))
        self._walker = algorithm.walker((x, -y), heading, algorithm.hand)
        # A cell is judged once. A wall that moved under the walker's hand would spoil its count.
        self._is_open = {self._walker.cell: True}
        self._counters = deque([0], _STAIRCASE)

    def next_waypoint(self, time: float, costmap: Costmap, robot: complex) -> complex | Verdict:
        walker = self._walker
        for _ in range(_MOST_STEPS):
            if walker.verdict or not is_in_range(costmap, robot, _point_of(walker.cell)):
                break
            if not self._judge_neighbours(costmap, robot):
                break
            cell = walker.cell
            walker.step(lambda heading: self._is_open[heading.step_from(walker.cell)])
            if walker.cell != cell:
                self._counters.append(walker.counter)
        self.notes = Notes("going straight", counter=0)
        if walker.following:
            doing = f"{walker.hand.name.lower()} hand on the wall"
            self.notes = Notes(doing, 90 * fmean(self._counters))
        return walker.verdict or costmap.roomier_near(_point_of(walker.cell))

    def _judge_neighbours(self, costmap: Costmap, robot: complex) -> bool:
        """Settle which of the walker's neighbours are open. False if the robot must look first."""
        here = self._walker.cell
        seen_from_here = abs(_point_of(here) - robot) < ELBOW_ROOM + 2 * CELL
        for cell in (heading.step_from(here) for heading in Heading):
            if cell not in self._is_open:
                index = costmap.window.index(_point_of(cell))
                if not (costmap.settled[index] or seen_from_here):
                    return False
                self._is_open[cell] = bool(costmap.passable[index])
        return True
