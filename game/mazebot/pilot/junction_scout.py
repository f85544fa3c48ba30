"""Trémaux on the robot: the grid's chooser picks among the doors of each place."""

from mazebot.outcome import Verdict
from mazebot.pilot.places import Door, Place, Places
from mazebot.pilot.scout import Mark, Notes, Scout, Trail
from mazebot.pilot.survey import Survey
from mazebot.solvers.tremaux import EXHAUSTED, Tremaux

_THRESHOLD = 0.3  # m before a door; near enough to see beyond it, far enough to turn smoothly


class JunctionScout(Scout):
    def __init__(self, chooser: Tremaux[Door], places: Places, most_room: float) -> None:
        """It explores no further from places with more than `most_room` metres of clearance."""
        self._chooser = chooser
        self._places = places
        self._most_room = most_room
        self._leg: tuple[Place, Door, Trail] | None = None  # from where, through what, and how
        self._notes = Notes()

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
        if chosen is None:
            return EXHAUSTED
        trail = Trail(survey.routes_from(robot).towards(chosen.pose.position))
        self._leg = place, chosen, trail
        return trail.lead(nearby, robot)

    def _found(self, nearby: Survey, centre: complex, door: Door | None) -> tuple[Place, Survey]:
        return self._places.found(centre, nearby.clearance[nearby.window.index(centre)], door)

    def _choose_door(self, place: Place, survey: Survey) -> Door | None:
        in_the_open = survey.clearance[survey.window.index(place.centre)] > self._most_room
        openings = [] if in_the_open else self._places.openings(place, survey)
        door = self._chooser.leave_by(place.doors + openings)
        marks = self._chooser.marks
        self._notes = Notes(
            "taking an unmarked passage" if door and marks[door] == 1 else "going back",
            marks=tuple(Mark(marked.pose, times) for marked, times in marks.items()),
        )
        return door
