"""What a pilot is doing or how its run ended, and why a guard holds the robot."""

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


class Hold(str, Enum):
    """Why a guard slows or stops the robot."""

    EMERGENCY_STOP = "emergency_stop"
    OBSTRUCTED = "obstructed"  # by something that the guard is told of, such as a rival or a dock
    NO_SCAN = "no_scan"
    NO_COMMAND = "no_command"
    WALL_AHEAD = "wall_ahead"
    FELT = "felt"  # the base has felt a bump or an edge there
    MOUNT_UNCHECKED = "mount_unchecked"
    UNSTATED = "unstated"  # by a guard of another release

    @property
    def is_in_the_way(self) -> bool:
        """Whether only this command is refused, so that another one may pass."""
        return self in (Hold.WALL_AHEAD, Hold.FELT, Hold.MOUNT_UNCHECKED)

    def __str__(self) -> str:
        return self.value
