"""Pledge's algorithm without its counter: it leaves an island, but a G-shaped wall traps it.

Walk in a chosen direction. At a wall, follow it until facing that direction again.
"""

from mazebot.algorithms.engine.algorithm import AlongWalls, Tool
from mazebot.algorithms.engine.rule import Rule
from mazebot.algorithms.engine.walker import WALL_RULES
from mazebot.algorithms.pledge import Pledge
from mazebot.core.outcome import Cause, Outcome, Verdict
from mazebot.maze.cells.grid import Cell, Heading, Turn

LET_GO = Rule("Facing the first direction: let go", "facing the chosen direction: letting go")

TRAPPED = Verdict(Outcome.GAVE_UP, Cause.LOOPING, "it lets go at the same spot again and again")


class Compass(Pledge):
    """A walker that lets go of the wall whenever it faces its chosen direction."""

    def __init__(self, cell: Cell, heading: Heading, hand: Turn) -> None:
        super().__init__(cell, heading, hand)
        self._let_go_at: set[Cell] = set()

    def may_let_go(self) -> bool:
        return self.counter % 4 == 0

    def let_go(self) -> None:
        super().let_go()
        self.applied = LET_GO
        if self.cell in self._let_go_at:
            self.verdict = TRAPPED
        self._let_go_at.add(self.cell)


COMPASS = AlongWalls(
    Compass,
    Turn.RIGHT,
    name="compass",
    title="Compass",
    rules=(*WALL_RULES, LET_GO),
    tools=(Tool.COMPASS,),
)
