"""The lessons with a hand on the wall: either hand, the compass, and Pledge's counter."""

from mazebot.algorithms.engine.algorithm import Algorithm, Tool
from mazebot.algorithms.engine.walker import GO_STRAIGHT, TAKE_WALL
from mazebot.maze.cells.grid import Turn
from mazebot.play.campaign.lessons.lesson import Act, Lesson, Work
from mazebot.play.judge import RightMove
from mazebot.play.runner import Runner

_COUNTED_BY_HAND = 8  # quarter turns


class WallLesson(Lesson):
    """Following a wall. If the algorithm has a counter, the player counts the first turns."""

    def __init__(self, runner: Runner, algorithm: Algorithm) -> None:
        super().__init__(runner, algorithm)
        self._turned = 0  # quarter turns in the last move, right positive
        self._true_counter = 0  # the runner's own is behind it until the player has counted

    @property
    def due(self) -> Work:
        return Work.MOVE if self.runner.counter == self._true_counter else Work.COUNT

    @property
    def prompt(self) -> str:
        if self.chores_done >= _COUNTED_BY_HAND:
            return "You have the idea. The game now counts for you."
        return "Count that turn: «-» for left, «+» for right." if self.due is Work.COUNT else ""

    @property
    def is_shown(self) -> bool:
        return self.due is Work.COUNT and self.chores_done >= _COUNTED_BY_HAND

    def allowed(self) -> dict[Act, str]:
        if self.due is Work.MOVE:
            return super().allowed()
        turn = Turn.RIGHT if self._turned > 0 else Turn.LEFT
        side = turn.name.lower()
        if abs(self._turned) > 1:
            why = f"Turning back is two {side} turns. Each counts {turn:+}."
        else:
            why = f"That was a {side} turn, which counts {turn:+}."
        return {Act(Work.COUNT, turn): why}

    def do(self, act: Act) -> None:
        runner = self.runner
        if act.work is Work.COUNT:
            runner.counter += act.what
            self.chores_done += 1
            return
        (right,) = self._right_moves()
        counter_before = runner.counter
        runner.step(act.what)
        self._turned = _quarter_turns(right)
        self._true_counter += self._turned
        runner.counter = counter_before if self.algorithm.has_counter else self._true_counter

    def _reason_for(self, right: RightMove) -> str:
        hand = self.algorithm.hand.name.lower()
        if right.rule == GO_STRAIGHT:
            return f"{self._why_free()}: you hold no wall, and none is ahead"
        if right.rule == TAKE_WALL:
            away = self.algorithm.hand.opposite.name.lower()
            return (
                f"{self._why_free()}, but a wall is ahead. "
                f"Turn {away} to put your {hand} hand on it"
            )
        holding = f"Your {hand} hand is on the wall"
        if self.algorithm.has_counter:
            counter = self._true_counter
            holding = f"The counter is {counter:+}, not 0: keep your {hand} hand on the wall"
        if _quarter_turns(right) == self.algorithm.hand:
            return f"{holding}. It turns a corner to your {hand}"
        if right.turn == 0:
            return f"{holding}. It goes straight on"
        return f"{holding}. It blocks the way ahead"

    def _why_free(self) -> str:
        if self.algorithm.has_counter:
            return "The counter is 0"
        if Tool.COMPASS in self.algorithm.tools:
            return "You face the way that the compass points"
        return "You have not met a wall yet"


def _quarter_turns(right: RightMove) -> int:
    """Return the move's turn as the counter counts it: in quarter turns, right positive."""
    return round(-right.turn / 90)
