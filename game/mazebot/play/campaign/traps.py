"""The trap puzzles, in which the player draws the walls that defeat or tire an algorithm."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import yaml

from mazebot.algorithms.engine.state import Solution
from mazebot.algorithms.on_grid import solution_of, solve
from mazebot.maze.cells.grid import Maze
from mazebot.maze.files import parse
from mazebot.play.algorithms import GAME_ALGORITHMS

_FOR_TWO_STARS = 2  # walls more than the fewest known


class TrapResult(NamedTuple):
    """What the algorithm does among the walls that have been drawn."""

    walls: int
    solution: Solution
    has_a_way: bool
    is_won: bool


@dataclass(frozen=True)
class Trap:
    """An empty room, an algorithm, and so many walls with which to beat it."""

    name: str
    title: str
    brief: str
    lesson: str
    algorithm: str
    room: Maze
    walls: int  # the most that may be drawn
    best: int  # the fewest that are known to do it
    moves: int | None = None  # it must get there, in at least so many; without, it must fail

    def walls_in(self, maze: Maze) -> int:
        pairs = (maze.horizontal, self.room.horizontal), (maze.vertical, self.room.vertical)
        return sum(int(np.count_nonzero(drawn & ~given)) for drawn, given in pairs)

    def tried_in(self, maze: Maze) -> TrapResult:
        """It always sets off to the north, whatever is drawn round the start."""
        solution = solution_of(maze, GAME_ALGORITHMS[self.algorithm], 0, "north")
        has_a_way = solve(maze, "wave").length is not None
        walls = self.walls_in(maze)
        is_beaten = solution.length is None
        if self.moves:
            is_beaten = not is_beaten and len(solution.walk) > self.moves
        return TrapResult(
            walls, solution, has_a_way, has_a_way and is_beaten and walls <= self.walls
        )

    def stars(self, walls: int) -> int:
        return 1 + (walls <= self.best + _FOR_TWO_STARS) + (walls <= self.best)


@cache
def traps() -> list[Trap]:
    file = Path(__file__).with_name("traps.yaml")
    return [
        Trap(f"trap/{name}", **fields | {"room": parse(fields["room"])})
        for name, fields in yaml.safe_load(file.read_text(encoding="utf-8"))["traps"].items()
    ]
