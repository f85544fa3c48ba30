"""Convert what the pilot knows and the simulator's world to and from RViz markers.

`maze_view` reads the same markers. RViz draws a marker until it is deleted, so each message has all
of its markers, and those without points are deletions.
"""

import cmath
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from geometry_msgs.msg import Vector3
from std_msgs.msg import ColorRGBA
from visualization_msgs.msg import Marker, MarkerArray

from mazebot.core.finish import USUAL_GOAL_RADIUS, Bounds, Finish
from mazebot.core.geometry import Points, Pose
from mazebot.core.opening import Opening
from mazebot.maze.floor.walls import Walls
from mazebot.pilot.exploration.strategy import ChalkMark, Notes
from mazebot.robot.events import Event, EventCause
from mazebot.robot.messages import from_pose
from mazebot_ros.common.messages import from_point, header, to_point, to_pose

_CHALK = {"once": (1, (0.0, 0.75, 0.55)), "twice": (2, (0.8, 0.47, 0.65))}  # times, colour
_STROKE = np.array([-0.075j, 0.075j])  # m, across the passage
_CARDBOARD = (0.84, 0.78, 0.67)
_YELLOW = (0.94, 0.89, 0.26)
_VIOLET = (0.69, 0.65, 1.0)
_ORANGE = (0.9, 0.62, 0.0)
_GREY = (0.56, 0.61, 0.69)
_WHITE = (0.91, 0.93, 0.95)
_LETTERS = 0.08  # m high


class Scenery(NamedTuple):
    """The walls, the start and the finish of a simulated world, in the floor's frame."""

    walls: Walls
    room: Walls | None
    start: Pose
    finish: Finish
    goal_radius: float = USUAL_GOAL_RADIUS  # m


def _marker(
    name: str, kind: int, points: Iterable[complex], size: float, rgb: tuple[float, ...]
) -> Marker:
    marker = Marker(header=header(0), ns=name, type=kind, points=list(map(to_point, points)))
    if kind == Marker.SPHERE_LIST:
        marker.scale = Vector3(x=size, y=size, z=size)
    else:
        marker.scale = Vector3(x=size)  # the line's width
    marker.color = ColorRGBA(r=rgb[0], g=rgb[1], b=rgb[2], a=1.0)
    marker.action = Marker.ADD if marker.points else Marker.DELETE
    return marker


def _points(marker: Marker) -> Points:
    return np.array([from_point(point) for point in marker.points], complex)


def to_notes(
    notes: Notes, entrance: Opening | None = None, events: Sequence[Event] = ()
) -> MarkerArray:
    markers = []
    for name, (times, colour) in _CHALK.items():
        poses = [mark.pose for mark in notes.marks if mark.times == times]
        ends = (end for pose in poses for end in pose.to_world(_STROKE))
        markers.append(_marker(name, Marker.LINE_LIST, ends, 0.02 * times, colour))
    for name, line in (("string", notes.string), ("route", notes.route)):
        points = line * 2 if len(line) == 1 else line  # RViz refuses a line of one point
        markers.append(_marker(name, Marker.LINE_STRIP, points, 0.015, _YELLOW))
    markers.append(_marker("doubt", Marker.LINE_STRIP, notes.doubt, 0.015, _ORANGE))
    markers.append(_marker("entrance", Marker.LINE_LIST, entrance or (), 0.03, _VIOLET))
    return MarkerArray(markers=markers + _event_markers(events))


def _event_markers(events: Sequence[Event]) -> list[Marker]:
    """Make a dot for each event, and the words of the last."""
    choices = [event.place for event in events if event.cause is EventCause.CHOICE]
    others = [event.place for event in events if event.cause is not EventCause.CHOICE]
    words = _marker("last_event", Marker.TEXT_VIEW_FACING, (), 0.0, _WHITE)
    if events:
        words.action = Marker.ADD
        words.scale = Vector3(z=_LETTERS)
        words.pose = to_pose(Pose.at(events[-1].place, 0))
        words.text = events[-1].text
    return [
        _marker("choices", Marker.SPHERE_LIST, choices, 0.04, _GREY),
        _marker("events", Marker.SPHERE_LIST, others, 0.07, _ORANGE),
        words,
    ]


def entrance_in(message: MarkerArray) -> Opening | None:
    for marker in message.markers:
        if marker.ns == "entrance" and len(marker.points) == 2:
            return Opening(*_points(marker).tolist())
    return None


def from_notes(message: MarkerArray, notes: Notes) -> Notes:
    """Return `notes` with the chalk, the string, the route and the doubt that the message has."""
    points = {marker.ns: _points(marker) for marker in message.markers}
    marks = tuple(
        ChalkMark(Pose.at((right + left) / 2, cmath.phase((left - right) / 1j)), times)
        for name, (times, _) in _CHALK.items()
        for right, left in points[name].reshape(-1, 2)
    )
    string = tuple(points.get("string", ()))
    route = tuple(points.get("route", ()))
    doubt = tuple(points.get("doubt", ()))
    return replace(notes, marks=marks, string=string, route=route, doubt=doubt)


def to_finish(finish: Finish, goal_radius: float) -> MarkerArray:
    goal = [] if finish.goal is None else [finish.goal]
    ring = finish.bounds.corners[[0, 1, 2, 3, 0]].tolist() if finish.bounds else []
    markers = [
        _marker("goal", Marker.SPHERE_LIST, goal, 2 * goal_radius, _YELLOW),
        _marker("bounds", Marker.LINE_STRIP, ring, 0.02, _YELLOW),
    ]
    return MarkerArray(markers=markers)


def to_scenery(scenery: Scenery) -> MarkerArray:
    """Make the markers of a world.

    The points stay in the floor's frame. Each marker's pose places the floor in the start frame.
    """
    markers = []
    for name, walls in (("walls", scenery.walls), ("room", scenery.room)):
        ends = () if walls is None else np.c_[walls.starts, walls.ends].ravel()
        thickness = 0.0 if walls is None else walls.thickness
        markers.append(_marker(name, Marker.LINE_LIST, ends, thickness, _CARDBOARD))
    markers += to_finish(scenery.finish, scenery.goal_radius).markers
    for marker in markers:
        marker.pose = to_pose(scenery.start.move_to(Pose()))
    return MarkerArray(markers=markers)


def from_scenery(message: MarkerArray) -> Scenery:
    named = {marker.ns: marker for marker in message.markers}

    def walls(name: str) -> Walls:
        ends = _points(named[name])
        return Walls(ends[::2], ends[1::2], named[name].scale.x)

    goal = _points(named["goal"]).tolist()
    ring = _points(named["bounds"]).tolist()
    bounds = Bounds.between(ring[0], ring[2], cmath.phase(ring[1] - ring[0])) if ring else None
    return Scenery(
        walls("walls"),
        walls("room") if named["room"].points else None,
        from_pose(named["walls"].pose).move_to(Pose()),
        Finish(goal[0] if goal else None, bounds),
        named["goal"].scale.x / 2,
    )
