import math

import pytest

from mazebot.robot.signals import Command, Driver


def test_a_command_travels_along_its_arc():
    radius = 0.2
    move = Command(0.2, 1.0).travel(0.5)
    expected = (radius * math.sin(0.5), radius * (1 - math.cos(0.5)), 0.5)
    assert move == pytest.approx(expected, abs=1e-5)


def test_an_unknown_driver_may_move_the_robot_so_it_counts_as_a_player():
    assert Driver.named("nobody") is Driver.NOBODY
    assert Driver.named("joystick") is Driver.PLAYER
