"""Draw a fresh maze for a level: one that its own algorithm solves, and the last one does not."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import count
from statistics import median
from typing import Any

import numpy as np

from mazebot.algorithms.on_grid import solution_of, solve
from mazebot.algorithms.registry import AlongWalls, Planner
from mazebot.algorithms.wall_follower import WallFollower
from mazebot.core.seeded_random import SeededRandom
from mazebot.maze.cells.grid import Heading, Maze
from mazebot.maze.cells.tower import Grid, Tower
from mazebot.maze.generate.generators import generate
from mazebot.play.algorithms import GAME_ALGORITHMS
from mazebot.play.debugger.playback import Playback
from mazebot.play.runner import move_between, move_of

_MARSH = (9, 5, 2)  # the costs from the middle of a patch outwards
_FLOORS = 3
_BY_CHANCE = ("random-mouse", "tremaux")


@dataclass(frozen=True)
class MazeFamily:
    """The kind of maze that a level is played in."""

    kind: str  # a key of `_KINDS`
    size: tuple[int, int]
    moves: tuple[int, int]  # the least and the most that the level's own algorithm takes
    loops: int = 0  # per cent of the dead ends that are opened
    generator: str = "backtracker"
    traps: bool = False  # whether the last algorithm must fail, and not just be slow

    def fresh(self, algorithm: str, defeats: str | None, seed: int) -> Grid:
        rng = SeededRandom(seed)
        mazes = (_KINDS[self.kind](self, rng) for _ in count())
        return next(maze for maze in mazes if self._suits(maze, algorithm, defeats))

    def plain(self, rng: SeededRandom) -> Maze:
        seed = rng.below(2**32)
        return generate(*self.size, generator=self.generator, seed=seed, braid=self.loops / 100)

    def _suits(self, maze: Grid, algorithm: str, defeats: str | None) -> bool:
        if not _has_a_plain_start(maze, algorithm):
            return False
        kind = GAME_ALGORITHMS[algorithm]
        (least, most) = self.moves
        if isinstance(kind, Planner):
            shortest = solve(maze, algorithm).length or 0
        elif (moves := score_of(maze, algorithm, most=most)) > most:
            return False
        else:
            shortest = solve(maze, "wave").length or 0
        if algorithm in _BY_CHANCE or isinstance(kind, Planner):
            is_worth_it = least <= shortest <= most
        else:
            is_worth_it = moves >= max(least, shortest + 1)  # so the shortest way breaks the rule
        if not (is_worth_it and defeats):
            return is_worth_it
        if self.traps:
            return score_of(on_its_floor(maze), defeats) == math.inf
        return is_defeated(maze, defeats, score_of(maze, algorithm))


def score_of(maze: Grid, algorithm: str, seed: int = 0, most: int | None = None) -> float:
    """Return the cost of the algorithm's walk. It is infinite if that fails in `most` moves."""
    if algorithm == "dead-end-fill":
        (playback := Playback(maze, algorithm)).step(math.inf)
        if playback.unfilled:
            return math.inf
    kind = GAME_ALGORITHMS[algorithm]
    solution = solution_of(maze, kind, seed, max_steps=most)
    if solution.cost is None:
        return math.inf
    return solution.cost if isinstance(kind, Planner) else len(solution.walk) - 1


def is_defeated(maze: Grid, algorithm: str, score: float) -> bool:
    """Whether it fails, or takes over twice that score, and not just by bad luck."""
    floor = on_its_floor(maze)
    most = int(2 * score)
    seeds = range(5 if algorithm in _BY_CHANCE else 1)
    return score_of(floor, algorithm, most=most) > most and (
        median(score_of(floor, algorithm, seed, most) for seed in seeds) > most
    )


def on_its_floor(maze: Grid) -> Maze:
    """Return the maze, or only the starting floor of a tower, for a rule that knows no stairs."""
    if isinstance(maze, Maze):
        return maze
    floor = maze.start[2]
    goals = frozenset(goal[:2] for goal in maze.goals if goal[2] == floor)
    return replace(maze.levels[floor], start=maze.start[:2], goals=goals)


def _has_a_plain_start(maze: Grid, algorithm: str) -> bool:
    """The walker faces north, and a wall follower has a wall under its hand."""
    kind = GAME_ALGORITHMS[algorithm]
    if not isinstance(maze, Maze) or isinstance(kind, Planner):
        return True
    hand = kind.hand if isinstance(kind, AlongWalls) and kind.walker is WallFollower else None
    is_off_the_wall = hand and maze.is_open(maze.start, Heading.NORTH.turned(hand))
    return maze.start_heading is Heading.NORTH and not is_off_the_wall


def _shortest(maze: Maze) -> list[Any]:
    return solve(maze, "wave").route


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
    maze = family.plain(rng)
    for _ in range(3):
        x, y = (rng.below(side - 2) for side in family.size)
        maze.horizontal[y + 1 : y + 3, x : x + 3] = maze.vertical[y : y + 3, x + 1 : x + 3] = False
    return maze


def _marsh(family: MazeFamily, rng: SeededRandom) -> Maze:
    """Its patches lie on the way that has the fewest moves."""
    maze = _across(family, rng)
    route = _shortest(maze)
    costs = np.ones((maze.height, maze.width))
    rows, columns = np.indices(costs.shape)
    for x, y in (rng.pick(route[2:-2]) for _ in range(3)):
        for reach, cost in enumerate(_MARSH):
            is_near = np.hypot(columns - x, rows - y) <= 0.75 * reach + 0.3
            costs[is_near] = np.maximum(costs[is_near], cost)
    costs[route[-1][::-1]] = 1
    return replace(maze, costs=costs)


def _tower(family: MazeFamily, rng: SeededRandom) -> Tower:
    """A wall cuts the ground floor's only way, and stairs are near the goal."""
    ground = _across(family, rng)
    route = _shortest(ground)
    cut = len(route) // 2
    side = next(way for way in Heading if move_of(way) == move_between(*route[cut - 1 : cut + 1]))
    ground.add_wall(route[cut - 1], side)
    floors = [ground, *(_closed(family, rng) for _ in range(_FLOORS - 1))]
    stairs = np.zeros((_FLOORS, ground.height, ground.width), bool)
    for cell in (rng.pick(route[-3:-1]), rng.pick([*ground.reachable()])):
        stairs[0, cell[1], cell[0]] = True
    for _ in range(2):
        stairs[1, rng.below(ground.height), rng.below(ground.width)] = True
    stairs[1] &= ~stairs[0]
    return Tower(
        tuple(floors), stairs, (*ground.start, 0), frozenset([(route[-1][0], route[-1][1], 0)])
    )


_KINDS: dict[str, Callable[[MazeFamily, SeededRandom], Grid]] = {
    "exit": MazeFamily.plain,
    "centre": _to_the_centre,
    "halls": _halls,
    "across": _across,
    "marsh": _marsh,
    "tower": _tower,
}
