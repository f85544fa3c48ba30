"""A trap, from its empty room to its stars."""

import pytest

from mazebot.maze.cells.grid import Heading
from mazebot.play.saves import Saves
from mazebot.view.ui import theme
from tests.play.campaign.test_traps import SOLUTIONS

TRAP = "trap/g"


def test_a_trap_earns_its_stars_only_once_it_works(player):
    player.open_stop(TRAP)
    board = player.screen
    assert player.pixels_of(theme.RIVAL) > 200
    player.press("return")
    assert player.screen is board
    assert player.app.saves.stars(TRAP) == 0
    player.draw_walls([*SOLUTIONS["g"], (5, 5, Heading.NORTH)])
    assert "That works!" in player.text
    player.press("return")
    assert player.screen.outcome.stars == 2
    player.press("r", "z", "return")
    assert Saves(pytest.fail).stars(TRAP) == 3


def test_the_outer_wall_cannot_be_changed(player):
    player.open_stop(TRAP)
    room = player.screen.draft.maze
    player.draw_walls([(0, 0, Heading.NORTH), (0, 0, Heading.WEST)])
    assert player.screen.draft.maze is room
