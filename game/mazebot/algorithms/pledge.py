"""Pledge's algorithm: out of any maze with an exit in its outer wall, with one counter.

Walk in a chosen direction. At a wall, turn left and keep the right hand on it, counting turns.
Let go when the counter is back at zero.
"""

from dataclasses import replace

from mazebot.algorithms.engine.algorithm import AlongWalls, Tool
from mazebot.algorithms.engine.rule import Rule
from mazebot.algorithms.engine.walker import ENCLOSED, WALL_RULES, IsOpen, Walker
from mazebot.maze.cells.grid import Turn

LET_GO = Rule("The turns add up to zero: let go", "the counter is zero: letting go")


class Pledge(Walker):
    """A walker that follows a wall only until its turn counter is back at zero."""

    def step(self, is_open: IsOpen) -> None:
        if not self.following:
            self.walk_until_wall(is_open)
            return
        self.follow_wall(is_open)
        if self.may_let_go():
            self.let_go()
        elif self.completed_lap() is self.hand.opposite:
            # Laps of an island unwind the counter. This lap wound it up, and so will every other.
            self.verdict = ENCLOSED

    def resume(self, counter: int, is_along_a_wall: bool) -> None:
        """The counter alone says whether it holds a wall."""
        self.counter = counter
        self.following = not self.may_let_go()

    def may_let_go(self) -> bool:
        """Return whether the counter is back at zero.

        Facing the chosen direction is not enough: in a G-shaped wall, that happens a full turn too
        soon.
        """
        return self.counter == 0

    def let_go(self) -> None:
        self.applied = LET_GO
        self.following = False
        self._counter_at.clear()


PLEDGE = AlongWalls(
    Pledge,
    Turn.RIGHT,
    name="pledge",
    title="Pledge",
    rules=(*WALL_RULES, LET_GO),
    tools=(Tool.COMPASS, Tool.COUNTER),
)
PLEDGE_LEFT = replace(PLEDGE, hand=Turn.LEFT, name="pledge-left", title="Pledge, left")
