"""Scan matching: find where the robot is, by correcting its odometry with every scan."""

from functools import lru_cache

import numpy as np

from mazebot.core.geometry import Floats, Mask, Pose
from mazebot.pilot.perception.registered_scan import RegisteredScan
from mazebot.pilot.perception.scan_filter import FilteredScan
from mazebot.pilot.slam.back_end import BackEnd
from mazebot.pilot.slam.correction import Correction
from mazebot.pilot.slam.deskew import Sweep, TimedFeatures, deskewed, rays_of
from mazebot.pilot.slam.feature_map import FeatureMap
from mazebot.pilot.slam.fit_search import BEYOND_DOUBT, CONVINCING, OUT_OF_VIEW, FitSearch
from mazebot.pilot.slam.line_features import NO_FEATURES, LineFeatures, MatchedScan
from mazebot.pilot.slam.odometry_buffer import OdometryBuffer
from mazebot.pilot.slam.pose_filter import LAG, Fit, PoseFilter, delays, pose_of
from mazebot.pilot.slam.posts import FEWEST_POSTS
from mazebot.pilot.slam.scan_fit import fit_scan

_ORIGIN = Pose()
_LONGEST_SKID = 0.7  # s
_A_GAP = 1.0  # s between two scans
_LONGEST_GAP = 30.0  # s that a gap counts for
_TOLERATED_BEND = 0.12  # rad of error across a sweep


class ScanMatcher:
    """The tracker of the robot's pose, which matches each scan to the features seen before."""

    def __init__(self, odometry: OdometryBuffer, lidar_mount: Pose, start: Pose = _ORIGIN) -> None:
        self.filter = PoseFilter(start)
        self.back_end = BackEnd(self.filter)
        self.correction: Correction | None = None  # if the last scan has closed a loop
        self._odometry = odometry
        self._mount = lidar_mount
        self._anchor: Pose | None = None  # the odometry at the moment that the state describes
        self._stamp = 0.0  # s
        self._is_lost = False

        # Of the last scan that fitted:
        self._matched_at = 0.0  # s
        self._last_scan: MatchedScan | None = None
        self._may_be_floor: Mask = np.zeros(0, bool)  # for each of its features
        self._posts = NO_FEATURES

    @property
    def pose(self) -> Pose:
        """The pose at the newest odometry. Its yaw is unwrapped."""
        if self._anchor is None:
            return self.filter.pose
        return _carried(self.filter.pose, self._anchor, self._odometry.latest.pose)

    @property
    def trusted_turn_rate(self) -> float:
        """How fast the robot may turn, in rad/s, with what is known of the lidar's timing."""
        return _TOLERATED_BEND / self.filter.timing_doubt

    def match(self, filtered: FilteredScan) -> RegisteredScan | None:
        """Predict the pose, deskew the scan, extract its features, and correct the pose by them.

        Returns None when the scan fits nothing that is known. Only the odometry is then believed.
        """
        anchor, is_elsewhere = self._predict(filtered)
        sweep = deskewed(filtered, self._mount, self._odometry, anchor, self.filter)
        walls = self.back_end.walls
        self._look_round(walls, sweep.lines)
        (on_walls,) = np.nonzero(self.back_end.is_on_wall(sweep, self.filter.pose))
        scan = sweep.lines.take(on_walls)
        self.correction = None if self._is_lost else self.back_end.close_loop(scan, self.filter)
        if self.correction:
            self._last_scan = None
            self._look_round(walls, scan)

        found = self._fit_to_walls(sweep, scan, is_elsewhere)
        self._is_lost = found is None
        if found is None:
            return None
        fit, placed = found
        self.filter.correct(fit, scan.features, walls.sightings.errors)
        if posts_fit := self._match_posts(sweep.posts, fit.change):
            placed = sweep.placed(scan, fit.change + posts_fit.change, self.filter.pose)
        elif not fit.paired:
            self.filter.note_blank_view()
        self._matched_at = self._stamp
        self._last_scan = placed
        self._may_be_floor = sweep.may_be_floor[on_walls]
        return placed.registered

    def place(self, filtered: FilteredScan) -> RegisteredScan:
        """Put a scan on the map by the odometry alone. That is much less work than to match it."""
        assert self._anchor
        ends, phases = rays_of(filtered, self._mount)
        times = self._odometry.own_time(filtered.stamp) + delays(self.filter.state, phases)
        ends = self._anchor.to_local(self._odometry.seen_at(times, ends))
        lidar = self.pose.to_world(self._mount.position)
        return RegisteredScan(filtered, lidar, self.filter.pose.to_world(ends))

    def learn(self) -> LineFeatures:
        """Add the features of the scan that was just matched to the known ones, and return them."""
        assert self._last_scan
        features, registered = self._last_scan
        self.back_end.add_keyframe(features, self._may_be_floor, self._posts, self.filter)
        vanished = self.back_end.walls.forget_what_has_moved(registered)
        lidar = self.filter.pose.then(self._mount)
        registered.filtered.raised_side.note_vanished(lidar.to_local(vanished))
        return features

    def move_onto(self, move: Pose, earlier: "ScanMatcher | None") -> None:
        """Change to another frame, and to the features of an `earlier` matcher in that frame."""
        if earlier:
            self.back_end = earlier.back_end
            position = move.to_world(self.filter.pose.position)
            self.filter.move(move, self.back_end.graph.resume_at(position))
        else:
            self.filter.move(move, np.zeros_like(self.filter.errors[:3]))
            self.back_end = BackEnd(self.filter, self.back_end.walls.features.moved(move))
        self.filter.allow_for_slip()
        self._last_scan = None

    def _predict(self, filtered: FilteredScan) -> tuple[Pose, bool]:
        """Follow the odometry. Returns its pose at the scan, and whether all may be new there."""
        stamp = self._odometry.own_time(filtered.stamp)
        seconds = abs(stamp - self._stamp)
        anchor = self._odometry.pose_at(stamp + self.filter.state[LAG])
        is_after_gap = False
        if self._anchor is not None:
            move = self._anchor.move_to(anchor)
            self.filter.predict(move, min(seconds, _LONGEST_GAP))
            is_after_gap = abs(move.position) > OUT_OF_VIEW and seconds > _A_GAP
        self._anchor = anchor
        self._stamp = stamp
        # On open floor the pose drifts, and a whole wall may come into range between two scans.
        last = self._last_scan
        was_in_the_open = last is not None and last.registered.filtered.is_in_the_open
        return anchor, is_after_gap or (was_in_the_open and filtered.is_in_the_open)

    def _fit_to_walls(
        self, sweep: Sweep, scan: TimedFeatures, is_elsewhere: bool
    ) -> tuple[Fit, MatchedScan] | None:
        """The best fit and the scan as it places it, unless that is at odds with the last one."""
        last = self._last_scan
        search = FitSearch(
            scan, sweep.filtered, last, self.back_end.walls, self.filter, self._mount
        )
        fit = search.best(is_elsewhere)
        has_skidded = fit is None or (self._is_lost and not search.is_convincing(fit))
        if has_skidded:
            # A skid is over at once. A robot that was carried may stand in any look-alike place.
            is_sudden = abs(self._stamp - self._matched_at) < _LONGEST_SKID
            fit = search.after_skid() if is_sudden else None
        if fit is None:
            return None
        placed = sweep.placed(scan, fit.change, pose_of(self.filter.state + fit.change))
        if last is None:
            return fit, placed
        if has_skidded:
            return None if placed.differs_from(last) else (fit, placed)
        is_doubtful = not is_elsewhere and fit.matched < BEYOND_DOUBT * len(scan.features)
        return None if is_doubtful and placed.contradicts(last) else (fit, placed)

    def _match_posts(self, posts: TimedFeatures | None, change: Floats) -> Fit | None:
        """Correct the pose once more, if enough posts agree. The walls have made that `change`."""
        self._posts = NO_FEATURES
        if posts is None or len(posts.features) < 2 * FEWEST_POSTS:
            return None
        known = self.back_end.posts
        posts = posts._replace(features=posts.retimed(change))
        self._look_round(known, posts)
        fit = fit_scan(posts, known, self.filter.state, self.filter.prior())
        if fit.matched < max(2 * FEWEST_POSTS, CONVINCING * fit.paired):
            self._posts = posts.features.moved(self.filter.pose)
            return None
        self.filter.correct(fit, posts.features, known.sightings.errors)
        self._posts = posts.retimed(fit.change).moved(self.filter.pose)
        return fit

    def _look_round(self, known: FeatureMap, scan: TimedFeatures) -> None:
        reach = float(np.abs(scan.features.points).max(initial=0))
        known.look_from(self.filter.pose.position, reach)


@lru_cache(maxsize=1)  # every stage of the pilot asks for the pose
def _carried(pose: Pose, odometry_then: Pose, odometry_now: Pose) -> Pose:
    return pose.then(odometry_then.move_to(odometry_now))
