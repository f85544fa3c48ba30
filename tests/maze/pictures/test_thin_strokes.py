"""A printed maze that someone has written on."""

import numpy as np
import pytest
from PIL import Image, ImageDraw

from mazebot import BadInputError, generate, solve
from mazebot.maze.cells.grid import Heading
from mazebot.maze.cells.lattice import as_ink
from tests.maze.pictures.drawing import read
from tests.maze.pictures.test_photographs import photographed


def worksheet(braid):
    """Return a maze, and a photograph of it with a stroke across each door and along the route."""
    maze = generate(9, 7, seed=5, braid=braid)
    maze.close_outer_wall()
    maze.remove_wall((1, 0), Heading.NORTH)
    maze.remove_wall((7, 6), Heading.SOUTH)
    route = solve(maze, "wave", start=(1, 0), goal=(7, 6)).route
    page = Image.fromarray(~np.pad(as_ink(maze, 50, 11), 91)).convert("RGB")
    pen = ImageDraw.Draw(page)
    middles = [(122 + 50 * column, 122 + 50 * row) for column, row in route]
    pen.line(middles[1:-1], "#333", 2)
    for (x, y), out in ((middles[0], -26), (middles[-1], 26)):
        pen.line([x - 25, y + out, x + 25, y + out], "#333", 2)
    return route, photographed(page)


def test_pencil_is_no_wall_beside_much_thicker_ones():
    route, photograph = worksheet(braid=0)
    assert solve(read(photograph), "wave").route == route


def test_in_a_maze_with_loops_a_thin_stroke_may_be_a_wall():
    _, photograph = worksheet(braid=0.5)
    with pytest.raises(BadInputError):
        solve(read(photograph), "wave")
