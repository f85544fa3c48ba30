"""Checks for every screen: its text fits, and no input breaks it."""

import random
from functools import partial

import pygame
import pytest

from mazebot.play.campaign.chapters import stops
from tests.view import tour

thorough = partial(pytest.param, marks=pytest.mark.thorough)
LARGE, SMALL = tour.SIZES


@pytest.mark.parametrize(
    ("part", "size", "has_large_text"),
    [
        (tour.friends, SMALL, True),
        (tour.modes, SMALL, True),
        (tour.replay, SMALL, True),
        *(
            thorough(part, size, has_large_text)
            for part in (tour.the_campaign, tour.friends, tour.modes, tour.replay)
            for size, has_large_text in ((SMALL, False), (LARGE, False), (LARGE, True))
        ),
    ],
)
def test_no_text_overlaps_or_is_cut_off(open_window, part, size, has_large_text):
    player = open_window(size=size)
    if has_large_text:
        player.press("f3")
    seen = []
    for name in part(player):
        player.assert_text_fits(name)
        seen.append(name)
    assert seen


def test_the_first_screen_of_every_stop_fits_the_smallest_window(player):
    player.click("Campaign")
    player.assert_text_fits()
    journey = player.screen
    for number, stop in enumerate(stops()):
        journey.play(number)
        player.wait(0)
        assert stop.title in player.text
        player.assert_text_fits(stop.name)


@pytest.mark.parametrize("seed", [0, thorough(1), thorough(2)])
def test_nothing_that_a_player_does_at_any_size_breaks_it(open_window, seed):
    player = open_window()
    rng = random.Random(seed)
    random.seed(seed)  # for the game's own mazes
    keys = [*"abcdefghijklmnopqrstuvwxyz12=-", "space", "backspace", "f3", "escape", "escape"]
    keys += ["up", "down", "left", "right", "return"] * 5
    kinds = set()

    def pixel():
        return complex(*(rng.uniform(-20, side + 20) for side in pygame.display.get_window_size()))

    def resize():
        size = rng.choice([(1, 1), (90, 700), (700, 60), (640, 480), (801, 603), (1500, 900)])
        pygame.display.set_mode(size, pygame.RESIZABLE)

    inputs = {
        lambda: player.press(
            rng.choice([k for k in keys if k != "escape" or player.app.screens[1:]])
        ): 20,
        lambda: player.drag(pixel(), pixel()): 4,
        lambda: player.send(pygame.MOUSEWHEEL, y=rng.randint(-9, 9)): 2,
        lambda: player.drop(rng.choice(["tower", "terrain", "metro", "island", "?"])): 0.4,
        lambda: player.wait(0.25, 0.25): 2,
        resize: 1,
    }
    for _ in range(500):
        rng.choices(list(inputs), list(inputs.values()))[0]()
        if not player.is_open:
            player.window.close()
            player = open_window()
        kinds.add(type(player.screen))
    assert len(kinds) >= 4
