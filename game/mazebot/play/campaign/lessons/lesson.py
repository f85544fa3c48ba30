"""What a lesson is: a rule that knows which acts it allows next, and why."""

from abc import ABC, abstractmethod
from enum import Enum
from typing import Any, NamedTuple

from mazebot.algorithms.engine.walking import name_of
from mazebot.maze.cells.graph import Move
from mazebot.play.runner import Runner


class Work(Enum):
    """The kinds of thing that the player does."""

    MOVE = "move"
    COUNT = "count"  # a quarter turn, +1 or -1
    CHALK = "chalk"  # the passage just walked
    PICK = "pick"  # a cell


class Act(NamedTuple):
    """One thing that the player does."""

    work: Work
    what: Any = None  # a move, a quarter turn or a cell


class Lesson(ABC):
    """An algorithm's rule in one maze, with the state that it has come to."""

    def __init__(self, runner: Runner) -> None:
        self.runner = runner
        self.chores_done = 0
        self._ends = runner.maze.ends()

    @property
    def is_over(self) -> bool:
        return self.runner.cell in self._ends

    @property
    def due(self) -> Work:
        return Work.MOVE

    @property
    def prompt(self) -> str:
        """What the player is asked for, if it is not just the next move."""
        return ""

    @property
    def is_shown(self) -> bool:
        """Whether the player has done enough of what is due for the game to do the rest."""
        return False

    @abstractmethod
    def allowed(self) -> dict[Act, str]:
        """Return every act that the rule allows now, each with its reason."""

    def why_not(self, _act: Act) -> str:
        """Return why an act of the kind that is due breaks the rule."""
        return next(iter(self.allowed().values()))

    def do(self, act: Act) -> None:
        """Carry out an allowed act."""
        self.runner.step(act.what)


def going(move: Move, why: str) -> dict[Act, str]:
    return {Act(Work.MOVE, move): f"{why}, so go {name_of(move)}."}
