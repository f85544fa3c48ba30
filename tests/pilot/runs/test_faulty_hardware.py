"""Lidars and robots that are not as their profile says, each driven through the guard."""

import math
from dataclasses import replace

import numpy as np
import pytest

from mazebot.core.geometry import Pose
from mazebot.pilot.control.guard import Guard
from mazebot.robot.footprint import Disc
from mazebot.robot.profile import Profile
from mazebot.robot.profiles import BURGER
from mazebot.robot.signals import Command, Driver
from mazebot.runs.simulated_run import SimulatedRun
from mazebot.sim.lidar import LIDARS
from mazebot.sim.run_settings import RunSettings
from mazebot.sim.simulator import Simulator
from mazebot.sim.world import World
from tests.helpers import SMALL, assert_escapes, boards, box, run_until

LDS_01 = LIDARS["lds-01"]
POSTS = tuple(0.135 * np.exp(1j * np.radians([45, 135, -135, -45])))
HEAVY = Profile((Disc(0.1),), Pose(), 0.16, wheel_speed=0.5, wheel_acceleration=0.2)


def trial_with(algorithm="tremaux", settings=None, **changes):
    world = RunSettings(SMALL, **settings or {}).build()
    return SimulatedRun(replace(world, has_guard=True, **changes), algorithm)


def turned(yaw, upside_down=False):
    mount = BURGER.lidar_mount._replace(yaw=yaw)
    return replace(BURGER, lidar_mount=mount, lidar_is_upside_down=upside_down)


@pytest.mark.parametrize(
    ("quarters", "upside_down"), [(1, False), (2, False), (3, False), (0, True), (1, True)]
)
def test_it_finds_a_turned_lidar_within_centimetres_and_goes_on(quarters, upside_down):
    as_built = turned(quarters * math.pi / 2, upside_down)
    trial = trial_with(as_built=as_built)
    while not trial.pilot.slam.mount.is_done:
        trial.tick()
        assert trial.simulator.referee.distance < 0.1
    found = trial.pilot.slam.robot
    assert found.lidar_mount.gap_to(as_built.lidar_mount) < 1e-6
    assert found.lidar_is_upside_down == upside_down
    assert_escapes(trial)


def test_it_stops_and_names_a_lidar_that_is_turned_by_an_odd_angle():
    result = trial_with(as_built=turned(math.radians(45)), lidar=LIDARS["lds-03"]).finish()
    assert (result.outcome, result.contacts) == ("fault", 0)
    degrees = int(result.reason.split("turned by about ")[1].split()[0])
    assert degrees == pytest.approx(45, abs=8)


@pytest.mark.parametrize(
    "changes",
    [
        {"lidar": replace(LDS_01, posts=POSTS)},
        {"lidar": replace(LDS_01, posts=POSTS).narrowed(math.radians(270), 0)},
        {"lidar": LDS_01.narrowed(math.pi, 0)},
        {"lidar": replace(LDS_01, glossy_beyond=math.radians(55))},
        {"lidar": replace(LDS_01, dark_beyond=1.5)},
        {"lidar": replace(LDS_01, mixes_edges=True)},
        {"turn_slip": 0.15},
        {"latency": 0.3},
    ],
    ids=["posts", "posts at the rim", "180", "glossy", "dark", "mixed", "carpet", "latency"],
)
def test_it_gets_out(changes):
    assert_escapes(trial_with(**changes))


def test_a_blind_sector_is_not_mapped_as_floor():
    trial = trial_with(lidar=LDS_01.narrowed(math.radians(200), 0))
    run_until(trial, 8)
    grid, start = trial.pilot.map, trial.simulator.world.start
    floor = start.to_world(grid.whole.centres[grid.seen(grid.whole)])
    assert len(floor) > 100
    assert floor.real.min() > -0.1
    assert floor.imag.max() < 1.6


def test_the_guard_does_not_let_a_player_back_into_what_the_lidar_has_not_seen():
    lidar = LDS_01.narrowed(math.pi, 0)
    simulator = Simulator(World(boards(box(-0.3, -1, 1, 1)), Pose(), lidar=lidar))
    guard = Guard(BURGER)
    while simulator.time < 5:
        odometry, scan = simulator.tick()
        guard.move([odometry])
        if scan:
            guard.see(scan, simulator.time)
        guard.offer(Driver.PLAYER, Command(-0.15, 0), simulator.time)
        simulator.command(guard.decide(simulator.time).command)
    assert simulator.base.pose.x > -0.08


def test_a_fast_heavy_robot_is_no_slower_than_when_it_is_held_back():
    robots = HEAVY, replace(HEAVY, wheel_speed=0.2)
    fast, held = (assert_escapes(trial_with("pledge", robot=robot)) for robot in robots)
    assert fast.sim_time <= held.sim_time


def test_a_heavy_robot_touches_nothing_in_a_tight_crooked_maze():
    settings = {"cell_size": 0.37, "lidar": "lds-02", "shape": "crooked", "seed": 1}
    assert_escapes(trial_with("pledge", settings, robot=HEAVY))
