"""From metres on the floor to pixels."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from mazebot.geometry import Points, as_columns


@dataclass(frozen=True)
class Camera:
    centre: complex  # m
    scale: float  # pixels a metre
    size: tuple[int, int]  # pixels

    @classmethod
    def showing(cls, points: Points, margin: float, size: tuple[int, int]) -> "Camera":
        xy = as_columns(points)
        low, high = xy.min(axis=0) - margin, xy.max(axis=0) + margin
        return cls(complex(*(low + high) / 2), float(min(np.array(size) / (high - low))), size)

    def eased_to(self, target: "Camera", seconds: float) -> "Camera":
        off_by = abs(target.centre - self.centre) * self.scale
        off_by += abs(target.scale / self.scale - 1) * max(self.size)
        if off_by < 1 or target.size != self.size:
            return target
        share = 1 - math.exp(-4 * seconds)
        centre = self.centre + share * (target.centre - self.centre)
        return Camera(centre, self.scale + share * (target.scale - self.scale), self.size)

    def pixels(self, points: Points) -> list[Any]:
        """Pairs of x and y, nested as `points` are."""
        on_screen = (points - self.centre).conjugate() * self.scale + complex(*self.size) / 2
        return list(as_columns(on_screen).tolist())

    def floor_points(self, step: int) -> Points:
        """Under the middle of each `step` by `step` block of pixels, as [x, y]."""
        x, y = (np.arange(0, side, step) + (step - side) / 2 for side in self.size)
        return (x[:, None] - 1j * y).astype(complex) / self.scale + self.centre
