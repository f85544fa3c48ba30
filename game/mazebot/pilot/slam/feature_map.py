"""The map that scans are matched to: all the line features that have been seen so far."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import cKDTree

from mazebot.core.geometry import Floats, Ints, Mask, Points, cross, dot
from mazebot.pilot.perception.registered_scan import RegisteredScan
from mazebot.pilot.slam.correction import Correction
from mazebot.pilot.slam.line_features import (
    NO_FEATURES,
    SAME_WALL,
    SPACING,
    Correspondences,
    LineFeatures,
)
from mazebot.pilot.slam.position_doubt import SAMPLES

_SAME_SPOT = 0.7 * SPACING  # m along a wall, within which a known feature is seen again
_MATCH_RADIUS = 0.25  # m
_WELL_KNOWN = 0.006  # m of deviation, which a feature has after several sights
_EMPTY_TREE = cKDTree(np.empty((0, 4)))


class Sightings(NamedTuple):
    """How some features were seen: a row for each."""

    errors: NDArray[Any]  # m, their sample errors; half the precision saves much copying
    nodes: Ints  # of the pose graph, from which each was first seen
    slants: Floats  # see `slants_of`
    may_be_floor: Mask

    @classmethod
    def exact(cls, count: int) -> "Sightings":
        errors = np.zeros((count, SAMPLES), np.complex64)
        return cls(errors, np.zeros(count, int), np.zeros(count), np.zeros(count, bool))

    def take(self, which: Ints) -> "Sightings":
        errors, nodes, slants, may_be_floor = self
        return Sightings(errors[which], nodes[which], slants[which], may_be_floor[which])

    def joined(self, other: "Sightings") -> "Sightings":
        pairs = zip(self, other, strict=True)
        return Sightings(*(np.concatenate(pair, dtype=pair[0].dtype) for pair in pairs))


class FeatureMap:
    """All the features that have been seen so far, which a new scan is matched to."""

    def __init__(self, features: LineFeatures = NO_FEATURES) -> None:
        self.features = features
        self.sightings = Sightings.exact(len(self.features))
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
        part.sightings = self.sightings.take(which)
        return part

    def bend(self, correction: Correction) -> None:
        points = self.features.points
        nodes = self.sightings.nodes
        self.sightings.errors[:] += correction.errors_at(points, nodes)
        normals = correction.turned(self.features.normals, nodes)
        moved = correction.moved(points, nodes)
        self.features = replace(self.features, points=moved, normals=normals)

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

    def learn(self, features: LineFeatures, how: Sightings) -> None:
        """Refine the features that were seen again, and add the new ones."""
        pairs = self.pair(features)
        again = (np.abs(pairs.slip) < _SAME_SPOT) & (np.abs(pairs.gap) < SAME_WALL)
        seen = pairs.seen[again]
        steps = (pairs.gap * pairs.normals)[again]
        self._refine(pairs.known[again], steps, features.take(seen), how.take(seen))
        is_new = np.ones(len(features), bool)
        is_new[seen] = False
        (new,) = np.nonzero(is_new)
        if len(new):
            self.features += features.take(new)
            self.sightings = self.sightings.joined(how.take(new))

    def _refine(self, known: Ints, steps: Points, features: LineFeatures, how: Sightings) -> None:
        """Move these known features some of those steps towards where they were just seen."""
        mine = self.features
        gain = mine.variance[known] / (mine.variance[known] + features.variance)
        mine.points[known] += gain * steps
        normals = mine.normals[known] * (1 - gain) + features.normals * gain
        mine.normals[known] = normals / np.abs(normals)
        mine.variance[known] *= 1 - gain
        errors, _, slants, may_be_floor = self.sightings
        errors[known] += gain[:, None] * (how.errors - errors[known])
        slants[known] += gain * (how.slants - slants[known])
        may_be_floor[known] &= how.may_be_floor

    def forget_what_has_moved(self, registered: RegisteredScan) -> Points:
        """Drop the features that the scan sees through. Returns where the well known ones were."""
        mine = self.features
        gone = self.in_view[registered.sees_through(mine.take(self.in_view).backs, SPACING)]
        was_wall = (mine.variance[gone] < _WELL_KNOWN**2) & ~self.sightings.may_be_floor[gone]
        if len(gone):
            kept = np.delete(np.arange(len(mine)), gone)
            self.features = mine.take(kept)
            self.sightings = self.sightings.take(kept)
        return mine.points[gone[was_wall]]
