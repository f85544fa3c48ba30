"""A corridor with no corner or end in view, along which the scans show no move."""

import math

import pytest

from mazebot.core.geometry import Pose
from mazebot.core.outcome import Cause
from mazebot.pilot.config import DEFAULT_CONFIG
from mazebot.pilot.control.guard import Guard
from mazebot.pilot.slam.frontend import Frontend
from mazebot.robot.profiles import ROBOTS
from mazebot.robot.signals import Command
from mazebot.runs.simulated_run import SimulatedRun
from mazebot.sim.simulator import Simulator
from tests.helpers import assert_escapes, run_until, simulated_run_of
from tests.pilot.scenes import bare_corridor
from tests.pilot.tiers import quick, thorough_case


def is_mounted_as(found, true):
    is_same_side_up = found.lidar_is_upside_down == true.lidar_is_upside_down
    return is_same_side_up and found.lidar_mount.gap_to(true.lidar_mount) < 1e-6


@pytest.mark.parametrize(
    "lidar", ["lds-01", thorough_case("lds-02"), thorough_case("lds-03"), thorough_case("rplidar")]
)
@pytest.mark.parametrize(
    ("quarters", "upside_down"), [thorough_case(0, False), (2, False), (1, True)]
)
def test_the_pilot_finds_the_mount_and_drives_on_without_a_touch(lidar, quarters, upside_down):
    world = bare_corridor(lidar, quarters, upside_down)
    run = SimulatedRun(world, "tremaux")
    result = run.finish()
    assert (result.cause, result.contacts) == (Cause.TOO_FAR, 0), result
    assert is_mounted_as(run.pilot.slam.robot, world.as_built)


@quick
def test_wheels_that_slip_in_front_of_a_wall_are_not_taken_for_a_turned_lidar():
    simulator = Simulator(bare_corridor("lds-02", yaw=math.pi / 2))
    slam = Frontend(ROBOTS["burger"], DEFAULT_CONFIG)
    readings = []
    while simulator.time < 6:
        simulator.base.put_down(Pose(yaw=math.pi / 2))
        simulator.base.odometry = Pose(0.04 * (simulator.time // 1))
        odometry, scan = simulator.tick()
        readings.append(odometry)
        if scan:
            slam.update(scan, readings, 0.1, Command())
            readings = []
    assert slam.robot is ROBOTS["burger"]
    assert not slam.mount.is_done


@pytest.mark.parametrize("robot", ["burger", thorough_case("turtlebot4")])
def test_a_guard_that_starts_in_mid_run_checks_the_mount_on_the_move(robot):
    run = simulated_run_of(robot=robot)
    run_until(run, 4)
    run.guard = Guard(ROBOTS[robot])
    assert_escapes(run)
    assert run.guard._obstacles._mount.is_done
