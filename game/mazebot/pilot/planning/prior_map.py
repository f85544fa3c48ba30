"""The prior map, which a planner is given before its run, and its alignment with what is seen."""

import cmath
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import ndimage
from scipy.spatial import cKDTree

from mazebot.core.geometry import Mask, Points, Pose, as_columns
from mazebot.pilot.grid_layer import CELL, GridWindow, box_round, widened
from mazebot.robot.mission import Mission

SPACING = 0.02  # m between its points, at most

_ROUNDS = 10
_NEAR = 0.07  # m from the map at which a seen wall counts half
_ENOUGH = 20  # points of wall to align by
_SAMPLE = 300  # points that it uses, at most


class PriorMap(NamedTuple):
    """The map that a planner is given, as points in the frame of the start."""

    walls: Points
    unseen: Points  # the edge of the floor that its map has not seen


class AlignedMap:
    """A prior map that is kept in line with the walls that the robot sees.

    A robot is put down by eye, and an error of five degrees is half a corridor three metres on.
    """

    def __init__(self, mapped: PriorMap) -> None:
        self._walls, self._unseen = mapped
        self._tree = cKDTree(as_columns(self._walls))
        self._placed = Pose()  # its frame, in the pilot's

    @property
    def walls(self) -> Points:
        return self._placed.to_world(self._walls)

    @property
    def unseen(self) -> Points:
        return self._placed.to_world(self._unseen)

    def move(self, move: Pose) -> None:
        self._placed = move.then(self._placed)

    def is_floor(self, points: Points) -> Mask:
        """Whether the map shows floor at each point, which can be reached from its start."""
        window, floor = self._floor
        cells = window.indices(self._placed.to_local(points), 1)
        return floor[tuple(np.clip(cells, 0, window.size - 1))]

    @cached_property
    def _floor(self) -> tuple[GridWindow, Mask]:
        edges = np.append(self._walls, self._unseen)
        middle, size = box_round(np.append(edges, 0j))
        window = GridWindow.around(middle, max(size.real, size.imag) / 2 + 4 * CELL)
        regions, _ = ndimage.label(~widened(window.marked(edges, 1)))
        return window, (regions > 0) & (regions == regions[window.index(0j)])

    def with_goal_aligned(self, mission: Mission) -> Mission:
        """The mission with its goal at the same place among the walls as on the map."""
        if mission.goal is None:
            return mission
        return replace(mission, goal=self._placed.to_world(mission.goal))

    def lacks(self, seen: Points) -> Points:
        """Those of the points that are not just a noisy view of the map's own walls."""
        distances, _ = self._tree.query(as_columns(self._placed.to_local(seen)))
        return seen[distances > 2 * _NEAR]

    def align(self, seen: Points) -> Pose:
        """Turn and shift the map onto these walls, by iterative closest point. Returns the move."""
        before = self._placed
        seen = seen[:: 1 + len(seen) // _SAMPLE]
        if len(seen) >= _ENOUGH:
            for _ in range(_ROUNDS):
                self._placed = self._better_placement(seen)
        return self._placed.then(before.move_to(Pose()))

    def _better_placement(self, seen: Points) -> Pose:
        """Pair each point with the nearest one on the map, and lay the pairs on each other."""
        distances, nearest = self._tree.query(as_columns(self._placed.to_local(seen)))
        weights = 1 / (1 + (distances / _NEAR) ** 4)
        mapped = self._walls[nearest]
        seen_centre = np.average(seen, weights=weights)
        mapped_centre = np.average(mapped, weights=weights)
        yaw = cmath.phase(np.sum(weights * (seen - seen_centre) * np.conj(mapped - mapped_centre)))
        return Pose.at(complex(seen_centre - mapped_centre * cmath.exp(1j * yaw)), yaw)
