"""Whole runs from the entrance, in rooms and halls, and with a user's own choices."""

from dataclasses import replace
from pathlib import Path

import pytest

from mazebot.core.geometry import Pose
from mazebot.core.outcome import Cause
from mazebot.runs.simulated_run import SimulatedRun
from mazebot.sim.run_settings import RunSettings
from mazebot.sim.suite import robot_and_lidar_of
from mazebot.sim.world import World
from tests.helpers import assert_escapes, boards, simulated_run_among
from tests.pilot.scenes import THROUGH, room_round_through
from tests.pilot.tiers import quick, thorough, thorough_case

WORLDS = Path(__file__).parents[2] / "sim" / "worlds"
NO_SECOND_OPENING = THROUGH + boards([2.8 + 0.4j, 2.8 + 1.2j])
GOAL_IN_VIEW = "o---o---o---o\n| S       G |\no---o---o---o\n"
GOAL_UP_A_BRANCH = """\
o---o---o---o---o
|   | G |       |
o---o   o---o---o
| S             |
o---o---o---o---o
"""
GIVES_UP = "def choose(place, ways):\n    return None\n"
KEEPS_STRAIGHT = "def choose(place, ways):\n    return min(ways, key=lambda way: abs(way.turn))\n"
KEEPS_LEFT = """\
def choose(place, ways):
    return max(ways, key=lambda way: -180 if way.turn == 180 else way.turn)
"""


def run_of(maze, algorithm="tremaux", dark_beyond=None, **settings):
    world = RunSettings(str(maze), algorithm, **settings).build()
    if dark_beyond:
        world = replace(world, lidar=replace(world.lidar, dark_beyond=dark_beyond))
    return SimulatedRun(world, algorithm)


def users_run(folder, program, maze, **settings):
    (folder / "mine.py").write_text(program)
    if isinstance(maze, str):
        (folder / "maze.txt").write_text(maze)
        maze = folder / "maze.txt"
    return run_of(maze, str(folder / "mine.py"), **settings)


@quick
@pytest.mark.parametrize(
    "algorithm",
    ["tremaux", "a-star", *map(thorough_case, ["pledge", "explorer", "ball-of-string"])],
)
def test_from_the_entrance_it_leaves_by_the_other_opening(algorithm):
    run = run_of(WORLDS / "through.sdf", algorithm, start=(0.2, 0, 0))
    result = assert_escapes(run)
    assert (max(spot.real for spot in result.trail) > 3.2, result.recoveries) == (True, 0)
    assert result.map.entrance.middle == pytest.approx(-0.2, abs=0.15)


@quick
def test_told_that_the_start_is_no_entrance_it_takes_the_nearest_way_out():
    run = run_of(WORLDS / "through.sdf", "a-star", start=(0.2, 0, 0), entrance=False)
    result = assert_escapes(run)
    assert (run.simulator.base.pose.x < 0, result.map.entrance) == (True, None)


@pytest.mark.parametrize(
    ("algorithm", "floor"),
    [("pledge", 2), ("explorer", 0.8), thorough_case("tremaux", 1.2), thorough_case("pledge", 0.8)],
)
def test_put_down_in_front_of_it_in_a_room_it_goes_through(algorithm, floor):
    run = run_of(WORLDS / "through.sdf", algorithm, start=(-0.45, 0.1, -0.2), room=floor)
    assert assert_escapes(run).cause is Cause.OUTSIDE


@pytest.mark.parametrize(
    ("x", "outcome", "cause"),
    [(-0.8, "no_exit", Cause.BACK_AT_ENTRANCE), (0.1, "solved", Cause.LEFT_BY_ENTRANCE)],
)
def test_with_no_second_opening_it_comes_back_to_the_entrance(x, outcome, cause):
    run = simulated_run_among(NO_SECOND_OPENING, "explorer", start=(x, 0, 0), max_time=300)
    result = run.finish()
    assert (result.outcome, result.cause, result.contacts) == (outcome, cause, 0)
    assert max(point.real for point in result.trail) > 0.5
    if outcome == "no_exit":
        assert run.simulator.base.pose.position == pytest.approx(-0.55, abs=0.4)


@thorough
def test_from_inside_a_maze_in_a_tight_room_it_says_that_it_cannot_tell():
    walls = THROUGH + room_round_through(2.2)  # more floor than its corridors have
    result = simulated_run_among(walls, "explorer", start=(2, 0, 0), max_time=600).finish()
    assert (result.cause, "in a room" in result.reason) == (Cause.NO_PROOF, True)


@pytest.mark.parametrize("algorithm", ["explorer", thorough_case("tremaux")])
@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("hall8.txt", {"cell_size": 1}),
        ("hall4.txt", {"cell_size": 1.15, "dark_beyond": 1.5}),
        ("big_hall.sdf", {"start": (0.3, 2.6, -1.57)}),
    ],
)
def test_a_sealed_hall_that_the_lidar_cannot_see_across_has_no_exit(name, settings, algorithm):
    result = run_of(WORLDS / name, algorithm, **settings).finish()
    assert (result.outcome, result.contacts) == ("no_exit", 0)


def test_with_no_wall_in_range_it_drives_until_it_sees_one_and_leaves_by_the_door():
    run = run_of(WORLDS / "hall12.world", start=(5, 6, 0))
    assert_escapes(run)
    assert run.simulator.base.pose.x > 12.2


@quick
def test_a_program_that_never_chooses_is_not_driven_to_a_goal_in_view(tmp_path):
    result = users_run(tmp_path, GIVES_UP, GOAL_IN_VIEW).finish()
    assert (result.outcome, result.distance < 0.3) == ("gave_up", True)


@quick
def test_a_program_that_never_chooses_is_not_driven_out_of_an_exit_in_view(tmp_path):
    result = users_run(tmp_path, GIVES_UP, WORLDS / "through.sdf", start=(2.4, 0.8, 0)).finish()
    assert (result.outcome, result.distance < 0.3) == ("gave_up", True)


@quick
@pytest.mark.parametrize(
    ("program", "outcome"), [(KEEPS_STRAIGHT, "gave_up"), (KEEPS_LEFT, "solved")]
)
def test_a_program_reaches_a_goal_beside_its_way_only_by_turning_to_it(tmp_path, program, outcome):
    run = users_run(tmp_path, program, GOAL_UP_A_BRANCH, start=(0.25, 0.25, 0), max_time=30)
    assert run.finish().outcome == outcome


def test_a_program_whose_choices_lead_from_the_entrance_to_the_exit_is_solved(tmp_path):
    run = users_run(tmp_path, KEEPS_LEFT, WORLDS / "through.sdf", start=(0.2, 0, 0))
    assert assert_escapes(run).recoveries == 0


@thorough
def test_a_nook_behind_a_wide_entrance_is_not_taken_for_a_maze_without_an_exit():
    robot, lidar = robot_and_lidar_of(370095)
    assert_escapes(run_of("classroom", robot=robot, lidar=lidar, seed=370095))


@quick
def test_it_does_not_say_that_there_is_no_exit_when_it_has_searched_only_a_pocket():
    walls = THROUGH + boards([0.5 - 0.4j, 0.5 + 0.4j, -0.2 + 0.4j])
    result = SimulatedRun(World(walls, Pose(-0.7)), "explorer").finish()
    assert (result.cause, result.contacts) == (Cause.NO_PROOF, 0)
    assert "only a small part" in result.reason
