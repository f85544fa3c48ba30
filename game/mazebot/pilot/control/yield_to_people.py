"""Wait for someone who is in the way, and go round them only if they stay.

Steering round someone who walks would swerve first one way and then the other.
"""

import math

import numpy as np

from mazebot.core.geometry import Points, no_points
from mazebot.pilot.planning.path_shortcut import distances_along

_AHEAD = 0.2  # m of the path that must be free
_GOING_ROUND = 4.0  # s for which it then plans round people


class Yielding:
    """The rule by which the robot waits for a person on its path."""

    def __init__(self, room: float, patience: float) -> None:
        self._room = room  # m to each side of the path
        self._patience = patience  # s
        self._waiting_since: float | None = None
        self._round_until = -math.inf

    def to_go_round(self, time: float, people: Points) -> Points:
        """The people that the path must avoid: none, unless it has waited long enough."""
        return people if time < self._round_until else no_points()

    def must_wait(self, time: float, path: Points, people: Points) -> bool:
        if time < self._round_until or not self._is_in_the_way(path, people):
            self._waiting_since = None
        elif self._waiting_since is None:
            self._waiting_since = time
        elif time - self._waiting_since > self._patience:
            self._round_until = time + _GOING_ROUND
        return self._waiting_since is not None

    def _is_in_the_way(self, path: Points, people: Points) -> bool:
        if not len(people):
            return False
        ahead = path[distances_along(path) < _AHEAD][1:]  # the first point is the robot
        return bool((np.abs(ahead[:, None] - people) < self._room).any())
