"""Scan matching: find where the robot is, by correcting its odometry with every scan.

An iterated Kalman filter matches each scan's features to those seen before. Besides the pose it
learns five things that the pilot is not told and that differ from robot to robot:

- `lag`: how long after its stamp the middle of a sweep was measured;
- `sweep_time`: how long a sweep takes, negative if the array runs against time. A 5 Hz lidar on a
  turning robot bends the scene by 20 degrees, and a simulated one not at all;
- `scale`: how far the robot goes for a metre of odometry, which is all that it has to go by
  halfway down a long corridor;
- `turn_scale`: how far it turns for a radian of odometry, which is much less on a carpet;
- `yaw_drift`: how fast the odometry turns when the robot does not. Unlearnt, a little of it leaks
  into the map with every scan, and bends long corridors.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mazebot.core.geometry import Floats, Points, Pose, cross, dot
from mazebot.pilot.perception.polar import SECTORS, sector_of
from mazebot.pilot.perception.registered_scan import RegisteredScan
from mazebot.pilot.perception.scan_filter import FilteredScan
from mazebot.pilot.slam.line_features import (
    MODEL_ERROR,
    OUTLIER,
    FeatureMap,
    LineFeatures,
    MatchedScan,
    extract_features,
)
from mazebot.pilot.slam.odometry_buffer import OdometryBuffer
from mazebot.pilot.slam.position_doubt import PositionDoubt
from mazebot.pilot.slam.skid_search import likely_skids

# The parts of the filter's state, in m, m, rad, s, s, m/m, rad/rad and rad/s
_X, _Y, _YAW, _LAG, _SWEEP_TIME, _SCALE, _TURN_SCALE, _YAW_DRIFT = range(8)
_INITIAL_DEVIATION = np.array([1e-4, 1e-4, 1e-4, 0.08, 0.15, 0.03, 0.06, 0.003])
_SLIP = np.array([0.05, 0.05, 0.1, 0, 0, 0, 0, 0])  # deviations of one step that went wrong
_WANDER = [5e-4, 2e-4, 1e-4, 2e-4, 1e-5]  # deviations that each step adds to the five learnt parts
_GYRO_NOISE = 0.001  # rad of deviation after one second
_SCALE_LIMITS = (0.9, 1.1)
_TURN_SCALE_LIMITS = (0.7, 1.3)

_ORIGIN = Pose()
_CONVINCING = 0.7  # share of the features that must match to overrule the odometry
_BEYOND_DOUBT = 0.8  # share; in recordings of real robots, more of each scan matches
_CLEARLY_MORE = 1.1  # times as many features as another fit matches
_FEW = 2  # features, on top of that
_MISSED_TURNS = (0.0, -0.4, 0.4)  # rad that the odometry may have missed
_LONGEST_SKID = 0.7  # s
_SKID_IN_SLIPS = 6  # times those deviations
_SAME_FIT = 0.05  # m and rad
_ROUNDS = 6
_CONVERGED = 0.008  # m that the last round moved any feature
_MATCHED = 0.02  # m from a known feature
_SLIP_ERROR = 0.15  # m of error for each metre that two paired features lie apart along a wall
_ENOUGH_FEATURES = 15  # to tell a wrong pose from a bare view
_ENOUGH_MATCHED = 0.3  # share of the features
_MUCH = 0.3  # share of a scan
_NEARLY_ALL = 0.7  # likewise
_A_GAP = 1.0  # s between two scans
_LONGEST_GAP = 30.0  # s that a gap counts for
_OUT_OF_VIEW = 0.25  # m
_MOMENT = 0.02  # s, the least over which a beam's velocity is measured
_TOLERATED_BEND = 0.12  # rad of error across a sweep


class _TimedFeatures(NamedTuple):
    """A scan's features, and how each would move had it been measured later."""

    features: LineFeatures
    velocities: Points
    phases: Floats

    def retimed(self, change: Floats) -> LineFeatures:
        shift = self.velocities * _delays(change, self.phases)
        return replace(self.features, points=self.features.points + shift)


class _Fit(NamedTuple):
    """One way to lay a scan on the known features."""

    change: Floats  # of the state
    information: Floats  # the inverse of its covariance
    paired: int  # features near a known one
    matched: int  # those that lie on it
    jacobian: Floats  # of the paired features' gaps


def _delays(state: Floats, phases: Floats) -> Floats:
    """The seconds from a scan's stamp until each of its beams was measured."""
    return state[_LAG] + state[_SWEEP_TIME] * phases


def _pose_of(state: Floats) -> Pose:
    return Pose(*state[:3].tolist())


class ScanMatcher:
    """The filter that finds the robot's pose, by matching each scan to the features seen before."""

    def __init__(self, odometry: OdometryBuffer, lidar_mount: Pose, start: Pose = _ORIGIN) -> None:
        self._odometry = odometry
        self._mount = lidar_mount
        self._known = FeatureMap()
        self._state = np.array([*start, 0, 0, 1.0, 1.0, 0])
        self._covariance = np.diag(_INITIAL_DEVIATION**2)
        self._anchor: Pose | None = None  # the odometry at the moment that the state describes
        self._stamp = 0.0
        self._matched_at = 0.0  # s, the stamp of the last scan that fitted
        self._last_scan: MatchedScan | None = None
        self._is_lost = False
        self.doubt = PositionDoubt()

    @property
    def pose(self) -> Pose:
        """The pose at the newest odometry. Its yaw is unwrapped."""
        if self._anchor is None:
            return self._anchored_pose
        return self._anchored_pose.then(self._anchor.move_to(self._odometry.latest.pose))

    @property
    def trusted_turn_rate(self) -> float:
        """How fast the robot may turn, in rad/s, with what is known of the lidar's timing."""
        return _TOLERATED_BEND / self._timing_doubt

    @property
    def _timing_doubt(self) -> float:
        """The standard deviation of the lidar's timing, in seconds."""
        return float(np.sqrt(self._covariance.diagonal()[[_LAG, _SWEEP_TIME]].sum()))

    @property
    def _anchored_pose(self) -> Pose:
        return _pose_of(self._state)

    def match(self, filtered: FilteredScan) -> RegisteredScan | None:
        """Predict the pose, deskew the scan, extract its features, and correct the pose by them.

        Returns None when the scan fits nothing that is known. Only the odometry is then believed.
        """
        stamp = self._odometry.own_time(filtered.stamp)
        anchor = self._odometry.pose_at(stamp + self._state[_LAG])
        move = Pose() if self._anchor is None else self._anchor.move_to(anchor)
        if self._anchor is not None:
            self._predict(move, min(abs(stamp - self._stamp), _LONGEST_GAP))
        # After driving on through a gap in the scans, it may rightly see nothing that it knows.
        is_elsewhere = abs(move.position) > _OUT_OF_VIEW and abs(stamp - self._stamp) > _A_GAP
        # On open floor the pose drifts, and a whole wall may come into range between two scans.
        if self._last_scan and self._last_scan.registered.filtered.is_in_the_open:
            is_elsewhere = is_elsewhere or filtered.is_in_the_open
        self._anchor = anchor
        self._stamp = stamp

        returns = filtered.returns
        phases = np.append(returns.phase, filtered.gaps.phase)
        ends = self._mount.to_world(np.append(returns.points, filtered.gaps.points))
        times = stamp + _delays(self._state, phases)
        points, velocities, strays = self._deskew(anchor, ends, times)
        count = len(returns.points)
        features, beams = extract_features(returns, points[:count], self._mount.position)
        # Something must fix the start's heading. What was truly floor is never matched again.
        is_masked = np.count_nonzero(filtered.may_be_floor) > _NEARLY_ALL * count
        takes_all = is_masked and not len(self._known.features)
        (on_walls,) = np.nonzero(~filtered.may_be_floor[beams] | takes_all)
        features = features.take(on_walls)
        beams = beams[on_walls]
        features.variance[:] += strays[beams] ** 2

        scan = _TimedFeatures(features, velocities[beams], phases[beams])
        fit = self._best_fit(scan, filtered, is_elsewhere)
        has_skidded = False
        if fit is None or (self._is_lost and not self._is_convincing(fit, scan, filtered)):
            # A skid is over at once. A robot that was carried may stand in any look-alike place.
            is_sudden = abs(stamp - self._matched_at) < _LONGEST_SKID
            fit = self._fit_after_skid(scan) if is_sudden else None
            has_skidded = True
        if fit is None:
            self._is_lost = True
            return None
        pose = _pose_of(self._state + fit.change)
        points = pose.to_world(points + velocities * _delays(fit.change, phases))
        placed = MatchedScan(
            scan.retimed(fit.change).moved(pose),
            RegisteredScan(filtered, pose.to_world(self._mount.position), points),
        )
        last = None if is_elsewhere else self._last_scan
        is_doubtful = fit.matched < _BEYOND_DOUBT * len(features)
        self._is_lost = last is not None and is_doubtful and placed.contradicts(last)
        if has_skidded and self._last_scan:
            self._is_lost = placed.differs_from(self._last_scan)
        if self._is_lost:
            return None
        self._matched_at = stamp
        self._correct(fit)
        self._last_scan = placed
        self.doubt.update(pose, fit.jacobian[:3])
        return placed.registered

    def learn(self) -> LineFeatures:
        """Add the features of the scan that was just matched to the known ones, and return them."""
        assert self._last_scan
        features, registered = self._last_scan
        vanished = self._known.learn(features, registered)
        lidar = self._anchored_pose.then(self._mount)
        registered.filtered.raised_side.note_vanished(lidar.to_local(vanished))
        return features

    def learn_drift(self, turn: float, seconds: float) -> None:
        """Take the radians that the odometry has turned while the robot stood still."""
        variance = self._covariance[_YAW_DRIFT, _YAW_DRIFT] + _GYRO_NOISE**2 / seconds
        gain = self._covariance[_YAW_DRIFT] / variance
        self._state += gain * (turn / seconds - self._state[_YAW_DRIFT])
        self._covariance = self._covariance - np.outer(gain, gain) * variance

    def move_onto(self, move: Pose, earlier: "ScanMatcher | None") -> None:
        """Change to another frame, and to the features of an `earlier` matcher in that frame."""
        self._state[:3] = move.then(self._anchored_pose)
        self._last_scan = None
        self._known = earlier._known if earlier else FeatureMap(self._known.features.moved(move))
        self._covariance = self._covariance + np.diag(_SLIP**2)
        self.doubt = PositionDoubt(earlier.doubt.metres if earlier else 0.0)

    def _is_convincing(self, fit: _Fit, scan: _TimedFeatures, filtered: FilteredScan) -> bool:
        """Whether a fit may end being lost. It must be a good one: corridors look much alike."""
        before = len(self._last_scan.features) if self._last_scan else 0
        now = len(scan.features)
        if self._may_be_all_new(filtered):
            now = self._expected(scan, filtered)
        return fit.matched >= _CONVINCING * max(now, min(before, _ENOUGH_FEATURES))

    def _predict(self, move: Pose, seconds: float) -> None:
        """The filter's first half: follow the odometry's move, and grow less sure."""
        facing = self._anchored_pose.facing
        step = move.position * facing
        scaled = step * self._state[_SCALE]
        turn = move.yaw * self._state[_TURN_SCALE] - self._state[_YAW_DRIFT] * seconds
        self._state[:3] += scaled.real, scaled.imag, turn
        jacobian = np.eye(len(self._state))
        jacobian[:2, _YAW] = -scaled.imag, scaled.real
        jacobian[:2, _SCALE] = step.real, step.imag
        jacobian[_YAW, _TURN_SCALE] = move.yaw
        jacobian[_YAW, _YAW_DRIFT] = -seconds
        # The odometry's error: a little at each step, some for each metre, some for each radian
        slide = 0.001 + 0.03 * abs(step) + 0.01 * abs(move.yaw)  # m
        swing = 0.002 + 0.03 * abs(step) + 0.06 * abs(move.yaw)  # rad
        doubt = np.diag(np.square([slide, slide, swing, *_WANDER]))
        self._covariance = jacobian @ self._covariance @ jacobian.T + doubt

    def _correct(self, fit: _Fit) -> None:
        """The filter's second half: take the fit's change, and grow more sure."""
        self._state += fit.change
        for part, (least, most) in ((_SCALE, _SCALE_LIMITS), (_TURN_SCALE, _TURN_SCALE_LIMITS)):
            self._state[part] = min(max(self._state[part], least), most)
        self._covariance = np.linalg.inv(fit.information)
        if not fit.paired:
            # The next wall is mapped where the robot thinks it is. That it then fits is no news
            # about the way there.
            self._covariance[:_LAG, _LAG:] = 0
            self._covariance[_LAG:, :_LAG] = 0

    def _deskew(self, anchor: Pose, ends: Points, times: Floats) -> tuple[Points, Points, Floats]:
        """Undo the robot's motion during the sweep.

        Returns each beam's end as seen from the anchor, its velocity, and how far it strays from
        that straight line within the time that is in doubt. That is far when the robot sets off.
        """
        moment = max(_MOMENT, self._timing_doubt)
        positions, yaws = self._odometry.at(times + np.array([[-moment], [0], [moment]]))
        early, now, late = anchor.to_local(positions + np.exp(1j * yaws) * ends)
        return now, (late - early) / (2 * moment), np.abs((early + late) / 2 - now)

    def _best_fit(
        self, scan: _TimedFeatures, filtered: FilteredScan, is_elsewhere: bool
    ) -> _Fit | None:
        """Fit the scan from the odometry's pose and, if that goes badly, as if the wheels slipped.

        Odometry is mostly very good and now and then very wrong. It is overruled only by a pose
        that fits clearly more of the scan, since a person walking by can fit a wrong one too.
        """
        reach = float(np.abs(scan.features.points).max(initial=0))
        self._known.look_from(self._anchored_pose.position, reach)
        expected = self._expected(scan, filtered)
        fit = self._fit(scan, np.linalg.inv(self._covariance))
        is_lost = expected >= _ENOUGH_FEATURES and fit.matched < _ENOUGH_MATCHED * expected
        clearly_more = max(
            fit.matched * _CLEARLY_MORE + _FEW, _CONVINCING * expected, _ENOUGH_FEATURES
        )
        is_poor = expected >= _ENOUGH_FEATURES and fit.matched < expected / 2
        if is_poor or fit.paired >= clearly_more:
            slipped = np.linalg.inv(self._covariance + np.diag(_SLIP**2))
            turns = _MISSED_TURNS if is_poor else [0.0]
            fits = [self._fit(scan, slipped, Pose(yaw=turn)) for turn in turns]
            rival = max(fits, key=lambda fit: fit.matched)
            if rival.matched >= clearly_more:
                fit = rival
            elif is_lost and not is_elsewhere:
                return None
        return fit

    def _fit_after_skid(self, scan: _TimedFeatures) -> _Fit | None:
        """The one pose near the odometry's at which nearly all of the scan fits, if any."""
        least = max(_BEYOND_DOUBT * len(scan.features), _ENOUGH_FEATURES)
        if len(scan.features) < least:
            return None
        prior = np.linalg.inv(self._covariance + np.diag((_SKID_IN_SLIPS * _SLIP) ** 2))
        skids = likely_skids(scan.features, self._anchored_pose, self._known)
        fits = [self._fit(scan, prior, skid) for skid in skids]
        best, *others = sorted(fits, key=lambda one: -one.matched)
        rivals = [one for one in others if one.matched * _CLEARLY_MORE > best.matched]
        is_alone = all(np.abs(one.change - best.change)[:3].max() < _SAME_FIT for one in rivals)
        return best if is_alone and best.matched >= least else None

    def _may_be_all_new(self, filtered: FilteredScan) -> bool:
        """Whether a wall that comes into view may be most of the scan: in a narrow or bare view."""
        last = self._last_scan
        is_bare = last is not None and len(last.features) < _ENOUGH_FEATURES
        # Walls that may be the floor are left out, and not the same ones in each scan.
        scans = [filtered, last.registered.filtered] if last else [filtered]
        is_masked = any(np.sum(one.may_be_floor) > _MUCH * len(one.may_be_floor) for one in scans)
        return is_bare or is_masked or bool(filtered.view.blind_angle)

    def _expected(self, scan: _TimedFeatures, filtered: FilteredScan) -> int:
        """How many features should match, if the pose is right."""
        if not self._may_be_all_new(filtered):
            return min(len(scan.features), len(self._known.features))
        known = self._anchored_pose.then(self._mount).to_local(self._known.in_view)
        reach = np.zeros(SECTORS)
        points = filtered.returns.points[~filtered.may_be_floor]
        reach[sector_of(points)] = np.abs(points) + _OUT_OF_VIEW
        in_sight = np.count_nonzero(np.abs(known) < reach[sector_of(known)])
        return min(len(scan.features), int(in_sight) // 2)

    def _fit(self, scan: _TimedFeatures, prior: Floats, off: Pose = _ORIGIN) -> _Fit:
        """Pair the features, solve for the state, and repeat. It starts `off` the filter's pose."""
        change = np.zeros_like(self._state)
        change[:3] = off
        for _ in range(_ROUNDS):
            pose = _pose_of(self._state + change)
            placed = scan.retimed(change).moved(pose)
            pairs = self._known.pair(placed)

            normals = pairs.normals
            seen = pairs.seen
            lever = cross(placed.points[seen] - pose.position, normals)
            closing = dot(normals, scan.velocities[seen] * pose.facing)
            jacobian = np.zeros((len(change), len(seen)))
            jacobian[[_X, _Y, _YAW]] = normals.real, normals.imag, lever
            jacobian[[_LAG, _SWEEP_TIME]] = closing, closing * scan.phases[seen]
            variance = placed.variance[seen] + self._known.features.variance[pairs.known]
            variance += MODEL_ERROR**2 + (_SLIP_ERROR * pairs.slip) ** 2
            weighted = jacobian / (variance + (pairs.gap / OUTLIER) ** 2)
            information = prior + weighted @ jacobian.T
            step = np.linalg.solve(information, -weighted @ pairs.gap - prior @ change)
            change += step
            moved = step @ jacobian
            if np.abs(moved).max(initial=0) < _CONVERGED:
                break
        matched = np.count_nonzero((pairs.gap + moved) ** 2 < _MATCHED**2 + 4 * variance)
        return _Fit(change, information, len(seen), int(matched), jacobian)
