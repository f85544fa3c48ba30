"""The walls and the floor of block text as courses write it, and the Moving AI grids."""

import math

import numpy as np
import pytest

from mazebot import BadInputError, generate, solve
from mazebot.maze.cells.lattice import as_blocks
from mazebot.maze.files import parse
from mazebot.maze.writing import as_text

USUAL = "#######\n#S#   #\n# # # #\n#   #G#\n#######\n"


def is_the_usual(text):
    return as_text(parse(text), "blocks") == as_text(parse(USUAL), "blocks")


@pytest.mark.parametrize("wall", "#*%@+XxW=$&B01\N{BLACK SQUARE}")
@pytest.mark.parametrize("floor", " .")
def test_any_one_character_is_the_wall(wall, floor):
    text = USUAL.replace("#", wall).replace(" ", floor)
    assert is_the_usual(text)
    assert is_the_usual(f"A small maze\n5 7\n\n{text}\nGood luck")
    assert is_the_usual("\n".join(" ".join(row) for row in text.split("\n")))


@pytest.mark.parametrize("floor", "_-0O")
def test_where_there_is_no_space_or_dot_another_character_is_the_floor(floor):
    assert is_the_usual(USUAL.replace("#", "X").replace(" ", floor))


def test_a_row_of_spaces_is_a_corridor_and_a_stray_empty_line_is_not():
    assert parse("#######\n       \n## ####\n##G####\n#######").height == 5
    assert is_the_usual(USUAL.replace("\n# #", "\n\n# #"))
    assert is_the_usual(USUAL.replace("\n", "\n\n"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("#######\n\n## ####\n##G####\n#######", "line 2: it is empty; if it is a corridor"),
        ("7 8\nabcdefg\nhijklmn\nopqrstu\nvwxyzab\n", "not a maze"),
        (USUAL.replace("G", " ").replace("S", "B"), "line 2: found 'B'"),
        (USUAL.replace("G", " ").replace("S", "2").replace(" ", "0").replace("#", "1"), "'2'"),
        (USUAL.replace("G", "c").replace("S", "c"), "line 2: found 'c'"),
        (USUAL.replace("G", "a").replace("S", "a"), "line 4: a second a"),
        (USUAL.replace("# # #", "#A# #"), "found 'A'"),
        ("type octile\nheight 2\nwidth 2\nmap\n..\n", "says 2x2, and 1 rows"),
        ("type octile\nheight 1\nwidth 2\nmap\n.?\n", "line 5: found '?'"),
        ("type octile\nheight 99999\nwidth 2\nmap\n", "larger than 4096"),
    ],
)
def test_what_is_unclear_is_refused(text, cause):
    with pytest.raises(BadInputError, match=cause):
        parse(text)


def test_a_moving_ai_grid_has_no_exits_or_marks_and_no_corner_is_cut():
    maze = parse("type octile\nheight 3\nwidth 4\nmap\n.T.S\nG..@\nW...\n")
    assert (maze.start, maze.ends(), maze.solid.sum()) == ((0, 0), {(3, 2)}, 3)
    assert solve(maze, "a-star", diagonal=True).cost == pytest.approx(3 + math.sqrt(2))


def test_spaces_between_cells_leave_the_dash_free_to_be_floor():
    assert is_the_usual("\n".join(" ".join(row) for row in USUAL.replace(" ", "-").split("\n")))


ROWS = [
    [1] * 7,
    [1, 0, 1, 0, 0, 0, 1],
    [1, 0, 1, 0, 1, 0, 1],
    [1, 0, 0, 0, 0, 0, 1],
    [1] * 7,
]


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(map(str, ROWS)),
        str(ROWS).replace("], ", "],\n "),
        str(np.array(ROWS)),
        str(ROWS).replace("], ", "],\n").replace("[", "{").replace("]", "}") + ";",
    ],
)
def test_a_matrix_may_be_printed_as_lists(text):
    assert parse(text).solid.tolist() == ROWS


NUMBERED = "1,1,1,1,1,1\n1,2,0,0,0,1\n1,0,0,0,0,1\n1,0,0,0,0,1\n1,0,0,0,3,1\n1,1,1,1,1,1\n"


def test_two_other_numbers_within_walls_of_1_are_the_ends():
    maze = parse(NUMBERED)
    assert (maze.start, maze.goals, solve(maze, "wave").length) == ((1, 1), {(4, 4)}, 6)
    assert parse(NUMBERED.replace("0", "#")).costs[1, 1] == 2


@pytest.mark.parametrize(
    "text",
    [
        NUMBERED.replace("3", "2"),
        NUMBERED.replace("3", "G"),
    ],
)
def test_numbers_that_may_be_ends_are_not_taken_for_costs(text):
    with pytest.raises(BadInputError, match="line 2: the 2 in column 2 may be a cost or an end"):
        parse(text)


def test_two_other_numbers_are_the_ends_without_an_outer_wall_too():
    maze = parse("2,1,0,0,0\n0,1,3,1,0\n0,1,1,1,0\n0,1,0,1,0\n0,0,0,0,0\n")
    assert (maze.start, maze.goals, solve(maze, "wave").length) == ((0, 0), {(2, 1)}, 15)


@pytest.mark.parametrize(
    "text", [". . S .\n# . # #\n. G # .\n", "..o.\n#.##\n.*#.\n", "00A0\n1011\n0B10\n"]
)
def test_a_first_row_without_a_wall_is_not_skipped_as_a_title(text):
    assert solve(parse(text), "wave").route == [(2, 0), (1, 0), (1, 1), (1, 2)]


@pytest.mark.parametrize(("wall", "floor"), ["⬛⬜", "▓░", "#0", "WR", "-*", "-O", "OX", ". "])
def test_the_outer_wall_shows_which_of_two_characters_is_the_wall(wall, floor):
    assert is_the_usual(USUAL.replace("#", wall).replace(" ", floor))


@pytest.mark.parametrize("separator", [",", ";", "\t", ", "])
@pytest.mark.parametrize("floor", [".", "O"])
def test_a_spreadsheet_of_letters_is_block_text(separator, floor):
    rows = USUAL.replace("#", "W").replace(" ", floor).split()
    assert is_the_usual("\r\n".join(map(separator.join, rows)))
    assert is_the_usual("".join(separator.join(row) + separator + "\n" for row in rows))


def test_a_spreadsheets_empty_cells_are_floor():
    rows = USUAL.replace("#", "W").splitlines()
    assert is_the_usual("\n".join(",".join(row).replace(" ", "") for row in rows))


def test_a_size_with_the_mazes_characters_after_it_is_a_title():
    assert is_the_usual("5x7# o12\n" + USUAL)
    assert is_the_usual("5x7\n" + USUAL.replace("#", "1").replace(" ", "0"))


OPEN = ["...#..#", "##.#.##", "......#", "#.###.#", "#.#...#", "#.#.#.."]


@pytest.mark.parametrize(("wall", "floor"), ["X*", "*X", "-*", "*-", "QR", "RQ"])
def test_without_an_outer_wall_the_floor_is_what_joins_the_corners(wall, floor):
    maze = parse("\n".join(OPEN).translate(str.maketrans("#.", wall + floor)))
    assert maze.solid.tolist() == [[cell == "#" for cell in row] for row in OPEN]


def test_the_floor_is_what_the_marks_stand_on():
    maze = parse("**#**\n*****\n----*\n*****\n**$**\n")
    assert solve(maze, "wave").length == 8
    assert maze.assumed["legend"] == "'-' is taken as a wall, and '*' as floor"


def test_a_barrier_that_looks_like_a_wall_stays_one_where_it_leaves_no_route():
    assert solve(parse("SOXOO\nOOXOO\nOOXOG\n"), "wave").outcome == "no_exit"


def test_a_path_drawn_in_walls_is_not_taken_for_an_obstacle():
    with pytest.raises(BadInputError, match="cannot tell what it is"):
        parse("ooooooo\n@###ooo\nooo###%\nooooooo\n")


def test_cells_joined_by_dashes_and_bars_are_floor():
    assert solve(parse("#######\n#S-O-O#\n#####|#\n#E-O-O#\n#######\n"), "wave").length == 10


def test_a_free_rim_of_spaces_is_not_cropped_as_an_indent():
    rows = ["       * ", "  * **** ", "  *S*  * ", "  ***   E", "       * "]
    assert solve(parse("\n".join(rows)), "wave").length == 16


def test_an_exit_that_an_editor_has_trimmed_is_restored():
    maze = parse("#######\n#S#####\n#   #\n###   #\n#######\n")
    assert (maze.ends(), solve(maze, "wave").length) == ({(6, 2)}, 8)


def test_a_ragged_right_side_is_filled_with_floor():
    maze = parse("#######\n#S #\n## ##\n#    #\n####G\n")
    assert (maze.width, solve(maze, "wave").length) == (7, 6)


def test_a_spreadsheet_of_lines_is_a_line_drawing():
    text = "+--+--+\n|S |G |\n+  +  +\n|     |\n+--+--+\n"
    maze = parse("\n".join(",".join(row) for row in text.splitlines()))
    assert (maze.solid, solve(maze, "wave").length) == (None, 3)


def test_dashes_for_floor_between_letters_are_no_row_of_posts():
    assert solve(parse("My maze\ns--x--x \nx--x--x\nx-----x\nx--x--e\n"), "wave").length == 9


def test_two_like_numbers_in_the_outer_wall_are_the_ends():
    maze = parse("1,1,1,1,1,1\n3,0,0,0,0,1\n1,0,1,1,0,1\n1,0,0,0,0,3\n1,1,1,1,1,1\n")
    assert (maze.start, maze.goals) == ((0, 1), {(5, 3)})


def test_pairs_of_bits_are_no_costs():
    with pytest.raises(BadInputError, match="bits for a cell's walls"):
        parse("01,11,10\n11,01,10\n10,10,11\n")


def test_a_last_column_of_spaces_is_floor_where_there_is_no_outer_wall():
    assert solve(parse("# ## \nS #  \n#    \n#  # \n  #G \n"), "wave").length == 8


def test_two_openings_on_the_right_may_both_be_trimmed():
    rows = ["#######", "#   #", "# # # #", "# #   #", "# #####", "#    ", "#######"]
    assert solve(parse("\n".join(rows)), "wave").length == 18


def test_characters_in_a_frame_are_cells_and_a_branching_line_is_no_route():
    text = "+-----+\n|S**G |\n| *   |\n|     |\n+-----+\n"
    assert solve(parse(text.replace("*", " ")), "wave").length == 3
    with pytest.raises(BadInputError, match="found '\\*'"):
        parse(text)


@pytest.mark.parametrize("line", ['"{}",', "    '{}',", 'rows[1] = "{}";', '"{}" +'])
def test_the_rows_may_be_a_programs_strings(line):
    assert is_the_usual("\n".join(["maze = [", *map(line.format, USUAL.splitlines()), "]"]))


def test_a_maze_with_no_wall_at_the_top_and_the_left_runs_from_corner_to_corner():
    walls = as_blocks(generate(9, 9, seed=2)).solid[1:, 1:].copy()
    walls[-1] = True
    walls[:, -1] = True
    maze = parse("\n".join("".join(np.where(row, "#", ".")) for row in walls))
    assert (maze.start, maze.goals) == ((0, 0), {(16, 16)})


def test_uprights_side_by_side_are_blocks_and_so_are_the_lines_across():
    assert is_the_usual("_______\n|S|   |\n| | _ |\n|   |G|\n|||__||\n")
