"""What the pilot says in mazes unlike the usual one, and when it cannot know."""

import math
import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import mazebot
from mazebot.core.finish import Bounds
from mazebot.core.geometry import Pose
from mazebot.core.outcome import Cause
from mazebot.maze.floor.walls import Walls
from mazebot.robot.mission import Mission
from mazebot.robot.profile_file import read_profile
from mazebot.runs.simulated_run import SimulatedRun
from mazebot.sim.firmware import Drift
from mazebot.sim.lidar import LIDARS
from mazebot.sim.run_settings import RunSettings
from mazebot.sim.world import World
from tests.helpers import (
    CLOSED,
    SMALL,
    assert_escapes,
    boards,
    box,
    simulated_run_among,
    simulated_run_of,
)
from tests.pilot.tiers import quick, thorough, thorough_case

CORRIDOR = boards([3 + 0j, 0j, 0.52j, 3 + 0.52j])
OPEN_HALL = boards([2.5 + 0.4j, 2.5 + 2.5j, -2.5 + 2.5j, -2.5 - 2.5j, 2.5 - 2.5j, 2.5 - 0.4j])


def ring(radius):
    return radius * np.exp(1j * np.linspace(0, math.tau, 200))


@quick
@pytest.mark.parametrize("algorithm", [thorough_case("pledge"), "explorer"])
def test_it_leaves_a_hall_that_it_starts_in(algorithm):
    run = simulated_run_among(OPEN_HALL, algorithm, start=(0, 0, 2))
    assert_escapes(run)
    assert run.simulator.base.pose.x > 2.7


def test_it_gets_out_of_the_widest_corridors():
    assert assert_escapes(simulated_run_of(SMALL, "explorer", cell_size=2.6)).distance > 10


@thorough
def test_it_gets_out_of_wide_glossy_corridors_that_a_narrow_lidar_hardly_sees():
    assert_escapes(SimulatedRun(RunSettings("field", lidar="lds-01", seed=561).build(), "tremaux"))


@pytest.mark.parametrize("algorithm", [thorough_case("pledge"), "explorer"])
def test_a_sealed_hall_has_no_exit(algorithm):
    result = simulated_run_among(
        boards(box(-2.2, -1.7, 2.2, 1.7)), algorithm, max_time=400
    ).finish()
    assert (result.outcome, "mark the finish" in result.reason) == ("no_exit", True)


@thorough
def test_a_sealed_maze_of_wide_corridors_has_no_exit():
    assert simulated_run_of(CLOSED, "explorer", cell_size=2).finish().outcome == "no_exit"


@quick
def test_a_given_exit_clearance_counts_any_roomy_spot():
    result = simulated_run_among(OPEN_HALL, exit_clearance=1.2).finish()
    assert (result.outcome, result.distance < 0.2) == ("solved", True)


def test_on_open_floor_it_does_not_claim_to_be_out():
    result = simulated_run_among(boards([2 - 1j, 2 + 1j]), "explorer", start=(0, 0, 3)).finish()
    assert result.outcome in ("gave_up", "fault")
    assert result.cause is not Cause.FALSE_SOLVED


@quick
@pytest.mark.parametrize("seed", [1, thorough_case(2)])
def test_in_a_featureless_ring_it_says_how_unsure_it_is_of_the_goal(seed):
    start = Pose(2.3, 0, math.pi / 2)
    mission = Mission(start.to_local(-2.3 + 0j), max_time=200, goal_radius=0.12)
    world = World(boards(ring(2.05), ring(2.55)), start, mission, seed=seed)
    run = SimulatedRun(world, "tremaux")
    result = run.finish()
    assert (result.outcome, result.cause) == ("gave_up", Cause.POSITION_UNSURE)
    doubt = float(re.search(r"unsure by about ([\d.]+) m", result.reason)[1])
    assert abs(run.simulator.base.pose.position + 2.3) / 2 < doubt < 0.4


def test_in_the_same_ring_a_larger_radius_will_do():
    start = Pose(2.3, 0, math.pi / 2)
    mission = Mission(start.to_local(-2.3 + 0j), max_time=200, goal_radius=0.5)
    world = World(boards(ring(2.05), ring(2.55)), start, mission, seed=1)
    assert assert_escapes(SimulatedRun(world, "tremaux")).cause is Cause.REACHED_GOAL


def test_down_a_bare_corridor_it_drives_on_until_it_is_sure_to_be_beyond_the_bounds():
    mission = Mission(bounds=Bounds(-9, -1, 12, 1), max_time=200)
    run = SimulatedRun(World(boards(box(-30, -0.45, 30, 0.45)), Pose(), mission), "tremaux")
    run.simulator.base.drift = Drift(distance=0.03)
    assert assert_escapes(run).cause is Cause.LEFT_BOUNDS


@quick
def test_it_drives_round_to_a_goal_that_lies_just_behind_a_wall():
    walls = boards(box(0, 0, 3, 1), [0.5j, 2.5 + 0.5j])
    assert (
        assert_escapes(simulated_run_among(walls, "tremaux", (0.3, 0.36, 0), goal=0.2j)).distance
        > 4
    )


@quick
def test_it_names_the_width_of_gaps_that_are_too_narrow():
    result = simulated_run_of(SMALL, cell_size=0.31).finish()
    assert result.outcome == "no_exit"
    width = float(re.search(r"too narrow: about ([\d.]+) m", result.reason)[1])
    assert width == pytest.approx(0.29, abs=0.04)


@quick
def test_a_closed_maze_has_no_exit_and_no_narrow_gap():
    run = simulated_run_of(CLOSED, "tremaux")
    result = run.finish()
    assert (result.outcome, result.contacts) == ("no_exit", 0)
    assert result.cause is Cause.SEARCHED_EVERYWHERE
    assert "narrow" not in result.reason
    assert {mark.times for mark in run.pilot.notes.marks} == {2}


@quick
@pytest.mark.parametrize("lidar", ["lds-01", "lds-02"])
@pytest.mark.parametrize("start", [(1, 0.104, 0), (0.053, 0.104, math.pi)], ids=["side", "corner"])
def test_a_start_against_a_wall_is_named(start, lidar):
    result = SimulatedRun(World(CORRIDOR, Pose(*start), lidar=LIDARS[lidar]), "tremaux").finish()
    assert (result.cause, result.contacts) == (Cause.AGAINST_A_WALL, 0)


@pytest.mark.slow
def test_with_its_back_at_a_wall_that_a_turned_lidar_would_put_ahead_it_does_not_move():
    world = World(CORRIDOR, Pose(0.115, 0.26, 0), lidar=LIDARS["lds-02"])
    result = SimulatedRun(world, "tremaux").finish()
    assert (result.cause, result.contacts) == (Cause.AGAINST_A_WALL, 0)


@pytest.mark.parametrize("seed", [0, 14, 26])
def test_it_does_not_creep_into_a_corner_that_is_too_near_to_see(seed):
    start = Pose(0.068, 0.119, math.pi)
    run = SimulatedRun(World(CORRIDOR, start, lidar=LIDARS["lds-02"], seed=seed), "tremaux")
    while run.simulator.time < 10 and not run.result:
        run.tick()
    assert run.simulator.referee.contacts == 0


@pytest.mark.parametrize(
    "start",
    [(0.068, 0.119, math.pi), thorough_case((0.15, 0.26, 0)), thorough_case((1, 0.125, 0))],
)
def test_a_start_near_a_wall_is_driven_clear_of(start):
    assert_escapes(SimulatedRun(World(CORRIDOR, Pose(*start), lidar=LIDARS["lds-02"]), "tremaux"))


@quick
def test_something_unseen_in_the_only_way_out_is_no_proof_of_no_exit():
    run = SimulatedRun(RunSettings(SMALL).build(), "explorer")
    world = run.simulator.world
    low_bar = boards([1.2 + 0j, 1.2 + 0.5j])
    run.simulator.base._walls = replace(world, walls=world.walls + low_bar).walls
    result = run.finish()
    assert result.outcome in ("gave_up", "fault")
    assert result.cause is not Cause.FALSE_NO_EXIT


@thorough
def test_an_island_among_wide_corridors_is_no_maze_in_a_room():
    world = RunSettings("suite", "tremaux", "waffle", "lds-01", 240005).build()
    assert_escapes(SimulatedRun(world, "tremaux"))


def test_down_a_corridor_of_30_metres_it_claims_the_bounds_only_beyond_them():
    corridor = str(Path(__file__).parents[2] / "sim/worlds/corridor.txt")
    result = mazebot.run(
        corridor, cell_size=0.9, start=(5, 0.45, 0), bounds=(-9, -1, 25, 1), seed=6
    )
    assert result.cause is Cause.LEFT_BOUNDS


@pytest.mark.parametrize(
    ("radius", "cause"), [(0.15, Cause.POSITION_UNSURE), thorough_case(0.5, Cause.REACHED_GOAL)]
)
def test_a_goal_31_metres_away_is_claimed_only_with_a_radius_that_holds_its_doubt(radius, cause):
    maze = mazebot.generate(12, 12, seed=9903, braid=0.5)
    options = {"cell_size": 2, "lidar": "lds-02", "start": (1, 1, 0), "goal": (23, 23)}
    assert mazebot.run(maze, "explorer", seed=9903, goal_radius=radius, **options).cause is cause


@pytest.mark.parametrize("seed", [1, thorough_case(2), thorough_case(3)])
def test_a_wide_robot_is_sure_of_a_goal_ten_metres_off_beyond_a_field_of_posts(seed):
    random = np.random.default_rng(seed)
    rows = np.arange(-3, 6.6, 0.15)
    fence = np.concatenate([rows + 2.25j, rows - 2.25j, -3 + 1j * np.arange(-2.1, 2.2, 0.15)])
    clumps = np.add.outer(np.arange(2.2, 6.6, 1.4), 1j * np.arange(-1.5, 2, 1.5)).ravel()
    clumps += random.uniform(-0.2, 0.2, 2 * len(clumps)).view(complex)
    posts = np.concatenate([fence, clumps, clumps + 0.15, clumps + 0.15j])
    walls = Walls.along(list(posts[:, None] + 0.075 * np.exp(1j * np.linspace(0, math.tau, 9))))
    jackal = read_profile(str(Path(__file__).parents[3] / "benchmarks/jackal.yaml"))
    world = World(walls, Pose(), Mission(10 + 0j, max_time=100), jackal, seed=seed)
    assert assert_escapes(SimulatedRun(world, "explorer")).cause is Cause.REACHED_GOAL


@quick
def test_an_exit_just_behind_the_wall_beside_its_start_is_no_entrance():
    hairpin = boards([1 - 0.3j, -0.4 - 0.25j, -0.3 + 0.3j, 1.5 + 0.35j, 1.6 - 0.9j, 0.1 - 0.85j])
    assert assert_escapes(simulated_run_among(hairpin)).cause is Cause.OUTSIDE
