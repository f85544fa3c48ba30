"""Free play, races and watching."""

import pygame
import pytest

from mazebot import generate, load, solve
from mazebot.play.algorithms import GAME_ALGORITHMS, algorithm_key
from mazebot.play.recipe import fingerprint
from mazebot.play.saves import Saves
from mazebot.view.grid.tiles import middle_of
from mazebot.view.ui import theme
from tests.helpers import EXAMPLE, SMALL, SMALL_TEXT

ROUTE = solve(SMALL, "wave").route


def test_the_form_makes_the_maze_of_its_code_and_is_remembered(open_window):
    player = open_window()
    player.open_mode("Free play", Maze="prim", Width=12, Height=4, Loops=30, Seed=907)
    wanted = generate(12, 4, generator="prim", seed=907, braid=0.3)
    assert fingerprint(player.screen.game.rules.maze) == fingerprint(wanted)
    player.window.close()
    player = open_window()
    player.click("Free play")
    assert "mazebot play prim-12x4-30-907" in player.text
    player.press("n")
    assert "prim-12x4-30-907" not in player.text


def test_a_dropped_file_is_played_and_its_best_score_kept(player, small):
    player.drop(small)
    for route, told in ((ROUTE[:2] + ROUTE, "10 moves"), (ROUTE, "a new best")):
        player.walk(route)
        player.wait_for(lambda: player.screen.card)
        assert told in player.text
        player.press("return")
    assert Saves(pytest.fail).best(fingerprint(SMALL)) == 8


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "empty"), (SMALL_TEXT[:-14], "cut off"), ("from,to,cost\nA,B,1", "network")],
)
def test_a_bad_file_gives_a_notice_and_the_game_goes_on(player, small, text, cause):
    player.open_mode("Free play")
    game = player.screen
    small.write_text(text)
    player.drop(small)
    assert (player.screen, cause in player.text) == (game, True)
    player.wait(20, 1)
    assert cause not in player.text


@pytest.mark.parametrize(("dawdle", "told"), [(1, "You won the race"), (30, "Trémaux won")])
def test_a_race(player, small, dawdle, told):
    player.click("Race")
    player.drop(small)
    player.press("return")
    player.walk(ROUTE[:2])
    player.wait(dawdle, 1)
    assert player.pixels_of(theme.RIVAL) > 1000
    player.walk(ROUTE[1:])
    player.wait_for(lambda: player.screen.card)
    assert told in player.text


def test_a_held_key_walks_on_and_the_runner_glides(player):
    player.drop("hall")
    runner, sprite = player.screen.game.player, player.screen._you
    player.hold("left")
    player.wait(0.02, 0.02)
    assert 0.1 < abs(sprite.position - middle_of(runner.sheet, runner.cell)) < 0.9
    player.wait(1, 0.02)
    assert runner.cell == (0, 3)


def test_the_mouse_alone_plays(player):
    player.click("Free play")
    player.drop("hall")
    player.click("Start")
    game, camera = player.screen.game, player.screen._tiles.camera
    (goal,) = game.rules.maze.goals
    player.mouse(pygame.MOUSEBUTTONDOWN, camera.on_screen(middle_of(game.player.sheet, goal)))
    player.wait_for(lambda: player.screen.card)
    player.click("Back")
    player.click("back")
    assert "Campaign" in player.text


def test_a_gamepad_alone_plays_and_its_buttons_are_shown(player):
    player.pad("a", "a", "a", "y")
    game = player.screen.game
    assert "Stick" in player.text
    while game.hint:
        across, down, _ = game.hint.move
        player.stick(across, -down)
        player.stick(0, 0)
    player.wait_for(lambda: player.screen.card)
    player.pad("b", "b", "dpad_down", "a")
    assert "Tools" in player.text


def test_watching_pauses_steps_and_changes_speed(watch):
    player = watch(load("spiral"), "pledge", "wave")
    steps = lambda: [playback.steps for playback in player.screen.playbacks]  # noqa: E731
    player.press("space")
    player.wait(1)
    assert steps() == [0, 0]
    player.press("right")
    assert steps() == [1, 1]
    assert "Numbering the front 0" in player.text
    player.press(*"------", "=", "space")
    player.wait(2, 0.25)
    assert steps() == [5, 5]
    player.press("r")
    assert steps() == [0, 0]


def test_the_players_own_algorithm_is_the_rival_once_it_is_named(open_window, monkeypatch):
    monkeypatch.setitem(GAME_ALGORITHMS, EXAMPLE, None)  # so that it is taken out again
    algorithm_key(EXAMPLE)
    player = open_window()
    player.open_mode("Race", Width=4, Height=4)
    player.press("up", "right", "down", "left")
    player.wait_for(lambda: player.screen.game.rival_is_out or player.screen.game.is_over)
    assert "least_walked.py" in player.text
    assert player.screen.game.rival_is_out
