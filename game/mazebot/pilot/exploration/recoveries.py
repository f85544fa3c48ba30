"""What to do when a strategy finds no exit, or the robot has left by the entrance.

A strategy may have taken a person for a wall, or circled a room whose middle is the finish. So its
"no exit" is believed only when none of the recoveries applies.
"""

from enum import Enum, auto
from typing import NamedTuple

from mazebot.algorithms.engine.walker import GOAL_OFF_THE_WALL
from mazebot.core.geometry import Points
from mazebot.core.outcome import Cause, Outcome, Verdict
from mazebot.pilot.exploration.finish_detector import FinishDetector
from mazebot.pilot.exploration.strategy import Strategy
from mazebot.pilot.exploration.ways_out import WaysOut
from mazebot.pilot.slam.occupancy_grid import OccupancyGrid

_MOST_RETRIES = 2
_SHORT_SEARCH = 25.0  # s of driving, which it costs little to repeat

_NO_PROOF = Verdict(
    Outcome.GAVE_UP, Cause.NO_PROOF, "it found no way out, though its map does not rule one out"
)
_ROOM_OR_MAZE = Verdict(
    Outcome.GAVE_UP,
    Cause.NO_PROOF,
    "it cannot tell whether it is in a room round the maze, or in a closed maze",
)
_HELD_UP = Verdict(
    Outcome.GAVE_UP,
    Cause.BLOCKED,
    "it found no way out, but something that the lidar cannot see has held it up",
)


class Remedy(Enum):
    """What the navigator does to recover."""

    APPROACH = auto()
    INSPECT = auto()
    OPEN_ENTRANCE = auto()
    RETRY = auto()
    WAIT = auto()
    FORGET = auto()


class Recovery(NamedTuple):
    """A remedy, with its reason in words, and the route that it needs."""

    remedy: Remedy
    why: str = ""
    route: Points | None = None


class Recoveries:
    """The recoveries of one run. It remembers which have been used up."""

    def __init__(self, grid: OccupancyGrid, finish: FinishDetector) -> None:
        self.has_waited = False  # for the present strategy
        self._grid = grid
        self._finish = finish
        self._retries = 0
        self._has_forgotten = False

    def after(
        self, no_exit: Verdict, strategy: Strategy, robot: complex, time: float
    ) -> Recovery | Verdict:
        """The first recovery that applies, or else the verdict. It has driven for `time` s."""
        ways = self._finish.ways_out(robot)
        is_open = ways.may_lead_out or ways.lead_round_entrance
        if strategy.gets_help and (recovery := self._by_the_map(ways, robot)):
            return recovery
        if self._grid.is_entrance_shut and not ways.lead_round_entrance:
            return Recovery(Remedy.OPEN_ENTRANCE)
        if strategy.has_whole_map:
            return no_exit
        if is_open and self._finish.mission.goal is not None and not strategy.finds_any_goal:
            return GOAL_OFF_THE_WALL  # a hand on the wall would only go the same way round again
        if is_open and (recovery := self._retry()):
            return recovery
        if not self.has_waited:
            # Someone who stood in a passage is a wall on the map, until the robot sees them go.
            self.has_waited = True
            return Recovery(Remedy.WAIT)
        if recovery := self._forget(time):
            return recovery
        if self._grid.felt.things:
            return _HELD_UP
        if self._finish.may_stand_in_room:
            return _ROOM_OR_MAZE
        return _NO_PROOF if ways.may_lead_out else no_exit

    def outside_entrance(self, ways: WaysOut, time: float) -> Recovery | Verdict | None:
        """None if the robot was right to leave by the entrance. `ways` lead from just inside it."""
        if ways.may_lead_out or ways.lead_round_entrance:
            return self._retry() or _NO_PROOF
        return self._forget(time) or (_HELD_UP if self._grid.felt.things else None)

    def _by_the_map(self, ways: WaysOut, robot: complex) -> Recovery | None:
        route = self._finish.route_on_map(robot)
        if route is not None:
            return Recovery(Remedy.APPROACH, "it drives to a finish that its map shows", route)
        if ways.may_lead_out or ways.lead_round_entrance:
            return None
        route = ways.route_to_narrow_gap(self._finish.tried)
        if route is not None:
            return Recovery(Remedy.INSPECT, "it takes a closer look at a narrow gap", route)
        return None

    def _retry(self) -> Recovery | None:
        if self._retries == _MOST_RETRIES:
            return None
        self._retries += 1
        return Recovery(Remedy.RETRY, "its map does not rule out a way")

    def _forget(self, time: float) -> Recovery | None:
        """Search once more, for a wall that was a person may be out of view."""
        may_be_wrong = self._grid.moving_obstacles.has_seen_any or time < _SHORT_SEARCH
        if self._has_forgotten or not may_be_wrong:
            return None
        self._has_forgotten = True
        self._retries = 0
        return Recovery(Remedy.FORGET, "it searches again, in case a wall on its map was a person")
