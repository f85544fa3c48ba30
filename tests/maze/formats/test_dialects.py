"""Block text as courses write it, and the grids of the Moving AI benchmarks."""

import math

import numpy as np
import pytest

from mazebot import BadInputError, solve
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


@pytest.mark.parametrize(("start", "goal"), ["AB", "SF", "SE", "AF", "PG", "P.", "ab"])
def test_the_ends_have_several_names(start, goal):
    assert is_the_usual(USUAL.replace("S", start).replace("G", goal))


@pytest.mark.parametrize("floor", "_-0O")
def test_where_there_is_no_space_or_dot_another_character_is_the_floor(floor):
    assert is_the_usual(USUAL.replace("#", "X").replace(" ", floor))


def test_pacmans_ghosts_and_capsules_are_floor_and_any_of_his_dots_is_a_goal():
    maze = parse("%%%%%%%\n%PGo .%\n%.%%%%%\n%%%%%%%\n")
    assert maze.goals == {(5, 1), (1, 2)}
    assert "any one of its 2 goals" in maze.assumed["goal"]


def test_a_row_of_spaces_is_a_corridor_and_a_stray_empty_line_is_not():
    assert parse("#######\n       \n## ####\n##G####\n#######").height == 5
    assert is_the_usual(USUAL.replace("\n# #", "\n\n# #"))
    assert is_the_usual(USUAL.replace("\n", "\n\n"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("#######\n\n## ####\n##G####\n#######", "line 2: it is empty; if it is a corridor"),
        ("5 6\n - - - \n|. . F|\n   -   \n|S|. .|\n - - - \n", "not a maze|found"),
        ("7 8\nabcdefg\nhijklmn\nopqrstu\nvwxyzab\n", "not a maze"),
        (USUAL.replace("G", "B"), "found 'B'"),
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


def test_numbers_that_may_be_ends_are_not_taken_for_costs():
    text = "1,1,1,1,1,1\n1,2,0,0,0,1\n1,0,0,0,0,1\n1,0,0,0,0,1\n1,0,0,0,3,1\n1,1,1,1,1,1\n"
    with pytest.raises(BadInputError, match="line 2: the 2 in column 2 may be a cost or an end"):
        parse(text)
    assert solve(parse(text.replace("2", "S").replace("3", "G")), "wave").length == 6
    assert parse(text.replace("0", "#")).costs[1, 1] == 2
