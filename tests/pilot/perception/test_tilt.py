"""A lidar that dips sees the floor on one side, and looks over low boards on the other."""

import math
from dataclasses import replace

import numpy as np
import pytest

from mazebot.core.geometry import Pose
from mazebot.pilot.config import DEFAULT_CONFIG
from mazebot.pilot.grid_layer import GridWindow
from mazebot.pilot.perception.registered_scan import RegisteredScan
from mazebot.pilot.perception.scan_filter import ScanFilter
from mazebot.pilot.slam.frontend import Frontend
from mazebot.robot.profiles import WAFFLE
from mazebot.robot.signals import STOP, Command
from mazebot.sim.lidar import LIDARS, Tilt
from mazebot.sim.simulator import Simulator
from mazebot.sim.world import World
from tests.helpers import boards, box
from tests.pilot.scenes import scan_of

HALL = boards(box(-1, -6, 11, 6))
TILT = Tilt(math.radians(3), towards=0.3, height=0.13, board_height=0.25)  # the floor is 2.5 m off
AHEAD = Command(0.2, 0)
ROUND = Command(0, 0.6)


def driven(command, lidar="lds-01", tilt=TILT, walls=HALL, rocking=0.0, seconds=6.0, room=None):
    """A front end that has watched a drive, and the error of its pose in metres."""
    world = World(walls, Pose(), robot=WAFFLE, lidar=LIDARS[lidar], room=room)
    simulator = Simulator(world)
    slam = Frontend(WAFFLE, DEFAULT_CONFIG)
    readings = []
    while simulator.time < seconds:
        now = tilt and tilt._replace(dip=tilt.dip + rocking * math.sin(7 * simulator.time))
        simulator.world = replace(world, lidar=replace(world.lidar, tilt=now))
        reading, scan = simulator.tick()
        simulator.command(command if simulator.time > 1 else STOP)
        readings.append(reading)
        if scan:
            slam.update(scan, readings, world.lidar.period, command)
            readings = []
    assert slam.trouble is None
    return slam, abs(slam.pose.position - simulator.base.pose.position)


@pytest.mark.parametrize("lidar", ["lds-01", "lds-02", "rplidar"])
@pytest.mark.parametrize(
    ("command", "rocking"), [(AHEAD, 0), (ROUND, 0), (AHEAD, 0.005)], ids=["on", "round", "rocking"]
)
def test_the_floor_is_left_out_and_does_not_hold_the_pose_back(lidar, command, rocking):
    slam, error = driven(command, lidar, rocking=rocking)
    returns = slam.filtered.returns
    on_walls = [HALL.clearance(hit) < 0.3 for hit in slam.last_scan.hits[returns.supported]]
    assert len(on_walls) > 20
    assert np.mean(on_walls) > 0.97
    assert error < 0.08
    assert 1.7 < slam.filtered.sight(np.array([TILT.towards])) < 2.5


def test_the_floor_is_in_doubt_from_the_first_scan():
    slam, _ = driven(STOP, seconds=1)
    is_ahead = slam.filtered.returns.points.real > 1
    assert is_ahead.sum() > 50
    assert slam.filtered.may_be_floor[is_ahead].mean() > 0.95


@pytest.mark.parametrize("command", [AHEAD, Command(-0.2, 0), ROUND])
@pytest.mark.parametrize(
    "line", [box(-2.5, -2.5, 2.5, 2.5), 2.5 * np.exp(1j * np.linspace(0, math.tau, 90))]
)
def test_a_far_wall_is_not_taken_for_the_floor(command, line):
    slam, _ = driven(command, tilt=None, walls=boards(line), seconds=4)
    assert not slam.filtered.floor.is_found


def test_a_far_wall_is_not_taken_for_the_floor_while_the_wheels_slip():
    scan_filter = ScanFilter(WAFFLE, DEFAULT_CONFIG)
    room = boards(box(-2.5, -2.5, 2.5, 2.5))
    for step in range(20):
        scan_filter.filter(scan_of(room, Pose(), 0.2 * step), Pose(0.04 * step), matched=Pose())
    assert not scan_filter.floor.is_found


def test_a_lidar_that_looks_over_boards_learns_on_which_side():
    room = boards(box(-3.4, -3.4, 3.4, 3.4))
    walls = room + boards(box(-1.7, -1.7, 1.7, 1.7))
    low = TILT._replace(board_height=0.2)
    slam, error = driven(ROUND, "lds-03", low, walls, seconds=12, room=room)
    raised, lowered = slam.filtered.raised_side.sight(TILT.towards + np.array([math.pi, 0]))
    assert (raised < 1.34, lowered, error < 0.03) == (True, math.inf, True)
    mapped = slam.grid.wall_points(GridWindow.around(0j, 1.8))
    assert all(np.abs(mapped - 1.7 * 1j**side).min() < 0.1 for side in range(4))


def test_silence_does_not_clear_a_wall_that_is_beyond_the_range_of_any_return():
    scan = scan_of(boards([-1 - 1j, -1 + 1j]), Pose())
    scan_filter = ScanFilter(WAFFLE, DEFAULT_CONFIG)
    scan_filter.field_of_view.learn(scan.angles, scan.angles)
    filtered = scan_filter.filter(scan)
    ends = np.append(filtered.returns.points, filtered.gaps.points)
    is_silent = RegisteredScan(filtered, 0j, ends).is_silent_at(np.array([1 + 0j, 2]))
    assert list(is_silent) == [True, False]
