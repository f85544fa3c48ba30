import json
import os
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

import mazebot
from mazebot import generate, solve
from mazebot.cli.main import main
from mazebot.view.ui import theme
from tests.helpers import CLOSED_TEXT, SMALL_TEXT


@pytest.fixture(autouse=True)
def _mazes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "small.txt").write_text(SMALL_TEXT)
    (tmp_path / "closed.txt").write_text(CLOSED_TEXT)
    (tmp_path / "cut.txt").write_text(SMALL_TEXT[:-14])
    (tmp_path / "unmarked.txt").write_text(SMALL_TEXT.replace("S", " "))


def test_solve_prints_one_object_for_each_maze_and_exits_with_the_worst(capsys):
    assert main(["solve", "small.txt", "closed.txt", "--algorithm", "pledge", "--json"]) == 1
    small, closed = map(json.loads, capsys.readouterr().out.splitlines())
    assert small["route"] == [
        [1, 1],
        [2, 1],
        [2, 0],
        [1, 0],
        [0, 0],
        [0, 1],
        [0, 2],
        [1, 2],
        [2, 2],
    ]
    assert (small["file"], small["outcome"], small["steps"], small["length"]) == (
        "small.txt",
        "solved",
        8,
        8,
    )
    assert (closed["outcome"], closed["route"], closed["length"]) == ("no_exit", [], None)


def test_a_bad_file_does_not_stop_the_others(capsys):
    assert main(["solve", "cut.txt", "small.txt"]) == 2
    assert capsys.readouterr().out.startswith("small.txt: solved")


def test_an_assumed_start_is_told_unless_one_is_given(capsys):
    main(["solve", "unmarked.txt"])
    assert "no S" in capsys.readouterr().err
    main(["solve", "unmarked.txt", "--start", "1,1"])
    assert capsys.readouterr().err == ""


def test_a_generated_maze_can_be_solved(capsys, tmp_path):
    options = ["generate", "--size", "9X4", "--seed", "3", "--braid", "0.5"]
    assert main(options) == main([*options, "-o", "new.txt"]) == 0
    assert capsys.readouterr().out == (tmp_path / "new.txt").read_text()
    assert main(["solve", "new.txt"]) == 0


def test_the_matrix_holds_the_wave_numbers_and_then_the_route(tmp_path):
    (tmp_path / "field.csv").write_text("0,1,0\n0,0,0\n")
    assert main(["solve", "field.csv", "--algorithm", "wave", "--matrix", "out.csv"]) == 0
    numbers, route = np.loadtxt("out.csv", delimiter=",").reshape(2, 2, 3).tolist()
    assert (numbers, route) == ([[0, -1, 4], [1, 2, 3]], [[1, 0, 0], [2, 3, 4]])


def test_a_networks_route_is_named_and_its_names_stay_text_in_the_matrix(tmp_path, capsys):
    (tmp_path / "net.csv").write_text("from,to,cost\n=A1,B,2\nB,C,0.5\n=A1,C,9\n")
    assert main(["solve", "net.csv", "--start", "c", "--goal", "=a1", "--matrix", "out.csv"]) == 0
    assert capsys.readouterr().out.endswith("costs 2.5)\nC > B > =A1\n")
    assert (tmp_path / "out.csv").read_text() == "place,wave,route\n'=A1,1,3\nB,1,2\nC,0,1\n"


@pytest.mark.parametrize(
    ("maze", "algorithm", "colour"),
    [
        ("hall", "tremaux", theme.TWICE),
        ("plain", "dead-end-fill", theme.FILLED),
        ("terrain", "a-star", theme.FRONTIER),
        ("tower", "wall-left", theme.TRAIL),
        ("metro", "dijkstra", theme.MAPPED_WALL),
    ],
)
def test_the_image_shows_the_route_and_the_algorithms_state(maze, algorithm, colour):
    assert main(["solve", maze, "--algorithm", algorithm, "--image", "route.png"]) == 0
    pixels = np.asarray(Image.open("route.png")).astype(int)
    for wanted in (theme.PATH, colour):
        assert (np.abs(pixels - wanted).max(axis=2) < 4).sum() > 100


def test_a_terminal_gets_the_maze_with_its_route_and_a_pipe_does_not(capsys, monkeypatch):
    main(["solve", "small.txt"])
    assert len(capsys.readouterr().out.splitlines()) == 1
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    main(["solve", "small.txt"])
    rows = capsys.readouterr().out.splitlines()[2::2]
    assert rows == ["| v   <   < |", "| v | S   ^ |", "| >   >   *  "]


def test_without_a_display_run_goes_headless_and_stdout_holds_only_the_json():
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER") if sys.platform == "linux" else ()
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    command = [sys.executable, "-m", "mazebot", "run", "small.txt", "--json", "--goal=1.2,0.75"]
    done = subprocess.run(command, capture_output=True, text=True, env=environment, timeout=100)
    result = json.loads(done.stdout)
    assert (done.returncode, result["outcome"], result["contacts"]) == (0, "solved", 0)
    assert min(result["sim_time"], result["wall_time"], result["distance"]) > 0
    assert "no display" in done.stderr


@pytest.mark.parametrize("module", ["mazebot", "mazebot.cli.run, mazebot.cli.replay"])
def test_what_is_slow_to_import_waits_until_it_is_needed(module):
    code = f"import sys, {module}; print(*set(sys.argv) & set(sys.modules))"
    slow = ["scipy", "yaml", "PIL", "pygame", "rosbags", "mazebot.pilot", "mazebot.sim"]
    if module == "mazebot":
        slow += ["numpy", "mazebot.algorithms", "mazebot.maze"]
    assert subprocess.check_output([sys.executable, "-c", code, *slow], text=True).split() == []


def test_every_public_name_is_there_when_it_is_asked_for():
    assert all(getattr(mazebot, name).__name__ == name for name in mazebot.__all__)
    assert set(mazebot.__all__) < set(dir(mazebot))
    assert not hasattr(mazebot, "fly")


def test_without_a_display_the_game_is_a_headless_run(capsys):
    assert main(["play", "small.txt"]) == 0
    out, err = capsys.readouterr()
    assert (out.startswith("solved: it is outside"), "no display" in err) == (True, True)


@pytest.mark.parametrize(
    ("arguments", "status", "colour"),
    [
        ("watch small.txt --algorithm pledge --versus a-star", 0, theme.PATH),
        ("watch closed.txt", 1, theme.TWICE),
        pytest.param(
            "watch kruskal-9x9-0-1 --algorithm random-mouse --seed 3",
            0,
            theme.PATH,
            marks=pytest.mark.thorough,
        ),
        ("solve terrain --diagonal", 0, theme.PATH),
        ("run small.txt --algorithm wave --goal 1.25,1.25", 0, theme.TRAIL),
    ],
)
def test_a_gif_is_an_animation_that_ends_on_the_outcome(arguments, status, colour):
    assert main([*arguments.split(), "--image", "run.gif"]) == status
    with Image.open("run.gif") as film:
        first = np.asarray(film.convert("RGB"))
        assert 5 < film.n_frames < 250
        film.seek(film.n_frames - 1)
        last = np.asarray(film.convert("RGB"))
    before, after = ((frame == colour).all(axis=2).sum() for frame in (first, last))
    assert after > before + 200


def test_run_takes_negative_coordinates_and_exits_1_when_it_gives_up(capsys):
    assert (
        main(["run", "small.txt", "--headless", "--start", "-0.5,1,-1.5", "--max-time", "1"]) == 1
    )
    assert capsys.readouterr().out.startswith("gave_up: it ran out of time")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("run missing.txt", "cannot read maze missing.txt"),
        ("run .", "cannot read maze ."),
        ("run cut.txt", "cut.txt: line 6"),
        ("run --algorithm magic", "unknown algorithm 'magic'; choose from pledge"),
        ("run --backend ros --algorithm magic", "unknown algorithm 'magic'"),
        ("run small.txt --start 0.5,0.75,0", "inside a wall"),
        ("run --start 1,2", "start must be X,Y,YAW"),
        ("run --start 0.25,0.25,90", "radians"),
        ("run --goal nan,1", "goal must be X,Y"),
        ("run --goal 500,1", "the goal's x"),
        ("run --cell-size 0,5", "cell_size must be a number"),
        ("run --cell-size 50", "cell size must be from 0.1 to 5 m"),
        ("run --cell-size 0.15", "inside a wall"),
        ("run --robot roomba", "unknown robot"),
        ("run --seed -1", "seed must be"),
        ("run small.txt --seed 1.5", "seed must be a whole number"),
        ("run --patience 0", "patience must be"),
        ("run --again nowhere", "no such bag"),
        ("replay bag --check --record new", "cannot go with --record"),
        ("run --speed 100", "speed must be"),
        ("run --max-time -1", "max_time must be"),
        ("run --backend cloud", "invalid choice"),
        ("solve missing.txt", "cannot read maze"),
        ("solve small.txt --algorithm magic", "unknown algorithm"),
        ("solve small.txt --start 3,0", "start 3,0 is outside the 3x3 maze"),
        ("solve small.txt --goal 0.5,1", "whole numbers"),
        ("solve", "required: MAZE"),
        ("generate --size 5", "size must be WxH"),
        ("generate --size 99999x99999", "width must be from 2 to 1000"),
        ("generate -o nowhere/maze.txt", "cannot write nowhere/maze.txt"),
        ("run --robot missing.yaml", "cannot read robot profile missing.yaml"),
        ("run --bounds 1,1,2,2", "round the start"),
        ("run --gui", "needs --backend gazebo"),
        ("convert small.txt small.pdf", "must end in"),
        ("convert small.txt small.sdf --robot turtlebot4", "burger and the waffle only"),
        ("convert small.txt nowhere/small.sdf", "cannot write"),
        ("doctor --namespace robot-1", "a namespace has"),
        ("run --algorithm flood-fill", "needs cells"),
        ("run tower", "one floor"),
        ("run small.txt --shape round", "name no maze"),
        ("run --lidar sonar --backend ros", "sonar robot has no ROS topics"),
        ("solve small.txt --diagonal --algorithm pledge", "a planner"),
        ("solve small.txt --image route.pdf", "must end in one of .png"),
        ("solve small.txt closed.txt --image route.png", "one maze at a time"),
        ("solve small.txt --matrix small.txt", "would replace a file that this command reads"),
        ("solve tower --start 0,0", "COLUMN,ROW,LEVEL"),
        ("generate --shape round --generator division", "needs square cells"),
        ("generate --shape round --size 5x7", "as high as it is wide"),
        ("generate --format pdf", "unknown format"),
        ("play missing.txt", "cannot read maze missing.txt"),
        ("play metro", "a network has no walls"),
        ("play kruskal-9x9-300-1", "loops must be from 0 to 100"),
        ("play magic-9x9-0-1", "unknown generator"),
        ("watch small.txt", "no display"),
        ("watch --versus magic", "unknown algorithm"),
        ("watch --image run.png", "must end in .gif"),
        ("watch --image nowhere/run.gif", "no such folder"),
        ("watch tower --algorithm pledge --image run.gif", "one level only"),
        ("watch --seed -1 --image run.gif", "seed must be"),
        ("fly", "invalid choice"),
    ],
)
def test_bad_input_gives_one_line_and_status_2(arguments, cause, capsys):
    assert main(arguments.split()) == 2
    out, err = capsys.readouterr()
    assert out == ""
    assert len(err.splitlines()) == 1
    assert cause in err


def test_solve_and_run_take_the_codes_that_the_game_shows(capsys):
    assert main(["solve", "kruskal-4x3-30-7", "--algorithm", "wave", "--json"]) == 0
    route = solve(generate(4, 3, generator="kruskal", seed=7, braid=0.3), "wave").route
    assert json.loads(capsys.readouterr().out)["route"] == [*map(list, route)]
    assert main(["run", "kruskal-3x3-30-7", "--headless", "--max-time=1"]) == 1
    assert "ran out of time" in capsys.readouterr().out
