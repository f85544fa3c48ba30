"""Find the entrance that a robot was put down at, among the walls round its start.

An entrance is a gap between two walls, with open floor in front of it. The robot faces in, and
stands in the cell behind it or a little in front of it. A junction inside a maze can look just the
same, so this is only a guess until the robot has seen more.
"""

import math
from collections.abc import Callable
from itertools import compress, pairwise
from typing import NamedTuple

import numpy as np
from scipy.spatial.distance import cdist

from mazebot.core.geometry import (
    Floats,
    Mask,
    Points,
    Pose,
    as_columns,
    distance_to_segments,
    thinned,
)
from mazebot.core.opening import Opening
from mazebot.pilot.planning.hulls import distances_to
from mazebot.pilot.planning.outline import WIDEST_CORRIDOR, Outline
from mazebot.pilot.planning.outline_search import pieces_of
from mazebot.pilot.slam.far_map import GRAIN

IN_FRONT = 1.25  # m outside it; a metre, as someone would guess it

_FINE = 0.05  # m between two points of wall
_NEIGHBOURS = 0.18  # m round a point of wall
_LOPSIDED = 0.04  # m from it to their middle, at an end or a corner
_FEW_NEIGHBOURS = 3
_CELL = 1.25  # widths of the opening; its own cell is this deep and this wide
_FACING_IN = math.cos(math.radians(65))
_SHORTEST_BOARD = 0.5  # m
_LARGEST_THING = 0.8  # m
_ALL_ROUND = 0.72  # share of the floor round a thing that is seen; the rest is its shadow
_CIRCLE = np.exp(2j * np.pi * np.arange(16) / 16)
_LEAST_FLOOR = 0.62  # m in front of it, on a map that blurs the walls
_STICKS_OUT = 0.2  # m by which a board or its foot may pass the opening's line
_ASKEW = 0.6  # m by which the outer wall, or the room's, may close in for each metre to the side
_OFF_TO_THE_SIDE = 0.45  # m, for a robot in front of it
_WIDE = 1.1  # m
_AS_WIDE = 0.12  # share by which the floor before a junction may differ from its width
_SEEN_OUT = 0.5  # m in front of it
_BESIDE = 0.25  # m to each side of the opening, where the floor in front of it must be seen too
_SEEN_SHARE = 0.8
_LEADS_IN = 0.15  # m past its line
_SLANTS = np.array([1, 1 + 0.6j, 1 - 0.6j])
_THROUGH = 2  # steps of the trail to each side of an opening
_IN_SIGHT = 0.03  # m between a line of sight and any point of wall
_ON_THE_LINE = 0.1  # m from it
_IN_THE_DOORWAY = 0.15  # m in front of its line
_PASSED = 0.5  # m of misfit
_NO_BOARD = 0.3  # m of misfit for a jamb that is no long wall, and may be someone's legs
_OUTER_WALL = 0.6  # m of wall to each side, which speak for an opening if they are on its line
_SOME = 12  # one point of wall in so many rules most gaps out
_ACROSS = np.array([0.25, 0.5, 0.75])  # shares of a gap's width


class _Gaps(NamedTuple):
    """Many openings, to be tested all at once."""

    lefts: Points
    rights: Points

    @classmethod
    def of(cls, openings: list[Opening]) -> "_Gaps":
        return cls(*np.array(openings, complex).reshape(-1, 2).T)

    @property
    def widths(self) -> Floats:
        return np.abs(self.lefts - self.rights)

    @property
    def inwards(self) -> Points:
        return -1j * (self.lefts - self.rights) / self.widths

    def to_local(self, points: Points | complex) -> Points:
        """The points in each gap's own frame, in which x leads in from its middle."""
        return (points - (self.lefts + self.rights) / 2) * self.inwards.conjugate()

    def take(self, is_wanted: Mask) -> "_Gaps":
        return _Gaps(self.lefts[is_wanted], self.rights[is_wanted])


class EntranceSearch:
    """The search among some points of wall. No entrance is narrower than `least_width` metres."""

    def __init__(
        self, walls: Points, is_seen: Callable[[Points], Mask], start: Pose, least_width: float
    ) -> None:
        self._is_seen = is_seen
        self._walls = thinned(walls, _FINE)
        self._start = start
        self._least_width = least_width
        self._boards, self._things = _boards_and_things(self._walls, is_seen)

    def openings(self, *, any_heading: bool) -> list[Opening]:
        """All that may be the entrance, the likeliest first."""
        gaps = self._gaps()
        gaps = gaps.take(_is_near(gaps, self._start) & (any_heading | _faces_in(gaps, self._start)))
        # There may be thousands of gaps, so the cheap tests come first.
        for every in (_SOME, 1):
            gaps = gaps.take(_has_floor_in_front(gaps, self._boards[::every]))
        gaps = gaps.take(self._is_seen_across(gaps))
        gaps = gaps.take(self._is_free(gaps))
        found = map(Opening, gaps.lefts.tolist(), gaps.rights.tolist())
        return sorted(filter(self._leads_in, found), key=self.misfit)

    def is_plain(self, opening: Opening) -> bool:
        """Whether the floor in front of it has been seen, and is not like a wide corridor."""
        across = np.linspace(-1, 1, 11) * (opening.width / 2 + _BESIDE) * 1j * opening.inward
        is_seen = self._is_seen(opening.middle - _SEEN_OUT * opening.inward + across)
        if opening.depth_of(self._start.position) > 0 and is_seen.mean() < _SEEN_SHARE:
            return False
        if opening.width < _WIDE:
            return True
        is_opposite = np.abs(opening.offset_of(self._boards)) < opening.width / 2
        widths = -opening.depth_of(self._boards[is_opposite]) / opening.width
        return not (np.abs(widths - 1) < _AS_WIDE).any()

    def ends_at_thing(self, opening: Opening) -> bool:
        """Whether one of its sides is no wall, but stands alone."""
        return bool(distances_to(np.array(opening), self._things).min() < _NEIGHBOURS)

    def misfit(self, opening: Opening) -> float:
        """The lower, the likelier: an entrance is narrow, ahead, and in line with walls."""
        off_course = abs(np.angle(self._start.facing / opening.inward))  # rad
        off_centre = abs(float(opening.offset_of(self._start.position)))
        on_line = self._walls[np.abs(opening.depth_of(self._walls)) < _ON_THE_LINE]
        stretches = np.unique(np.round(opening.offset_of(on_line) / GRAIN)) * GRAIN
        in_line = GRAIN * np.count_nonzero(np.abs(stretches) < opening.width / 2 + _OUTER_WALL)
        misfit = opening.width + off_centre + off_course - in_line
        # From an entrance's own cell, the next doorway may look like one too.
        if opening.depth_of(self._start.position) > -_IN_THE_DOORWAY:
            misfit -= _PASSED
        if distances_to(np.array(opening), self._boards).max() > _ON_THE_LINE:
            misfit += _NO_BOARD
        return misfit

    def _gaps(self) -> _Gaps:
        """The pairs of ends and corners near the start, each both ways round."""
        if not len(self._boards):
            return _Gaps.of([])
        robot = self._start.position
        walls = self._walls
        is_beside = cdist(as_columns(walls), as_columns(walls)) < _NEIGHBOURS
        counts = is_beside.sum(axis=1)
        lopsidedness = np.abs(is_beside @ walls / counts - walls)
        is_end = (lopsidedness > _LOPSIDED) | (counts < _FEW_NEIGHBOURS)
        is_end &= np.abs(walls - robot) < WIDEST_CORRIDOR
        order = np.argsort(-lopsidedness[is_end], kind="stable")
        ends = thinned(walls[is_end][order], GRAIN)
        pairs = np.array(np.triu_indices(len(ends), 1))
        ones, others = ends[pairs]
        widths = np.abs(ones - others)
        is_gap = (widths > self._least_width) & (widths < WIDEST_CORRIDOR + GRAIN)
        is_gap &= distance_to_segments(robot, ones, others) < np.maximum(IN_FRONT, _CELL * widths)
        is_gap &= np.isin(ends, self._boards)[pairs].any(axis=0)
        sides = ends[pairs[:, is_gap]].T
        return _Gaps(sides.ravel(), sides[:, ::-1].ravel())

    def _is_seen_across(self, gaps: _Gaps) -> Mask:
        spots = gaps.lefts + _ACROSS[:, None] * (gaps.rights - gaps.lefts)
        return np.asarray(self._is_seen(spots.ravel()).reshape(spots.shape).all(axis=0))

    def _is_free(self, gaps: _Gaps) -> Mask:
        """Which have no wall between their sides."""
        inset = _NEIGHBOURS / 1.5 * (gaps.rights - gaps.lefts) / gaps.widths
        walls = self._walls[:, None]
        between = distance_to_segments(walls, gaps.lefts + inset, gaps.rights - inset)
        return between.min(axis=0, initial=np.inf) > _FINE

    def _leads_in(self, opening: Opening) -> bool:
        """Whether one can go through it, to floor that is in sight of the start."""
        # Two bumps on a solid wall have a gap between them too.
        doorstep = np.array(opening.middle - _STICKS_OUT * opening.inward)
        if distance_to_segments(self._walls, doorstep, np.array(opening.middle)).min() < _FINE:
            return False
        # The corridor may lead off at a slant.
        spots = opening.middle + _LEADS_IN * opening.inward * _SLANTS
        has_room = np.abs(spots - self._walls[:, None]).min(axis=0) >= self._least_width / 2
        if not has_room.any():
            return False
        behind = spots[has_room.argmax()]
        robot = self._start.position
        in_the_way = distance_to_segments(self._walls, np.array(robot), np.array(behind))
        return bool(in_the_way.min() > _IN_SIGHT)


def opening_passed(outline: Outline, start: Pose) -> Opening | None:
    """The entrance by the robot's own way: an opening that it passed, and faced in by at first.

    For a robot that began farther outside, it is the first that it went in by.
    """
    trail = outline.trail
    is_inside = np.array([outline.holds(spot) for spot in trail])
    passed = []
    for step in np.flatnonzero(np.diff(is_inside)):
        way = trail[max(step - _THROUGH, 0) : step + _THROUGH + 2]
        passed.append(_narrowest_on(way if is_inside[step + 1] else way[::-1], outline.walls))
    openings = [one for one in passed if one and one.width < WIDEST_CORRIDOR + GRAIN]
    gaps = _Gaps.of(openings)
    near = compress(openings, _faces_in(gaps, start) & _is_near(gaps, start))
    at_start = [one for one in near if not _is_behind_wall(one, start.position, outline.walls)]
    return next(iter(at_start if at_start or is_inside[0] else openings), None)


def _is_behind_wall(opening: Opening, robot: complex, far_walls: Points) -> bool:
    """Whether a wall crosses the line of sight. One that only runs beside it is on one side."""
    sight = opening.middle - robot
    local = Pose.at(robot, float(np.angle(sight))).to_local(far_walls)
    aside = local.imag[(local.real > 0) & (local.real < abs(sight)) & (np.abs(local.imag) < GRAIN)]
    return bool((aside > 0).any() and (aside < 0).any())


def _narrowest_on(way: Points, walls: Points) -> Opening | None:
    gaps = (_opening_between(outside, inside, walls) for outside, inside in pairwise(way.tolist()))
    return min(filter(None, gaps), key=lambda one: one.width, default=None)


def _opening_between(outside: complex, inside: complex, walls: Points) -> Opening | None:
    """The gap between the nearest walls to the left and the right of a step into the maze."""
    doorway = Pose.at((outside + inside) / 2, float(np.angle(inside - outside)))
    walls = doorway.to_local(walls)
    sides = walls[walls.imag > 0], walls[walls.imag < 0]
    if not all(map(len, sides)):
        return None
    left, right = (complex(side[np.abs(side).argmin()]) for side in sides)
    is_between = (left * right.conjugate()).real < 0  # or else both are on one wall
    return Opening(left, right).to_world(doorway) if is_between else None


def _has_floor_in_front(gaps: _Gaps, boards: Points) -> Mask:
    local = gaps.to_local(boards[:, None])
    out = -local.real
    aside = np.maximum(np.abs(local.imag) - gaps.widths / 2, 0)
    is_in_front = (out > _STICKS_OUT + _ASKEW * aside) & (out < _LEAST_FLOOR - aside / 5)
    return np.asarray(~is_in_front.any(axis=0))


def _faces_in(gaps: _Gaps, start: Pose) -> Mask:
    return (start.facing / gaps.inwards).real > _FACING_IN


def _is_near(gaps: _Gaps, start: Pose) -> Mask:
    """Whether the start is in each gap's own cell, or in front of it."""
    local = gaps.to_local(start.position)
    depths = local.real
    off_centre = np.abs(local.imag)
    is_in_cell = np.maximum(depths, 2 * off_centre) < _CELL * gaps.widths
    is_in_front = (-depths < IN_FRONT) & (off_centre < gaps.widths / 2 + _OFF_TO_THE_SIDE)
    return np.where(depths > 0, is_in_cell, is_in_front)


def _boards_and_things(walls: Points, is_seen: Callable[[Points], Mask]) -> tuple[Points, Points]:
    """The long walls, and the small ones that have floor all round: furniture and people.

    What is left may be either, such as a stretch of wall that was only glimpsed.
    """
    if not len(walls):
        return walls, walls
    points, pieces, lengths = pieces_of(walls)
    is_thing = np.zeros(len(lengths), bool)
    for piece in np.flatnonzero(lengths < _LARGEST_THING):
        around = points[pieces == piece].mean() + (lengths[piece] / 2 + _BESIDE) * _CIRCLE
        is_free = is_seen(around) & (distances_to(around, points) > GRAIN)
        is_thing[piece] = is_free.mean() > _ALL_ROUND
    is_board = lengths >= _SHORTEST_BOARD
    cells = np.round(walls / GRAIN)
    boards = walls[np.isin(cells, np.round(points[is_board[pieces]] / GRAIN))]
    return boards, points[is_thing[pieces]]
