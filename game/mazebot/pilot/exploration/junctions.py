"""The algorithms that choose at junctions, on the robot: they pick among each place's doors."""

import math
from typing import cast

import numpy as np

from mazebot.geometry import wrap
from mazebot.outcome import Verdict
from mazebot.pilot.exploration.strategy import Mark, Notes, Scout, Trail
from mazebot.pilot.planning.costmap import Survey
from mazebot.pilot.planning.topological_map import Door, Place, Places
from mazebot.robot.mission import Mission
from mazebot.solvers.chooser import BEHIND, Chooser, Way

_THRESHOLD = 0.3  # m before a door; near enough to see beyond it, far enough to turn smoothly


class JunctionScout(Scout):
    def __init__(self, chooser: Chooser, places: Places, mission: Mission, yaw: float) -> None:
        self._chooser = chooser
        self._places = places
        self._mission = mission
        self._leg: tuple[Place, Door, Trail] | None = None  # from where, through what, and how
        self._notes = Notes()
        self._yaw = yaw  # in which it came into the place

    @property
    def notes(self) -> Notes:
        return self._notes

    def lead(self, nearby: Survey, robot: complex) -> complex | Verdict:
        if self._leg is None:
            start = nearby.nearest(nearby.passable & nearby.seen, robot)
            place, survey = self._found(nearby, start, None)
        else:
            behind, door, trail = self._leg
            aim = trail.lead(nearby, robot)
            if not trail.ends_within(_THRESHOLD, nearby, robot):
                return aim
            if known := door.beyond(behind):
                place, survey = known, self._places.survey(known)
            else:
                place, survey = self._found(nearby, door.pose.position, door)
        chosen = self._choose_door(place, survey)
        if isinstance(chosen, Verdict):
            return chosen
        trail = Trail(survey.routes_from(robot).towards(chosen.pose.position))
        self._leg = place, chosen, trail
        return trail.lead(nearby, robot)

    def _found(self, nearby: Survey, centre: complex, door: Door | None) -> tuple[Place, Survey]:
        return self._places.found(centre, nearby.clearance[nearby.window.index(centre)], door)

    def _choose_door(self, place: Place, survey: Survey) -> Door | Verdict:
        room = survey.clearance[survey.window.index(place.centre)]
        is_off_course = self._mission.is_off_course(np.array(place.centre), room)
        openings = [] if is_off_course else self._places.openings(place, survey)
        self._chooser.arrive(place)
        way = self._chooser.leave_by([self._way(door, place) for door in place.doors + openings])
        state = self._chooser.state
        self._notes = Notes(
            state.rule,
            marks=tuple(Mark(door.pose, times) for door, times in state.marks.items()),
            string=tuple(strung.centre for strung in state.string),
            turbo=state.turbo,
        )
        if isinstance(way, Verdict):
            return way
        door = cast(Door, way.passage)
        self._yaw = door.yaw_from(place)
        return door

    def _way(self, door: Door, place: Place) -> Way:
        came_by = self._leg is not None and door is self._leg[1]
        turn = BEHIND if came_by else math.degrees(wrap(door.yaw_from(place) - self._yaw))
        return Way(door, door.beyond(place), turn)
