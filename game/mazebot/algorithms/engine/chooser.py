"""The base class of the algorithms that choose among the ways out of a place."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable, Mapping, Sequence
from typing import Any, NamedTuple

from mazebot.algorithms.engine.state import State
from mazebot.core.outcome import Verdict
from mazebot.core.seeded_random import SeededRandom

BEHIND = 180  # degrees
MAX_MOVES = 10_000_000


class Way(NamedTuple):
    """One way out of a place."""

    passage: Hashable  # identifies the passage, and is the same from both ends
    to: Hashable | None  # the place that it leads to; None if the robot has not been there
    turn: float  # degrees to the left, from just over -180; the way back has the largest turn
    off_goal: float | None = None  # degrees between it and the straight line to a goal, if told


class Trail(NamedTuple):
    """What a walk has left behind it, from which a chooser can go on."""

    came_by: Hashable | None  # the last passage
    marks: Mapping[Any, int]  # how often each passage was walked, up to twice
    visited: Collection[Hashable]  # places
    string: Collection[Hashable]  # the places from the start to here, in order and without detours


class Chooser(ABC):
    """An algorithm that is shown the ways out of each place, and chooses one of them.

    On the grid, a place is a cell. On a robot, it is a patch of floor.
    """

    is_told_goal = False  # whether its ways say where the goal lies

    def __init__(self, rng: SeededRandom, state: State) -> None:
        self.state = state
        self._rng = rng
        self._came_by: Hashable | None = None

    def max_moves(self, _cells: int) -> int:
        """Return how many moves it may make in a maze of so many cells before it gives up."""
        return MAX_MOVES

    @property
    def dice(self) -> object:
        """For a user's code: a value that changes whenever it draws a random number."""
        return None

    def arrive(self, place: Hashable) -> None:  # noqa: B027
        """Note the arrival at a place. This is called before each `leave_by`, also at the start."""

    def resume(self, trail: Trail) -> None:
        """Go on with a walk that someone else began."""
        self._came_by = trail.came_by

    def leave_by(self, ways: Sequence[Way]) -> Way | Verdict:
        """Choose one of this place's ways, or return a verdict to stop."""
        onward = [way for way in ways if way.passage != self._came_by]
        chosen = self._choose(ways, onward)
        if isinstance(chosen, Way):
            self._came_by = chosen.passage
        return chosen

    @abstractmethod
    def _choose(self, ways: Sequence[Way], onward: Sequence[Way]) -> Way | Verdict:
        """Apply the algorithm's rule. `onward` holds all the ways except the one that led here."""

    def _back(self, ways: Sequence[Way]) -> Way:
        return next(way for way in ways if way.passage == self._came_by)
