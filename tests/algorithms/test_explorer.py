import pytest

import mazebot
from mazebot.maze.formats.micromouse import parse
from tests.helpers import CLOSED

COMB = parse("""\
o---o---o---o---o---o
|   |   |   |   |   |
o   o   o   o   o   o
| S                 |
o---o---o---o---o   o
| G                 |
o---o---o---o---o---o
""")

FORK = parse("""\
o---o---o---o---o---o
|     S             |
o   o---o---o---o   o
|               | G |
o---o---o---o---o---o
""")


def test_it_prefers_an_edge_towards_the_goal_to_a_nearer_one():
    assert mazebot.solve(FORK, "explorer").steps == 4


def test_it_skips_dead_ends_that_it_has_seen_to_their_end():
    solution = mazebot.solve(COMB, "explorer")
    assert (solution.outcome, solution.steps) == ("solved", 9)


def test_it_shows_that_a_closed_maze_has_no_exit():
    assert mazebot.solve(CLOSED, "explorer").outcome == "no_exit"


@pytest.mark.parametrize("goal", [None, (0, 0)])
def test_it_always_arrives_and_walks_less_than_tremaux_over_many_mazes(goal):
    steps = {"explorer": 0, "tremaux": 0}
    for seed in range(60):
        generator = ("backtracker", "kruskal", "prim")[seed % 3]
        maze = mazebot.generate(9, 8, seed=seed, braid=seed % 4 / 4, generator=generator)
        for name in steps:
            solution = mazebot.solve(maze, name, goal=goal, seed=seed)
            assert solution.outcome == "solved"
            steps[name] += solution.steps
    assert steps["explorer"] < 0.7 * steps["tremaux"]
