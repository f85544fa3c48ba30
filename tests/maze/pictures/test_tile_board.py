"""Boards of tiles and fields of obstacles, as path-finding programs draw them."""

import numpy as np
import pytest
from PIL import Image, ImageDraw

from mazebot import BadInputError, generate, solve
from mazebot.maze.cells.lattice import as_blocks
from mazebot.maze.files import parse
from mazebot.maze.pictures.boards.tile_colours import of_tiles
from mazebot.maze.pictures.reading import read_picture

FIELD = [
    "S.........",
    ".####.##..",
    "....#..#..",
    "###.#..###",
    "....#.....",
    ".####.###.",
    "......#...",
    "......#..G",
]
WALLED = ["#" * 12, *(f"#{row}#" for row in FIELD), "#" * 12]
COLOURS = {"#": "black", ".": "white", "S": "lime", "G": "red"}


def board(rows, side, line=0, lines="silver", margin=0, colours=COLOURS):
    pitch = side + line
    size = [count * pitch + line for count in (len(rows[0]), len(rows))]
    image = Image.new("RGB", [length + 2 * margin for length in size], "white")
    pen = ImageDraw.Draw(image)
    pen.rectangle([margin, margin, margin + size[0] - 1, margin + size[1] - 1], lines)
    for y, x in np.ndindex(len(rows), len(rows[0])):
        left = margin + line + x * pitch
        top = margin + line + y * pitch
        pen.rectangle([left, top, left + side - 1, top + side - 1], colours[rows[y][x]])
    return image


def route_in(image):
    return solve(read_picture(np.asarray(image)), "wave").route


@pytest.mark.parametrize("rows", [FIELD, WALLED])
@pytest.mark.parametrize("lines", ["silver", "black", "dimgray"])
@pytest.mark.parametrize(("side", "line", "margin"), [(18, 3, 0), (24, 1, 40), (9, 2, 5)])
def test_the_lines_between_tiles_are_neither_walls_nor_passages(rows, lines, side, line, margin):
    assert (
        route_in(board(rows, side, line, lines, margin))
        == solve(parse("\n".join(rows)), "wave").route
    )


@pytest.mark.parametrize("side", [1, 20])
def test_marks_beyond_the_obstacles_make_the_whole_picture_a_field(side):
    assert route_in(board(FIELD, side)) == solve(parse("\n".join(FIELD)), "wave").route


def test_a_board_with_two_starts_is_not_solved():
    with pytest.raises(BadInputError, match="not plainly one start"):
        route_in(board([*FIELD[:-1], "S" + FIELD[-1][1:]], 18, 3))


@pytest.mark.parametrize("line", [0, 2])
@pytest.mark.parametrize(
    "colours",
    [
        {"#": "yellow", ".": "black"},
        {"#": "red", ".": "white", "G": "blue"},
        {"#": "#282828", ".": "#edf0fc", "S": "#00ab80"},
        {"S": "orange", "G": "purple"},
        {"S": "#404040", "G": "#808080"},
    ],
    ids=["light walls", "red walls", "a teal start", "other ends", "grey ends"],
)
def test_the_tiles_may_have_any_colours(colours, line):
    image = board(WALLED, 20, line, "gray", colours=COLOURS | colours)
    assert route_in(image) == solve(parse("\n".join(WALLED)), "wave").route


def test_a_route_and_a_search_that_are_painted_on_the_tiles_are_floor():
    rows = ["SrrRvv....", ".####.##..", "v...#..#..", *FIELD[3:]]
    paint = {"r": "#dceb71", "R": "#dceb71", "v": "#d46155"}
    image = board(rows, 46, 4, "black", colours=COLOURS | paint | {"#": "#282828"})
    assert route_in(image) == solve(parse("\n".join(FIELD)), "wave").route


def test_a_gap_at_the_end_of_a_long_wall_is_not_rounded_away():
    rows = ["#S#" + "#" * 38, *["#" + "." * 19 + "#" + "." * 19 + "#"] * 38]
    rows += ["#" + "." * 39 + "#", "#" * 39 + "G#"]
    assert len(route_in(board(rows, 10))) == 79


def test_marks_with_no_walls_are_no_maze():
    image = Image.new("RGB", (310, 310), "gray")
    for corner, colour in (((10, 10), "green"), ((230, 110), "white"), ((290, 290), "red")):
        image.paste(colour, (*corner, corner[0] + 10, corner[1] + 10))
    with pytest.raises(BadInputError, match="no maze"):
        route_in(image)


def test_white_walls_one_pixel_thick_are_told_by_their_outer_wall():
    image = board(WALLED, 1, colours=COLOURS | {"#": "white", ".": "black"})
    assert route_in(image) == solve(parse("\n".join(WALLED)), "wave").route


def test_two_dots_among_obstacles_of_any_shape_are_joined_round_them():
    image = Image.new("RGB", (400, 400), "white")
    pen = ImageDraw.Draw(image)
    pen.polygon([(150, 0), (260, 0), (230, 300), (170, 330)], "black")
    pen.polygon([(20, 250), (90, 230), (60, 340)], "black")
    pen.circle((60, 60), 10, "lime")
    pen.circle((340, 60), 10, "red")
    assert len(route_in(image)) == pytest.approx(280 + 2 * 271, abs=3)
    pen.circle((340, 360), 10, "lime")
    maze = read_picture(np.asarray(image))
    with pytest.raises(BadInputError, match="several marks of one colour"):
        solve(maze, "wave")
    assert solve(maze, "wave", start=(340, 360), goal=(340, 60)).length == 300


def test_a_few_obstacles_between_two_marks_are_a_field():
    rows = ["S.......", "....#...", "...#..#.", "..#..#..", "....#...", ".......G"]
    rows = ["." * 10, *(f".{row}." for row in rows), "." * 10]
    assert len(route_in(board(rows, 1))) == 13


def test_a_mark_may_be_a_square_of_tiles():
    rows = ["SS......", "SS.###..", "...#....", ".###.##.", "......#G", "......#."]
    assert route_in(board(rows, 18, 2))[0] in {(0, 0), (0, 1), (1, 0), (1, 1)}


def test_a_line_with_a_mark_at_each_tip_is_a_track_and_no_wall():
    image = Image.new("RGB", (64, 64), "white")
    pen = ImageDraw.Draw(image)
    pen.line([(31, 2), (31, 9), (20, 9), (20, 50), (31, 50), (31, 60)], "black")
    pen.line([(20, 30), (50, 30), (50, 10)], "black")
    pen.point((31, 1), "red")
    pen.point((31, 61), "lime")
    with pytest.raises(BadInputError, match="a track to follow"):
        read_picture(np.asarray(image))


@pytest.mark.parametrize("side", [1, 12])
@pytest.mark.parametrize("has_outer_wall", [False, True])
def test_a_painted_route_leads_through_no_light_wall(side, has_outer_wall):
    maze = generate(16, 16, generator="wilson", seed=1)
    maze.close_outer_wall()
    cells = np.where(as_blocks(maze).solid, "#", ".")
    cells[1, 1] = "S"
    cells[-2, -2] = "G"
    cells = cells if has_outer_wall else cells[1:-1, 1:-1]
    route = solve(parse("\n".join(map("".join, cells))), "wave").route
    for column, row in route[1:-1]:
        cells[row, column] = "r"
    colours = COLOURS | {"#": "white", ".": "black", "r": "blue"}
    found = read_picture(np.asarray(board(cells, side, colours=colours)))
    assert solve(found, "wave").length * (2 if found.solid is None else 1) == len(route) - 1


def test_dark_walls_round_many_sealed_cells_stay_the_walls():
    rows = [
        "Srrrrrrr......",
        "#######r######",
        "#.#.#.#r#.#.#.",
        "#######r######",
        ".......rrrrrrG",
    ]
    rows += ["########.#####", "#.#.#.##......"]
    found = of_tiles(np.asarray(board(rows, 1, colours=COLOURS | {"r": "yellow"})))
    assert np.array_equal(found.solid, np.array([*map(list, rows)]) == "#")
