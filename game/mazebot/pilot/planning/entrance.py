"""Find the entrance that a robot was put down at, among the walls round its start.

An entrance is a gap between two walls, with open floor in front of it. The robot faces in, and
stands in the cell behind it or a little in front of it. A junction inside a maze can look just the
same, so this is only a guess until the robot has seen more.
"""

import math
from collections.abc import Callable
from itertools import pairwise

import numpy as np

from mazebot.core.geometry import Mask, Points, Pose, distance_to_segments, thinned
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
_IN_SIGHT = 0.03  # m between a line of sight and any point of wall
_ON_THE_LINE = 0.1  # m from it
_IN_THE_DOORWAY = 0.15  # m in front of its line
_PASSED = 0.5  # m of misfit
_NO_BOARD = 0.3  # m of misfit for a jamb that is no long wall, and may be someone's legs
_OUTER_WALL = 0.6  # m of wall to each side, which speak for an opening if they are on its line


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
        found = []
        for one, other in self._gaps():
            for opening in (Opening(one, other), Opening(other, one)):
                faces_in = any_heading or _faces_in(opening, self._start)
                if faces_in and _is_near(opening, self._start) and self._is_open(opening):
                    found.append(opening)
        return sorted(found, key=self.misfit)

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

    def _gaps(self) -> list[tuple[complex, complex]]:
        """The pairs of ends and corners near the start that have no wall between them."""
        if not len(self._boards):
            return []
        robot = self._start.position
        walls = self._walls
        offsets = walls - walls[:, None]
        is_beside = np.abs(offsets) < _NEIGHBOURS
        lopsidedness = np.abs((offsets * is_beside).sum(axis=1)) / is_beside.sum(axis=1)
        is_end = (lopsidedness > _LOPSIDED) | (is_beside.sum(axis=1) < _FEW_NEIGHBOURS)
        is_end &= np.abs(walls - robot) < WIDEST_CORRIDOR
        order = np.argsort(-lopsidedness[is_end], kind="stable")
        ends = thinned(walls[is_end][order], GRAIN)
        ones, others = ends[np.array(np.triu_indices(len(ends), 1))]
        widths = np.abs(ones - others)
        is_gap = (widths > self._least_width) & (widths < WIDEST_CORRIDOR + GRAIN)
        is_gap &= distance_to_segments(robot, ones, others) < np.maximum(IN_FRONT, _CELL * widths)
        is_gap &= np.isin(ones, self._boards) | np.isin(others, self._boards)
        ones = ones[is_gap]
        others = others[is_gap]
        inset = _NEIGHBOURS / 1.5 * np.exp(1j * np.angle(others - ones))
        between = distance_to_segments(walls[:, None], ones + inset, others - inset)
        is_free = between.min(axis=0, initial=np.inf) > _FINE
        return list(zip(ones[is_free].tolist(), others[is_free].tolist(), strict=True))

    def _is_open(self, opening: Opening) -> bool:
        """Whether it has floor in front and behind, and the start is in sight of it."""
        out = -opening.depth_of(self._boards)
        aside = np.maximum(np.abs(opening.offset_of(self._boards)) - opening.width / 2, 0)
        is_in_front = (out > _STICKS_OUT + _ASKEW * aside) & (out < _LEAST_FLOOR - aside / 5)
        if is_in_front.any():
            return False
        if not self._is_seen(np.linspace(*opening, 5, dtype=complex)[1:-1]).all():
            return False
        behind = opening.middle + _LEADS_IN * opening.inward
        if np.abs(self._walls - behind).min() < self._least_width / 2:
            return False
        robot = self._start.position
        in_the_way = distance_to_segments(self._walls, np.array(robot), np.array(behind))
        return bool(in_the_way.min() > _IN_SIGHT)


def opening_passed(outline: Outline, start: Pose) -> Opening | None:
    """The entrance by the robot's own way: where it first went in, or out of its first cell."""
    trail = outline.trail
    began_inside = outline.holds(trail[0])
    for before, after in pairwise(trail.tolist()):
        if began_inside and abs(before - trail[0]) > _CELL * WIDEST_CORRIDOR:
            return None
        if outline.holds(after) != began_inside:
            break
    else:
        return None
    inward = before - after if began_inside else after - before
    doorway = Pose.at((before + after) / 2, float(np.angle(inward)))
    walls = doorway.to_local(outline.walls)
    sides = walls[walls.imag > 0], walls[walls.imag < 0]
    if not all(map(len, sides)):
        return None
    opening = Opening(*(complex(side[np.abs(side).argmin()]) for side in sides)).to_world(doorway)
    is_entrance = not began_inside or (_faces_in(opening, start) and _is_near(opening, start))
    return opening if is_entrance and opening.width < WIDEST_CORRIDOR + GRAIN else None


def _faces_in(opening: Opening, start: Pose) -> bool:
    return (start.facing / opening.inward).real > _FACING_IN


def _is_near(opening: Opening, start: Pose) -> bool:
    """Whether the start is in the opening's own cell, or in front of it."""
    depth = float(opening.depth_of(start.position))
    off_centre = abs(float(opening.offset_of(start.position)))
    if depth > 0:
        return max(depth, 2 * off_centre) < _CELL * opening.width
    return -depth < IN_FRONT and off_centre < opening.width / 2 + _OFF_TO_THE_SIDE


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
