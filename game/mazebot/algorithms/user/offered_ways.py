"""The ways out of a place, as they are offered to a user's `choose` or to a program of cards."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from mazebot.algorithms.engine.chooser import Chooser, Way
from mazebot.algorithms.engine.state import State
from mazebot.core.seeded_random import SeededRandom


@dataclass(frozen=True, eq=False)
class UserWay:
    """One way out of a place, as the user's function sees it on the grid and on a robot."""

    turn: float  # degrees, to the left
    to: int | None  # the number of the place that it leads to, if that has been visited
    times: int  # how often it has been walked, in either direction
    is_back: bool  # whether it is the way that led here
    off_goal: float | None = None  # degrees between it and the straight line to the goal

    def __str__(self) -> str:
        text = f"turn {self.turn:g}, to {self.to}, times {self.times}"
        return f"{text}, is_back" if self.is_back else text


class OfferingChooser(Chooser):
    """The base class of the choosers that number the places and count the walks for a user."""

    is_told_goal = True

    def __init__(self, rng: SeededRandom, state: State) -> None:
        super().__init__(rng, state)
        self._numbers: dict[Hashable, int] = {}
        self._here = 0
        self._times: Counter[Hashable] = Counter()  # the subclass adds each passage that it takes

    def arrive(self, place: Hashable) -> None:
        self._here = self._numbers.setdefault(place, len(self._numbers))

    def _offer(self, ways: Sequence[Way]) -> dict[UserWay, Way]:
        """Return the ways from right to left, as the user sees them."""
        offered = {}
        for way in sorted(ways, key=lambda way: way.turn):
            to = self._numbers.get(way.to)
            is_back = way.passage == self._came_by
            offered[UserWay(way.turn, to, self._times[way.passage], is_back, way.off_goal)] = way
        return offered
