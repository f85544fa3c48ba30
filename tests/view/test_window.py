"""The window's main loop."""

import pygame
import pytest

from mazebot.view.screen import Screen
from mazebot.view.ui.controls import Controls
from mazebot.view.window import has_display


class Witness(Screen):
    """A screen that notes when it is left and closed, and that the user interrupts."""

    def __init__(self, app, notes, *, fails_to_close=False):
        super().__init__(app)
        self.notes = notes
        self.fails_to_close = fails_to_close

    def advance(self, seconds):
        raise KeyboardInterrupt

    def leave(self):
        self.notes.append("left")

    def close(self):
        self.notes.append("closed")
        if self.fails_to_close:
            raise OSError("cannot close")


def test_a_dummy_screen_is_no_display():
    assert not has_display()


@pytest.mark.parametrize(
    ("letter", "place", "name"),
    [
        ("\N{CYRILLIC SMALL LETTER ER}", pygame.KSCAN_H, "H"),
        ("\N{GREEK SMALL LETTER ZETA}", pygame.KSCAN_Z, "Z"),
        ("z", pygame.KSCAN_Y, "Z"),  # German
        (",", pygame.KSCAN_M, None),  # French
    ],
)
def test_letter_keys_work_on_any_layout(letter, place, name):
    event = pygame.event.Event(pygame.KEYDOWN, key=ord(letter), scancode=place, unicode=letter)
    assert Controls().read(event) == name


def test_f11_fills_the_screen_and_gives_the_window_back(player):
    player.press("f11")
    assert pygame.display.get_window_size() == pygame.display.get_desktop_sizes()[0] != (800, 600)
    player.press("f11")
    assert pygame.display.get_window_size() == (800, 600)


def test_ctrl_c_leaves_and_closes_every_screen_even_if_one_fails(player):
    below = []
    above = []
    player.app.screens.append(Witness(player.app, below))
    player.app.screens.append(Witness(player.app, above, fails_to_close=True))
    with pytest.raises(OSError, match="cannot close"):
        player.window.run()
    assert below == above == ["left", "closed"]
