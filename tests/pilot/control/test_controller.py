from dataclasses import replace

import numpy as np
import pytest

from mazebot.core.geometry import Pose
from mazebot.pilot.config import DEFAULT_CONFIG
from mazebot.pilot.control.controller import Controller
from mazebot.pilot.slam.frontend import Frontend
from mazebot.robot.events import EventLog
from mazebot.robot.profiles import BURGER
from mazebot.robot.signals import STOP, Command, Odometry
from tests.helpers import boards, box
from tests.pilot.scenes import ANGLES, HALL, MARGINS, scan_of

EAST = np.linspace(0, 1, 21) + 0j
AHEAD = Command(0.2, 0)
BACK = Command(-0.2, 0)


def standing_in(walls, *, sees_behind=True):
    """A controller, and the front end of a robot whose mount is checked."""
    slam = Frontend(BURGER, DEFAULT_CONFIG)
    slam.mount.possible = [BURGER]
    for stamp in (0.0, 0.2, 0.4):
        scan = scan_of(walls, BURGER.lidar_mount, stamp)
        if not sees_behind:
            scan = replace(scan, ranges=np.where(np.cos(ANGLES) > 0, scan.ranges, 0))
        slam.update(scan, [Odometry(stamp, Pose())], 0.2, STOP)
    controller = Controller(BURGER, DEFAULT_CONFIG, MARGINS, EventLog())
    controller.pass_time(0.2)
    return controller, slam


@pytest.mark.parametrize(("measured", "used"), [(0.15, 0.1), (0.3, 0.3)])
def test_it_steers_from_where_the_robot_will_be_when_the_wheels_obey(measured, used):
    controller = Controller(BURGER, DEFAULT_CONFIG, MARGINS, EventLog())
    controller.allow_for(measured)
    for _ in range(5):
        controller.send(AHEAD)
        controller.pass_time(0.2)
    assert controller.pose_when_wheels_act(Pose()).x == pytest.approx(0.2 * used)


def test_it_does_not_follow_a_path_into_a_wall():
    controller, slam = standing_in(boards(box(-1, -1, 0.08, 1)))
    assert controller.follow(0, EAST, slam, np.inf) == STOP


@pytest.mark.parametrize(("person", "speed"), [(0.24, 0), (-0.24, 0.2)])
def test_it_waits_for_someone_on_its_path(person, speed):
    controller, slam = standing_in(HALL)
    slam.grid.moving_obstacles.points = np.array([person + 0j])
    assert controller.follow(0, EAST, slam, np.inf).speed == pytest.approx(speed)


def test_it_slows_down_for_someone_near_its_path():
    controller, slam = standing_in(HALL)
    slam.grid.moving_obstacles.points = np.array([0.1 + 0.22j])
    assert 0 < controller.follow(0, EAST, slam, np.inf).speed < 0.16


@pytest.mark.parametrize(("sees_behind", "command"), [(True, BACK), (False, STOP)])
def test_it_backs_only_onto_floor_that_it_has_seen(sees_behind, command):
    controller, slam = standing_in(HALL, sees_behind=sees_behind)
    assert controller.if_safe(BACK, slam) == command


def test_it_slows_down_for_a_wall_that_another_mount_would_put_ahead():
    controller, slam = standing_in(boards(box(-0.16, -1, 2, 1)))
    assert controller.follow(0, EAST, slam, np.inf) == pytest.approx(AHEAD)
    unchecked = Frontend(BURGER, DEFAULT_CONFIG).mount
    unchecked.see(slam.filtered)
    slam.mount = unchecked
    assert controller.follow(0, EAST, slam, np.inf).speed < 0.11
