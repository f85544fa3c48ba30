"""A group of walls that may be the whole maze, and what the map says of the floor round it.

Its convex hull may be the maze's outline:

- if the floor round it is wider than the widest corridor of any maze,
- or if the entrance is on the hull. The other walls are then the room's, which it saw from there.

A guess proves nothing: the map may simply end there. `outside_proof.py` says what must be seen.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import ndimage

from mazebot.core.geometry import (
    Floats,
    Mask,
    Points,
    depth_in_hull,
    distance_to_segments,
    thinned,
)
from mazebot.core.opening import Opening
from mazebot.core.outcome import OPEN_AIR
from mazebot.pilot.planning.hulls import (
    along,
    angle_covered,
    distance_beyond,
    distances_to,
    nearest_on,
    rim_round,
)
from mazebot.pilot.slam.far_map import GRAIN

WIDEST_CORRIDOR = 2.6  # m
LEAST_BEYOND = 0.3  # m past the outline, at which the whole robot is outside
PORCH = 0.7  # m in front of an entrance
BEHIND_THE_HULL = 0.3  # m, for a wall that still runs along it
RECESS = 0.5  # m by which a crooked outer wall may lie behind the hull
ON_THE_HULL = 0.15  # m from the hull
SHARE_OF_THE_GAP = 0.45  # that the robot drives out, in a room
NEARLY_ROUND = np.radians(285)  # more than any bay in a maze's outer wall hides

_NARROWEST_ROOM = 0.5  # m of floor round a maze, on a map that blurs both sides
_CRAMPED_SHARE = 0.2  # of the way round, where furniture may leave less
_MOAT_IN_CORRIDORS = 1.4
_LEAST_MOAT = 0.8  # m
_LEAST_LENGTH = 2.2  # of a maze, in corridors
_LEAST_BREADTH = 1.2
_WIDER_THAN_ITS_DOOR = 1.5  # that a corridor is, at most; a hall is wider
_WELL_ROUND = np.radians(210)
_OPPOSITE = np.radians(135)  # between the directions to the two sides of a corridor
_ALONG_THE_HULL = 7  # points of the trail
_BESIDE_THE_HULL = 1.6  # m from it
_MOSTLY = 0.6  # share of a side
_USUAL_EXIT = 1.0  # m
_WIDEST_EXIT = 2.0  # corridors
_SAMPLES = 20  # points of the trail at which a corridor is measured
_A_PLACE = 0.5  # m
_BEHIND_FURNITURE = 12  # places on the trail; a group of chairs or people hides fewer
_A_DOOR_LEAF = 1.2  # m of thin board, which may stand in any room
_ROOMIER = 0.2  # m more to the nearest thing than in the middle of a corridor
_ROOM_AMONG_THINGS = 0.7  # m; boards that are farther apart are too long to pass for things


@dataclass(frozen=True, eq=False)
class Outline:
    """A group of walls that may be the whole maze, with its convex hull."""

    hull: Points
    walls: Points
    other_walls: Points  # the long ones
    things: Points  # all else that is on the map
    boards: Points  # of all walls, those that were seen from both sides
    trail: Points  # the robot's
    entrance: Opening | None

    def distance_beyond(self, points: Points | complex) -> Floats:
        """How far outside the hull each point is. Within it, that is zero."""
        return distance_beyond(np.atleast_1d(np.asarray(points, complex)), self.hull)

    @cached_property
    def gap(self) -> float:
        """The metres from the hull to the nearest of the other walls."""
        return float(self.distance_beyond(self.other_walls).min(initial=np.inf))

    @cached_property
    def corridor(self) -> float:
        """The usual distance from the wall nearest to the trail, to the wall opposite."""
        trail = self._trail_within if len(self._trail_within) else self.trail
        offsets = self.walls - trail[:: 1 + len(trail) // _SAMPLES, None]
        distances = np.abs(offsets)
        nearest = np.take_along_axis(offsets, distances.argmin(axis=1)[:, None], axis=1)
        is_opposite = np.abs(np.angle(offsets * nearest.conj())) > _OPPOSITE
        across = distances.min(axis=1, where=is_opposite, initial=WIDEST_CORRIDOR)
        return float(np.median(distances.min(axis=1) + across)) + GRAIN

    @property
    def narrow_corridor(self) -> float:
        """The same without the halls, which make the corridors seem wider than they are."""
        door = self.entrance.width if self.entrance else np.inf
        return min(_WIDER_THAN_ITS_DOOR * door, self.corridor)

    @property
    def moat(self) -> float:
        return moat_for(self.corridor)

    @property
    def finish_distance(self) -> float:
        """The metres beyond the hull at which the robot stops."""
        return float(np.clip(SHARE_OF_THE_GAP * self.gap, LEAST_BEYOND, OPEN_AIR))

    def room_lacking(self, spots: Points) -> Floats:
        """The metres by which things stand too near to each spot for the robot to stop there.

        A short or half-seen board passes for a thing, so the spot must be wider than a corridor.
        """
        room = min(self.finish_distance, self.corridor / 2 + _ROOMIER, _ROOM_AMONG_THINGS)
        return room - distances_to(spots, self.things)

    @cached_property
    def stands_free(self) -> bool:
        """Whether all other walls are too far off to be the maze's."""
        if self.gap > WIDEST_CORRIDOR:
            return True
        return self._begins_at_entrance and self.gap > self.moat

    @cached_property
    def stands_in_room(self) -> bool:
        """Whether its entrance is on the hull, and there may be a way all round it."""
        return self._begins_at_entrance and self.has_way_round

    @property
    def has_way_round(self) -> bool:
        rim = rim_round(self.hull, _NARROWEST_ROOM / 2, 3 * GRAIN).points
        to_others = distances_to(rim, self.other_walls)
        return bool(np.mean(to_others < _NARROWEST_ROOM / 2) < _CRAMPED_SHARE)

    @property
    def usual_gap(self) -> float:
        """The metres from most of the hull to the other walls, at most."""
        return float(np.median(distances_to(self._along_hull, self.other_walls)))

    @property
    def has_held_robot(self) -> bool:
        """Whether the robot has been inside at all, with these walls well round it."""
        return any(map(self.holds, self._trail_within))

    @property
    def has_robot_beside(self) -> bool:
        """Whether the robot has just driven some way along the outside of the hull."""
        distances = self.distance_beyond(self.trail[-_ALONG_THE_HULL:])
        is_beside = distances.min() > ON_THE_HULL and distances.min() < _BESIDE_THE_HULL
        return bool(is_beside and len(distances) == _ALONG_THE_HULL)

    def is_walled_at(self, feet: Points) -> Mask:
        """Whether the outer wall runs along the hull at these points of it.

        Where it does not, the hull spans a bay, or a hall whose far side the map lacks.
        """
        return distances_to(feet, self._bare_stretches) > RECESS

    def is_outer_wall(self, feet: Points) -> bool:
        """Whether this stretch of the hull is a wall with openings, and not some ends of walls."""
        has_wall = distances_to(thinned(feet, GRAIN), self.walls) < BEHIND_THE_HULL
        return bool(self.is_walled_at(feet).all() and has_wall.mean() > _MOSTLY)

    @property
    def is_mostly_walled(self) -> bool:
        return bool(self.is_walled_at(self._along_hull).mean() > _MOSTLY)

    @cached_property
    def _along_hull(self) -> Points:
        return along(self.hull, 2 * GRAIN)

    @cached_property
    def _bare_stretches(self) -> Points:
        """The points of the hull that have no wall near, for longer than an opening is wide."""
        points = self._along_hull
        is_bare = distances_to(points, self.walls) > RECESS
        widest = min(self.corridor, WIDEST_CORRIDOR)
        if self.entrance and self.has_in_front(self.entrance):
            # A hall makes the corridors seem wider than they are.
            widest = min(widest, max(self.entrance.width, _USUAL_EXIT))
        size = max(round((_WIDEST_EXIT * widest - 2 * RECESS) / (2 * GRAIN)), 3)
        is_in_stretch = ndimage.grey_opening(is_bare, size=size, mode="wrap")
        return points[is_in_stretch]

    def has_in_front(self, opening: Opening) -> bool:
        """Whether that opening lies on the hull or in a shallow bay, with its porch beyond."""
        inside, porch = self.distance_beyond(np.array([opening.middle, porch_of(opening)]))
        if inside >= ON_THE_HULL or not porch:
            return False
        is_on_hull = depth_in_hull(np.array(opening), self.hull).max() < RECESS
        return bool(is_on_hull) or not self.holds(opening.middle - ON_THE_HULL * opening.inward)

    def opens_outwards(self, opening: Opening) -> bool:
        """Whether the floor in front of that opening is outside, or in a bay of the outer wall."""
        return self.is_open_at(porch_of(opening))

    def holds(self, spot: complex) -> bool:
        """Whether the walls reach more than half way round the spot."""
        return angle_covered(self.walls - spot) > _WELL_ROUND

    def is_open_at(self, spot: complex) -> bool:
        return angle_covered(self.walls - spot) < NEARLY_ROUND

    @cached_property
    def _trail_within(self) -> Points:
        return self.trail[self.distance_beyond(self.trail) == 0]

    @cached_property
    def _begins_at_entrance(self) -> bool:
        """Whether the entrance is on the hull, and the walls are too many for a doorway."""
        entrance = self.entrance
        if entrance is None or not self.has_in_front(entrance):
            return False
        depth = np.ptp(entrance.depth_of(self.hull))
        front = np.ptp(entrance.offset_of(self.hull))
        is_long = max(depth, front) > _LEAST_LENGTH * self.narrow_corridor
        is_broad = min(depth, front) > _LEAST_BREADTH * self.narrow_corridor
        return bool(is_long and is_broad) and not self._has_seen_behind_other_walls

    @property
    def _has_seen_behind_other_walls(self) -> bool:
        """If so, they are the maze's too: the robot never gets behind the walls of the room."""
        if np.count_nonzero(self.distance_beyond(self.boards) > RECESS) * GRAIN > _A_DOOR_LEAF:
            return True
        places = thinned(self.trail, _A_PLACE)
        places = places[self.distance_beyond(places) > self.gap]
        if len(places) < _BEHIND_FURNITURE:
            return False
        feet = nearest_on(self.hull, places)
        to_walls = distance_to_segments(self.other_walls[:, None], places, feet).min(axis=0)
        return bool(np.count_nonzero(to_walls < GRAIN) >= _BEHIND_FURNITURE)


def moat_for(corridor: float) -> float:
    """The width of floor round a hull that is too much for such a corridor."""
    return float(np.clip(_MOAT_IN_CORRIDORS * corridor, _LEAST_MOAT, WIDEST_CORRIDOR + GRAIN))


def porch_of(entrance: Opening) -> complex:
    return entrance.middle - PORCH * entrance.inward
