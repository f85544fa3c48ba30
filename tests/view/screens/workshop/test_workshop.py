"""The workshop, through Pygame's events."""

import pytest

from mazebot.play.saves import Saves
from mazebot.play.workshop.cards import names_of, program_of
from mazebot.view.screens.workshop.step_through import StepThrough
from mazebot.view.ui import theme
from tests.play.workshop.test_workshop import BEST, PUZZLES


def run_to_the_end(player):
    workshop = player.screen
    player.wait_for(lambda: workshop.wall.is_over, 0.25)


def test_the_mouse_alone_builds_orders_and_runs_a_program_which_is_kept(open_window):
    player = open_window()
    player.open_stop("workshop/bend")
    for text in ("turn right", "turn left", "step", "turn left"):
        player.click(text)
    assert names_of(player.screen.program) == "turn-right ahead"
    player.click("step", 1)
    player.click("step")
    (up,) = [rect for rect, _ in player.window.canvas.buttons if rect.size == (28, 24)]
    player.click_at(complex(*up.center))
    assert names_of(player.screen.program) == "ahead turn-right"
    player.click("Run")
    run_to_the_end(player)
    assert "30 of 30 solved" in player.text
    assert Saves(pytest.fail).stars("workshop/bend") == 3
    player.window.close()
    player = open_window()
    player.open_stop("workshop/bend")
    assert names_of(player.screen.program) == "ahead turn-right"


def test_a_gamepad_alone_does_too(player):
    player.pad("dpad_down", "a")
    assert "The first step" in player.text
    player.pad("a", "dpad_down", "a", "leftshoulder", "dpad_down", "a", "x")
    assert names_of(player.screen.program) == "ahead"
    run_to_the_end(player)
    player.pad("a")
    assert "Round the bend" in player.text


def test_the_first_maze_that_beats_a_program_opens_and_is_stepped_through(player):
    player.open_stop("workshop/pledge")
    workshop = player.screen
    player.build(PUZZLES["compass"].solution)
    player.press("space")
    player.wait_for(lambda: isinstance(player.screen, StepThrough), 0.25)
    run = player.screen.run
    lit = []
    assert run.maze is workshop.wall.failures[0].maze
    player.press("e")
    assert "It goes round this loop for ever." in player.text
    for _ in range(8):
        player.press("left")
        card = run.card_at(player.screen.playback.progress)
        (rect,) = [rect for text, rect in player.window.canvas.texts if text == f"{card.when}:"]
        lit.append(card)
        assert player.pixels_of(theme.ACCENT, rect) > 100
    assert len(set(lit)) > 1
    assert Saves(pytest.fail).stars("workshop/pledge") == 0


def test_the_third_star_takes_the_fewest_cards_and_a_longer_program_loses_none(player):
    player.open_stop("workshop/compass")
    shortest, longer = BEST["compass"]
    for names, stars in ((longer, 2), (shortest, 3), (longer, 3)):
        player.build(program_of(names))
        player.press("space")
        run_to_the_end(player)
        assert Saves(pytest.fail).stars("workshop/compass") == stars


def test_an_empty_or_overfull_program_is_refused_with_a_reason(player):
    player.open_stop("workshop/two-cards")
    player.press("space", "d", "s", "v")
    assert "Your program is empty" in player.text
    player.app.notices.clear()
    player.build(PUZZLES["two-cards"].hand[:3])
    assert "There is room for 2 cards" in player.text
