"""A simulated robot in the window."""

import pygame
import pytest

from mazebot.robot.signals import STOP, Driver


def test_space_pauses_and_plus_and_minus_set_the_speed(drive):
    player = drive()
    player.press("space")
    player.wait(1)
    assert player.scene.time == 0
    player.press("space")
    for key, speed in [("=", 8), *[("-", speed) for speed in (4, 2, 1, 1)]]:
        player.press(key)
        assert player.scene.speed == speed
    player.wait(0.06, 0.06)
    assert player.scene.time == pytest.approx(0.05)


def test_the_arrows_take_the_wheel_and_enter_hands_it_back(drive):
    player = drive()
    player.hold("up")
    player.wait(1.5)
    assert (player.scene.driver, player.scene.speed) == (Driver.PLAYER, 1)
    assert player.run.simulator.base.velocity == pytest.approx((0.2, 0))
    player.release("up")
    player.wait(1.5)
    assert player.run.simulator.base.velocity == STOP
    player.press("return", *"====")
    player.wait_for(lambda: player.results)
    player.press("escape")
    assert ([result.outcome for result in player.results], player.is_open) == (["solved"], False)


HOLDS = {
    "key": lambda player: player.hold("left"),
    "stick": lambda player: player.stick(-0.8, 0.4),
    "mouse": lambda player: player.mouse(pygame.MOUSEBUTTONDOWN, 200 + 20j),
}


@pytest.mark.parametrize("hold", HOLDS)
@pytest.mark.parametrize("event", ["WINDOWFOCUSLOST", "CONTROLLERDEVICEREMOVED", "QUIT"])
def test_losing_the_focus_the_pad_or_the_window_stops_the_robot(drive, hold, event):
    player = drive()
    HOLDS[hold](player)
    assert player.run.player.turn_rate > 0
    player.send(getattr(pygame, event))
    assert player.run.player == STOP


def test_a_gamepad_does_not_drive_a_window_in_the_background(drive):
    player = drive()
    player.send(pygame.WINDOWFOCUSLOST)
    player.stick(0, 1)
    assert player.scene.driver is Driver.SOLVER


def test_letting_go_of_the_stick_or_the_mouse_stops_it(drive):
    player = drive()
    for hold, release_all in (
        ("stick", lambda: player.stick(0.1, -0.1)),
        ("mouse", lambda: player.mouse(pygame.MOUSEBUTTONUP, 0j)),
    ):
        HOLDS[hold](player)
        assert player.run.player != STOP
        release_all()
        assert player.run.player == STOP


def test_a_tiny_window_still_draws_and_closing_it_gives_one_result(drive):
    player = drive(size=(200, 120))
    player.wait(0.2)
    player.press("escape")
    assert [result.reason for result in player.results] == ["it was stopped before the end"]
