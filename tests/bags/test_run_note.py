import json
from pathlib import Path

import numpy as np
import pytest

import mazebot
from mazebot.bags.run_note import RunOptions, read_note, write_note
from mazebot.core.geometry import Pose
from mazebot.sim.run_settings import RunSettings

RELEASED = json.loads(Path(__file__).with_name("released-notes.json").read_text())


def world_of(options):
    return RunSettings(
        **vars(RunSettings.from_texts(options.texts)) | {"maze": options.maze}
    ).build()


@pytest.mark.parametrize(
    "make_maze",
    [
        lambda: mazebot.generate(40, 40, seed=1),
        lambda: mazebot.generate(5, 5, seed=1, shape="round"),
        lambda: mazebot.load("terrain"),
        lambda: mazebot.load("hall"),
        lambda: np.array([[1, 1, 1], [1, 0, 0], [1, 1, 1]]),
    ],
    ids=["large", "round", "costs", "goal", "array"],
)
def test_a_maze_that_is_an_object_comes_back_exactly(tmp_path, make_maze):
    given = RunOptions.of({"maze": make_maze(), "seed": 3, "lidar": None})
    before = world_of(given)
    after = world_of(read_note(write_note(given, tmp_path), tmp_path))
    assert (after.start, after.mission, after.seed) == (before.start, before.mission, 3)
    assert np.array_equal(after.walls.outlines, before.walls.outlines)


@pytest.mark.parametrize("release", ["0.3.0", "0.6.0"])
def test_the_notes_that_released_python_calls_wrote_are_read(release):
    bag = Path(__file__).with_name("bag")
    of_an_object = read_note(RELEASED[f"{release}, an object"], bag)
    assert np.array_equal(of_an_object.maze.vertical, mazebot.generate(2, 2, seed=3).vertical)
    assert world_of(of_an_object).start == Pose(0.25, 0.3, 1)
    of_a_path = read_note(RELEASED[f"{release}, a path"], bag)
    assert Path(of_a_path.texts["maze"]).samefile(bag.with_name("small.txt"))
    assert RunSettings.from_texts(of_a_path.texts).build().mission.bounds.y_max == 1.5


def test_a_path_is_relative_only_if_the_bag_is_in_the_same_project(classroom):
    options = RunOptions({"maze": str(classroom / "small.txt")})
    assert write_note(options, classroom / "bags/one") == "mazebot run small.txt --backend=sim"
    assert str(classroom) in write_note(RunOptions({"maze": "small.txt"}), classroom.parent / "one")


@pytest.mark.parametrize(
    "note",
    [
        "",
        "the corner by the radiator",
        "maze:=small.txt seed:=1",
        "mazebot replay old",
        "mazebot run 'small --backend=sim",
        "mazebot run --backend=cloud",
        "RunSettings(maze=print('ran'))",
        "RunSettings(maze=array([1, ..., 2]))",
        "RunSettings(maze=Maze(start=(0, 0)))",
        "Pose(1, 2, 3)",
        "(" * 999,
    ],
    ids=lambda note: note[:40],
)
def test_any_other_note_holds_no_run(tmp_path, capsys, note):
    assert read_note(note, tmp_path) is None
    assert capsys.readouterr().out == ""
