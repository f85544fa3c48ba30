"""Trémaux's algorithm: to any goal that can be reached, with a piece of chalk.

Mark a passage each time it is walked. At a dead end, or on reaching a known junction by a new
passage, turn back. Otherwise take an unmarked passage if there is one, else a once-marked one.
"""

from collections.abc import Hashable, Sequence

from mazebot.algorithms.engine.algorithm import ByJunctions, Tool
from mazebot.algorithms.engine.chooser import Chooser, Trail, Way
from mazebot.algorithms.engine.rule import Rule
from mazebot.algorithms.engine.state import State
from mazebot.core.outcome import Cause, Outcome, Verdict
from mazebot.core.seeded_random import SeededRandom

DEAD_END = Rule("A dead end: turn back", "a dead end: turning back")
KNOWN_JUNCTION = Rule(
    "A known junction, by a new passage: turn back",
    "a known junction by a new passage: turning back",
)
TAKE_UNMARKED = Rule("Else take a passage with no mark", "taking an unmarked passage")
TAKE_ONCE_MARKED = Rule("Else take one with one mark", "going back by a once-marked passage")

EXHAUSTED = Verdict(
    Outcome.NO_EXIT,
    Cause.SEARCHED_EVERYWHERE,
    "it is back at the start with every passage marked twice",
)


class Tremaux(Chooser):
    """A chooser that marks each passage as it walks it, and walks none more than twice."""

    def __init__(self, rng: SeededRandom, state: State) -> None:
        super().__init__(rng, state)
        self.marks: dict[Hashable, int] = {}
        state.marks = self.marks

    def resume(self, trail: Trail) -> None:
        super().resume(trail)
        self.marks.update(trail.marks)

    def _choose(self, ways: Sequence[Way], onward: Sequence[Way]) -> Way | Verdict:
        unmarked = [way for way in onward if way.passage not in self.marks]
        once_marked = [way for way in onward if self.marks.get(way.passage) == 1]
        by_new_passage = self.marks.get(self._came_by) == 1
        if by_new_passage and not onward:
            return self._mark(self._back(ways), DEAD_END)
        if by_new_passage and len(unmarked) < len(onward):
            return self._mark(self._back(ways), KNOWN_JUNCTION)
        if unmarked:
            return self._mark(self._rng.pick(unmarked), TAKE_UNMARKED)
        if once_marked:
            return self._mark(once_marked[0], TAKE_ONCE_MARKED)
        return EXHAUSTED

    def _mark(self, way: Way, rule: Rule) -> Way:
        self.marks[way.passage] = self.marks.get(way.passage, 0) + 1
        self.state.apply(rule)
        return way


TREMAUX = ByJunctions(
    Tremaux,
    name="tremaux",
    title="Trémaux",
    rules=(DEAD_END, KNOWN_JUNCTION, TAKE_UNMARKED, TAKE_ONCE_MARKED),
    tools=(Tool.CHALK,),
    uses_chance=True,
)
