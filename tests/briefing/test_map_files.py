"""Saved maps: their finish, and which may replace which."""

import shutil
from pathlib import Path

import pytest

import mazebot
from mazebot.sim.run_settings import RunSettings
from tests.helpers import SMALL


@pytest.mark.parametrize(
    ("finish", "reason"),
    [
        ({"bounds": (-0.95, -0.95, 0.95, 0.95, 0.05)}, "it left the bounds"),
        pytest.param({"goal": (1.9, 0.25)}, "it reached the goal", marks=pytest.mark.thorough),
    ],
)
def test_in_a_small_room_a_second_run_needs_only_the_map(tmp_path, finish, reason):
    saved = tmp_path / "map.yaml"
    assert mazebot.run(SMALL, "explorer", room=0.8, save_map=saved, **finish).reason == reason
    second = mazebot.run(SMALL, room=0.8, from_map=saved)
    assert (second.reason, second.contacts) == (reason, 0)
    assert RunSettings(SMALL, from_map=saved, goal=(0.25, 0.25)).build().finish == (
        0.25 + 0.25j,
        None,
    )


@pytest.mark.parametrize("goal", [(0.5, 0.75), (4.0, -2.5)], ids=["in a wall", "never seen"])
def test_a_map_opens_wherever_its_goal_is(tmp_path, goal):
    mazebot.run(SMALL, goal=goal, max_time=2, save_map=tmp_path / "map.yaml")
    world = RunSettings(SMALL, from_map=tmp_path / "map.yaml").build()
    assert world.goal == pytest.approx(complex(*goal))


def test_an_unsolved_runs_map_is_saved_beside_a_solved_ones(tmp_path, capsys):
    saved = tmp_path / "map.yaml"
    mazebot.run(SMALL, max_time=1, save_map=saved)
    mazebot.run(SMALL, "explorer", goal=(1.1, 0.75), save_map=saved)
    saved.write_text(saved.read_text().replace("solved: true", "solved: True"))  # as if edited
    solved = {file: file.read_bytes() for file in tmp_path.iterdir()}
    assert len(solved) == 2
    mazebot.run(SMALL, max_time=1, save_map=saved)
    assert {file: file.read_bytes() for file in solved} == solved
    assert f"saved the map as {tmp_path / 'map-unsolved.yaml'}" in capsys.readouterr().err
    mazebot.load(tmp_path / "map-unsolved.yaml")


def test_a_map_that_0_3_0_saved_is_driven_by_and_can_be_replaced(tmp_path):
    folder = shutil.copytree(Path(__file__).parents[1] / "maze/saved-by-0.3.0", tmp_path / "old")
    assert mazebot.run(SMALL, from_map=folder / "map.yaml").outcome == "solved"
    mazebot.run(SMALL, max_time=1, save_map=folder / "map.yaml")
    assert sorted(file.name for file in folder.iterdir()) == ["map.pgm", "map.yaml"]
