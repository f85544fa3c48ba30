"""The Kalman filter that carries the robot's pose from one scan to the next.

Besides the pose it learns six things that the pilot is not told and that differ between robots:

- `lag`: how long after its stamp the middle of a sweep was measured;
- `sweep_time`: how long a sweep takes, negative if the array runs against time. A 5 Hz lidar on a
  turning robot bends the scene by 20 degrees, and a simulated one not at all;
- `scale`: how far the robot goes for a metre of odometry, which is all that it has to go by
  halfway down a long corridor;
- `turn_scale`: how far it turns for a radian of odometry, which is much less on a carpet;
- `yaw_drift`: how fast the odometry turns when the robot does not. Unlearnt, a little of it leaks
  into the map with every scan, and bends long corridors;
- `slant_bias`: how much nearer the walls seem at a slant, where beams meet only their bumps. A
  centimetre of it bends the way along one wall by a degree in seven metres.
"""

from typing import NamedTuple

import numpy as np

from mazebot.core.geometry import Floats, Points, Pose, dot
from mazebot.pilot.slam.line_features import MODEL_ERROR, Correspondences, LineFeatures
from mazebot.pilot.slam.position_doubt import Doubt, Noise

# The parts of the state, in m, m, rad, s, s, m/m, rad/rad, rad/s and m
X, Y, YAW, LAG, SWEEP_TIME, _SCALE, _TURN_SCALE, _YAW_DRIFT, SLANT_BIAS = range(9)
_SLIP = np.array([0.05, 0.05, 0.1, 0, 0, 0, 0, 0, 0])  # deviations of one step that went wrong

_INITIAL_DEVIATION = np.array([1e-4, 1e-4, 1e-4, 0.08, 0.15, 0.03, 0.06, 0.003, 0.02])
_WANDER = [5e-4, 2e-4, 1e-4, 2e-4, 1e-5, 3e-4]  # deviations that each step adds to the learnt parts
_GYRO_NOISE = 0.001  # rad of deviation after one second
_LIDAR_BIAS = 0.0025  # m/m and rad by which all its ranges and bearings may be off, unnoticed
_STANDING = 0.002  # m and rad in one step
_AT_REST = 0.05  # share of the usual error, so that passing legs do not drag a standing robot along
_SCALE_LIMITS = (0.9, 1.1)
_TURN_SCALE_LIMITS = (0.7, 1.3)

# The filter allows for a bad day. These shares of its deviations give the true errors, as measured
# against the simulator's ground truth.
_OF_ODOMETRY = 0.25
_OF_FEATURES = 0.27


class Fit(NamedTuple):
    """One way to lay a scan on the known features."""

    change: Floats  # of the state
    information: Floats  # the inverse of its covariance
    pairs: Correspondences
    matched: int  # those of the paired features that lie on the known one
    jacobian: Floats  # of their gaps
    weighted: Floats  # the same, by how far each gap is believed

    @property
    def paired(self) -> int:
        return len(self.pairs.seen)


def delays(state: Floats, phases: Floats) -> Floats:
    """The seconds from a scan's stamp until each of its beams was measured."""
    return state[LAG] + state[SWEEP_TIME] * phases


def pose_of(state: Floats) -> Pose:
    return Pose(*state[:3].tolist())


class PoseFilter:
    """The state, its covariance among the known walls, and samples of its whole error."""

    def __init__(self, start: Pose) -> None:
        self.state = np.array([*start, 0, 0, 1.0, 1.0, 0, 0])
        self.covariance = np.diag(_INITIAL_DEVIATION**2)
        self._noise = Noise()
        self.errors = self._noise(_INITIAL_DEVIATION)
        too_long, askew = self._noise(np.full(2, _LIDAR_BIAS))
        self._biases = too_long + 1j * askew

    @property
    def pose(self) -> Pose:
        return pose_of(self.state)

    @property
    def doubt(self) -> Doubt:
        x, y = self.errors[:2]
        return Doubt.of(x + 1j * y + self._biases * self.pose.position)

    @property
    def local_doubt(self) -> Doubt:
        """The doubt of the position among the known walls, wherever those truly are."""
        (xx, xy), (_, yy) = self.covariance[:2, :2].tolist()
        return Doubt.of_moments(xx + yy, complex(xx - yy, 2 * xy))

    @property
    def timing_doubt(self) -> float:
        """The standard deviation of the lidar's timing, in seconds."""
        return float(np.sqrt(self.covariance[LAG, LAG] + self.covariance[SWEEP_TIME, SWEEP_TIME]))

    def prior(self, slips: float = 0.0) -> Floats:
        """The information that it has, if so many steps have gone wrong."""
        return np.linalg.inv(self.covariance + np.diag((slips * _SLIP) ** 2))

    def predict(self, move: Pose, seconds: float) -> None:
        """The filter's first half: follow the odometry's move, and grow less sure."""
        step = move.position * self.pose.facing
        scaled = step * self.state[_SCALE]
        turn = move.yaw * self.state[_TURN_SCALE] - self.state[_YAW_DRIFT] * seconds
        self.state[:3] += scaled.real, scaled.imag, turn
        jacobian = np.eye(len(self.state))
        jacobian[:2, YAW] = -scaled.imag, scaled.real
        jacobian[:2, _SCALE] = step.real, step.imag
        jacobian[YAW, _TURN_SCALE] = move.yaw
        jacobian[YAW, _YAW_DRIFT] = -seconds
        # The odometry's error: a little at each step, some for each metre, some for each radian
        jolt = 1.0 if abs(step) > _STANDING or abs(move.yaw) > _STANDING else _AT_REST
        slide = 0.001 * jolt + 0.03 * abs(step) + 0.01 * abs(move.yaw)  # m
        swing = 0.002 * np.sqrt(jolt) + 0.03 * abs(step) + 0.06 * abs(move.yaw)  # rad
        deviations = np.array([slide, slide, swing, *_WANDER])
        self.covariance = jacobian @ self.covariance @ jacobian.T + np.diag(deviations**2)
        self.errors = jacobian @ self.errors + self._noise(_OF_ODOMETRY * deviations)

    def correct(self, fit: Fit, features: LineFeatures, of_known: Points) -> None:
        """The filter's second half: take the fit's change, and grow more sure."""
        gap_errors = self.gap_errors(fit, features, of_known)
        self.state += fit.change
        for part, (least, most) in ((_SCALE, _SCALE_LIMITS), (_TURN_SCALE, _TURN_SCALE_LIMITS)):
            self.state[part] = min(max(self.state[part], least), most)
        self.covariance = np.linalg.inv(fit.information)
        self.errors -= self.covariance @ (fit.weighted @ gap_errors)

    def note_blank_view(self) -> None:
        """The next wall is mapped where the robot thinks it is. That it then fits is no news."""
        self.covariance[:LAG, LAG:] = 0
        self.covariance[LAG:, :LAG] = 0

    def gap_errors(self, fit: Fit, features: LineFeatures, of_known: Points) -> Floats:
        """The sample errors of a fit's gaps, given those of all the known features."""
        pairs = fit.pairs
        of_scan = fit.jacobian.T @ self.errors + self._noise_in(features.variance[pairs.seen])
        return of_scan - dot(pairs.normals[:, None], of_known[pairs.known])

    def errors_of(self, features: LineFeatures) -> Points:
        """The sample errors of features that it has just placed."""
        noise = features.normals[:, None] * self._noise_in(features.variance)
        return self.errors_at(features.points) + noise

    def errors_at(self, points: Points) -> Points:
        """The sample errors of points that were placed by its pose, a row for each."""
        x, y, yaw = self.errors[:3]
        return x + 1j * y + np.outer(points - self.pose.position, 1j * yaw)

    def learn_drift(self, turn: float, seconds: float) -> None:
        """Take the radians that the odometry has turned while the robot stood still."""
        deviation = _GYRO_NOISE / np.sqrt(seconds)
        variance = self.covariance[_YAW_DRIFT, _YAW_DRIFT] + deviation**2
        gain = self.covariance[_YAW_DRIFT] / variance
        self.state += gain * (turn / seconds - self.state[_YAW_DRIFT])
        self.covariance -= np.outer(gain, gain) * variance
        self.errors -= np.outer(gain, self.errors[_YAW_DRIFT] + self._noise(np.array([deviation])))

    def allow_for_slip(self) -> None:
        self.covariance += np.diag(_SLIP**2)

    def move(self, move: Pose, errors: Floats) -> None:
        """Go with the map round it as that is moved, and take new sample errors of the pose."""
        self.state[:3] = move.then(self.pose)
        self.errors[:3] = errors

    def _noise_in(self, variance: Floats) -> Floats:
        return self._noise(_OF_FEATURES * np.sqrt(variance + MODEL_ERROR**2))
