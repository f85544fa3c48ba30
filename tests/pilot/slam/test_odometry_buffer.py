import math

import pytest

from mazebot.core.geometry import Pose
from mazebot.pilot.slam.odometry_buffer import OdometryBuffer
from mazebot.robot.signals import Odometry


def buffer_of(*readings):
    """Each reading is a stamp, and then the parts of a pose."""
    buffer = OdometryBuffer()
    buffer.record(Odometry(stamp, Pose(*pose)) for stamp, *pose in readings)
    return buffer


def test_the_track_begins_at_the_robot_and_is_read_between_and_past_its_readings():
    buffer = buffer_of((10.0, 5.0), (10.1, 5.02), (10.2, 5.04))
    xs = [buffer.pose_at(time).x for time in (10.0, 10.15, 10.3, 99)]
    assert xs == pytest.approx([0, 0.03, 0.06, 0.1])


@pytest.mark.parametrize("jump", [(3.0, 0, 0), (0.02, 0, 2.0)], ids=["move", "turn"])
def test_a_reset_is_no_move(jump):
    buffer = buffer_of((0.0, 0.0), (0.1, 0.02), (0.2, *jump))
    assert buffer.latest == (0.2, pytest.approx((0.02, 0, 0)))


@pytest.mark.parametrize("reading", [(1.0, 0.01), (0.9, 0.01), (1.1, math.nan), (math.inf, 0.0)])
def test_a_late_or_broken_reading_is_left_out(reading):
    buffer = buffer_of((1.0, 0.0))
    stamp, x = reading
    assert not buffer.record([Odometry(stamp, Pose(x))])
    assert buffer.latest == (1.0, Pose())


def test_it_goes_on_when_the_clock_is_set_back():
    buffer = buffer_of((100.0, 0.0), (100.1, 0.02), (1.0, 0.02), (1.1, 0.04))
    assert buffer.pose_at(1.05).x == pytest.approx(0.03)


def test_a_stamp_from_another_clock_is_taken_to_be_now():
    buffer = buffer_of((5.0, 0.0))
    assert [buffer.own_time(stamp) for stamp in (4.9, 1e9, 0.0)] == [4.9, 5.0, 5.0]


def test_after_a_gap_it_is_resuming_for_one_sweep():
    assert buffer_of((0.0, 0.0), (2.0, 0.0), (2.2, 0.0)).is_resuming
    assert not buffer_of((0.0, 0.0), (2.0, 0.0), (2.4, 0.0)).is_resuming
