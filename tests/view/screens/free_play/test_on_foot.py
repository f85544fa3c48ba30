"""Free play, races and watching."""

from datetime import date, timedelta

import pygame
import pytest

from mazebot import generate, load, solve
from mazebot.algorithms.registry import ALGORITHMS, algorithm_named
from mazebot.maze.writing import save
from mazebot.play.mazes import fingerprint, recipe_of_day
from mazebot.play.saves import Saves
from mazebot.view.grid.sprites import middle_of
from mazebot.view.ui import theme
from tests.helpers import EXAMPLE, SMALL, SMALL_TEXT
from tests.maze.pictures.test_photographs import photographed, sheet

ROUTE = solve(SMALL, "wave").route


def test_a_dropped_file_is_played_and_its_best_score_kept(player, small):
    player.drop(small)
    for route, told in ((ROUTE[:2] + ROUTE, "10 moves"), (ROUTE, "a new best")):
        player.walk(route)
        player.wait_for_result()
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
    player.wait_for_result()
    assert told in player.text
    assert ("Trémaux: still" in player.text) == (dawdle == 1)


def test_a_held_key_walks_on_and_the_runner_glides(player):
    player.drop("hall")
    runner = player.screen.game.player
    sprite = player.screen._you
    player.hold("left")
    player.wait(0.02, 0.02)
    assert 0.1 < abs(sprite.position - middle_of(runner.layers, runner.cell)) < 0.9
    player.wait(1, 0.02)
    assert runner.cell == (0, 3)


def test_a_key_that_goes_down_in_a_slow_frame_counts_once(player):
    player.drop("hall")
    runner = player.screen.game.player
    column, row = runner.cell
    player.post(pygame.KEYDOWN, key=pygame.K_LEFT)
    player.wait(0.25, 0.25)
    player.release("left")
    player.wait(1)
    assert runner.cell == (column - 1, row)


def test_the_mouse_alone_plays(player):
    player.click("Free play")
    player.drop("hall")
    player.click("Start")
    game = player.screen.game
    camera = player.screen._tiles.camera
    (goal,) = game.rules.maze.goals
    player.mouse(pygame.MOUSEBUTTONDOWN, camera.on_screen(middle_of(game.player.layers, goal)))
    player.wait_for_result()
    player.click("back")
    player.click("back")
    assert "Campaign" in player.text


def test_a_gamepad_alone_plays_and_its_buttons_are_shown(player):
    player.pad("dpad_down", "dpad_down", "a", "y")
    game = player.screen.game
    assert "Stick" in player.text
    while game.hint:
        across, down, _ = game.hint.move
        player.stick(across, -down)
        player.stick(0, 0)
    assert "it does not count" in " ".join(player.wait_for_result().paragraphs)
    player.pad("b", "dpad_down", "a")
    assert "Tools" in player.text


def test_the_maze_of_the_day_has_a_code_that_depends_only_on_the_date(player):
    player.click("Maze of the day")
    today = recipe_of_day(date.today())
    assert fingerprint(player.screen.game.rules.maze) == fingerprint(load(str(today)))
    assert str(today) in player.text
    year = [recipe_of_day(date(2028, 1, 1) + timedelta(days)) for days in range(0, 366, 50)]
    assert len({fingerprint(recipe.maze()) for recipe in year}) == len(year)


def test_watching_pauses_steps_and_changes_speed(watch):
    player = watch(load("spiral"), ALGORITHMS["pledge"], ALGORITHMS["wave"])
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


def test_the_players_own_algorithm_is_the_rival_once_it_is_named(open_window):
    player = open_window(own_algorithm=algorithm_named(EXAMPLE))
    player.open_mode("Race", Width=4, Height=4)
    player.press("up", "right", "down", "left")
    player.wait_for(lambda: player.screen.game.rival_is_out or player.screen.game.is_over)
    assert "least_walked.py" in player.text
    assert player.screen.game.rival_is_out


def test_unclear_ends_are_clicked_on_the_picture(player, tmp_path):
    three_doors = sheet(lambda pen: pen.line([(61, 124), (61, 149)], "white", 7))
    photographed(three_doors).save(tmp_path / "photo.jpg")
    player.drop(tmp_path / "photo.jpg")
    assert "Click the start." in player.text
    rect = player.screen.rect
    for column, row in ((3, 0), (11, 7)):
        across = (column + 0.5) / 12 * rect.width
        down = (row + 0.5) / 9 * rect.height
        player.click_at(complex(rect.left + across, rect.top + down))
    assert "--start 3,0 --goal 11,7" in player.text
    maze = player.screen.game.rules.maze
    assert (maze.start, maze.ends()) == ((3, 0), {(11, 7)})


def test_a_maze_of_pixels_is_walked_without_fog(player, tmp_path):
    save(generate(7, 7, shape="round"), tmp_path / "round.png")
    player.drop(tmp_path / "round.png")
    assert player.screen.game.player.layers.shown.all()
