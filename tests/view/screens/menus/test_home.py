"""The main menu, and how the game starts."""

import json
import subprocess
import sys

import pytest

from mazebot.cli import play
from mazebot.cli.main import main
from mazebot.play.players import add_player
from mazebot.view.screens.menus import home
from mazebot.view.screens.menus.items import MenuItem
from mazebot.view.screens.menus.players import Players
from mazebot.view.ui import theme
from mazebot.view.window import Window
from tests.helpers import EXAMPLE
from tests.view import first_frame

NOT_FOR_THE_FIRST_FRAME = {
    "scipy",
    "PIL",
    "yaml",
    "rosbags",
    "mazebot.algorithms",
    "mazebot.maze.files",
    "mazebot.pilot",
    "mazebot.sim",
}


def test_the_first_frame_needs_no_scipy_no_simulator_and_no_reader():
    output = subprocess.check_output([sys.executable, first_frame.__file__], timeout=60)
    modules = set(json.loads(output)["modules"])
    assert home.__name__ in modules
    assert modules & NOT_FOR_THE_FIRST_FRAME == set()


def test_a_robot_drives_beside_the_menu_and_then_gets_another_maze(player):
    assert player.screen.demo is None
    player.wait(0.5)
    demo = player.screen.demo
    first = demo.source
    assert first.scene.time > 0
    assert player.pixels_of(theme.WALL) > 1000
    first.result = "over"
    player.wait(4, 1)
    assert demo.source is not first
    assert demo.source.scene.time > 0


def test_the_arrows_go_round_the_menu_and_every_item_opens(player):
    titles = {
        MenuItem.CAMPAIGN: "of 84 stars",
        MenuItem.CHALLENGE: "Your maze",
        MenuItem.PLAYERS: "Who is playing?",
    }
    for item in MenuItem:
        player.press("return")
        assert titles.get(item, item.title) in player.text
        player.app.back_to(player.app.screens[0])
        player.press("down")
    assert player.screen.chosen == 0


@pytest.fixture
def opened_by(monkeypatch):
    """Run `mazebot play`, and return the screens that its window would begin with."""
    shown = []

    def keep_screens(window):
        shown.extend(window.app.screens)
        window.close()

    def screens(*words):
        assert main(["play", *words]) == 0
        return shown

    monkeypatch.setattr(play, "has_display", lambda: True)
    monkeypatch.setattr(Window, "run", keep_screens)
    return screens


def test_play_goes_straight_to_a_maze_and_knows_the_players_file(opened_by):
    top = opened_by("prim-4x3-0-1", "--algorithm", EXAMPLE)[-1]
    assert top.game.rules.maze.width == 4
    assert top.app.own_algorithm.name == EXAMPLE


def test_with_several_players_the_game_first_asks_who_is_playing(opened_by):
    add_player("Ada", pytest.fail)
    assert isinstance(opened_by()[-1], Players)


def test_a_race_starts_with_one_key(player):
    player.click("Race")
    assert player.screen.game.rival
    player.press("escape")
    assert "Its pace" in player.text


def test_a_built_in_algorithm_is_not_taken_for_the_players_own(opened_by):
    (menu,) = opened_by("--algorithm", "pledge")
    assert menu.app.own_algorithm is None
