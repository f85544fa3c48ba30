import pytest

import mazebot
from mazebot.maze.formats.wall_code import code_of
from mazebot.maze.writing import as_text


@pytest.mark.parametrize(
    "name", ["kruskal-2x2-0-1", "prim-7x3-50-2", "contest-16x16-30-1", "island", "blank-5x4-0-0"]
)
def test_a_code_is_the_whole_maze_wherever_a_maze_is_named(name):
    maze = mazebot.load(name)
    assert as_text(mazebot.load(code_of(maze))) == as_text(maze)


def test_a_code_of_version_1_stays_the_same_maze():
    maze = mazebot.load("maze1-DHPN-446Q-MQ2G-48EG-96NQ-FC8K-NTME-M")
    assert as_text(maze) == as_text(mazebot.load("kruskal-7x7-0-3"))


@pytest.mark.parametrize(
    ("name", "why"), [("terrain", "no mud"), ("tower", "one floor"), ("prim-17x4-0-1", "16 cells")]
)
def test_a_maze_that_no_code_can_hold_is_refused(name, why):
    with pytest.raises(mazebot.BadInputError, match=why):
        code_of(mazebot.load(name))


def test_a_missing_file_whose_name_begins_like_a_code_is_a_missing_file():
    with pytest.raises(mazebot.BadInputError, match="cannot read"):
        mazebot.load("maze1-final.txt")
