"""The collision check: the footprint must stay clear of obstacles until the robot could stop."""

import math
from typing import NamedTuple

import numpy as np

from mazebot.core.geometry import Points
from mazebot.robot.profile import Profile
from mazebot.robot.signals import STOP, Command

_NOISE = 0.002  # m
_GLANCING = 0.1  # m nearer for each metre driven
_SWERVE = Command(0.04, 0.6)
_SHARES = (1.0, 0.5, 0.25)  # of a command that is slowed down
_CREEPS = (0.03, 0.015)  # m/s of the faster wheel; a TurtleBot3 takes steps of 0.01
_BESIDE_THE_NOSE = math.radians(35), math.radians(80)

CREEPING_MARGIN = 0.01  # m from a wall that is there only if the lidar is wrongly mounted


class CollisionChecker(NamedTuple):
    """A test of whether a command is safe. Obstacles are points in the robot's frame."""

    robot: Profile
    margin: float  # m
    reaction_time: float  # s from a scan until a stop would begin

    def is_safe(self, command: Command, obstacles: Points) -> bool:
        """A robot that is already too near to an obstacle may still move away from it."""
        robot = self.robot
        fastest_wheel = max(map(abs, self.robot.wheels(command)))
        horizon = self.reaction_time + fastest_wheel / robot.wheel_acceleration / 2
        reach = robot.swept_radius + abs(command.speed) * horizon + self.margin
        near = obstacles[np.abs(obstacles) < reach]
        if not len(near):
            return True
        moments = np.linspace(0, horizon, 7)
        gaps = robot.distance_to(np.array([command.travel(t).to_local(near) for t in moments]))
        closing = min(_NOISE, _GLANCING * fastest_wheel * horizon)  # or it could creep into a wall
        # Sliding along a wall that is too near, it comes as near to the rest of that wall.
        margin = np.clip(gaps[0].min() - closing, self.margin / 2, self.margin)
        return bool((gaps[1:] >= np.minimum(margin, gaps[0] - closing)).all())

    def slower(self, wanted: Command) -> list[Command]:
        """The same arc at full, half and quarter speed."""
        return [wanted.scaled(share) for share in _SHARES]

    def on_any_mount(self, wanted: Command, possible_walls: list[Points]) -> Command:
        """Slow a command down until it is safe however the lidar is mounted. It may be a stop.

        Even a creep helps, since the scans then show the mount.
        """
        if not possible_walls:
            return wanted
        fastest_wheel = max(map(abs, self.robot.wheels(wanted)))
        options = self.slower(wanted)
        options += [wanted.scaled(x / fastest_wheel) for x in _CREEPS if x < fastest_wheel]
        options.sort(key=lambda option: -max(map(abs, option)))
        for option in options:
            is_creep = max(map(abs, self.robot.wheels(option))) < 1.01 * _CREEPS[0]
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
    if not _BESIDE_THE_NOSE[0] < abs(bearing) < _BESIDE_THE_NOSE[1]:
        return []
    return [Command(min(wanted.speed, _SWERVE.speed), -math.copysign(_SWERVE.turn_rate, bearing))]
