"""What a pilot is doing, or how its run ended."""

from enum import Enum
from typing import NamedTuple

from mazebot.core.outcome import Cause, Outcome, Verdict


class Phase(str, Enum):
    """The state of a run that has no outcome yet."""

    WAITING = "waiting"
    RUNNING = "running"
    PAUSED = "paused"

    def __str__(self) -> str:
        return self.value


class Status(NamedTuple):
    """A run's state, with its reason in words for the user. An ended run has a cause too."""

    state: Phase | Outcome
    reason: str
    cause: Cause | None = None

    @classmethod
    def of(cls, verdict: Verdict) -> "Status":
        return cls(verdict.outcome, verdict.reason, verdict.cause)

    @property
    def verdict(self) -> Verdict | None:
        """How the run ended, or None if it has not."""
        if isinstance(self.state, Phase):
            return None
        return Verdict(self.state, self.cause or Cause.UNSTATED, self.reason)

    @property
    def has_driven(self) -> bool:
        """Whether the pilot is driving, or has driven to an outcome."""
        return self.state not in (Phase.WAITING, Phase.PAUSED)
