"""The map that scans are matched to: all the line features that have been seen so far."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import cKDTree

from mazebot.core.geometry import Floats, Ints, Points, cross, dot, no_points
from mazebot.pilot.perception.registered_scan import RegisteredScan
from mazebot.pilot.slam.correction import Correction
from mazebot.pilot.slam.line_features import SAME_WALL, SPACING, Correspondences, LineFeatures
from mazebot.pilot.slam.position_doubt import SAMPLES

_SAME_SPOT = 0.7 * SPACING  # m along a wall, within which a known feature is seen again
_MATCH_RADIUS = 0.25  # m
_WELL_KNOWN = 0.006  # m of deviation, which a feature has after several sights
_EMPTY_TREE = cKDTree(np.empty((0, 4)))


class FeatureMap:
    """All the features that have been seen so far, which a new scan is matched to."""

    def __init__(self, features: LineFeatures | None = None) -> None:
        self.features = features or LineFeatures(no_points(), no_points(), np.empty(0))
        # The sample errors of each, in metres. Half the precision saves much copying.
        self.errors: NDArray[Any] = np.zeros((len(self.features), SAMPLES), np.complex64)
        self.nodes: Ints = np.zeros(len(self.features), int)  # of the graph, that first saw each
        self.may_be_floor = np.zeros(len(self.features), bool)  # only some of the first scan's
        self.in_view: Ints = np.empty(0, int)
        self._tree = _EMPTY_TREE

    def look_from(self, position: complex, reach: float) -> None:
        """Choose the features that the next calls to `pair` may use."""
        offsets = position - self.features.points
        facing_us = dot(self.features.normals, offsets) > 0
        self.in_view = np.flatnonzero(facing_us & (np.abs(offsets) < reach + _MATCH_RADIUS))
        keys = self.features.take(self.in_view).keys()
        self._tree = cKDTree(keys, balanced_tree=False, compact_nodes=False)

    def part(self, which: Ints) -> "FeatureMap":
        part = FeatureMap(self.features.take(which))
        part.errors = self.errors[which]
        part.nodes = self.nodes[which]
        return part

    def bend(self, correction: Correction) -> None:
        points = self.features.points
        normals = correction.turned(self.features.normals, self.nodes)
        self.errors += correction.errors_at(points, self.nodes)
        moved = correction.moved(points, self.nodes)
        self.features = LineFeatures(moved, normals, self.features.variance)

    def distances_to(self, features: LineFeatures) -> Floats:
        """How far each is from the nearest known feature that faces the same way, up to a limit."""
        distances, _ = self._tree.query(features.keys(), distance_upper_bound=_MATCH_RADIUS)
        return np.minimum(distances, _MATCH_RADIUS)

    def pair(self, features: LineFeatures) -> Correspondences:
        distances, nearest = self._tree.query(features.keys(), distance_upper_bound=_MATCH_RADIUS)
        seen = np.flatnonzero(np.isfinite(distances))
        known = self.in_view[nearest[seen]]
        # With the mean of both normals, two features of one curved wall have no gap.
        normals = self.features.normals[known] + features.normals[seen]
        normals /= np.abs(normals)
        offsets = features.points[seen] - self.features.points[known]
        return Correspondences(seen, known, normals, dot(normals, offsets), cross(normals, offsets))

    def learn(
        self, features: LineFeatures, registered: RegisteredScan, errors: Points, node: int
    ) -> Points:
        """Refine the features that were seen again, add the new ones, and forget what has moved.

        `errors` are samples for each. Returns where the well known ones were that it has forgotten.
        """
        pairs = self.pair(features)
        mine = self.features
        again = (np.abs(pairs.slip) < _SAME_SPOT) & (np.abs(pairs.gap) < SAME_WALL)
        seen = pairs.seen[again]
        known = pairs.known[again]
        gain = mine.variance[known] / (mine.variance[known] + features.variance[seen])
        mine.points[known] += gain * pairs.gap[again] * pairs.normals[again]
        normals = mine.normals[known] * (1 - gain) + features.normals[seen] * gain
        mine.normals[known] = normals / np.abs(normals)
        mine.variance[known] *= 1 - gain
        self.errors[known] += gain[:, None] * (errors[seen] - self.errors[known])

        gone = self.in_view[registered.sees_through(mine.backs[self.in_view], SPACING)]
        was_wall = (mine.variance[gone] < _WELL_KNOWN**2) & ~self.may_be_floor[gone]
        vanished = mine.points[gone[was_wall]]
        if len(gone):
            mine = mine.take(np.delete(np.arange(len(mine)), gone))
            self.errors = np.delete(self.errors, gone, axis=0)
            self.nodes = np.delete(self.nodes, gone)
            self.may_be_floor = np.delete(self.may_be_floor, gone)
        is_new = np.ones(len(features), bool)
        is_new[seen] = False
        if is_new.any():
            mine = mine + features.take(np.flatnonzero(is_new))
            self.errors = np.concatenate([self.errors, errors[is_new]], dtype=np.complex64)
            count = np.count_nonzero(is_new)
            self.nodes = np.append(self.nodes, np.full(count, node))
            self.may_be_floor = np.append(self.may_be_floor, np.zeros(count, bool))
        self.features = mine
        return vanished
