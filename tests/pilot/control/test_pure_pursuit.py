import numpy as np
import pytest

from mazebot.core.geometry import Pose
from mazebot.pilot.config import DEFAULT_CONFIG
from mazebot.pilot.control.pure_pursuit import PurePursuit
from mazebot.robot.profiles import BURGER
from mazebot.robot.signals import STOP

EAST = np.linspace(0, 1, 21) + 0j


def follow(path, yaw=0.0, max_speed=np.inf):
    return PurePursuit(BURGER, DEFAULT_CONFIG).follow(path, Pose(yaw=yaw), max_speed, np.inf)


def test_it_drives_a_straight_path_as_fast_as_it_may():
    assert [follow(EAST), follow(EAST, max_speed=0.1)] == [(0.2, 0), (0.1, 0)]


def test_it_steers_on_the_arc_through_the_lookahead_point():
    speed, turn_rate = follow(EAST, yaw=-0.3)
    assert turn_rate / speed == pytest.approx(2 * np.sin(0.3) / 0.18, rel=0.05)


def test_it_turns_on_the_spot_to_a_path_behind_it():
    assert follow(EAST, yaw=2) == pytest.approx((0, -1.8))


def test_it_slows_for_the_end_and_stops_there():
    assert [follow(EAST[:3]).speed, follow(EAST[:1])] == [pytest.approx(0.12), STOP]
