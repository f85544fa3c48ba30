"""Lay a scan's features on the known ones, by iterated least squares."""

import numpy as np

from mazebot.core.geometry import Floats, Points, Pose, cross, dot
from mazebot.pilot.slam.deskew import TimedFeatures
from mazebot.pilot.slam.feature_map import FeatureMap
from mazebot.pilot.slam.line_features import MODEL_ERROR, OUTLIER, slants_of
from mazebot.pilot.slam.pose_filter import LAG, SLANT_BIAS, SWEEP_TIME, YAW, Fit, X, Y, pose_of

_ORIGIN = Pose()
_ROUNDS = 6
_CONVERGED = 0.008  # m that the last round moved any feature
_MATCHED = 0.02  # m from a known feature
_SLIP_ERROR = 0.15  # m of error for each metre that two paired features lie apart along a wall
_WITNESSES = 2  # features that must face a direction, to show a move in it
_LEVER = 0.5  # share of the range of the features, at which a turn counts as a move
_FACING = 0.5  # m that such a feature's gap changes for each metre or radian of the move


def fit_scan(
    scan: TimedFeatures, known: FeatureMap, state: Floats, prior: Floats, off: Pose = _ORIGIN
) -> Fit:
    """Pair the features, solve for the state, and repeat. It starts `off` the state's pose."""
    change = np.zeros_like(state)
    change[:3] = off
    for _ in range(_ROUNDS):
        pose = pose_of(state + change)
        placed = scan.retimed(change).moved(pose)
        pairs = known.pair(placed)

        normals = pairs.normals
        seen = pairs.seen
        offsets = placed.points[seen] - pose.position
        closing = dot(normals, scan.velocities[seen] * pose.facing)
        jacobian = np.zeros((len(change), len(seen)))
        jacobian[[X, Y, YAW]] = normals.real, normals.imag, cross(offsets, normals)
        jacobian[[LAG, SWEEP_TIME]] = closing, closing * scan.phases[seen]
        slants = slants_of(offsets, normals) - known.sightings.slants[pairs.known]
        jacobian[SLANT_BIAS] = -slants
        gaps = pairs.gap - (state + change)[SLANT_BIAS] * slants
        telling = jacobian.copy()
        if len(seen):
            telling[:3] -= _only_noise(jacobian[:3], offsets)
        variance = placed.variance[seen] + known.features.variance[pairs.known]
        variance += MODEL_ERROR**2 + (_SLIP_ERROR * pairs.slip) ** 2
        weighted = telling / (variance + (gaps / OUTLIER) ** 2)
        information = prior + weighted @ telling.T
        step = np.linalg.solve(information, -weighted @ gaps - prior @ change)
        change += step
        moved = step @ jacobian
        if np.abs(moved).max(initial=0) < _CONVERGED:
            break
    matched = np.count_nonzero((gaps + moved) ** 2 < _MATCHED**2 + 4 * variance)
    return Fit(change, information, pairs, int(matched), jacobian, weighted)


def weakest_direction(information: Floats) -> Floats:
    """The move, as a unit vector of x, y and yaw, of which a scan shows the least."""
    _, directions = np.linalg.eigh(information)
    return directions[:, 0]


def _only_noise(jacobian: Floats, offsets: Points) -> Floats:
    """The part of a jacobian that seems to show a move along bare walls, and does not.

    Noise tilts the features a little. Taken at its word, that would show a move that never was.
    """
    units = np.array([[1], [1], [_LEVER * np.abs(offsets).mean()]])
    scaled = jacobian / units
    weakest = weakest_direction(scaled @ scaled.T)
    shown = weakest @ scaled
    if np.count_nonzero(np.abs(shown) > _FACING) >= _WITNESSES:
        return np.zeros_like(jacobian)
    return units * np.outer(weakest, shown)
