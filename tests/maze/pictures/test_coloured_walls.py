"""Coloured lines, which may be walls, a drawn route or the lines of squared paper."""

import numpy as np
import pytest
from PIL import Image, ImageDraw

from mazebot import BadInputError, generate, solve
from mazebot.maze.cells.grid import Maze
from mazebot.maze.cells.lattice import as_ink
from tests.maze.pictures.drawing import as_jpeg, read
from tests.maze.pictures.test_photographs import ROUTE, photographed
from tests.maze.pictures.test_pictures import MAZE, assert_is_the_maze, drawn


def with_inner_walls_in(colour, margin=20):
    """Return the maze with a black outer wall, and the walls of its middle in another colour."""
    image = drawn(3, 27, margin)
    box = (margin + 60, margin + 30, margin + 300, margin + 240)
    image.paste(drawn(3, 27, margin, colour).crop(box), box)
    return image


@pytest.mark.parametrize("colour", ["red", "lime", "blue", "yellow", "cyan", "darkgrey"])
@pytest.mark.parametrize("saved", [Image.Image.copy, as_jpeg])
def test_walls_of_a_second_colour_are_walls(colour, saved):
    assert_is_the_maze(read(saved(with_inner_walls_in(colour))))


@pytest.mark.parametrize("colour", ["red", "gold"])
def test_coloured_walls_in_a_photograph_are_walls(colour):
    assert solve(read(photographed(with_inner_walls_in(colour, 60))), "wave").route == ROUTE


def test_marks_are_found_among_walls_of_their_own_colour():
    image = with_inner_walls_in("red")
    for (x, y), colour in (((66, 66), "green"), ((186, 156), "red")):
        ImageDraw.Draw(image).ellipse([x - 8, y - 8, x + 8, y + 8], colour)
    maze = read(image)
    assert (maze.start, maze.goals) == ((1, 1), {(5, 4)})
    assert np.array_equal(maze.vertical, MAZE.vertical)


@pytest.mark.parametrize("colour", ["red", "orange", "darkgrey"])
def test_a_drawn_route_is_no_wall(colour):
    image = drawn(3, 27)
    ImageDraw.Draw(image).line([(36 + 30 * x, 36 + 30 * y) for x, y in ROUTE], colour, 3)
    assert_is_the_maze(read(image))


@pytest.mark.parametrize("colour", ["darkgrey", "dodgerblue"])
def test_the_lines_of_squared_paper_are_neither_walls_nor_marks(colour):
    paper = Image.new("RGB", drawn(3, 27, 0).size, "white")
    paper.paste(colour, mask=Image.fromarray(as_ink(Maze.all_walls(12, 9), 30, 3)))
    paper.paste("black", mask=Image.fromarray(as_ink(MAZE, 30, 3)))
    assert_is_the_maze(read(paper))


def test_a_coloured_line_that_bars_the_only_way_is_refused():
    image = drawn(3, 27)
    ImageDraw.Draw(image).rectangle([200, 23, 202, 289], "orange")
    with pytest.raises(BadInputError, match="lines may be walls"):
        read(image)


def test_no_exit_is_not_answered_if_only_coloured_lines_bar_the_way():
    image = drawn(3, 27)
    image.paste(drawn(3, 27, ink="orange").crop((0, 100, 403, 200)), (0, 100))
    ImageDraw.Draw(image).rectangle([20, 140, 382, 142], "orange")
    with pytest.raises(BadInputError, match="lines may be walls"):
        read(image.rotate(3, Image.BICUBIC, expand=True, fillcolor="white"))


def test_a_goal_in_the_colour_of_the_walls_is_not_taken_for_no_exit():
    image = Image.new("RGB", drawn(3, 27, 0).size, "white")
    image.paste("red", mask=Image.fromarray(as_ink(generate(12, 9, seed=1), 30, 3)))
    pen = ImageDraw.Draw(image)
    pen.rectangle([0, 0, image.width - 1, image.height - 1], None, "red", 3)
    pen.ellipse([38, 38, 54, 54], "lime")
    pen.ellipse([158, 128, 174, 144], "red")
    assert read(image).goals == {(5, 4)}
    pen.ellipse([218, 128, 234, 144], "red")
    with pytest.raises(BadInputError, match="only its start is marked"):
        solve(read(image), "wave")
