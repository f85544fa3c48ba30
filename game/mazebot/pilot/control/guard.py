"""The guard: the last check on a command, whoever drives. Times are seconds on any one clock."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from mazebot.core.errors import require_between
from mazebot.core.geometry import Pose
from mazebot.pilot.config import DEFAULT_CONFIG, PilotConfig
from mazebot.pilot.control.collision_check import CollisionChecker
from mazebot.pilot.control.local_obstacles import LocalObstacles
from mazebot.pilot.control.recent_touches import RecentTouches
from mazebot.pilot.perception.empty_scans import SEARCH_SPEED
from mazebot.robot import holds
from mazebot.robot.hazards import Hazard
from mazebot.robot.holds import Hold, HoldCause
from mazebot.robot.profile import Profile
from mazebot.robot.signals import STOP, Command, Driver, Odometry, Scan

_SHARE_OF_REACTION = 0.75  # less than the pilot allows itself, so that it is seldom overruled
_AFTER_A_TOUCH = 0.5  # s at a standstill
_SEARCHING = Hold(HoldCause.MOUNT_UNCHECKED, "it must go slowly until the lidar has seen something")


class GuardDecision(NamedTuple):
    """The command that the guard lets through, and why if it is not the one asked for."""

    command: Command
    hold: Hold | None = None


class Guard:
    """A collision monitor and watchdog between the drivers and the wheels. It needs no map."""

    def __init__(
        self, robot: Profile, max_speed: float = math.inf, config: PilotConfig = DEFAULT_CONFIG
    ) -> None:
        self.outside_hold: Hold | None = None  # while this is set, nothing moves
        self._config = config
        self.limit_speed(max_speed)
        self.remount(robot)
        self.has_wheel = Driver.SOLVER  # whose commands it takes, even while nothing may move
        self.is_stopped = False  # by the emergency stop
        self._wanted = STOP
        self._command_expires = -math.inf
        self._stands_until = -math.inf

    @property
    def driver(self) -> Driver:
        """Who may move the robot now."""
        if self.is_stopped or self.outside_hold:
            return Driver.NOBODY
        return self.has_wheel

    @property
    def pose(self) -> Pose:
        """The robot's pose by its odometry."""
        return self._obstacles.pose

    def limit_speed(self, max_speed: float) -> None:
        require_between("max_speed", max_speed, 0.01, math.inf, "m/s")
        self._max_speed = max_speed

    def next_timeout(self, after: float) -> float:
        """When the decision would next change if no more scans or commands came."""
        timeouts = self._command_expires, self._scan_expires
        return min((time for time in timeouts if time >= after), default=math.inf)

    def remount(self, robot: Profile) -> None:
        """Take a profile with another lidar mount, and forget all that was placed by the old."""
        config = self._config
        self._robot = robot
        self._scan_expires = -math.inf
        self._touches = RecentTouches()
        self._obstacles = LocalObstacles(robot, config)
        reaction_time = _SHARE_OF_REACTION * config.reaction_time
        self._checker = CollisionChecker(robot, config.stop_margin, reaction_time)

    def move(self, odometry: Iterable[Odometry]) -> None:
        self._obstacles.move(odometry)

    def see(self, scan: Scan, now: float) -> None:
        """Take a scan. One from a blind lidar does not put off the time-out."""
        if self._obstacles.see(scan):
            self._scan_expires = now + self._config.scan_timeout

    def feel(self, hazards: Iterable[Hazard], now: float) -> None:
        """Stop on anything new that the base has felt, and keep off that spot."""
        nearby = self._obstacles
        self._touches.forget_old(nearby.pose.position, now)
        for hazard in hazards:
            pose = nearby.pose.then(nearby.odometry.move_back_to(hazard.stamp))
            if self._touches.feel(hazard, self._robot, pose, now):
                self._stands_until = now + _AFTER_A_TOUCH
                nearby.empty_scans.end_search()

    def offer(self, sender: Driver, command: Command, now: float) -> bool:
        """Take a command, if its sender has the wheel. A player takes the wheel by sending one."""
        if sender is Driver.PLAYER:
            self.has_wheel = sender
        if sender is not self.has_wheel:
            return False
        if all(map(math.isfinite, command)):
            self._wanted = self._robot.within_limits(command, self._max_speed)
        else:
            self._wanted = STOP
        self._command_expires = now + self._config.command_timeout
        return True

    def check(
        self,
        wanted: Command,
        odometry: Iterable[Odometry],
        scan: Scan | None,
        now: float,
        hazards: Iterable[Hazard] = (),
    ) -> Command:
        """Do all the steps at once, for a guard in the solver's own process."""
        self.move(odometry)
        self.feel(hazards, now)
        if scan is not None:
            self.see(scan, now)
        self.offer(Driver.SOLVER, wanted, now)
        return self.decide(now).command

    def emergency_stop(self) -> None:
        self.is_stopped = True

    def release(self) -> None:
        """Hand the wheel back to the solver, and lift the emergency stop. Nothing else does."""
        self.has_wheel = Driver.SOLVER
        self.is_stopped = False
        self._wanted = STOP

    def decide(self, now: float) -> GuardDecision:
        """The command for the wheels."""
        decision = self._by_the_rules(now)
        self._obstacles.empty_scans.command = decision.command
        return decision

    def _by_the_rules(self, now: float) -> GuardDecision:
        """The first rule that applies stops the robot, or slows it."""
        if self.is_stopped:
            return GuardDecision(STOP, holds.EMERGENCY_STOP)
        if self.outside_hold:
            return GuardDecision(STOP, self.outside_hold)
        if now > self._scan_expires:
            return GuardDecision(STOP, holds.NO_SCAN)
        if now > self._command_expires:
            problem = f"no command is coming from the {self.has_wheel.value}"
            return GuardDecision(STOP, Hold(HoldCause.NO_COMMAND, problem))
        if now < self._stands_until:
            return GuardDecision(STOP, holds.TOUCHED)
        if (
            abs(self._wanted.speed) > SEARCH_SPEED
            and not self._obstacles.empty_scans.is_lidar_proved
        ):
            slow = self._clear_of_obstacles(self._robot.within_limits(self._wanted, SEARCH_SPEED))
            return slow._replace(hold=slow.hold or _SEARCHING)
        return self._clear_of_obstacles(self._wanted)

    def _clear_of_obstacles(self, wanted: Command) -> GuardDecision:
        """Slow the command down, or else turn on the spot, or else stop."""
        if wanted == STOP:
            return GuardDecision(STOP)
        nearby = self._obstacles
        obstacles = nearby.obstacles
        touched = nearby.pose.to_local(self._touches.points)
        turn_only = wanted._replace(speed=0.0)
        hold = None
        for option in [*self._checker.slower(wanted), turn_only]:
            in_the_way = obstacles if option.speed > 0 else np.append(obstacles, nearby.behind)
            if not self._checker.is_safe(option, in_the_way):
                hold = holds.WALL_AHEAD
                continue
            if not self._checker.is_safe(option, touched):
                hold = holds.TOUCHED
                continue
            allowed = self._checker.on_any_mount(option, nearby.possible_walls)
            if allowed != option:
                hold = hold or holds.MOUNT_UNCHECKED
            if allowed != STOP:
                return GuardDecision(allowed, hold)
        return GuardDecision(STOP, hold)
