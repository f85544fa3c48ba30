"""Trémaux's algorithm: to any goal that can be reached, with a piece of chalk.

Mark a passage each time it is walked. At a dead end, or on reaching a known junction by a new
passage, turn back. Otherwise take an unmarked passage if there is one, else a once-marked one.
"""

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import Generic, TypeVar

from mazebot.chance import Chance
from mazebot.outcome import Outcome, Verdict

Passage = TypeVar("Passage", bound=Hashable)  # anything that is the same seen from either end

EXHAUSTED = Verdict(Outcome.NO_EXIT, "it is back at the start with every passage marked twice")


class Tremaux(Generic[Passage]):
    def __init__(self, chance: Chance) -> None:
        self.marks: Counter[Passage] = Counter()
        self._came_by: Passage | None = None
        self._chance = chance

    def leave_by(self, passages: Sequence[Passage]) -> Passage | None:
        """Choose one of this place's passages and mark it. None when all are marked twice."""
        passage = self._choose(passages)
        if passage is not None:
            self.marks[passage] += 1
        self._came_by = passage
        return passage

    def _choose(self, passages: Sequence[Passage]) -> Passage | None:
        others = [passage for passage in passages if passage != self._came_by]
        by_new_passage = self._came_by is not None and self.marks[self._came_by] == 1
        known_junction = any(self.marks[passage] for passage in others)
        if by_new_passage and (known_junction or not others):
            return self._came_by
        unmarked = [passage for passage in others if self.marks[passage] == 0]
        if unmarked:
            return self._chance.pick(unmarked)
        return next((passage for passage in others if self.marks[passage] == 1), None)
