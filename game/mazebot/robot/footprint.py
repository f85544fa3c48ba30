"""The shapes that a robot's outline is made of, in metres from the middle of its wheel axle."""

import cmath
from typing import NamedTuple

import numpy as np

from mazebot.core.geometry import Floats, Mask, Points, cross, distance_to_segments, rectangle

_DISC_POINTS = 32  # on the outline of a round robot


class Box(NamedTuple):
    """A rectangular part of a robot's footprint, with its sides along the robot's axes."""

    centre: float  # on the robot's x axis
    half_length: float
    half_width: float

    @property
    def outline(self) -> Points:
        return self.centre + rectangle(self.half_length, self.half_width)

    def distance_to(self, points: Points) -> Floats:
        """Return the distance from the edge to each point. It is negative inside the box."""
        along = np.abs(points.real - self.centre) - self.half_length
        across = np.abs(points.imag) - self.half_width
        outside = np.hypot(np.maximum(along, 0), np.maximum(across, 0))
        return outside + np.minimum(np.maximum(along, across), 0)

    def meets(self, starts: Points, ends: Points) -> Mask:
        """Return which segments touch the box, by the separating axis test."""
        half = (ends - starts) / 2
        middle = starts + half - self.centre
        along = np.abs(half.real)
        across = np.abs(half.imag)
        return (
            (np.abs(middle.real) <= self.half_length + along)
            & (np.abs(middle.imag) <= self.half_width + across)
            & (np.abs(cross(middle, half)) <= self.half_length * across + self.half_width * along)
        )


class Disc(NamedTuple):
    """A round footprint, centred on the middle of the wheel axle."""

    radius: float

    @property
    def outline(self) -> Points:
        angles = [n * cmath.tau / _DISC_POINTS for n in range(_DISC_POINTS)]
        return np.array([cmath.rect(self.radius, angle) for angle in angles])

    def distance_to(self, points: Points) -> Floats:
        return np.abs(points) - self.radius

    def meets(self, starts: Points, ends: Points) -> Mask:
        return distance_to_segments(0j, starts, ends) <= self.radius


Part = Box | Disc
