"""Line features: the short flat pieces of wall by which scans are matched.

A feature knows which way it faces. That keeps the two sides of a cardboard wall apart. On an
occupancy grid they fall into the same cells, and drag the pose by the wall's thickness each time.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from mazebot.core.geometry import (
    Floats,
    Ints,
    Points,
    Pose,
    cross,
    dot,
    no_points,
    principal_deviations,
)
from mazebot.pilot.perception.lidar_returns import Returns
from mazebot.pilot.perception.raised_side import may_be_looked_over
from mazebot.pilot.perception.registered_scan import RegisteredScan

MODEL_ERROR = 0.004  # m; added to the error of each feature, since neighbours share theirs
OUTLIER = 2.0  # deviations at which a feature counts half
SPACING = 0.07  # m along a wall from one feature to the next
SAME_WALL = 0.10  # m in front of or behind a known feature

_REACH = 6.0  # m from the lidar; far walls hold the heading best
_BETWEEN_SURFACES = 100.0  # m that are counted from one surface to the next, so no line spans two
_FEWEST_BEAMS = 4  # in one feature
_FACING_WEIGHT = 0.6  # m that a radian between two normals counts as
_MOST_GLANCING = 0.07  # cosine; a line that runs along the beam may face either way
_SLANTED = 0.5  # cosine
_SMALL_SPOT = 0.06  # m along a wall
_SMEAR = 0.4  # m of error for each metre by which a spot is longer
_A_WALL = 4  # features that must vanish, for a wall to have gone


@dataclass(frozen=True)
class LineFeatures:
    """Short flat pieces of wall, each with its centre, its normal and its variance."""

    points: Points
    normals: Points  # unit length, pointing into the air
    variance: Floats  # m², along the normal

    def __len__(self) -> int:
        return len(self.points)

    def __add__(self, other: "LineFeatures") -> "LineFeatures":
        return LineFeatures(
            np.concatenate([self.points, other.points]),
            np.concatenate([self.normals, other.normals]),
            np.concatenate([self.variance, other.variance]),
        )

    @property
    def backs(self) -> Points:
        """A point behind each. A beam that gets so far has passed through, whatever the noise."""
        return self.points - SAME_WALL * self.normals

    def moved(self, pose: Pose) -> "LineFeatures":
        return LineFeatures(pose.to_world(self.points), self.normals * pose.facing, self.variance)

    def take(self, which: Ints) -> "LineFeatures":
        return LineFeatures(self.points[which], self.normals[which], self.variance[which])

    def keys(self) -> Floats:
        """Four numbers for each, so that neighbours in a k-d tree are near and face alike."""
        return np.array([self.points, self.normals * _FACING_WEIGHT]).T.copy().view(float)


NO_FEATURES = LineFeatures(no_points(), no_points(), np.empty(0))


def extract_features(returns: Returns, points: Points, lidar: complex) -> tuple[LineFeatures, Ints]:
    """Fit lines along `points`, which are the returns in some frame. Also gives their beams."""
    along = np.append(0, np.cumsum(np.abs(np.diff(points))))[: len(points)]  # m along the walls
    along = along + _BETWEEN_SURFACES * returns.surface
    begins_stretch = np.diff(along // SPACING, prepend=-1) != 0
    beams = np.flatnonzero(begins_stretch & (returns.ranges < _REACH))

    # Each line is fitted to the beams from `first` up to `last`. Far or noisy walls need more.
    noise = returns.noise[beams]
    ranges = returns.ranges[beams]
    half_length = 0.05 + 0.03 * ranges + 2.5 * noise  # m
    first = along.searchsorted(along[beams] - half_length)
    last = along.searchsorted(along[beams] + half_length)
    # Far down a corridor the beams land far apart, but they show the heading best. So take two
    # neighbours on each side in any case.
    surface = returns.surface[beams]
    first = np.minimum(first, np.maximum(beams - 2, returns.surface.searchsorted(surface)))
    last = np.maximum(last, np.minimum(beams + 3, returns.surface.searchsorted(surface, "right")))
    count = last - first

    def mean(values: Points) -> Points:
        sums = np.append(0, values.cumsum())
        return (sums[last] - sums[first]) / count

    centres = mean(points)
    stretch = mean(points * points) - centres * centres
    spread = mean(points * points.conjugate()).real - np.abs(centres) ** 2
    length, thickness = principal_deviations(spread, stretch)
    normals = 1j * np.exp(0.5j * np.angle(stretch))

    # Keep the lines that are no thicker than noise explains, and that clearly face the lidar.
    head_on = dot(normals, lidar - centres) / np.maximum(np.abs(lidar - centres), 1e-9)  # cosine
    scatter = noise * np.maximum(np.abs(head_on), 0.15)  # range noise runs along the beam
    is_thin = thickness < 0.002 + 0.01 * length + 0.6 * scatter
    is_long = length > 0.015 + 3 * thickness
    is_facing = np.abs(head_on) > _MOST_GLANCING
    keep = np.flatnonzero(is_thin & is_long & is_facing & (count >= _FEWEST_BEAMS))
    # The error is 2 mm, and 2 mm for each metre of range, and the noise that the fit leaves.
    variance = 0.002**2 + (0.002 * ranges) ** 2 + 6 * scatter**2 / count
    # At a slant a beam's spot is long, and its range may be that of any part of the spot.
    spots = (along[last - 1] - along[first]) / np.maximum(count - 1, 1)
    smear = _SMEAR * np.maximum(spots - _SMALL_SPOT, 0)
    variance += np.where(np.abs(head_on) < _SLANTED, smear**2, 0)
    return LineFeatures(centres, normals * np.sign(head_on), variance).take(keep), beams[keep]


def slants_of(offsets: Points, normals: Points) -> Floats:
    """The squared sine of the angle at which each beam meets its wall: 0 if that is head on."""
    return np.square(cross(normals, offsets) / np.abs(offsets))


class MatchedScan(NamedTuple):
    """A scan's features and rays, as they were placed on the map."""

    features: LineFeatures
    registered: RegisteredScan

    def contradicts(self, other: "MatchedScan") -> bool:
        """Whether each sees through walls of the other. A door that opens or shuts does not."""
        vanished = self._vanished_from(other), other._vanished_from(self)
        if min(map(len, vanished)) < _A_WALL:
            return False
        return not may_be_looked_over(np.concatenate(vanished) - self.registered.lidar)

    def differs_from(self, other: "MatchedScan") -> bool:
        """Whether either sees through a wall of the other."""
        return max(len(self._vanished_from(other)), len(other._vanished_from(self))) >= _A_WALL

    def _vanished_from(self, other: "MatchedScan") -> Points:
        """Those of this scan's features that the other scan sees through, and this one does not."""
        backs = self.features.backs
        radius = SPACING / 2
        hidden = backs[~self.registered.sees_through(backs, radius)]
        return hidden[other.registered.sees_through(hidden, radius)]


@dataclass(frozen=True)
class Correspondences:
    """Features of a scan, each paired with the nearest known feature that faces the same way."""

    seen: Ints  # indices into the scan's features
    known: Ints  # indices into the map's
    normals: Points
    gap: Floats  # m in front of the known feature
    slip: Floats  # m along it
