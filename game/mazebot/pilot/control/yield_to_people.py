"""Wait for someone who is in the way, and go round them only if they stay.

Steering round someone who walks would swerve first one way and then the other.
"""

import math

import numpy as np

from mazebot.core.geometry import Points, no_points
from mazebot.pilot.planning.path_shortcut import distances_along
from mazebot.robot.events import EventCause, EventLog

_AHEAD = 0.2  # m of the path that must be free
_GOING_ROUND = 4.0  # s for which it then plans round people
_WAITS = "someone seems to be in its way, so it waits"
_GOES_ROUND = "they have not stepped aside, so it tries to go round them"


class Yielding:
    """The rule by which the robot waits for a person on its path."""

    def __init__(self, room: float, patience: float, log: EventLog) -> None:
        self._room = room  # m to each side of the path
        self._patience = patience  # s
        self._log = log
        self._waiting_since: float | None = None
        self._round_until = -math.inf

    def to_go_round(self, time: float, people: Points) -> Points:
        """The people that the path must avoid: none, unless it has waited long enough."""
        return people if time < self._round_until else no_points()

    def must_wait(self, time: float, path: Points, people: Points) -> bool:
        in_the_way = _near_next_part(path, people, self._room)
        if time < self._round_until or not len(in_the_way):
            self._waiting_since = None
        elif self._waiting_since is None:
            self._waiting_since = time
            self._log.add_lasting(EventCause.BARRED, _WAITS, in_the_way[0])
        elif time - self._waiting_since > self._patience:
            self._round_until = time + _GOING_ROUND
            self._log.add_lasting(EventCause.BARRED, _GOES_ROUND, in_the_way[0])
        return self._waiting_since is not None


def _near_next_part(path: Points, people: Points, room: float) -> Points:
    if not len(people):
        return people
    ahead = path[distances_along(path) < _AHEAD][1:]  # the first point is the robot
    return people[(np.abs(ahead[:, None] - people) < room).any(axis=0)]
