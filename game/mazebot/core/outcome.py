"""The ways in which a run can end, on the grid and on the robot."""

from enum import Enum
from typing import NamedTuple

OPEN_AIR = 1.2  # m; by default, a robot looks for the outside this far from every wall


class Outcome(str, Enum):
    """How a run ended: solved, shown to have no exit, given up, or stopped by a fault."""

    SOLVED = "solved"
    NO_EXIT = "no_exit"
    GAVE_UP = "gave_up"
    FAULT = "fault"

    def __str__(self) -> str:
        return self.value


class Verdict(NamedTuple):
    """The outcome of a run, and the reason for it in words for the user."""

    outcome: Outcome
    reason: str
