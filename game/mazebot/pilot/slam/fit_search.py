"""Decide where a scan fits: where the odometry says, after a slip or a skid, or nowhere.

Odometry is mostly very good and now and then very wrong. It is overruled only by a pose that fits
clearly more of the scan, since a person walking by can fit a wrong one too.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mazebot.core.geometry import Floats, Pose
from mazebot.pilot.perception.polar import SECTORS, sector_of
from mazebot.pilot.perception.scan_filter import FilteredScan
from mazebot.pilot.slam.deskew import TimedFeatures
from mazebot.pilot.slam.feature_map import FeatureMap
from mazebot.pilot.slam.line_features import MatchedScan
from mazebot.pilot.slam.offset_search import SKIDS, likeliest_offsets
from mazebot.pilot.slam.pose_filter import Fit, PoseFilter
from mazebot.pilot.slam.scan_fit import fit_scan

CONVINCING = 0.7  # share of the features that must match to overrule the odometry
BEYOND_DOUBT = 0.8  # share; in recordings of real robots, more of each scan matches
OUT_OF_VIEW = 0.25  # m

_CLEARLY_MORE = 1.1  # times as many features as another fit matches
_FEW = 2  # features, on top of that
_MISSED_TURNS = (0.0, -0.4, 0.4)  # rad that the odometry may have missed
_SKID_IN_SLIPS = 6
_SKIDS_TRIED = 6
_SAME_FIT = 0.05  # m and rad
_ENOUGH_FEATURES = 15  # to tell a wrong pose from a bare view
_ENOUGH_MATCHED = 0.3  # share of the features
_MUCH = 0.3  # share of a scan


@dataclass(frozen=True)
class FitSearch:
    """The search for one scan. `last` is the last that was matched."""

    scan: TimedFeatures
    filtered: FilteredScan
    last: MatchedScan | None
    known: FeatureMap
    pose_filter: PoseFilter
    lidar_mount: Pose

    def best(self, is_elsewhere: bool) -> Fit | None:
        """The fit from the odometry's pose or, if that goes badly, as if the wheels slipped."""
        expected = self._expected
        fit = self._fit(self.pose_filter.prior(), Pose())
        is_lost = expected >= _ENOUGH_FEATURES and fit.matched < _ENOUGH_MATCHED * expected
        is_poor = expected >= _ENOUGH_FEATURES and fit.matched < expected / 2
        clearly_more = fit.matched * _CLEARLY_MORE + _FEW
        clearly_more = max(clearly_more, CONVINCING * expected, _ENOUGH_FEATURES)
        if not is_poor and fit.paired < clearly_more:
            return fit
        slipped = self.pose_filter.prior(slips=1)
        turns = _MISSED_TURNS if is_poor else [0.0]
        fits = [self._fit(slipped, Pose(yaw=turn)) for turn in turns]
        rival = max(fits, key=lambda one: one.matched)
        if rival.matched >= clearly_more:
            return rival
        return None if is_lost and not is_elsewhere else fit

    def after_skid(self) -> Fit | None:
        """The one pose near the odometry's at which nearly all of the scan fits, if any."""
        features = self.scan.features
        least = max(BEYOND_DOUBT * len(features), _ENOUGH_FEATURES)
        if len(features) < least:
            return None
        prior = self.pose_filter.prior(_SKID_IN_SLIPS)
        skids = likeliest_offsets(features, self.pose_filter.pose, self.known, SKIDS)
        fits = [self._fit(prior, skid) for skid in skids[:_SKIDS_TRIED]]
        best, *others = sorted(fits, key=lambda one: -one.matched)
        rivals = [one for one in others if one.matched * _CLEARLY_MORE > best.matched]
        is_alone = all(np.abs(one.change - best.change)[:3].max() < _SAME_FIT for one in rivals)
        return best if is_alone and best.matched >= least else None

    def is_convincing(self, fit: Fit) -> bool:
        """Whether a fit may end being lost. It must be a good one: corridors look much alike."""
        before = len(self.last.features) if self.last else 0
        now = self._expected if self._may_be_all_new else len(self.scan.features)
        return fit.matched >= CONVINCING * max(now, min(before, _ENOUGH_FEATURES))

    @property
    def _may_be_all_new(self) -> bool:
        """Whether a wall that comes into view may be most of the scan: in a narrow or bare view."""
        last = self.last
        is_bare = last is not None and len(last.features) < _ENOUGH_FEATURES
        # Walls that may be the floor are left out, and not the same ones in each scan.
        scans = [self.filtered, last.registered.filtered] if last else [self.filtered]
        is_masked = any(one.may_be_floor.sum() > _MUCH * len(one.may_be_floor) for one in scans)
        return is_bare or is_masked or bool(self.filtered.view.blind_angle)

    @cached_property
    def _expected(self) -> int:
        """How many features should match, if the pose is right."""
        if not self._may_be_all_new:
            return min(len(self.scan.features), len(self.known.features))
        lidar = self.pose_filter.pose.then(self.lidar_mount)
        known = lidar.to_local(self.known.features.points[self.known.in_view])
        points = self.filtered.returns.points[~self.filtered.may_be_floor]
        reach = np.zeros(SECTORS)
        reach[sector_of(points)] = np.abs(points) + OUT_OF_VIEW
        in_sight = np.count_nonzero(np.abs(known) < reach[sector_of(known)])
        return min(len(self.scan.features), int(in_sight) // 2)

    def _fit(self, prior: Floats, off: Pose) -> Fit:
        return fit_scan(self.scan, self.known, self.pose_filter.state, prior, off)
