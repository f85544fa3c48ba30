import pytest

from mazebot import load
from mazebot.algorithms.engine.algorithm import Tool
from mazebot.maze.cells.grid import Heading, Turn
from mazebot.play.runner import Fog, Runner, move_of
from tests.helpers import SMALL

NORTH, EAST, SOUTH, WEST = map(move_of, Heading)


def test_the_counter_counts_a_lap_as_four_turns():
    runner = Runner(load("hall"), [Tool.COUNTER])
    for move in (NORTH, EAST, SOUTH, WEST, NORTH):
        runner.step(move)
    assert (runner.counter, runner.heading) == (4, runner.bearing)


def test_chalk_counts_to_two_and_string_winds_in():
    runner = Runner(SMALL, list(Tool))
    for move in (EAST, NORTH, SOUTH, NORTH, SOUTH):
        runner.step(move)
    assert sorted(runner.layers.chalk[runner.layers.chalk > 0]) == [1, 2]
    assert (list(runner.string), runner.layers.string.sum()) == ([(1, 1), (2, 1)], 1)
    assert not runner.step(SOUTH)
    assert runner.moves == 5


@pytest.mark.parametrize(("fog", "start_is_shown"), [(Fog.LIFTS, True), (Fog.CLOSES, False)])
def test_fog_hides_what_is_behind_a_wall(fog, start_is_shown):
    runner = Runner(SMALL, [], fog)
    assert not runner.layers.shown[1, 0]
    for move in (EAST, NORTH, WEST, WEST, SOUTH):
        runner.step(move)
    assert (runner.layers.shown[1, 0], runner.layers.shown[1, 1]) == (True, start_is_shown)


@pytest.mark.parametrize(("hand", "counter"), [(Turn.RIGHT, -2), (Turn.LEFT, 2)])
def test_turning_back_is_two_turns_away_from_the_hand(hand, counter):
    runner = Runner(load("hall"), [Tool.COUNTER], hand=hand)
    for move in (NORTH, SOUTH):
        assert runner.step(move)
    assert runner.counter == counter
