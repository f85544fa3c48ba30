"""Find the lidar's move between two scans from the scans alone, and how sure that is."""

import math
from typing import NamedTuple

import numpy as np

from mazebot.core.geometry import Floats, Pose, cross
from mazebot.pilot.slam.feature_map import FeatureMap
from mazebot.pilot.slam.line_features import MODEL_ERROR, OUTLIER, LineFeatures
from mazebot.pilot.slam.scan_fit import weakest_direction

MOST_MOVE = 0.15  # m over which two scans can still be matched
MOST_TURN = 0.7  # rad, likewise

_PRIOR = np.diag(np.array([MOST_MOVE, MOST_MOVE, MOST_TURN]) ** -2)
_ROUNDS = 8
_SLIP_ERROR = 0.05  # m of error for each metre that two paired features lie apart along a wall
_ENOUGH = 6  # features that fit
_WITNESSES = 3  # features that must face a direction, to show a move in it
_FACING = 0.4  # m that such a feature's gap changes for each metre or radian of the move
_FIXED = 1e8  # 1/m², as the weight of what must not change


class Motion(NamedTuple):
    """The lidar's move between two scans, as the scans alone show it."""

    move: Pose
    covariance: Floats
    support: float  # the number of features that fit


def motion_between(
    first: LineFeatures, second: LineFeatures, turn: float, reach: float
) -> Motion | None:
    """Match two scans, or return None if they do not fit.

    The lidar turned by about `turn` radians, one way or the other, and moved at most `reach` m.
    """
    known = FeatureMap(first)
    known.look_from(0j, math.inf)
    motions = (_match(known, second, sign * turn, reach) for sign in (1, -1))
    motion = max(motions, key=lambda motion: motion.support)
    return motion if motion.support >= max(_ENOUGH, len(second) / 3) else None


def _match(first: FeatureMap, features: LineFeatures, turn: float, reach: float) -> Motion:
    """Match the features to the first scan's, starting from that turn."""
    state = np.array([0, 0, turn])
    for _ in range(_ROUNDS):
        pose = Pose(*state)
        placed = features.moved(pose)
        pairs = first.pair(placed)
        lever = cross(placed.points[pairs.seen] - pose.position, pairs.normals)
        jacobian = np.array([pairs.normals.real, pairs.normals.imag, lever])
        variance = placed.variance[pairs.seen] + first.features.variance[pairs.known]
        variance += MODEL_ERROR**2 + (_SLIP_ERROR * pairs.slip) ** 2
        weights = 1 / (variance + (pairs.gap / OUTLIER) ** 2)
        information = _PRIOR + (jacobian * weights) @ jacobian.T
        unseen = _unseen_direction(information, jacobian)
        information += _FIXED * np.outer(unseen, unseen)
        state = state - np.linalg.solve(information, jacobian @ (weights * pairs.gap))
    covariance = np.linalg.inv(information) + (2 * reach) ** 2 * np.outer(unseen, unseen)
    return Motion(Pose(*state), covariance, float(weights @ variance))


def _unseen_direction(information: Floats, jacobian: Floats) -> Floats:
    """The direction in which a move does not show, as along a bare corridor, or else zeros.

    Noise tilts the features a little. Taken at its word, that would show a move that never was.
    """
    weakest = weakest_direction(information)
    witnesses = np.count_nonzero(np.abs(weakest @ jacobian) > _FACING)
    return weakest if witnesses < _WITNESSES else np.zeros(3)
