"""What the robot must have seen, before it may say that a spot beyond an outline is outside.

In a hall, the wall that it came through runs on to a corner and turns back round the robot. So:

- Where the maze stands free, it must have seen past both ends of a side that faces the spot, and
  floor along that whole side, wider than a corridor. If the walls are few, it must have looked
  down the two flanks as well.
- In a room that leaves less floor than that, it must have seen floor all the way round.

Until then the proof names a place to drive to, from which more can be seen.
"""

from collections.abc import Callable

import numpy as np

from mazebot.core.geometry import Floats, Mask, Points, convex_hull, cross, depth_in_hull, dot
from mazebot.pilot.planning.hulls import distances_to, ends_seen_from, nearest_on, rim_round
from mazebot.pilot.planning.outline import LEAST_BEYOND, Outline
from mazebot.pilot.slam.far_map import FarMap

_SPACING = 0.15  # m between two points that are checked
_BLUR = 0.15  # m by which a wall on the far map may be off
_SEEN_OF_MOAT = 0.8  # which is still more than a corridor
_VIEW_POINT = 0.7  # m from the hull, from where the ends of a side are found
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
_INTO_A_CORNER = 0.45  # m farther than its walls
_SAME_TARGET = 0.4  # m
_LOYALTY = 3  # times the effort that it spends rather than change its target
_BEHIND_A_DOOR = 0.25  # m
_ABREAST = 0.6  # m along the way round
_WELL_INSIDE = 0.35  # m; it may cut a corner of the hull by less
_LEAD = 2.0  # m ahead along the rim that the robot is sent


class OutsideProof:
    """The evidence that one spot is outside.

    `is_known_floor` tells what a prior map shows. `target` is the place that the robot last set
    out to see: it keeps to that, or it would swing between two ways of proving the same.
    """

    def __init__(
        self,
        outline: Outline,
        spot: complex,
        far_map: FarMap,
        is_known_floor: Callable[[Points], Mask],
        target: complex | None,
    ) -> None:
        self.target = target
        self.outline = outline
        self._far_map = far_map
        self._is_known_floor = is_known_floor
        self._rim = rim_round(outline.hull, _SEEN_OF_MOAT * outline.moat, _SPACING)
        self._views = far_map.views_from(self._is_since_leaving)
        sides = self._sides_near(spot) if outline.stands_free else []
        self._needs_lap = not sides
        self._unseen = min(sides, key=self._effort) if sides else self._unseen_all_round()

    @property
    def is_complete(self) -> bool:
        return not len(self._unseen)

    @property
    def effort(self) -> float:
        """A measure of what it has still to see."""
        return self._effort(self._unseen)

    @property
    def may_be_corridor(self) -> bool:
        """Whether the way round may be the maze's own: as narrow as a corridor, with a door."""
        outline = self.outline
        sight = self._far_map.sight_of(outline.walls)
        is_partly_wide = self._is_floor(self._rim.at(outline.moat), sight).mean() > _WIDE_SHARE
        # A maze's side passages make a corridor wide in places too.
        if outline.stands_free or (is_partly_wide and outline.usual_gap > outline.corridor + _BLUR):
            return False
        others = outline.other_walls
        width = np.percentile(distances_to(self._rim.feet, others), 90)
        others = others[outline.distance_beyond(others) < width + _INTO_A_CORNER]
        around = rim_round(convex_hull(np.append(others, outline.hull)), _BEHIND_A_DOOR, _SPACING)
        return bool(_in_long_runs(self._is_floor(around.points, sight)).any())

    @property
    def way_round(self) -> float:
        """The metres of one lap."""
        return len(self._rim.points) * _SPACING

    def shows_floor(self, points: Points) -> Mask:
        """Which of the points are floor round the outline that it has seen since it left."""
        distances = self.outline.distance_beyond(points)
        is_floor = (distances > _BLUR) & (distances < self.outline.moat + _BLUR)
        sight = self._far_map.sight_of(self.outline.walls)
        is_floor[is_floor] = self._views.is_likely_floor(points[is_floor], sight)
        return is_floor

    def lookout(self, robot: complex) -> complex:
        """Where to drive next: towards a place that it has not seen, or round the hull to it."""
        rim = self._rim
        count = len(rim.points)
        way = rim.at(self.outline.finish_distance)
        here = int(np.abs(way - robot).argmin())
        abreast = np.abs(self._unseen[:, None] - rim.points).argmin(axis=1)
        steps = (abreast - here + count // 2) % count - count // 2
        if self._needs_lap:
            # It goes that way round on which the last unseen place comes sooner.
            ahead = steps % count
            is_anticlockwise = ahead.max() < count - ahead.min()
            steps = ahead if is_anticlockwise else ahead - count
            choice = np.abs(steps).argmin()
        else:
            # It will have to go to both ends, so the nearer one comes first.
            is_left_first = steps.max() > 0 and (steps.max() < -steps.min() or steps.min() >= 0)
            choice = steps.argmax() if is_left_first else steps.argmin()
        if self.target is not None and self._holds_target(self._unseen):
            choice = np.abs(self._unseen - self.target).argmin()
        self.target = complex(self._unseen[choice])
        # From well off the wall it sees more. An end is only driven up to as a last resort.
        is_far_out = self.outline.distance_beyond(self.target)[0] > self.outline.finish_distance
        is_abreast = abs(way[abreast[choice]] - way[here]) < _ABREAST
        aim = self.target if is_far_out or is_abreast else complex(way[abreast[choice]])
        line = np.linspace(robot, aim, 40, dtype=complex)
        if self.outline.distance_beyond(line).min() > LEAST_BEYOND - _BLUR / 3:
            return aim
        lead = round(_LEAD / _SPACING)
        return complex(way[(here + np.clip(steps[choice], -lead, lead)) % count])

    def _is_since_leaving(self, lidars: Points) -> Mask:
        """Which views count: one from inside, or from behind a wall, may have looked through it."""
        depths = depth_in_hull(lidars, self.outline.hull)
        last_inside = np.flatnonzero(depths > _WELL_INSIDE).max(initial=-1)
        return (depths < 0) & (np.arange(len(lidars)) > last_inside)

    def _holds_target(self, unseen: Points) -> bool:
        return self.target is not None and bool((np.abs(unseen - self.target) < _SAME_TARGET).any())

    def _effort(self, unseen: Points) -> float:
        return len(unseen) / (_LOYALTY if self._holds_target(unseen) else 1)

    def _sides_near(self, spot: complex) -> list[Points]:
        """For each walled side that faces the spot, or nearly so, what is still unseen."""
        rim = self._rim
        eyes = rim.at(_VIEW_POINT)
        nearest = int(np.abs(eyes - spot).argmin())
        eyes = np.roll(eyes, -nearest)
        (near,) = np.nonzero(np.abs(eyes - eyes[0]) > _ROUND_A_CORNER)
        sides = []
        for eye in eyes[np.append(0, near[[0, -1]] if len(near) else near)]:
            faces_eye = dot(rim.normals, eye - rim.feet) > 0
            if self.outline.is_outer_wall(rim.feet[faces_eye]):
                sides.append(self._unseen_before_side(eye, faces_eye))
        return sides

    def _unseen_before_side(self, eye: complex, faces_eye: Mask) -> Points:
        outline = self.outline
        rim = self._rim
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
        return np.concatenate([*unseen, rim.points[_in_long_runs(is_wanted)]])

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

    def _unseen_all_round(self) -> Points:
        rim = self._rim
        points = rim.at(LEAST_BEYOND)
        sight = self._far_map.sight_of(self.outline.walls)
        is_clear = self._views.is_sure_floor(points, sight, rim.normals)
        is_clear |= self._is_known_floor(points)
        is_clear |= self._is_taken(points) & (self._from_trail(points) < _IN_PLAIN_VIEW)
        return points[_in_long_runs(~is_clear)]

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
