"""Hold the robot in an emergency stop, whoever else sends it commands, or say that it cannot."""

from typing import Protocol

from mazebot.core.geometry import Pose
from mazebot_ros.common.logger import Logger
from mazebot_ros.common.services import RELEASE
from mazebot_ros.guard.memory import Fact, Memory

_BRAKING = 1.0  # s, in which the base also answers
_CHECK_EVERY = 0.5  # s
_MOVED = 0.01  # m in that time
_TURNED = 0.03  # rad in that time; a gyro drifts by much less


class Motors(Protocol):
    """The switch of the base's motors. `motor_switch.py` works it over ROS."""

    is_off: bool

    @property
    def exists(self) -> bool: ...

    def turn(self, *, power: bool) -> None: ...

    def update(self) -> None: ...


class EmergencyStop:
    """All of the emergency stop but its zeros: the motors, the file, and a check that it holds.

    Times are in seconds on the guard's clock.
    """

    def __init__(self, motors: Motors, memory: Memory, logger: Logger) -> None:
        self.warning = ""  # why it does not hold the robot
        self._logger = logger
        self._memory = memory
        self._motors = motors
        self._next_check: float | None = None  # None while it is off
        self._pose: Pose | None = None  # at the last check

    @property
    def has_motors_off(self) -> bool:
        return self._motors.is_off

    def was_left_on(self) -> bool:
        """Whether an earlier guard left the stop on, or may have and could not say so."""
        if self._memory.has(Fact.EMERGENCY_STOP):
            self._logger.warning(f"an earlier guard's emergency stop is on until {RELEASE}")
            return True
        if cause := self._memory.why_unwritable():
            self._logger.error(
                f"it cannot know if an emergency stop was left on ({cause}), so it starts with "
                f"one until {RELEASE}; name a folder that it can write in as MAZEBOT_DATA"
            )
        return bool(cause)

    def engage(self, now: float) -> None:
        self._motors.turn(power=False)
        self._memory.keep(Fact.EMERGENCY_STOP)
        if self._next_check is None:
            self._next_check = now + _BRAKING
            self._pose = None

    def release(self) -> None:
        self._memory.forget(Fact.EMERGENCY_STOP)
        self._motors.turn(power=True)
        self._next_check = None
        self.warning = ""

    def update(self, pose: Pose, rivals: str, now: float) -> None:
        """Call it often, with the odometry and the names of the other nodes that send commands."""
        self._motors.update()
        if self._next_check is None or now < self._next_check:
            return
        move = (self._pose or pose).move_to(pose)
        is_moving = abs(move.position) > _MOVED or abs(move.yaw) > _TURNED
        self._pose = pose
        self._next_check = now + _CHECK_EVERY
        before = self.warning
        self.warning = self._why_not_held(rivals, is_moving=is_moving)
        if self.warning and self.warning != before:
            self._logger.error(f"the emergency stop cannot hold the robot: {self.warning}")
        if is_moving and self._motors.is_off:  # someone has turned them on again
            self._motors.turn(power=False)

    def _why_not_held(self, rivals: str, *, is_moving: bool) -> str:
        if rivals and not self._motors.is_off:
            cause = "does not turn its motors off" if self._motors.exists else "has no motor switch"
            return f"{rivals} sends commands too, and the base {cause}"
        return "it is still moving" if is_moving else ""
