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

from mazebot.core.geometry import Mask, Pose
from mazebot.pilot.grid_layer import CELL, GridLayer, GridWindow
from mazebot.pilot.planning.costmap import Costmap, Margins, ShortestPaths, distance_to
from mazebot.pilot.slam.correction import Correction
from mazebot.pilot.slam.occupancy_grid import OccupancyGrid

_BEYOND_CLEARANCE = 0.3  # m by which a place's radius exceeds the clearance at its door
_LARGEST_RADIUS = 1.0  # m
_BEFORE_GOAL = 0.15  # m, where the door to its place is
_SURROUNDINGS = 0.65  # m of costmap round a place
_SHORTEST_LOOP = 3  # doors; places that touch and are joined by so few have no wall between them
_COST_OFF_MIDDLE = 0.3  # m of clearance that a door must gain for each metre from a border's middle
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
        radius = min(clearance + _BEYOND_CLEARANCE, _LARGEST_RADIUS)
        place = Place(len(self._places) + 1, centre, radius)
        if self._goal is not None and near.in_sight(centre, self._goal):
            to_goal = abs(self._goal - centre)
            place.holds_goal = door is not None and to_goal < min(clearance + _BEFORE_GOAL, radius)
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
        self._join_to_neighbours(place, costmap, ndimage.binary_dilation(owned) & costmap.passable)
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
        """Doors to unowned floor, leaving out nooks that are seen to lead nowhere."""
        owners = self._owners[costmap.window]
        unowned = costmap.passable & (owners == 0)
        regions, _ = ndimage.label(unowned)
        deep = distance_to(owners > 0, CELL) > place.radius / 2
        if self._goal is not None:
            deep |= np.abs(costmap.window.centres - self._goal) < _BEFORE_GOAL
        leads_on = np.isin(regions, np.unique(regions[unowned & (deep | ~costmap.seen)]))
        beside = ndimage.binary_dilation((owners == place.number) & costmap.passable)
        borders, count = ndimage.label(leads_on & beside, _ALL_EIGHT)
        return [self._door_in(borders == n, costmap, [place]) for n in range(1, count + 1)]

    def _join_to_neighbours(self, place: Place, costmap: Costmap, touched: Mask) -> None:
        """Add a door to each place that it touches and that is many doors away: a loop."""
        owners = self._owners[costmap.window]
        for number in np.unique(owners[touched & (owners > 0)]):
            other = self._places[number - 1]
            if other not in _within(_SHORTEST_LOOP, place):
                door = self._door_in(touched & (owners == number), costmap, [place, other])
                place.doors.append(door)
                other.doors.append(door)

    @staticmethod
    def _door_in(border: Mask, costmap: Costmap, places: list[Place]) -> Door:
        points = costmap.window.centres[border]
        # Clearance overstates the room next to floor that is still unseen, so favour the middle.
        merit = costmap.clearance[border] - _COST_OFF_MIDDLE * np.abs(points - points.mean())
        point = points[merit.argmax()]
        return Door(Pose.at(point, float(np.angle(point - places[0].centre))), places)


def _within(doors: int, place: Place) -> set[Place]:
    """The places that are at most so many doors away."""
    found = {place}
    for _ in range(doors):
        found |= {other for near in found for door in near.doors for other in door.places}
    return found
