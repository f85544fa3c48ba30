"""Points and poses in the plane, after REP 103: metres, radians, x forward, y left.

A point is the complex number x + iy, so turning it is a multiplication and `abs` is its distance.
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
    """The same direction, from -pi to pi."""
    return math.remainder(angle, math.tau)


def dot(a: Points, b: Points) -> Floats:
    return (a.conjugate() * b).real


def cross(a: Points, b: Points) -> Floats:
    return (a.conjugate() * b).imag


def distance_to_segments(point: complex | Points, starts: Points, ends: Points) -> Floats:
    spans, offsets = ends - starts, point - starts
    along = np.clip(dot(spans, offsets) / dot(spans, spans), 0, 1)
    return np.abs(offsets - along * spans)


def rectangle(half_length: float, half_width: float) -> Points:
    """Its corners, anticlockwise round the origin."""
    return np.array([1, -1, -1, 1]) * half_length + 1j * np.array([1, 1, -1, -1]) * half_width


def as_columns(points: Points) -> Floats:
    """The points as rows of x and y."""
    return np.array(points, complex, order="C")[..., None].view(float)


def no_points() -> Points:
    return np.empty(0, complex)


class Pose(NamedTuple):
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
        return cmath.exp(1j * self.yaw)

    def to_world(self, points: PointOrPoints) -> PointOrPoints:
        """From this pose's own frame into the frame that the pose is given in."""
        return points * self.facing + self.position

    def to_local(self, points: PointOrPoints) -> PointOrPoints:
        return (points - self.position) / self.facing

    def then(self, move: Pose) -> Pose:
        """Where a move, given in this pose's own frame, ends."""
        return Pose.at(self.to_world(move.position), self.yaw + move.yaw)

    def move_to(self, other: Pose) -> Pose:
        """The move for which `self.then(move)` is `other`."""
        return Pose.at(self.to_local(other.position), wrap(other.yaw - self.yaw))

    def gap_to(self, other: Pose) -> float:
        """The largest part of the move there, in metres or radians: for telling two poses apart."""
        return max(map(abs, self.move_to(other)))
