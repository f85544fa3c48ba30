"""The reasons for which the robot is held still, or slowed down, against its driver's wish."""

from enum import Enum
from typing import NamedTuple


class HoldCause(str, Enum):
    """Why the robot is held. Code branches on this, and never on the words of the hold."""

    # The guard's own rules
    EMERGENCY_STOP = "emergency_stop"
    NO_SCAN = "no_scan"
    NO_COMMAND = "no_command"
    WALL_AHEAD = "wall_ahead"
    TOUCHED = "touched"
    MOUNT_UNCHECKED = "mount_unchecked"

    # What the base reports
    LIFTED = "lifted"
    DOCKED = "docked"
    WHEELS_OFF = "wheels_off"

    # The nodes do not fit together: there are two robots, two solvers or two profiles
    BAD_SETUP = "bad_setup"

    # A hold that comes from another program, and names no cause
    UNSTATED = "unstated"

    def __str__(self) -> str:
        return self.value

    @property
    def is_obstacle(self) -> bool:
        """Whether something is only in the way, so that another command may pass."""
        return self in (HoldCause.WALL_AHEAD, HoldCause.TOUCHED, HoldCause.MOUNT_UNCHECKED)


class Hold(NamedTuple):
    """Why the robot is held: a cause for code, and words for the user."""

    cause: HoldCause
    problem: str
    remedy: str = ""  # what the user can do about it

    @property
    def reason(self) -> str:
        """The problem and its remedy, in one line."""
        return f"{self.problem}; {self.remedy}" if self.remedy else self.problem


EMERGENCY_STOP = Hold(HoldCause.EMERGENCY_STOP, "the emergency stop is on")
NO_SCAN = Hold(HoldCause.NO_SCAN, "no usable scan is coming in")
WALL_AHEAD = Hold(HoldCause.WALL_AHEAD, "a wall is in the way")
TOUCHED = Hold(HoldCause.TOUCHED, "the base has felt a bump or an edge there")
MOUNT_UNCHECKED = Hold(
    HoldCause.MOUNT_UNCHECKED, "a wall may be in the way, as the lidar's mount is not yet checked"
)
LIFTED = Hold(
    HoldCause.LIFTED, "the robot is lifted, or a wheel has dropped", "stand it on the floor"
)
DOCKED = Hold(HoldCause.DOCKED, "the robot is on its dock", "undock it")
WHEELS_OFF = Hold(
    HoldCause.WHEELS_OFF,
    "the base has turned its wheels off",
    "call its service e_stop with e_stop_on false",
)
