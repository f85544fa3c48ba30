"""Scan matching: find where the robot is, by correcting its odometry with every scan."""

from functools import lru_cache

import numpy as np

from mazebot.core.geometry import Floats, Mask, Pose
from mazebot.pilot.perception.polar import SECTORS, sector_of
from mazebot.pilot.perception.registered_scan import RegisteredScan
from mazebot.pilot.perception.scan_filter import FilteredScan
from mazebot.pilot.slam.correction import Correction
from mazebot.pilot.slam.deskew import Sweep, TimedFeatures, deskewed
from mazebot.pilot.slam.feature_map import FeatureMap, Sightings
from mazebot.pilot.slam.line_features import LineFeatures, MatchedScan, slants_of
from mazebot.pilot.slam.loop_closure import find_loop
from mazebot.pilot.slam.odometry_buffer import OdometryBuffer
from mazebot.pilot.slam.offset_search import SKIDS, likeliest_offsets
from mazebot.pilot.slam.pose_filter import LAG, Fit, PoseFilter, pose_of
from mazebot.pilot.slam.pose_graph import PoseGraph
from mazebot.pilot.slam.posts import FEWEST_POSTS
from mazebot.pilot.slam.scan_fit import fit_scan

_ORIGIN = Pose()
_CONVINCING = 0.7  # share of the features that must match to overrule the odometry
_BEYOND_DOUBT = 0.8  # share; in recordings of real robots, more of each scan matches
_CLEARLY_MORE = 1.1  # times as many features as another fit matches
_FEW = 2  # features, on top of that
_MISSED_TURNS = (0.0, -0.4, 0.4)  # rad that the odometry may have missed
_LONGEST_SKID = 0.7  # s
_SKID_IN_SLIPS = 6  # times those deviations
_SKIDS_TRIED = 6
_SAME_FIT = 0.05  # m and rad
_ENOUGH_FEATURES = 15  # to tell a wrong pose from a bare view
_ENOUGH_MATCHED = 0.3  # share of the features
_MUCH = 0.3  # share of a scan
_MANY_WALLS = 0.6  # the length of the mean of their normals, at most
_A_GAP = 1.0  # s between two scans
_LONGEST_GAP = 30.0  # s that a gap counts for
_OUT_OF_VIEW = 0.25  # m
_ON_A_WALL = 0.08  # m from a known feature
_TOLERATED_BEND = 0.12  # rad of error across a sweep


@lru_cache(maxsize=1)  # every stage of the pilot asks for the pose
def _carried(pose: Pose, odometry_then: Pose, odometry_now: Pose) -> Pose:
    return pose.then(odometry_then.move_to(odometry_now))


class ScanMatcher:
    """The filter that finds the robot's pose, by matching each scan to the features seen before."""

    def __init__(self, odometry: OdometryBuffer, lidar_mount: Pose, start: Pose = _ORIGIN) -> None:
        self._odometry = odometry
        self._mount = lidar_mount
        self._known = FeatureMap()
        self._posts = FeatureMap()
        self.filter = PoseFilter(start)
        self.graph = PoseGraph(start.position, self.filter.errors[:3])
        self._anchor: Pose | None = None  # the odometry at the moment that the state describes
        self._stamp = 0.0
        self._matched_at = 0.0  # s, the stamp of the last scan that fitted
        self._last_scan: MatchedScan | None = None
        self._last_doubts: Mask = np.zeros(0, bool)  # which of its features may be the floor
        self._last_posts: LineFeatures | None = None
        self._began_among_walls = False
        self._is_lost = False
        self.correction: Correction | None = None  # if the last scan has closed a loop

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
        stamp = self._odometry.own_time(filtered.stamp)
        anchor = self._odometry.pose_at(stamp + self.filter.state[LAG])
        move = Pose() if self._anchor is None else self._anchor.move_to(anchor)
        if self._anchor is not None:
            self.filter.predict(move, min(abs(stamp - self._stamp), _LONGEST_GAP))
        # After driving on through a gap in the scans, it may rightly see nothing that it knows.
        is_elsewhere = abs(move.position) > _OUT_OF_VIEW and abs(stamp - self._stamp) > _A_GAP
        # On open floor the pose drifts, and a whole wall may come into range between two scans.
        if self._last_scan and self._last_scan.registered.filtered.is_in_the_open:
            is_elsewhere = is_elsewhere or filtered.is_in_the_open
        self._anchor = anchor
        self._stamp = stamp

        sweep = deskewed(filtered, self._mount, self._odometry, anchor, self.filter)
        self._look_round(sweep.lines)
        (on_walls,) = np.nonzero(self._is_on_wall(sweep))
        scan = sweep.lines.take(on_walls)
        self.correction = None if self._is_lost else self._close_loop(scan)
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
        pose = pose_of(self.filter.state + fit.change)
        placed = self._placed(filtered, sweep, scan, fit.change, pose)
        last = None if is_elsewhere else self._last_scan
        is_doubtful = fit.matched < _BEYOND_DOUBT * len(scan.features)
        self._is_lost = last is not None and is_doubtful and placed.contradicts(last)
        if has_skidded and self._last_scan:
            self._is_lost = placed.differs_from(self._last_scan)
        if self._is_lost:
            return None
        self._matched_at = stamp
        self._correct(fit, scan, self._known)
        self._last_posts = None
        if sweep.posts and (change := self._match_posts(sweep.posts, fit.change)) is not None:
            placed = self._placed(filtered, sweep, scan, change, self.filter.pose)
        elif not fit.paired:
            self.filter.note_blank_view()
        self._last_scan = placed
        self._last_doubts = sweep.may_be_floor[on_walls]
        return placed.registered

    def learn(self) -> LineFeatures:
        """Add the features of the scan that was just matched to the known ones, and return them."""
        assert self._last_scan
        features, registered = self._last_scan
        self.graph.visit(self.filter.pose.position, self.filter.errors[:3])
        if len(features) and not len(self._known.features):
            # The floor is one line at most, which several walls outweigh.
            self._began_among_walls = abs(features.normals.mean()) < _MANY_WALLS
        if self._last_posts:
            self._posts.learn(self._last_posts, self._sightings(self._last_posts))
        sightings = self._sightings(features)._replace(may_be_floor=self._last_doubts)
        self._known.learn(features, sightings)
        vanished = self._known.forget_what_has_moved(registered)
        lidar = self.filter.pose.then(self._mount)
        registered.filtered.raised_side.note_vanished(lidar.to_local(vanished))
        return features

    def move_onto(self, move: Pose, earlier: "ScanMatcher | None") -> None:
        """Change to another frame, and to the features of an `earlier` matcher in that frame."""
        position = move.to_world(self.filter.pose.position)
        if earlier:
            self._known = earlier._known
            self.graph = earlier.graph
        else:
            self._known = FeatureMap(self._known.features.moved(move))
            self.graph = PoseGraph(position, np.zeros_like(self.filter.errors[:3]))
        self.filter.move(move, self.graph.resume_at(position))
        self.filter.allow_for_slip()
        self._posts = FeatureMap()
        self._last_scan = None

    def _placed(
        self, filtered: FilteredScan, sweep: Sweep, scan: TimedFeatures, change: Floats, pose: Pose
    ) -> MatchedScan:
        ends = pose.to_world(sweep.retimed(change))
        registered = RegisteredScan(filtered, pose.to_world(self._mount.position), ends)
        return MatchedScan(scan.retimed(change).moved(pose), registered)

    def _match_posts(self, posts: TimedFeatures, change: Floats) -> Floats | None:
        """Correct the pose once more, if enough posts agree. Returns the state's whole change."""
        if len(posts.features) < 2 * FEWEST_POSTS:
            return None
        posts = posts._replace(features=posts.retimed(change))
        self._posts.look_from(self.filter.pose.position, np.abs(posts.features.points).max())
        fit = fit_scan(posts, self._posts, self.filter.state, self.filter.prior())
        if fit.matched < max(2 * FEWEST_POSTS, _CONVINCING * fit.paired):
            self._last_posts = posts.features.moved(self.filter.pose)
            return None
        self._correct(fit, posts, self._posts)
        self._last_posts = posts.retimed(fit.change).moved(self.filter.pose)
        return change + fit.change

    def _correct(self, fit: Fit, scan: TimedFeatures, known: FeatureMap) -> None:
        self.filter.correct(fit, self.filter.gap_errors(fit, scan.features, known.sightings.errors))

    def _sightings(self, features: LineFeatures) -> Sightings:
        return Sightings.exact(len(features))._replace(
            errors=self.filter.errors_of(features),
            nodes=np.full(len(features), self.graph.current),
            slants=slants_of(features.points - self.filter.pose.position, features.normals),
        )

    def _look_round(self, scan: TimedFeatures) -> None:
        reach = float(np.abs(scan.features.points).max(initial=0))
        self._known.look_from(self.filter.pose.position, reach)

    def _is_on_wall(self, sweep: Sweep) -> Mask:
        """Which features cannot be a tilted lidar's floor, or lie on a wall that is known.

        The first scan counts whole, since something must fix the start's heading.
        """
        is_on_wall = ~sweep.may_be_floor | (not len(self._known.features))
        (doubtful,) = np.nonzero(~is_on_wall)
        if len(doubtful):
            pairs = self._known.pair(sweep.lines.features.take(doubtful).moved(self.filter.pose))
            is_wall = ~self._known.sightings.may_be_floor[pairs.known] | self._began_among_walls
            is_on_wall[doubtful[pairs.seen]] = is_wall & (np.abs(pairs.gap) < _ON_A_WALL)
        return is_on_wall

    def _close_loop(self, scan: TimedFeatures) -> Correction | None:
        """If the scan closes a loop, bend the graph, and the features and the pose with it."""
        loop = find_loop(scan, self._known, self.graph, self.filter)
        if loop is None:
            return None
        errors = self.filter.errors[:3]
        correction = self.graph.close_loop(self.filter.pose.position, errors, loop)
        self._known.bend(correction)
        self._posts.bend(correction)
        self.filter.move(correction.at_robot, errors + correction.of_errors[-1])
        self._last_scan = None
        self._look_round(scan)
        return correction

    def _is_convincing(self, fit: Fit, scan: TimedFeatures, filtered: FilteredScan) -> bool:
        """Whether a fit may end being lost. It must be a good one: corridors look much alike."""
        before = len(self._last_scan.features) if self._last_scan else 0
        now = len(scan.features)
        if self._may_be_all_new(filtered):
            now = self._expected(scan, filtered)
        return fit.matched >= _CONVINCING * max(now, min(before, _ENOUGH_FEATURES))

    def _best_fit(
        self, scan: TimedFeatures, filtered: FilteredScan, is_elsewhere: bool
    ) -> Fit | None:
        """Fit the scan from the odometry's pose and, if that goes badly, as if the wheels slipped.

        Odometry is mostly very good and now and then very wrong. It is overruled only by a pose
        that fits clearly more of the scan, since a person walking by can fit a wrong one too.
        """
        expected = self._expected(scan, filtered)
        fit = self._fit(scan, self.filter.prior())
        is_lost = expected >= _ENOUGH_FEATURES and fit.matched < _ENOUGH_MATCHED * expected
        clearly_more = max(
            fit.matched * _CLEARLY_MORE + _FEW, _CONVINCING * expected, _ENOUGH_FEATURES
        )
        is_poor = expected >= _ENOUGH_FEATURES and fit.matched < expected / 2
        if is_poor or fit.paired >= clearly_more:
            slipped = self.filter.prior(slips=1)
            turns = _MISSED_TURNS if is_poor else [0.0]
            fits = [self._fit(scan, slipped, Pose(yaw=turn)) for turn in turns]
            rival = max(fits, key=lambda fit: fit.matched)
            if rival.matched >= clearly_more:
                fit = rival
            elif is_lost and not is_elsewhere:
                return None
        return fit

    def _fit_after_skid(self, scan: TimedFeatures) -> Fit | None:
        """The one pose near the odometry's at which nearly all of the scan fits, if any."""
        least = max(_BEYOND_DOUBT * len(scan.features), _ENOUGH_FEATURES)
        if len(scan.features) < least:
            return None
        prior = self.filter.prior(_SKID_IN_SLIPS)
        skids = likeliest_offsets(scan.features, self.filter.pose, self._known, SKIDS)
        fits = [self._fit(scan, prior, skid) for skid in skids[:_SKIDS_TRIED]]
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

    def _expected(self, scan: TimedFeatures, filtered: FilteredScan) -> int:
        """How many features should match, if the pose is right."""
        if not self._may_be_all_new(filtered):
            return min(len(scan.features), len(self._known.features))
        in_view = self._known.features.points[self._known.in_view]
        known = self.filter.pose.then(self._mount).to_local(in_view)
        reach = np.zeros(SECTORS)
        points = filtered.returns.points[~filtered.may_be_floor]
        reach[sector_of(points)] = np.abs(points) + _OUT_OF_VIEW
        in_sight = np.count_nonzero(np.abs(known) < reach[sector_of(known)])
        return min(len(scan.features), int(in_sight) // 2)

    def _fit(self, scan: TimedFeatures, prior: Floats, off: Pose = _ORIGIN) -> Fit:
        return fit_scan(scan, self._known, self.filter.state, prior, off)
