"""The events of a run, which tell a person why the robot did what it did."""

from collections import Counter, deque
from enum import Enum
from typing import NamedTuple

_KEPT = 200  # events; a long run keeps the newest


class EventCause(str, Enum):
    """What an event came from. Code branches on this, and never on the event's words."""

    CHOICE = "choice"  # the algorithm's
    ENTRANCE = "entrance"
    FINISH = "finish"  # the pilot has it in view, or checks that it is one
    RECOVERY = "recovery"  # the pilot has stepped in, where the algorithm's rule failed
    BARRED = "barred"
    STALL = "stall"
    SENSOR = "sensor"
    HOLD = "hold"  # the guard's

    def __str__(self) -> str:
        return self.value


class Event(NamedTuple):
    """One thing that happened: when, where, from what cause, and in words for the user."""

    time: float  # s, on the scans' clock
    place: complex  # m, on the pilot's map
    cause: EventCause
    text: str


class EventLog:
    """The short list of a run's events."""

    def __init__(self) -> None:
        self.events: deque[Event] = deque(maxlen=_KEPT)
        self.counts: Counter[EventCause] = Counter()  # also of those that are no longer kept
        self._time = 0.0
        self._robot = 0j

    def advance(self, time: float, robot: complex) -> None:
        """Set the time and the place of the events that follow."""
        self._time = time
        self._robot = robot

    def add(self, cause: EventCause, text: str, place: complex | None = None) -> None:
        """Note an event. Its place is the robot's, unless another is given."""
        self.counts[cause] += 1
        self.events.append(Event(self._time, self._robot if place is None else place, cause, text))
