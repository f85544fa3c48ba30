"""The random mouse: out in the end, perhaps very slowly, with no memory at all.

Follow the passage. At a junction pick at random, and turn back only at a dead end.
"""

from collections.abc import Sequence

from mazebot.outcome import Outcome, Verdict
from mazebot.solvers.chooser import Chooser, Way

WALLED_IN = Verdict(Outcome.NO_EXIT, "there is a wall on every side of the start")


class RandomMouse(Chooser):
    def most_moves(self, cells: int) -> int:
        """It cannot tell that there is no way out. It finds one in about cells² moves at worst."""
        return min(20 * cells**2, 1_000_000)

    def _choose(self, ways: Sequence[Way], onward: Sequence[Way]) -> Way | Verdict:
        if len(onward) > 1:
            self.state.rule = "a junction: picking at random"
            return self._chance.pick(onward)
        if onward:
            self.state.rule = "following the passage"
            return onward[0]
        self.state.rule = "a dead end: turning back"
        return ways[0] if ways else WALLED_IN
