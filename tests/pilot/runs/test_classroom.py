"""What the suite adds to a maze: people, chairs, pinches; and the explorer and a second run."""

from dataclasses import replace

import numpy as np
import pytest

import mazebot
from mazebot.core.geometry import Pose
from mazebot.maze.floor.walls import Walls
from mazebot.pilot.exploration.navigator import NavigatorState
from mazebot.robot.mission import Mission
from mazebot.runs.simulated_run import SimulatedRun
from mazebot.sim.lidar import LIDARS
from mazebot.sim.run_settings import RunSettings
from mazebot.sim.shortest_route import shortest_route
from mazebot.sim.suite import robot_and_lidar_of
from mazebot.sim.world import World
from tests.helpers import (
    CLOSED,
    SMALL,
    assert_escapes,
    boards,
    legs_at,
    run_until,
    simulated_run_among,
    simulated_run_of,
)
from tests.pilot.tiers import quick, thorough, thorough_case

walkers = pytest.mark.parametrize(
    "algorithm", ["pledge", thorough_case("tremaux"), thorough_case("explorer")]
)
CORRIDOR = boards([2 + 0.22j, -0.4 + 0.22j, -0.4 - 0.22j, 2 - 0.22j])


@quick
@pytest.mark.parametrize(
    ("algorithm", "seed"), [thorough_case("pledge", 1), ("tremaux", 7), ("explorer", 8)]
)
def test_it_gets_out_of_the_suite(algorithm, seed):
    robot, lidar = robot_and_lidar_of(seed)
    world = RunSettings("suite", algorithm, robot, lidar, seed).build()
    assert_escapes(SimulatedRun(world, algorithm))


@quick
@walkers
def test_it_waits_for_someone_in_the_corridor_and_does_not_turn_back(algorithm):
    run = simulated_run_among(CORRIDOR, algorithm)
    while run.simulator.base.pose.x < 0.3:
        run.tick()
    run.simulator.passer_by.legs = legs_at(0.75)
    came = run.simulator.time
    run_until(run, came + 3)
    assert 0.3 < run.simulator.base.pose.x < 0.65
    run.simulator.passer_by.legs = None
    before = len(run.simulator.referee.trail)
    in_corridor = [spot.real for spot in assert_escapes(run).trail[before:] if abs(spot.imag) < 0.2]
    assert min(in_corridor) > 0.3


@thorough
def test_someone_who_stood_there_from_the_start_does_not_make_it_say_no_exit():
    run = simulated_run_among(CORRIDOR, "explorer", start=(0, 0, 3.1))
    run.simulator.passer_by.legs = legs_at(0.7)
    run_until(run, 2)
    run.simulator.passer_by.legs = None
    assert_escapes(run)


def test_a_chairs_leg_that_most_beams_miss_is_not_open_space():
    legs = boards(*([spot, spot + 0.001] for spot in (3.9 + 0.7j, 4.1 - 0.6j)))
    assert_escapes(
        SimulatedRun(
            World(CORRIDOR + legs, Pose(), Mission(max_time=99), lidar=LIDARS["lds-02"]), "explorer"
        )
    )


def test_with_a_goal_it_sets_off_from_the_open():
    assert_escapes(simulated_run_of(start=(3.2, 0.3, 1), goal=(0.75, 0.25)))


@thorough
def test_the_explorer_shows_a_closed_maze_to_be_so():
    result = simulated_run_of(CLOSED, "explorer").finish()
    assert (result.outcome, result.contacts, result.distance < 9) == ("no_exit", 0, True)


@thorough
def test_the_explorer_drives_past_the_dead_ends_that_tremaux_enters():
    explorer, tremaux = (mazebot.run("comb", name) for name in ("explorer", "tremaux"))
    assert (explorer.outcome, explorer.contacts) == ("solved", 0)
    assert explorer.sim_time < 0.8 * tremaux.sim_time


def test_a_second_run_is_near_the_bound_for_the_shortest_route():
    world = RunSettings(seed=0, shape="crooked").build()
    first = SimulatedRun(world, "tremaux")
    first.finish()
    world = world.with_map(first.stop().map)
    second = assert_escapes(SimulatedRun(world, "dijkstra"))
    assert 1 < second.sim_time / shortest_route(world).time < 1.15


@quick
def test_a_second_run_refuses_a_walker_and_what_is_no_map(tmp_path):
    mazebot.run(SMALL, max_time=3, save_map=tmp_path / "map.yaml")
    with pytest.raises(mazebot.BadInputError, match="uses no map"):
        mazebot.run(SMALL, "pledge", from_map=tmp_path / "map.yaml")
    with pytest.raises(mazebot.BadInputError, match="no map with a start"):
        mazebot.run(SMALL, from_map="spiral")
    with pytest.raises(mazebot.BadInputError, match="would replace"):
        mazebot.run(SMALL, from_map=tmp_path / "map.yaml", save_map=tmp_path / "map.yaml")


@quick
@pytest.mark.parametrize("seed", [202, 216, 307, 391])
def test_setting_off_does_not_mislead_it_about_a_precise_lidars_timing(seed):
    world = RunSettings("suite", "explorer", "turtlebot4", "rplidar", seed).build()
    run = SimulatedRun(world, "explorer")
    run_until(run, 4)
    last = run.scan
    while run.scan is last:  # between scans, the pilot's pose is out of date
        run.tick()
    error = run.simulator.base.pose.move_to(world.start.then(run.pilot.pose))
    assert run.pilot.status.state == "running"
    assert abs(error.position) < 0.03
    assert abs(error.yaw) < 0.02


@thorough
def test_the_saved_map_has_a_chairs_leg_and_a_second_run_stops_clear_of_it():
    leg = boards([3.6 + 0.3j, 3.601 + 0.3j])
    world = World(CORRIDOR + leg, Pose(), Mission(max_time=99), lidar=LIDARS["lds-02"])
    first = SimulatedRun(world, "explorer")
    took = assert_escapes(first).sim_time
    world = world.with_map(first.stop().map)
    walls = world.learnt.points_of(world.learnt.blocked)
    assert np.abs(walls - (3.6 + 0.3j)).min() < 0.08
    assert assert_escapes(SimulatedRun(world, "dijkstra")).sim_time < took + 1


@thorough
def test_someone_glimpsed_behind_it_does_not_shut_its_way_on_the_saved_map():
    first = simulated_run_among(CORRIDOR, "explorer")
    while first.simulator.base.pose.x < 2.1 and not first.result:
        first.tick()
    assert not first.result
    ankles = np.array([1 + 0.1j, 1 - 0.1j])
    first.simulator.passer_by.legs = Walls(ankles, ankles + 0.001, 0.04)
    assert_escapes(first)
    assert_escapes(SimulatedRun(first.simulator.world.with_map(first.stop().map), "dijkstra"))


@thorough
@pytest.mark.parametrize("face", [4.3, 4.55])
def test_a_second_run_finds_other_open_space_if_furniture_has_been_moved(face):
    first = simulated_run_among(CORRIDOR + boards([4.68 + 1j, 4.68 - 1j]), "explorer")
    took = assert_escapes(first).sim_time
    moved = replace(first.simulator.world, walls=CORRIDOR + boards([face + 1j, face - 1j]))
    second = SimulatedRun(moved.with_map(first.stop().map), "dijkstra")
    assert assert_escapes(second).sim_time < 2 * took


@walkers
def test_it_looks_again_before_it_says_that_someone_has_shut_it_in(algorithm):
    run = simulated_run_among(CORRIDOR + boards([2.6 + 0.6j, 2.6 - 0.6j]), algorithm)
    run.simulator.passer_by.legs = legs_at(0.7)

    def is_waiting():
        return run.pilot._navigator.state is NavigatorState.WAITING

    waits = 0
    while waits < 2 and not run.result:  # they leave only at the end of its second pass
        was_waiting = is_waiting()
        run.tick()
        if is_waiting() and not was_waiting:
            waits += 1
    run.simulator.passer_by.legs = None
    assert_escapes(run)


@thorough
def test_a_goal_too_near_a_wall_is_named_as_the_cause():
    result = SimulatedRun(
        World(CORRIDOR, Pose(), Mission(1 + 0.21j, max_time=200)), "explorer"
    ).finish()
    assert (result.outcome, result.contacts) == ("no_exit", 0)
    assert "the goal is too near a wall" in result.reason
