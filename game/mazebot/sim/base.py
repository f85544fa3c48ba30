"""The built-in simulator's base: how it moves, and hits walls."""

import numpy as np

from mazebot.core.geometry import Pose
from mazebot.maze.arena import touches
from mazebot.maze.floor.walls import Walls
from mazebot.robot.profile import Profile
from mazebot.robot.signals import STOP
from mazebot.sim.firmware import Firmware

_SLIDES = 0.7  # the sine of the steepest angle at which a robot slides along a wall
_DIRECTIONS = np.exp(2j * np.pi * np.arange(16) / 16)


class Base(Firmware):
    """A simulated differential-drive base, with its true pose."""

    def __init__(
        self,
        robot: Profile,
        walls: Walls,
        start: Pose,
        random: np.random.Generator,
        origin: Pose | None = None,
    ) -> None:
        super().__init__(robot, random, origin)
        self.pose = start
        self.velocity = STOP
        self.is_touching = False
        self._walls = walls
        self._barred: Pose | None = None  # the last move that a wall stopped
        self._free_distance = 0.0  # m that the robot can drive before it could touch a wall

    def put_down(self, pose: Pose) -> None:
        """Place the robot at a pose, with its wheels stopped. The odometry does not change."""
        self.pose = pose
        self._free_distance = 0.0
        self.velocity = STOP
        self.wanted = STOP

    def advance(self, seconds: float, legs: Walls | None = None) -> None:
        self.velocity = self._robot.ramp(self.velocity, self.wanted, seconds)
        travel = self.velocity.travel(seconds)
        moved = self.pose.then(travel)
        self.is_touching = self._meets_wall(moved, abs(self.velocity.speed) * seconds)
        reached = self._slid_from(moved, travel) if self.is_touching else moved
        if reached and legs is not None and self._meets_leg(reached, legs):
            self.is_touching = True
            reached = None
        self.pose = reached or self.pose
        # Against a wall the wheels slip and keep counting, but the gyro sees no turn.
        turn_rate = self.velocity.turn_rate if reached else 0.0
        self.count(self.velocity._replace(turn_rate=turn_rate), seconds)

    def _slid_from(self, moved: Pose, travel: Pose) -> Pose | None:
        """Return where the wall pushes the robot aside to, or None if the wall holds it.

        As in Gazebo, it slides along a wall that it meets at a slant, and can turn itself free.
        """
        if moved == self._barred:  # a robot may push at a wall for minutes
            return None
        robot = self._robot
        most = _SLIDES * abs(travel.position) + abs(travel.yaw) * robot.swept_radius
        near = self._walls.near(moved.position, robot.swept_radius + most)

        def is_free(push: complex) -> bool:
            return not touches(robot, Pose.at(moved.position + push, moved.yaw), near)

        for length in (most / 4, most / 2, most):
            free = [push for push in length * _DIRECTIONS if is_free(push)]
            if free:
                middle = min(free, key=lambda push: abs(push - np.mean(free)))
                return Pose.at(moved.position + complex(middle), moved.yaw)
        self._barred = moved
        return None

    def _meets_leg(self, moved: Pose, legs: Walls) -> bool:
        reach = self._robot.swept_radius + np.abs(legs.ends - legs.starts) + legs.thickness
        is_near = (np.abs(legs.starts - moved.position) < reach).any()  # a quick test first
        return bool(is_near) and touches(self._robot, moved, legs)

    def _meets_wall(self, moved: Pose, distance: float) -> bool:
        if moved == self._barred:
            return True
        self._free_distance -= distance
        if self._free_distance <= 0:
            self._free_distance = self._walls.clearance(moved.position) - self._robot.swept_radius
        return self._free_distance <= 0 and touches(self._robot, moved, self._walls)
