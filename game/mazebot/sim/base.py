"""The simulated base: how it takes commands, moves and hits walls, and how its odometry drifts."""

import math
from typing import NamedTuple

import numpy as np

from mazebot.core.geometry import Pose
from mazebot.maze.arena import touches
from mazebot.maze.floor.walls import Walls
from mazebot.robot.profile import Profile
from mazebot.robot.signals import STOP, Command

_SLIP = 0.004  # m of random error after one metre; it grows with the square root of the distance
_YAW_WALK = math.radians(0.05)  # random error after one second; it grows with the root of time


class Drift(NamedTuple):
    """The systematic errors of one robot's odometry."""

    yaw_rate: float = 0.0  # rad/s
    distance: float = 0.0  # share of the distance driven
    turn: float = 0.0  # share of the angle turned

    @classmethod
    def drawn(cls, random: np.random.Generator) -> "Drift":
        """Draw random errors.

        The gyro drifts by up to 9 degrees a minute, the worst seen in recordings of real
        TurtleBots.
        """
        largest = cls(yaw_rate=math.radians(9) / 60, distance=0.03, turn=0.01)
        return cls(*map(float, random.uniform(-1, 1, 3) * largest))


class Base:
    """A simulated differential-drive base, with its true pose and its drifting odometry."""

    def __init__(
        self, robot: Profile, walls: Walls, start: Pose, random: np.random.Generator
    ) -> None:
        self.pose = start
        # A real robot's odometry was zeroed at bring-up, somewhere else.
        self.odometry = Pose(*map(float, random.uniform(-math.pi, math.pi, 3)))
        self.drift = Drift.drawn(random)
        self.velocity = STOP
        self.is_touching = False
        self._robot = robot
        self._walls = walls
        self._random = random
        self._wanted = STOP
        self._barred: Pose | None = None  # the last move that a wall stopped
        self._free_distance = 0.0  # m that the robot can drive before it could touch a wall

    def command(self, command: Command) -> None:
        """Take a command as a TurtleBot3 does.

        The command is truncated, and kept until the next one. A wheel that is asked to go too fast
        keeps its old speed.
        """
        if not all(map(math.isfinite, command)):
            return
        step = self._robot.command_step
        truncated = Command(*(math.trunc(round(part / step, 6)) * step for part in command))
        left, right = self._robot.wheels(truncated)
        old_left, old_right = self._robot.wheels(self._wanted)
        if abs(left) > self._robot.wheel_cutoff:
            left = old_left
        if abs(right) > self._robot.wheel_cutoff:
            right = old_right
        self._wanted = self._robot.command(left, right)

    def put_down(self, pose: Pose) -> None:
        """Place the robot at a pose, with its wheels stopped. The odometry does not change."""
        self.pose = pose
        self._free_distance = 0.0
        self.velocity = STOP
        self._wanted = STOP

    def advance(self, seconds: float, legs: Walls | None = None) -> None:
        self.velocity = self._robot.ramp(self.velocity, self._wanted, seconds)
        moved = self.pose.then(self.velocity.travel(seconds))
        self.is_touching = self._meets_wall(moved, abs(self.velocity.speed) * seconds)
        if legs is not None and self._meets_leg(moved, legs):
            self.is_touching = True
        if not self.is_touching:
            self.pose = moved
        # Against a wall the wheels slip and keep counting, but the gyro sees no turn.
        turn_rate = 0.0 if self.is_touching else self.velocity.turn_rate
        believed = Command(
            self.velocity.speed * (1 + self.drift.distance),
            turn_rate * (1 + self.drift.turn) + self.drift.yaw_rate,
        )
        slip = self._random.normal(0, _SLIP * math.sqrt(abs(believed.speed) * seconds))
        wobble = self._random.normal(0, _YAW_WALK * math.sqrt(seconds))
        self.odometry = self.odometry.then(believed.travel(seconds)).then(Pose(slip, 0, wobble))

    def _meets_leg(self, moved: Pose, legs: Walls) -> bool:
        reach = self._robot.swept_radius + np.abs(legs.ends - legs.starts) + legs.thickness
        is_near = (np.abs(legs.starts - moved.position) < reach).any()  # a quick test first
        return bool(is_near) and touches(self._robot, moved, legs)

    def _meets_wall(self, moved: Pose, distance: float) -> bool:
        if moved == self._barred:  # a robot may push at a wall for minutes
            return True
        self._free_distance -= distance
        if self._free_distance <= 0:
            self._free_distance = self._walls.clearance(moved.position) - self._robot.swept_radius
        if self._free_distance <= 0 and touches(self._robot, moved, self._walls):
            self._barred = moved
        return moved == self._barred
