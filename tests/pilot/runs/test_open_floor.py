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
from mazebot.robot.signals import STOP, Command
from mazebot.runs.simulated_run import SimulatedRun
from mazebot.sim.firmware import Drift
from mazebot.sim.lidar import LIDARS
from mazebot.sim.world import World
from tests.helpers import assert_escapes, boards, box, pose_error, run_until
from tests.pilot.tiers import thorough_case

AHEAD = Command(0.2, 0)
ROUND = Command(0, 1)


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


def test_it_keeps_its_pose_across_a_dark_hall_on_carpet_with_a_gyro_that_drifts():
    run = in_dark_hall("lds-01", 9 + 0j, turn_slip=0.15)
    run.simulator.base.drift = Drift(math.radians(9) / 60, 0.02, 0.15)
    legs = [(4, STOP), (23, AHEAD), (26.3, ROUND), (49, AHEAD), (52.3, ROUND), (74, AHEAD)]
    for until, run.player in legs:
        run_until(run, until)
        assert run.pilot.sensor_trouble is None
    assert run.simulator.referee.distance > 10
    assert abs(pose_error(run).position) < 0.25


def test_a_search_that_finds_no_wall_ends_in_a_fault():
    run = in_dark_hall("lds-01", 2.5 + 0j, config=PilotConfig(search_distance=1, sensor_patience=5))
    result = run.finish()
    assert (result.cause, run.pilot.sensor_trouble) == (Cause.SENSOR_FAILED, SensorTrouble.BLIND)
    assert result.distance == pytest.approx(1, abs=0.1)
