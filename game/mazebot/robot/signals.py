"""The sensor readings that a pilot takes, and the commands that it gives. Stamps are in s."""

import math
from dataclasses import dataclass, replace
from enum import Enum
from typing import NamedTuple

import numpy as np

from mazebot.core.geometry import Floats, Pose

MOST_BEAMS = 20_000  # in one scan; the finest 2D lidars have about 4,000


@dataclass(frozen=True)
class Scan:
    """One lidar scan as its driver reports it, including the invalid ranges."""

    stamp: float
    angle_min: float
    angle_increment: float
    range_min: float
    range_max: float
    ranges: Floats

    @property
    def angles(self) -> Floats:
        return self.angle_min + self.angle_increment * np.arange(len(self.ranges))

    @property
    def angle_max(self) -> float:
        return self.angle_min + self.angle_increment * max(len(self.ranges) - 1, 0)

    @property
    def has_return(self) -> bool:
        """Whether any beam has measured a range between the lidar's limits."""
        farthest = self.range_max if self.range_max > 0 else math.inf
        return bool(((self.ranges > max(self.range_min, 0)) & (self.ranges < farthest)).any())

    def mirrored(self) -> "Scan":
        """Return the scan that the same lidar would give if it were mounted upside down."""
        return replace(self, angle_min=-self.angle_min, angle_increment=-self.angle_increment)


ECHO_CONE = math.radians(15)  # to each side of an ultrasonic sensor's axis


@dataclass(frozen=True)
class Echoes(Scan):
    """A sonar robot's reading: the ranges ahead, left, behind and right, and its bumper."""

    is_bumped: bool = False


class Odometry(NamedTuple):
    """The base's own estimate of its pose at one time.

    The velocity is left out, because a TurtleBot3 reports false spikes in it.
    """

    stamp: float
    pose: Pose


class Command(NamedTuple):
    """A velocity command for the base: a forward speed and a turn rate."""

    speed: float = 0.0  # m/s, forwards
    turn_rate: float = 0.0  # rad/s, to the left

    def scaled(self, share: float) -> "Command":
        """Return a command that drives the same arc at `share` times the speed."""
        return Command(self.speed * share, self.turn_rate * share)

    def travel(self, seconds: float) -> Pose:
        """Return the change of pose after driving this command for `seconds`."""
        turn = self.turn_rate * seconds
        # The straight line across the arc is a little shorter than it, and points half way round.
        chord = self.speed * seconds * (1 - turn * turn / 24)
        return Pose(chord * math.cos(turn / 2), chord * math.sin(turn / 2), turn)


STOP = Command()


class Driver(str, Enum):
    """The one who controls the wheels: the solver, a human player, or nobody."""

    SOLVER = "solver"
    PLAYER = "player"
    NOBODY = "nobody"

    @classmethod
    def named(cls, name: str) -> "Driver":
        """Return the driver of that name. An unknown one may move the robot, so it is a player."""
        return next((driver for driver in cls if driver == name), cls.PLAYER)
