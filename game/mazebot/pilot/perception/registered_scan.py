"""A scan that has been deskewed and placed on the map, and the floor that it shows to be empty."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazebot.core.geometry import Floats, Ints, Mask, Points
from mazebot.pilot.perception.polar import BEARINGS
from mazebot.pilot.perception.scan_filter import FilteredScan

_BEFORE_A_WALL = 0.05  # m at the end of a silent ray that prove nothing
_SURE_REACH = 0.9  # share of the farthest return; dark boards fall silent there
_WIDEST_GAP = np.radians(5)  # between two returns; more could hide the end of a wall


class RayFan:
    """Rays from one point, sorted so that they can be looked up by bearing."""

    def __init__(self, offsets: Points) -> None:
        bearings = np.angle(offsets)
        order = np.argsort(bearings, kind="stable")  # fast, as they are nearly in order
        self._rays = np.concatenate([order[-1:], order, order[:1]])  # the ends close the circle
        self._bearings = bearings[self._rays]
        self._bearings[0] -= 2 * np.pi
        self._bearings[-1] += 2 * np.pi
        self.widths = self._bearings[1:] - self._bearings[:-1]  # rad, of each wedge

    def wedges_at(self, bearings: Floats) -> Ints:
        """The wedge at each bearing. A wedge lies between two neighbouring rays."""
        return self._bearings[1:-1].searchsorted(bearings)

    def least(self, values: NDArray[Any]) -> NDArray[Any]:
        """For each wedge, the lesser value of its two rays."""
        ordered = values[self._rays]
        return np.minimum(ordered[:-1], ordered[1:])


@dataclass(frozen=True)
class RegisteredScan:
    """A filtered scan in the map's frame."""

    filtered: FilteredScan
    lidar: complex
    ends: Points  # of the returns, then of the silent rays

    @property
    def hits(self) -> Points:
        return self.ends[: len(self.filtered.returns.points)]

    @cached_property
    def fan(self) -> RayFan:
        return RayFan(self.ends - self.lidar)

    @cached_property
    def sector_wedges(self) -> Ints:
        return self.fan.wedges_at(BEARINGS)

    @cached_property
    def _lengths(self) -> Floats:
        """For each ray, the metres in which it cannot have passed over a board."""
        lengths = np.abs(self.ends - self.lidar)
        filtered = self.filtered
        if not filtered.raised_side.is_found:
            return lengths
        bearings = np.angle(np.append(filtered.returns.points, filtered.gaps.points))
        return np.minimum(lengths, filtered.raised_side.sight(bearings))

    @cached_property
    def _clear_lengths(self) -> Floats:
        """For each wedge, the metres that are surely empty."""
        lengths = np.zeros(len(self.ends))
        lengths[: len(self.hits)] = self._lengths[: len(self.hits)] - self.filtered.returns.noise
        return self.fan.least(lengths) * (self.fan.widths < _WIDEST_GAP)

    def is_silent_at(self, points: Points) -> Mask:
        """Whether each point lies in a wide sector without returns, and within their range."""
        is_open = np.concatenate([np.zeros(len(self.hits)), self.filtered.gaps.is_open])
        reach = self.fan.least(
            is_open * np.minimum(self._lengths, _SURE_REACH * self.filtered.reach)
        )
        offsets = points - self.lidar
        return reach[self.fan.wedges_at(np.angle(offsets))] > np.abs(offsets) + _BEFORE_A_WALL

    def sees_through(self, points: Points, radius: float) -> Mask:
        """Whether the beams at each point, and `radius` to both sides, hit something beyond."""
        offsets = points - self.lidar
        distances = np.abs(offsets)
        bearings = np.angle(offsets)
        clear = self._clear_lengths[self.fan.wedges_at(bearings)] > distances + radius
        (maybe,) = np.nonzero(clear)
        for side in (-radius, radius):
            flanks = self.fan.wedges_at(np.angle(offsets[maybe] * (distances[maybe] + 1j * side)))
            clear[maybe] &= self._clear_lengths[flanks] > distances[maybe] + radius
        return clear
