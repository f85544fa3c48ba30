import numpy as np

from mazebot.pilot.control.collision_check import CollisionChecker
from mazebot.robot.profiles import BURGER
from mazebot.robot.signals import Command

ACROSS = 1j * np.linspace(-0.5, 0.5, 101)
AHEAD = Command(0.2, 0)
CHECKER = CollisionChecker(BURGER, margin=0.02, reaction_time=0.4)


def test_it_slows_and_then_stops_for_a_wall_ahead():
    checked = [CHECKER.nearest_safe(AHEAD, gap + ACROSS) for gap in (0.3, 0.13, 0.08)]
    assert checked == [AHEAD, Command(0.1, 0), None]


def test_too_near_to_a_wall_it_may_back_away_but_not_even_creep_on():
    wall = 0.038 + 0.008 + ACROSS
    assert CHECKER.is_safe(Command(-0.1, 0), wall)
    assert not CHECKER.is_safe(Command(0.003, 0), wall)


def test_it_does_not_swing_its_tail_into_a_wall():
    wall_on_the_right = 1j * ACROSS - 0.11j
    assert not CHECKER.is_safe(Command(0, 1.5), wall_on_the_right)
    assert CHECKER.is_safe(AHEAD, wall_on_the_right)


def test_a_longer_reaction_time_or_a_wider_margin_needs_more_room():
    wall = 0.17 + ACROSS
    assert CHECKER.is_safe(AHEAD, wall)
    assert not CHECKER._replace(reaction_time=0.6).is_safe(AHEAD, wall)
    assert not CHECKER._replace(margin=0.05).is_safe(AHEAD, wall)


def test_it_swerves_past_a_walls_end_beside_its_nose():
    wall_end = 0.075 - 0.1j - np.linspace(0, 0.3j, 31)
    for side, wall in ((1, wall_end), (-1, wall_end.conjugate())):
        command = CHECKER.nearest_safe(AHEAD, wall)
        assert command.speed > 0
        assert command.turn_rate * side > 0
