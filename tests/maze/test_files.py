import os

import pytest

from mazebot import BadInputError, generate, load
from mazebot.maze.cells.grid import Heading
from mazebot.maze.files import MAX_FILE_SIZE
from mazebot.maze.formats.micromouse import parse, render
from mazebot.maze.writing import save
from tests.helpers import CLOSED_TEXT, SMALL, SMALL_TEXT


def test_walls_and_letters_are_read_where_they_are_drawn():
    maze = parse(SMALL_TEXT.replace("|           |", "| G         |"))
    assert (maze.width, maze.height, maze.start, maze.goals) == (3, 3, (1, 1), {(0, 0)})
    assert [side for side in Heading if not maze.has_wall((1, 1), side)] == [Heading.EAST]
    assert maze.exits() == {(2, 2)}


@pytest.mark.parametrize(
    "saved",
    [
        SMALL_TEXT.replace("\n", "\r\n"),
        SMALL_TEXT.replace("\n", "\r"),
        SMALL_TEXT.replace("\n", "  \n"),
        SMALL_TEXT.replace("\n", "\n\n"),
        SMALL_TEXT.replace("|            \n", "|\n"),
        SMALL_TEXT.rstrip(),
        SMALL_TEXT.lower(),
        SMALL_TEXT.upper(),
        SMALL_TEXT.replace("o", "+"),
        SMALL_TEXT.replace("| S  ", "|S   "),
        "\ufeff" + SMALL_TEXT,
        "My maze - Sunday\n----------\n\n" + SMALL_TEXT + "\nS is the start\n",
        "0   1   2   3\n" + SMALL_TEXT + "a   b   c\n",
        "".join("    " + line for line in SMALL_TEXT.splitlines(keepends=True)),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(saved, tmp_path):
    (tmp_path / "maze.txt").write_bytes(saved.encode())
    assert render(load(tmp_path / "maze.txt")) == SMALL_TEXT


@pytest.mark.parametrize("name", ["a.png", "a.yaml", "a.sdf", "a.csv", "a.num", "a"])
def test_text_that_an_earlier_release_wrote_under_any_name_still_opens(tmp_path, name):
    (tmp_path / name).write_text(SMALL_TEXT)
    assert render(load(tmp_path / name)) == SMALL_TEXT


def test_a_row_without_any_wall_may_be_an_empty_line():
    assert parse("o---o\n| S |\no   o\n\no---o\n").exits() == {(0, 1)}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("Dear Sir\n", "no row of posts"),
        (SMALL_TEXT[:-14], "line 6: the maze is cut off"),
        (SMALL_TEXT[:-4], "line 7: expected a row of posts"),
        (SMALL_TEXT[:-12], "line 6: the maze is cut off"),
        (SMALL_TEXT.replace("o   o---o   o", "o   o---o"), "line 3: 2 cells wide"),
        (SMALL_TEXT.replace("o   o---o   o", "o   o-- o   o"), "line 3: expected a row of posts"),
        (SMALL_TEXT.replace("| S     |", "| S     |   |"), "line 4: wider"),
        (SMALL_TEXT.replace("|   | S", "|  |  S"), "line 4: found '|' in column 4"),
        (SMALL_TEXT.replace("S    ", "X   X"), "line 4: found 'X'"),
        (SMALL_TEXT.replace("S ", "SG"), "line 4: two letters"),
        (SMALL_TEXT.replace("|           |", "| S         |"), "line 4: a second S"),
        ("o" + "---o" * 1001 + "\n|\no" + "---o" * 1001, "larger than 1000 cells"),
        pytest.param(" " * (MAX_FILE_SIZE + 1), "larger than 20 MB", id="oversized"),
    ],
    ids=lambda value: value[-25:],
)
def test_a_malformed_file_is_refused_with_its_name_and_the_cause(text, cause, tmp_path):
    (tmp_path / "bad.txt").write_text(text)
    with pytest.raises(BadInputError, match=r"bad\.txt") as error:
        load(tmp_path / "bad.txt")
    assert cause in str(error.value)


def test_another_encoding_is_refused_by_name(tmp_path):
    (tmp_path / "maze.txt").write_text(SMALL_TEXT, encoding="utf-16")
    with pytest.raises(BadInputError, match="save the maze as UTF-8"):
        load(tmp_path / "maze.txt")


def test_an_unmarked_file_gets_the_contest_start_and_goal():
    maze = parse(CLOSED_TEXT.replace("S", " "))
    assert (maze.start, maze.goals, set(maze.assumed)) == ((0, 2), {(1, 1)}, {"start", "goal"})


@pytest.mark.parametrize("seed", range(10))
def test_what_is_saved_loads_the_same(seed, tmp_path):
    maze = generate(2 + seed, 9 - seed % 7, seed=seed, braid=0.5)
    save(maze, tmp_path / "maze.txt")
    loaded = load(tmp_path / "maze.txt")
    assert (loaded.horizontal == maze.horizontal).all()
    assert (loaded.vertical == maze.vertical).all()
    assert loaded.start == maze.start


def test_a_failed_save_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full_disk(*_):
        raise OSError(28, "No space left on device")

    (tmp_path / "maze.txt").write_text("old")
    monkeypatch.setattr(os, "replace", full_disk)
    with pytest.raises(BadInputError, match="No space left"):
        save(SMALL, tmp_path / "maze.txt")
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("maze.txt", "old")]
