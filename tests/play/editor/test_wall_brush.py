"""Changing the walls of a maze that is being watched."""

import numpy as np

from mazebot import load
from mazebot.maze.cells.grid import Heading
from mazebot.maze.generate.generators import boxed
from mazebot.play.editor.wall_brush import has_wall_at, with_wall_at


def test_a_thin_wall_is_added_and_removed_in_a_copy():
    empty = boxed(3, 3)
    spot = 1.05 + 0.5j
    walled = with_wall_at(empty, spot, True)
    assert walled.has_wall((0, 0), Heading.EAST)
    assert has_wall_at(empty, spot) is False
    assert with_wall_at(walled, spot, True) is walled
    assert has_wall_at(with_wall_at(walled, spot, False), spot) is False


def test_no_wall_goes_on_a_post_in_the_middle_of_a_cell_or_in_a_tower():
    assert has_wall_at(boxed(3, 3), 1 + 1j) is None
    assert has_wall_at(boxed(3, 3), 1.5 + 1.5j) is None
    assert has_wall_at(load("tower"), 1 + 0.5j) is None


def test_a_block_fills_its_cell_but_not_the_start():
    maze = load("terrain")
    blocked = with_wall_at(maze, 2.5 + 0.5j, True)
    assert np.argwhere(blocked.solid != maze.solid).tolist() == [[0, 2]]
    assert has_wall_at(maze, complex(*maze.start) + 0.5 + 0.5j) is None
