"""The window, through real Pygame events, on SDL's dummy screen."""

import numpy as np
import pygame
import pytest

from mazebot.robot.signals import STOP, Driver
from mazebot.view import panel, theme
from mazebot.view.local import LocalShow
from mazebot.view.window import Window, has_display
from tests.helpers import trial_of


class Session:
    def __init__(self, algorithm="tremaux", size=(800, 600)):
        self.trial, self.results = trial_of(algorithm=algorithm), []
        self.show = LocalShow(self.trial, algorithm, 4, self.results.append)
        self.scene = self.show.scene
        self.window = Window(self.show, size)

    def play_until(self, time):
        while self.scene.time < time and not self.results:
            self.window.frame(0.1)

    def key(self, key, event=pygame.KEYDOWN):
        pygame.event.post(pygame.event.Event(event, key=key))
        return self.window.frame(0)

    def shows(self, colour, on_panel=False):
        pixels = pygame.surfarray.array3d(pygame.display.get_surface())
        part = pixels[-panel.WIDTH :] if on_panel else pixels[: -panel.WIDTH]
        return np.all(part == colour, axis=2).sum() > 30


@pytest.fixture(autouse=True)
def _close_pygame():
    yield
    pygame.quit()


def test_a_dummy_screen_is_no_display():
    assert not has_display()


def test_it_draws_the_maze_robot_lidar_trail_map_and_marks():
    session = Session()
    session.play_until(10)
    for name in ("WALL", "ROBOT", "LIDAR", "TRAIL", "SEEN_FLOOR", "MAPPED_WALL", "ONCE", "PATH"):
        assert session.shows(getattr(theme, name)), name


def test_it_draws_pledges_counter():
    session = Session("pledge")
    session.play_until(8)
    assert session.scene.notes.counter < -45
    assert session.shows(theme.PATH, on_panel=True)


@pytest.mark.parametrize(
    ("key", "colour"), [(pygame.K_w, theme.WALL), (pygame.K_m, theme.SEEN_FLOOR)]
)
def test_a_key_hides_a_layer(key, colour):
    session = Session()
    session.play_until(2)
    session.key(key)
    assert not session.shows(colour)
    session.key(key)
    assert session.shows(colour)


def test_space_pauses_and_plus_and_minus_set_the_speed():
    session = Session()
    session.key(pygame.K_SPACE)
    session.window.frame(1)
    assert session.scene.time == 0
    session.key(pygame.K_SPACE)
    for key, speed in [(pygame.K_EQUALS, 8), *[(pygame.K_MINUS, s) for s in (4, 2, 1, 1)]]:
        session.key(key)
        assert session.scene.speed == speed
    session.window.frame(0.06)
    assert session.scene.time == pytest.approx(0.05)


def test_the_arrows_take_the_wheel_and_enter_hands_it_back():
    session = Session()
    session.key(pygame.K_UP)
    session.play_until(1.5)
    assert (session.scene.driver, session.scene.speed) == (Driver.PLAYER, 1)
    assert session.trial.simulator.base.velocity == pytest.approx((0.2, 0))
    session.key(pygame.K_UP, pygame.KEYUP)
    session.play_until(3)
    assert session.trial.simulator.base.velocity == STOP
    session.key(pygame.K_RETURN)
    session.show.set_speed(16)
    session.play_until(200)
    session.window.frame(0.1)
    assert [result.outcome for result in session.results] == ["solved"]


def test_losing_the_focus_lets_go_of_the_keys():
    session = Session()
    session.key(pygame.K_LEFT)
    assert session.trial.player.turn_rate > 0
    session.key(0, pygame.WINDOWFOCUSLOST)
    assert session.trial.player == STOP


def test_a_tiny_window_still_draws_and_escape_closes_it():
    session = Session(size=(200, 120))
    assert session.window.frame(0.1)
    assert not session.key(pygame.K_ESCAPE)
