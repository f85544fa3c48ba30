"""Grids that grow without limit, and square windows onto them. Arrays are indexed [x, y]."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray
from scipy import ndimage

from mazebot.core.geometry import Ints, Mask, Points, Pose

CELL = 0.05  # m; cell (0, 0) is centred on the start

_GROWTH = 40  # spare cells that a layer adds whenever it must grow

Index = tuple[int, int]


def cell_of(point: complex) -> Index:
    return round(point.real / CELL), round(point.imag / CELL)


def box_round(points: Points) -> tuple[complex, complex]:
    """The middle of the smallest upright box round the points, and its width + i * height."""
    low = complex(points.real.min(), points.imag.min())
    size = complex(points.real.max(), points.imag.max()) - low
    return low + size / 2, size


@dataclass(frozen=True)
class GridWindow:
    """A square part of the map, counted in cells."""

    left: int
    bottom: int
    size: int

    @classmethod
    def around(cls, centre: complex, radius: float) -> "GridWindow":
        x, y = cell_of(centre)
        half = math.ceil(radius / CELL)
        return cls(x - half, y - half, 2 * half + 1)

    @property
    def corner(self) -> complex:
        """Its bottom left corner, in metres."""
        return complex(self.left - 0.5, self.bottom - 0.5) * CELL

    @cached_property
    def centres(self) -> Points:
        steps = np.arange(self.size, dtype=complex)
        return (complex(self.left, self.bottom) + steps[:, None] + 1j * steps) * CELL

    @property
    def rim(self) -> Mask:
        """Its outermost cells."""
        is_rim = np.ones((self.size, self.size), bool)
        is_rim[1:-1, 1:-1] = False
        return is_rim

    def index(self, point: complex) -> Index:
        """The index of the cell in the window that is nearest to the point."""
        x, y = cell_of(point)
        last = self.size - 1
        return min(max(x - self.left, 0), last), min(max(y - self.bottom, 0), last)

    def indices(self, points: Points, split: int) -> tuple[Ints, Ints]:
        """The indices of points in the window, where each cell is `split` by `split` values."""
        scaled = (points - self.corner) * (split / CELL)
        return scaled.real.astype(int), scaled.imag.astype(int)

    def marked(self, points: Points, split: int) -> Mask:
        """A mask of the cells that hold one of the points."""
        side = self.size * split
        scaled = (points - self.corner) * (split / CELL)
        x = scaled.real
        y = scaled.imag
        is_inside = (x >= 0) & (x < side) & (y >= 0) & (y < side)
        cells = np.zeros((side, side), bool)
        cells[self.indices(points[is_inside], split)] = True
        return cells

    def points(self, indices: tuple[Ints, ...], split: int) -> Points:
        """The centres of the cells at those indices. This is the inverse of `indices`."""
        return self.corner + (indices[0] + 0.5 + 1j * (indices[1] + 0.5)) * (CELL / split)


class GridLayer:
    """One kind of value for every cell of the map, zero until it is written.

    Each cell holds `split` by `split` values.
    """

    def __init__(self, dtype: DTypeLike, split: int = 1) -> None:
        self._split = split
        self._left = 0  # the first cell that it holds
        self._bottom = 0
        self._values = np.zeros((split, split), dtype)

    def __getitem__(self, window: GridWindow) -> NDArray[Any]:
        """A view that may be written to, until the next window makes the layer grow."""
        self._grow_to_hold(window)
        x = (window.left - self._left) * self._split
        y = (window.bottom - self._bottom) * self._split
        side = window.size * self._split
        return self._values[x : x + side, y : y + side]

    def _grow_to_hold(self, window: GridWindow) -> None:
        split = self._split
        x = window.left - self._left
        y = window.bottom - self._bottom
        width, height = (side // split for side in self._values.shape)
        missing = (-x, x + window.size - width, -y, y + window.size - height)  # cells on each side
        if max(missing) <= 0:
            return
        left, right, below, above = (cells + _GROWTH if cells > 0 else 0 for cells in missing)
        self._values = np.pad(self._values, split * np.array([[left, right], [below, above]]))
        self._left -= left
        self._bottom -= below

    def move(self, move: Pose, old: GridWindow, new: GridWindow) -> None:
        """Turn and shift what is in the `old` window, whose edge is empty, into the `new` one."""
        values = self[old].copy()
        split = self._split
        self[old][:] = 0
        side = new.size * split
        cells = tuple(np.indices((side, side)))
        sources = old.indices(move.to_local(new.points(cells, split)), split)
        self[new][:] = values[tuple(np.clip(sources, 0, len(values) - 1))]

    def carry(self, window: GridWindow, cells: tuple[Ints, ...], to: Points) -> None:
        """Move the values of some cells to other points in the window. All others are lost."""
        values = self[window]
        carried = values[cells]
        values[:] = 0
        values[tuple(np.clip(window.indices(to, self._split), 0, len(values) - 1))] = carried

    def bend(self, window: GridWindow, moved: Callable[[Points], Points]) -> None:
        """Move areas of floor, each by about as much as its neighbours, and fill the cracks."""
        values = self[window]
        cells = np.nonzero(values)
        if len(cells[0]):
            self.carry(window, cells, moved(window.points(cells, self._split)))
            np.copyto(values, ndimage.grey_closing(values, 3), where=values == 0)


def widened(cells: Mask) -> Mask:
    """The cells with their four neighbours. This is much faster than SciPy's dilation."""
    wider = cells.copy()
    wider[1:] |= cells[:-1]
    wider[:-1] |= cells[1:]
    wider[:, 1:] |= cells[:, :-1]
    wider[:, :-1] |= cells[:, 1:]
    return wider


def max_pool(values: NDArray[Any]) -> NDArray[Any]:
    """The largest value of each two by two block."""
    rows = np.maximum(values[::2], values[1::2])
    return np.maximum(rows[:, ::2], rows[:, 1::2])
