"""Loop closure: notice old walls that the robot has drifted from, and measure by how much.

The sample errors tell which walls those are, and which drifts are worth trying.
"""

import numpy as np

from mazebot.core.geometry import Ints, Pose, dot
from mazebot.pilot.perception.polar import SECTORS, sector_of
from mazebot.pilot.slam.deskew import TimedFeatures
from mazebot.pilot.slam.feature_map import FeatureMap
from mazebot.pilot.slam.offset_search import likeliest_offsets
from mazebot.pilot.slam.pose_filter import Fit, PoseFilter
from mazebot.pilot.slam.pose_graph import IN_STEP, Loop, PoseGraph
from mazebot.pilot.slam.position_doubt import SAMPLES
from mazebot.pilot.slam.scan_fit import fit_scan

_ENOUGH = 12  # old features
_NEAR_A_WALL = 0.1  # m, beyond the doubt
_SECTORS_TOGETHER = 6
_SPARE = 1.5  # times the drift that the samples show
_LEAST_DRIFT = np.diag(np.square([0.01, 0.01, 0.005]))  # m, m and rad
_UNLIKELY = 16.0  # squared deviations; one true drift in a thousand is larger
_MOST_OF_THEM = 0.7  # share of the paired features that must lie on the old ones
_AS_GOOD = 0.8  # share of the best fit's features that a rival matches
_SAME_FIT = 0.04  # m by which two fits may place a wall differently
_TRIED = 3  # drifts
_KNOWN = 1e12  # the information on what this fit must not change


def find_loop(
    scan: TimedFeatures, known: FeatureMap, graph: PoseGraph, pose_filter: PoseFilter
) -> Loop | None:
    """The loop that this scan closes, if it fits old walls in one way only."""
    drifted = _drifted_from(scan, known, pose_filter)
    if len(drifted) < _ENOUGH:
        return None
    old = known.part(drifted)
    pose = pose_filter.pose
    old.look_from(pose.position, np.inf)
    node = int(np.bincount(old.sightings.nodes).argmax())
    drifts = _SPARE * graph.drift_from(node, pose.position, pose_filter.errors[:3])
    prior = _KNOWN * np.eye(len(pose_filter.state))
    prior[:3, :3] = np.linalg.inv(drifts @ drifts.T / SAMPLES + _LEAST_DRIFT)
    offsets = likeliest_offsets(scan.features, pose, old, np.append(drifts, -drifts, axis=1).T)
    starts = [Pose(), *offsets[:_TRIED]]
    fits = [fit_scan(scan, old, pose_filter.state, prior, start) for start in starts]
    best = max(fits, key=lambda fit: fit.matched)
    is_good = best.matched >= max(_ENOUGH, _MOST_OF_THEM * best.paired)
    is_likely = best.change @ prior @ best.change < _UNLIKELY
    if not (is_good and is_likely) or any(_is_rival(fit, best) for fit in fits):
        return None
    gap_errors = pose_filter.gap_errors(best, scan.features, old.sightings.errors)
    pulls = np.column_stack([best.information @ best.change, -best.weighted @ gap_errors])
    node = int(np.bincount(old.sightings.nodes[best.pairs.known]).argmax())
    return Loop(node, (best.information - prior)[:3, :3], pulls[:3])


def _drifted_from(scan: TimedFeatures, known: FeatureMap, pose_filter: PoseFilter) -> Ints:
    """The known features that may be in this scan, and are out of step with the robot."""
    pose = pose_filter.pose
    doubt = pose_filter.doubt.metres
    if doubt < 2 * IN_STEP:
        return known.in_view[:0]
    reach = np.zeros(SECTORS // _SECTORS_TOGETHER)
    seen = scan.features.points
    reach[sector_of(seen) // _SECTORS_TOGETHER] = np.abs(seen) + _NEAR_A_WALL + doubt
    points = pose.to_local(known.features.points[known.in_view])
    near = known.in_view[np.abs(points) < reach[sector_of(points) // _SECTORS_TOGETHER]]
    features = known.features.take(near)
    drifts = pose_filter.errors_at(features.points) - known.sightings.errors[near]
    return near[np.square(dot(features.normals[:, None], drifts)).mean(axis=1) > IN_STEP**2]


def _is_rival(fit: Fit, best: Fit) -> bool:
    is_elsewhere = np.abs((fit.change - best.change) @ best.jacobian).max() > _SAME_FIT
    return bool(is_elsewhere) and fit.matched > _AS_GOOD * best.matched
