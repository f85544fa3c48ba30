"""A ball of string: Trémaux's cousin, which marks cells and not passages.

Unwind it into an unvisited cell: to the right, else ahead, else left, else behind. With none, wind
it in. That way is known, so it may be taken in turbo.
"""

from collections.abc import Hashable, Sequence

from mazebot.chance import Chance
from mazebot.outcome import Outcome, Verdict
from mazebot.solvers.chooser import Chooser, Way
from mazebot.solvers.state import State

WOUND_IN = Verdict(Outcome.NO_EXIT, "it has been everywhere, and wound the string in")


class BallOfString(Chooser):
    def __init__(self, chance: Chance, state: State) -> None:
        super().__init__(chance, state)
        self._visited: set[Hashable] = set()
        self._string: list[Hashable] = []
        state.string = self._string

    def arrive(self, place: Hashable) -> None:
        if place not in self._visited:
            self._visited.add(place)
            self._string.append(place)

    def _choose(self, ways: Sequence[Way], onward: Sequence[Way]) -> Way | Verdict:
        unvisited = [way for way in ways if way.to not in self._visited]
        self.state.turbo = not unvisited
        if unvisited:
            self.state.rule = "unwinding the string"
            return min(unvisited, key=lambda way: way.turn)
        if len(self._string) == 1:
            return WOUND_IN
        self.state.rule = "turbo: winding the string in"
        self._string.pop()
        return next(way for way in ways if way.to == self._string[-1])
