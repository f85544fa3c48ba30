"""The kinds of maze that the campaign is played in."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

import numpy as np

from mazebot.algorithms.on_grid import solve
from mazebot.algorithms.wave import WAVE
from mazebot.core.seeded_random import SeededRandom
from mazebot.maze.cells.grid import Heading, Maze
from mazebot.maze.generate.generators import generate

_MARSH = (9, 5, 2)  # the costs from the middle of a patch outwards


@dataclass(frozen=True)
class MazeFamily:
    """A kind of maze, of which each seed gives one."""

    kind: str  # a key of `_KINDS`
    size: tuple[int, int]
    loops: int = 0  # per cent of the dead ends that are opened
    generator: str = "backtracker"

    def maze(self, seed: int) -> Maze:
        return _KINDS[self.kind](self, SeededRandom(seed))


def _with_an_exit(family: MazeFamily, rng: SeededRandom) -> Maze:
    width, height = family.size
    seed = rng.below(2**32)
    return generate(width, height, generator=family.generator, seed=seed, braid=family.loops / 100)


def _one_passage(family: MazeFamily, rng: SeededRandom) -> Maze:
    """Every side turning of the way out is walled up."""
    maze = _with_an_exit(family, rng)
    route: list[Any] = solve(maze, WAVE).route
    passages = set(map(frozenset, pairwise(route)))
    for cell in route:
        for side in Heading:
            is_on_route = frozenset((cell, side.step_from(cell))) in passages
            if maze.is_open(cell, side) and not is_on_route:
                maze.add_wall(cell, side)
    return maze


def _closed(family: MazeFamily, rng: SeededRandom) -> Maze:
    maze = _with_an_exit(family, rng)
    maze.close_outer_wall()
    return maze


def _to_the_centre(family: MazeFamily, rng: SeededRandom) -> Maze:
    width, height = family.size
    return _closed(family, rng).between((0, height - 1), (width // 2, height // 2))


def _across(family: MazeFamily, rng: SeededRandom) -> Maze:
    width, height = family.size
    return _closed(family, rng).between((0, rng.below(height)), (width - 1, rng.below(height)))


def _halls(family: MazeFamily, rng: SeededRandom) -> Maze:
    """Three halls of 3x3 cells are cleared of walls."""
    maze = _with_an_exit(family, rng)
    for _ in range(3):
        x = rng.below(maze.width - 2)
        y = rng.below(maze.height - 2)
        maze.horizontal[y + 1 : y + 3, x : x + 3] = False
        maze.vertical[y : y + 3, x + 1 : x + 3] = False
    return maze


def _marsh(family: MazeFamily, rng: SeededRandom) -> Maze:
    """Its patches lie on the way that has the fewest moves."""
    maze = _across(family, rng)
    route: list[Any] = solve(maze, WAVE).route
    costs = np.ones((maze.height, maze.width))
    rows, columns = np.indices(costs.shape)
    for _ in range(3):
        x, y = rng.pick(route[2:-2])
        for reach, cost in enumerate(_MARSH):
            is_near = np.hypot(columns - x, rows - y) <= 0.75 * reach + 0.3
            costs[is_near] = np.maximum(costs[is_near], cost)
    goal_x, goal_y = route[-1]
    costs[goal_y, goal_x] = 1
    return replace(maze, costs=costs)


_KINDS: dict[str, Callable[[MazeFamily, SeededRandom], Maze]] = {
    "passage": _one_passage,
    "exit": _with_an_exit,
    "closed": _closed,
    "centre": _to_the_centre,
    "halls": _halls,
    "across": _across,
    "marsh": _marsh,
}
