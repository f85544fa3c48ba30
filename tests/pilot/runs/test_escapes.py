"""Whole runs in the built-in simulator, judged by its referee."""

import math
from dataclasses import replace

import numpy as np
import pytest

from mazebot import load
from mazebot.algorithms.registry import algorithm_named
from mazebot.core.finish import Bounds
from mazebot.robot.profiles import BURGER
from mazebot.robot.signals import STOP, Command
from mazebot.runs.simulated_run import SimulatedRun
from mazebot.sim.run_settings import RunSettings
from mazebot.sim.samples import case
from mazebot.sim.suite import SOLD_WITH
from tests.helpers import (
    CLOSED,
    HEADING_ONLY_PLEDGE,
    assert_escapes,
    boards,
    box,
    run_until,
    tamper,
    trial_among,
    trial_of,
)

both = pytest.mark.parametrize("algorithm", ["pledge", "tremaux"])
traps = pytest.mark.parametrize("trap", ["g-trap", "spiral"])


@both
@pytest.mark.parametrize("seed", [0, 1, 2, 5, 9, 10])
def test_it_escapes_briskly_and_within_its_wheels_limits(algorithm, seed):
    trial = SimulatedRun(case(seed, algorithm).build(), algorithm_named(algorithm))
    commands = tamper(trial)
    result = assert_escapes(trial)
    assert result.distance / result.sim_time >= 0.13
    assert np.abs([BURGER.wheels(command) for _, command in commands]).max() <= 0.2 + 1e-9
    assert commands[-1][1] == STOP


@traps
def test_pledge_gets_out_of_the_trap_with_its_counter_a_full_turn_up(trap):
    trial, counters = trial_of(load(trap), "pledge"), []
    while trial.result is None:
        trial.tick()
        counters.append(trial.pilot.notes.counter or 0)
    assert_escapes(trial)
    assert min(counters) <= -360


@traps
def test_a_wall_follower_circles_the_trap(trap):
    result = trial_of(load(trap), "wall-right").finish()
    assert (result.outcome, result.reason) == ("gave_up", "it is circling an island")


@traps
def test_a_heading_only_pledge_never_leaves_the_trap(trap):
    maze = load(trap)
    trial = trial_of(maze, HEADING_ONLY_PLEDGE, max_time=100)
    positions, counters = [], []
    while trial.result is None:
        trial.tick()
        positions.append(trial.simulator.base.pose.position)
        counters.append(trial.pilot.notes.counter or 0)
    x, y = np.real(positions) / 0.5, np.imag(positions) / 0.5
    assert "out of time" in trial.result.reason
    assert min(counters) < -3 * 360  # round and round
    assert np.all((x > 2) & (x < maze.width - 2) & (y > 2) & (y < maze.height - 2))


@both
@pytest.mark.parametrize(("shape", "cell_size"), [("square", 0.5), ("curved", 0.8)])
def test_a_closed_maze_is_reported_as_no_exit(algorithm, shape, cell_size):
    trial = trial_of(CLOSED, algorithm, shape=shape, cell_size=cell_size)
    result = trial.finish()
    assert (result.outcome, result.contacts) == ("no_exit", 0)
    if algorithm == "tremaux":
        assert {mark.times for mark in trial.pilot.notes.marks} == {2}


def test_tremaux_drives_from_s_to_g_in_apec_2019(contest_mazes):
    result = assert_escapes(trial_of(load(contest_mazes / "classic/apec2019.txt"), seed=1))
    assert result.reason == "it reached the goal"


@both
@pytest.mark.parametrize("goal", [(0.25, 0.25), (0.12, 1.25), (2.3, 0.5)])
def test_it_reaches_a_goal_in_a_corridor_beside_a_wall_or_outside(algorithm, goal):
    assert_escapes(trial_of(algorithm=algorithm, goal=goal))


def test_pledge_gives_up_on_a_goal_in_an_island_that_tremaux_finds():
    in_the_spiral = {"maze": load("spiral"), "start": (3.6, 3.6, 0), "goal": (1.75, 1.75)}
    result = trial_of(algorithm="pledge", **in_the_spiral).finish()
    assert result.outcome == "gave_up"
    assert_escapes(trial_of(algorithm="tremaux", **in_the_spiral))


@pytest.mark.parametrize(
    ("robot", "lidar"), [(robot, lidar) for robot, lidars in SOLD_WITH.items() for lidar in lidars]
)
@pytest.mark.parametrize(("algorithm", "seed"), [("pledge", 10), ("tremaux", 11)])
def test_every_robot_gets_out_with_each_lidar_that_it_is_sold_with(robot, lidar, algorithm, seed):
    trial = SimulatedRun(case(seed, algorithm, robot, lidar).build(), algorithm_named(algorithm))
    commands, profile = tamper(trial), trial.simulator.world.robot
    assert_escapes(trial)
    assert np.abs([profile.wheels(c) for _, c in commands]).max() <= profile.wheel_speed + 1e-9
    assert max(abs(command.turn_rate) for _, command in commands) <= profile.turn_rate


@both
@pytest.mark.parametrize("lidar", ["lds-01", "lds-02"])
def test_leaving_the_bounds_ends_a_run_in_a_furnished_room(algorithm, lidar):
    """The maze is 3 m square, and the furniture begins 0.8 m from it."""
    settings = RunSettings(seed=6, lidar=lidar, room=1.3, start=(1.25, 1.75, 0))
    world = replace(settings, bounds=(-1.35, -1.85, 1.85, 1.35)).build()
    cupboards = [box(-1.25, 0, -0.8, 2), box(0.5, 3.8, 3, 4.25), box(1, -1.25, 2, -0.8)]
    legs = [box(x, y, x + 0.03, y + 0.03) for x in (3.8, 4.2) for y in np.arange(-1, 4, 0.45)]
    furnished = replace(world, walls=world.walls + boards(*cupboards, *legs))
    trial = SimulatedRun(furnished, algorithm_named(algorithm))
    assert assert_escapes(trial).reason == "it left the bounds"
    assert Bounds(0, 0, 3, 3).distance_outside(trial.simulator.base.pose.position) > 0


@both
def test_a_crossroads_of_long_corridors_is_not_outside(algorithm):
    corner = np.array([6 + 0.58j, 0.58 + 0.58j, 0.58 + 6j])
    trial = trial_among(boards(*(corner * 1j**n for n in range(4))), algorithm)
    run_until(trial, 10)
    assert trial.pilot.status.state == "running"


@both
def test_a_gap_too_narrow_for_the_robot_is_not_an_exit(algorithm):
    pen = [0.7 + 0.11j, 0.7 + 0.5j, -0.7 + 0.5j, -0.7 - 0.5j, 0.7 - 0.5j, 0.7 - 0.11j]
    result = trial_among(boards(pen), algorithm).finish()
    assert (result.outcome, result.contacts) == ("no_exit", 0)


@pytest.mark.parametrize(
    "start", [(0.57, 0.75, math.pi), (0.75, 0.885, 0), (0.64, 0.75, 0), (0.75, 0.64, -1.0)]
)
def test_it_works_itself_free_when_put_down_against_a_wall(start):
    assert_escapes(trial_of(start=start))


@both
def test_handed_back_it_starts_afresh_where_the_player_left_it(algorithm):
    trial = trial_of(algorithm=algorithm)
    run_until(trial, 1)
    commands = tamper(trial)
    trial.player = Command(0.15, 0)
    run_until(trial, 3.5)
    trial.player = Command(0, -1.5)
    run_until(trial, 9)
    assert {command for _, command in commands} == {STOP}
    assert trial.pilot.status.state == "paused"
    assert not trial.pilot.notes.marks
    trial.player = None
    assert_escapes(trial)


@pytest.mark.parametrize(
    ("limit", "reason"), [({"max_time": 4}, "out of time"), ({"max_radius": 0.4}, "from the start")]
)
def test_it_gives_up_at_a_limit(limit, reason):
    result = trial_of(mission=limit).finish()
    assert result.outcome == "gave_up"
    assert reason in result.reason


def test_it_keeps_to_max_speed():
    trial = trial_of(mission={"max_speed": 0.08})
    commands = tamper(trial)
    assert_escapes(trial)
    assert max(abs(command.speed) for _, command in commands) == pytest.approx(0.08)
