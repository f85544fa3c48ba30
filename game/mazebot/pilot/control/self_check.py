"""The first moves of a run, which let the pilot check its own senses before it relies on them.

The robot turns a few degrees, creeps 3 cm and stops, so that `MountCheck` has two scans to compare.
That also shows how late the wheels obey. If the scans show too little, as along a bare corridor, it
turns farther and tries again. Then, if the lidar has a blind sector, it turns to look.
"""

import math
from collections.abc import Iterator
from itertools import product

import numpy as np

from mazebot.core.geometry import Points, Pose, no_points
from mazebot.core.outcome import Cause, Outcome, Verdict
from mazebot.pilot.config import PilotConfig
from mazebot.pilot.control.collision_check import CREEPING_MARGIN, CollisionChecker
from mazebot.pilot.slam.frontend import Frontend
from mazebot.robot.mission import AGAINST_A_WALL
from mazebot.robot.signals import STOP, Command

_AGAINST = 0.015  # m
_STRAIGHT_ON = np.linspace(-0.08, 0.08, 5)  # m
_TURN, _TURN_RATE = 0.16, 0.6  # rad, and rad/s
_WIDE_TURN = 0.4  # rad
_CREEP, _CREEP_SPEED = 0.03, 0.1  # m, and m/s
_TRIES = 5
_TRIES_TO_MOVE = 2
_LONGEST_WAIT = 1.5  # s for the robot to come to rest
_LOOKING_RATE = 0.9  # rad/s
_LONGEST_LATENCY = 0.5  # s


class SelfCheck:
    """The driver of the robot until its senses are checked."""

    def __init__(self, slam: Frontend, config: PilotConfig) -> None:
        self.latency = 0.0  # s, as it was measured
        self.verdict: Verdict | None = None
        self._slam = slam
        self._checker = CollisionChecker(slam.robot, config.stop_margin, config.reaction_time)
        self._seconds, self._max_speed = 0.0, math.inf  # since the last scan, and m/s
        self._command = STOP
        self._commands: Iterator[Command] | None = self._check_mount()
        self._turned_to_look: float | None = 0.0  # rad

    @property
    def is_under_way(self) -> bool:
        return self._commands is not None

    def command(self, seconds: float, max_speed: float) -> Command | None:
        """The next command, or None when the mount is checked. It is safe on any mount."""
        self._seconds = seconds
        self._max_speed = max_speed
        if (wanted := next(self._commands or iter(()), None)) is None:
            self._commands = None
            return None
        wanted = self._slam.robot.ramp(self._command, wanted, seconds)
        self._command = self._checker.on_any_mount(wanted, self._feared)
        return self._command

    def look_round(self, seconds: float) -> Command | None:
        """The turn that shows the lidar its blind sector, or None when that is done."""
        blind_angle = self._slam.field_of_view.blind_angle
        if (
            self._turned_to_look is None
            or not blind_angle
            or self._turned_to_look > blind_angle + 0.5
        ):
            self._turned_to_look = None
            return None
        turn_rate = min(_LOOKING_RATE, self._slam.scan_matcher.trusted_turn_rate)
        self._turned_to_look += turn_rate * seconds
        return self._slam.robot.within_limits(Command(0, turn_rate))

    def skip(self) -> None:
        self._commands = self._turned_to_look = None

    @property
    def _feared(self) -> list[Points]:
        slam = self._slam
        return [*slam.mount.possible_walls, slam.pose.to_local(slam.grid.felt.points)]

    def _check_mount(self) -> Iterator[Command]:
        mount = self._slam.mount
        tried = list[Pose]()
        odd_angles = list[float]()
        yield from self._come_to_rest()
        if self._is_against_wall():
            self.verdict = AGAINST_A_WALL
            return
        start = self._slam.odometry.latest.pose
        has_moved = False
        while not mount.is_done and len(tried) < _TRIES and (move := self._safest_move(tried)):
            yield from self._timed(self._make(move))
            tried.append(move)
            has_moved |= start.gap_to(self._slam.odometry.latest.pose) >= _CREEP / 3
            if len(tried) == _TRIES_TO_MOVE and not has_moved:
                break  # the wheels do not obey, and another try would not mend that
            odd_angles += [] if mount.odd_angle is None else [mount.odd_angle]
        if len(odd_angles) > 1 and not mount.is_done:
            yaw = math.remainder(mount.robot.lidar_mount.yaw + odd_angles[-1], math.tau)
            self.verdict = Verdict(
                Outcome.FAULT,
                Cause.WRONG_MOUNT,
                f"the lidar is turned by about {math.degrees(odd_angles[-1]):.0f} degrees from "
                "where the profile or tf has it; measure its yaw, which is about "
                f"{yaw:.1f} rad, and correct lidar_yaw or tf",
            )

    def _make(self, move: Pose) -> Iterator[Command]:
        speed = min(_CREEP_SPEED, self._max_speed)
        yield from self._drive(Command(0, math.copysign(_TURN_RATE, move.yaw)), abs(move.yaw))
        yield from self._drive(Command(math.copysign(speed, move.x), 0), abs(move.x))
        while self._command != STOP:
            yield STOP
        yield from self._come_to_rest()

    def _drive(self, command: Command, amount: float) -> Iterator[Command]:
        """Turn or drive by that amount, counting what the wheels need to stop."""
        robot = self._slam.robot
        part = int(command.speed == 0)
        command = robot.within_limits(command)
        left = amount
        blocked = 0.0  # s
        while self._seconds:
            rate = abs(self._command[part])
            braking = max(map(abs, robot.wheels(self._command))) / robot.wheel_acceleration
            to_go = left - rate * max(0, braking - self._seconds) / 2
            if to_go < 0.1 * amount or not amount:
                return
            yield command.scaled(min(1.0, to_go / abs(command[part] * self._seconds)))
            blocked = blocked + self._seconds if self._command == STOP else 0.0
            if blocked > _LONGEST_WAIT:
                return  # a wall may be in the way
            left -= abs(self._command[part]) * self._seconds

    def _come_to_rest(self) -> Iterator[Command]:
        waited = 0.0
        while not (self._slam.mount.is_at_rest or waited > _LONGEST_WAIT):
            yield STOP
            waited += self._seconds

    def _timed(self, commands: Iterator[Command]) -> Iterator[Command]:
        """Pass the commands on, and measure how much later the odometry does the same."""
        odometry = self._slam.odometry
        robot = self._slam.robot
        stamps = [odometry.latest.stamp]
        asked = [0.0]
        driven = [0.0]
        for command in commands:
            before = odometry.latest
            yield command
            move = before.pose.move_to(odometry.latest.pose)
            stamps.append(odometry.latest.stamp)
            for sums, travel in (
                (asked, self._command.scaled(stamps[-1] - before.stamp)),
                (driven, Command(move.x, move.yaw)),
            ):
                sums.append(
                    sums[-1]
                    + abs(travel.speed)
                    + abs(travel.turn_rate) * robot.wheel_separation / 2
                )
        if asked[-1] and 0.7 < driven[-1] / asked[-1] < 1.4:
            behind = np.array(asked) / asked[-1] - np.array(driven) / driven[-1]
            latency = np.diff(stamps) @ (behind[1:] + behind[:-1]) / 2
            self.latency = float(np.clip(latency, 0, _LONGEST_LATENCY))

    def _safest_move(self, tried: list[Pose]) -> Pose | None:
        """A move with room on any mount, or else a new one with room on the likeliest.

        The second kind is slowed down or cut short on the way, as any mount requires.
        """
        slam = self._slam
        if slam.filtered is None:
            return None
        likeliest = slam.robot.lidar_mount.to_world(slam.filtered.walls)
        moves = [move for move in self._moves_after(tried) if self._is_clear(move, likeliest)]
        feared = self._feared
        safe = (move for move in moves if all(self._is_clear(move, walls) for walls in feared))
        return next(safe, None) or min(moves, key=tried.count, default=None)

    def _moves_after(self, tried: list[Pose]) -> list[Pose]:
        """The turns and creeps to choose from, the best first."""
        # Far walls are noisy, so each new try goes farther if there is room.
        creeps = [_CREEP * min(len(tried) + 1, 3), _CREEP]
        creeps += [] if self._slam.field_of_view.blind_angle else [-_CREEP]
        small = [Pose(x, 0, yaw) for x, yaw in product(creeps, (_TURN, -_TURN))]
        small += [Pose(x) for x in creeps]
        # It must head for a corridor's side, so it keeps turning the same way.
        turn = math.copysign(_WIDE_TURN, sum(move.yaw for move in tried))
        wide = [Pose(x, 0, times * turn) for times in (1, 2, 3, 4, -2, -4) for x in creeps]
        to_find_room = [Pose(yaw=2 * turn)]
        return wide + to_find_room + small if tried else small + wide + to_find_room

    def _is_against_wall(self) -> bool:
        """Whether a wall is so near that a turn may touch it, even after a short straight move."""
        robot = self._slam.robot
        filtered = self._slam.filtered
        walls = robot.lidar_mount.to_world(filtered.walls) if filtered else no_points()
        gaps = robot.distance_to(walls - _STRAIGHT_ON[:, None]).min(axis=1, initial=1)
        return bool(gaps.max() < _AGAINST)

    def _is_clear(self, move: Pose, obstacles: Points) -> bool:
        """Whether there is room for the move, and for a fifth more."""
        robot = self._slam.robot
        near = obstacles[np.abs(obstacles) < robot.swept_radius + 5 * _CREEP]
        steps = math.ceil(abs(move.yaw) / _TURN) + 1
        poses = [Pose(yaw=yaw) for yaw in np.linspace(0, 1.2 * move.yaw, steps)]
        poses.append(poses[-1].then(Pose(1.2 * move.x)))
        gaps = robot.distance_to(np.array([pose.to_local(near) for pose in poses]))
        return bool((gaps[1:] >= min(gaps[0].min(initial=1) - 0.001, CREEPING_MARGIN)).all())
