"""How far off the robot's position may be, in the frame of its start.

The filter's own covariance only says how well the robot is placed among the walls that it has
mapped. But each wall was mapped from a pose with an error of its own, and hands that error on. So a
set of sample errors goes through the filter's steps and gains, for the state and for every feature.
Their spread is the whole covariance. It grows along a bare corridor, and it shrinks when the robot
sees walls again that it mapped when it was surer.
"""

import cmath
import math
from typing import NamedTuple

import numpy as np

from mazebot.core.geometry import Floats, Points, principal_deviations

SAMPLES = 64

_SURE = 0.95  # share of the errors that lie in the ellipse
_RADIUS = math.sqrt(-2 * math.log(1 - _SURE))  # of that ellipse, in deviations
_DRAWN = 4099  # rows of random numbers; a prime, so that no two scans begin at the same row
_CIRCLE = np.exp(1j * np.linspace(0, 2 * np.pi, 25))
# A sunflower of points, which are spread as the normal distribution is
_SEEDS = np.arange(0.5, 1000)
_NORMAL = np.sqrt(-2 * np.log(_SEEDS / len(_SEEDS))) * np.exp(1j * np.pi * (1 + 5**0.5) * _SEEDS)


class Doubt(NamedTuple):
    """The ellipse round the believed position that holds the true one 95 times in 100."""

    long: complex = 0j  # m, its longer half axis
    short: float = 0.0  # m, the length of the other

    @classmethod
    def of(cls, offsets: Points) -> "Doubt":
        """The doubt that sample errors of the position show."""
        spread = np.vdot(offsets, offsets).real / len(offsets)
        return cls.of_moments(spread, complex(offsets @ offsets) / len(offsets))

    @classmethod
    def of_moments(cls, spread: float, stretch: complex) -> "Doubt":
        """From the mean of the errors' squared lengths, and that of their complex squares."""
        along, across = principal_deviations(np.array(spread), np.array(stretch))
        return cls(cmath.rect(_RADIUS * along, cmath.phase(stretch) / 2), float(_RADIUS * across))

    @property
    def metres(self) -> float:
        return abs(self.long)

    @property
    def rim(self) -> Points:
        return self._stretched(_CIRCLE)

    def reach_from(self, offset: complex = 0j) -> float:
        """The metres from a spot within which the robot is 95 times in 100.

        The believed position is `offset` away from that spot.
        """
        errors = self._stretched(_NORMAL / _RADIUS)
        return float(np.quantile(np.abs(offset + errors), _SURE))

    def holds(self, error: complex) -> bool:
        local = error / self._axis
        across = np.hypot(local.real * self.short, local.imag * self.metres)
        return bool(across <= self.metres * self.short)

    def _stretched(self, points: Points) -> Points:
        """Points of the plane in which the ellipse is the unit circle."""
        return self._axis * (self.metres * points.real + 1j * self.short * points.imag)

    @property
    def _axis(self) -> complex:
        return cmath.rect(1, cmath.phase(self.long))


class Noise:
    """A source of sample errors, which gives the same ones in every run."""

    def __init__(self) -> None:
        self._drawn = np.random.RandomState(0).standard_normal((_DRAWN, SAMPLES))
        self._next_row = 0

    def __call__(self, deviations: Floats) -> Floats:
        """New errors with these deviations, a row for each."""
        rows = self._next_row + np.arange(len(deviations))
        self._next_row = (self._next_row + len(deviations)) % _DRAWN
        return deviations[:, None] * self._drawn.take(rows, axis=0, mode="wrap")
