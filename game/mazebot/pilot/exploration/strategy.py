"""What a strategy is: the link between a maze algorithm and the robot.

The algorithms do not steer. Each moves a waypoint over the map, a little ahead of the robot, and
the robot follows. So Pledge and Trémaux run as the exact, discrete rules that they are on a grid,
and the robot still drives smooth curves.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from mazebot.algorithms.engine.rule import Rule
from mazebot.core.geometry import Points, Pose
from mazebot.core.outcome import Verdict
from mazebot.pilot.grid_layer import CELL
from mazebot.pilot.planning.costmap import Costmap
from mazebot.pilot.planning.path_shortcut import distances_along
from mazebot.pilot.planning.prior_map import AlignedMap
from mazebot.pilot.slam.correction import Correction
from mazebot.robot.mission import Mission

WAYPOINT_RANGE = 1.0  # m; a waypoint stops moving on when it is this far from the robot
BLOCKED = 0.07  # m; a route with less clearance leads through a wall

_AT_THE_END = 0.02  # m
_NEAR_PART = round(1.5 * WAYPOINT_RANGE / CELL)  # points of a route, which reach behind the robot


class ChalkMark(NamedTuple):
    """One of Trémaux's marks: how many times a passage was walked. The pose points along it."""

    pose: Pose
    times: int


@dataclass(frozen=True)
class Notes:
    """An algorithm's state, for people to watch."""

    doing: str = ""  # in words, which no code reads
    rules: tuple[Rule, ...] = ()  # that it applied at the last place, if it applies several
    counter: float | None = None  # degrees turned, right positive
    marks: tuple[ChalkMark, ...] = ()
    string: tuple[complex, ...] = ()  # from the start
    turbo: bool = False  # the string is being wound in
    route: tuple[complex, ...] = ()  # a planner's
    doubt: tuple[complex, ...] = ()  # a ring that holds the robot 95 times in 100


class Strategy(ABC):
    """A way to choose waypoints by one kind of algorithm."""

    notes = Notes()
    line: Points | None = None  # if given, the robot keeps to it as long as it is clear
    mission: Mission | None = None  # if given, its finish has been moved with a prior map
    prior_map: AlignedMap | None = None
    leads_to_finish = False  # all the way, so the navigator takes no shortcut to one in view
    gets_help = True  # from the map, when it finds no exit
    must_resume = True  # where it left off; if not, a new one does as well from anywhere
    has_whole_map = False  # so its "no exit" needs no check
    finds_any_goal = True  # also one that is not beside the outer wall

    @abstractmethod
    def next_waypoint(self, time: float, costmap: Costmap, robot: complex) -> complex | Verdict:
        """Run the algorithm until its waypoint is out of range. Returns that, or why to stop."""

    @abstractmethod
    def follow(self, correction: Correction) -> None:
        """Move what it has noted on the map, as the map itself has just been corrected."""


def is_in_range(costmap: Costmap, robot: complex, point: complex) -> bool:
    """Whether the point is under the robot, or near it with no wall between."""
    distance = abs(point - robot)
    if distance < costmap.margins.passage:
        return True
    return distance < WAYPOINT_RANGE and costmap.in_sight(robot, point)


class RouteTracker:
    """A route, and a waypoint that moves along it ahead of the robot."""

    def __init__(self, route: Points) -> None:
        self._route = route
        self._reached = 0

    def next_waypoint(self, costmap: Costmap, robot: complex) -> complex:
        last = len(self._route) - 1
        while self._reached < last and is_in_range(costmap, robot, self._route[self._reached]):
            self._reached += 1
        return complex(self._route[self._reached])

    def move(self, moved: Callable[[Points], Points]) -> None:
        self._route = moved(self._route)

    @property
    def end(self) -> complex:
        return complex(self._route[-1])

    @property
    def ahead(self) -> Points:
        """The route from the waypoint on."""
        return self._route[self._reached :]

    @property
    def near_part(self) -> Points:
        """The route from behind the robot to the waypoint."""
        first = max(0, self._reached - _NEAR_PART)
        return self._route[first : self._reached + 1]

    @property
    def is_straight(self) -> bool:
        length = distances_along(self._route)[-1]
        return bool(np.isclose(length, abs(self.end - self._route[0])))

    def is_blocked(self, costmap: Costmap, robot: complex) -> bool:
        """Whether a wall lies on the route between the robot and the waypoint."""
        near = self.near_part
        way = near[np.abs(near - robot).argmin() :]
        return bool(costmap.clearance_at(way).min() < BLOCKED)

    def is_over(self, costmap: Costmap, robot: complex) -> bool:
        """Whether the robot is at the end, or the route has turned out to lead through a wall."""
        is_blocked = len(self.ahead) > 1 and self.is_blocked(costmap, robot)
        return is_blocked or abs(self.end - robot) < _AT_THE_END

    def ends_within(self, distance: float, costmap: Costmap, robot: complex) -> bool:
        is_near = len(self.ahead) == 1 and abs(self.end - robot) < distance
        return is_near and is_in_range(costmap, robot, self.end)
