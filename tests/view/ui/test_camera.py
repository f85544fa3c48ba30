"""The camera in a large maze."""

import pygame

from mazebot.view.grid.sprites import middle_of


def test_the_camera_follows_and_zooms(player):
    player.open_mode("Free play", Width=60, Height=60)
    (lens,) = player.screen.lenses
    before = lens.camera
    player.follow_hints(most=20)
    player.wait(2)
    runner = player.screen.game.player
    assert before.centre != lens.camera.centre == middle_of(runner.layers, runner.cell)
    player.send(pygame.MOUSEWHEEL, y=2)
    player.wait(2)
    assert lens.camera.scale > 1.5 * before.scale
    player.press("z")
    player.wait(2)
    assert 60 * lens.camera.scale <= min(lens.camera.size)
