"""Drives with no wall in the lidar's range."""

import math
from dataclasses import replace

import pytest

from mazebot.core.geometry import Pose
from mazebot.core.outcome import Cause
from mazebot.pilot.config import PilotConfig
from mazebot.pilot.slam.frontend import SensorTrouble
from mazebot.robot.mission import Mission
from mazebot.robot.profiles import BURGER
from mazebot.runs.simulated_run import SimulatedRun
from mazebot.sim.lidar import LIDARS
from mazebot.sim.world import World
from tests.helpers import assert_escapes, boards, box, pose_error
from tests.pilot.tiers import thorough_case


def in_dark_hall(lidar, goal, **world):
    lidar = replace(LIDARS[lidar], dark_beyond=1.5)
    mission = Mission(goal=goal, max_time=120)
    walls = boards(box(-3, -3, 3, 3))
    return SimulatedRun(
        World(walls, Pose(), mission, lidar=lidar, has_guard=True, **world), "tremaux"
    )


@pytest.mark.parametrize(("lidar", "quarters"), [("lds-01", 2), thorough_case("lds-02", 1)])
def test_it_sets_off_with_no_wall_in_range_and_checks_its_mount_at_the_first(lidar, quarters):
    mount = BURGER.lidar_mount._replace(yaw=quarters * math.pi / 2)
    run = in_dark_hall(lidar, 2.5 + 0j, as_built=replace(BURGER, lidar_mount=mount))
    assert_escapes(run)
    assert run.pilot.slam.robot.lidar_mount.facing == pytest.approx(mount.facing)
    assert abs(pose_error(run).position) < 0.15


def test_a_search_that_finds_no_wall_ends_in_a_fault():
    run = in_dark_hall("lds-01", 2.5 + 0j, config=PilotConfig(search_distance=1, sensor_patience=5))
    result = run.finish()
    assert (result.cause, run.pilot.sensor_trouble) == (Cause.SENSOR_FAILED, SensorTrouble.BLIND)
    assert result.distance == pytest.approx(1, abs=0.1)
