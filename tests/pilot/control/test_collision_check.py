import numpy as np

from mazebot.pilot.control.collision_check import CollisionChecker
from mazebot.robot.profiles import BURGER
from mazebot.robot.signals import STOP, Command

ACROSS = 1j * np.linspace(-0.5, 0.5, 101)
AHEAD = Command(0.2, 0)


def test_it_slows_and_then_stops_for_a_wall_ahead():
    checked = [CollisionChecker(BURGER).check(0, AHEAD, gap + ACROSS) for gap in (0.3, 0.13, 0.08)]
    assert checked == [AHEAD, Command(0.1, 0), STOP]


def test_it_does_not_swing_its_tail_into_a_wall():
    wall_on_the_right = 1j * ACROSS - 0.11j
    assert CollisionChecker(BURGER).check(0, Command(0, 1.5), wall_on_the_right) == STOP
    assert CollisionChecker(BURGER).check(0, AHEAD, wall_on_the_right) == AHEAD


def test_blocked_for_a_while_it_backs_away():
    safety = CollisionChecker(BURGER)
    commands = [safety.check(time, AHEAD, 0.05 + ACROSS) for time in (0, 0.3, 0.6, 0.8)]
    assert commands[:3] == [STOP] * 3
    assert commands[3].speed < 0


def test_it_swerves_past_a_walls_end_beside_its_nose():
    wall_end = 0.075 - 0.1j - np.linspace(0, 0.3j, 31)
    for side, wall in ((1, wall_end), (-1, wall_end.conjugate())):
        command = CollisionChecker(BURGER).check(0, AHEAD, wall)
        assert command.speed > 0
        assert command.turn_rate * side > 0
