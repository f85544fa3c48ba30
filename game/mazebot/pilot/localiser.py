"""Where the robot is, in the frame where it started: odometry, corrected by every scan.

An iterated Kalman filter matches each scan's facets to those seen before. Besides the pose it
learns three things that the pilot is not told and that differ from robot to robot:

- `lag`: how long after its stamp the middle of a sweep was measured;
- `sweep_time`: how long a sweep takes, negative if the array runs against time. A 5 Hz lidar on a
  turning robot bends the scene by 20 degrees, and a simulated one not at all;
- `scale`: how far the robot goes for a metre of odometry, which is all that it has to go by
  halfway down a long corridor.
"""

from dataclasses import dataclass

import numpy as np

from mazebot.geometry import Floats, Points, Pose, cross, dot
from mazebot.pilot.cleaning import Sweep
from mazebot.pilot.facets import FacetMap, Facets, extract
from mazebot.pilot.odometer import Odometer

_X, _Y, _YAW, _LAG, _SWEEP_TIME, _SCALE = range(6)
_INITIAL_DEVIATION = np.array([1e-4, 1e-4, 1e-4, 0.08, 0.15, 0.03])
_ROUNDS = 6
_MODEL_ERROR = 0.008  # m; neighbouring facets share their errors, so none is worth its own variance
_OUTLIER = 2.5  # deviations at which a facet counts half
_ENOUGH_FACETS = 15  # to tell a wrong pose from a bare view
_ENOUGH_MATCHED = 0.3  # share of the facets
_TOLERATED_BEND = 0.12  # rad of error across a sweep


@dataclass(frozen=True)
class Sighting:
    """A sweep, straightened and placed on the map."""

    sweep: Sweep
    lidar: complex
    hits: Points  # of `sweep.returns`
    gap_ends: Points  # of `sweep.gaps`


class Localiser:
    def __init__(self, odometer: Odometer, lidar_mount: Pose) -> None:
        self._odometer = odometer
        self._mount = lidar_mount
        self._known = FacetMap()
        self._state = np.array([0, 0, 0, 0, 0, 1.0])
        self._covariance = np.diag(_INITIAL_DEVIATION**2)
        self._anchor: Pose | None = None  # the odometry at the moment that the state describes

    @property
    def pose(self) -> Pose:
        """At the newest odometry. Its yaw is unwrapped."""
        if self._anchor is None:
            return Pose()
        return self._anchored_pose.then(self._anchor.move_to(self._odometer.latest.pose))

    @property
    def trusted_turn_rate(self) -> float:
        """How fast the robot may turn, in rad/s, with what is known of the lidar's timing so far."""
        doubt = np.sqrt(self._covariance[_LAG, _LAG] + self._covariance[_SWEEP_TIME, _SWEEP_TIME])
        return float(_TOLERATED_BEND / doubt)

    @property
    def _anchored_pose(self) -> Pose:
        return Pose(*map(float, self._state[:3]))

    def locate(self, sweep: Sweep) -> Sighting | None:
        """None when the sweep fits nothing that is known; the odometry alone is then believed."""
        stamp = self._odometer.own_time(sweep.stamp)
        anchor = self._odometer.pose_at(stamp + self._state[_LAG])
        self._predict((self._anchor or anchor).move_to(anchor))
        self._anchor = anchor

        returns = sweep.returns
        phases = np.append(returns.phase, sweep.gaps.phase)
        ends = self._mount.to_world(np.append(returns.points, sweep.gaps.points))
        times = stamp + self._state[_LAG] + self._state[_SWEEP_TIME] * phases
        points, velocities = self._straighten(anchor, ends, times)
        count = len(returns.points)
        facets, beams = extract(returns, points[:count], self._mount.position)

        change = self._correct(facets, velocities[beams], phases[beams])
        if change is None:
            return None
        pose = self._anchored_pose
        retimed = velocities * (change[_LAG] + change[_SWEEP_TIME] * phases)
        facets = Facets(facets.points + retimed[beams], facets.normals, facets.variance)
        self._known.learn(facets.moved(pose))
        points = pose.to_world(points + retimed)
        return Sighting(sweep, pose.to_world(self._mount.position), points[:count], points[count:])

    def _predict(self, move: Pose) -> None:
        facing = self._anchored_pose.facing
        step = move.position * facing
        scaled = step * self._state[_SCALE]
        self._state[:3] += scaled.real, scaled.imag, move.yaw
        jacobian = np.eye(6)
        jacobian[:2, _YAW] = -scaled.imag, scaled.real
        jacobian[:2, _SCALE] = step.real, step.imag
        slide = 0.002 + 0.08 * abs(step) + 0.01 * abs(move.yaw)
        swing = 0.003 + 0.05 * abs(step) + 0.06 * abs(move.yaw)
        doubt = np.diag(np.square([slide, slide, swing, 5e-4, 2e-4, 1e-4]))
        self._covariance = jacobian @ self._covariance @ jacobian.T + doubt

    def _straighten(self, anchor: Pose, ends: Points, times: Floats) -> tuple[Points, Points]:
        """Each beam's end as seen from the anchor, and how it would move were it measured later."""
        blink = 0.02  # s
        positions, yaws = self._odometer.at(np.stack([times - blink, times + blink]))
        early, late = anchor.to_local(positions + np.exp(1j * yaws) * ends)
        return (early + late) / 2, (late - early) / (2 * blink)

    def _correct(self, facets: Facets, velocities: Points, phases: Floats) -> Floats | None:
        """Move the state to where the facets fit best, and return by how much."""
        reach = float(np.abs(facets.points).max(initial=0))
        self._known.look_from(self._anchored_pose.position, reach)
        prior = np.linalg.inv(self._covariance)
        change = np.zeros(6)
        for _ in range(_ROUNDS):
            pose = Pose(*(self._state + change)[:3])
            retimed = facets.points + velocities * (change[_LAG] + change[_SWEEP_TIME] * phases)
            placed = Facets(retimed, facets.normals, facets.variance).moved(pose)
            pairs = self._known.pair(placed)

            normals, seen = pairs.normals, pairs.seen
            lever = cross(placed.points[seen] - pose.position, normals)
            closing = dot(normals, velocities[seen] * pose.facing)
            jacobian = np.array(
                [normals.real, normals.imag, lever, closing, closing * phases[seen], 0 * lever]
            )
            variance = facets.variance[seen] + self._known.facets.variance[pairs.known]
            variance += _MODEL_ERROR**2 + (0.15 * pairs.slip) ** 2
            weighted = jacobian / (variance + (pairs.gap / _OUTLIER) ** 2)
            information = prior + weighted @ jacobian.T
            step = np.linalg.solve(information, -weighted @ pairs.gap - prior @ change)
            change += step
            if np.abs(step @ jacobian).max(initial=0) < 0.004:
                break

        matched = np.count_nonzero(pairs.gap**2 < 9 * variance)
        expected = min(len(facets), len(self._known.facets))
        if expected >= _ENOUGH_FACETS and matched < _ENOUGH_MATCHED * expected:
            return None
        self._state += change
        self._state[_SCALE] = np.clip(self._state[_SCALE], 0.9, 1.1)
        self._covariance = np.linalg.inv(information)
        return change
