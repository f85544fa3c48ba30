"""The scan filter: turn a scan from any lidar into rays that mean one thing each.

Drivers report a wall that is too near, one that is too far and a lost beam all alike, as 0, NaN
or infinity, and some leave such beams out of the array. Only the neighbours tell them apart.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mazebot.geometry import Floats, Ints, Mask, Points, cross
from mazebot.pilot.config import PilotConfig
from mazebot.pilot.perception.field_of_view import FieldOfView
from mazebot.pilot.perception.self_mask import SelfMask
from mazebot.robot.profile import Profile
from mazebot.robot.signals import MOST_BEAMS, Scan

MAP_RANGE = 3.0  # m; how far the pilot maps, and takes a gap in the returns for open floor

_NEAREST_RETURN = 0.05  # m
_FAR, _LEAST_FALSE_STEP = 6.0, 0.1  # m; nothing so far off is mapped or matched
_OFF_THE_EDGE = 0.01  # m
_SLANT = np.cos(np.radians(45))  # at which a glossy wall may begin to return nothing
_LAST_STRETCH = 0.12  # m of a wall that show which way it runs
_WITHIN_THE_BODY = 0.01  # m
_FEWEST_RETURNS = 8
_WIDE_GAP = np.radians(14)  # wider than two lost packets
_FILL_SPACING = np.radians(2)
_NOISE_KNEE = 0.5  # m; noise is steady up to here, then grows with the range
_MOST_NOISE = 0.06  # of the range
_AN_EDGE = 0.25  # second difference over the range; twice the deviation of a lidar with 5 % noise
_SMOOTHING = 0.025  # m along the wall, to each side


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


@dataclass(frozen=True)
class SilentRays:
    """Made-up rays that fill each wide sector in which no beam returned."""

    points: Points  # where each ends, in the lidar's frame
    phase: Floats
    is_open: Mask  # nothing within sight, as at an exit
    is_wall: Mask  # a wall too near to measure; rays that are neither prove nothing


@dataclass(frozen=True)
class FilteredScan:
    """A scan without its invalid ranges: the returns, and what the gaps between them mean."""

    stamp: float
    returns: Returns
    gaps: SilentRays
    blind_zone: float  # m


class ScanFilter:
    """The filter for one lidar's scans. It learns the field of view, and the robot's own posts."""

    def __init__(self, robot: Profile, config: PilotConfig) -> None:
        self.field_of_view = FieldOfView(ahead=-robot.lidar_mount.yaw)
        self._robot, self._config, self._self_mask = robot, config, SelfMask(robot)

    def filter(self, scan: Scan) -> FilteredScan | None:
        """Filter one scan. Returns None when the lidar is blind."""
        if self._robot.lidar_is_upside_down:
            scan = scan.mirrored()
        increment, view = abs(scan.angle_increment), self.field_of_view
        is_sane = np.isfinite(scan.angle_min) and 0 < increment < _WIDE_GAP
        if not is_sane or len(scan.ranges) > MOST_BEAMS:
            return None
        order = slice(None, None, 1 if scan.angle_increment > 0 else -1)
        all_angles = scan.angles[order]
        ranges, angles = self._valid(scan, np.asarray(scan.ranges, float)[order], all_angles)
        middle = (all_angles[0] + all_angles[-1]) / 2 if len(all_angles) else 0.0
        returns = _returns(ranges, angles, middle, increment)
        if len(ranges) >= _FEWEST_RETURNS and returns.supported.sum() >= _FEWEST_RETURNS / 2:
            view.learn(all_angles, angles[returns.supported])
        elif not view.may_see_nothing:
            return None
        gaps = _silent_rays(returns, angles, middle, self._config.blind_zone, view)
        return FilteredScan(scan.stamp, returns, gaps, self._config.blind_zone)

    def _valid(self, scan: Scan, ranges: Floats, angles: Floats) -> tuple[Floats, Floats]:
        """The ranges and the angles of the beams that hit something other than the robot."""
        robot, longest = self._robot, self._config.max_range
        farthest = scan.range_max if 0 < scan.range_max < longest else longest
        # Strictly between: some simulators clamp a missing return to one of the limits.
        valid = (ranges > max(_NEAREST_RETURN, scan.range_min + 1e-6)) & (ranges < farthest - 1e-6)
        valid[valid] = ~self._self_mask.hides(
            ranges[valid], angles[valid], abs(scan.angle_increment)
        )
        (near,) = np.nonzero(valid & (ranges < robot.swept_radius))
        if len(near):  # the robot's own body may be in the lidar's view
            points = robot.lidar_mount.to_world(ranges[near] * np.exp(1j * angles[near]))
            valid[near] = robot.distance_to(points) > -_WITHIN_THE_BODY
        valid[valid] = ~_is_false(ranges[valid])
        return ranges[valid], angles[valid]


def _is_false(ranges: Floats) -> Mask:
    """Which ranges are made up: lone and far, or mixed from the two surfaces at an edge.

    Two far ones side by side would look like a hole in a wall, and mixed ones like a wall in a door.
    """
    steps = np.diff(np.concatenate([ranges[-2:], ranges, ranges[:2]]))
    if len(ranges) < 2:
        return np.zeros(len(ranges), bool)
    sizes = np.abs(steps)
    is_lone = np.minimum(sizes[1:-2], sizes[2:-1]) > _LEAST_FALSE_STEP
    # Along a wall at a slant, the steps before and after are large too.
    is_between = (steps[1:-2] * steps[2:-1] > 0) & (sizes[1:-2] + sizes[2:-1] > _LEAST_FALSE_STEP)
    rises = steps[1:-2] > 0
    from_edge = np.where(rises, sizes[1:-2] - 2 * sizes[:-3], sizes[2:-1] - 2 * sizes[3:])
    return (is_lone & (ranges > _FAR)) | (is_between & (from_edge > _OFF_THE_EDGE))


def _returns(ranges: Floats, angles: Floats, middle: float, increment: float) -> Returns:
    noise = _measure_noise(ranges)
    points = ranges * np.exp(1j * angles)
    nearer = np.minimum(ranges[1:], ranges[:-1])
    allowed = 0.03 + 4 * nearer * increment + 4 * np.minimum(noise[1:], noise[:-1])
    surface = np.append(0, np.cumsum(np.abs(np.diff(points)) > allowed))[: len(points)]

    # Average each point with as many neighbours on both sides, so that no wall's end moves.
    index = np.arange(len(ranges))
    to_first = index - surface.searchsorted(surface)
    to_last = surface.searchsorted(surface, "right") - 1 - index
    wanted = np.clip(_SMOOTHING / (ranges * increment), 1, 3).astype(int)
    reach = np.minimum(wanted, np.minimum(to_first, to_last))
    sums = np.append(0, points.cumsum())
    smooth = (sums[index + reach + 1] - sums[index - reach]) / (2 * reach + 1)
    return Returns(smooth, points, ranges, noise, surface, _phase(angles, middle))


def _measure_noise(ranges: Floats) -> Floats:
    """Estimate each range's noise from the scan's roughness, so that no lidar model is needed."""
    growth = np.maximum(ranges, _NOISE_KNEE)
    if len(ranges) < _FEWEST_RETURNS:
        return _MOST_NOISE * growth
    roughness = np.sort(np.abs(np.diff(ranges, 2)) / growth[1:-1])
    # Among legs and furniture most beams lie beside an edge, and edges are not noise.
    median = roughness[roughness.searchsorted(_AN_EDGE) // 2]
    median_to_deviation = 1.48 / np.sqrt(6)
    return min(median * median_to_deviation, _MOST_NOISE) * growth


def _silent_rays(
    returns: Returns, all_angles: Floats, middle: float, blind: float, view: FieldOfView
) -> SilentRays:
    """Fill the wide gaps. Lone returns do not break up a gap, as they may be false."""
    edges, angles = returns.points[returns.supported], all_angles[returns.supported]
    if not len(edges):
        edges, angles = np.array([complex(MAP_RANGE)]), np.zeros(1)
    widths = np.diff(angles, append=angles[0] + 2 * np.pi)
    wide = np.flatnonzero(widths > _WIDE_GAP)
    counts = (widths[wide] / _FILL_SPACING).astype(int) - 1
    gap = np.repeat(wide, counts)
    nth = np.arange(len(gap)) - np.repeat(counts.cumsum() - counts, counts) + 1
    fill = angles[gap] + nth * _FILL_SPACING
    directions = np.exp(1j * fill)

    before, after = edges[gap], edges[(gap + 1) % len(edges)]
    near_before, near_after = np.abs(before) < blind, np.abs(after) < blind
    is_open = ~(near_before | near_after) & view.covers(fill)
    # A single board cannot hide much more than a third of the circle without touching the robot.
    is_wall = near_before & near_after & (widths[gap] < np.radians(130)) & view.spans(fill)
    ranges = np.where(is_open, MAP_RANGE, _NEAREST_RETURN)
    if is_open.any():
        (beams,) = np.nonzero(returns.supported)
        for ends, side in ((wide, -1), ((wide + 1) % len(edges), 1)) if len(beams) else ():
            onwards = np.repeat([_runs_on(returns, beam, side) for beam in beams[ends]], counts)
            edge = np.repeat(edges[ends], counts)
            to_wall = cross(edge, onwards) / (cross(directions, onwards) + 1e-12)
            ranges = np.where(to_wall > 0, np.minimum(ranges, to_wall), ranges)
    chord = (after - before)[is_wall]
    ranges[is_wall] = cross(before[is_wall], chord) / cross(directions[is_wall], chord)
    return SilentRays(ranges * directions, _phase(fill, middle), is_open, is_wall)


def _runs_on(returns: Returns, beam: int, side: int) -> complex:
    """The direction in which a wall may go on unseen from its last return, or else zero.

    A glossy wall returns nothing at a slant, so silence shows no floor behind its line.
    """
    edge, wall = (
        returns.points[beam],
        returns.points[returns.surface == returns.surface[beam]][::side],
    )
    stretch = edge - wall[min(np.count_nonzero(np.abs(wall - edge) < _LAST_STRETCH), len(wall) - 1)]
    is_slanted = (stretch * edge.conjugate()).real > _SLANT * abs(stretch * edge)
    return complex(stretch) if is_slanted and abs(stretch) > _LAST_STRETCH / 2 else 0j


def _phase(angles: Floats, middle: float) -> Floats:
    return ((angles - middle) / (2 * np.pi) + 0.5) % 1 - 0.5
