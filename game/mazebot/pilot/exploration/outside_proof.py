"""What the robot must have seen, before it may say that a spot beyond an outline is outside.

In a hall, the wall that it came through runs on to a corner and turns back round the robot. So:

- Where the maze stands free, it must have seen past both ends of a side that faces the spot, and
  floor along that whole side, wider than a corridor. If the walls are few, it must have looked
  down the two flanks as well.
- In a room that leaves less floor than that, it must have seen floor all the way round.

Until then the proof names the places that are unseen, and `lookout.py` says where to drive.
"""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from mazebot.core.geometry import Floats, Mask, Points, cross, depth_in_hull, dot, no_points
from mazebot.pilot.planning.hulls import distances_to, ends_seen_from, nearest_on, rim_round
from mazebot.pilot.planning.outline import LEAST_BEYOND, Outline, moat_for
from mazebot.pilot.planning.surroundings import hull_of_surroundings, is_clear_of
from mazebot.pilot.slam.far_map import FarMap

SPACING = 0.15  # m between two points that are checked
VIEW_POINT = 0.7  # m from the hull, from where the ends of a side are found

_BLUR = 0.15  # m by which a wall on the far map may be off
_SEEN_OF_MOAT = 0.8  # which is still more than a corridor
_ROUND_A_CORNER = 1.3  # m from the spot, where another side may be easier to see
_PAST_AN_END = np.linspace(0.5, 0.9, 5)  # m along the line of sight
_MOST_OF_THEM = 0.6
_ROUND_AN_END = 0.4  # m from it
_SHORT_SIDE = 2.0  # m
_SHALLOW = 3.0  # m from the side to the back
_FLANK = 3.2  # m behind the point of view
_BACKWARDS = -0.3  # cosine of the angle between the side and its flank
_THE_FRONT = 0.5  # m into the maze; from its boards it learns how dark the others may be
_BESIDE_A_THING = 0.3  # m
_IN_PLAIN_VIEW = 1.3  # m from the trail
_WIDE_SHARE = 0.2  # of the way round
_SAME_TARGET = 0.4  # m
_LOYALTY = 3  # times the effort that it spends rather than change its target
_BEHIND_A_DOOR = 0.25  # m
_WELL_INSIDE = 0.35  # m; it may cut a corner of the hull by less
_NARROWEST_DOOR = 8  # points, 5 cm apart
_A_CUPBOARD = 0.8  # m in front of a wall, at most
_BEEN_THERE = 0.9  # m from the trail


class _Lack(NamedTuple):
    """What one way of proving the outside still lacks."""

    unseen: Points
    sight: float  # m from which the walls there have returned


class OutsideProof:
    """The evidence that one spot is outside, or else the robot's own, if that is easier to prove.

    `is_known_floor` tells what a prior map shows. `target` is the place that the robot last set
    out to see: it keeps to that, or it would swing between two ways of proving the same.
    """

    def __init__(
        self,
        outline: Outline,
        spot: complex,
        robot: complex,
        far_map: FarMap,
        is_known_floor: Callable[[Points], Mask],
        target: complex | None,
    ) -> None:
        self.spot = spot
        self.target = target
        self.outline = outline
        self._far_map = far_map
        self._is_known_floor = is_known_floor
        self.rim = rim_round(outline.hull, _SEEN_OF_MOAT * outline.moat, SPACING)
        self._views = far_map.views_from(self._is_since_leaving)
        sides = []
        if outline.stands_free:
            sides = self._sides_near(spot)
            if not sides and (sides := self._sides_near(robot)):
                self.spot = robot
        self.needs_lap = not sides
        easiest = min(sides, key=lambda side: self._effort(side.unseen), default=None)
        self.unseen, self._sight = easiest or self._unseen_all_round()
        if self.is_complete:
            self.unseen = self._unvisited_doors()
        if not self._holds_target(self.unseen):
            self.target = None

    @property
    def is_complete(self) -> bool:
        return not len(self.unseen)

    @property
    def effort(self) -> float:
        """A measure of what it has still to see."""
        return self._effort(self.unseen)

    @property
    def sight(self) -> float:
        """The metres from which it can be sure of floor."""
        return self._views.sure_range(self._sight)

    @property
    def may_be_corridor(self) -> bool:
        """Whether the way round may be the maze's own: as narrow as a corridor, with a door."""
        return bool(len(self._doors))

    @property
    def way_round(self) -> float:
        """The metres of one lap."""
        return len(self.rim.points) * SPACING

    def shows_floor(self, points: Points) -> Mask:
        """Which of the points are floor round the outline that it has seen since it left."""
        distances = self.outline.distance_beyond(points)
        is_floor = (distances > _BLUR) & (distances < self.outline.moat + _BLUR)
        is_floor[is_floor] = self._views.is_likely_floor(points[is_floor], self._sight)
        return is_floor

    def _is_since_leaving(self, lidars: Points) -> Mask:
        """Which views count: one from inside, or from behind a wall, may have looked through it."""
        depths = depth_in_hull(lidars, self.outline.hull)
        last_inside = np.flatnonzero(depths > _WELL_INSIDE).max(initial=-1)
        return (depths < 0) & (np.arange(len(lidars)) > last_inside)

    def _holds_target(self, unseen: Points) -> bool:
        return self.target is not None and bool((np.abs(unseen - self.target) < _SAME_TARGET).any())

    def _effort(self, unseen: Points) -> float:
        return len(unseen) / (_LOYALTY if self._holds_target(unseen) else 1)

    def _sides_near(self, spot: complex) -> list[_Lack]:
        """For each walled side that faces the spot, or nearly so, what is still unseen."""
        rim = self.rim
        eyes = rim.at(VIEW_POINT)
        nearest = int(np.abs(eyes - spot).argmin())
        eyes = np.roll(eyes, -nearest)
        (near,) = np.nonzero(np.abs(eyes - eyes[0]) > _ROUND_A_CORNER)
        sides = []
        for eye in eyes[np.append(0, near[[0, -1]] if len(near) else near)]:
            faces_eye = dot(rim.normals, eye - rim.feet) > 0
            if self.outline.is_outer_wall(rim.feet[faces_eye]):
                sides.append(self._unseen_before_side(eye, faces_eye))
        return sides

    def _unseen_before_side(self, eye: complex, faces_eye: Mask) -> _Lack:
        outline = self.outline
        rim = self.rim
        facing = np.exp(1j * np.angle(eye - nearest_on(outline.hull, np.array([eye]))))
        is_in_front = distances_to(outline.walls, rim.feet[faces_eye]) < _THE_FRONT
        sight = self._far_map.sight_of(outline.walls[is_in_front])
        is_wanted = faces_eye.copy()
        is_shallow = outline.entrance and np.ptp(dot(facing, outline.hull)) < _SHALLOW
        if is_shallow or np.ptp(dot(1j * facing, rim.feet[faces_eye])) < _SHORT_SIDE:
            # It may be a block that juts into a hall, whose wall runs on behind it.
            is_flank = dot(facing, rim.normals) > _BACKWARDS
            is_wanted |= is_flank & (dot(facing, eye - rim.feet) < _FLANK)
        unseen = []
        for end, outwards in zip(ends_seen_from(eye, outline.hull), (1, -1), strict=True):
            line_of_sight = (end - eye) / abs(end - eye)
            is_in_view = outwards * cross(np.array(line_of_sight), rim.points - end) > 2 * _BLUR
            is_wanted |= is_in_view & (np.abs(rim.feet - end) < _ROUND_AN_END)
            unseen.append(self._unseen_past(end + _PAST_AN_END * line_of_sight, sight))
        points = rim.points[is_wanted]
        is_seen = self._views.is_likely_floor(points, sight) | self._is_known_floor(points)
        is_wanted[is_wanted] = ~is_seen & ~self._is_taken(points)
        return _Lack(np.concatenate([*unseen, rim.points[_in_long_runs(is_wanted)]]), sight)

    def _unseen_past(self, points: Points, sight: float) -> Points:
        """Nothing if the side surely ends before these points, and else the middle one."""
        feet = nearest_on(self.outline.hull, points)
        # A line of sight stays close to a round wall.
        distances = np.maximum(np.abs(points - feet), 2 * _BLUR)
        points = feet + distances * np.exp(1j * np.angle(points - feet))
        # Seen from afar, what looks like furniture may be the rest of the wall.
        is_near = self._from_trail(points) < _IN_PLAIN_VIEW
        is_clear = np.where(self._is_taken(points), is_near, self._is_floor(points, sight))
        return points[:0] if is_clear.mean() >= _MOST_OF_THEM else points[[len(points) // 2]]

    def _unseen_all_round(self) -> _Lack:
        rim = self.rim
        points = rim.at(LEAST_BEYOND)
        sight = self._far_map.sight_of(self.outline.walls)
        is_clear = self._views.is_sure_floor(points, sight, rim.normals)
        is_clear |= self._is_known_floor(points)
        is_clear |= self._is_taken(points) & (self._from_trail(points) < _IN_PLAIN_VIEW)
        return _Lack(points[_in_long_runs(~is_clear)], sight)

    def _unvisited_doors(self) -> Points:
        """From nearer, a door may prove to be a corner of the room, or its dark far side."""
        points = self._doors
        return points[(self._from_trail(points) > _BEEN_THERE) & ~self._is_taken(points)]

    @cached_property
    def _doors(self) -> Points:
        """The floor behind the gaps in the surrounding walls, if the way round is narrow."""
        outline = self.outline
        if outline.stands_free:
            return no_points()
        wide = self.rim.at(moat_for(outline.narrow_corridor))
        is_partly_wide = self._is_floor(wide, self._sight).mean() > _WIDE_SHARE
        # A maze's side passages make a corridor wide in places too.
        if is_partly_wide and outline.usual_gap > outline.narrow_corridor + _BLUR:
            return no_points()
        ring = rim_round(hull_of_surroundings(outline), _BEHIND_A_DOOR, SPACING / 3)
        is_floor = self._is_floor(ring.points, self._sight)
        is_door = ndimage.grey_opening(is_floor, size=_NARROWEST_DOOR, mode="wrap")
        # Rays seem to pass through a glossy wall, and through what stands against it.
        is_door &= is_clear_of(outline.other_walls, ring.points, ring.at(-_A_CUPBOARD))
        return ring.points[is_door]

    def _from_trail(self, points: Points) -> Floats:
        """The metres from each point to the nearest place outside that it has looked from."""
        return distances_to(points, self._views.lidars)

    def _is_taken(self, points: Points) -> Mask:
        """Whether something stands at each point that is no part of the maze."""
        others = np.append(self.outline.things, self.outline.other_walls)
        return distances_to(points, others) < _BESIDE_A_THING

    def _is_floor(self, points: Points, sight: float) -> Mask:
        return self._views.is_sure_floor(points, sight) | self._is_known_floor(points)


def _in_long_runs(is_set: Mask) -> Mask:
    """Those of a ring's values whose neighbours are set too. A thin thing's shadow is not."""
    return is_set & np.roll(is_set, 1) & np.roll(is_set, -1)
