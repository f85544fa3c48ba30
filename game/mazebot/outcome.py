"""How a run ends, on the grid and on the robot."""

from enum import Enum
from typing import NamedTuple

OPEN_AIR = 1.2  # m from any wall, where a robot is outside unless it is told otherwise


class Outcome(str, Enum):
    SOLVED = "solved"
    NO_EXIT = "no_exit"
    GAVE_UP = "gave_up"
    FAULT = "fault"

    def __str__(self) -> str:
        return self.value


class Verdict(NamedTuple):
    outcome: Outcome
    reason: str
