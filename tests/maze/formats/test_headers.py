"""The size and the ends that stand beside a maze, and the headings of several mazes."""

import pytest

from mazebot import BadInputError, generate, solve
from mazebot.maze.files import parse
from mazebot.maze.writing import as_text
from tests.maze.formats.test_blocks import ROWS, USUAL

UNMARKED = USUAL.replace("S", " ").replace("G", " ")


@pytest.mark.parametrize("size", ["5\n7\n", "7 5\n", "5,7\n"])
@pytest.mark.parametrize("rows", [USUAL.replace("#", "X"), "\n".join(map(str, ROWS))])
def test_a_size_above_the_maze_is_no_row(size, rows):
    assert parse(size + rows).solid.tolist() == parse(rows).solid.tolist()


@pytest.mark.parametrize("ends", ["1 1\n5 3\n", "1 1\n3 5\n"])
def test_ends_in_a_header_are_taken_if_they_fit_in_one_way(ends):
    maze = parse("7 5\n" + ends + "\n".join(map(str, ROWS)))
    assert (maze.start, maze.goals) == ((1, 1), {(5, 3)})


@pytest.mark.parametrize("layout", ["1,1\n5,3\n{}", "{}\n1 1\n5 3\n"])
def test_ends_beside_a_table_need_no_size(layout):
    maze = parse(layout.format("\n".join(map(str, ROWS))))
    assert (maze.height, maze.start, maze.goals) == (5, (1, 1), {(5, 3)})


def test_ends_in_a_header_that_fit_in_two_ways_must_be_given():
    maze = parse("7 5\n1 1\n3 1\n" + "\n".join(map(str, ROWS)))
    with pytest.raises(BadInputError, match="fit more than one pair of cells"):
        solve(maze, "wave")
    assert solve(maze, "wave", start=(1, 1), goal=(3, 1)).length == 6


def test_ends_in_a_header_may_fit_in_two_ways_that_join_the_same_cells():
    maze = parse("5,5\n3,1\n1,3\nXXXXX\nX000X\nX0XXX\nX000X\nXXXXX\n")
    assert {maze.start, *maze.goals} == {(3, 1), (1, 3)}


@pytest.mark.parametrize("ends", ["Start,5,3,,\nGoal,1,1,,\n", "EXIT: (1, 1)\nEntry: (5, 3)\n"])
@pytest.mark.parametrize("is_a_table", [True, False])
def test_ends_in_a_header_may_be_named(ends, is_a_table):
    rows = [",".join(map(str, row)) for row in ROWS]
    if not is_a_table:
        rows = [row.translate(str.maketrans("01", ".#", ",")) for row in rows]
    maze = parse(ends + "\n".join(rows))
    assert (maze.start, maze.goals) == ((5, 3), {(1, 1)})


@pytest.mark.parametrize("line", ["pos 3 1", "Start: (3, 1)", "POSITION = 1,3"])
def test_a_start_may_be_named_alone(line):
    rows = ["#######", "#.....#", "#####.#", "#####.#", "#####.#"]
    maze = parse("\n".join([line, *rows]))
    assert (maze.start, solve(maze, "wave").length) == ((3, 1), 5)


def test_a_named_goal_joins_a_marked_start_and_moves_no_mark():
    maze = parse("Start: 5,1\nGoal: 5,3\n" + USUAL.replace("G", " "))
    assert (maze.start, maze.goals) == ((1, 1), {(5, 3)})


def test_ends_in_a_wall_are_not_replaced_by_the_corners():
    with pytest.raises(BadInputError, match="put one in a wall"):
        solve(parse("5 7\n1 1\n6 0\n" + UNMARKED), "wave")


def test_a_contest_keeps_its_own_start_whatever_its_caption_counts_from():
    maze = generate(16, 16, seed=1)
    maze.close_outer_wall()
    text = as_text(maze, "micromouse").replace("S", " ").replace("G", " ")
    assert parse("Start: 0,0\nGoal: 7,7\n" + text).start == (0, 15)
    assert solve(parse("Start: 1,1\nGoal: 8,8\n" + text), "wave").route[0] == (0, 15)
    with pytest.raises(BadInputError, match="a contest counts from the bottom"):
        solve(parse("Start: 0,0\nGoal: 15,15\n" + text), "wave")


@pytest.mark.parametrize("heading", ["5 7", "7,5", "Maze 1", "LABIRINTO 5 7"])
def test_a_file_of_several_mazes_is_named_as_that(heading):
    with pytest.raises(BadInputError, match="line 8: another maze begins here"):
        parse(f"{heading}\n{USUAL}\n{heading}\n{USUAL}")


def test_a_damaged_maze_under_a_heading_is_not_several():
    with pytest.raises(BadInputError, match="line 4: 6 cells wide"):
        parse("Maze 1\n" + USUAL.replace("# # # #", "# # ##"))


def test_points_under_a_size_are_no_costs():
    with pytest.raises(BadInputError, match="a list of points"):
        parse("5 5\n2 3\n1 2\n")
    assert solve(parse("1 5\n2 3\n1 2\n"), "dijkstra").cost == 5


def test_a_size_may_have_a_legend_after_it():
    rows = "XSXXXXXXXXXXXXXX\nX              X\nXXXXXXXXXXXXXXEX\n"
    assert solve(parse("3 16 X O E S\n" + rows), "wave").length == 15
