"""Points and poses in the plane, as in ROS (REP 103): metres, radians, x forward, y left.

A point is the complex number x + iy. Turning it is then a multiplication, and `abs` is its distance
from the origin.
"""

from __future__ import annotations

import cmath
import math
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.complex128]
Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Mask = NDArray[np.bool_]
PointOrPoints = TypeVar("PointOrPoints", complex, Points)


def wrap(angle: float) -> float:
    """Return the same direction as an angle from -pi to pi."""
    return math.remainder(angle, math.tau)


def dot(a: Points, b: Points) -> Floats:
    return (a.conjugate() * b).real


def cross(a: Points, b: Points) -> Floats:
    return (a.conjugate() * b).imag


def distance_to_segments(point: complex | Points, starts: Points, ends: Points) -> Floats:
    spans = ends - starts
    offsets = point - starts
    along = (offsets * (1 / spans)).real.clip(0, 1)
    return np.abs(offsets - along * spans)


def rectangle(half_length: float, half_width: float) -> Points:
    """Return the corners of a rectangle that is centred on the origin, anticlockwise."""
    return np.array([1, -1, -1, 1]) * half_length + 1j * np.array([1, 1, -1, -1]) * half_width


def convex_hull(points: Points) -> Points:
    """Return the corners of the smallest convex shape round the points, anticlockwise."""
    from scipy.spatial import ConvexHull  # slow to load, and a maze of cells does not need it

    if not len(points):
        return points
    blurred = (points[:, None] + 1e-4 * np.array([1, 1j, -1 - 1j])).ravel()  # a line has no hull
    return blurred[ConvexHull(as_columns(blurred)).vertices]


def sides_of(corners: Points) -> Points:
    """Return the step from each corner of a closed shape to the next."""
    return np.concatenate([corners[1:], corners[:1]]) - corners


def depth_in_hull(points: Points, hull: Points) -> Floats:
    """Return how far inside the nearest side of the hull each point is. Outside, it is negative."""
    depth = np.full(np.shape(points), np.inf if len(hull) else -np.inf)
    for corner, side in zip(hull, sides_of(hull), strict=True):
        depth = np.minimum(depth, cross(side / abs(side), points - corner))
    return depth


def principal_deviations(spread: Floats, stretch: Points) -> tuple[Floats, Floats]:
    """Return the deviations of some offsets along their longer axis and across it.

    `spread` is the mean of their squared lengths, and `stretch` that of their complex squares.
    The second points along twice the angle of that axis.
    """
    size = np.abs(stretch)
    return np.sqrt(np.abs(spread + size) / 2), np.sqrt(np.abs(spread - size) / 2)


def as_columns(points: Points) -> Floats:
    """Return the points as an array with one row (x, y) for each."""
    return np.array(points, complex, order="C")[..., None].view(float)


def thinned(points: Points, grain: float) -> Points:
    """Return one of the points in each square of that size."""
    return points[np.unique(np.round(points / grain), return_index=True)[1]]


def no_points() -> Points:
    return np.empty(0, complex)


class Pose(NamedTuple):
    """A position in metres and a heading (yaw) in radians.

    A pose also defines its own frame, with x ahead and y to the left.
    """

    x: float = 0.0
    y: float = 0.0
    yaw: float = 0.0

    @classmethod
    def at(cls, position: complex, yaw: float) -> Pose:
        return cls(float(position.real), float(position.imag), float(yaw))

    @property
    def position(self) -> complex:
        return complex(self.x, self.y)

    @property
    def facing(self) -> complex:
        """The heading as a unit vector."""
        return cmath.exp(1j * self.yaw)

    def to_world(self, points: PointOrPoints) -> PointOrPoints:
        """Convert points from this pose's own frame to the frame that the pose is given in."""
        return points * self.facing + self.position

    def to_local(self, points: PointOrPoints) -> PointOrPoints:
        """Convert points into this pose's own frame. This is the inverse of `to_world`."""
        return (points - self.position) / self.facing

    def then(self, move: Pose) -> Pose:
        """Return the pose after a move that is given in this pose's own frame."""
        x, y, yaw = self
        cos = math.cos(yaw)
        sin = math.sin(yaw)
        ahead, left, turn = move
        return Pose(x + cos * ahead - sin * left, y + sin * ahead + cos * left, yaw + turn)

    def move_to(self, other: Pose) -> Pose:
        """Return the move for which `self.then(move)` is `other`."""
        x, y, yaw = self
        step = complex(other.x - x, other.y - y) * cmath.exp(-1j * yaw)
        return Pose(step.real, step.imag, wrap(other.yaw - yaw))

    def gap_to(self, other: Pose) -> float:
        """Return how much two poses differ: the largest of x, y (m) and yaw (rad) of the move."""
        return max(map(abs, self.move_to(other)))


def winding_round(point: complex, outline: Points) -> int:
    """Return how often a closed outline goes round the point: anticlockwise, less clockwise."""
    offsets = outline - point
    return round(np.angle(np.roll(offsets, -1) * offsets.conjugate()).sum() / math.tau)


def area_in(outline: Points) -> float:
    """Return the area inside a closed outline. It is negative if that goes clockwise."""
    return float(cross(outline, np.roll(outline, -1)).sum() / 2)
