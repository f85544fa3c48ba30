"""Drawings whose walls are the light shade, or whose floor is painted over."""

import numpy as np
import pytest
from PIL import Image, ImageDraw

from mazebot import generate, solve
from mazebot.maze.cells.grid import Heading
from mazebot.maze.cells.lattice import as_ink
from mazebot.maze.pictures.ink import Ink
from mazebot.maze.pictures.own_pixels import if_plainly_right
from tests.maze.pictures.test_other_readings import read


def with_doors(doors, seed=1):
    maze = generate(11, 9, seed=seed)
    maze.close_outer_wall()
    if doors:
        maze.remove_wall((0, 0), Heading.NORTH)
        maze.remove_wall((10, 8), Heading.SOUTH)
    return maze


def in_colours(maze, wall, ink, paper, margin):
    walls = np.pad(as_ink(maze, 16, wall), margin)
    image = Image.new("RGB", walls.shape[::-1], paper)
    image.paste(ink, mask=Image.fromarray(walls))
    return image


def assert_has_the_walls_of(maze, image):
    found = read(image)
    assert np.array_equal(found.horizontal, maze.horizontal)
    assert np.array_equal(found.vertical, maze.vertical)
    route = solve(found, "wave").route
    assert (route[0], route[-1]) == ((0, 0), (10, 8))


@pytest.mark.parametrize("margin", [0, 8, 30])
@pytest.mark.parametrize("wall", [6, 8, 10])
@pytest.mark.parametrize("doors", [True, False])
def test_wide_light_walls_on_a_dark_page_are_the_walls(doors, wall, margin):
    maze = with_doors(doors)
    assert_has_the_walls_of(maze, in_colours(maze, wall, "white", "black", margin))


def test_red_walls_with_white_posts_on_black_are_one_wall():
    maze = with_doors(True)
    image = in_colours(maze, 4, "red", "black", 20)
    for row, column in np.ndindex(10, 12):
        left, top = 20 + 16 * column, 20 + 16 * row
        image.paste("white", (left, top, left + 4, top + 4))
    assert_has_the_walls_of(maze, image)


def test_a_search_that_is_drawn_over_most_of_the_floor_is_no_wall():
    maze = with_doors(True)
    image = in_colours(maze, 2, "black", "white", 20)
    pen = ImageDraw.Draw(image)
    for cell in [*maze.reachable()][:80]:
        for other in maze.neighbours(cell):
            pen.line([29 + 16 * number for number in (*cell, *other)], "green", 14)
    assert_has_the_walls_of(maze, image)


def test_a_route_that_never_leaves_the_rim_may_be_a_wall_and_is_not_plainly_right():
    def ink_of(maze):
        return Ink(as_ink(maze, 8, 4), np.zeros((76, 92), bool), [], [], np.s_[:, :], 1)

    maze = with_doors(True)
    assert if_plainly_right(ink_of(maze)) is not None
    maze.horizontal[1:-1, 0] = False
    maze.vertical[-1, 1:-1] = False
    maze.vertical[:-1, 1] = True
    maze.horizontal[-2, 1:] = True
    assert if_plainly_right(ink_of(maze)) is None
