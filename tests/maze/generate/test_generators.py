import zlib
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from scipy import ndimage

from mazebot import BadInputError, generate, solve
from mazebot.core.geometry import rectangle
from mazebot.maze.cells.grid import Maze
from mazebot.maze.floor.floor_plan import FloorPlan
from mazebot.maze.formats.micromouse import render
from mazebot.maze.generate.carving import GENERATORS


def loops(maze):
    passages = sum(len(maze.neighbours(cell)) for cell in maze.cells()) // 2
    return passages - (maze.width * maze.height - 1)


@pytest.mark.parametrize("generator", GENERATORS)
@pytest.mark.parametrize("seed", range(0, 20, 3))
def test_an_unbraided_maze_is_a_tree_with_one_exit_and_an_inner_start(generator, seed):
    maze = generate(3 + seed % 5, 3 + seed // 3, generator=generator, seed=seed)
    assert len(list(maze.reachable())) == maze.width * maze.height
    assert loops(maze) == 0
    assert len(maze.exits()) == 1
    assert maze.start not in {cell for cell, _ in maze.rim()}


@pytest.mark.parametrize("generator", GENERATORS)
@pytest.mark.parametrize("seed", range(5))
def test_braiding_makes_islands_but_leaves_no_bare_post(generator, seed):
    maze = generate(6, 6, generator=generator, seed=seed, braid=0.5)
    assert loops(maze) > 0
    across = maze.horizontal[1:-1]
    down = maze.vertical[:, 1:-1]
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


@pytest.mark.parametrize(
    ("generator", "checksum"),
    [
        ("backtracker", 2758134136),
        ("kruskal", 3366345151),
        ("prim", 2986476723),
        ("wilson", 3610493906),
        ("division", 2746381991),
    ],
)
def test_no_release_or_platform_changes_a_seeds_maze(generator, checksum):
    maze = generate(23, 17, generator=generator, seed=2**40 + 1, braid=0.3)
    assert zlib.crc32(render(maze).encode()) == checksum


def test_wilson_makes_each_of_the_fifteen_mazes_of_six_cells_equally_often():
    mazes = (generate(3, 2, generator="wilson", seed=seed) for seed in range(3000))
    counts = Counter((*maze.horizontal[1], *maze.vertical[:, 1:-1].flat) for maze in mazes)
    assert len(counts) == 15
    assert sum((count - 200) ** 2 / 200 for count in counts.values()) < 36  # chi-squared, p = 0.001


@pytest.mark.parametrize("generator", ["backtracker", "kruskal", "prim", "wilson"])
@pytest.mark.parametrize("across", [3, 7, 12])
def test_a_round_maze_has_a_way_out_that_a_robot_fits_through(generator, across):
    maze = generate(across, across, generator=generator, shape="round", seed=across)
    too_narrow = ndimage.distance_transform_edt(~maze.solid) * maze.floor_plan.resolution < 0.19
    roomy = Maze.of_blocks(np.pad(too_narrow, 20)).between(np.add(maze.start, 20))
    assert solve(roomy, "wave").outcome == "solved"
    assert maze.floor_plan.walls.extent[1].real == pytest.approx(
        0.45 + (across - 1) // 2 / 2, abs=0.1
    )


@pytest.mark.parametrize("seed", range(20))
def test_a_ring_of_thin_boards_has_no_pinhole_on_the_grid(seed):
    rng = np.random.default_rng(seed)
    corners = rng.uniform(0.5, 3) * np.exp(2j * np.pi * np.linspace(0, 1, rng.integers(6, 60)))
    boards = [
        (a + b) / 2 + rectangle(abs(b - a), 0.01) * (b - a) / abs(b - a)
        for a, b in pairwise(corners)
    ]
    floor_plan = FloorPlan.of_outlines(boards, margin=0.1)
    regions, _ = ndimage.label(~floor_plan.blocked)
    assert regions[0, 0] != regions[floor_plan.cell_at(0)[::-1]]
