"""Small files that are hard to read as real users' files are, through the command line."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from mazebot import load, solve
from mazebot.cli.main import main


@pytest.fixture(autouse=True)
def _files(tmp_path, monkeypatch):
    shutil.copytree(Path(__file__).with_name("users_files"), tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def solved(capsys):
    def run(*arguments):
        status = main(["solve", *arguments, "--algorithm", "wave", "--json"])
        output, errors = capsys.readouterr()
        return json.loads(output or "{}") | {"status": status, "notes": errors}

    return run


@pytest.mark.parametrize(
    ("command", "start", "goal", "moves"),
    [
        ("plus_outline.png", [4, 0], [4, 8], 14),
        ("blue_corner_cell.png", [0, 5], [3, 5], 3),
        ("blue_corner_cell.png --start 0,0", [0, 0], [3, 5], 12),
        ("red_in_first_cell.png --start 5,5", [5, 5], [0, 0], 18),
        ("bar_marks.png", [5, 0], [0, 5], 12),
        ("dark_control.png", [0, 0], [5, 5], 18),
        ("dark_with_light_edge.png", [0, 0], [5, 5], 18),
        ("hairlines.jpg", [0, 0], [23, 23], 264),
        ("sheet_on_table.jpg", [0, 0], [5, 5], 18),
        ("cells.maz", [0, 1], [1, 1], 3),
        ("binary.maz", [0, 15], [7, 8], 14),
        ("octile.map", [1, 1], [6, 4], 12),
        ("octile_even.map --goal 6,4", [1, 1], [6, 4], 10),
        ("percent.lay", [1, 1], [5, 3], 10),
        ("stars.txt", [1, 1], [5, 3], 10),
        ("letters_ab.txt", [1, 1], [5, 3], 10),
        ("letter_f.txt", [1, 1], [5, 3], 10),
        ("blank_corridor.txt", [0, 1], [5, 1], 5),
        ("notes.csv", "A", "C", 2),
    ],
)
def test_it_is_solved_between_the_right_ends(solved, command, start, goal, moves):
    result = solved(*command.split())
    assert (result["route"][0], result["route"][-1], result["length"]) == (start, goal, moves)


@pytest.mark.parametrize("name", ["bay_two_gaps.png", "bay_with_emblem.png"])
def test_two_gaps_in_one_bay_are_joined_through_the_maze(solved, name):
    # 33 cells of 20 pixels, less what a route saves by cutting their corners.
    assert 0.75 * 660 < solved(name)["length"] < 660


@pytest.mark.parametrize(
    "command", ["solve {}", "run {} --headless", "convert {} a.txt", "watch {} --image a.gif"]
)
def test_every_command_asks_for_a_start_if_the_goal_is_where_it_would_be(command, capsys):
    assert main(command.format("red_in_first_cell.png").split()) == 2
    assert re.search("only its goal is marked.*--start", capsys.readouterr().err)


@pytest.mark.parametrize(
    ("name", "outcome"), [("saved_state.world", "no_exit"), ("ignore_block.world", "solved")]
)
def test_a_world_is_read_as_gazebo_reads_it(solved, name, outcome):
    assert solved(name)["outcome"] == outcome


def test_a_route_keeps_off_unmapped_grey(solved):
    assert solved("unknown_shortcut.yaml", "--start", "10,5", "--goal", "50,5")["length"] == 90


@pytest.mark.parametrize(
    ("name", "misleading"),
    [
        ("bar_marks.png", "maze.txt"),
        ("binary.maz", "maze.dat"),
        ("cells.maz", "maze.txt"),
        ("octile.map", "maze.csv"),
        ("letter_f.txt", "maze.png"),
        ("letter_f.txt", "maze.map"),
        ("letter_f.txt", "maze.num"),
        ("notes.csv", "maze.map"),
        ("ignore_block.world", "maze.xml"),
        ("unknown_shortcut.yaml", "maze.txt"),
    ],
)
def test_the_content_decides_the_format(name, misleading):
    shutil.copy(name, misleading)
    assert solve(load(misleading), "wave") == solve(load(name), "wave")


@pytest.mark.parametrize(
    "command",
    [
        "run lab/lab.yaml --headless --save-map lab/map.yaml",
        "run lab/lab.yaml --headless --save-map lab/map.pgm",
        "run plain --headless --robot rover.yaml --save-map rover.yaml",
        "convert plain rover.yaml --robot rover.yaml",
        "convert lab/lab.yaml lab/map.yaml",
        "convert lab/map.pgm lab/map.yaml",
        "convert stars.txt stars.txt",
        "convert stars.txt link.txt",
        "solve lab/lab.yaml --image lab/map.pgm",
        "solve bar_marks.png --image bar_marks.png",
    ],
)
def test_no_output_replaces_a_file_that_the_command_reads(capsys, command):
    Path("link.txt").symlink_to("stars.txt")
    before = {path: path.read_bytes() for path in Path().rglob("*.*")}
    assert main(command.split()) == 2
    assert "would replace" in capsys.readouterr().err
    assert {path: path.read_bytes() for path in Path().rglob("*.*")} == before


def test_overwriting_follows_a_link_and_respects_a_read_only_file(capsys):
    link = Path("link.txt")
    target = Path("stars.txt")
    link.symlink_to(target)
    target.chmod(0o640)
    assert main(["convert", "plain", "link.txt"]) == 0
    assert (link.is_symlink(), target.stat().st_mode & 0o777) == (True, 0o640)
    written = target.read_text()
    assert written.startswith("o---o")
    target.chmod(0o444)
    assert main(["convert", "island", "link.txt"]) == 2
    assert ("read-only" in capsys.readouterr().err, target.read_text()) == (True, written)


def command_line(*arguments, stdout=subprocess.PIPE, **environment):
    command = [sys.executable, "-m", "mazebot", *arguments]
    environment = os.environ | environment
    return subprocess.run(
        command, stdout=stdout, stderr=subprocess.PIPE, env=environment, text=True
    )


def test_a_stdout_that_cannot_encode_a_name_or_is_full_gives_no_traceback():
    result = command_line("solve", "cyr.csv", PYTHONIOENCODING="cp1252")
    assert (result.returncode, "\\u0413" in result.stdout) == (0, True)
    with open("/dev/full", "w") as full:
        result = command_line("solve", "plain", stdout=full)
    assert result.returncode == 2
    assert result.stderr == "mazebot: cannot write the output: No space left on device\n"


def test_a_maze_whose_name_looks_like_a_flag_gets_a_command_that_repeats_its_run(capsys):
    shutil.copy("letter_f.txt", "-x.txt")
    main(
        ["bench", "--grid", "--seeds", "1", "--jobs", "1", "--algorithm", "tremaux", "--", "-x.txt"]
    )
    (run,) = json.loads(Path("bench/runs.json").read_text())["runs"]
    assert main([*run["command"].split()[1:], "--image", "run.gif"]) == 0
