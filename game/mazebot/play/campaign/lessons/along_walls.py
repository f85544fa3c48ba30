"""The lessons with a hand on the wall: either hand, the compass, and Pledge's counter."""

from copy import copy
from functools import partial

from mazebot.algorithms.engine.walker import Walker
from mazebot.algorithms.pledge import Pledge
from mazebot.algorithms.registry import AlongWalls
from mazebot.maze.cells.grid import Maze, Turn
from mazebot.play.algorithms import Tool
from mazebot.play.campaign.lessons.lesson import Act, Lesson, Work, going
from mazebot.play.runner import Runner

_COUNTED_BY_HAND = 8  # quarter turns


class WallLesson(Lesson):
    """A lesson that is judged by the solver's own walker. The player counts Pledge's turns."""

    def __init__(self, runner: Runner, algorithm: AlongWalls) -> None:
        super().__init__(runner)
        self._walker = algorithm.walker(runner.cell, runner.heading, algorithm.hand)
        self._counts = Tool.COUNTER in runner.tools
        self._turned = 0  # quarter turns in the last move

    @property
    def due(self) -> Work:
        return Work.COUNT if self.runner.counter != self._walker.counter else Work.MOVE

    @property
    def prompt(self) -> str:
        if self.chores_done >= _COUNTED_BY_HAND:
            return "You have the idea. The counter now keeps itself."
        return "Count that turn: «-» for left, «+» for right." if self.due is Work.COUNT else ""

    @property
    def is_shown(self) -> bool:
        return self.due is Work.COUNT and self.chores_done >= _COUNTED_BY_HAND

    def allowed(self) -> dict[Act, str]:
        if self.due is Work.COUNT:
            turn = Turn.RIGHT if self._turned > 0 else Turn.LEFT
            how = "Turning back is two left turns. Each" if abs(self._turned) > 1 else "That"
            side = "" if abs(self._turned) > 1 else f" was a {turn.name.lower()} turn, which"
            return {Act(Work.COUNT, turn): f"{how}{side} counts {turn:+}."}
        after = self._after_a_move()
        return going(self.runner.ways()[after.cell], self._reason(after))

    def do(self, act: Act) -> None:
        runner = self.runner
        counter = self.runner.counter
        if act.work is Work.COUNT:
            runner.counter += act.what
            self.chores_done += 1
            return
        runner.step(act.what)
        self._walker = self._after_a_move()
        self._turned = self._walker.counter - counter
        runner.counter = counter if self._counts else self._walker.counter

    def _after_a_move(self) -> Walker:
        maze = self.runner.maze
        walker = copy(self._walker)
        assert isinstance(maze, Maze)
        while walker.cell == self._walker.cell:
            walker.step(partial(maze.is_open, walker.cell))
        return walker

    def _reason(self, after: Walker) -> str:
        walker = self._walker
        turned = after.counter - self._walker.counter
        hand = walker.hand.name.lower()
        if isinstance(walker, Pledge) and walker.may_let_go():
            free = "The counter is 0" if self._counts else "You face the compass's way"
            if not turned:
                return f"{free}: you hold no wall, and none is ahead"
            return f"{free}, but a wall is ahead. Turn left to put your {hand} hand on it"
        holding = f"Your {hand} hand is on the wall"
        if self._counts:
            holding = f"The counter is {walker.counter:+}, not 0: keep your {hand} hand on the wall"
        if turned == walker.hand:
            return f"{holding}. It turns a corner to your {hand}"
        return f"{holding}. It runs on ahead" if not turned else f"{holding}. It bars the way ahead"
