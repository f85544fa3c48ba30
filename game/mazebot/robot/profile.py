"""A robot's shape and limits. Lengths are in metres, from the middle of the wheel axle."""

import math
import zlib
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mazebot.core.errors import require_between
from mazebot.core.geometry import Floats, Points, Pose
from mazebot.robot.footprint import Part
from mazebot.robot.signals import Command

_FARTHEST_LIDAR = 1.0  # m


@dataclass(frozen=True)
class Profile:
    """The description of a differential-drive robot: its footprint, lidar mount and limits."""

    footprint: tuple[Part, ...]  # the first part is the body
    lidar_mount: Pose
    wheel_separation: float
    wheel_speed: float  # m/s, the most that may be asked of one wheel
    wheel_acceleration: float = 1.0  # m/s²
    turn_rate: float = math.inf  # rad/s, if the base has a separate limit on turning
    wheel_cutoff: float = math.inf  # m/s; a motor ignores a faster command
    command_step: float = 1e-6  # the base truncates speed and turn rate to multiples of this
    lidar_is_upside_down: bool = False

    def __post_init__(self) -> None:
        distance = abs(self.lidar_mount.position)
        require_between("the lidar's distance from the axle", distance, 0, _FARTHEST_LIDAR, "m")

    @cached_property
    def outline(self) -> Points:
        return np.concatenate([part.outline for part in self.footprint])

    @cached_property
    def swept_radius(self) -> float:
        """The radius of the circle that the robot needs to turn on the spot."""
        return float(np.abs(self.outline).max())

    @cached_property
    def half_width(self) -> float:
        return float(self.outline.imag.max())

    @property
    def fingerprint(self) -> str:
        """A short text by which two nodes can tell whether they have the same profile."""
        values = [length for part in self.footprint for length in part]
        values += self.lidar_mount
        values += [self.wheel_separation, self.wheel_speed, self.wheel_acceleration, self.turn_rate]
        values.append(self.lidar_is_upside_down)
        text = " ".join(f"{value:.4f}" for value in values)
        return f"{zlib.crc32(text.encode()):08x}"

    def distance_to(self, points: Points) -> Floats:
        """Return the distance from the footprint to each point, given in the robot's frame."""
        return np.min([part.distance_to(points) for part in self.footprint], axis=0)

    def wheels(self, command: Command) -> tuple[float, float]:
        """Return the left and right wheel speeds for a command, in m/s."""
        spin = command.turn_rate * self.wheel_separation / 2
        return command.speed - spin, command.speed + spin

    def fastest_wheel(self, command: Command) -> float:
        """Return the speed of the faster wheel, in m/s, whichever way it turns."""
        left, right = self.wheels(command)
        return max(abs(left), abs(right))

    def command(self, left: float, right: float) -> Command:
        """Return the command for two wheel speeds. This is the inverse of `wheels`."""
        return Command((left + right) / 2, (right - left) / self.wheel_separation)

    def within_limits(self, command: Command, max_speed: float = math.inf) -> Command:
        """Slow a command down until the robot can drive it. It keeps the same arc."""
        excess = max(
            1.0,
            abs(command.speed) / max_speed,
            abs(command.turn_rate) / self.turn_rate,
            self.fastest_wheel(command) / self.wheel_speed,
        )
        return command.scaled(1 / excess)

    def round_to_step(self, command: Command, max_speed: float) -> Command:
        """Round the speed to the nearest multiple of `command_step`, if the limits allow it.

        Otherwise the base would truncate it, and 0.199 m/s would become 5% slower.
        """
        speed = round(command.speed / self.command_step) * self.command_step
        if abs(speed) > min(max_speed, self.wheel_speed) + 1e-12:
            return command
        fastest_turn = max(0.0, self.wheel_speed - abs(speed)) / (self.wheel_separation / 2)
        return Command(speed, min(max(command.turn_rate, -fastest_turn), fastest_turn))

    def ramp(self, current: Command, wanted: Command, seconds: float) -> Command:
        """Return the command nearest to `wanted` that the wheels can reach in `seconds`."""
        change = Command(wanted.speed - current.speed, wanted.turn_rate - current.turn_rate)
        needed = self.fastest_wheel(change) / self.wheel_acceleration  # s
        if needed <= seconds:
            return wanted
        share = seconds / needed
        return Command(
            current.speed + share * change.speed, current.turn_rate + share * change.turn_rate
        )
