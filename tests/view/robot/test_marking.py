"""Marking the finish in the window of `mazebot run`."""

import numpy as np
import pytest

import mazebot
from mazebot.algorithms.tremaux import TREMAUX
from mazebot.bags.recording import recording_to
from mazebot.core.outcome import Cause
from mazebot.maze.floor.layout import Layout
from mazebot.sim.run_settings import RunSettings
from mazebot.view.robot.marking import wall_angle_of
from mazebot.view.screens.robot.drive import Drive
from mazebot.view.sources.simulation import SimulationSource
from mazebot.view.ui import theme
from tests.helpers import SMALL


@pytest.fixture
def in_a_room(open_window, tmp_path):
    world = RunSettings(SMALL, room=0.8, start=(0.75, 0.75, 0.4)).build()
    recording = recording_to(tmp_path / "bag", None)
    source = SimulationSource(world, TREMAUX, 8, in_real_time=False, recording=recording)
    player = open_window(lambda app: Drive(app, source))
    player.wait(0.5)
    return player


def pixels(player, key, *points):
    player.press("space", key)
    player.wait(1)
    player.press("space")
    return map(player.screen.floor.lens.camera.on_screen, points)


def result_of(player):
    player.wait_for(lambda: player.screen.source.result)
    return player.screen.source.result


@pytest.mark.slow
def test_with_no_finish_it_says_that_one_can_be_marked():
    result = mazebot.run(SMALL, "pledge", room=0.8)
    assert (result.outcome, "mark the finish" in result.reason) == ("gave_up", True)
    assert "cannot tell whether it is in a room" in result.reason


@pytest.mark.slow
def test_bounds_that_are_dragged_in_mid_run_end_it_and_the_bag_replays(in_a_room, tmp_path):
    in_a_room.drag(*pixels(in_a_room, "b", 1.6 + 1.6j, -0.1 - 0.1j))
    assert in_a_room.pixels_of(theme.GOAL) > 300
    assert result_of(in_a_room).cause is Cause.LEFT_BOUNDS
    assert 1.6 < in_a_room.screen.source.scene.pose.x < 1.8
    mazebot.assert_replays(tmp_path / "bag", tolerance=0)


@pytest.mark.slow
def test_a_click_sets_the_goal_and_does_not_take_the_wheel(in_a_room):
    in_a_room.click_at(*pixels(in_a_room, "g", 0.25 + 0.25j))
    assert result_of(in_a_room).cause is Cause.REACHED_GOAL
    assert in_a_room.screen.source.result.map.finish.goal == pytest.approx(
        -0.655 - 0.266j, abs=0.02
    )


def test_bounds_that_miss_the_start_are_refused_and_a_marking_can_be_cancelled(in_a_room):
    in_a_room.drag(*pixels(in_a_room, "b", 1.6 + 1.6j, 1 + 1j))
    assert "round the start" in in_a_room.text
    in_a_room.press("b", "escape")
    assert (in_a_room.is_open, in_a_room.screen.source.scene.finish.is_marked) == (True, False)


@pytest.mark.parametrize("degrees", [0, 7, -30, 44])
def test_bounds_line_up_with_the_walls(degrees):
    walls = Layout(SMALL, 0.5, "square", 0).walls.points(0.02) * np.exp(1j * np.radians(degrees))
    noisy = walls + np.random.default_rng(1).normal(0, 0.01, (len(walls), 2)) @ [1, 1j]
    assert np.degrees(wall_angle_of(noisy)) == pytest.approx(degrees, abs=1.1)
