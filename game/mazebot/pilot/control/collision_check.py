"""The collision check: the footprint must stay clear of obstacles until the robot could stop."""

import math
from typing import NamedTuple

import numpy as np

from mazebot.core.geometry import Points
from mazebot.robot.profile import Profile
from mazebot.robot.signals import STOP, Command

_MOMENTS = [step / 6 for step in range(7)]  # shares of the time to a stop, at which it is tested
_NOISE = 0.002  # m by which a gap that is already too small may shrink
_GLANCING = 0.1  # m by which it may shrink for each metre driven
_SWERVE = Command(0.04, 0.6)
_SHARES = (1.0, 0.5, 0.25)  # of a command that is slowed down
_CREEPS = (0.03, 0.015)  # m/s of the faster wheel; a TurtleBot3 takes steps of 0.01
_FASTEST_CREEP = 1.01 * _CREEPS[0]  # with room for rounding
_NOSE_ANGLE = math.radians(35)  # an obstacle between these two bearings is beside the nose
_FLANK_ANGLE = math.radians(80)

CREEPING_MARGIN = 0.01  # m from a wall that is there only if the lidar is wrongly mounted


class CollisionChecker(NamedTuple):
    """A test of whether a command is safe. Obstacles are points in the robot's frame."""

    robot: Profile
    margin: float  # m
    reaction_time: float  # s from a scan until a stop would begin

    def is_safe(self, command: Command, obstacles: Points) -> bool:
        """Whether the command keeps the margin. A robot that is too near may still move away."""
        robot = self.robot
        fastest_wheel = robot.fastest_wheel(command)
        # Braking covers as much ground as half of its time at full speed.
        horizon = self.reaction_time + fastest_wheel / robot.wheel_acceleration / 2  # s
        reach = robot.swept_radius + abs(command.speed) * horizon + self.margin
        near = obstacles[np.abs(obstacles) < reach]
        if not len(near):
            return True
        poses = np.array([command.travel(share * horizon) for share in _MOMENTS])
        x, y, yaw = poses.T[..., None]
        gaps = robot.distance_to((near - (x + 1j * y)) * np.exp(-1j * yaw))
        gaps_now = gaps[0]
        gaps_later = gaps[1:]
        # A slow robot may close in less, or it could creep into a wall a little at a time.
        closing = min(_NOISE, _GLANCING * fastest_wheel * horizon)
        # A robot that slides along a wall may come as near to all of it as it is to one part.
        margin = np.clip(gaps_now.min() - closing, self.margin / 2, self.margin)
        return bool((gaps_later >= np.minimum(margin, gaps_now - closing)).all())

    def slower(self, wanted: Command) -> list[Command]:
        """The same arc at full, half and quarter speed."""
        return [wanted.scaled(share) for share in _SHARES]

    def on_any_mount(self, wanted: Command, possible_walls: list[Points]) -> Command:
        """Slow a command down until it is safe however the lidar is mounted. It may be a stop.

        Even a creep helps, since the scans then show the mount.
        """
        if not possible_walls:
            return wanted
        fastest_wheel = self.robot.fastest_wheel(wanted)
        options = self.slower(wanted)
        for creep in _CREEPS:
            if creep < fastest_wheel:
                options.append(wanted.scaled(creep / fastest_wheel))
        options.sort(key=lambda option: -max(map(abs, option)))  # the fastest first
        for option in options:
            is_creep = self.robot.fastest_wheel(option) < _FASTEST_CREEP
            checker = self._replace(margin=CREEPING_MARGIN) if is_creep else self
            if all(checker.is_safe(option, walls) for walls in possible_walls):
                return option
        return STOP

    def nearest_safe(self, wanted: Command, obstacles: Points) -> Command | None:
        """The first that is safe of: `wanted`, half its speed, and a swerve."""
        options = [wanted, Command(wanted.speed / 2, wanted.turn_rate)]
        if wanted.speed > 0 and len(obstacles):
            options += _swerve(wanted, obstacles)
        return next((option for option in options if self.is_safe(option, obstacles)), None)


def _swerve(wanted: Command, obstacles: Points) -> list[Command]:
    """Steer past a wall's end beside the nose. After backing off, it would cut the corner again."""
    bearing = float(np.angle(obstacles[np.abs(obstacles).argmin()]))
    if not _NOSE_ANGLE < abs(bearing) < _FLANK_ANGLE:
        return []
    return [Command(min(wanted.speed, _SWERVE.speed), -math.copysign(_SWERVE.turn_rate, bearing))]
