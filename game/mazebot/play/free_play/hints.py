"""Hints: what an algorithm would do in the player's place, and why."""

from typing import NamedTuple

from mazebot.algorithms.engine.algorithm import Algorithm
from mazebot.algorithms.engine.grid_walk import name_of
from mazebot.maze.cells.graph import Move
from mazebot.play.judge import right_moves
from mazebot.play.runner import Runner

NO_WAY = "no way leads from here to the end"
_STUCK = "the algorithm has no move from here; start again, and follow its rules"


class Hint(NamedTuple):
    """The move that an algorithm would make next, if there is one, and its reason."""

    move: Move | None
    why: str

    def __str__(self) -> str:
        sentence = f"{self.why[:1].upper()}{self.why[1:]}."
        return f"Go {name_of(self.move)}. {sentence}" if self.move else sentence


def hint_for(runner: Runner, algorithm: Algorithm, seed: int) -> Hint:
    right = next(right_moves(algorithm, runner, seed), None)
    if right is None:
        return Hint(None, NO_WAY if algorithm.needs_map else _STUCK)
    return Hint(right.move, right.why)
