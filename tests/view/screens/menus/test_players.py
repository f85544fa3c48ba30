"""Several players on one login."""

import pygame

from mazebot.play.players import name_of


def test_each_player_has_their_own_stars_and_text_size(player):
    player.app.saves.record("mouse", stars=3)
    player.click("Players")
    player.post(pygame.KEYDOWN, key=pygame.K_n)
    player.type("n")  # as the same key also sends
    player.type("Зоя")
    player.press("return", "f3")
    assert (name_of(player.app.saves), player.window.canvas.scale) == ("Зоя", 1.25)
    player.click("Campaign")
    assert "0 of 84 stars" in player.text
    player.press("escape")
    player.click("Players")
    player.click("Player 1")
    player.click("Campaign")
    assert ("3 of 84 stars" in player.text, player.window.canvas.scale) == (True, 1)


def test_a_whole_class_fits_in_the_list(player):
    for number in range(14):
        player.click("Players")
        player.press("n")
        player.type(f"Pupil {number}")
        player.press("return")
    player.click("Players")
    player.assert_text_fits()
    assert ("Pupil 13" in player.text, "Player 1" in player.text) == (True, False)
    player.press("down", "r")
    player.type("Teacher")
    player.press("return")
    assert (name_of(player.app.saves), player.app.saves.folder.name.isdigit()) == ("Teacher", False)
