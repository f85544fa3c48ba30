import math

import pytest

import mazebot
from mazebot.runs.simulated_run import SimulatedRun
from mazebot.sim import field
from mazebot.sim.run_settings import RunSettings
from mazebot.sim.true_floor import TrueFloor


def world_of(seed):
    return RunSettings("field", None, *field.robot_and_lidar_of(seed), seed).build()


@pytest.mark.parametrize("seed", range(3))
def test_every_world_has_a_way_out_and_a_guard(seed):
    world = world_of(seed)
    assert (world.has_guard, world.mission.must_leave_outline) == (True, True)
    assert TrueFloor(world, 2).has_way_out()


def test_each_fault_is_in_about_a_quarter_of_the_worlds():
    for name in set(field.Faults._fields) - {"dark_boards"}:
        count = sum(getattr(field.Faults.of(seed), name) for seed in range(400))
        assert 70 < count < 130, name


def test_the_pilot_is_not_told_of_a_turned_lidar():
    world = world_of(next(seed for seed in range(99) if field.Faults.of(seed).turned_lidar))
    told = world.robot
    built = world.as_built
    is_turned = abs(math.remainder(told.lidar_mount.yaw - built.lidar_mount.yaw, math.tau)) > 1
    assert is_turned or told.lidar_is_upside_down != built.lidar_is_upside_down


def test_a_run_in_it_has_a_guard():
    assert SimulatedRun(world_of(5), "explorer").guard


@pytest.mark.thorough
def test_a_robot_with_faults_gets_out():
    robot, lidar = field.robot_and_lidar_of(5)
    result = mazebot.run("field", "explorer", robot=robot, lidar=lidar, seed=5)
    assert (result.outcome, result.contacts) == ("solved", 0)
