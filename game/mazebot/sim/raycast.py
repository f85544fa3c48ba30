"""Ray casting: find where beams hit walls."""

import numpy as np

from mazebot.core.geometry import Floats, Points
from mazebot.maze.floor.walls import Walls


def cast(walls: Walls, origins: Points, angles: Floats, reach: float) -> Floats:
    """Return the range of each beam, or infinity if it hits nothing within `reach`.

    Each beam has its own origin, because the lidar moves during a scan. A wall's face is tested
    only against the beams that point near it. So the cost depends on the number of walls that a
    beam passes through, not on the number in the maze.
    """
    centre = origins[len(origins) // 2]
    spread = float(np.abs(origins - centre).max()) + 1e-6
    starts, turns, lengths = walls.face_frames
    # In its own frame, each face runs along x from 0, and the free space is at negative y.
    here = (centre - starts) * turns
    past_an_end = np.maximum(np.abs(here.real - lengths / 2) - lengths / 2, 0)
    distances = np.sqrt(past_an_end * past_an_end + here.imag * here.imag)
    (near,) = ((here.imag < spread) & (distances < reach + spread)).nonzero()
    starts = starts[near]
    turns = turns[near]
    lengths = lengths[near]
    here = here[near]

    subtended = np.angle((here - lengths) * here.conjugate())
    middle = np.angle(starts - centre) + subtended / 2
    parallax = spread / np.maximum(distances[near] - spread, 1e-9)  # a slight overestimate
    half_span = np.minimum(np.abs(subtended) / 2 + parallax, np.pi)

    wrapped = angles % (2 * np.pi)
    order = wrapped.argsort(kind="stable")  # fast, as they are nearly in order
    two_laps = np.concatenate([wrapped[order], wrapped[order] + 2 * np.pi])
    from_angle = (middle - half_span) % (2 * np.pi)
    first = two_laps.searchsorted(from_angle)
    counts = two_laps.searchsorted(from_angle + 2 * half_span) - first
    firsts = (first + counts - counts.cumsum()).repeat(counts)
    beam = order.take(np.arange(len(firsts)) + firsts, mode="wrap")

    into_frame = turns.repeat(counts)
    rays = np.exp(1j * angles)[beam] * into_frame
    sources = (origins[beam] - starts.repeat(counts)) * into_frame
    along_beam = -sources.imag / (rays.imag + 1e-100)
    along_face = sources.real + along_beam * rays.real
    hit = (along_beam > 0) & (along_face >= 0) & (along_face <= lengths.repeat(counts))
    ranges = np.full(len(angles), np.inf)
    np.minimum.at(ranges, beam[hit], along_beam[hit])
    ranges[ranges > reach] = np.inf
    return ranges
