"""Tests of each text format, with clean files and with files as people really save them."""

import numpy as np
import pytest

from mazebot import BadInputError, load, solve
from mazebot.maze.files import EXAMPLES
from mazebot.maze.writing import as_text
from tests.helpers import SMALL_TEXT

BLOCKS = "#######\n#S  # #\n# # # #\n# #  G#\n#######\n"
BINARY = "1,1,1,1,1\n0,0,1,0,1\n1,0,0,0,0\n1,1,1,1,1\n"
COSTS = "S,2.5,1\n1,0,9.25\n1.5,1,G\n"
LINKS = "from,to,cost\nBank,Angel,2.5\nAngel,Oval,1\nBank,Oval,4\n"
NUM = "0 0 0 1 1 1\n0 1 1 0 0 1\n1 0 0 0 1 1\n1 1 1 1 0 0\n2 0 0 1 1 0\n2 1 1 1 0 1\n"
MAP = "+---+---+---+\n|       |   |\n+   +   +   +\n|   |       |\n+---+---+---+\n"
TOWER = EXAMPLES["tower"].read_text()
CLEAN = {
    "micromouse.txt": SMALL_TEXT,
    "blocks.txt": BLOCKS,
    "binary.csv": BINARY,
    "costs.csv": COSTS,
    "links.csv": LINKS,
    "maze.num": NUM,
    "maze.map": MAP,
    "tower.txt": TOWER,
}
HABITS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "bom": lambda text: "\ufeff" + text,
    "trailing spaces": lambda text: text.replace("\n", "   \n"),
    "blank lines": lambda text: "\n" + text.replace("\n", "\n\n"),
    "title": lambda text: "My maze, no. 3\n" + text,
    "comment": lambda text: "# Maze of the week\n\n" + text,
    "underlined title": lambda text: "Maze\n==========\n" + text,
    "lower case": lambda text: text.replace("S", "s").replace("G", "g"),
    "no last line end": lambda text: text.rstrip("\n"),
}
SPREADSHEETS = {
    "semicolons": lambda text: text.replace(",", ";"),
    "decimal commas": lambda text: text.replace(",", ";").replace(".", ","),
    "tabs": lambda text: text.replace(",", "\t"),
    "spaces after commas": lambda text: text.replace(",", ", "),
    "quoted": lambda text: "".join(f'"{row}"\n' for row in text.replace(",", '","').split()),
    "empty columns and rows": lambda text: ",,,,\n" + text.replace("\n", ",,\n") + ",,,,\n",
    "padded title": lambda text: "Maze,,,\n" + text,
    "separator line": lambda text: "sep=;\n" + text.replace(",", ";"),
}


@pytest.fixture
def read(tmp_path):
    def read(text, name="maze.txt"):
        (tmp_path / name).write_bytes(text.encode())
        return load(tmp_path / name)

    return read


def essence(maze):
    return as_text(maze, "csv"), solve(maze, "dijkstra")


@pytest.mark.parametrize("name", CLEAN)
@pytest.mark.parametrize("habit", HABITS)
def test_a_file_as_people_save_it_reads_like_the_clean_one(read, name, habit):
    assert essence(read(HABITS[habit](CLEAN[name]), name)) == essence(read(CLEAN[name], name))


@pytest.mark.parametrize("name", ["binary.csv", "costs.csv", "links.csv"])
@pytest.mark.parametrize("habit", SPREADSHEETS)
def test_a_table_as_spreadsheets_save_it_reads_like_the_clean_one(read, name, habit):
    assert essence(read(SPREADSHEETS[habit](CLEAN[name]), name)) == essence(read(CLEAN[name], name))


@pytest.mark.parametrize(
    ("clean", "other"),
    [
        *((MAP, MAP.replace("+", post)) for post in "o.#*|0\N{MIDDLE DOT}- "),
        (MAP, MAP.replace("---", "--").replace("   ", "  ")),
        (MAP, "+-+-+-+\n|   | |\n+ + + +\n| |   |\n+-+-+-+\n"),
        (MAP, MAP.replace("+---", ".---", 2)),
        (BLOCKS, BLOCKS.replace(" ", ".")),
        (BLOCKS, BLOCKS.replace("#", "\N{FULL BLOCK}")),
        (BLOCKS, BLOCKS.replace("G", "E")),
        (BLOCKS, "".join(f"  {row}\n" for row in BLOCKS.splitlines())),
        (BLOCKS, "\n".join(" ".join(row) for row in BLOCKS.replace(" ", ".").split())),
        (BLOCKS, "\n".join(",".join(row) for row in BLOCKS.splitlines())),
        (BINARY, BINARY.replace(",", " ")),
        (BINARY, BINARY.replace(",", "")),
        (BINARY, BINARY.replace("0", "")),
        (BINARY, BINARY.replace("0", "0.0").replace("1", "1.000e+00")),
        (BINARY, BINARY.replace("0", "FALSE").replace("1", "TRUE")),
        (BINARY, "0,1,2,3,4\n" + BINARY),
        (BINARY, ",0,1,2,3,4\n" + "".join(f"{n},{r}\n" for n, r in enumerate(BINARY.split()))),
        *((COSTS, COSTS.replace(",0,", f",{wall},")) for wall in ("-1", "#", "inf", "X")),
        (COSTS, COSTS.replace("2.5", '"2,5"')),
        (LINKS, LINKS.replace("from,to,cost\n", "")),
        (LINKS, LINKS.replace("from,to,cost", "Source,Target,Time (min)")),
        (LINKS, LINKS.replace("Bank,Oval", "BANK, oval") + "Oval,Angel,7\n"),
        (LINKS, "cost,line,from,to\n2.5,N,Bank,Angel\n1,N,Angel,Oval\n4,V,Bank,Oval\n"),
    ],
)
def test_other_ways_to_write_a_maze_mean_the_same(read, clean, other):
    assert essence(read(other)) == essence(read(clean))


def test_the_two_mms_formats_agree_and_take_any_character_for_a_wall(read):
    hashes = MAP.translate(str.maketrans("+-|", "###"))
    assert (
        as_text(read(NUM, "a.num")) == as_text(read(MAP, "a.map")) == as_text(read(hashes, "a.map"))
    )


@pytest.mark.parametrize(
    ("text", "route", "told"),
    [
        (BINARY, [(0, 1), (1, 1), (1, 2), (2, 2), (3, 2), (4, 2)], "first opening"),
        ("0,1\n0,0\n", [(0, 0), (0, 1), (1, 1)], "last open cell"),
        ("1,9\n2,1\n", [(0, 0), (0, 1), (1, 1)], "its numbers are costs"),
        ("#####\n#...#\n#####\n", [(1, 1), (2, 1), (3, 1)], "first open cell"),
        ("#####\n#....\n#####\n", [(2, 1), (3, 1), (4, 1)], "the centre"),
        ("####\nS...\n####\n", [(0, 1), (1, 1), (2, 1), (3, 1)], "the other opening"),
        ("#..##\n#...#\n###.#\n", [(2, 0), (2, 1), (3, 1), (3, 2)], "first opening"),
        ("#####\n...S#\n#.#..\n#####\n", [(3, 1), (3, 2), (4, 2)], ""),
        (LINKS, ["Bank", "Angel", "Oval"], "last place, Oval"),
    ],
)
def test_a_file_without_s_or_g_gets_its_formats_convention_and_says_which(read, text, route, told):
    maze = read(text)
    assert solve(maze, "dijkstra").route == route
    assert told in " ".join(maze.assumed.values())


def test_a_one_way_link_is_not_taken_backwards(read):
    network = read("from,to,cost,oneway\nA,B,1,yes\nB,C,1,\nC,A,1,no\n")
    assert solve(network, start="B", goal="A").route == ["B", "C", "A"]


def test_stairs_are_marked_at_either_end_and_levels_go_by_their_numbers(read):
    lower, upper = TOWER.split("\n\n")
    for text in (TOWER.replace("U", " "), TOWER.replace("D", " "), f"{upper}\n{lower}\n"):
        assert as_text(read(text)) == TOWER


def test_in_an_array_anything_but_zero_is_a_wall():
    rows = [[0, 7, 0], [0, -1, 0], [0, 0, 0]]
    for source in (rows, np.array(rows, float), np.array(rows, bool)):
        assert solve(load(source), "wave", goal=np.array([2, 0])).length == 6


@pytest.mark.parametrize("source", [[[0, 1], [0]], [0, 1], [["a"]], [[]], None, np.ones((3, 3))])
def test_what_is_no_maze_is_refused(source):
    with pytest.raises(BadInputError):
        load(source)


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        (
            "a.txt",
            BLOCKS.replace("# # # #", "# # #"),
            "line 3: 5 cells wide, but other rows have 7",
        ),
        ("a.txt", BLOCKS.replace("# # # #", "# # # ##"), "line 3: 8 cells wide, but most rows"),
        ("a.txt", BLOCKS[:-4], "line 5: 4 cells wide"),
        ("a.txt", BLOCKS[:-8], "line 4: the maze is cut off"),
        ("a.txt", BLOCKS.replace("G", "S"), "line 4: a second S"),
        ("a.txt", BLOCKS.replace("G", "U"), "line 4: stairs need levels"),
        ("a.txt", "###\n###\n", "all wall"),
        ("a.txt", "#" * 5000 + "\n", "larger than 4096"),
        ("a.txt", TOWER.replace("D", "U"), "line 14: the stairs at 0,0 lead to no level"),
        ("a.txt", TOWER + "Level 2\n", "line 22: this level is empty"),
        ("a.txt", TOWER + "Level 2\n" + MAP, "line 22: this level is 3x2"),
        ("a.txt", "Level 0\n#U#\nLevel 1\n##.\n", "line 2: the stairs at 1,0 lead into a wall"),
        ("a.csv", "", "empty"),
        ("a.csv", "Q,R,Q\nR,Q,R\nQ,R,Q\n", "cannot tell which of 'Q' and 'R' is the wall"),
        ("a.csv", BINARY[:-5], "line 4: 3 cells wide"),
        ("a.csv", BINARY.replace("0,0,1", "0,q,1"), "line 2: found 'q' in column 2"),
        ("a.csv", BINARY.replace("0,0,1", "0,,1"), "line 2: column 2 is empty"),
        ("a.csv", COSTS.replace("9.25", "nan"), "line 2: found 'nan'"),
        ("a.csv", COSTS.replace("9.25", "9,25"), "line 2: 4 cells wide"),
        ("a.csv", COSTS.replace("9.25", '"9'), "line 2: a quotation mark"),
        ("a.csv", COSTS.replace("9.25", '"1,200"'), "line 2: 1,200 may hold thousands"),
        ("a.csv", "from;to;cost\nA;B;2,5\nB;C;1.200\n", "line 3: 1.200 may hold thousands"),
        ("a.csv", "0\n" * 300_000, "larger than 200000 lines"),
        ("a.csv", "0," * 5000 + "0\n", "larger than 4096"),
        ("a.csv", LINKS.replace("2.5", "2,5"), "line 2: 4 fields"),
        ("a.csv", LINKS.replace("2.5", "-2"), "line 2: the cost must be"),
        ("a.csv", LINKS[:-3], "line 4: the cost must be"),
        ("a.csv", LINKS.replace("Angel,Oval", ",Oval"), "line 3: a link needs a place"),
        ("a.csv", "from,to,cost\n", "line 1: no link"),
        ("a.num", NUM[:-5], "line 6: expected X, Y and four walls"),
        ("a.num", NUM[:-12], "line 5: the file ends without the cell 2 1"),
        ("a.num", NUM + NUM[:12], "line 1: this cell is listed again"),
        ("a.num", NUM.replace("0 0 0 1 1 1", "0 0 0 0 1 1"), "line 1: this cell and the one to"),
        ("a.num", NUM + "5000 0 1 1 1 1\n", "larger than 1000"),
        ("a.map", MAP[:-14], "line 4: the maze is cut off"),
    ],
    ids=lambda value: value[-25:],
)
def test_a_malformed_file_is_refused_with_the_line_and_the_cause(read, name, text, cause):
    with pytest.raises(BadInputError, match=name) as error:
        read(text, name)
    assert cause in str(error.value)


def test_one_level_of_ones_and_zeros_among_costs_is_costs_too(read):
    tower = read("Level 0\nS,1,U\n1,0,1\nLevel 1\nG,5,1\n1,1,1\n", "a.csv")
    assert solve(tower).cost == 7
