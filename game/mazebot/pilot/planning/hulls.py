"""Measure round a convex hull, whose corners are in anticlockwise order."""

from typing import NamedTuple

import numpy as np
from scipy.spatial import cKDTree

from mazebot.core.geometry import Floats, Points, as_columns, convex_hull, cross, sides_of
from mazebot.pilot.planning.path_shortcut import resampled

_CIRCLE = np.exp(2j * np.pi * np.arange(24) / 24)


class Rim(NamedTuple):
    """Points at one distance round a hull, in anticlockwise order."""

    points: Points
    feet: Points  # the nearest point of the hull to each

    @property
    def normals(self) -> Points:
        return np.exp(1j * np.angle(self.points - self.feet))

    def at(self, distance: float) -> Points:
        """The same points, moved to another distance from the hull."""
        return self.feet + distance * self.normals


def along(hull: Points, spacing: float) -> Points:
    """Evenly spaced points on the hull's sides."""
    return resampled(np.append(hull, hull[0]), spacing)[:-1]


def rim_round(hull: Points, distance: float, spacing: float) -> Rim:
    corners = convex_hull((hull[:, None] + distance * _CIRCLE).ravel())
    points = along(corners, spacing)
    return Rim(points, nearest_on(hull, points))


def nearest_on(hull: Points, points: Points) -> Points:
    """For each point, the nearest point of the hull's sides."""
    sides = sides_of(hull)
    along = ((points[:, None] - hull) * (1 / sides)).real.clip(0, 1)
    feet = hull + along * sides
    return feet[np.arange(len(points)), np.abs(feet - points[:, None]).argmin(axis=1)]


def distance_beyond(points: Points, hull: Points) -> Floats:
    """How far outside the hull each point is. Within it, that is zero."""
    is_outside = (cross(sides_of(hull), points[:, None] - hull) < 0).any(axis=1)
    distances = np.zeros(len(points))
    distances[is_outside] = np.abs(points[is_outside] - nearest_on(hull, points[is_outside]))
    return distances


def distances_to(points: Points, others: Points) -> Floats:
    """The distance from each point to the nearest of the others."""
    if not len(others) or not len(points):
        return np.full(len(points), np.inf)
    tree = cKDTree(as_columns(others), balanced_tree=False, compact_nodes=False)  # quick to build
    distances, _ = tree.query(as_columns(points))
    return distances


def ends_seen_from(spot: complex, hull: Points) -> tuple[complex, complex]:
    """The corners at the left and the right edge of the hull, for someone who stands outside."""
    bearings = np.angle((hull - spot) / (hull.mean() - spot))
    return complex(hull[bearings.argmax()]), complex(hull[bearings.argmin()])


def angle_covered(offsets: Points) -> float:
    """The whole circle, less its widest sector that holds none of the points."""
    around = np.sort(np.angle(offsets))
    widest_gap = np.diff(around, append=around[:1] + 2 * np.pi).max(initial=0)
    return float(2 * np.pi - widest_gap) if len(around) else 0.0
