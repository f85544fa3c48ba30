"""Choose the way at each junction, for Trémaux, the ball of string and the random mouse."""

import cmath
import math
from typing import NamedTuple, cast

import numpy as np

from mazebot.algorithms.engine.chooser import BEHIND, Chooser, Way
from mazebot.core.geometry import Pose, wrap
from mazebot.core.outcome import Verdict
from mazebot.pilot.exploration.strategy import ChalkMark, Notes, RouteTracker, Strategy
from mazebot.pilot.planning.costmap import Costmap
from mazebot.pilot.planning.topological_map import Door, Place, TopologicalMap
from mazebot.pilot.slam.correction import Correction
from mazebot.robot.events import EventCause, EventLog
from mazebot.robot.mission import Mission

_THRESHOLD = 0.3  # m before a door; near enough to see beyond it, far enough to turn smoothly
_IN_A_CORRIDOR = 2  # ways out of a place
_FROM_THE_START = (0j,)  # as its trail: it does not follow walls, so it needs all nearer floor
_STRAIGHT_ON = 40  # degrees to each side


class _Leg(NamedTuple):
    """The drive from a place to the door by which the algorithm leaves it."""

    place: Place
    door: Door
    route: RouteTracker


class JunctionStrategy(Strategy):
    """The strategy that lets an algorithm choose among the doors of each place that it comes to."""

    def __init__(
        self, chooser: Chooser, places: TopologicalMap, mission: Mission, pose: Pose, log: EventLog
    ) -> None:
        self._log = log
        self._chooser = chooser
        self._places = places
        self._mission = mission
        self._goal_at_hand: complex | None = None
        self._leg: _Leg | None = None
        self._yaw = pose.yaw  # in which it came into the place

    def next_waypoint(self, time: float, costmap: Costmap, robot: complex) -> complex | Verdict:
        if self._goal_at_hand is not None:
            return self._goal_at_hand
        if self._leg is None:
            start = costmap.nearest(costmap.passable & costmap.seen, robot)
            place, around_place = self._places.add_place(costmap, start, None)
        else:
            behind, door, tracker = self._leg
            waypoint = tracker.next_waypoint(costmap, robot)
            if not tracker.ends_within(_THRESHOLD, costmap, robot):
                return waypoint
            known = door.beyond(behind)
            if known:
                place = known
                around_place = self._places.costmap(known)
            else:
                place, around_place = self._places.add_place(costmap, door.pose.position, door)
        if place.holds_goal:
            self.leads_to_finish = False  # the pilot drives the last bit
            self._goal_at_hand = self._mission.goal
            return robot
        chosen = self._choose_door(place, around_place)
        if isinstance(chosen, Verdict):
            return chosen
        tracker = RouteTracker(around_place.paths_from(robot).towards(chosen.pose.position))
        self._leg = _Leg(place, chosen, tracker)
        return tracker.next_waypoint(costmap, robot)

    def follow(self, correction: Correction) -> None:
        self._places.bend(correction)
        if self._leg:
            self._leg.route.move(correction.moved)
            door = self._leg.door
            if door not in self._leg.place.doors:  # the map has it once the robot is through
                door.move(correction)
        self._show_state()

    def _show_state(self) -> None:
        state = self._chooser.state
        self.notes = Notes(
            state.rule,
            rules=state.applied_here,
            counter=None if state.counter is None else 90 * state.counter,
            marks=tuple(ChalkMark(door.pose, times) for door, times in state.marks.items()),
            string=tuple(strung.centre for strung in state.string),
            turbo=state.turbo,
        )

    def _choose_door(self, place: Place, costmap: Costmap) -> Door | Verdict:
        room = costmap.clearance[costmap.window.index(place.centre)]
        is_off_course = self._mission.is_off_course(np.array(place.centre), room, _FROM_THE_START)
        openings = [] if is_off_course else self._openings(place, costmap)
        self._chooser.arrive(place)
        ways = [self._way(door, place) for door in place.doors + openings]
        way = self._chooser.leave_by(ways)
        self._show_state()
        if isinstance(way, Verdict):
            return way
        if len(ways) != _IN_A_CORRIDOR or way.turn == BEHIND:
            words = _in_words(way, len(ways), self._chooser.state.rule)
            self._log.add(EventCause.CHOICE, words, place.centre)
        door = cast(Door, way.passage)
        self._yaw = door.yaw_from(place)
        return door

    def _openings(self, place: Place, costmap: Costmap) -> list[Door]:
        return self._places.openings_worth_a_look(place, self._mission)

    def _way(self, door: Door, place: Place) -> Way:
        came_by = self._leg is not None and door is self._leg.door
        turn = BEHIND if came_by else math.degrees(wrap(door.yaw_from(place) - self._yaw))
        off_goal = None
        if self._mission.goal is not None:
            to_goal = cmath.phase(self._mission.goal - place.centre)
            off_goal = abs(math.degrees(wrap(door.yaw_from(place) - to_goal)))
        return Way(door, door.beyond(place), turn, off_goal)


class UsersJunctionStrategy(JunctionStrategy):
    """The same strategy for a user's program, which only its own choices may lead to the finish."""

    leads_to_finish = True
    gets_help = False

    def _openings(self, place: Place, costmap: Costmap) -> list[Door]:
        return self._places.openings(place, costmap)


def _in_words(way: Way, ways: int, rule: str) -> str:
    if way.turn == BEHIND:
        direction = "back"
    elif abs(way.turn) < _STRAIGHT_ON:
        direction = "straight on"
    else:
        direction = "left" if way.turn > 0 else "right"
    choice = f"of {ways} ways it goes {direction}"
    if ways == 1:
        choice = "a dead end: it goes back" if way.turn == BEHIND else f"it can only go {direction}"
    return f"{choice} ({rule})" if rule else choice
