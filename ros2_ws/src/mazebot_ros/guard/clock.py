"""The clock of the guard's time-outs. It is the wall's, but slower beside a slow simulator.

It follows the stamps of the sensors, not `/clock`, which a simulator may send a thousand times a
second. When they stop coming it goes on at their last pace, so a time-out always comes. And a real
robot's stamps keep to the wall clock, even if `use_sim_time` is set by mistake.
"""

import time
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

_PACE_OVER = 2.0  # s of wall time
_SLOWEST = 0.02  # times real time
_SET_BACK = 1.0  # s; a stamp that is so much older than the last begins a new simulation


class _Reading(NamedTuple):
    wall: float
    stamp: float
    time: float  # on this clock


class GuardClock:
    """A steady clock that runs no faster than the wall's. All times are in seconds."""

    def __init__(self, wall: Callable[[], float] = time.monotonic) -> None:
        self.pace = 1.0  # times real time
        self._wall = wall
        self._last = _Reading(wall(), 0.0, 0.0)
        self._readings: deque[_Reading] = deque()

    def now(self) -> float:
        return self._last.time + self._since_last_reading()

    def stamp(self) -> float:
        """The simulator's time, as far as the sensors have shown it."""
        return self._last.stamp + self._since_last_reading()

    def hear(self, stamp: float, *, is_simulated: bool) -> None:
        """Take the stamp of a scan or an odometry that has just come."""
        last = self._last
        if not (stamp > last.stamp or stamp < last.stamp - _SET_BACK):
            return
        wall = self._wall()
        # A simulator that has sped up must not have to wait until the pace shows it.
        at_least = last.time + min(stamp - last.stamp, wall - last.wall)
        self._last = _Reading(wall, stamp, max(self.now(), at_least))
        if stamp < last.stamp or not is_simulated:
            self._readings.clear()
        self._readings.append(self._last)
        while len(self._readings) > 2 and wall - self._readings[1].wall > _PACE_OVER:
            self._readings.popleft()
        first = self._readings[0]
        pace = (stamp - first.stamp) / (wall - first.wall) if wall > first.wall else 1.0
        self.pace = min(max(pace, _SLOWEST), 1.0)

    def _since_last_reading(self) -> float:
        return (self._wall() - self._last.wall) * self.pace
