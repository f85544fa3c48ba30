"""Mazes whose walls are lines: box drawing, other ASCII styles, and a bit for each wall."""

import numpy as np
import pytest

from mazebot import BadInputError, generate, solve
from mazebot.maze.files import parse
from mazebot.maze.writing import as_text

BOX = "╷ ╶───┬─┐\n├───┐ ╵ │\n│ ╶─┴─╴ │\n└─────╴ ╵\n"
MAZE = generate(7, 5, seed=3, braid=0.3)
# A character for each set of arms: up counts 1, down 2, left 4 and right 8.
STYLES = {
    "light": " ╵╷│╴┘┐┤╶└┌├─┴┬┼",
    "heavy": " ╹╻┃╸┛┓┫╺┗┏┣━┻┳╋",
    "double": " ║║║═╝╗╣═╚╔╠═╩╦╬",
    "rounded": " ╵╷│╴╯╮┤╶╰╭├─┴┬┼",
}


def drawn(style, across, down):
    """MAZE with so many characters, and so many lines, from post to post."""
    arms = np.zeros((MAZE.height * down + 1, MAZE.width * across + 1), int)
    for row, column in np.argwhere(MAZE.horizontal) * (down, across):
        arms[row, column : column + across] |= 8
        arms[row, column + 1 : column + across + 1] |= 4
    for row, column in np.argwhere(MAZE.vertical) * (down, across):
        arms[row : row + down, column] |= 2
        arms[row + 1 : row + down + 1, column] |= 1
    return "".join("".join(style[one] for one in row).rstrip() + "\n" for row in arms)


def walls_of(maze):
    return maze.horizontal.tolist(), maze.vertical.tolist()


def test_a_box_drawing_is_solved_from_one_opening_to_the_other():
    assert solve(parse(BOX), "wave").route == [(0, 0), (1, 0), (2, 0), (2, 1), (3, 1), (3, 2)]


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(("across", "down"), [(2, 2), (3, 2), (4, 2), (6, 3)])
def test_any_style_and_size_of_cell_gives_the_same_walls(style, across, down):
    text = drawn(STYLES[style], across, down)
    assert walls_of(parse(text)) == walls_of(MAZE)
    assert walls_of(parse(f"A maze\n──────\n{text}\nGood luck")) == walls_of(MAZE)
    assert walls_of(parse(text.replace("\n", "\n\n"))) == walls_of(MAZE)


@pytest.mark.parametrize("across", [1, 2, 3])
def test_a_row_of_cells_needs_no_line_of_its_own(across):
    assert walls_of(parse(drawn(STYLES["light"], across, 1))) == walls_of(MAZE)


@pytest.mark.parametrize(("across", "down"), [(5, 2), (6, 3), (4, 3)])
def test_ascii_cells_may_be_wide_or_tall(across, down):
    assert walls_of(parse(drawn(" ++|++++++++-+++", across, down))) == walls_of(MAZE)


@pytest.mark.parametrize(
    ("text", "route"),
    [
        (" _ _ _\n|_  | |\n|_ _ _|\n", [(0, 0), (1, 0), (1, 1), (2, 1)]),
        ("2 3\n - - -\n|. . F|\n   -\n|S|. .|\n - - -\n", [(0, 1), (0, 0), (1, 0), (2, 0)]),
        ("┌───┐\n│   ⇨\n│ ┌─┤\n⇨ │ │\n└─┴─┘\n", [(0, 1), (0, 0), (1, 0)]),
        ("+-+S+\n|   |\n+ +-+\n|   E\n+-+-+\n", [(1, 0), (0, 0), (0, 1), (1, 1)]),
        ("+-+-+\n|S .|\n+-+.+\n|G .|\n+-+-+\n", [(0, 0), (1, 0), (1, 1), (0, 1)]),
    ],
    ids=["underscores", "no posts", "arrows", "marks in gaps", "a drawn route"],
)
def test_other_ways_to_draw_lines(text, route):
    assert solve(parse(text), "wave").route == route


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (BOX[:-10], "line 3: the maze is cut off"),
        (drawn(STYLES["light"], 4, 2).rsplit("\n", 2)[0], "line 10: the maze is cut off"),
        ("┌───┬─ ─┐\n│   │   │\n└───┴───┘\n", "line 1: a wall in column 2 .* partly drawn"),
        ("┌────┬──┐\n│    │  │\n└────┴──┘\n", "not evenly spaced"),
        ("╷╶─┬╴┌╴╷\n└─┐├─┘╶┘\n╶─┘╵╶┬─╴\n╶┬─╴╷└─┐\n╶┘╶─┴╴╶┘\n", "outer wall"),
        ("┌───┬───┐\n│ S │ # │\n├───┼───┤\n│ # │ # │\n└───┴───┘\n", "line 2: found '#'"),
        ("┌" + "─┬" * 1001 + "\n└" + "─┴" * 1001, "larger than 1000"),
    ],
    ids=lambda value: value[-20:],
)
def test_lines_that_are_no_whole_maze_are_refused(text, cause):
    with pytest.raises(BadInputError, match=cause):
        parse(text)


def bits(north, east, south, west):
    across = MAZE.horizontal
    down = MAZE.vertical
    return north * across[:-1] + east * down[:, 1:] + south * across[1:] + west * down[:, :-1]


@pytest.mark.parametrize("table", [bits(1, 2, 4, 8), bits(8, 1, 2, 4), 15 - bits(1, 4, 2, 8)])
def test_a_bit_for_each_side_is_not_taken_for_a_cost(table):
    assert walls_of(parse(as_table(table))) == walls_of(MAZE)


def as_table(numbers):
    return "\n".join(map(str, numbers.tolist()))


def test_two_cells_with_a_higher_bit_are_the_ends():
    table = bits(2, 4, 8, 1)
    table[4, 2] += 16
    table[1, 6] += 32
    maze = parse(as_table(table))
    assert (walls_of(maze), maze.start, maze.goals) == (walls_of(MAZE), (2, 4), {(6, 1)})
    table[0, 0] += 64
    with pytest.raises(BadInputError, match="higher bit"):
        solve(parse(as_table(table)), "wave")


def test_bits_with_one_slip_are_not_solved_as_costs():
    table = bits(1, 2, 4, 8)
    table[2, 3] ^= 1
    with pytest.raises(BadInputError, match="cell 3,2 disagrees"):
        parse(as_table(table))


def test_hexadecimal_cells_are_followed_by_their_ends():
    rows = "".join("".join(f"{cell:X}" for cell in row) + "\n" for row in bits(1, 2, 4, 8))
    maze = parse(rows + "\n6,1\n2,4\nSSWW\n")
    assert (walls_of(maze), maze.start, maze.goals) == (walls_of(MAZE), (6, 1), {(2, 4)})


def test_blocks_of_bars_with_a_space_after_each_are_no_line_art():
    rows = ["|||||", "|S|G|", "|___|", "|||||"]
    assert solve(parse("\n".join(map(" ".join, rows))), "wave").length == 4


@pytest.mark.parametrize(
    ("text", "length"),
    [
        ("+---------+\n|S |    | |\n|  | -+ | |\n|     |  G|\n+---------+\n", 14),
        ("+-----+\n|S.|..|\n|..|..|\n|....G|\n+-----+\n", 6),
    ],
    ids=["uneven", "dotted"],
)
def test_lines_that_make_no_grid_are_walls_of_blocks(text, length):
    maze = parse(text)
    assert solve(maze, "wave").length == length
    assert "each character is a cell" in maze.assumed["cells"]


def test_a_drawing_with_a_way_in_and_a_way_out_starts_in_the_first():
    maze = parse("+--+--+\n   |  |\n+  +  +\n|      \n+--+--+\n")
    assert (maze.start, solve(maze, "wave").length) == ((0, 0), 2)


def test_hexadecimal_cells_may_be_bytes_with_spaces_between_them():
    rows = ["9553", "a93a", "aaea", "ec56"]
    spaced = "\n".join(" ".join(f"0{digit}" for digit in row) for row in rows)
    assert as_text(parse(spaced)) == as_text(parse("\n".join(rows)))


@pytest.mark.parametrize("text", [drawn(STYLES["light"], 2, 1), as_text(MAZE, "micromouse")])
def test_numbers_below_a_drawing_are_its_ends(text):
    maze = parse(text.replace("S", " ").replace("G", " ") + "\n2,0\n6,3\n")
    assert (maze.start, maze.goals) == ((2, 0), {(6, 3)})
