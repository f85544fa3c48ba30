"""Draw a fresh maze for a level, which its own algorithm solves, and the one before does not."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from statistics import median
from typing import Any

import numpy as np

from mazebot.algorithms.engine.algorithm import Algorithm, Tool
from mazebot.algorithms.on_grid import solve, steps
from mazebot.algorithms.wave import WAVE
from mazebot.core.seeded_random import SeededRandom
from mazebot.maze.cells.graph import levels_of
from mazebot.maze.cells.grid import Heading, Maze
from mazebot.maze.cells.tower import Grid, Tower
from mazebot.maze.generate.generators import generate

_MARSH = (9, 5, 2)  # the costs from the middle of a patch outwards
_FLOORS = 3
_TRIES = 5  # of an algorithm that uses chance


@dataclass(frozen=True)
class MazeFamily:
    """The kind of maze that a level is played in."""

    kind: str  # a key of `_KINDS`
    size: tuple[int, int]
    moves: tuple[int, int]  # the least and the most that the level's own algorithm takes
    loops: int = 0  # per cent of the dead ends that are opened
    generator: str = "backtracker"
    traps: bool = False  # whether the algorithm before must fail, and not just be slow

    def draw(self, algorithm: Algorithm, defeats: Algorithm | None, seed: int) -> Grid:
        """Make mazes until one suits the level's algorithm, and defeats the one before it."""
        rng = SeededRandom(seed)
        while True:
            maze = _KINDS[self.kind](self, rng)
            if not (_has_a_plain_start(maze, algorithm) and self._is_worth_it(maze, algorithm)):
                continue
            if defeats is None or self._defeats(maze, defeats, algorithm):
                return maze

    def plain(self, rng: SeededRandom) -> Maze:
        width, height = self.size
        seed = rng.below(2**32)
        return generate(width, height, generator=self.generator, seed=seed, braid=self.loops / 100)

    def _is_worth_it(self, maze: Grid, algorithm: Algorithm) -> bool:
        """Whether the maze is neither too short nor too long."""
        least, most = self.moves
        if algorithm.needs_map:
            return least <= (solve(maze, algorithm).length or 0) <= most
        moves = score_of(maze, algorithm, most=most)
        if moves > most:
            return False
        shortest = solve(maze, WAVE).length or 0
        if algorithm.uses_chance:
            return shortest >= least
        return moves >= least and moves > shortest  # so the shortest way breaks the rule

    def _defeats(self, maze: Grid, before: Algorithm, algorithm: Algorithm) -> bool:
        if self.traps:
            return score_of(on_its_floor(maze), before) == math.inf
        return _takes_longer(on_its_floor(maze), before, int(2 * score_of(maze, algorithm)))


def score_of(maze: Grid, algorithm: Algorithm, seed: int = 0, most: int | None = None) -> float:
    """Return a walker's moves, or the cost of a planner's route.

    The score is infinite if the algorithm fails, or a walker needs more than `most` moves.
    """
    if algorithm.fills_dead_ends and _leaves_a_choice(maze, algorithm):
        return math.inf
    solution = solve(maze, algorithm, seed=seed, max_steps=most)
    if solution.cost is None:
        return math.inf
    return solution.cost if algorithm.needs_map else solution.steps


def _leaves_a_choice(maze: Grid, algorithm: Algorithm) -> bool:
    """Whether filling the dead ends leaves more of the floor than one route."""
    *_, last = steps(maze, algorithm)
    assert last.solution is not None
    floor = 0
    for level in levels_of(maze):
        solid = 0 if level.solid is None else int(level.solid.sum())
        floor += level.width * level.height - solid
    return floor > len(last.filled) + len(last.solution.route)


def _takes_longer(maze: Maze, algorithm: Algorithm, most: int) -> bool:
    """Whether its score is over `most`, and not just by bad luck."""
    if score_of(maze, algorithm, most=most) <= most:
        return False
    if not algorithm.uses_chance:
        return True
    return median(score_of(maze, algorithm, seed, most) for seed in range(_TRIES)) > most


def on_its_floor(maze: Grid) -> Maze:
    """Return the maze, or only the starting floor of a tower, for a rule that knows no stairs."""
    if isinstance(maze, Maze):
        return maze
    floor = maze.start[2]
    goals = frozenset(goal[:2] for goal in maze.goals if goal[2] == floor)
    return replace(maze.levels[floor], start=maze.start[:2], goals=goals)


def _has_a_plain_start(maze: Grid, algorithm: Algorithm) -> bool:
    """Whether a walker faces north, and one that never lets go has a wall under its hand."""
    if not isinstance(maze, Maze) or algorithm.needs_map:
        return True
    if maze.start_heading is not Heading.NORTH:
        return False
    if algorithm.follows_walls and Tool.COMPASS not in algorithm.tools:
        return not maze.is_open(maze.start, Heading.NORTH.turned(algorithm.hand))
    return True


def _shortest(maze: Maze) -> list[Any]:
    return solve(maze, WAVE).route


def _closed(family: MazeFamily, rng: SeededRandom) -> Maze:
    maze = family.plain(rng)
    for cell, side in maze.rim():
        maze.add_wall(cell, side)
    return maze


def _to_the_centre(family: MazeFamily, rng: SeededRandom) -> Maze:
    width, height = family.size
    return _closed(family, rng).between((0, height - 1), (width // 2, height // 2))


def _across(family: MazeFamily, rng: SeededRandom) -> Maze:
    width, height = family.size
    return _closed(family, rng).between((0, rng.below(height)), (width - 1, rng.below(height)))


def _halls(family: MazeFamily, rng: SeededRandom) -> Maze:
    """Three halls of 3x3 cells are cleared of walls."""
    maze = family.plain(rng)
    for _ in range(3):
        x = rng.below(maze.width - 2)
        y = rng.below(maze.height - 2)
        maze.horizontal[y + 1 : y + 3, x : x + 3] = False
        maze.vertical[y : y + 3, x + 1 : x + 3] = False
    return maze


def _marsh(family: MazeFamily, rng: SeededRandom) -> Maze:
    """Its patches lie on the way that has the fewest moves."""
    maze = _across(family, rng)
    route = _shortest(maze)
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


def _tower(family: MazeFamily, rng: SeededRandom) -> Tower:
    """A wall cuts the ground floor's only way, and stairs are near the goal."""
    ground = _across(family, rng)
    route = _shortest(ground)
    cut = len(route) // 2
    side = next(side for side in Heading if side.step_from(route[cut - 1]) == route[cut])
    ground.add_wall(route[cut - 1], side)
    floors = [ground, *(_closed(family, rng) for _ in range(_FLOORS - 1))]
    stairs = np.zeros((_FLOORS, ground.height, ground.width), bool)
    near_goal = rng.pick(route[-3:-1])
    near_start = rng.pick(list(ground.reachable()))
    for x, y in (near_goal, near_start):
        stairs[0, y, x] = True
    for _ in range(2):
        stairs[1, rng.below(ground.height), rng.below(ground.width)] = True
    stairs[1] &= ~stairs[0]
    goal_x, goal_y = route[-1]
    return Tower(tuple(floors), stairs, (*ground.start, 0), frozenset([(goal_x, goal_y, 0)]))


_KINDS: dict[str, Callable[[MazeFamily, SeededRandom], Grid]] = {
    "exit": MazeFamily.plain,
    "centre": _to_the_centre,
    "halls": _halls,
    "across": _across,
    "marsh": _marsh,
    "tower": _tower,
}
