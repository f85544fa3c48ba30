"""Walls on the floor, at any angle."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mazebot.geometry import Floats, Points, distance_to_segments

BOARD_THICKNESS = 0.02  # m


@dataclass(frozen=True, eq=False)
class Walls:
    """Straight boards, given by their centre lines. A curve is many short ones."""

    starts: Points
    ends: Points
    thickness: float = BOARD_THICKNESS

    @classmethod
    def along(cls, lines: list[Points], thickness: float = BOARD_THICKNESS) -> Walls:
        """Boards from each point of each line to the next."""
        starts = np.array([point for line in lines for point in line[:-1]], complex)
        ends = np.array([point for line in lines for point in line[1:]], complex)
        return cls(starts, ends, thickness)

    def __add__(self, other: Walls) -> Walls:
        return Walls(
            np.append(self.starts, other.starts), np.append(self.ends, other.ends), self.thickness
        )

    @cached_property
    def outlines(self) -> Points:
        """Four corners a board, anticlockwise. Ends jut by half the thickness, to close joints."""
        spans = self.ends - self.starts
        half = spans / np.abs(spans) * self.thickness / 2
        near, far = self.starts - half, self.ends + half
        return np.stack([near - 1j * half, far - 1j * half, far + 1j * half, near + 1j * half], 1)

    @cached_property
    def faces(self) -> tuple[Points, Points]:
        """Where every side of every board starts and ends. The air is on its right."""
        return self.outlines.ravel(), np.roll(self.outlines, -1, axis=1).ravel()

    @cached_property
    def face_frames(self) -> tuple[Points, Points, Floats]:
        """Each face's start, the turn that lays it along x, and its length."""
        starts, ends = self.faces
        lengths = np.abs(ends - starts)
        return starts, (ends - starts).conjugate() / lengths, lengths

    @property
    def extent(self) -> tuple[complex, complex]:
        """The bottom left and top right corners of the floor that they stand on."""
        x, y = self.outlines.real, self.outlines.imag
        return complex(x.min(), y.min()), complex(x.max(), y.max())

    def points(self, spacing: float) -> Points:
        """Along every face, at most so many metres apart."""
        starts, ends = self.faces
        counts = np.ceil(np.abs(ends - starts) / spacing).astype(int)
        face = np.repeat(np.arange(len(counts)), counts)
        along = (np.arange(len(face)) - (np.cumsum(counts) - counts)[face]) / counts[face]
        return starts[face] + along * (ends - starts)[face]

    def clearance(self, point: complex) -> float:
        """The distance to the nearest board's surface."""
        return float(distance_to_segments(point, *self.faces).min(initial=np.inf))
