"""Undo the robot's motion during a lidar's sweep, and keep how each point depends on its timing."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mazebot.core.geometry import Floats, Ints, Mask, Points, Pose
from mazebot.pilot.perception.registered_scan import RegisteredScan
from mazebot.pilot.perception.scan_filter import FilteredScan
from mazebot.pilot.slam.line_features import LineFeatures, MatchedScan, extract_features
from mazebot.pilot.slam.odometry_buffer import OdometryBuffer
from mazebot.pilot.slam.pose_filter import PoseFilter, delays
from mazebot.pilot.slam.posts import extract_posts

_FEW_LINES = 30
_MOMENT = 0.02  # s, the least over which a beam's velocity is measured


class TimedFeatures(NamedTuple):
    """A scan's features, and how each would move had it been measured later."""

    features: LineFeatures
    velocities: Points
    phases: Floats

    def retimed(self, change: Floats) -> LineFeatures:
        shift = self.velocities * delays(change, self.phases)
        return replace(self.features, points=self.features.points + shift)

    def take(self, which: Ints) -> "TimedFeatures":
        return TimedFeatures(self.features.take(which), self.velocities[which], self.phases[which])


class Sweep(NamedTuple):
    """A scan as the robot would have seen it in one moment, in the robot's frame."""

    filtered: FilteredScan
    lidar: complex
    ends: Points  # of the returns, then of the silent rays
    velocities: Points
    phases: Floats
    lines: TimedFeatures
    may_be_floor: Mask  # for each of those
    posts: TimedFeatures | None  # only if the lines are few

    def placed(self, scan: TimedFeatures, change: Floats, pose: Pose) -> MatchedScan:
        """Put it on the map with some of its features, after that change of the filter's state."""
        ends = pose.to_world(self.ends + self.velocities * delays(change, self.phases))
        registered = RegisteredScan(self.filtered, pose.to_world(self.lidar), ends)
        return MatchedScan(scan.retimed(change).moved(pose), registered)


def rays_of(filtered: FilteredScan, mount: Pose) -> tuple[Points, Floats]:
    """The ends of the returns and the silent rays, in the robot's frame, and their phases."""
    ends = mount.to_world(np.append(filtered.returns.points, filtered.gaps.points))
    return ends, np.append(filtered.returns.phase, filtered.gaps.phase)


def deskewed(
    filtered: FilteredScan,
    mount: Pose,
    odometry: OdometryBuffer,
    anchor: Pose,
    pose_filter: PoseFilter,
) -> Sweep:
    """The scan as from the odometry's pose `anchor`, by the timing that the filter has learnt."""
    returns = filtered.returns
    state = pose_filter.state
    stamp = odometry.own_time(filtered.stamp)
    ends, phases = rays_of(filtered, mount)
    moment = max(_MOMENT, pose_filter.timing_doubt)
    times = stamp + delays(state, phases) + np.array([[-moment], [0], [moment]])
    early, now, late = anchor.to_local(odometry.seen_at(times, ends))
    velocities = (late - early) / (2 * moment)
    hits = now[: len(returns.points)]
    # Within the time in doubt, a beam strays far from a straight line as the robot sets off.
    strays = np.abs((early + late) / 2 - now)

    def timed(features: LineFeatures, beams: Ints) -> TimedFeatures:
        features.variance[:] += strays[beams] ** 2
        return TimedFeatures(features, velocities[beams], phases[beams])

    lines, beams = extract_features(returns, hits, mount.position)
    posts = None
    if len(lines) < _FEW_LINES:
        posts = timed(*extract_posts(filtered, hits, mount.position))
    may_be_floor = filtered.may_be_floor[beams]
    rays = now, velocities, phases
    return Sweep(filtered, mount.position, *rays, timed(lines, beams), may_be_floor, posts)
