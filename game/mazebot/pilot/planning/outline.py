"""Tell the outside of a maze from a wide corridor or a hall, by how the walls stand round a spot.

Much room is no proof. A spot is outside only if both of these are true:

- It lies beyond the outline (the convex hull) of the walls that the robot has driven along.
- The walls in view do not close it in. Walls with no more than a corridor between them count as
  one group, and no group reaches half way round the spot. Nor do the maze's own walls reach
  three quarters of the way, if the lidar sees far enough to tell.

In a wide maze one view is not enough: a glossy wall returns nothing until the robot faces it.
A room round the maze is a group of its own, if it leaves more floor than the widest corridor.
"""

from functools import cached_property

import numpy as np
from scipy import ndimage

from mazebot.core.geometry import Floats, Ints, Mask, Points, convex_hull, depth_in_hull

WIDEST_CORRIDOR = 2.6  # m

_GRAIN = 0.1  # m, the side of its cells
_WIDENED = 3  # cells by which a piece's box is longer than the piece
_SHORTEST_WALL = 1.0  # m; a smaller thing that stands alone is furniture
_VIEW = 3.6  # m; from anywhere in a hall 5 m across, this reaches walls on two opposite sides
_DRIVEN_ALONG = 1.0  # m from the trail
_BEYOND = 0.3  # m past the outline, at least
_MOST_BEYOND = 1.1  # m past it, in the widest maze
_WIDE = 1.3  # m across a corridor
_VERY_WIDE = 1.8  # m across a corridor
_OPPOSITE = np.radians(135)  # between the directions to the two sides of a corridor
_WIDTH_SAMPLES = 20  # points of the trail at which that width is measured
_LEAST_WAY = 1.5  # m from the start; from one spot, a wall that is seen edge on does not show
_HALF_WAY_ROUND = np.radians(165)
_WELL_ROUND = np.radians(240)
_NEARLY_ROUND = np.radians(270)  # more than any bay in a maze's outer wall hides
_LONG_VIEW = 6.0  # m
_JUDGED_EVERY = 0.4  # m; spots that are nearer together share one answer
_ALL_EIGHT = np.ones((3, 3), bool)


class MappedOutline:
    """The judge of which spots are outside the maze. `trail` begins at the robot's start."""

    def __init__(self, walls: Points, trail: Points) -> None:
        self._trail = trail
        everything = np.append(walls, trail)
        self._corner = complex(everything.real.min(), everything.imag.min()) - (1 + 1j) * _GRAIN
        marked = np.zeros([cells.max() + 2 for cells in self._cells(everything)], bool)
        marked[self._cells(walls)] = True
        # A piece is a wall with all that touches it, or leaves too small a gap to drive through.
        pieces, _ = ndimage.label(ndimage.binary_dilation(marked, _ALL_EIGHT), _ALL_EIGHT)
        boxes = ndimage.find_objects(pieces)
        lengths = [max(pieces[box].shape) - _WIDENED for box in boxes]
        self._sizes = np.array([0, *lengths]) * _GRAIN  # m; the pieces are numbered from 1
        x, y = np.nonzero(marked)
        points = self._points(x, y)
        pieces = pieces[x, y]
        is_wall = self._sizes >= _SHORTEST_WALL
        is_wall[pieces[np.abs(points - trail[0]) < _DRIVEN_ALONG]] = True  # a pen may be small
        self._walls = points[is_wall[pieces]]
        self._pieces = pieces[is_wall[pieces]]
        self._shape = marked.shape
        self._all_points = points

    def is_outside(self, spots: Points) -> Mask:
        nodes, node_of = np.unique(np.round(spots / _JUDGED_EVERY), return_inverse=True)
        nodes *= _JUDGED_EVERY
        is_outside = depth_in_hull(nodes, self._hull) < -self._beyond
        is_outside &= np.abs(nodes - self._trail[0]) > _LEAST_WAY
        is_amid = is_outside & (depth_in_hull(nodes, convex_hull(self._walls)) > -_BEYOND)
        is_outside[is_amid] = [not self._closes_in(node) for node in nodes[is_amid]]
        return is_outside[node_of]

    @property
    def has_held_robot(self) -> bool:
        """Whether the robot has been inside at all, among enough walls to have an outline."""
        return any(_angle_covered(self._own_group - spot) > _WELL_ROUND for spot in self._trail)

    @property
    def needs_second_view(self) -> bool:
        return self._corridor_width > _VERY_WIDE

    @property
    def may_stand_in_room(self) -> bool:
        """Whether the longest wall stands farther from the others than those from each other."""
        is_outer = self._pieces == self._sizes.argmax()
        inner = self._walls[~is_outer]
        hull = convex_hull(inner)
        if depth_in_hull(self._trail[:1], hull)[0] <= 0:
            return False
        distances = self._distances_to(inner)
        x, y = np.indices(self._shape).reshape(2, -1)
        within = depth_in_hull(self._points(x, y), hull) > 0
        widest_inside = 2 * distances.ravel()[within].max(initial=0)
        return bool(distances[self._cells(self._walls[is_outer])].min() > widest_inside)

    def _closes_in(self, spot: complex) -> bool:
        """Whether one group of walls reaches so far round the spot that it is not outside."""
        own = self._own_group - spot
        if _angle_covered(own[np.abs(own) < _LONG_VIEW]) > _NEARLY_ROUND:
            return True
        in_view = self._walls[np.abs(self._walls - spot) < _VIEW]
        if not len(in_view):
            return False
        x, y = self._cells(in_view)
        groups, _ = ndimage.label(self._beside_walls[x.min() : x.max() + 1, y.min() : y.max() + 1])
        groups = groups[x - x.min(), y - y.min()]
        angles = (_angle_covered(in_view[groups == group] - spot) for group in np.unique(groups))
        return max(angles) > _HALF_WAY_ROUND

    @cached_property
    def _own_group(self) -> Points:
        """The group that is nearest to the start, with the scraps of wall that lie among it."""
        if not len(self._walls):
            return self._walls
        groups, _ = ndimage.label(self._beside_walls)
        nearest = self._walls[[np.abs(self._walls - self._trail[0]).argmin()]]
        is_own = groups[self._cells(self._all_points)] == groups[self._cells(nearest)]
        return self._all_points[is_own]

    @cached_property
    def _is_in_own_group(self) -> Mask:
        return np.isin(self._walls, self._own_group)

    @cached_property
    def _beside_walls(self) -> Mask:
        """The floor that joins the two sides of a corridor into one group."""
        return self._distances_to(self._walls) < (WIDEST_CORRIDOR + _GRAIN) / 2

    @cached_property
    def _hull(self) -> Points:
        """The hull of the walls that it drove along, or in a wide maze of their whole group."""
        is_near = self._distances_to(self._trail)[self._cells(self._walls)] < _DRIVEN_ALONG
        is_own = np.isin(self._pieces, self._pieces[is_near & self._is_in_own_group])
        hull = convex_hull(self._walls[is_own])
        if self._corridor_width < _WIDE and depth_in_hull(self._trail, hull).max() > _GRAIN:
            return hull
        return convex_hull(np.append(self._walls[is_own], self._own_group))

    @property
    def _beyond(self) -> float:
        """How far past the outline is outside. Wide corridors hide their next wall for longer."""
        return min(max(_BEYOND, self._corridor_width / 2), _MOST_BEYOND)

    @cached_property
    def _corridor_width(self) -> float:
        """The usual distance from the wall nearest to the trail, to the wall opposite."""
        if not len(self._walls):
            return np.inf
        is_inside = depth_in_hull(self._trail, convex_hull(self._walls[self._is_in_own_group])) > 0
        trail = self._trail[is_inside] if is_inside.any() else self._trail
        offsets = self._walls - trail[:: 1 + len(trail) // _WIDTH_SAMPLES, None]
        distances = np.abs(offsets)
        nearest = np.take_along_axis(offsets, distances.argmin(axis=1)[:, None], axis=1)
        is_opposite = np.abs(np.angle(offsets * nearest.conj())) > _OPPOSITE
        across = distances.min(axis=1, where=is_opposite, initial=2 * WIDEST_CORRIDOR)
        return float(np.median(distances.min(axis=1) + across))

    def _distances_to(self, points: Points) -> Floats:
        free = np.ones(self._shape, bool)
        free[self._cells(points)] = False
        return ndimage.distance_transform_edt(free) * _GRAIN

    def _points(self, x: Ints, y: Ints) -> Points:
        return np.asarray(self._corner + (x + 1j * y) * _GRAIN, complex)

    def _cells(self, points: Points) -> tuple[Ints, Ints]:
        cells = np.round((points - self._corner) / _GRAIN)
        return cells.real.astype(int), cells.imag.astype(int)


def _angle_covered(offsets: Points) -> float:
    """The whole circle, less its widest sector that holds none of the points."""
    around = np.sort(np.angle(offsets))
    widest_gap = np.diff(around, append=around[:1] + 2 * np.pi).max(initial=0)
    return float(2 * np.pi - widest_gap) if len(around) else 0.0
