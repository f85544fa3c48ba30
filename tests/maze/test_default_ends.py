"""The ends of a closed maze that marks none."""

import pytest
from PIL import Image

from mazebot import generate
from mazebot.maze.cells.lattice import as_ink
from tests.maze.pictures.test_other_readings import read


@pytest.mark.parametrize(
    ("has_a_room", "start", "goals"),
    [(True, (0, 15), {(7, 7), (7, 8), (8, 7), (8, 8)}), (False, (0, 0), {(15, 15)})],
)
def test_a_contests_maze_is_known_by_its_size_and_its_room(has_a_room, start, goals):
    maze = generate(16, 16, seed=2, braid=1)
    maze.close_outer_wall()
    if has_a_room:
        maze.horizontal[7:10, 7:9] = [[True, False], [False, False], [True, True]]
        maze.vertical[7:9, 7:10] = [True, False, True]
    found = read(Image.fromarray(~as_ink(maze, 20, 2)))
    assert (found.start, found.goals) == (start, goals)
