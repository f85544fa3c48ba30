import csv
from functools import partial

import pytest

from mazebot import generate, load, solve
from mazebot.maze.grid import Turn
from tests.helpers import HEADING_ONLY_PLEDGE, SMALL

TRAPS = ["g-trap", "spiral"]


@pytest.mark.parametrize("trap", TRAPS)
def test_pledge_gets_out_of_a_trap_that_holds_the_wall_followers(trap):
    maze = load(trap)
    assert solve(maze, "pledge").outcome == "solved"
    for follower in ("wall-left", "wall-right"):
        solution = solve(maze, follower)
        assert (solution.outcome, solution.reason) == ("gave_up", "it is circling an island")


@pytest.mark.parametrize("trap", TRAPS)
def test_letting_go_on_the_heading_alone_circles_in_the_trap_for_ever(trap):
    maze = load(trap)
    walker = HEADING_ONLY_PLEDGE.walker(maze.start, maze.start_heading, Turn.RIGHT)
    states = set()
    while (state := (walker.cell, walker.heading, walker.following)) not in states:
        states.add(state)
        assert walker.cell not in maze.exits()
        assert walker.verdict is None
        walker.step(partial(maze.is_open, walker.cell))


def test_pledge_turns_left_at_a_wall_and_its_mirror_turns_right():
    maze = load("g-trap")
    assert solve(maze, "pledge").walk[2:4] == [(3, 2), (2, 2)]
    assert solve(maze, "pledge-left").walk[2:4] == [(3, 2), (4, 2)]


def test_start_and_goal_override_the_file():
    solution = solve(SMALL, "Trémaux", start=(0, 2), goal=(0, 0))
    assert (solution.route, solution.length) == ([(0, 2), (0, 1), (0, 0)], 2)


def test_the_seed_decides_tremauxs_choices():
    maze = generate(10, 10, braid=1)
    first, again, other = (solve(maze, seed=seed).walk for seed in (1, 1, 2))
    assert first == again != other


def test_tremaux_agrees_with_an_independent_search_on_every_contest_maze(contest_mazes):
    with (contest_mazes / "expected.csv").open() as file:
        expected = {row["file"]: row["shortest_moves"] for row in csv.DictReader(file)}
    assert len(expected) > 100
    for name, shortest in expected.items():
        maze = load(contest_mazes / name)
        solution = solve(maze, "tremaux")
        if shortest == "unmarked":
            assert "start" in maze.assumed, name
        elif shortest == "no_exit":
            assert solution.outcome == "no_exit", name
        else:
            assert solution.length >= int(shortest), name
