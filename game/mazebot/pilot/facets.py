"""Short flat pieces of wall, which scans are matched by.

A facet knows which way it faces. That keeps the two sides of a cardboard wall apart, which on an
occupancy grid fall into the same cells and drag the pose by the wall's thickness at every pass.
"""

from dataclasses import dataclass

import numpy as np
from scipy.spatial import cKDTree

from mazebot.geometry import Floats, Ints, Points, Pose, as_columns, cross, dot, no_points
from mazebot.pilot.cleaning import Returns

_SPACING = 0.07  # m
_REACH = 4.0  # m
_FACING_WEIGHT = 0.25  # m that a radian between two normals counts as
_MATCH_RADIUS = 0.25  # m
_SAME_WALL = 0.10  # m in front of or behind a known facet


@dataclass(frozen=True)
class Facets:
    points: Points
    normals: Points  # unit length, pointing into the air
    variance: Floats  # m², along the normal

    def __len__(self) -> int:
        return len(self.points)

    def moved(self, pose: Pose) -> "Facets":
        return Facets(pose.to_world(self.points), self.normals * pose.facing, self.variance)

    def take(self, which: Ints) -> "Facets":
        return Facets(self.points[which], self.normals[which], self.variance[which])

    def keys(self) -> Floats:
        return np.hstack([as_columns(self.points), as_columns(self.normals * _FACING_WEIGHT)])


def extract(returns: Returns, points: Points, lidar: complex) -> tuple[Facets, Ints]:
    """Fit lines along `points`, the returns placed in some frame. Also gives each one's beam."""
    between_surfaces = 100.0  # m, so that no fit spans two
    along = np.append(0, np.cumsum(np.abs(np.diff(points)))) + between_surfaces * returns.surface
    beams = np.flatnonzero(np.diff(along // _SPACING, prepend=-1) * (returns.ranges < _REACH))
    noise, ranges = returns.noise[beams], returns.ranges[beams]
    half_length = 0.05 + 0.03 * ranges + 2.5 * noise
    first = np.searchsorted(along, along[beams] - half_length)
    last = np.searchsorted(along, along[beams] + half_length)
    count = last - first

    def mean(values: Points) -> Points:
        sums = np.append(0, np.cumsum(values))
        return np.asarray((sums[last] - sums[first]) / count)

    # The mean square of complex offsets points along twice the angle of the best line.
    centres = mean(points)
    stretch = mean(points * points) - centres * centres
    spread = mean(points * points.conjugate()).real - np.abs(centres) ** 2
    thickness, length = (np.sqrt(np.abs(spread + sign * np.abs(stretch)) / 2) for sign in (-1, 1))
    normals = 1j * np.exp(0.5j * np.angle(stretch))
    head_on = dot(normals, lidar - centres) / np.maximum(np.abs(lidar - centres), 1e-9)
    flat = (thickness < 0.003 + 0.02 * length + 0.7 * noise) & (length > 0.015 + 3 * thickness)
    keep = np.flatnonzero(flat & (count >= 4) & (np.abs(head_on) > 0.15))
    variance = 0.004**2 + (0.004 * ranges) ** 2 + 2 * noise**2 / count
    return Facets(centres, normals * np.sign(head_on), variance).take(keep), beams[keep]


@dataclass(frozen=True)
class Pairs:
    """Facets of a scan, each with the nearest known facet that faces the same way."""

    seen: Ints
    known: Ints
    normals: Points
    gap: Floats  # m in front of the known facet
    slip: Floats  # m along it


class FacetMap:
    def __init__(self) -> None:
        self.facets = Facets(no_points(), no_points(), np.empty(0))
        self._in_view: Ints = np.empty(0, int)
        self._tree = cKDTree(np.empty((0, 4)))

    def look_from(self, position: complex, reach: float) -> None:
        """Choose the facets that the next calls to `pair` may use."""
        offsets = position - self.facets.points
        facing_us = dot(self.facets.normals, offsets) > 0
        self._in_view = np.flatnonzero(facing_us & (np.abs(offsets) < reach + _MATCH_RADIUS))
        keys = self.facets.take(self._in_view).keys()
        self._tree = cKDTree(keys, balanced_tree=False, compact_nodes=False)

    def pair(self, facets: Facets) -> Pairs:
        distances, nearest = self._tree.query(facets.keys(), distance_upper_bound=_MATCH_RADIUS)
        seen = np.flatnonzero(np.isfinite(distances))
        known = self._in_view[nearest[seen]]
        # With the mean of both normals, two facets of one curved wall have no gap.
        normals = self.facets.normals[known] + facets.normals[seen]
        normals /= np.abs(normals)
        offsets = facets.points[seen] - self.facets.points[known]
        return Pairs(seen, known, normals, dot(normals, offsets), cross(normals, offsets))

    def learn(self, facets: Facets) -> None:
        """Refine the facets that were seen again, and add the rest."""
        pairs, mine = self.pair(facets), self.facets
        again = (np.abs(pairs.slip) < 0.7 * _SPACING) & (np.abs(pairs.gap) < _SAME_WALL)
        seen, known = pairs.seen[again], pairs.known[again]
        gain = mine.variance[known] / (mine.variance[known] + facets.variance[seen])
        mine.points[known] += gain * pairs.gap[again] * pairs.normals[again]
        normals = mine.normals[known] * (1 - gain) + facets.normals[seen] * gain
        mine.normals[known] = normals / np.abs(normals)
        mine.variance[known] *= 1 - gain

        new = facets.take(np.setdiff1d(np.arange(len(facets)), seen, assume_unique=True))
        self.facets = Facets(
            np.append(mine.points, new.points),
            np.append(mine.normals, new.normals),
            np.append(mine.variance, new.variance),
        )
