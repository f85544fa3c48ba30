"""Time, and the sensor readings that it brings. The same seed gives the same run."""

from collections import deque

import numpy as np

from mazebot.geometry import Pose, wrap
from mazebot.robot.signals import Command, Odometry, Scan
from mazebot.sim.base import Base
from mazebot.sim.referee import Referee
from mazebot.sim.world import World

TICK = 0.05  # s; a TurtleBot's odometry comes at 20 Hz
SLOWEST, WATCHING, FASTEST = 1.0, 2.0, 16.0  # times real time, for a run that is paced
_SUBSTEPS = 2  # a wheel goes 5 mm in each, less than any wall is thick


class Simulator:
    def __init__(self, world: World) -> None:
        self.world = world
        self.referee = Referee(world)
        self._random = np.random.default_rng(world.seed)
        self.base = Base(world.robot, world.walls, world.start, self._random)
        self._ticks = 0
        self._ticks_per_scan = round(world.lidar.period / TICK)
        samples = self._ticks_per_scan * _SUBSTEPS + 1
        self._lidar_track = deque([self._lidar_pose()] * samples, samples)

    @property
    def time(self) -> float:
        return self._ticks * TICK

    def command(self, command: Command) -> None:
        self.base.command(command)

    def tick(self) -> tuple[Odometry, Scan | None]:
        self._ticks += 1
        for _ in range(_SUBSTEPS):
            self.base.advance(TICK / _SUBSTEPS)
            self.referee.watch(self.time, self.base.pose, self.base.is_touching)
            self._lidar_track.append(self._lidar_pose())
        believed = self.base.odometry
        odometry = Odometry(self.time, believed._replace(yaw=wrap(believed.yaw)))
        if self._ticks % self._ticks_per_scan:
            return odometry, None
        world = self.world
        return odometry, world.lidar.scan(world.walls, self._lidar_track, self.time, self._random)

    def _lidar_pose(self) -> Pose:
        return self.base.pose.then(self.world.robot.lidar_mount)
