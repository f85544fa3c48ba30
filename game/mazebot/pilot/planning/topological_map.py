"""The topological map: cut the floor into places joined by doors, as the robot comes to it.

A place is the passable floor within a corridor's width or so of the door that it was entered by,
less what other places own. It never changes once added, so chalk stays where it was put however
the map wavers. Where unowned floor borders on it, there is a door. A corridor becomes a chain of
places with two doors each, a junction a place with more, and a room a honeycomb.
"""

import math
from dataclasses import dataclass, field

import numpy as np
from scipy import ndimage

from mazebot.core.geometry import Floats, Mask, Pose
from mazebot.pilot.grid_layer import CELL, GridLayer, GridWindow, widened
from mazebot.pilot.perception.silent_rays import MAP_RANGE
from mazebot.pilot.planning.costmap import (
    Costmap,
    Margins,
    ShortestPaths,
    cost_to_nearest,
    distance_to,
)
from mazebot.pilot.slam.correction import Correction
from mazebot.pilot.slam.occupancy_grid import OccupancyGrid
from mazebot.robot.mission import Mission

_BEYOND_THE_WALL = 0.3  # m by which a place's radius exceeds the way from its door to the far wall
_LARGEST_RADIUS = 1.6  # m
_AT_THE_GOAL = 1.0  # m at most from the door of its place
_IN_VIEW = MAP_RANGE + 0.2  # m round a place, so that floor ends unseen before the window does
_DOORWAY = 0.3  # m of floor whose cost counts against a door
_BEFORE_GOAL = 0.15  # m, where the door to its place is
_SURROUNDINGS = 0.65  # m of costmap round a place
_SHORTEST_LOOP = 3  # doors; places that touch and are joined by so few have no wall between them
_COST_OFF_MIDDLE = 0.3  # m of merit that a door must gain for each metre from a border's middle
_ALL_EIGHT = np.ones((3, 3), bool)


@dataclass(eq=False)
class Place:
    """A patch of floor: a node of the topological map."""

    number: int
    centre: complex
    radius: float
    holds_goal: bool = False
    doors: list["Door"] = field(default_factory=list)  # those that lead to other places


@dataclass(eq=False)
class Door:
    """The way from one place to another: an edge of the topological map."""

    pose: Pose  # pointing through it
    half_width: float  # m, of the way that it is in
    places: list[Place]  # only one while the floor beyond is unowned

    def beyond(self, place: Place) -> Place | None:
        return next((other for other in self.places if other is not place), None)

    def move(self, correction: Correction) -> None:
        self.pose = Pose.at(correction.moved_point(self.pose.position), self.pose.yaw)

    def yaw_from(self, place: Place) -> float:
        """The direction in which one goes through it from that place."""
        return self.pose.yaw if place is self.places[0] else self.pose.yaw + math.pi


class TopologicalMap:
    """The places and doors that the robot has come to so far.

    Given a `goal`, that has a place of its own, which the robot enters by a door like any other.
    """

    def __init__(self, grid: OccupancyGrid, margins: Margins, goal: complex | None = None) -> None:
        self._goal = goal
        self._grid = grid
        self._margins = margins
        self._owners = GridLayer(np.int32)
        self._places: list[Place] = []

    def add_place(self, near: Costmap, centre: complex, door: Door | None) -> tuple[Place, Costmap]:
        """Add the place behind that door. Returns it, and a costmap that holds all of it."""
        clearance = near.clearance[near.window.index(centre)]
        half_width = max(door.half_width, clearance) if door else clearance
        to_far_side = 2 * half_width - clearance
        radius = min(to_far_side + _BEYOND_THE_WALL, _LARGEST_RADIUS)
        place = Place(len(self._places) + 1, centre, radius)
        if self._goal is not None and near.in_sight(centre, self._goal):
            to_goal = abs(self._goal - centre)
            is_at_hand = to_goal < min(clearance + _BEFORE_GOAL, _AT_THE_GOAL)
            place.holds_goal = door is not None and is_at_hand
            if not place.holds_goal:
                place.radius = min(radius, max(to_goal - _BEFORE_GOAL, CELL))
        self._places.append(place)
        if door:
            door.places.append(place)
            for side in door.places:
                side.doors.append(door)

        costmap = self.costmap(place)
        owners = self._owners[costmap.window]
        floor = costmap.passable & costmap.settled & (owners == 0)
        cost = np.where(floor, 1.0, np.inf)
        owned = ShortestPaths(costmap.window, cost, centre, limit=place.radius).reached
        # Also own the strip along the walls, or a wall mapped a little thinner would open a door.
        strip = ndimage.binary_dilation(owned, _ALL_EIGHT, 2, mask=~costmap.passable)
        owners[strip & (owners == 0)] = place.number
        self._join_to_neighbours(place, costmap, widened(owned) & costmap.passable)
        return place, costmap

    def bend(self, correction: Correction) -> None:
        self._owners.bend(self._grid.whole, correction.moved)
        for place in self._places:
            place.centre = correction.moved_point(place.centre)
            for door in place.doors:
                if door.places[0] is place:
                    door.move(correction)

    def costmap(self, place: Place) -> Costmap:
        window = GridWindow.around(place.centre, place.radius + _SURROUNDINGS)
        return Costmap.of(self._grid, window, self._margins)

    def openings(self, place: Place, costmap: Costmap) -> list[Door]:
        """Doors to unowned floor, leaving out shallow nooks. Each is in the middle of its way."""
        owners = self._owners[costmap.window]
        unowned = costmap.passable & (owners == 0)
        regions, _ = ndimage.label(unowned)
        deep = distance_to(owners > 0, CELL) > place.radius / 2
        if self._goal is not None:
            deep |= np.abs(costmap.window.centres - self._goal) < _BEFORE_GOAL
        leads_on = np.isin(regions, np.unique(regions[unowned & (deep | ~costmap.seen)]))
        return self._doors_to(leads_on, place, costmap, costmap.clearance)

    def openings_worth_a_look(self, place: Place, mission: Mission) -> list[Door]:
        """Doors to unowned floor, leaving out each dead end that the robot has seen whole.

        Each is where the way to unseen floor is shortest, so the robot crosses a hall directly.
        """
        window = GridWindow.around(place.centre, _IN_VIEW)
        costmap = Costmap.of(self._grid, window, self._margins)
        unowned = costmap.passable & (self._owners[window] == 0)
        is_finish = mission.ends_at(window.centres, costmap.clearance)
        # The search need only begin where the seen floor ends.
        is_worth_it = (window.rim | ~costmap.seen | is_finish) & widened(costmap.seen)
        cost = np.where(unowned, self._margins.cost_at(costmap.clearance), np.inf)
        to_go = cost_to_nearest(unowned & is_worth_it, np.where(costmap.seen, cost, np.inf))
        return self._doors_to(np.isfinite(to_go), place, costmap, -to_go - _DOORWAY * cost)

    def _doors_to(self, floor: Mask, place: Place, costmap: Costmap, merit: Floats) -> list[Door]:
        """A door in each border between the place and that floor."""
        owned = (self._owners[costmap.window] == place.number) & costmap.passable
        borders, count = ndimage.label(floor & widened(owned), _ALL_EIGHT)
        return [_door_in(borders == n, costmap, merit, [place]) for n in range(1, count + 1)]

    def _join_to_neighbours(self, place: Place, costmap: Costmap, touched: Mask) -> None:
        """Add a door to each place that it touches and that is many doors away: a loop."""
        owners = self._owners[costmap.window]
        for number in np.unique(owners[touched & (owners > 0)]):
            other = self._places[number - 1]
            if other not in _within(_SHORTEST_LOOP, place):
                border = touched & (owners == number)
                door = _door_in(border, costmap, costmap.clearance, [place, other])
                place.doors.append(door)
                other.doors.append(door)


def _door_in(border: Mask, costmap: Costmap, merit: Floats, places: list[Place]) -> Door:
    """The door at the best cell of a border. `merit` is in metres."""
    points = costmap.window.centres[border]
    # Clearance overstates the room next to floor that is still unseen, so favour the middle.
    point = points[(merit[border] - _COST_OFF_MIDDLE * np.abs(points - points.mean())).argmax()]
    pose = Pose.at(point, float(np.angle(point - places[0].centre)))
    return Door(pose, float(costmap.clearance[border].max()), places)


def _within(doors: int, place: Place) -> set[Place]:
    """The places that are at most so many doors away."""
    found = {place}
    for _ in range(doors):
        found |= {other for near in found for door in near.doors for other in door.places}
    return found
