"""Four ultrasonic range sensors above the axle, for a robot without a lidar."""

import math
from dataclasses import dataclass

import numpy as np

from mazebot.geometry import Pose
from mazebot.maze.walls import Walls
from mazebot.robot.signals import ECHO_CONE, Echoes
from mazebot.sim.raycast import cast

# Fine enough to meet a board's end at a metre.
_RAYS = math.pi / 2 * np.arange(4)[:, None] + np.linspace(-ECHO_CONE, ECHO_CONE, 31)


@dataclass(frozen=True)
class Sonar:
    """Each hears the nearest thing anywhere in its cone. The range is an HC-SR04's."""

    period: float = 0.05  # s
    range_min: float = 0.02  # m
    range_max: float = 4.0  # m
    noise: float = 0.003  # m, standard deviation

    def listen(
        self, walls: Walls, pose: Pose, is_bumped: bool, stamp: float, random: np.random.Generator
    ) -> Echoes:
        rays = cast(
            walls, np.full(_RAYS.size, pose.position), pose.yaw + _RAYS.ravel(), self.range_max
        )
        ranges = rays.reshape(_RAYS.shape).min(axis=1) + random.normal(0, self.noise, len(_RAYS))
        return Echoes(stamp, 0.0, math.pi / 2, self.range_min, self.range_max, ranges, is_bumped)
