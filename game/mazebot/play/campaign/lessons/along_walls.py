"""The lessons with a hand on the wall: the right hand, the compass, and Pledge's counter."""

from mazebot.algorithms.engine.algorithm import Tool
from mazebot.algorithms.engine.walker import GO_STRAIGHT, TAKE_WALL
from mazebot.maze.cells.grid import Turn
from mazebot.play.campaign.lessons.lesson import Act, Lesson
from mazebot.play.judge import RightMove, where_the_hand_is


class WallLesson(Lesson):
    """Following a wall. The game counts the turns, and the player decides when to let go."""

    _turned = 0  # quarter turns in the last move, right positive

    @property
    def prompt(self) -> str:
        if abs(self._turned) < 2 or not self.algorithm.has_counter:
            return ""
        side = "right" if self._turned > 0 else "left"
        return f"That took {abs(self._turned)} {side} turns, so it counted {self._turned:+}."

    @property
    def hand(self) -> complex | None:
        is_free = any(right.rule in (GO_STRAIGHT, TAKE_WALL) for right in self._right_moves())
        return None if is_free else where_the_hand_is(self.runner, self._hand)

    def do(self, act: Act) -> None:
        runner = self.runner
        before = runner.counter
        by_the_rule = [right for right in self._right_moves() if right.move == act.what]
        runner.step(act.what)
        for right in by_the_rule:  # the rule may turn left three times, to go right
            runner.counter = before + _quarter_turns(right)
        self._turned = runner.counter - before

    @property
    def _hand(self) -> Turn:
        return self.runner.hand if self.algorithm.has_counter else self.algorithm.hand

    def _reason_for(self, right: RightMove) -> str:
        hand = self._hand.name.lower()
        if right.rule == GO_STRAIGHT:
            return f"{self._why_free()}, and ahead is open"
        if right.rule == TAKE_WALL:
            return f"{self._why_free()}, and a wall is ahead"
        counter = "The counter is not 0. " if self.algorithm.has_counter else ""
        if _quarter_turns(right) == self._hand:
            return f"{counter}The mouse's {hand} is open"
        if right.turn == 0:
            return f"{counter}The mouse's {hand} is shut, and ahead is open"
        return f"{counter}The mouse's {hand} and ahead are shut"

    def _why_free(self) -> str:
        if self.algorithm.has_counter:
            return "The counter is 0"
        if Tool.COMPASS in self.algorithm.tools:
            return "You face north"
        return "Your hand holds no wall"


def _quarter_turns(right: RightMove) -> int:
    """Return the move's turn as the counter counts it: in quarter turns, right positive."""
    return round(-right.turn / 90)
