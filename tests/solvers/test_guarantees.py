"""The algorithms' guarantees, on grids with any walls at all: halls, islands, sealed pockets."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from mazebot import generate, solve
from mazebot.maze.grid import Maze
from mazebot.solvers.on_grid import DIRECTIONS

hypothesis = pytest.importorskip("hypothesis")
given, st = hypothesis.given, hypothesis.strategies
seeded = hypothesis.settings(derandomize=True, database=None, max_examples=300, deadline=None)

seeds = st.integers(0, 2**32)
directions = st.sampled_from(list(DIRECTIONS))


@st.composite
def mazes(draw, most_exits=2, goal=False):
    width, height = draw(st.integers(1, 10)), draw(st.integers(1, 10))
    random, density = np.random.default_rng(draw(seeds)), draw(st.floats(0.1, 0.6))
    maze = Maze.all_walls(width, height)
    maze.horizontal[1:-1] = random.random((height - 1, width)) < density
    maze.vertical[:, 1:-1] = random.random((height, width - 1)) < density
    for _ in range(draw(st.integers(0, most_exits))):
        maze.remove_wall(*draw(st.sampled_from(maze.rim())))
    start, end = (tuple(map(int, random.integers([width, height]))) for _ in range(2))
    return replace(maze, start=start, goals=frozenset([end] if goal else []))


def can_finish(maze):
    return not (maze.goals or maze.exits()).isdisjoint(maze.reachable())


def assert_walkable(maze, cells):
    assert cells[0] == maze.start
    assert all(after in maze.neighbours(before) for before, after in pairwise(cells))


def marks(walk):
    return Counter(frozenset(step) for step in pairwise(walk))


@seeded
@given(mazes(), st.sampled_from(["pledge", "pledge-left"]), directions)
def test_pledge_gets_out_exactly_when_there_is_a_way_out(maze, algorithm, direction):
    solution = solve(maze, algorithm, direction=direction)
    assert solution.outcome == ("solved" if can_finish(maze) else "no_exit")
    assert_walkable(maze, solution.walk)
    if solution.route:
        assert_walkable(maze, solution.route)
        assert solution.route[-1] in maze.exits()


@seeded
@given(mazes(goal=True), directions)
def test_pledge_never_says_no_exit_of_a_goal_that_can_be_reached(maze, direction):
    outcome = solve(maze, "pledge", direction=direction).outcome
    assert outcome in ({"solved", "gave_up"} if can_finish(maze) else {"no_exit", "gave_up"})


@seeded
@given(mazes() | mazes(goal=True), seeds)
def test_tremaux_finds_any_reachable_goal_and_walks_no_passage_more_than_twice(maze, seed):
    solution = solve(maze, "tremaux", seed=seed)
    assert solution.outcome == ("solved" if can_finish(maze) else "no_exit")
    assert_walkable(maze, solution.walk)
    assert set(marks(solution.walk).values()) <= {1, 2}


@seeded
@given(mazes(goal=True).filter(can_finish), seeds)
def test_the_once_marked_passages_are_the_route(maze, seed):
    solution = solve(maze, "tremaux", seed=seed)
    once = {passage for passage, times in marks(solution.walk).items() if times == 1}
    assert once == set(marks(solution.route))
    assert solution.route[-1] in maze.goals


@seeded
@given(mazes(most_exits=0), seeds)
def test_with_no_exit_tremaux_walks_every_passage_once_each_way_and_ends_at_the_start(maze, seed):
    walk = solve(maze, "tremaux", seed=seed).walk
    both_ways = [(cell, other) for cell in maze.reachable() for other in maze.neighbours(cell)]
    assert sorted(pairwise(walk)) == sorted(both_ways)
    assert walk[-1] == maze.start


@seeded
@given(st.integers(2, 8), st.integers(2, 8), seeds, st.sampled_from(["wall-left", "wall-right"]))
def test_a_wall_follower_gets_out_of_a_maze_without_islands(width, height, seed, algorithm):
    assert solve(generate(width, height, seed=seed), algorithm).outcome == "solved"
