"""Lidars and robots that are not as their profile says, each driven through the guard."""

import math
from dataclasses import replace

import numpy as np
import pytest

from mazebot.core.geometry import Pose
from mazebot.core.outcome import Cause
from mazebot.robot.footprint import Disc
from mazebot.robot.profile import Profile
from mazebot.robot.profiles import BURGER
from mazebot.runs.simulated_run import SimulatedRun
from mazebot.sim.lidar import LIDARS
from mazebot.sim.run_settings import RunSettings
from tests.helpers import SMALL, assert_escapes, run_until
from tests.pilot.tiers import quick, thorough, thorough_case

LDS_01 = LIDARS["lds-01"]
WITH_POSTS = replace(LDS_01, posts=tuple(0.135 * np.exp(1j * np.radians([45, 135, -135, -45]))))
HEAVY = Profile((Disc(0.1),), Pose(), 0.16, wheel_speed=0.5, wheel_acceleration=0.2)


def run_with(algorithm="tremaux", settings=None, **changes):
    world = RunSettings(SMALL, **settings or {}).build()
    return SimulatedRun(replace(world, has_guard=True, **changes), algorithm)


def turned(yaw, upside_down=False):
    mount = BURGER.lidar_mount._replace(yaw=yaw)
    return replace(BURGER, lidar_mount=mount, lidar_is_upside_down=upside_down)


@pytest.mark.parametrize(
    ("quarters", "upside_down"),
    [
        pytest.param(1, True, marks=quick),
        (3, False),
        thorough_case(1, False),
        thorough_case(2, False),
        thorough_case(0, True),
    ],
)
def test_it_finds_a_turned_lidar_within_centimetres_and_goes_on(quarters, upside_down):
    as_built = turned(quarters * math.pi / 2, upside_down)
    run = run_with(as_built=as_built)
    while not run.pilot.slam.mount.is_done:
        run.tick()
        assert run.simulator.referee.distance < 0.1
    found = run.pilot.slam.robot
    assert found.lidar_mount.gap_to(as_built.lidar_mount) < 1e-6
    assert found.lidar_is_upside_down == upside_down
    assert_escapes(run)


@quick
def test_it_stops_and_names_a_lidar_that_is_turned_by_an_odd_angle():
    result = run_with(as_built=turned(math.radians(45)), lidar=LIDARS["lds-03"]).finish()
    assert (result.outcome, result.cause, result.contacts) == ("fault", Cause.WRONG_MOUNT, 0)
    degrees = int(result.reason.split("turned by about ")[1].split()[0])
    assert degrees == pytest.approx(45, abs=8)


@pytest.mark.parametrize(
    "changes",
    [
        thorough_case({"lidar": WITH_POSTS}, id="posts"),
        pytest.param({"lidar": WITH_POSTS.narrowed(math.radians(270), 0)}, id="posts at the rim"),
        pytest.param({"lidar": LDS_01.narrowed(math.pi, 0)}, id="180"),
        pytest.param({"lidar": replace(LDS_01, glossy_beyond=math.radians(55))}, id="glossy"),
        thorough_case({"lidar": replace(LDS_01, dark_beyond=1.5)}, id="dark"),
        thorough_case({"lidar": replace(LDS_01, mixes_edges=True)}, id="mixed"),
        pytest.param({"turn_slip": 0.15}, id="carpet"),
        pytest.param({"latency": 0.3}, id="latency"),
    ],
)
def test_it_gets_out(changes):
    assert_escapes(run_with(**changes))


@quick
@pytest.mark.parametrize(("true", "allowed_for"), [(0.05, 0.1), (0.3, 0.3)])
def test_its_first_moves_measure_how_late_the_wheels_obey(true, allowed_for):
    run = run_with(latency=true)
    run_until(run, 5)
    assert run.pilot._control._pursuit.config.latency == pytest.approx(allowed_for, abs=0.06)


@quick
def test_a_blind_sector_is_not_mapped_as_floor():
    run = run_with(lidar=LDS_01.narrowed(math.radians(200), 0))
    run_until(run, 8)
    grid = run.pilot.map
    start = run.simulator.world.start
    floor = start.to_world(grid.whole.centres[grid.seen(grid.whole)])
    assert len(floor) > 100
    assert floor.real.min() > -0.1
    assert floor.imag.max() < 1.6


@thorough
def test_a_fast_heavy_robot_is_no_slower_than_when_it_is_held_back():
    robots = HEAVY, replace(HEAVY, wheel_speed=0.2)
    fast, held = (assert_escapes(run_with("pledge", robot=robot)) for robot in robots)
    assert fast.sim_time <= held.sim_time


def test_a_heavy_robot_touches_nothing_in_a_tight_crooked_maze():
    settings = {"cell_size": 0.37, "lidar": "lds-02", "shape": "crooked", "seed": 1}
    assert_escapes(run_with("pledge", settings, robot=HEAVY))
