"""What the algorithms that choose among the ways out of a place have in common."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from mazebot.chance import Chance
from mazebot.outcome import Verdict
from mazebot.solvers.state import State

BEHIND = 180  # degrees
MOST_MOVES = 10_000_000


class Way(NamedTuple):
    passage: Hashable  # anything that is the same seen from either end
    to: Hashable | None  # the place beyond; None where the robot has not been
    turn: float  # degrees, to the left: from just over -180, up to the way that it came by


class Chooser(ABC):
    def __init__(self, chance: Chance, state: State) -> None:
        self.state = state
        self._chance = chance
        self._came_by: Hashable | None = None

    def most_moves(self, _cells: int) -> int:
        return MOST_MOVES

    def arrive(self, place: Hashable) -> None:  # noqa: B027
        """Told of every place, the start too, before it is asked to leave it."""

    def resume_from(self, passage: Hashable) -> None:
        """Take up someone else's walk, who has just come by this passage."""
        self._came_by = passage

    def leave_by(self, ways: Sequence[Way]) -> Way | Verdict:
        """Choose one of this place's ways, or stop."""
        way = self._choose(ways, [way for way in ways if way.passage != self._came_by])
        if isinstance(way, Way):
            self._came_by = way.passage
        return way

    @abstractmethod
    def _choose(self, ways: Sequence[Way], onward: Sequence[Way]) -> Way | Verdict:
        """`onward` are the ways but the one that it came by."""

    def _back(self, ways: Sequence[Way]) -> Way:
        return next(way for way in ways if way.passage == self._came_by)
