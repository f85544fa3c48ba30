"""What a pilot is doing, or how its run ended."""

from enum import Enum
from typing import NamedTuple

from mazebot.core.outcome import Cause, Verdict


class Phase(str, Enum):
    """The state of a run that has no outcome yet."""

    WAITING = "waiting"
    RUNNING = "running"
    PAUSED = "paused"

    def __str__(self) -> str:
        return self.value


class Status(NamedTuple):
    """A run's state, with its reason in words for the user. An ended run has a cause too."""

    state: str  # a `Phase` or an `Outcome`
    reason: str
    cause: Cause | None = None

    @classmethod
    def of(cls, verdict: Verdict) -> "Status":
        return cls(verdict.outcome, verdict.reason, verdict.cause)
