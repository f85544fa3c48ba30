"""The referee's rule of the entrance: where a run begins, and by which openings it passes."""

import math
from collections.abc import Callable, Iterator

import numpy as np

from mazebot.core.geometry import Mask, Points, Pose, distance_to_segments
from mazebot.core.opening import Opening
from mazebot.sim.true_outline import TrueOutline, distance_to

_FACING_IN = math.cos(math.radians(60))
_CELL = 1.1  # widths of an opening; its own cell is this deep and this wide
_IN_FRONT = 1.1  # m outside an opening; one metre, as someone would guess it
_IN_SIGHT = 0.04  # m between a line of sight and any point of wall


def entrance_of(outline: TrueOutline, start: Pose, is_entrance: bool | None) -> Opening | None:
    """Return the entrance at this start. `is_entrance` is the user's word on it, if any."""
    if is_entrance is False:
        return None
    in_view = entrance_in_view(outline, start)
    return in_view or (outline.opening_nearest(start.position) if is_entrance else None)


def entrance_in_view(outline: TrueOutline, start: Pose) -> Opening | None:
    """Return the opening that the robot faces in by, from its own cell or from just outside."""
    return next(_openings_in_view(outline, start), None)


def _openings_in_view(outline: TrueOutline, start: Pose) -> Iterator[Opening]:
    position = start.position
    is_inside = outline.holds(np.array([position]))[0]
    for opening in sorted(outline.openings, key=lambda one: float(distance_to(one, position))):
        if is_inside:
            is_near = bool(is_in_cell_of(opening, position))
        else:
            is_near = bool(distance_to(opening, position) <= _IN_FRONT)
        faces_in = (start.facing / opening.inward).real >= _FACING_IN
        if is_near and faces_in and _is_in_sight(outline, position, opening):
            yield opening


def is_in_cell_of(opening: Opening, positions: Points | complex) -> Mask:
    """Return which positions are in the square of floor behind the opening."""
    side = _CELL * opening.width
    depths = opening.depth_of(positions)
    return (depths >= 0) & (depths <= side) & (np.abs(opening.offset_of(positions)) <= side / 2)


def _is_in_sight(outline: TrueOutline, position: complex, opening: Opening) -> bool:
    if distance_to(opening, position) < _IN_SIGHT:
        return True
    gaps = distance_to_segments(outline.points, np.array(position), np.array(opening.middle))
    return bool(gaps.min() > _IN_SIGHT)


class Passage:
    """A robot's way in and out of a maze, in one run.

    The robot has gone in, or out, once the whole of it is past the opening.
    """

    def __init__(
        self,
        outline: TrueOutline,
        start: Pose,
        radius: float,
        is_entrance: bool | None,
        leads_on: Callable[[Opening], bool],
    ) -> None:
        """`radius` is the robot's. `leads_on` says whether an opening leads to another way out."""
        position = np.array([start.position])
        is_held = bool(outline.holds(position)[0])
        is_in_an_opening = bool(outline.distance_to_an_opening(position)[0] <= radius)
        self.began_inside = is_held and not is_in_an_opening
        self.began_outside = not is_held and not is_in_an_opening
        self.entrance = entrance_of(outline, start, is_entrance)
        self.has_been_inside = not self.began_outside
        self.is_inside = not self.began_outside
        self.left_by: Opening | None = None  # while it is outside
        self._outline = outline
        self._radius = radius
        self._takes_any_opening = is_entrance is False
        self._leads_on = leads_on
        self._in_view = list(_openings_in_view(outline, start))
        self._came_in_by = self.entrance
        self._has_passed = False  # from the entrance to another opening, at any time

    @property
    def is_through(self) -> bool:
        """Whether it is where it is by way of the maze, and has not left by the entrance."""
        if self.entrance is None or not self.has_been_inside:
            return self.has_been_inside
        if self.is_inside:
            return self._has_passed or self._came_in_by == self.entrance
        return self._has_passed and self.left_by != self.entrance

    def follow(self, way: Points) -> None:
        """Take the next points of the robot's true way."""
        way = way[self._outline.distance_to_an_opening(way) > self._radius]
        for position, is_inside in zip(way, self._outline.holds(way), strict=True):
            if is_inside and not self.is_inside:
                self._go_in(self._outline.opening_nearest(position))
            elif self.is_inside and not is_inside:
                self._go_out(self._outline.opening_nearest(position))
            elif is_inside and self._is_back_at_entrance(position):
                self._came_in_by = self.entrance

    def _is_back_at_entrance(self, position: complex) -> bool:
        """From the entrance's own cell the way is as long as from a start there."""
        entrance = self.entrance
        if entrance is None or entrance == self._came_in_by:
            return False
        is_in_cell = bool(is_in_cell_of(entrance, position))
        return is_in_cell and _is_in_sight(self._outline, position, entrance)

    def _go_in(self, opening: Opening | None) -> None:
        # A niche in the outer wall leads nowhere, so to look into it is not to choose an entrance.
        has_chosen = self.has_been_inside and (not self.entrance or self._leads_on(self.entrance))
        may_choose = self.began_outside and not has_chosen and not self._takes_any_opening
        if may_choose and (opening in self._in_view or not any(map(self._leads_on, self._in_view))):
            self.entrance = opening
        self._came_in_by = opening
        self.has_been_inside = True
        self.is_inside = True
        self.left_by = None

    def _go_out(self, opening: Opening | None) -> None:
        if self.is_through and opening != self.entrance:
            self._has_passed = True
        self.is_inside = False
        self.left_by = opening
