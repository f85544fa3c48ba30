"""A corridor with no corner or end in view, along which the scans show no move."""

import math
from dataclasses import replace

import pytest

from mazebot.core.geometry import Pose
from mazebot.pilot.config import DEFAULT_CONFIG
from mazebot.pilot.control.guard import Guard
from mazebot.pilot.slam.frontend import Frontend
from mazebot.robot.holds import MOUNT_UNCHECKED
from mazebot.robot.mission import Mission
from mazebot.robot.profiles import ROBOTS
from mazebot.robot.signals import Command, Driver
from mazebot.runs.simulated_run import SimulatedRun
from mazebot.sim.lidar import LIDARS
from mazebot.sim.simulator import Simulator
from mazebot.sim.world import World
from tests.helpers import assert_escapes, boards, box, run_until, trial_of

KITS = {"lds-01": "burger", "lds-02": "burger", "lds-03": "waffle", "rplidar": "turtlebot4"}
WIDTHS = {"burger": 0.5, "waffle": 0.9, "turtlebot4": 0.7}


def corridor(lidar="lds-01", quarters=0, upside_down=False, yaw=0.0, seed=0):
    robot, side = ROBOTS[KITS[lidar]], WIDTHS[KITS[lidar]] / 2
    mount = robot.lidar_mount._replace(yaw=robot.lidar_mount.yaw + quarters * math.pi / 2)
    as_built = replace(robot, lidar_mount=mount, lidar_is_upside_down=upside_down)
    walls, mission = boards(box(-20, -side, 20, side)), Mission(max_radius=1.5, max_time=60)
    world = World(walls, Pose(yaw=yaw), mission, robot, LIDARS[lidar], seed, has_guard=True)
    return replace(world, as_built=as_built)


def is_mounted_as(found, true):
    is_same_side_up = found.lidar_is_upside_down == true.lidar_is_upside_down
    return is_same_side_up and found.lidar_mount.gap_to(true.lidar_mount) < 1e-6


@pytest.mark.parametrize("lidar", KITS)
@pytest.mark.parametrize(("quarters", "upside_down"), [(0, False), (2, False), (1, True)])
def test_the_pilot_finds_the_mount_and_drives_on_without_a_touch(lidar, quarters, upside_down):
    world = corridor(lidar, quarters, upside_down)
    trial = SimulatedRun(world, "tremaux")
    result = trial.finish()
    assert ("over 1.5 m from the start" in result.reason, result.contacts) == (True, 0), result
    assert is_mounted_as(trial.pilot.slam.robot, world.as_built)


@pytest.mark.parametrize("lidar", KITS)
@pytest.mark.parametrize("quarters", [1, 2, 3])
@pytest.mark.parametrize("command", [Command(0.3, 0.05), Command(-0.2, 0.3)], ids=["on", "back"])
def test_a_player_who_never_stops_cannot_drive_a_turned_lidar_into_a_wall(lidar, quarters, command):
    world = corridor(lidar, quarters)
    simulator, guard = Simulator(world), Guard(world.robot)
    while simulator.time < 10:
        odometry, scan = simulator.tick()
        simulator.command(guard.check(command, [odometry], scan, simulator.time))
    assert simulator.referee.distance > 0.2
    assert simulator.referee.contacts == 0


def test_the_guard_says_why_it_fears_a_wall_that_the_profile_has_behind():
    world = replace(corridor(yaw=math.pi / 2), start=Pose(0, -0.11, math.pi / 2))
    simulator, guard = Simulator(world), Guard(world.robot)
    while (scan := simulator.tick()[1]) is None:
        pass
    guard.see(scan, 0)
    guard.offer(Driver.PLAYER, Command(0.2, 0), 0)
    decision = guard.decide(0)
    assert (decision.command.speed < 0.06, decision.hold) == (True, MOUNT_UNCHECKED)


def test_wheels_that_slip_in_front_of_a_wall_are_not_taken_for_a_turned_lidar():
    simulator = Simulator(corridor("lds-02", yaw=math.pi / 2))
    slam, readings = Frontend(ROBOTS["burger"], DEFAULT_CONFIG), []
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


@pytest.mark.parametrize("robot", ["burger", "turtlebot4"])
def test_a_guard_that_starts_in_mid_run_checks_the_mount_on_the_move(robot):
    trial = trial_of(robot=robot)
    run_until(trial, 4)
    trial.guard = Guard(ROBOTS[robot])
    assert_escapes(trial)
    assert trial.guard._obstacles._mount.is_done
