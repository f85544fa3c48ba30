"""Free play, races and watching."""

import pygame
import pytest

from mazebot import generate, load, solve
from mazebot.play.algorithms import TRICKS, trick_named
from mazebot.play.recipe import fingerprint, maze_named
from mazebot.play.saves import Saves
from mazebot.view.grid.tiles import middle_of
from mazebot.view.screens.watch import Watch
from mazebot.view.ui import theme
from mazebot.view.ui.sounds import Sound
from tests.helpers import EXAMPLE, SMALL, SMALL_TEXT

ROUTE = solve(SMALL, "wave").route


@pytest.fixture
def small(tmp_path):
    path = tmp_path / "a maze \N{GRINNING FACE}.txt"
    path.write_text(SMALL_TEXT)
    return path


def watching(open_window, maze, *tricks):
    return open_window(lambda app: Watch(app, [(maze, trick) for trick in tricks]))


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
    runner, token = player.screen.game.player, player.screen._you
    player.hold("left")
    player.wait(0.02, 0.02)
    assert 0.1 < abs(token.position - middle_of(runner.sheet, runner.cell)) < 0.9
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


def test_the_camera_follows_and_zooms(player):
    player.open_mode("Free play", Width=60, Height=60)
    (lens,) = player.screen.lenses
    before = lens.camera
    player.follow_hints(most=20)
    player.wait(2)
    runner = player.screen.game.player
    assert before.centre != lens.camera.centre == middle_of(runner.sheet, runner.cell)
    player.send(pygame.MOUSEWHEEL, y=2)
    player.wait(2)
    assert lens.camera.scale > 1.5 * before.scale
    player.press("z")
    player.wait(2)
    assert 60 * lens.camera.scale <= min(lens.camera.size)


def test_steps_sound_until_muted_and_that_is_remembered(open_window, small):
    player = open_window()
    player.drop(small)
    for key, is_heard in (("right", True), ("left", False)):
        player.press(key)
        assert pygame.mixer.get_busy() == is_heard
        player.press("f2") if is_heard else None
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


def test_watching_pauses_steps_and_changes_speed(open_window):
    player = watching(open_window, load("spiral"), "pledge", "wave")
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


@pytest.mark.parametrize(
    ("trick", "colour"),
    [
        ("tremaux", theme.ONCE),
        ("ball-of-string", theme.TRAIL),
        ("dead-end-fill", theme.FILLED),
        ("a-star", theme.FRONTIER),
        ("flood-fill", theme.WALKED),
    ],
)
def test_an_algorithms_state_is_drawn_and_then_its_route(open_window, trick, colour):
    player = watching(open_window, maze_named("kruskal-9x7-0-873"), trick)
    before = player.pixels_of(colour)
    player.press(*["right"] * 4)
    assert (player.pixels_of(colour) > before + 100, player.pixels_of(theme.PATH) < 1000) == (
        True,
        True,
    )
    player.press("space")
    player.wait_for(lambda: player.screen.is_over)
    assert player.pixels_of(theme.PATH) > 1500


def test_the_players_own_algorithm_is_the_rival_once_it_is_named(open_window, monkeypatch):
    monkeypatch.setitem(TRICKS, EXAMPLE, None)  # so that it is taken out again
    trick_named(EXAMPLE)
    player = open_window()
    player.open_mode("Race", Width=4, Height=4)
    player.press("up", "right", "down", "left")
    player.wait_for(lambda: player.screen.game.rival_is_out or player.screen.game.is_over)
    assert "least_walked.py" in player.text
    assert player.screen.game.rival_is_out
