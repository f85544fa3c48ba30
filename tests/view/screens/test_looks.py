"""Checks for every screen: its text fits, and no input breaks it."""

import random
from itertools import combinations

import pygame
import pytest

from tests.view import tour


@pytest.mark.parametrize("size", tour.SIZES, ids=str)
@pytest.mark.parametrize("part", [tour.the_campaign, tour.modes, tour.replay])
def test_no_text_overlaps_or_is_cut_off(open_window, part, size):
    player, seen = open_window(size=size), 0
    for name in part(player):
        canvas, seen = player.window.canvas, seen + 1
        for text, rect in canvas.texts:
            assert canvas.rect.contains(rect), (name, text)
            assert "\N{HORIZONTAL ELLIPSIS}" not in text, name
        for (one, here), (other, there) in combinations(canvas.texts, 2):
            assert not here.colliderect(there), (name, one, other)
    assert seen


@pytest.mark.parametrize("seed", range(3))
def test_nothing_that_a_player_does_at_any_size_breaks_it(open_window, seed):
    player, rng = open_window(), random.Random(seed)
    keys = [*"abcdefghijklmnopqrstuvwxyz12=-", "space", "backspace", "escape", "escape"]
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
