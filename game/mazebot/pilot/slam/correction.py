"""How the map bends when a loop is closed: each part of it moves with one node of the graph."""

from functools import cached_property

import numpy as np
from scipy import ndimage

from mazebot.core.geometry import Floats, Ints, Points, Pose
from mazebot.pilot.grid_layer import CELL, GridWindow, box_round

_COARSE = 4  # cells to a side of the squares for which it knows the nearest node
_AROUND = 3.0  # m beyond the nodes


class Correction:
    """The change of each node's x, y and yaw, and of its sample errors. The robot's is the last."""

    def __init__(self, positions: Points, moves: Floats, of_errors: Floats) -> None:
        self.of_errors = of_errors
        self._positions = positions
        self._shifts = moves[:, 0] + 1j * moves[:, 1]
        self._yaws = moves[:, 2]
        self._turns = np.exp(1j * self._yaws)

    @property
    def largest(self) -> float:
        """The most metres by which anything near the robot's way moves."""
        return float((np.abs(self._shifts) + _AROUND * np.abs(self._yaws)).max())

    @property
    def at_robot(self) -> Pose:
        """The move of all that is round the robot."""
        origin = self.moved(np.zeros(1, complex), np.array([-1]))
        return Pose.at(origin[0], self._yaws[-1])

    def moved(self, points: Points, nodes: Ints | None = None) -> Points:
        """Where the points belong now. Each goes with its node, or else with the nearest."""
        nodes = self._nearest_to(points) if nodes is None else nodes
        centres = self._positions[nodes]
        return centres + self._shifts[nodes] + self._turns[nodes] * (points - centres)

    def moved_point(self, point: complex) -> complex:
        return complex(self.moved(np.array([point]))[0])

    def turned(self, directions: Points, nodes: Ints) -> Points:
        return directions * self._turns[nodes]

    def errors_at(self, points: Points, nodes: Ints) -> Points:
        """The change of the points' sample errors, a row for each."""
        x, y, yaw = self.of_errors.astype(np.float32).transpose(1, 0, 2)
        levers = (1j * (points - self._positions[nodes])).astype(np.complex64)
        return (x + 1j * y)[nodes] + levers[:, None] * yaw[nodes]

    def _nearest_to(self, points: Points) -> Ints:
        window, nearest = self._nearest
        return nearest[tuple(np.clip(window.indices(points / _COARSE, 1), 0, window.size - 1))]

    @cached_property
    def _nearest(self) -> tuple[GridWindow, Ints]:
        """A table of the nearest node, in a world that is shrunk. A search would be too slow."""
        middle, size = box_round(self._positions)
        radius = max(size.real, size.imag) / 2 + _AROUND
        window = GridWindow.around(middle / _COARSE, radius / _COARSE + CELL)
        nodes = np.full((window.size, window.size), -1)
        nodes[window.indices(self._positions / _COARSE, 1)] = np.arange(len(self._positions))
        cells = ndimage.distance_transform_edt(
            nodes < 0, return_distances=False, return_indices=True
        )
        return window, nodes[tuple(cells)]
