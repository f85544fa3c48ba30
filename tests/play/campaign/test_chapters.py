"""Each trap puzzle has a solution with the fewest walls that it claims."""

from dataclasses import replace

import pytest

from mazebot.maze.cells.grid import Heading
from mazebot.play.campaign.traps import traps

TRAPS = {trap.name.partition("/")[2]: trap for trap in traps()}
N = Heading.NORTH
W = Heading.WEST
SOLUTIONS = {
    "long-way": [(1, 2, N), (0, 3, N), (1, 3, N), (1, 0, W), (1, 1, W), (1, 3, W)],
    "island": [(2, 2, N)],
    "g": [(0, 3, N), (1, 2, W)],
    "pledge": [(1, 1, N), (2, 0, W), (3, 0, W), (1, 1, W)],
    "string": [(5, 2, N), (3, 3, N), (5, 3, N)],
    "micromouse": [(3, 3, N), (4, 3, N), (4, 0, W), (4, 1, W), (4, 2, W)],
}


def with_walls(room, walls):
    maze = replace(room, horizontal=room.horizontal.copy(), vertical=room.vertical.copy())
    for *cell, side in walls:
        maze.add_wall(cell, side)
    return maze


@pytest.mark.parametrize("name", TRAPS)
def test_its_solution_earns_three_stars_and_needs_each_of_its_walls(name):
    trap = TRAPS[name]
    walls = SOLUTIONS[name]
    result = trap.tried_in(with_walls(trap.room, walls))
    assert (result.is_won, result.walls, trap.stars(result.walls)) == (True, trap.best, 3)
    for wall in walls:
        assert not trap.tried_in(with_walls(trap.room, set(walls) - {wall})).is_won


@pytest.mark.parametrize("name", TRAPS)
def test_walling_it_in_does_not_win_and_nor_do_too_many_walls(name):
    trap = TRAPS[name]
    cell = [(*trap.room.start, side) for side in Heading]
    assert not trap.tried_in(with_walls(trap.room, cell)).is_won
    stingy = replace(trap, walls=trap.best - 1)
    assert not stingy.tried_in(with_walls(trap.room, SOLUTIONS[name])).is_won


def test_more_walls_than_the_fewest_known_cost_stars():
    trap = TRAPS["pledge"]
    assert [trap.stars(trap.best + more) for more in (-1, 0, 1, 2, 3)] == [3, 3, 2, 2, 1]
