"""The simulator's main loop. The same seed gives the same run."""

from collections import deque

import numpy as np

from mazebot.core.geometry import Floats, Points
from mazebot.maze.floor.walls import Walls
from mazebot.robot.messages import odometry_as_sent, scan_as_sent
from mazebot.robot.signals import Command, Odometry, Scan
from mazebot.sim.base import Base
from mazebot.sim.onlookers import Onlookers
from mazebot.sim.passer_by import PasserBy
from mazebot.sim.referee import Referee
from mazebot.sim.sonar import Sonar
from mazebot.sim.world import World

TICK = 0.05  # s; a TurtleBot's odometry comes at 20 Hz
_SUBSTEPS = 2  # per tick; a robot moves about 5 mm in each, much less than its length
_TRACK_LENGTH = 12  # substeps of lidar poses that are kept; longer than any scan takes


class Simulator:
    """A simulated robot in a world. Each tick moves it and returns its sensor readings."""

    def __init__(self, world: World) -> None:
        world.require_readable()
        self.world = world
        self.referee = Referee(world)
        self._random = np.random.default_rng(world.seed)
        self.base = Base(
            world.motors, world.walls, world.start, self._random, world.odometry_origin
        )
        if world.odometry_origin is None:
            self.base.drift = self.base.drift._replace(turn=self.base.drift.turn + world.turn_slip)
        self.robot = world.as_built or world.robot
        self.passer_by = PasserBy(world.robot, world.seed)
        self.onlookers = Onlookers(world.onlookers, world.robot, world.seed)
        self._delayed: deque[tuple[int, Command]] = deque()  # commands, with their arrival ticks
        self._ticks = 0
        self._scans = 0
        self._lidar_poses = deque([(0.0, *self._lidar_pose())], _TRACK_LENGTH)

    @property
    def time(self) -> float:
        return self._ticks * TICK

    @property
    def legs(self) -> Walls | None:
        """The legs of all the people, if there are any."""
        standing = self.onlookers.legs
        passing = self.passer_by.legs
        return standing + passing if standing and passing else standing or passing

    def command(self, command: Command) -> None:
        """Send a command, which reaches the wheels after the world's latency.

        One tick of the latency has already passed between the scan and this call.
        """
        self._delayed.append((self._ticks + round(self.world.latency / TICK) - 1, command))

    def put_back(self) -> None:
        """Carry the robot to the start."""
        self._delayed.clear()
        self.base.put_down(self.world.start)
        self._lidar_poses.clear()
        self._lidar_poses.append((self.time, *self._lidar_pose()))

    def tick(self) -> tuple[Odometry, Scan | None]:
        """Advance by `TICK`. Return the odometry, and a scan if one has just been completed."""
        while self._delayed and self._delayed[0][0] <= self._ticks:
            self.base.command(self._delayed.popleft()[1])
        self._ticks += 1
        if self.world.has_passer_by:
            self.passer_by.advance(self.time, TICK, self.base.pose, self.base.velocity.speed)
        if self.world.onlookers:
            self.onlookers.advance(self.time, TICK, self.base.pose.position)
        legs = self.legs
        for left in reversed(range(_SUBSTEPS)):
            self.base.advance(TICK / _SUBSTEPS, legs)
            self.referee.watch(self.time, self.base.pose, self.base.is_touching)
            self._lidar_poses.append((self.time - left * TICK / _SUBSTEPS, *self._lidar_pose()))
        odometry = odometry_as_sent(self.time, self.base.odometry)
        lidar = self.world.lidar
        sweep_end = (self._scans + 1) * lidar.period
        if sweep_end > self.time + 1e-9:
            return odometry, None
        self._scans += 1
        walls = self.world.walls
        if isinstance(lidar, Sonar):
            base = self.base
            echoes = lidar.listen(
                walls, base.pose, base.is_touching, self.time, self._random, self.onlookers.legs
            )
            return odometry, scan_as_sent(echoes)
        in_view = self.world.in_view
        scan = lidar.scan(
            in_view, self._lidar_track, sweep_end, self._random, legs, self.world.room
        )
        if self.robot.lidar_is_upside_down:
            scan = scan.mirrored()
        return odometry, scan_as_sent(scan)

    def _lidar_track(self, times: Floats) -> tuple[Points, Floats]:
        stamps, positions, yaws = zip(*self._lidar_poses, strict=True)
        return np.interp(times, stamps, positions), np.interp(times, stamps, yaws)

    def _lidar_pose(self) -> tuple[complex, float]:
        pose = self.base.pose
        mount = self.robot.lidar_mount
        return pose.to_world(mount.position), pose.yaw + mount.yaw
