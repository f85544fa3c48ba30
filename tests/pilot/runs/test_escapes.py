"""Whole runs in the built-in simulator, judged by its referee."""

import math
from dataclasses import replace

import numpy as np
import pytest

from mazebot import load
from mazebot.core.finish import Bounds
from mazebot.core.outcome import Cause
from mazebot.robot.signals import STOP, Command
from mazebot.runs.simulated_run import SimulatedRun
from mazebot.sim.run_settings import RunSettings
from mazebot.sim.samples import case
from mazebot.sim.suite import SOLD_WITH
from tests.helpers import (
    CLOSED,
    HEADING_ONLY_PLEDGE,
    SMALL,
    assert_escapes,
    boards,
    box,
    run_until,
    simulated_run_among,
    simulated_run_of,
    tamper,
)
from tests.pilot.tiers import quick, thorough, thorough_case

both = pytest.mark.parametrize("algorithm", [thorough_case("pledge"), "tremaux"])


def assert_escapes_within_its_wheels_limits(run):
    robot = run.simulator.world.robot
    stamped = tamper(run)
    result = assert_escapes(run)
    commands = [command for _, command in stamped]
    assert max(map(robot.fastest_wheel, commands)) <= robot.wheel_speed + 1e-9
    assert max(abs(command.turn_rate) for command in commands) <= robot.turn_rate
    assert commands[-1] == STOP
    return result


@pytest.mark.parametrize(
    ("algorithm", "seed"), [("pledge", 0), thorough_case("tremaux", 5), thorough_case("pledge", 9)]
)
def test_it_escapes_briskly(algorithm, seed):
    run = SimulatedRun(case(seed, algorithm).build(), algorithm)
    result = assert_escapes_within_its_wheels_limits(run)
    assert result.distance / result.sim_time >= 0.13


@pytest.mark.parametrize("trap", ["g-trap", thorough_case("spiral")])
def test_pledge_gets_out_of_the_trap_with_its_counter_a_full_turn_up(trap):
    run = simulated_run_of(load(trap), "pledge")
    counters = []
    while run.result is None:
        run.tick()
        counters.append(run.pilot.notes.counter or 0)
    assert_escapes(run)
    assert min(counters) <= -360


@thorough
def test_a_wall_follower_circles_the_trap():
    result = simulated_run_of(load("g-trap"), "wall-right").finish()
    assert (result.outcome, result.cause) == ("gave_up", Cause.LOOPING)


@thorough
def test_a_heading_only_pledge_never_leaves_the_trap():
    maze = load("g-trap")
    run = simulated_run_of(maze, HEADING_ONLY_PLEDGE, max_time=100)
    positions = []
    counters = []
    while run.result is None:
        run.tick()
        positions.append(run.simulator.base.pose.position)
        counters.append(run.pilot.notes.counter or 0)
    x = np.real(positions) / 0.5
    y = np.imag(positions) / 0.5
    assert run.result.cause is Cause.OUT_OF_TIME
    assert min(counters) < -3 * 360  # round and round
    assert np.all((x > 2) & (x < maze.width - 2) & (y > 2) & (y < maze.height - 2))


@thorough
@pytest.mark.parametrize(
    ("algorithm", "shape", "cell_size"), [("pledge", "square", 0.5), ("tremaux", "curved", 0.8)]
)
def test_a_closed_maze_is_reported_as_no_exit(algorithm, shape, cell_size):
    result = simulated_run_of(CLOSED, algorithm, shape=shape, cell_size=cell_size).finish()
    assert (result.outcome, result.contacts) == ("no_exit", 0)


@thorough
def test_tremaux_drives_from_s_to_g_in_apec_2019(contest_mazes):
    result = assert_escapes(simulated_run_of(load(contest_mazes / "classic/apec2019.txt"), seed=1))
    assert result.cause is Cause.REACHED_GOAL


@both
@pytest.mark.parametrize("goal", [thorough_case((0.25, 0.25)), (0.12, 1.25), (2.3, 0.5)])
def test_it_reaches_a_goal_in_a_corridor_beside_a_wall_or_outside(algorithm, goal):
    assert_escapes(simulated_run_of(algorithm=algorithm, goal=goal))


@thorough
def test_pledge_gives_up_on_a_goal_in_an_island_that_tremaux_finds():
    island = [0.5 + 0.85j, 0.5 + 0.5j, 1.5 + 0.5j, 1.5 + 1.5j, 0.5 + 1.5j, 0.5 + 1.3j]
    screen = [0.95 + 0.5j, 0.95 + 1.1j]
    walls = boards(box(0, 0, 2, 2), island, screen)
    task = {"start": (1.75, 0.25, 0), "goal": -0.52 + 0.5j}
    result = simulated_run_among(walls, "pledge", **task).finish()
    assert (result.outcome, result.cause) == ("gave_up", Cause.GOAL_NOT_FOUND)
    assert_escapes(simulated_run_among(walls, "tremaux", **task))


KITS = [(robot, lidar) for robot, lidars in SOLD_WITH.items() for lidar in lidars]


@pytest.mark.parametrize(("robot", "lidar"), [("waffle", "lds-03"), ("turtlebot4", "rplidar")])
def test_the_larger_robots_get_out(robot, lidar):
    run = SimulatedRun(RunSettings(SMALL, robot=robot, lidar=lidar).build(), "pledge")
    assert_escapes_within_its_wheels_limits(run)


@thorough
@pytest.mark.parametrize(("robot", "lidar"), KITS)
def test_every_robot_gets_out_of_the_narrowest_maze_with_each_of_its_lidars(robot, lidar):
    run = SimulatedRun(case(10, "pledge", robot, lidar).build(), "pledge")
    assert_escapes_within_its_wheels_limits(run)


@pytest.mark.parametrize(
    ("algorithm", "lidar"), [("tremaux", "lds-02"), thorough_case("pledge", "lds-01")]
)
def test_leaving_the_bounds_ends_a_run_in_a_furnished_room(algorithm, lidar):
    """The maze is 3 m square, and the furniture begins 0.8 m from it."""
    settings = RunSettings(seed=6, lidar=lidar, room=1.3, start=(1.25, 1.75, 0))
    world = replace(settings, bounds=(-1.35, -1.85, 1.85, 1.35)).build()
    cupboards = [box(-1.25, 0, -0.8, 2), box(0.5, 3.8, 3, 4.25), box(1, -1.25, 2, -0.8)]
    legs = [box(x, y, x + 0.03, y + 0.03) for x in (3.8, 4.2) for y in np.arange(-1, 4, 0.45)]
    furnished = replace(world, walls=world.walls + boards(*cupboards, *legs))
    run = SimulatedRun(furnished, algorithm)
    assert assert_escapes(run).cause is Cause.LEFT_BOUNDS
    assert Bounds(0, 0, 3, 3).distance_outside(run.simulator.base.pose.position) > 0


@quick
@both
def test_a_crossroads_of_long_corridors_is_not_outside(algorithm):
    corner = np.array([6 + 0.58j, 0.58 + 0.58j, 0.58 + 6j])
    run = simulated_run_among(boards(*(corner * 1j**n for n in range(4))), algorithm)
    run_until(run, 10)
    assert run.pilot.status.state == "running"


@both
def test_a_gap_too_narrow_for_the_robot_is_not_an_exit(algorithm):
    pen = [0.7 + 0.11j, 0.7 + 0.5j, -0.7 + 0.5j, -0.7 - 0.5j, 0.7 - 0.5j, 0.7 - 0.11j]
    result = simulated_run_among(boards(pen), algorithm).finish()
    assert (result.outcome, result.contacts) == ("no_exit", 0)


@thorough
@pytest.mark.parametrize("start", [(0.57, 0.75, math.pi), (0.64, 0.75, 0)])
def test_it_works_itself_free_when_put_down_against_a_wall(start):
    assert_escapes(simulated_run_of(start=start))


@both
def test_handed_back_it_starts_afresh_where_the_player_left_it(algorithm):
    run = simulated_run_of(algorithm=algorithm)
    run_until(run, 1)
    commands = tamper(run)
    run.player = Command(0.15, 0)
    run_until(run, 3.5)
    run.player = Command(0, -1.5)
    run_until(run, 9)
    assert {command for _, command in commands} == {STOP}
    assert run.pilot.status.state == "paused"
    assert not run.pilot.notes.marks
    run.player = None
    assert_escapes(run)


@quick
@pytest.mark.parametrize(
    ("limit", "cause"), [({"max_time": 4}, Cause.OUT_OF_TIME), ({"max_radius": 0.4}, Cause.TOO_FAR)]
)
def test_it_gives_up_at_a_limit(limit, cause):
    result = simulated_run_of(mission=limit).finish()
    assert (result.outcome, result.cause) == ("gave_up", cause)


def test_it_keeps_to_max_speed():
    run = simulated_run_of(mission={"max_speed": 0.08})
    commands = tamper(run)
    assert_escapes(run)
    assert max(abs(command.speed) for _, command in commands) == pytest.approx(0.08)
