"""The events of a run, which tell a person why the robot did what it did."""

import math
from collections import Counter
from enum import Enum
from typing import NamedTuple

_KEPT = 200  # events
_SAME_TIME = 5.0  # s between two reports of one lasting event, at most
_SAME_PLACE = 0.5  # m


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
    VERDICT = "verdict"  # only in a replay: how the recorded run ended

    def __str__(self) -> str:
        return self.value


class Event(NamedTuple):
    """One thing that happened: when, where, from what cause, and in words for the user."""

    time: float  # s, on the scans' clock
    place: complex  # m, on the pilot's map
    cause: EventCause
    text: str

    def __str__(self) -> str:
        where = f"({self.place.real:.2f}, {self.place.imag:.2f})"
        return f"{self.time:.1f} s at {where}, {self.cause}: {self.text}"


class EventLog:
    """The short list of a run's events, the oldest first.

    A full list drops the oldest event of its commonest cause, so that the rare events stay.
    """

    def __init__(self) -> None:
        self.events: tuple[Event, ...] = ()
        self.counts: Counter[EventCause] = Counter()  # also of those that are no longer kept
        self._time = 0.0
        self._robot = 0j
        self._lasting: dict[str, tuple[float, complex]] = {}  # its last report, and its first place

    def advance(self, time: float, robot: complex) -> None:
        """Set the time and the place of the events that follow."""
        self._time = time
        self._robot = robot

    def add(self, cause: EventCause, text: str, place: complex | None = None) -> None:
        """Note an event. Its place is the robot's, unless another is given."""
        place = self._robot if place is None else place
        events = list(self.events)
        if len(events) == _KEPT:
            causes = [event.cause for event in events]
            [(commonest, _)] = Counter(causes).most_common(1)
            del events[causes.index(commonest)]
        self.events = (*events, Event(float(self._time), complex(place), cause, text))
        self.counts[cause] += 1

    def add_lasting(self, cause: EventCause, text: str, place: complex | None = None) -> None:
        """Note something that is reported for as long as it lasts. It is one event at one place."""
        place = self._robot if place is None else place
        reported_at, first_place = self._lasting.get(text, (-math.inf, place))
        if abs(self._time - reported_at) > _SAME_TIME or abs(place - first_place) > _SAME_PLACE:
            self.add(cause, text, place)
            first_place = place
        self._lasting[text] = self._time, first_place

    def since(self, total: int) -> tuple[Event, ...]:
        """Return the events that were added after `counts.total()` was `total`."""
        new = self.counts.total() - total
        return self.events[-new:] if new else ()
