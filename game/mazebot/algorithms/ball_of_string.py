"""The ball of string: a depth-first search like Trémaux's, which marks cells and not passages.

Unwind the string into an unvisited cell: to the right, else ahead, else left, else behind. If there
is none, wind the string in. That way is already known, so it may be taken fast ("turbo").
"""

from collections.abc import Hashable, Sequence

from mazebot.algorithms.engine.algorithm import ByJunctions, Tool
from mazebot.algorithms.engine.chooser import Chooser, Trail, Way
from mazebot.algorithms.engine.rule import Rule
from mazebot.algorithms.engine.state import State
from mazebot.core.outcome import Cause, Outcome, Verdict
from mazebot.core.seeded_random import SeededRandom

UNWIND = Rule("A way to a new place: unwind the string", "unwinding the string")
WIND_IN = Rule("Else wind the string in", "turbo: winding the string in")

WOUND_IN = Verdict(
    Outcome.NO_EXIT, Cause.SEARCHED_EVERYWHERE, "it has been everywhere, and wound the string in"
)


class BallOfString(Chooser):
    """A chooser that enters unvisited places first, and follows its string back from the rest."""

    def __init__(self, rng: SeededRandom, state: State) -> None:
        super().__init__(rng, state)
        self._visited: set[Hashable] = set()
        self._string: list[Hashable] = []
        state.string = self._string

    def arrive(self, place: Hashable) -> None:
        if place not in self._visited:
            self._visited.add(place)
            self._string.append(place)

    def resume(self, trail: Trail) -> None:
        super().resume(trail)
        self._visited.update(trail.visited)
        self._string.extend(trail.string)

    def _choose(self, ways: Sequence[Way], onward: Sequence[Way]) -> Way | Verdict:
        unvisited = [way for way in ways if way.to not in self._visited]
        self.state.turbo = not unvisited
        if unvisited:
            self.state.apply(UNWIND)
            return min(unvisited, key=lambda way: way.turn)  # the one furthest to the right
        if len(self._string) == 1:
            return WOUND_IN
        self.state.apply(WIND_IN)
        self._string.pop()
        return next(way for way in ways if way.to == self._string[-1])


BALL_OF_STRING = ByJunctions(
    BallOfString,
    name="ball-of-string",
    title="Ball of string",
    rules=(UNWIND, WIND_IN),
    tools=(Tool.STRING,),
)
