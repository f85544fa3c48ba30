"""The algorithms do not steer. Each moves a scout over the map, and the robot follows on a leash.

So Pledge and Trémaux run as the exact, discrete rules that they are on a grid, and the robot
still drives smooth curves.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import NamedTuple

from mazebot.geometry import Points, Pose
from mazebot.outcome import Verdict
from mazebot.pilot.grid_layer import CELL
from mazebot.pilot.planning.costmap import Costmap

WAYPOINT_RANGE = 0.5  # m

_THERE = 0.035  # m
_BARRED = 0.07  # m of clearance on a route


class ChalkMark(NamedTuple):
    """Chalk on the floor. The pose points along the passage."""

    pose: Pose
    times: int


@dataclass(frozen=True)
class Notes:
    """An algorithm's state, for people to watch."""

    doing: str = ""
    counter: float | None = None  # degrees turned, right positive
    marks: tuple[ChalkMark, ...] = ()
    string: tuple[complex, ...] = ()  # from the start
    turbo: bool = False
    route: tuple[complex, ...] = ()  # a planner's


class Strategy(ABC):
    line: Points | None = None  # if given, the robot keeps to it as long as it is clear
    knows_the_way = False  # to the finish, better than a look round would tell

    @abstractmethod
    def next_waypoint(self, costmap: Costmap, robot: complex) -> complex | Verdict:
        """Go on as far as the leash allows. Returns where to drive, or why to stop."""

    @property
    @abstractmethod
    def notes(self) -> Notes: ...


def is_in_range(
    costmap: Costmap, robot: complex, point: complex, length: float = WAYPOINT_RANGE
) -> bool:
    distance = abs(point - robot)
    return distance < costmap.margins.passage or (
        distance < length and costmap.in_sight(robot, point)
    )


class RouteTracker:
    """A route, paid out to the robot a leash's length at a time."""

    def __init__(self, route: Points) -> None:
        self._route = route
        self._reached = 0
        self.end = complex(route[-1])

    def next_waypoint(self, costmap: Costmap, robot: complex) -> complex:
        last = len(self._route) - 1
        while self._reached < last and is_in_range(costmap, robot, self._route[self._reached]):
            self._reached += 1
        return complex(self._route[self._reached])

    def move(self, correction: Pose) -> None:
        self._route = correction.to_world(self._route)
        self.end = complex(self._route[-1])

    @property
    def ahead(self) -> Points:
        return self._route[self._reached :]

    @property
    def in_hand(self) -> Points:
        """What was last paid out."""
        return self._route[
            max(0, self._reached - round(1.5 * WAYPOINT_RANGE / CELL)) : self._reached + 1
        ]

    def is_barred(self, costmap: Costmap) -> bool:
        return bool(costmap.clearance_at(self.ahead[:1])[0] < _BARRED)

    def is_over(self, costmap: Costmap, robot: complex) -> bool:
        """It is at the end, or the route has turned out to lead through a wall."""
        return abs(self.end - robot) < _THERE or (len(self.ahead) > 1 and self.is_barred(costmap))

    def ends_within(self, distance: float, costmap: Costmap, robot: complex) -> bool:
        paid_out = self._reached == len(self._route) - 1
        return (
            paid_out and abs(self.end - robot) < distance and is_in_range(costmap, robot, self.end)
        )
