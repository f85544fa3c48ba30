"""A user's `drive(scan, odom)`, in the built-in simulator."""

import math
from dataclasses import replace

import numpy as np
import pytest

import mazebot
from mazebot.core.finish import Finish
from mazebot.core.geometry import Pose
from mazebot.pilot.inputs import Briefing
from mazebot.pilot.user_pilot import UserScan
from mazebot.robot.mission import Mission
from mazebot.robot.profiles import BURGER
from mazebot.robot.signals import Scan
from tests.helpers import EXAMPLES, SMALL

FOLLOWER = str(EXAMPLES / "wall_follower.py")


def driven(user_file, body, maze=SMALL, **options):
    return mazebot.run(maze, user_file(f"def drive(scan, odom):\n    {body}"), **options)


@pytest.mark.parametrize("lidar", ["lds-01", "lds-03", "rplidar"])
def test_the_example_gets_out_and_the_referee_says_so(lidar):
    result = mazebot.run(SMALL, FOLLOWER, lidar=lidar)
    assert (result.outcome, result.contacts) == ("solved", 0)


@pytest.mark.parametrize(
    ("yaw", "is_upside_down", "degrees"),
    [(0, False, 90), (math.pi / 2, False, 180), (0, True, -90)],
)
def test_angles_are_the_robots_and_invalid_ranges_are_infinite(yaw, is_upside_down, degrees):
    scan = Scan(0, 0, math.pi / 2, 0.12, 3.5, np.array([0.0, 1.5, math.nan, 60]))
    robot = replace(BURGER, lidar_mount=Pose(yaw=yaw), lidar_is_upside_down=is_upside_down)
    ranges, angles, _ = UserScan.of(scan, robot, 0)
    assert np.degrees(angles) == pytest.approx([-90, 0, 90, 180])
    assert (np.degrees(angles[ranges.argmin()]), np.isinf(ranges).sum()) == (degrees, 3)


def test_odometry_and_time_count_from_the_start(user_file, capsys):
    driven(user_file, "print(scan.time, *odom); return 0.1, 0", max_time=2.1)
    first, *_, last = np.loadtxt(capsys.readouterr().err.splitlines())
    assert first == pytest.approx([0, 0, 0, 0], abs=0.01)
    assert last == pytest.approx([2, 0.19, 0, 0], abs=0.02)


@pytest.mark.parametrize("maze", [SMALL, "field"])
def test_a_contact_is_counted_and_not_prevented(user_file, maze):
    result = driven(user_file, "return 99, 0", maze, seed=2, max_time=15)
    assert (result.outcome, "out of time" in result.reason) == ("gave_up", True)
    assert result.contacts >= 1


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("return 0.1, 1 / 0", "mine.py, line 2: ZeroDivisionError"),
        ("raise SystemExit", "line 2: SystemExit"),
        ("speed = 0.1", "drive came to its end without a return"),
        ("return 0.1", "returned 0.1, not two finite numbers"),
        ("return 0.1, float('nan')", "returned (0.1, nan), not two finite numbers"),
        ("return 'go'", "not two finite numbers"),
    ],
)
def test_a_mistake_is_a_fault_with_its_cause(user_file, body, reason):
    result = driven(user_file, body)
    assert (result.outcome, reason in result.reason) == ("fault", True)


def test_a_new_finish_is_on_the_map_that_a_node_makes_for_it():
    pilot = Briefing(FOLLOWER, BURGER, Mission()).mapping_pilot()
    pilot.change_mission(Mission().with_finish(Finish(goal=1 + 2j)))
    assert pilot.finish_on_map == Finish(goal=1 + 2j)


def test_it_is_refused_on_the_grid():
    with pytest.raises(mazebot.BadInputError, match="try mazebot run"):
        mazebot.solve(SMALL, FOLLOWER)


def test_its_bag_replays(tmp_path):
    mazebot.run(SMALL, FOLLOWER, max_time=5, record=tmp_path / "bag")
    mazebot.assert_replays(tmp_path / "bag", FOLLOWER)


@pytest.mark.slow
def test_the_bench_ends_one_that_hangs_and_gives_it_mazes_with_an_exit(bench, user_file):
    file = user_file("def drive(scan, odom):\n    while True: pass")
    (row,) = bench("suite", "--seeds=1", "--patience=0.5", "--algorithm", file)
    assert row["maze"] == "suite-exits"
    assert row["reason"] == "it hung: no step in 0.5 s, in mine.py, line 2"
