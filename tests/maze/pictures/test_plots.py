"""A matrix as a program plots it: blocks of two colours, between axes or on a bare page."""

import numpy as np
import pytest
from PIL import Image, ImageChops, ImageDraw

from mazebot import generate, solve
from mazebot.maze.cells.grid import Heading
from mazebot.maze.cells.lattice import as_blocks, as_ink
from mazebot.maze.files import parse
from mazebot.maze.pictures.plot import of_plot
from tests.maze.pictures.drawing import as_jpeg, read
from tests.maze.pictures.test_tile_board import FIELD

CLOSED = generate(9, 7, seed=3)
CLOSED.close_outer_wall()
ROUTE = solve(CLOSED, "wave", start=(6, 1), goal=(2, 5)).route
ENDS = [(13, 3), (5, 11)]  # the same, in tiles
WALLS = as_blocks(CLOSED).solid
SIDE = 17.4  # pixels
CORNER = 60

# The wall's colour and the floor's
SCHEMES = {
    "binary": ("black", "white"),
    "gray": ("white", "black"),
    "viridis": ("#fde725", "#440154"),
}


def middle(tile):
    return tuple(CORNER + (np.array(tile) + 0.5) * SIDE)


def plotted(walls, scheme, *, has_axes=True):
    wall, floor = SCHEMES[scheme]
    size = tuple(round(SIDE * count) for count in walls.shape[::-1])
    board = Image.new("RGB", size, floor)
    board.paste(wall, mask=Image.fromarray(walls).resize(size))
    page = Image.new("RGB", (520, 400), "white")
    page.paste(board, (CORNER, CORNER))
    if has_axes:
        pen = ImageDraw.Draw(page)
        right, bottom = np.add(size, CORNER)
        pen.rectangle([CORNER, CORNER, right, bottom], None, "black")
        pen.text((200, 35), "Maze", "black", font_size=18)
        pen.rectangle([right + 25, CORNER, right + 42, bottom], "teal", "black")  # the colour bar
        for tile in range(0, len(walls), 2):
            x, y = middle((tile, tile))
            pen.line([x, bottom, x, bottom + 5], "black")
            pen.line([CORNER - 5, y, CORNER, y], "black")
            pen.text((CORNER - 8, y), str(tile), "black", anchor="rm")
    return page


def with_dots(page, ends=ENDS):
    for tile, colour in zip(ends, ("green", "red"), strict=True):
        ImageDraw.Draw(page).circle(middle(tile), 5, colour)
    return page


def with_tiles(page, ends=ENDS):
    for tile, colour in zip(ends, ("#595959", "#a6a6a6"), strict=False):
        x, y = middle(tile)
        ImageDraw.Draw(page).rectangle([x - 9, y - 9, x + 8, y + 8], colour)
    return page


@pytest.mark.parametrize("has_axes", [True, False])
@pytest.mark.parametrize("scheme", SCHEMES)
class TestInAnyColours:
    @pytest.mark.parametrize("marked", [with_dots, with_tiles])
    def test_its_marks_are_its_ends(self, scheme, has_axes, marked):
        maze = read(marked(plotted(WALLS, scheme, has_axes=has_axes)))
        assert solve(maze, "wave").route == ROUTE

    def test_the_axes_shut_no_door(self, scheme, has_axes):
        opened = generate(9, 7, seed=3)
        opened.close_outer_wall()
        opened.remove_wall((0, 0), Heading.WEST)
        opened.remove_wall((8, 6), Heading.EAST)
        maze = read(plotted(as_blocks(opened).solid, scheme, has_axes=has_axes))
        assert solve(maze, "wave").route == solve(CLOSED, "wave", start=(0, 0), goal=(8, 6)).route

    def test_a_wall_across_the_route_leaves_no_exit(self, scheme, has_axes):
        walls = WALLS.copy()
        column, row = np.add(ROUTE[4], ROUTE[5]) + 1
        walls[row, column] = True
        maze = read(with_dots(plotted(walls, scheme, has_axes=has_axes)))
        assert (maze.start, maze.goals) == (ROUTE[0], {ROUTE[-1]})
        assert solve(maze, "wave").outcome == "no_exit"


@pytest.mark.parametrize("scheme", SCHEMES)
@pytest.mark.parametrize("marked", [with_dots, with_tiles])
def test_a_field_of_obstacles_ends_at_its_axes(scheme, marked):
    field = parse("\n".join(FIELD))
    maze = read(marked(plotted(field.solid, scheme), [field.start, *field.goals]))
    assert solve(maze, "wave").route == solve(field, "wave").route


@pytest.mark.parametrize("saved", [as_jpeg, lambda page: page.resize((1300, 800), Image.NEAREST)])
def test_a_drawn_route_and_a_grid_are_no_walls(saved):
    page = plotted(WALLS, "viridis")
    pen = ImageDraw.Draw(page)
    pen.line([middle((2 * x + 1, 2 * y + 1)) for x, y in ROUTE], "blue", 2)
    pen.line([middle((-0.5, 5)), middle((18.5, 5))], "silver")
    assert solve(read(saved(with_dots(page))), "wave").route == ROUTE


def test_a_thin_wall_among_the_blocks_is_not_lost():
    page = with_dots(plotted(WALLS, "binary"))
    assert of_plot(np.asarray(page))
    ImageDraw.Draw(page).line([middle((0.5, 1)), middle((1.5, 1))], "black", 2)
    assert of_plot(np.asarray(page)) is None


def test_a_grey_tile_that_is_no_end_is_not_taken_for_floor():
    walls = WALLS.copy()
    walls[1, 0] = walls[-2, -1] = False
    assert of_plot(np.asarray(plotted(walls, "binary")))
    assert of_plot(np.asarray(with_tiles(plotted(walls, "binary"), ENDS[:1]))) is None


def test_letters_in_the_walls_own_colour_are_the_ends():
    page = plotted(WALLS, "binary")
    for tile, letter in zip(ENDS, "SG", strict=True):
        ImageDraw.Draw(page).text(middle(tile), letter, "black", font_size=14, anchor="mm")
    assert solve(read(page), "wave").route == ROUTE


def lines_between_axes(gap):
    """The maze in thin lines of 40 pixels a cell, within a frame that has ticks."""
    walls = np.pad(as_ink(CLOSED, 40, 2), CORNER)
    page = Image.fromarray(~walls).convert("RGB")
    pen = ImageDraw.Draw(page)
    near = CORNER - gap
    pen.rectangle([near, near, page.width - 1 - near, page.height - 1 - near], None, "black")
    for y in range(CORNER, page.height - CORNER, 70):
        pen.line([near - 5, y, near, y], "black")
        pen.text((near - 8, y), str(y), "black", anchor="rm")
    return page


def with_cells(page, colours):
    """Fill the route's cells with the colours, behind the walls."""
    paint = Image.new("RGB", page.size, "white")
    for cell, colour in zip(ROUTE, colours, strict=True):
        left, top = CORNER + 40 * np.array(cell)
        ImageDraw.Draw(paint).rectangle([left, top, left + 40, top + 40], colour)
    return ImageChops.darker(page, paint)


@pytest.mark.parametrize("gap", [0, 15, 40])
@pytest.mark.parametrize("ends", [("lightgreen", "salmon"), ("silver", "silver"), ("gray", "gray")])
def test_the_axes_round_thin_walls_are_no_walls_and_filled_cells_are_the_ends(gap, ends):
    page = with_cells(lines_between_axes(gap), [ends[0], *["white"] * (len(ROUTE) - 2), ends[1]])
    assert solve(read(page), "wave").route == ROUTE


def test_a_painted_route_between_thin_walls_is_no_field_of_obstacles():
    page = with_cells(lines_between_axes(0), ["silver", *["yellow"] * (len(ROUTE) - 2), "silver"])
    assert of_plot(np.asarray(page)) is None


@pytest.mark.parametrize("scheme", SCHEMES)
def test_the_axes_are_the_outer_wall_where_a_matrix_has_none(scheme):
    maze = read(plotted(WALLS[:-1, :-1], scheme))
    assert np.array_equal(maze.solid, WALLS[:-1, :-1])
    assert (maze.start, maze.ends()) == ((1, 1), {(17, 13)})
