import numpy as np
import pytest

from mazebot import BadInputError, generate
from mazebot.maze.formats.micromouse import render


def loops(maze):
    passages = sum(len(maze.neighbours(cell)) for cell in maze.cells()) // 2
    return passages - (maze.width * maze.height - 1)


@pytest.mark.parametrize("seed", range(20))
def test_an_unbraided_maze_is_a_tree_with_one_exit_and_an_inner_start(seed):
    maze = generate(3 + seed % 5, 3 + seed // 3, seed=seed)
    assert len(list(maze.reachable())) == maze.width * maze.height
    assert loops(maze) == 0
    assert len(maze.exits()) == 1
    assert maze.start not in {cell for cell, _ in maze.rim()}


@pytest.mark.parametrize("seed", range(20))
def test_braiding_makes_islands_but_leaves_no_bare_post(seed):
    maze = generate(6, 6, seed=seed, braid=0.5)
    assert loops(maze) > 0
    across, down = maze.horizontal[1:-1], maze.vertical[:, 1:-1]
    assert np.all(across[:, :-1] | across[:, 1:] | down[:-1] | down[1:])


def test_a_seed_gives_this_maze_on_every_platform():
    assert render(generate(4, 3, seed=7, braid=0.5)).splitlines() == [
        "o---o---o---o---o",
        "|               |",
        "o   o---o   o   o",
        "|   | S     |   |",
        "o   o   o---o   o",
        "|               |",
        "o---o   o---o---o",
    ]


@pytest.mark.parametrize(
    "options", [{"width": 1}, {"height": 1001}, {"braid": 2}, {"seed": -1}, {"generator": "x"}]
)
def test_bad_options_are_named(options):
    with pytest.raises(BadInputError, match=next(iter(options))):
        generate(**{"width": 5, "height": 5} | options)
