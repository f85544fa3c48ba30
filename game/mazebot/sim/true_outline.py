"""The true outline of a maze, by which the referee knows its inside, outside and openings.

The floor between the walls is cut into triangles. They are peeled away from the outside, like a
film that is sucked into every dent and bay, until only the openings are left to cross.
"""

import cmath
import math

import numpy as np
from scipy.spatial import Delaunay

from mazebot.core.geometry import Floats, Mask, Points, as_columns, cross, distance_to_segments
from mazebot.core.opening import Opening

# The film goes on towards a point of wall that sees a gap under more than this angle. So it enters
# a bay whose sides meet, but no corridor.
_BAY = math.radians(110)
_IN_LINE = math.radians(150)  # a point that sees a gap under this angle is a part of the same wall

# In metres:
_WIDEST_DOORWAY = 2.8
_BESIDE_A_DOORWAY = 0.4  # so much of the wall on each side shows whether it lies in line
_OUT_OF_LINE = 0.08
_DEEPEST_DENT = 0.35  # the narrowest corridor is deeper
_BLUR = 1e-5  # points that lie exactly in line make no triangles


class TrueOutline:
    """The line round a maze, along its outer wall and across each of its openings."""

    def __init__(self, points: Points, narrowest: float) -> None:
        """Wrap these points of wall. A gap of under `narrowest` metres is a slit: no opening."""
        self.points = points + _BLUR * np.exp(1j * np.arange(len(points)) ** 2)
        self._narrowest = narrowest
        self._triangles = Delaunay(as_columns(self.points))
        self._corners = self.points[self._triangles.simplices]
        self._is_kept = np.ones(len(self._triangles.simplices), bool)
        self.sides = self._peel()  # each is given as if it were an opening
        self.openings = [side for side in self.sides if side.width > narrowest]
        ends = np.array(self.sides, complex).reshape(-1, 2)
        self._upwards = np.take_along_axis(ends, ends.imag.argsort(), axis=1)  # the low end first

    @property
    def open_length(self) -> float:
        """The width of all the openings together, in metres."""
        return sum(opening.width for opening in self.openings)

    @property
    def walled_share(self) -> float:
        """The share of the outline's length that is wall."""
        whole = sum(side.width for side in self.sides)
        return 1 - self.open_length / whole if whole else 0.0

    @property
    def corridor(self) -> float:
        """The usual distance between two walls inside, in metres. It is 0 with no floor inside."""
        corners = self._corners[self._is_kept]
        sides = corners - np.roll(corners, 1, axis=1)
        widths = np.abs(sides).max(axis=1)
        areas = np.abs(cross(sides[:, 0], sides[:, 1])) * (widths > self._narrowest)
        if not areas.any():
            return 0.0
        order = widths.argsort()
        return float(widths[order][np.cumsum(areas[order]).searchsorted(areas.sum() / 2)])

    def holds(self, positions: Points) -> Mask:
        """Return which positions are inside: a ray to the east crosses an odd number of sides."""
        # SciPy's `find_simplex` calls BLAS for each triangle: seconds, on a busy machine.
        order = positions.imag.argsort(axis=None)
        spots = positions.ravel()[order]
        ranges = spots.imag.searchsorted(self._upwards.imag)
        is_inside = np.zeros(positions.shape, bool)
        for side in np.flatnonzero(ranges[:, 1] > ranges[:, 0]):
            low, high = self._upwards[side]
            abreast = slice(*ranges[side])
            is_inside.flat[order[abreast]] ^= cross(high - low, spots[abreast] - low) > 0
        return is_inside

    def distance_to_an_opening(self, positions: Points) -> Floats:
        distances = np.full(np.shape(positions), np.inf)
        for opening in self.openings:
            distances = np.minimum(distances, distance_to(opening, positions))
        return distances

    def opening_nearest(self, position: complex) -> Opening | None:
        return min(self.openings, key=lambda one: float(distance_to(one, position)), default=None)

    def _peel(self) -> list[Opening]:
        """Remove the triangles that are outside, and return the bare sides of the others."""
        neighbours = self._triangles.neighbors
        waiting = np.argwhere(neighbours < 0).tolist()  # a triangle, and its corner across the side
        bare = []
        while waiting:
            triangle, corner = waiting.pop()
            if not self._is_kept[triangle]:
                continue
            apex, left, right = np.roll(self._corners[triangle], -corner)
            side = Opening(complex(left), complex(right))
            is_gap = side.width > self._narrowest
            if not (is_gap and (self._gives_way(side, apex) or self._is_dent(side, triangle))):
                bare.append((triangle, side))
                continue
            self._is_kept[triangle] = False
            for other in neighbours[triangle]:
                if other >= 0:
                    waiting.append([other, neighbours[other].tolist().index(triangle)])
        return [side for triangle, side in bare if self._is_kept[triangle]]

    def _gives_way(self, side: Opening, apex: complex) -> bool:
        """Whether the triangle between this side and the point behind it is outside."""
        angle = abs(cmath.phase((side.left - apex) / (side.right - apex)))
        if angle < _BAY:
            return False
        if angle > _IN_LINE or side.width > _WIDEST_DOORWAY:
            return True
        follows_a_wall = min(abs(side.left - apex), abs(side.right - apex)) <= self._narrowest
        return not self._is_doorway(side, needs_both_walls=follows_a_wall)

    def _is_dent(self, side: Opening, triangle: int) -> bool:
        """Whether all the floor behind this side is shallow, as between a board's two feet."""
        found = [triangle]
        for one in found:
            corners = self._corners[one]
            if distance_to(side, corners).max() > _DEEPEST_DENT:
                return False
            is_gap = np.abs(np.roll(corners, 1) - np.roll(corners, -1)) > self._narrowest
            beyond = self._triangles.neighbors[one][is_gap].tolist()
            found += [n for n in beyond if n >= 0 and self._is_kept[n] and n not in found]
        return True

    def _is_doorway(self, side: Opening, *, needs_both_walls: bool) -> bool:
        """Whether it is a gap in a straight wall. That is one opening, whatever is close behind.

        No wall beside it may stick out. With `needs_both_walls`, it must also go on at both ends.
        """
        to_an_end = np.minimum(np.abs(self.points - side.left), np.abs(self.points - side.right))
        beside = self.points[to_an_end < _BESIDE_A_DOORWAY]
        depths = side.depth_of(beside)
        if depths.min() < -_OUT_OF_LINE:
            return False
        in_line = side.offset_of(beside[depths < _OUT_OF_LINE])
        goes_on = min(in_line.max(), -in_line.min()) - side.width / 2
        return not needs_both_walls or bool(goes_on > 0.75 * _BESIDE_A_DOORWAY)


def distance_to(opening: Opening, positions: Points | complex) -> Floats:
    """Return the distance from each position to the line between the opening's two ends."""
    return distance_to_segments(positions, np.array(opening.left), np.array(opening.right))
