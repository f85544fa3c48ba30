"""Saved maps: their finish, and which may replace which."""

import shutil
from pathlib import Path
from unittest.mock import Mock

import numpy as np
import pytest
from PIL import Image

import mazebot
from mazebot.briefing.map_files import BestMap, RunMap, as_plan, save_map
from mazebot.core.finish import Bounds, Finish
from mazebot.core.geometry import Pose
from mazebot.core.opening import Opening
from mazebot.pilot.slam.occupancy_grid import FREE, WALL, MapImage
from mazebot.sim.run_settings import RunSettings
from tests.helpers import SMALL

ENTRANCE = Opening(0.5 + 1.5j, 0.5 + 1j)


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


def test_bounds_keep_their_place_on_a_map_whose_start_is_not_its_origin():
    image = MapImage(0j, 0.1, np.full((30, 30), FREE, np.int8))
    bounds = Bounds(0.5, 0.5, 2.5, 2.0)
    floor_plan = as_plan(image, Finish(None, bounds), Pose(1, 1, 0.4))
    assert floor_plan.finish.bounds == pytest.approx(bounds)


def test_of_a_replays_maps_the_best_has_most_scans_and_is_kept_as_before_the_carry():
    tracker = BestMap()
    first = Mock()
    for second in range(10):
        first.image.return_value = f"the first map at {second} s"
        tracker.watch(second, first, Finish(), Pose())
    second_map = Mock()
    for second in range(10, 15):
        tracker.watch(second, second_map, Finish(), Pose())
    assert tracker.best.image == "the first map at 6 s"
    for second in range(15, 25):
        tracker.watch(second, second_map, Finish(), Pose())
    assert tracker.best.image is second_map.image()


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


def test_a_map_that_0_6_0_saved_keeps_its_finish_and_has_no_entrance():
    floor_plan = mazebot.load(Path(__file__).parents[1] / "maze/saved-by-0.6.0/map.yaml").floor_plan
    assert floor_plan.bounds == Bounds(-0.95, -0.95, 0.95, 0.95)
    assert floor_plan.entrance is None


def saved_with(entrance, path):
    cells = np.full((60, 60), FREE, np.int8)
    cells[10, :20] = WALL
    cells[10, 30:] = WALL
    made = RunMap(MapImage(0j, 0.05, cells), start=Pose(1, 1.25, 0), entrance=entrance)
    save_map(made, path, print)
    return path


def test_a_ros_map_keeps_the_entrance_with_its_marks_and_not_in_its_image(tmp_path):
    marked = saved_with(ENTRANCE, tmp_path / "marked.yaml")
    saved_with(None, tmp_path / "plain.yaml")
    assert mazebot.load(marked).floor_plan.entrance == ENTRANCE
    assert (tmp_path / "marked.pgm").read_bytes() == (tmp_path / "plain.pgm").read_bytes()


@pytest.mark.parametrize("value", ["[1, 2, 3]", "[1, 2, 1, 2]"])
def test_an_entrance_that_is_not_two_points_is_refused(tmp_path, value):
    saved = saved_with(None, tmp_path / "map.yaml")
    saved.write_text(f"{saved.read_text()}mazebot_entrance: {value}\n")
    with pytest.raises(mazebot.BadInputError, match="mazebot_entrance must"):
        mazebot.load(saved)


def test_a_picture_of_the_map_shows_the_entrance_in_green(tmp_path):
    with Image.open(saved_with(ENTRANCE, tmp_path / "map.png")) as picture:
        pixels = np.asarray(picture).astype(int)
    rows, columns = np.nonzero(pixels[..., 1] > pixels[..., 0] + 100)
    assert (rows.min(), rows.max()) == pytest.approx((30, 39), abs=1)
    assert (columns.min(), columns.max()) == pytest.approx((10, 12), abs=1)


def test_a_replays_best_map_keeps_its_own_entrance():
    tracker = BestMap()
    first = Mock()
    for second in range(3):
        tracker.watch(second, first, Finish(), Pose(), ENTRANCE)
    assert tracker.best.entrance == ENTRANCE
    tracker.watch(3, Mock(), Finish(), Pose())
    assert tracker.best.entrance == ENTRANCE
