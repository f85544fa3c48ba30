"""Where beams meet walls."""

import numpy as np

from mazebot.geometry import Floats, Points, cross, distance_to_segments
from mazebot.maze.walls import Walls


def cast(walls: Walls, origins: Points, angles: Floats, reach: float) -> Floats:
    """The range of each beam, or infinity. Each has its own origin, as a lidar moves in a sweep.

    A face is tested only against the beams that point near it, so the cost follows the number of
    walls that a beam passes through, not the number in the maze.
    """
    centre = origins[len(origins) // 2]
    spread = float(np.abs(origins - centre).max()) + 1e-6
    starts, ends = walls.faces
    distances = distance_to_segments(centre, starts, ends)
    in_front = cross(ends - starts, centre - starts) < spread * np.abs(ends - starts)
    near = in_front & (distances < reach + spread)
    starts, ends, distances = starts[near], ends[near], distances[near]

    subtended = np.angle((ends - centre) / (starts - centre))
    middle = np.angle(starts - centre) + subtended / 2
    parallax = np.where(
        distances > spread, np.arcsin(spread / np.maximum(distances, spread)), np.pi
    )
    half_span = np.minimum(np.abs(subtended) / 2 + parallax, np.pi)

    wrapped = angles % (2 * np.pi)
    order = np.argsort(wrapped)
    two_laps = np.append(wrapped[order], wrapped[order] + 2 * np.pi)
    from_angle = (middle - half_span) % (2 * np.pi)
    first = np.searchsorted(two_laps, from_angle)
    counts = np.searchsorted(two_laps, from_angle + 2 * half_span) - first
    face = np.repeat(np.arange(len(counts)), counts)
    beam = order[(np.arange(len(face)) + (first + counts - np.cumsum(counts))[face]) % len(order)]

    directions = np.exp(1j * angles)[beam]
    spans, offsets = (ends - starts)[face], starts[face] - origins[beam]
    with np.errstate(divide="ignore", invalid="ignore"):
        slant = cross(directions, spans)
        along_beam, along_face = cross(offsets, spans) / slant, cross(offsets, directions) / slant
    hit = (along_beam > 0) & (along_beam <= reach) & (along_face >= 0) & (along_face <= 1)
    ranges = np.full(len(angles), np.inf)
    np.minimum.at(ranges, beam[hit], along_beam[hit])
    return ranges
