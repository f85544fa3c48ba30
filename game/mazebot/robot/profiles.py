"""Each robot's shape and limits. Lengths are in metres, from the middle of the wheel axle."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from mazebot.errors import look_up
from mazebot.geometry import Floats, Points, Pose
from mazebot.robot.signals import Command


class Box(NamedTuple):
    """A part of the footprint, centred on the robot's x axis."""

    centre: float
    half_length: float
    half_width: float

    @property
    def corners(self) -> Points:
        signs = np.array([1 + 1j, -1 + 1j, -1 - 1j, 1 - 1j])
        return self.centre + signs.real * self.half_length + 1j * signs.imag * self.half_width

    def distance_to(self, points: Points) -> Floats:
        """Negative inside the box."""
        along = np.abs(points.real - self.centre) - self.half_length
        across = np.abs(points.imag) - self.half_width
        outside = np.hypot(np.maximum(along, 0), np.maximum(across, 0))
        return outside + np.minimum(np.maximum(along, across), 0)


@dataclass(frozen=True)
class Profile:
    footprint: tuple[Box, ...]
    lidar_mount: Pose
    wheel_separation: float
    wheel_speed: float  # m/s, the most that may be asked of one wheel
    wheel_cutoff: float  # m/s, above which a motor ignores its goal
    wheel_acceleration: float  # m/s²
    command_step: float  # the base truncates both parts of a command to this

    @cached_property
    def swept_radius(self) -> float:
        """The room it needs to turn on the spot."""
        return max(float(np.abs(box.corners).max()) for box in self.footprint)

    @cached_property
    def half_width(self) -> float:
        return max(box.half_width for box in self.footprint)

    def distance_to(self, points: Points) -> Floats:
        """From the footprint to points in the robot's frame."""
        return np.min([box.distance_to(points) for box in self.footprint], axis=0)

    def wheels(self, command: Command) -> tuple[float, float]:
        """The left and right wheel speeds, in m/s."""
        spin = command.turn_rate * self.wheel_separation / 2
        return command.speed - spin, command.speed + spin

    def command(self, left: float, right: float) -> Command:
        return Command((left + right) / 2, (right - left) / self.wheel_separation)

    def within_limits(self, command: Command) -> Command:
        """The same arc, slowed until both wheels can drive it."""
        excess = max(1.0, *(abs(wheel) / self.wheel_speed for wheel in self.wheels(command)))
        return Command(command.speed / excess, command.turn_rate / excess)

    def ramp(self, current: Command, wanted: Command, seconds: float) -> Command:
        """As near to `wanted` as the wheels can accelerate in that time."""
        change = Command(wanted.speed - current.speed, wanted.turn_rate - current.turn_rate)
        needed = max(map(abs, self.wheels(change))) / self.wheel_acceleration
        if needed <= seconds:
            return wanted
        share = seconds / needed
        return Command(
            current.speed + share * change.speed, current.turn_rate + share * change.turn_rate
        )


# From ROBOTIS's turtlebot3_description and OpenCR firmware: the body, then the pair of wheels.
BURGER = Profile(
    footprint=(Box(-0.032, 0.070, 0.070), Box(0.0, 0.033, 0.089)),
    lidar_mount=Pose(-0.032, 0.0, 0.0),
    wheel_separation=0.160,
    wheel_speed=0.20,
    wheel_cutoff=0.2097,
    wheel_acceleration=1.0,
    command_step=0.01,
)

ROBOTS = {"burger": BURGER}


def profile_named(name: str) -> Profile:
    return look_up("robot", name, ROBOTS)
