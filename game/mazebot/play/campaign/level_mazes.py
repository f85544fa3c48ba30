"""Draw a fresh maze for a level, which its own algorithm solves, and the one before does not."""

import math
from dataclasses import dataclass
from statistics import median

import numpy as np

from mazebot.algorithms.engine.algorithm import Algorithm, Tool
from mazebot.algorithms.on_grid import solve, steps
from mazebot.algorithms.wave import WAVE
from mazebot.core.seeded_random import SeededRandom
from mazebot.maze.cells.grid import Heading, Maze
from mazebot.play.campaign.maze_family import MazeFamily

MARSH_BY_HAND = 3  # cells that the player settles

_TRIES = 5  # of an algorithm that uses chance


@dataclass(frozen=True)
class LevelMazes(MazeFamily):
    """The mazes of a family that are worth a level."""

    moves: tuple[int, int] = (0, 100)  # the least and the most that the level's algorithm takes
    traps: bool = False  # whether the algorithm before must fail, and not just be slow

    def draw(self, algorithm: Algorithm, defeats: Algorithm | None, seed: int) -> Maze:
        """Make mazes until one suits the level's algorithm, and defeats the one before it."""
        rng = SeededRandom(seed)
        while True:
            maze = self.maze(rng.below(2**32))
            if not (_has_a_plain_start(maze, algorithm) and self._is_worth_it(maze, algorithm)):
                continue
            if defeats is None or self._defeats(maze, defeats, algorithm):
                return maze

    def _is_worth_it(self, maze: Maze, algorithm: Algorithm) -> bool:
        """Whether the maze is neither too short nor too long."""
        least, most = self.moves
        if not maze.ends():  # it is searched whole, so its passages are its length
            return least <= solve(maze, algorithm).steps <= most
        if algorithm.needs_map:
            return least <= (solve(maze, algorithm).length or 0) <= most and _has_marsh_enough(maze)
        moves = score_of(maze, algorithm, most=most)
        if moves > most:
            return False
        shortest = solve(maze, WAVE).length or 0
        if algorithm.uses_chance:
            return shortest >= least
        return moves >= least and moves > shortest  # so the shortest way breaks the rule

    def _defeats(self, maze: Maze, before: Algorithm, algorithm: Algorithm) -> bool:
        if self.traps:
            return score_of(maze, before) == math.inf
        return _takes_longer(maze, before, int(2 * score_of(maze, algorithm)))


def score_of(maze: Maze, algorithm: Algorithm, seed: int = 0, most: int | None = None) -> float:
    """Return a walker's moves, or the cost of a planner's route.

    The score is infinite if the algorithm fails, or a walker needs more than `most` moves.
    """
    solution = solve(maze, algorithm, seed=seed, max_steps=most)
    if solution.cost is None:
        return math.inf
    return solution.cost if algorithm.needs_map else solution.steps


def _has_marsh_enough(maze: Maze) -> bool:
    """Whether a search from the goal settles enough marsh before it comes to the start."""
    if maze.costs is None:
        return True
    (goal,) = maze.goals
    *_, last = steps(maze, "dijkstra", start=goal, goal=maze.start)
    at_start = last.numbers[maze.start]
    columns, rows = np.transpose([cell for cell, cost in last.numbers.items() if cost < at_start])
    return int(np.count_nonzero(maze.costs[rows, columns] > 1)) >= MARSH_BY_HAND


def _takes_longer(maze: Maze, algorithm: Algorithm, most: int) -> bool:
    """Whether its score is over `most`, and not just by bad luck."""
    if score_of(maze, algorithm, most=most) <= most:
        return False
    if not algorithm.uses_chance:
        return True
    return median(score_of(maze, algorithm, seed, most) for seed in range(_TRIES)) > most


def _has_a_plain_start(maze: Maze, algorithm: Algorithm) -> bool:
    """Whether a walker faces north, and one that never lets go has a wall under its hand."""
    if algorithm.needs_map:
        return True
    if maze.start_heading is not Heading.NORTH:
        return False
    if algorithm.follows_walls and Tool.COMPASS not in algorithm.tools:
        return not maze.is_open(maze.start, Heading.NORTH.turned(algorithm.hand))
    return True
