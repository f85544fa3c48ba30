"""The trap puzzles, in which the player draws the walls that defeat or tire an algorithm."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from mazebot.algorithms.engine.algorithm import Algorithm
from mazebot.algorithms.engine.state import Solution
from mazebot.algorithms.on_grid import solve
from mazebot.algorithms.wave import WAVE
from mazebot.config.yaml_file import read_yaml
from mazebot.maze.cells.grid import Maze
from mazebot.maze.files import parse
from mazebot.play.algorithms import game_algorithm_named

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
    algorithm: Algorithm
    room: Maze
    walls: int  # the most that may be drawn
    best: int  # the fewest that are known to do it
    moves: int | None = None  # if given, it must arrive after at least so many; if not, never

    def walls_in(self, maze: Maze) -> int:
        """Return how many walls the player has added to the room."""
        horizontal = np.count_nonzero(maze.horizontal & ~self.room.horizontal)
        vertical = np.count_nonzero(maze.vertical & ~self.room.vertical)
        return int(horizontal + vertical)

    def tried_in(self, maze: Maze) -> TrapResult:
        """Run the algorithm. It always sets off to the north, whatever is drawn round the start."""
        solution = solve(maze, self.algorithm, direction="north")
        has_a_way = solve(maze, WAVE).length is not None
        walls = self.walls_in(maze)
        has_arrived = solution.length is not None
        if self.moves is None:
            is_beaten = not has_arrived
        else:
            is_beaten = has_arrived and solution.steps >= self.moves
        is_won = has_a_way and is_beaten and walls <= self.walls
        return TrapResult(walls, solution, has_a_way, is_won)

    def stars(self, walls: int) -> int:
        """Return the stars for winning with so many walls."""
        if walls <= self.best:
            return 3
        return 2 if walls <= self.best + _FOR_TWO_STARS else 1


@cache
def traps() -> list[Trap]:
    made = []
    for name, fields in read_yaml(Path(__file__).with_name("traps.yaml"))["traps"].items():
        fields["algorithm"] = game_algorithm_named(fields["algorithm"])
        fields["room"] = parse(fields["room"])
        made.append(Trap(f"trap/{name}", **fields))
    return made
