"""A simulated person who gets in the robot's way."""

import cmath

import numpy as np

from mazebot.core.geometry import Pose
from mazebot.core.seeded_random import SeededRandom
from mazebot.maze.floor.walls import Walls
from mazebot.robot.profile import Profile

_WALKING_SPEED = 0.5  # m/s
_HALF_WAY = 1.2  # m to each side of the robot's way
_LEGS = np.array([0.1 + 0.09j, -0.1 - 0.09j])  # m from the person's middle
LEG = 0.11  # m across
_KEPT_DISTANCE = 0.26  # m between the person's middle and the robot
_USUAL_BRAKING = 0.0501  # m; the person leaves more room for a robot that needs more to stop


class PasserBy:
    """A person who steps over the walls and crosses the robot's path about every half minute."""

    def __init__(self, robot: Profile, seed: int) -> None:
        self.legs: Walls | None = None
        self._robot = robot
        self._room = 0.0  # m that the person keeps from the robot's axle
        self._rng = SeededRandom(seed)
        self._due = self._rng.between(3, 30)  # s
        self._crossing = Pose()  # the middle of the person's path, facing along it
        self._progress = 0.0  # m past that middle
        self._standing = 0.0  # s left to stand there

    def advance(self, time: float, seconds: float, robot: Pose, speed: float) -> None:
        rng = self._rng
        braking = speed**2 / self._robot.wheel_acceleration / 2
        self._room = self._robot.swept_radius + _KEPT_DISTANCE + max(0, braking - _USUAL_BRAKING)
        if time < self._due:
            return
        if self.legs is None:
            ahead = robot.to_world(complex(self._room + rng.between(0.15, 0.7)))
            across = robot.yaw + rng.pick((1, -1)) * rng.between(1.2, 1.9)
            self._crossing = Pose.at(ahead, across)
            self._progress = -_HALF_WAY
            self._standing = rng.pick((0, 0, 1, 3))
        if self._progress >= 0 and self._standing > 0:
            self._standing -= seconds
        else:
            self._progress += _WALKING_SPEED * seconds
            self._give_way(robot.position)
        legs = self._crossing.to_world(self._progress + _LEGS)
        self.legs = Walls(legs, legs + 1e-3 * self._crossing.facing, LEG)
        if self._progress > _HALF_WAY:
            self.legs = None
            self._due = time + rng.between(15, 45)

    def _give_way(self, robot: complex) -> None:
        """Move the person's path away from a robot that is near.

        A person who stands still does not give way, so the robot must avoid them.
        """
        distance, bearing = cmath.polar(self._crossing.to_world(complex(self._progress)) - robot)
        aside = cmath.rect(max(self._room - distance, 0), bearing)
        self._crossing = Pose.at(self._crossing.position + aside, self._crossing.yaw)
