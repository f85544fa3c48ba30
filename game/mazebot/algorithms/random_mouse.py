"""The random mouse: it has no memory, and gets out in the end, but perhaps very slowly.

Follow the passage. At a junction pick at random, and turn back only at a dead end.
"""

from collections.abc import Sequence

from mazebot.algorithms.engine.algorithm import ByJunctions
from mazebot.algorithms.engine.chooser import Chooser, Way
from mazebot.algorithms.engine.rule import Rule
from mazebot.core.outcome import Cause, Outcome, Verdict

PICK = Rule("A junction: pick a way at random", "a junction: picking at random")
FOLLOW = Rule("A passage: follow it", "following the passage")
DEAD_END = Rule("A dead end: turn back", "a dead end: turning back")

WALLED_IN = Verdict(Outcome.NO_EXIT, Cause.ENCLOSED, "there is a wall on every side of the start")


class RandomMouse(Chooser):
    """A chooser that picks at random at each junction."""

    def max_moves(self, cells: int) -> int:
        """Return a limit well above the cells² moves or so that it needs at worst.

        The mouse needs a limit, because it cannot tell that there is no way out.
        """
        return min(20 * cells**2, 1_000_000)

    def _choose(self, ways: Sequence[Way], onward: Sequence[Way]) -> Way | Verdict:
        if len(onward) > 1:
            self.state.apply(PICK)
            return self._rng.pick(onward)
        if onward:
            self.state.apply(FOLLOW)
            return onward[0]
        self.state.apply(DEAD_END)
        return ways[0] if ways else WALLED_IN


RANDOM_MOUSE = ByJunctions(
    RandomMouse,
    name="random-mouse",
    title="Random mouse",
    rules=(PICK, FOLLOW, DEAD_END),
    uses_chance=True,
)
