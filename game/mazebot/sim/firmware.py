"""A simulated base's firmware: how it takes commands, and how its odometry drifts."""

import math
from typing import NamedTuple

import numpy as np

from mazebot.core.geometry import Pose
from mazebot.robot.profile import Profile
from mazebot.robot.signals import STOP, Command

_SLIP = 0.004  # m of random error after one metre; it grows with the square root of the distance
_YAW_WALK = math.radians(0.05)  # random error after one second; it grows with the root of time


class Drift(NamedTuple):
    """The systematic errors of one robot's odometry."""

    yaw_rate: float = 0.0  # rad/s
    distance: float = 0.0  # share of the distance driven
    turn: float = 0.0  # share of the angle turned

    @classmethod
    def drawn(cls, random: np.random.Generator) -> "Drift":
        """Draw random errors.

        The gyro drifts by up to 9 degrees a minute, the worst seen in recordings of real
        TurtleBots.
        """
        largest = cls(yaw_rate=math.radians(9) / 60, distance=0.03, turn=0.01)
        return cls(*map(float, random.uniform(-1, 1, 3) * largest))


class Firmware:
    """The part of a base that is the same in the built-in simulator and in Gazebo."""

    def __init__(
        self, robot: Profile, random: np.random.Generator, origin: Pose | None = None
    ) -> None:
        """With an `origin`, the odometry begins there, and does not drift."""
        # A real robot's odometry was zeroed at bring-up, somewhere else.
        self.odometry = origin or Pose(*map(float, random.uniform(-math.pi, math.pi, 3)))
        self.drift = Drift() if origin else Drift.drawn(random)
        self.wanted = STOP  # what the motors are set to
        self._robot = robot
        self._random = random
        self._has_noise = origin is None

    def command(self, command: Command) -> None:
        """Take a command as a TurtleBot3 does.

        The command is truncated, and kept until the next one. A wheel that is asked to go too fast
        keeps its old speed.
        """
        if not all(map(math.isfinite, command)):
            return
        left, right = self._robot.wheels(truncated(command, self._robot))
        old_left, old_right = self._robot.wheels(self.wanted)
        if abs(left) > self._robot.wheel_cutoff:
            left = old_left
        if abs(right) > self._robot.wheel_cutoff:
            right = old_right
        self.wanted = self._robot.command(left, right)

    def count(self, sensed: Command, seconds: float) -> None:
        """Add to the odometry. `sensed` is the speed of the wheels, and the true rate of turn."""
        believed = Command(
            sensed.speed * (1 + self.drift.distance),
            sensed.turn_rate * (1 + self.drift.turn) + self.drift.yaw_rate,
        )
        self.odometry = self.odometry.then(believed.travel(seconds))
        if self._has_noise:
            slip = self._random.normal(0, _SLIP * math.sqrt(abs(believed.speed) * seconds))
            wobble = self._random.normal(0, _YAW_WALK * math.sqrt(seconds))
            self.odometry = self.odometry.then(Pose(slip, 0, wobble))


def truncated(command: Command, robot: Profile) -> Command:
    """Return a finite command as the base reads it: in whole steps."""
    step = robot.command_step
    return Command(*(float(np.trunc(round(part / step, 6))) * step + 0.0 for part in command))
