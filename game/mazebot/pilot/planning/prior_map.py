"""The map that a planner is given, kept in line with what the robot sees."""

import cmath
from typing import NamedTuple

import numpy as np
from scipy.spatial import cKDTree

from mazebot.geometry import Points, Pose, as_columns

SPACING = 0.02  # m between its points, at most

_ROUNDS = 10
_NEAR = 0.07  # m from the chart at which a seen wall counts half
_ENOUGH = 20  # points
_SAMPLE = 300  # points


class PriorMap(NamedTuple):
    """What a planner is given, as points in the frame of the start."""

    walls: Points
    unseen: Points  # the edge of the floor that its map has not seen


class AlignedMap:
    """A robot is put down by eye, and five degrees are a corridor's half width three metres on."""

    def __init__(self, charted: PriorMap) -> None:
        self._walls, self._unseen = charted
        self._tree = cKDTree(as_columns(self._walls))
        self._placed = Pose()  # its frame, in the pilot's

    @property
    def walls(self) -> Points:
        return self._placed.to_world(self._walls)

    @property
    def unseen(self) -> Points:
        return self._placed.to_world(self._unseen)

    def lacks(self, seen: Points) -> Points:
        """Those of the points that are not merely a noisy view of its own walls."""
        distances, _ = self._tree.query(as_columns(self._placed.to_local(seen)))
        return seen[distances > 2 * _NEAR]

    def align(self, seen: Points) -> Pose:
        """Turn and shift it onto these walls, by iterated closest points. Gives the move made."""
        before, seen = self._placed, seen[:: 1 + len(seen) // _SAMPLE]
        for _ in range(_ROUNDS if len(seen) >= _ENOUGH else 0):
            distances, nearest = self._tree.query(as_columns(self._placed.to_local(seen)))
            weights, charted = 1 / (1 + (distances / _NEAR) ** 4), self._walls[nearest]
            here, there = (np.average(points, weights=weights) for points in (seen, charted))
            yaw = cmath.phase(np.sum(weights * (seen - here) * np.conj(charted - there)))
            self._placed = Pose.at(complex(here - there * cmath.exp(1j * yaw)), yaw)
        return self._placed.then(before.move_to(Pose()))
