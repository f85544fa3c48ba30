"""What passes between a robot and its pilot. Stamps are in seconds."""

import cmath
import math
from dataclasses import dataclass, replace
from enum import Enum
from typing import NamedTuple

import numpy as np

from mazebot.geometry import Floats, Pose


@dataclass(frozen=True)
class Scan:
    """One lidar sweep as its driver reports it, invalid ranges and all."""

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

    def mirrored(self) -> "Scan":
        """As from the same lidar turned upside down."""
        return replace(self, angle_min=-self.angle_min, angle_increment=-self.angle_increment)


ECHO_CONE = math.radians(15)  # to each side of an ultrasonic sensor's axis


@dataclass(frozen=True)
class Echoes(Scan):
    """From a robot without a lidar: the ranges ahead, left, behind and right, and its bumper."""

    is_bumped: bool = False


class Odometry(NamedTuple):
    """The base's own idea of its pose. Its twist is left out: a TurtleBot3's has false spikes."""

    stamp: float
    pose: Pose


class Command(NamedTuple):
    speed: float = 0.0  # m/s, forwards
    turn_rate: float = 0.0  # rad/s, to the left

    def scaled(self, share: float) -> "Command":
        """The same arc at another pace."""
        return Command(self.speed * share, self.turn_rate * share)

    def travel(self, seconds: float) -> Pose:
        """The arc that this command drives."""
        turn = self.turn_rate * seconds
        chord = self.speed * seconds * (1 - turn * turn / 24)
        return Pose.at(chord * cmath.exp(0.5j * turn), turn)


STOP = Command()


class Driver(str, Enum):
    """Who has the wheel."""

    SOLVER = "solver"
    PLAYER = "player"
    NOBODY = "nobody"

    @classmethod
    def named(cls, name: str) -> "Driver":
        """An unknown driver is one that may move the robot."""
        return next((driver for driver in cls if driver == name), cls.PLAYER)
