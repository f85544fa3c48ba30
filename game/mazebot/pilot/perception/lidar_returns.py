"""The beams that hit something: their noise, and the surfaces that they lie on."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mazebot.core.geometry import Floats, Ints, Mask, Points

FEWEST_RETURNS = 8

_NOISE_KNEE = 0.5  # m; noise is steady up to here, then grows with the range
_MOST_NOISE = 0.06  # of the range
_AN_EDGE = 0.25  # second difference over the range; twice the deviation of a lidar with 5 % noise
_SMOOTHING = 0.025  # m along the wall, to each side
_MOST_SMOOTHED = 3  # beams to each side
_LEAST_BREAK = 0.03  # m between two returns that are on different surfaces


@dataclass(frozen=True)
class Returns:
    """The beams that hit something, in the order of the scan."""

    points: Points  # in the lidar's frame, smoothed along each surface
    raw: Points
    ranges: Floats
    noise: Floats  # m, the standard deviation of a raw range there
    surface: Ints  # neighbours on one unbroken surface share a number
    phase: Floats  # when in the sweep it was measured, from -0.5 to 0.5

    @cached_property
    def supported(self) -> Mask:
        """Whether a neighbouring beam saw the same surface. A lone return may be false."""
        return np.bincount(self.surface)[self.surface] > 1


def find_returns(ranges: Floats, angles: Floats, middle: float, increment: float) -> Returns:
    """Group and smooth the valid beams. `middle` is the angle halfway through the sweep."""
    noise = _measure_noise(ranges)
    points = ranges * np.exp(1j * angles)

    # A new surface begins at a step that four beams' spacing and four deviations do not explain.
    nearer = np.minimum(ranges[1:], ranges[:-1])
    allowed = _LEAST_BREAK + 4 * nearer * increment + 4 * np.minimum(noise[1:], noise[:-1])
    surface = np.append(0, np.cumsum(np.abs(np.diff(points)) > allowed))[: len(points)]

    # Average each point with as many neighbours on both sides, so that no wall's end moves.
    index = np.arange(len(ranges))
    to_first = index - surface.searchsorted(surface)
    to_last = surface.searchsorted(surface, "right") - 1 - index
    wanted = np.clip(_SMOOTHING / (ranges * increment), 1, _MOST_SMOOTHED).astype(int)
    reach = np.minimum(wanted, np.minimum(to_first, to_last))
    sums = np.append(0, points.cumsum())
    smooth = (sums[index + reach + 1] - sums[index - reach]) / (2 * reach + 1)
    return Returns(smooth, points, ranges, noise, surface, phase_of(angles, middle))


def _measure_noise(ranges: Floats) -> Floats:
    """Estimate each range's noise from the scan's roughness, so that no lidar model is needed."""
    growth = np.maximum(ranges, _NOISE_KNEE)
    if len(ranges) < FEWEST_RETURNS:
        return _MOST_NOISE * growth
    roughness = np.sort(np.abs(np.diff(ranges, 2)) / growth[1:-1])
    # Among legs and furniture most beams lie beside an edge, and edges are not noise.
    median = roughness[roughness.searchsorted(_AN_EDGE) // 2]
    # A deviation is 1.48 medians, and a second difference has six times the variance of a range.
    median_to_deviation = 1.48 / np.sqrt(6)
    return min(median * median_to_deviation, _MOST_NOISE) * growth


def phase_of(angles: Floats, middle: float) -> Floats:
    """When in the sweep each angle was measured, from -0.5 to 0.5."""
    return ((angles - middle) / (2 * np.pi) + 0.5) % 1 - 0.5
