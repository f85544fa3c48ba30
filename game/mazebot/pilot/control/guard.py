"""The guard: the last check on a command, whoever drives. Times are steady-clock seconds."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from mazebot.errors import require_between
from mazebot.pilot.config import DEFAULT_CONFIG, PilotConfig
from mazebot.pilot.control.collision_check import CollisionChecker
from mazebot.pilot.control.local_obstacles import LocalObstacles
from mazebot.robot.profile import Profile
from mazebot.robot.signals import STOP, Command, Driver, Odometry, Scan

_SHARE_OF_REACTION = 0.75  # less than the pilot allows itself, so that it is seldom overruled

EMERGENCY = "the emergency stop is on"
WALL_AHEAD = "a wall is in the way"


class GuardDecision(NamedTuple):
    """The command that the guard lets through, and why if it is not the one asked for."""

    command: Command
    why: str = ""


class Guard:
    """A collision monitor and watchdog between the drivers and the wheels. It needs no map."""

    def __init__(
        self, robot: Profile, max_speed: float = math.inf, config: PilotConfig = DEFAULT_CONFIG
    ) -> None:
        self.hold = ""  # a reason from outside for nothing to move
        self._config = config
        self.limit_speed(max_speed)
        self.remount(robot)
        self._driver = Driver.SOLVER
        self._is_latched = False
        self._wanted = STOP
        self._command_expires = -math.inf

    @property
    def driver(self) -> Driver:
        return Driver.NOBODY if self._is_latched or self.hold else self._driver

    def limit_speed(self, max_speed: float) -> None:
        require_between("max_speed", max_speed, 0.01, math.inf, "m/s")
        self._max_speed = max_speed

    def next_timeout(self, after: float) -> float:
        """When the decision would next change if no more scans or commands came."""
        timeouts = self._command_expires, self._scan_expires
        return min((time for time in timeouts if time >= after), default=math.inf)

    def remount(self, robot: Profile) -> None:
        config, self._robot, self._scan_expires = self._config, robot, -math.inf
        self._obstacles = LocalObstacles(robot, config)
        reaction_time = _SHARE_OF_REACTION * config.reaction_time
        self._checker = CollisionChecker(robot, config.stop_margin, reaction_time)

    def move(self, odometry: Iterable[Odometry]) -> None:
        self._obstacles.move(odometry)

    def see(self, scan: Scan, now: float) -> None:
        if self._obstacles.see(scan):
            self._scan_expires = now + self._config.scan_timeout

    def offer(self, sender: Driver, command: Command, now: float) -> bool:
        """Take a command, if its sender has the wheel. A player takes the wheel by sending one."""
        if sender is Driver.PLAYER:
            self._driver = sender
        if sender is not self._driver:
            return False
        is_sane = all(map(math.isfinite, command))
        self._wanted = self._robot.within_limits(command, self._max_speed) if is_sane else STOP
        self._command_expires = now + self._config.command_timeout
        return True

    def check(
        self, wanted: Command, odometry: Iterable[Odometry], scan: Scan | None, now: float
    ) -> Command:
        """Do all the steps at once, for a guard in the solver's own process."""
        self.move(odometry)
        if scan is not None:
            self.see(scan, now)
        self.offer(Driver.SOLVER, wanted, now)
        return self.decide(now).command

    def emergency_stop(self) -> None:
        self._is_latched = True

    def release(self) -> None:
        """Hand the wheel back to the solver, and lift the emergency stop. Nothing else does."""
        self._driver, self._is_latched, self._wanted = Driver.SOLVER, False, STOP

    def decide(self, now: float) -> GuardDecision:
        if self._is_latched:
            return GuardDecision(STOP, EMERGENCY)
        if self.hold:
            return GuardDecision(STOP, self.hold)
        if now > self._scan_expires:
            return GuardDecision(STOP, "no usable scan is coming in")
        if now > self._command_expires:
            return GuardDecision(STOP, f"no command is coming from the {self._driver.value}")
        wanted, obstacles = self._wanted, self._obstacles.obstacles
        for option in (wanted, wanted.scaled(0.5), wanted.scaled(0.25), wanted._replace(speed=0.0)):
            in_the_way = (
                obstacles if option.speed > 0 else np.append(obstacles, self._obstacles.behind)
            )
            if self._checker.is_safe(option, in_the_way):
                return GuardDecision(option, "" if option is wanted else WALL_AHEAD)
        return GuardDecision(STOP, WALL_AHEAD)
