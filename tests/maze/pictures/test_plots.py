"""A matrix as a program plots it: blocks of two colours, between axes or on a bare page."""

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

from mazebot import generate, solve
from mazebot.maze.cells.grid import Heading
from mazebot.maze.cells.lattice import as_blocks
from mazebot.maze.files import parse
from mazebot.maze.pictures.plots.plotted_maze import of_plot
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


def with_paint(page, tiles, colour):
    for tile in tiles:
        first, last = np.rint(CORNER + np.array([tile, np.add(tile, 1)]) * SIDE)
        ImageDraw.Draw(page).rectangle([*first, *(last - 1)], colour)
    return page


def with_tiles(page, ends=ENDS):
    return with_paint(with_paint(page, ends[:1], "#595959"), ends[1:], "#a6a6a6")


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


@pytest.mark.parametrize("scheme", SCHEMES)
def test_the_axes_are_the_outer_wall_where_a_matrix_has_none(scheme):
    maze = read(plotted(WALLS[:-1, :-1], scheme))
    assert np.array_equal(maze.solid, WALLS[:-1, :-1])
    assert (maze.start, maze.ends()) == ((1, 1), {(17, 13)})


@pytest.mark.parametrize("has_axes", [True, False])
@pytest.mark.parametrize("scheme", SCHEMES)
def test_a_painted_route_is_floor_however_light_or_dark(scheme, has_axes):
    route = solve(as_blocks(CLOSED), "wave", start=ENDS[0], goal=ENDS[1]).route
    page = with_paint(plotted(WALLS, scheme, has_axes=has_axes), route, "#3399ff")
    assert solve(read(with_dots(page)), "wave").route == ROUTE


def test_walls_of_a_second_colour_are_not_taken_for_paint():
    inner = [(x, y) for y, x in np.argwhere(WALLS) if 6 < x < 11 and 0 < y < len(WALLS) - 1]
    page = with_dots(with_paint(plotted(WALLS, "binary"), inner, "#3399ff"))
    assert of_plot(np.asarray(page)) is None


@pytest.mark.parametrize("width", [1, 2])
def test_the_outlines_of_tiles_in_a_window_are_no_walls(width):
    page = Image.new("RGB", (20 * 19 + 4, 20 * 15 + 70), "#2b2b2b")
    pen = ImageDraw.Draw(page)
    pen.text((20, 8), "Maze", "silver")
    marks = dict(zip(ENDS, ("lime", "red"), strict=True))
    for (y, x), is_wall in np.ndenumerate(WALLS):
        colour = marks.get((x, y), "gray" if is_wall else "black")
        pen.rectangle([2 + 20 * x, 30 + 20 * y, 21 + 20 * x, 49 + 20 * y], "gray")
        pen.rectangle([2 + 20 * x + width, 30 + 20 * y + width, 21 + 20 * x, 49 + 20 * y], colour)
    assert solve(read(page), "wave").route == ROUTE


def test_a_goal_that_is_too_small_to_see_does_not_make_it_a_maze_with_no_exit():
    page = plotted(WALLS, "viridis")
    pen = ImageDraw.Draw(page)
    pen.circle(middle(ENDS[0]), 5, "green")
    pen.circle(middle(ENDS[1]), 1, "red")
    assert of_plot(np.asarray(page)) is None


def test_a_border_round_the_board_shuts_no_door():
    walls = WALLS.copy()
    walls[0, 1] = walls[-1, -2] = False
    page = Image.fromarray(~walls).convert("RGB").resize((4 * 19, 4 * 15), Image.NEAREST)
    for width, colour in [(1, "#555"), (1, "silver"), (9, "#555")]:
        page = ImageOps.expand(page, width, colour)
    route = solve(read(page), "wave").route
    assert route == solve(CLOSED, "wave", start=(0, 0), goal=(8, 6)).route
    assert read(page).entrance()


def test_one_visited_tile_beside_a_painted_route_is_floor():
    route = solve(as_blocks(CLOSED), "wave", start=ENDS[0], goal=ENDS[1]).route
    visited = next((x, y) for y, x in np.argwhere(~WALLS) if (x, y) not in route)
    page = with_paint(plotted(WALLS, "gray"), route, "orange")
    for tile, colour in zip([*ENDS, visited], ["lime", "red", "lightblue"], strict=True):
        with_paint(page, [tile], colour)
    assert solve(read(page), "wave").route == ROUTE
