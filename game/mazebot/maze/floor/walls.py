"""The walls that a robot drives between, in metres and at any angle."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mazebot.core.geometry import Floats, Points, distance_to_segments

BOARD_THICKNESS = 0.02  # m


@dataclass(frozen=True, eq=False)
class Walls:
    """A set of straight boards, each given by its centre line. A curve is many short boards."""

    starts: Points
    ends: Points
    thickness: float = BOARD_THICKNESS

    @classmethod
    def along(cls, lines: list[Points], thickness: float = BOARD_THICKNESS) -> Walls:
        """Make a board from each point of each line to the next point."""
        starts = np.array([point for line in lines for point in line[:-1]], complex)
        ends = np.array([point for line in lines for point in line[1:]], complex)
        return cls(starts, ends, thickness)

    def __add__(self, other: Walls) -> Walls:
        return Walls(
            np.append(self.starts, other.starts), np.append(self.ends, other.ends), self.thickness
        )

    @cached_property
    def outlines(self) -> Points:
        """The four corners of each board, anticlockwise.

        Each end sticks out by half the thickness, to close the joints between boards.
        """
        spans = self.ends - self.starts
        half = spans / np.abs(spans) * self.thickness / 2
        near = self.starts - half
        far = self.ends + half
        return np.stack([near - 1j * half, far - 1j * half, far + 1j * half, near + 1j * half], 1)

    @cached_property
    def faces(self) -> tuple[Points, Points]:
        """The start and the end of each side of each board. The outside is on a side's right."""
        return self.outlines.ravel(), np.roll(self.outlines, -1, axis=1).ravel()

    @cached_property
    def face_frames(self) -> tuple[Points, Points, Floats]:
        """Each face's start, the rotation that lays it along the x axis, and its length."""
        starts, ends = self.faces
        lengths = np.abs(ends - starts)
        return starts, (ends - starts).conjugate() / lengths, lengths

    @property
    def length(self) -> float:
        """Of all the boards together, in metres."""
        return float(abs(self.ends - self.starts).sum())

    @property
    def extent(self) -> tuple[complex, complex]:
        """The bottom left and top right corners of the rectangle that holds all the walls."""
        x = self.outlines.real
        y = self.outlines.imag
        return complex(x.min(), y.min()), complex(x.max(), y.max())

    def points(self, spacing: float) -> Points:
        """Return points along every face, at most `spacing` metres apart."""
        starts, ends = self.faces
        counts = np.ceil(np.abs(ends - starts) / spacing).astype(int)
        face = np.repeat(np.arange(len(counts)), counts)
        along = (np.arange(len(face)) - (np.cumsum(counts) - counts)[face]) / counts[face]
        return starts[face] + along * (ends - starts)[face]

    def near(self, point: complex, distance: float) -> Walls:
        """Return the boards that come within that distance of the point."""
        is_near = distance_to_segments(point, self.starts, self.ends) <= distance + self.thickness
        return Walls(self.starts[is_near], self.ends[is_near], self.thickness)

    def clearance(self, point: complex) -> float:
        """Return the distance from the point to the nearest board's surface."""
        return float(distance_to_segments(point, *self.faces).min(initial=np.inf))
