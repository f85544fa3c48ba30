"""The game's sounds, and muting them."""

import pygame

from mazebot.view.ui.sounds import Sound


def test_steps_sound_until_muted_and_that_is_remembered(open_window, small):
    player = open_window()
    player.drop(small)
    for key, is_heard in (("right", True), ("left", False)):
        player.press(key)
        assert pygame.mixer.get_busy() == is_heard
        if is_heard:
            player.press("f2")
        pygame.mixer.stop()
    assert all(sound.get_length() > 0.03 for sound in map(player.app.sounds._made.get, Sound))
    player.window.close()
    assert open_window().app.sounds.is_muted


def test_without_a_sound_card_it_plays_on(open_window, small, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    player = open_window()
    player.drop(small)
    player.press("right")
    assert (player.screen.game.player.moves, pygame.mixer.get_init()) == (1, None)
