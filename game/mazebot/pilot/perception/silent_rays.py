"""What a wide sector without returns means: open floor, a wall too near to measure, or nothing."""

from dataclasses import dataclass

import numpy as np

from mazebot.core.geometry import Floats, Mask, Points, cross, no_points
from mazebot.pilot.perception.field_of_view import FieldOfView
from mazebot.pilot.perception.lidar_returns import Returns, phase_of

MAP_RANGE = 3.0  # m; how far the pilot maps, and takes a gap in the returns for open floor
NEAREST_RETURN = 0.05  # m
WIDE_GAP = np.radians(14)  # wider than two lost packets

_FILL_SPACING = np.radians(2)
_ONE_BOARD = np.radians(130)  # it cannot hide more without touching the robot
_SLANT = np.cos(np.radians(45))  # at which a glossy wall may begin to return nothing
_LAST_STRETCH = 0.12  # m of a wall that show which way it runs


@dataclass(frozen=True)
class SilentRays:
    """Made-up rays that fill each wide sector in which no beam returned."""

    points: Points  # where each ends, in the lidar's frame
    phase: Floats
    is_open: Mask  # nothing within sight, as at an exit
    is_wall: Mask  # a wall too near to measure; rays that are neither prove nothing


_NONE = SilentRays(no_points(), np.empty(0), np.empty(0, bool), np.empty(0, bool))


def find_silent_rays(
    returns: Returns, all_angles: Floats, middle: float, blind_zone: float, view: FieldOfView
) -> SilentRays:
    """Fill the wide gaps. Lone returns do not break up a gap, as they may be false."""
    (beams,) = np.nonzero(returns.supported)
    if not len(beams):
        fill = np.arange(0, 2 * np.pi, _FILL_SPACING)
        no_walls = np.zeros(len(fill), bool)
        return _rays(fill, middle, np.full(len(fill), MAP_RANGE), view.covers(fill), no_walls)
    angles = all_angles[beams]
    parts = []
    widths = np.append(angles[1:], angles[0] + 2 * np.pi) - angles
    for gap in np.flatnonzero(widths > WIDE_GAP):
        fill = angles[gap] + _FILL_SPACING * np.arange(1, int(widths[gap] / _FILL_SPACING))
        edges = beams[gap], beams[(gap + 1) % len(beams)]
        parts.append((fill, *_fill(returns, edges, fill, blind_zone, view)))
    if not parts:
        return _NONE
    fill, ranges, is_open, is_wall = map(np.concatenate, zip(*parts, strict=True))
    return _rays(fill, middle, ranges, is_open, is_wall)


def _rays(fill: Floats, middle: float, ranges: Floats, is_open: Mask, is_wall: Mask) -> SilentRays:
    ranges = np.where(is_open | is_wall, ranges, NEAREST_RETURN)
    return SilentRays(ranges * np.exp(1j * fill), phase_of(fill, middle), is_open, is_wall)


def _fill(
    returns: Returns, edges: tuple[int, int], fill: Floats, blind_zone: float, view: FieldOfView
) -> tuple[Floats, Mask, Mask]:
    """The ranges in one gap, and which of them are open floor, and which are a wall."""
    before, after = (complex(returns.points[beam]) for beam in edges)
    directions = np.exp(1j * fill)
    never = np.zeros(len(fill), bool)
    are_near = [abs(before) < blind_zone, abs(after) < blind_zone]
    if all(are_near) and fill[-1] - fill[0] < _ONE_BOARD:
        return _to_line(before, after - before, directions), never, view.spans(fill)
    ranges = np.full(len(fill), MAP_RANGE)
    for beam, edge, side in zip(edges, (before, after), (-1, 1), strict=True):
        onwards = _last_stretch(returns, beam, side)
        is_slanted = (onwards * edge.conjugate()).real > _SLANT * abs(onwards * edge)
        # A glossy wall returns nothing at a slant, so silence shows no floor behind its line.
        if onwards and (is_slanted or abs(edge) < blind_zone):
            ranges = np.minimum(ranges, _to_line(edge, onwards, directions))
    if all(are_near):  # in a corner, both walls run on into the blind zone
        return ranges, never, view.spans(fill) & (ranges < blind_zone)
    if any(are_near):  # one wall may do so, and the gap proves nothing
        return ranges, never, never
    return ranges, view.covers(fill), never


def _last_stretch(returns: Returns, beam: int, side: int) -> complex:
    """The direction in which a wall runs into its last return, or zero if it is too short."""
    edge = returns.points[beam]
    wall = returns.points[returns.surface == returns.surface[beam]]
    steps = min(np.count_nonzero(np.abs(wall - edge) < _LAST_STRETCH), len(wall) - 1)
    stretch = complex(edge - wall[::side][steps])
    return stretch if abs(stretch) > _LAST_STRETCH / 2 else 0j


def _to_line(point: complex, along: complex, directions: Points) -> Floats:
    """The metres in each direction to the line through `point`, or `MAP_RANGE` if it is behind."""
    line = np.array(along)
    ranges = cross(np.array(point), line) / (cross(directions, line) + 1e-12)
    return np.where(ranges > 0, ranges, MAP_RANGE)
