import numpy as np
import pytest

from mazebot.robot.profiles import BURGER, ROBOTS, TURTLEBOT4, WAFFLE, profile_named
from mazebot.robot.signals import STOP, Command


def test_the_burger_has_its_published_size():
    assert BURGER.swept_radius == pytest.approx(0.124, abs=5e-4)
    gaps = BURGER.distance_to(np.array([0.1, -0.2, 0.1j, 0]))
    assert gaps == pytest.approx([0.062, 0.098, 0.011, -0.038])


def test_the_larger_robots_have_their_published_sizes_and_limits():
    assert (WAFFLE.swept_radius, WAFFLE.half_width) == pytest.approx((0.238, 0.153), abs=5e-4)
    assert TURTLEBOT4.distance_to(np.array([0.2, 0.2j])) == pytest.approx([0.029, 0.029])
    assert TURTLEBOT4.within_limits(Command(0, 2.5)).turn_rate == pytest.approx(1.9)


def test_a_command_beyond_a_wheel_keeps_its_arc():
    limited = BURGER.within_limits(Command(0.2, 2.0))
    assert max(BURGER.wheels(limited)) == pytest.approx(0.2)
    assert limited.turn_rate / limited.speed == pytest.approx(10)


def test_wheels_accelerate_at_their_limit():
    assert BURGER.ramp(STOP, Command(0.2, 0), 0.05) == pytest.approx((0.05, 0))
    assert BURGER.ramp(STOP, Command(0.2, 0), 0.3) == (0.2, 0)


def test_a_speed_is_rounded_to_the_bases_step_within_the_limits():
    assert BURGER.round_to_step(Command(0.199, 0), max_speed=1) == pytest.approx((0.2, 0))
    assert BURGER.round_to_step(Command(0.078, 0), max_speed=0.078) == (0.078, 0)


def test_the_fingerprint_tells_robots_apart_and_is_the_same_in_every_release():
    assert BURGER.fingerprint == "eb4ec32f"
    assert len({robot.fingerprint for robot in ROBOTS.values()}) == len(set(ROBOTS.values()))


def test_robotis_burger_with_a_camera_is_a_burger():
    assert profile_named("burger_cam") == profile_named("burger")
