"""What every lesson has: the acts that it allows next, and the words that say why."""

from abc import ABC, abstractmethod
from copy import copy
from enum import Enum
from typing import Any, NamedTuple

from mazebot.algorithms.engine.algorithm import Algorithm
from mazebot.play.judge import RightMove, right_moves
from mazebot.play.runner import Runner

_MOST_VISITS = 6  # to each cell; a rule that needs more is taken to fail


class Work(Enum):
    """The kinds of thing that the player does."""

    MOVE = "move"
    PICK = "pick"  # a cell


class Act(NamedTuple):
    """One thing that the player does."""

    work: Work
    what: Any  # a move or a cell


class Outlook(NamedTuple):
    """Where the rule leads from one spot."""

    walk: list[Any]
    moves: int | None  # from the start to the end, or None if the rule gets lost


class Lesson(ABC):
    """The player follows an algorithm through one maze.

    The judge says which moves are right, wherever the player has got to. The lesson explains them.
    """

    has_rule = True  # if not, every move is right

    def __init__(self, runner: Runner, algorithm: Algorithm) -> None:
        self.runner = runner
        self.algorithm = algorithm
        self._ends = runner.maze.ends()
        self._judged: list[RightMove] = []
        self._judged_at: object = None  # the runner's state when the judge was last asked

    @property
    def is_over(self) -> bool:
        return self.runner.cell in self._ends

    @property
    def due(self) -> Work:
        """The kind of act that must come next."""
        return Work.MOVE

    @property
    def prompt(self) -> str:
        """What the player is asked for, if it is not just the next move."""
        return ""

    @property
    def is_shown(self) -> bool:
        """Whether the player has shown that they can do what is due, so the game does it."""
        return False

    @property
    def hand(self) -> complex | None:
        """The offset, in cells, of the spot at which the mouse holds a wall, if it does."""
        return None

    def allowed(self) -> dict[Act, str]:
        """Return every act that the rule allows now, each with its reason."""
        return {
            Act(Work.MOVE, right.move): f"{self._reason_for(right)}, so follow the arrow."
            for right in self._right_moves()
        }

    def why_not(self, _act: Act) -> str:
        """Return why an act of the kind that is due breaks the rule."""
        right = self._right_moves()[0]
        return f"Wrong way! In the square before: {self._reason_for(right)}."

    def do(self, act: Act) -> None:
        """Carry out an allowed act, or any move."""
        self.runner.step(act.what)

    def outlook(self) -> Outlook:
        """Follow the rule from here, without moving the player."""
        double = copy(self)
        double.runner = self.runner.double()
        maze = self.runner.maze
        for _ in range(_MOST_VISITS * maze.width * maze.height):
            right = None if double.is_over else next(iter(double._right_moves()), None)
            if right is None:
                break
            double.do(Act(Work.MOVE, right.move))
        return Outlook(double.runner.walk, double.runner.moves if double.is_over else None)

    @abstractmethod
    def _reason_for(self, right: RightMove) -> str:
        """Return why the move is right, as the beginning of a sentence."""

    def _right_moves(self) -> list[RightMove]:
        """Ask the judge, but only once for each cell of the walk."""
        if self._judged_at != (self.runner.moves, self.runner.cell):
            self._judged_at = (self.runner.moves, self.runner.cell)
            self._judged = list(right_moves(self.algorithm, self.runner))
        return self._judged
