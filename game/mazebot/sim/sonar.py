"""The simulated range sensors of a robot without a lidar."""

import math
from dataclasses import dataclass

import numpy as np

from mazebot.core.geometry import Pose
from mazebot.maze.floor.walls import Walls
from mazebot.robot.signals import ECHO_CONE, Echoes
from mazebot.sim.raycast import cast

# The rays are close enough together to hit the end of a board that is a metre away.
_RAYS = math.pi / 2 * np.arange(4)[:, None] + np.linspace(-ECHO_CONE, ECHO_CONE, 31)


@dataclass(frozen=True)
class Sonar:
    """Four ultrasonic range sensors above the axle, with the range of an HC-SR04.

    Each one reports the nearest object anywhere in its cone.
    """

    period: float = 0.05  # s
    range_min: float = 0.02  # m
    range_max: float = 4.0  # m
    noise: float = 0.003  # m, standard deviation

    def listen(
        self,
        walls: Walls,
        pose: Pose,
        is_bumped: bool,
        stamp: float,
        random: np.random.Generator,
        legs: Walls | None = None,
    ) -> Echoes:
        origins = np.full(_RAYS.size, pose.position)
        angles = pose.yaw + _RAYS.ravel()
        rays = cast(walls, origins, angles, self.range_max)
        if legs:
            rays = np.minimum(rays, cast(legs, origins, angles, self.range_max))
        ranges = rays.reshape(_RAYS.shape).min(axis=1) + random.normal(0, self.noise, len(_RAYS))
        return Echoes(stamp, 0.0, math.pi / 2, self.range_min, self.range_max, ranges, is_bumped)
