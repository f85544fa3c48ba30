"""Check how the lidar is mounted, by comparing what the scans did with what the wheels did.

It takes two scans, each made while the robot stood still, with a small move between them. Scans
made on the move would not do, since the lidar's timing is not yet known.
"""

import cmath
import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mazebot.geometry import Floats, Pose, cross, wrap
from mazebot.pilot.perception.scan_filter import FilteredScan
from mazebot.pilot.slam.line_features import FeatureMap, LineFeatures, extract_features
from mazebot.pilot.slam.odometry_buffer import OdometryBuffer
from mazebot.robot.profile import Profile

_STILL_FOR = 0.22  # s; the longest sweep
_STILL, _STILL_TURN = 0.003, 0.012  # m and rad
_LEAST_MOVE, _LEAST_TURN = 0.018, 0.08  # m and rad
_MOST_MOVE, _MOST_TURN = 0.15, 0.7  # m and rad, over which two scans can still be matched
_PRIOR = np.diag(np.array([_MOST_MOVE, _MOST_MOVE, _MOST_TURN]) ** -2)
_ROUNDS = 8
_MODEL_ERROR, _OUTLIER = 0.004, 2.5  # m, and deviations
_WHEEL_ERROR, _TURN_ERROR = 0.003, 0.02  # m and rad
_CLEARLY, _NO_FIT = 12.0, 30.0  # squared deviations
_ENOUGH = 6  # features


class _Motion(NamedTuple):
    """The lidar's move between two scans, as the scans alone show it."""

    move: Pose
    covariance: Floats
    support: float  # the number of features that fit


class MountCheck:
    """The test of a profile's lidar mount. `robot` is the profile with the mount that it found."""

    def __init__(self, robot: Profile, odometry: OdometryBuffer) -> None:
        self.robot = robot
        self.knows_yaw = self.knows_side_up = False
        self.odd_angle: float | None = None  # rad; the mount is off by this, not by a quarter turn
        self.is_at_rest = False
        self.turn_error = 0.0  # rad that the robot turned more than its odometry, in the test
        self._odometry = odometry
        self._first: tuple[Pose, FeatureMap] | None = None

    @property
    def is_done(self) -> bool:
        return self.knows_yaw and self.knows_side_up

    def see(self, filtered: FilteredScan) -> bool:
        """Take a scan that was filtered for `robot`. Returns whether that has now changed."""
        self.is_at_rest = self.is_done or self._stood_still(filtered.stamp)
        if self.is_done or not self.is_at_rest:
            return False
        wheels, before = self._odometry.latest.pose, self.robot
        move = self._first[0].move_to(wheels) if self._first else None
        is_in_reach = move and abs(move.position) < _MOST_MOVE and abs(move.yaw) < _MOST_TURN
        if move and abs(move.position) < _LEAST_MOVE and abs(move.yaw) < _LEAST_TURN:
            return False
        features, _ = extract_features(filtered.returns, filtered.returns.points, 0j)
        if self._first and move and is_in_reach:
            self._compare(self._first[1], features, move)
        else:
            self._first = wheels, FeatureMap(features)
        if self.robot is not before:
            self._first, self.is_at_rest = None, self.is_done
        return self.robot is not before

    def _stood_still(self, stamp: float) -> bool:
        odometry = self._odometry
        move = odometry.pose_at(odometry.own_time(stamp) - _STILL_FOR).move_to(odometry.latest.pose)
        return abs(move.position) < _STILL and abs(move.yaw) < _STILL_TURN

    def _compare(self, first: FeatureMap, features: LineFeatures, wheels: Pose) -> None:
        first.look_from(0j, math.inf)
        motions = (_motion(first, features, sign * wheels.yaw) for sign in (1, -1))
        move, covariance, support = max(motions, key=lambda motion: motion.support)
        if support < max(_ENOUGH, len(features) / 3):
            return
        variance = covariance[2, 2] + _TURN_ERROR**2
        as_told, mirrored = ((move.yaw - s * wheels.yaw) ** 2 / variance for s in (1, -1))
        has_turned = 0.5 < abs(move.yaw) / max(abs(wheels.yaw), _LEAST_TURN) < 1.5
        self.knows_side_up |= has_turned and abs(as_told - mirrored) > _CLEARLY
        is_mirrored = has_turned and as_told > mirrored + _CLEARLY
        self.turn_error = ((-move.yaw if is_mirrored else move.yaw) - wheels.yaw) * has_turned
        if is_mirrored:
            is_upside_down = not self.robot.lidar_is_upside_down
            self.robot = replace(self.robot, lidar_is_upside_down=is_upside_down)
        if self.knows_side_up or abs(wheels.yaw) < _LEAST_TURN:
            self._compare_direction(move.position, covariance[:2, :2], wheels, is_mirrored)

    def _compare_direction(
        self, seen: complex, covariance: Floats, wheels: Pose, is_mirrored: bool
    ) -> None:
        mount = self.robot.lidar_mount
        expected = mount.move_to(wheels.then(mount)).position
        if abs(expected) < _LEAST_MOVE:
            return
        options = expected * np.array([1, -1j, -1, 1j])  # if the lidar is turned by 0 to 3 quarters
        errors = (options.conjugate() if is_mirrored else options) - seen
        columns = np.array([errors.real, errors.imag])
        doubt = covariance + np.eye(2) * (_WHEEL_ERROR**2 + (0.05 * abs(expected)) ** 2)
        misfits = (columns * np.linalg.solve(doubt, columns)).sum(axis=0)
        best, second = np.argsort(misfits)[:2]
        self.odd_angle = None
        if misfits[best] > _NO_FIT:
            if 0.7 < abs(seen / expected) < 1.3:  # or else the wheels have slipped
                self.odd_angle = cmath.phase(expected / (seen.conjugate() if is_mirrored else seen))
        elif misfits[second] > misfits[best] + _CLEARLY:
            self.knows_yaw = self.knows_side_up
            if best:
                turned = mount._replace(yaw=wrap(mount.yaw + best * math.pi / 2))
                self.robot = replace(self.robot, lidar_mount=turned)


def _motion(first: FeatureMap, features: LineFeatures, turn: float) -> _Motion:
    """Match the features to the first scan's, starting from that turn."""
    state = np.array([0, 0, turn])
    for _ in range(_ROUNDS):
        pose = Pose(*state)
        placed = features.moved(pose)
        pairs = first.pair(placed)
        lever = cross(placed.points[pairs.seen] - pose.position, pairs.normals)
        jacobian = np.array([pairs.normals.real, pairs.normals.imag, lever])
        variance = placed.variance[pairs.seen] + first.features.variance[pairs.known]
        variance += _MODEL_ERROR**2 + (0.05 * pairs.slip) ** 2
        weights = 1 / (variance + (pairs.gap / _OUTLIER) ** 2)
        information = _PRIOR + (jacobian * weights) @ jacobian.T
        state = state - np.linalg.solve(information, jacobian @ (weights * pairs.gap))
    return _Motion(Pose(*state), np.linalg.inv(information), float(weights @ variance))
