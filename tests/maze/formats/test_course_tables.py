"""Tables as courses and their libraries write them: 1 for the floor, and pyamaze's."""

import numpy as np
import pytest

from mazebot import BadInputError, generate, solve
from mazebot.maze.files import parse

# The route from the bottom right goes left, up, right, up and left.
PYAMAZE = """  cell  ,E,W,N,S
"(1, 1)",1,0,0,0
"(2, 1)",1,0,0,1
"(3, 1)",1,0,1,0
"(1, 2)",0,1,0,1
"(2, 2)",0,1,1,0
"(3, 2)",0,1,0,0
"""


@pytest.mark.parametrize(
    ("text", "length"),
    [
        ("0,0,0,0,0,0,0\n1,1,1,0,1,1,0\n0,0,1,0,1,0,0\n0,1,1,1,1,1,1\n0,0,0,0,0,0,0\n", 8),
        ("1 0 0 0\n1 1 0 1\n0 1 0 0\n1 1 1 1\n", 6),
        ("1 1 0 1 1 1\n1 1 1 1 0 1\n1 0 1 1 1 1\n1 1 1 0 1 0\n0 1 1 1 1 1\n1 1 0 1 1 1\n", 10),
    ],
    ids=["in a wall of 0", "from corner to corner", "among scattered obstacles"],
)
def test_ones_that_make_the_corridors_are_the_floor(text, length):
    maze = parse(text)
    assert solve(maze, "wave").length == length
    assert "1 makes corridors" in maze.assumed["walls"]


@pytest.mark.parametrize(
    "text",
    [
        "0 0 0 0\n0 0 1 1\n0 1 1 0\n0 0 0 0\n",
        "1 0 0 0 0\n0 0 1 0 0\n0 1 1 0 1\n0 0 1 0 0\n0 0 0 0 1\n",
        "0 0 0 0 0\n0 1 1 1 0\n0 1 0 1 0\n0 1 1 1 0\n0 0 0 0 0\n",
    ],
    ids=["an obstacle", "in both corners, but apart", "a margin round a wall"],
)
def test_other_ones_are_walls(text):
    walls = [[field == "1" for field in row.split()] for row in text.splitlines()]
    assert parse(text).solid.tolist() == walls


@pytest.mark.parametrize(("wall", "floor"), [("8", "1"), ("255", "0"), ("2", "0"), ("0", "1")])
@pytest.mark.parametrize("ends", ["SG", "45"])
def test_any_number_that_makes_the_outer_wall_and_the_corridors_is_the_wall(wall, floor, ends):
    rows = ["#######", "#S#...#", "#.#.#.#", "#...#G#", "#######"]
    fields = {"#": wall, ".": floor, "S": ends[0], "G": ends[1]}
    maze = parse("\n".join(" ".join(map(fields.get, row)) for row in rows))
    assert maze.costs is None
    assert (maze.start, solve(maze, "wave").length) == ((1, 1), 10)


def test_dear_ground_inside_a_cheap_rim_is_no_wall():
    maze = parse("S 1 1 1 1\n1 9 9 9 1\n1 1 9 1 1\n1 9 9 9 1\n1 1 1 1 G\n")
    assert maze.costs[1, 1] == 9


@pytest.mark.parametrize(
    "text", [PYAMAZE, PYAMAZE.replace("\n", "\r\n\r\n"), "Mine\n" + PYAMAZE.replace(",", ";")]
)
def test_a_pyamaze_table_is_solved_from_the_bottom_right_to_the_top_left(text):
    maze = parse(text)
    assert (maze.start, maze.goals) == ((1, 2), {(0, 0)})
    assert solve(maze, "wave").length == 5


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (PYAMAZE[:-5], "line 7: expected a cell and its four sides"),
        (PYAMAZE.replace('"(2, 1)",1,0,0,1\n', ""), "one row for each of its 2x3 cells"),
        (PYAMAZE.replace('1)",1,0,0,0', '1)",0,0,0,0'), "disagree"),
        (PYAMAZE.replace("(3, 2)", "(99999999, 2)"), "larger than"),
    ],
)
def test_a_damaged_pyamaze_table_is_refused(text, cause):
    with pytest.raises(BadInputError, match=cause):
        parse(text)


def test_ones_that_join_two_odd_marks_are_the_floor():
    maze = parse("0,X,0,1,1\n0,1,0,1,0\n0,1,1,1,0\n0,0,0,1,X\n")
    assert solve(maze, "wave").length == 6


def test_a_list_of_points_is_no_table_of_costs():
    with pytest.raises(BadInputError, match="12 rows of 2 numbers seem to be a list of points"):
        parse("".join(f"{166 + n},{17 + 2.5 * n}\n" for n in range(12)))


def test_ends_below_a_table_are_taken_as_those_above_it_are():
    maze = parse("3 5\n1 0 0 0 1\n1 0 1 0 0\n1 1 1 1 0\n0 1 2 4\n")
    assert (maze.start, maze.goals) == ((1, 0), {(4, 2)})


def test_no_exit_is_not_claimed_where_only_a_header_shows_that_0_is_the_floor():
    with pytest.raises(BadInputError, match="1 may be its floor"):
        parse("3 3\n1 0 1\n0 1 1\n1 0 1\n0 1 2 1\n")


NEIGHBOURS = """index,North,South,West,East,ND,SD,WD,ED
1,3,,,2,2,,,9
2,,,1,,,,9,
3,,1,,4.0,,2,,3
4,,,3,,,,3,
"""


@pytest.mark.parametrize(
    "text",
    [NEIGHBOURS.replace("2,,,1", "2,NaN,,1") + "```", "Mine\n" + NEIGHBOURS.replace(",", ";")],
)
def test_a_table_of_neighbours_is_a_network(text):
    solution = solve(parse(text), "dijkstra")
    assert (solution.route, solution.cost) == (["1", "3", "4"], 5)


def test_a_neighbour_without_a_row_is_refused():
    with pytest.raises(BadInputError, match="line 4: its neighbour '4' has no row"):
        parse(NEIGHBOURS[: NEIGHBOURS.rindex("4,")])


@pytest.mark.parametrize(
    ("text", "length"),
    [("1 2 2 0 2\n0 0 2 0 2\n2 2 2 2 2\n2 0 0 0 3\n", 7), ("1 -1 0\n0 0 -1\n-1 0 2\n", 4)],
    ids=["0 and 2", "-1 and 0"],
)
def test_two_lone_numbers_are_the_ends_among_zeros_and_one_other_number(text, length):
    maze = parse(text)
    assert (maze.start, maze.costs, solve(maze, "wave").length) == ((0, 0), None, length)


TRAIL = "010000 01000D S10001 011111 000100 000100 001110".replace(" ", "\n")


def test_a_trail_of_ones_between_two_letters_is_floor_unless_they_are_usual_or_the_table_small():
    assert solve(parse(TRAIL), "wave").length == 8
    assert solve(parse(TRAIL.replace("D", "G")), "wave").outcome == "no_exit"
    assert solve(parse("S,1,D\n0,1,0\n0,1,0\n"), "wave").outcome == "no_exit"


def test_two_lone_numbers_show_which_of_two_others_is_the_floor():
    maze = parse("3,3,3,3,3\n1,4,3,4,2\n3,4,3,4,3\n4,4,4,4,3\n3,4,3,4,4\n")
    assert (maze.costs, solve(maze, "wave").length) == (None, 8)


def test_scattered_twos_in_a_field_of_zeros_are_obstacles():
    rows = ["00020000", "02020220", "00000000", "22002020", "00002000", "02000020", "00020000"]
    assert solve(parse("\n".join(map(",".join, rows))), "wave").length == 13


def test_a_pyamaze_table_may_have_more_columns():
    text = PYAMAZE.replace("\n", ",7\n").replace("S,7", "S,item")
    assert solve(parse(text), "wave").length == 5


def test_a_row_of_four_bits_is_a_cell_of_a_square_maze():
    maze = generate(5, 5, seed=1)
    sides = maze.horizontal[:-1], maze.horizontal[1:], maze.vertical[:, 1:], maze.vertical[:, :-1]
    cells = np.stack(sides, axis=-1).reshape(-1, 4).astype(int)
    read = parse("\n".join(" ".join(map(str, cell)) for cell in cells))
    assert np.array_equal(read.horizontal, maze.horizontal)


def test_a_thin_track_of_ones_joins_two_numbers_that_the_zeros_do_not():
    rows = ["000000000", "021111110", *["010000010"] * 2, "010031110", *["010000010"] * 3]
    assert solve(parse("\n".join([*rows, "011111110", "0" * 9])), "wave").length == 12


def test_no_exit_is_not_claimed_where_the_zeros_may_be_corridors_among_twos():
    rows = ["0002000", "2202020", "0000020", "0222220", "0200000", "0202222", "0200000"]
    with pytest.raises(BadInputError, match="0 may be its floor"):
        parse("\n".join(",".join(row) for row in [*rows[:-1], "0002002"]))


def test_a_header_above_rows_that_are_not_read_is_no_table():
    with pytest.raises(BadInputError, match="not a maze"):
        parse("2 3\n4 2\n2 2\n____7\n____|\n*___7\n")


def test_the_floor_is_the_one_number_that_joins_the_two_ends_also_along_the_rim():
    rows = ["1000000", "0222020", "0002020", "2202022", "0000230", "0222220", "0000000"]
    text = "\n".join(rows)
    usual = parse(text.translate(str.maketrans("0123", ".S#G")))
    assert solve(parse(text), "wave").route == solve(usual, "wave").route


def test_ends_that_have_costs_are_no_lone_numbers():
    maze = parse("S5,1,1,1\n-1,-1,-1,1\nG3,1,1,1\n")
    assert solve(maze, "dijkstra").cost == 10


def test_three_exits_do_not_make_a_table_of_numbers_one_of_letters():
    rows = ["1E11E11", "100000E", "1011101", "1000001", "1010111", "111^111"]
    maze = parse("\n".join(map(",".join, rows)))
    assert (maze.start, len(maze.goals), solve(maze, "wave").length) == ((3, 5), 3, 7)


def test_a_neighbours_distance_that_may_hold_thousands_is_refused():
    with pytest.raises(BadInputError, match="1,200 may hold thousands or decimals"):
        parse(NEIGHBOURS.replace(",", ";").replace(";9", ";1,200"))


@pytest.mark.parametrize(("text", "length"), [("I00\n110\n00X\n", 4), ("S,0,0\n0,1,0\n1,X,0\n", 5)])
def test_one_x_among_zeros_and_ones_is_the_other_end(text, length):
    assert solve(parse(text), "wave").length == length


def test_two_lone_numbers_in_a_drawing_of_three_are_not_costs():
    rows = ["4444444", "4210114", "4010104", "4111134", "4444444"]
    with pytest.raises(BadInputError, match="the 2 in column 2 may be a cost or an end"):
        parse("\n".join(map(" ".join, rows)))


def test_one_list_may_run_over_all_the_rows():
    assert solve(parse("[0, 0, 0,\n 1, 1, 0,\n 0, 0, 0,]\n"), "wave").length == 4


def test_no_exit_is_not_claimed_where_the_first_corner_may_be_the_floor():
    with pytest.raises(BadInputError, match="1 may be its floor"):
        parse("1,0,0,0\n1,1,0,0\n0,0,1,1\n0,0,0,1\n")
    assert solve(parse("0,1,0\n0,1,0\n0,1,0\n"), "wave").outcome == "no_exit"
