"""The random mouse, the ball of string and the planners, at the wheel."""

import math
from dataclasses import replace

import numpy as np
import pytest

from mazebot import BadInputError, generate, load
from mazebot.algorithms.registry import algorithm_named
from mazebot.core.geometry import Pose
from mazebot.core.outcome import Cause
from mazebot.maze.cells.grid import Heading
from mazebot.pilot.pilot import Pilot
from mazebot.pilot.planning.prior_map import SPACING, PriorMap
from mazebot.robot.mission import Mission
from mazebot.runs.simulated_run import SimulatedRun
from mazebot.sim.lidar import LIDARS
from mazebot.sim.run_settings import RunSettings
from mazebot.sim.samples import case
from mazebot.sim.world import World
from tests.helpers import (
    CLOSED,
    assert_escapes,
    boards,
    legs_at,
    run_until,
    simulated_run_among,
    simulated_run_of,
)
from tests.pilot.tiers import quick, thorough


def with_prior_map(world, prior_map, algorithm="a-star"):
    run = SimulatedRun(world, algorithm_named(algorithm))
    run.pilot = Pilot(algorithm_named(algorithm), world.robot, world.mission, prior_map=prior_map)
    return run


@pytest.mark.parametrize("algorithm", ["random-mouse", "wall-left", "dead-end-fill"])
def test_it_gets_out_of_a_bent_corridor(algorithm):
    bend = boards([1 + 1j, 1 - 0.25j, -0.3 - 0.25j, -0.3 + 0.25j, 0.5 + 0.25j, 0.5 + 1j])
    assert_escapes(simulated_run_among(bend, algorithm))


@thorough
@pytest.mark.parametrize("algorithm", ["random-mouse", "wall-left", "wave"])
def test_it_gets_out(algorithm):
    assert_escapes(simulated_run_of(generate(4, 4, seed=1), algorithm, shape="crooked"))


def test_the_string_is_wound_in_with_turbo_and_ends_at_the_start_of_a_closed_maze():
    run = simulated_run_of(CLOSED, "ball-of-string")
    seen = []
    while run.result is None:
        run.tick()
        seen.append((len(run.pilot.notes.string), run.pilot.notes.turbo))
    assert (run.result.outcome, run.result.contacts) == ("no_exit", 0)
    assert max(seen)[0] > 4
    assert seen[-1] == (1, True)


@thorough
def test_the_string_leads_out_of_a_maze_with_islands():
    assert_escapes(SimulatedRun(case(1, None).build(), algorithm_named("ball-of-string")))


@thorough
@pytest.mark.parametrize("algorithm", ["pledge", "tremaux"])
def test_it_gets_out_of_a_round_maze(algorithm):
    assert_escapes(simulated_run_of(None, algorithm, shape="round", seed=1))


@quick
def test_a_planner_drives_to_a_goal_without_a_detour():
    assert assert_escapes(simulated_run_of(load("decoy"), "a-star")).distance < 0.5 * 15


@thorough
def test_a_planner_leaves_bounds_that_lie_well_beyond_the_maze():
    run = simulated_run_of(algorithm="wave", bounds=(-3, -3, 3, 3), room=4)
    assert assert_escapes(run).cause is Cause.LEFT_BOUNDS


@quick
def test_a_planner_knows_at_once_that_a_closed_maze_has_no_exit():
    result = simulated_run_of(CLOSED, "wave").finish()
    assert (result.outcome, result.distance < 0.05) == ("no_exit", True)  # it checks its senses


def test_a_planner_makes_up_for_being_put_down_askew():
    world = case(4, "a-star").build()
    askew = world.prior_map._replace(
        walls=Pose(0.07, -0.07, math.radians(10)).to_world(world.prior_map.walls)
    )
    straight, crooked = (assert_escapes(with_prior_map(world, c)) for c in (world.prior_map, askew))
    assert crooked.distance == pytest.approx(straight.distance, rel=0.05)


@thorough
def test_a_planner_goes_round_a_wall_that_its_map_lacks():
    real = load("decoy")
    charted = load("decoy")
    charted.remove_wall((7, 3), Heading.EAST)
    prior_map = RunSettings(charted).build().prior_map
    assert assert_escapes(with_prior_map(RunSettings(real).build(), prior_map)).distance > 0.5 * 15


@thorough
@pytest.mark.parametrize("stands_at", [1.2, 2.6])
@pytest.mark.parametrize(("stands_for", "keeps_to_the_map"), [(7, True), (999, False)])
def test_a_planner_waits_before_it_leaves_its_map(stands_at, stands_for, keeps_to_the_map):
    mapped = boards([3 - 0.22j, -0.4 - 0.22j, -0.4 + 0.22j, 0.3 + 0.22j], [0.8 + 0.22j, 3 + 0.22j])
    side_way = boards([0.3 + 0.22j, 0.3 + 2j], [0.8 + 0.22j, 0.8 + 2j])
    room = boards([5.8 - 1j, 5.8 + 1j])  # only a return from behind them shows that they have gone
    lidar = LIDARS["lds-03"]  # which reaches that far
    world = World(mapped + side_way + room, Pose(), Mission(max_time=99), lidar=lidar, room=room)
    mouth = np.linspace(0.3, 0.8, 26) + 0.3j
    run = with_prior_map(world, PriorMap(mapped.points(SPACING), mouth))
    run.simulator.passer_by.legs = legs_at(stands_at)
    run_until(run, (stands_at - 0.5) / world.robot.wheel_speed + stands_for)
    run.simulator.passer_by.legs = None
    trail = np.array(assert_escapes(run).trail)
    left_at = trail[np.argmax((trail.real > 3) | (trail.imag > 2))]
    assert (left_at.imag < 1) == keeps_to_the_map


def test_a_block_maze_is_left_by_the_opening_that_it_did_not_start_in():
    rows = ["#.###", "#...#", "###.#"]
    maze = load([[block == "#" for block in row] for row in rows])
    run = simulated_run_of(maze, "pledge")
    assert_escapes(run)
    assert run.simulator.base.pose.y < 0
    with pytest.raises(BadInputError, match="inside a wall"):
        replace(run.simulator.world, start=Pose(0.25, 0.25, 0))
