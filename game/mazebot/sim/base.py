"""The built-in simulator's base: how it moves, and hits walls."""

import numpy as np

from mazebot.core.geometry import Pose
from mazebot.maze.arena import touches
from mazebot.maze.floor.walls import Walls
from mazebot.robot.profile import Profile
from mazebot.robot.signals import STOP
from mazebot.sim.firmware import Firmware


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
        moved = self.pose.then(self.velocity.travel(seconds))
        self.is_touching = self._meets_wall(moved, abs(self.velocity.speed) * seconds)
        if legs is not None and self._meets_leg(moved, legs):
            self.is_touching = True
        if not self.is_touching:
            self.pose = moved
        # Against a wall the wheels slip and keep counting, but the gyro sees no turn.
        turn_rate = 0.0 if self.is_touching else self.velocity.turn_rate
        self.count(self.velocity._replace(turn_rate=turn_rate), seconds)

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
