"""Check how the lidar is mounted, by comparing what the scans did with what the wheels did.

Eight mounts are possible at first: any quarter turn from the profile's, either way up. Two scans
with a small move between them rule some out. The move that the scans show tells the yaw, and their
turn tells which side is up. Along a bare corridor they cannot tell ahead from behind.

Scans made while the robot stands still are believed at once. Those made on the move are less exact,
since the lidar's timing is not known, so two comparisons in a row must agree.
"""

import cmath
import math
from collections import deque
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mazebot.core.geometry import Floats, Points, Pose, wrap
from mazebot.pilot.perception.scan_filter import FilteredScan
from mazebot.pilot.slam.line_features import LineFeatures, extract_features
from mazebot.pilot.slam.odometry_buffer import OdometryBuffer
from mazebot.pilot.slam.possible_walls import PossibleWalls
from mazebot.pilot.slam.posts import FEWEST_POSTS, extract_posts
from mazebot.pilot.slam.scan_motion import MOST_MOVE, MOST_TURN, Motion, motion_between
from mazebot.robot.profile import Profile

_SWEEP = 0.22  # s; the longest
_TIMING = 0.1  # s by which the middle of a sweep may be off
_STILL = 0.003  # m that a robot at rest may seem to move during a sweep
_STILL_TURN = 0.012  # rad, likewise
_LEAST_MOVE = 0.018  # m that two scans can show
_LEAST_TURN = 0.08  # rad, likewise
_STRIDE = 0.05  # m between two scans that are compared on the move
_STRIDE_TURN = 0.2  # rad, likewise
_WHEEL_ERROR = 0.003  # m
_TURN_ERROR = 0.02  # rad
_SCALE_ERROR = 0.05  # share of a move
_BEND = 0.02  # m of error for each rad/s of turning, which bends a scan

# A misfit is an error in squared standard deviations.
_CLEARLY = 12.0  # more misfit than the best mount has, which rules a mount out
_NO_FIT = 30.0  # misfit at which not even the best mount explains the scans
_NO_FIT_ON_THE_MOVE = 9.0


class _Look(NamedTuple):
    """A scan's features, the odometry at that time, and how fast the robot went."""

    features: LineFeatures
    wheels: Pose
    speed: float  # m/s
    turn_rate: float  # rad/s


class MountCheck:
    """The test of a profile's lidar mount."""

    def __init__(self, robot: Profile, odometry: OdometryBuffer) -> None:
        self.possible = _every_mount(robot)  # the likeliest first
        self.odd_angle: float | None = None  # rad; the mount is off by this, not by a quarter turn
        self.is_at_rest = False
        self.turn_error = 0.0  # rad that the robot turned more than its odometry, in the test
        self.walls = PossibleWalls(robot)
        self._told = robot
        self._odometry = odometry
        self._standing: _Look | None = None
        self._passing: deque[_Look] = deque(maxlen=2)  # a stride apart
        self._suspects: list[Profile] = []  # one comparison on the move spoke against these

    @property
    def robot(self) -> Profile:
        """The profile with the likeliest mount."""
        return self.possible[0]

    @property
    def is_done(self) -> bool:
        return len(self.possible) == 1

    @property
    def possible_walls(self) -> list[Points]:
        """The nearby walls in the robot's frame, for each mount that is still in question."""
        views = [] if self.is_done else self.walls.views(self.possible)
        return [self._wheels.to_local(view) for view in views]

    @property
    def _wheels(self) -> Pose:
        return self._odometry.latest.pose if self._odometry else Pose()

    def see(self, filtered: FilteredScan) -> bool:
        """Take a scan that was filtered for `robot`. Returns whether that has now changed."""
        before = self.robot
        if self._odometry and not self.is_done:
            self._look(filtered)
        if self.is_done:
            self.is_at_rest = True
        else:
            self.walls.see(filtered, before, self._wheels, self.possible)
        if self.robot is not before:
            self._standing = None
            self._passing.clear()
            self.is_at_rest = self.is_done
        return self.robot is not before

    def _look(self, filtered: FilteredScan) -> None:
        """Compare the scan with earlier ones, if the robot has stopped or has gone a stride."""
        odometry = self._odometry
        time = odometry.own_time(filtered.stamp)
        sweep = odometry.pose_at(time - _SWEEP).move_to(self._wheels)
        was_at_rest = self.is_at_rest
        self.is_at_rest = abs(sweep.position) < _STILL and abs(sweep.yaw) < _STILL_TURN
        wheels = self._wheels if self.is_at_rest else odometry.pose_at(time - _TIMING / 2)
        has_stopped = self.is_at_rest and not was_at_rest
        if not (has_stopped or self._has_gone_a_stride(wheels)):
            return
        features, _ = extract_features(filtered.returns, filtered.returns.points, 0j)
        posts, _ = extract_posts(filtered, filtered.returns.points, 0j)
        if len(posts) > max(len(features), 2 * FEWEST_POSTS):
            features += posts
        look = _Look(features, wheels, sweep.x / _SWEEP, sweep.yaw / _SWEEP)
        earlier = [one for one in self._passing if _can_compare(one, look)]
        if has_stopped and self._standing and _can_compare(self._standing, look):
            self._compare(self._standing, look, is_exact=True)
        elif earlier:
            self._compare(earlier[0], look, is_exact=False)
        self._passing.append(look)
        if has_stopped and (not self._standing or _has_moved(self._standing, look)):
            self._standing = look

    def _has_gone_a_stride(self, wheels: Pose) -> bool:
        if not self._passing:
            return True
        return _is_beyond(self._passing[-1].wheels.move_to(wheels), _STRIDE, _STRIDE_TURN)

    def _compare(self, first: _Look, second: _Look, *, is_exact: bool) -> None:
        """Rule out the mounts on which the move between two scans would have looked different."""
        wheels = first.wheels.move_to(second.wheels)
        swing = abs(self.robot.lidar_mount.position) * abs(wheels.yaw)
        reach = abs(wheels.position) + swing + _LEAST_MOVE
        motion = motion_between(first.features, second.features, wheels.yaw, reach)
        if motion is None:
            return
        upright = self._fitting_the_turn(first, second, motion)
        sides = {robot.lidar_is_upside_down for robot in upright}
        turn_error = 0.0
        if len(sides) == 1:
            sign = -1 if _is_flipped(upright[0], self.robot) else 1
            turn_error = sign * motion.move.yaw - wheels.yaw
        fitting = self._fitting_the_move(first, second, motion, upright, turn_error, is_exact)
        if len(fitting) == len(self.possible):
            return
        misfits = [robot for robot in self.possible if robot not in fitting]
        ruled_out = [robot for robot in misfits if is_exact or robot in self._suspects]
        self.possible = [robot for robot in self.possible if robot not in ruled_out]
        self.turn_error = turn_error if is_exact else 0.0
        self._suspects = misfits

    def _fitting_the_turn(self, first: _Look, second: _Look, motion: Motion) -> list[Profile]:
        """The possible mounts whose side up agrees with the turn that the scans show."""
        seen = motion.move.yaw
        turned = first.wheels.move_to(second.wheels).yaw
        is_about_as_large = 0.5 < abs(seen) / max(abs(turned), _LEAST_TURN) < 1.5
        if not is_about_as_large:
            return self.possible
        variance = motion.covariance[2, 2] + _TURN_ERROR**2
        variance += (_TIMING * (second.turn_rate - first.turn_rate)) ** 2
        misfits = []
        for robot in self.possible:
            expected = -turned if _is_flipped(robot, self.robot) else turned
            misfits.append((seen - expected) ** 2 / variance)
        return _best(self.possible, misfits)

    def _fitting_the_move(
        self,
        first: _Look,
        second: _Look,
        motion: Motion,
        mounts: list[Profile],
        turn_error: float,
        is_exact: bool,
    ) -> list[Profile]:
        """Those of the mounts whose yaw agrees with the move that the scans show."""
        wheels = first.wheels.move_to(second.wheels)
        distance = abs(wheels.position)
        if distance < _LEAST_MOVE:
            return mounts
        turning = abs(first.turn_rate) + abs(second.turn_rate)
        errors = (
            _WHEEL_ERROR,
            distance * math.hypot(_SCALE_ERROR, turn_error),
            turning * _BEND,
            (second.speed - first.speed) * _TIMING,
        )
        doubt = motion.covariance[:2, :2] + np.eye(2) * math.hypot(*errors) ** 2
        seen = motion.move.position
        misfits = [_misfit(self._lidars_move(robot, wheels) - seen, doubt) for robot in mounts]
        on_the_spot = Pose(yaw=wheels.yaw)
        if_slipping = min(
            _misfit(self._lidars_move(robot, on_the_spot) - seen, doubt) for robot in mounts
        )
        if is_exact:
            self.odd_angle = None
        most_misfit = _NO_FIT if is_exact else _NO_FIT_ON_THE_MOVE
        if min(misfits) <= most_misfit:
            # Slipping wheels look like a move along a corridor, and must not overrule the profile.
            best = _best(mounts, misfits)
            has_moved = if_slipping > min(misfits) + _CLEARLY / 2
            return best if has_moved or self._told in best else mounts
        # No quarter turn fits. If the move has the right length, the lidar is at an odd angle.
        expected = self._lidars_move(mounts[0], wheels)
        is_about_as_long = 0.7 * abs(expected) < abs(seen) < 1.3 * abs(expected)
        if is_exact and is_about_as_long:
            angle = cmath.phase(expected / seen)
            self.odd_angle = -angle if _is_flipped(mounts[0], self.robot) else angle
        return mounts

    def _lidars_move(self, robot: Profile, wheels: Pose) -> complex:
        """How the scans would show that move of the wheels, if the lidar were mounted so."""
        mount = robot.lidar_mount
        move = mount.move_to(wheels.then(mount)).position
        return move.conjugate() if _is_flipped(robot, self.robot) else move


def _every_mount(robot: Profile) -> list[Profile]:
    """The profile itself, and then its seven copies with the lidar turned or upside down."""
    mount = robot.lidar_mount
    yaws = [mount.yaw]
    yaws += [wrap(mount.yaw + quarters * math.pi / 2) for quarters in (1, 2, 3)]
    mounts = [
        replace(robot, lidar_mount=mount._replace(yaw=yaw), lidar_is_upside_down=is_upside_down)
        for is_upside_down in (robot.lidar_is_upside_down, not robot.lidar_is_upside_down)
        for yaw in yaws
    ]
    return [robot, *mounts[1:]]


def _is_flipped(robot: Profile, other: Profile) -> bool:
    return robot.lidar_is_upside_down != other.lidar_is_upside_down


def _is_beyond(move: Pose, metres: float, radians: float) -> bool:
    return abs(move.position) >= metres or abs(move.yaw) >= radians


def _has_moved(first: _Look, second: _Look) -> bool:
    return _is_beyond(first.wheels.move_to(second.wheels), _LEAST_MOVE, _LEAST_TURN)


def _can_compare(first: _Look, second: _Look) -> bool:
    is_too_far = _is_beyond(first.wheels.move_to(second.wheels), MOST_MOVE, MOST_TURN)
    return _has_moved(first, second) and not is_too_far


def _misfit(error: complex, covariance: Floats) -> float:
    """The error in squared standard deviations."""
    column = np.array([error.real, error.imag])
    return float(column @ np.linalg.solve(covariance, column))


def _best(mounts: list[Profile], misfits: list[float]) -> list[Profile]:
    """The mounts that are not clearly worse than the best."""
    limit = min(misfits) + _CLEARLY
    return [robot for robot, misfit in zip(mounts, misfits, strict=True) if misfit <= limit]
