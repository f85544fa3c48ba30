"""A trap, from its first maze to its stars and its prize."""

from dataclasses import replace

import pytest

from mazebot.maze.cells.grid import Heading
from mazebot.play.campaign import trap as traps
from mazebot.play.campaign.chapters import chapters
from mazebot.play.saves import Saves
from mazebot.view.screen import Action
from mazebot.view.screens.campaign.journey_stop import Setting
from mazebot.view.screens.campaign.trap_board import TrapBoard
from mazebot.view.ui import theme
from mazebot.view.ui.looks import USUAL

TRAP = chapters()[1].trap


@pytest.fixture
def board(player):
    TRAP.puzzle.slot.store(player.app.saves, TRAP.puzzle.slot.model)
    player.open_stop(TRAP.name)
    return player.screen


def test_a_trap_earns_its_stars_and_its_cards_only_once_it_works(player, board):
    assert player.pixels_of(theme.RIVAL) > 200
    player.press("return")
    assert (board.card, player.app.saves.stars(TRAP.name)) == (None, 0)
    unused = next(cell for cell in TRAP.room.cells() if cell not in board.run.walk and cell[0])
    player.draw_walls([(unused, Heading.WEST), *board.answer])
    assert "You beat it! It goes round the same loop for ever." in player.text
    player.wait(0)
    assert Saves(pytest.fail).stars(TRAP.name) == 2
    player.press("r")
    player.draw_walls(board.answer)
    player.press("return")
    assert board.card.stars == 3
    assert "If facing north: turn left" in player.text
    player.press("return")
    assert chapters()[1].trial.brief in player.text


def test_the_walls_and_the_stars_stay_after_esc_and_the_next_wall_shows_the_trap(player, board):
    player.draw_walls(board.answer)
    player.press("escape", "return")
    assert player.screen is not board
    assert (player.screen.is_beaten, Saves(pytest.fail).stars(TRAP.name)) == (True, 3)
    player.press("escape", "escape")
    player.open_stop("islands/build")
    player.build(chapters()[2].puzzle.slot.model)
    player.run_the_wall()
    assert "Your trap too!" in player.text


def test_walling_the_mouse_in_wins_nothing(player, board):
    (end,) = TRAP.room.ends()
    player.draw_walls([(end, side) for side in Heading if TRAP.room.is_open(end, side)])
    assert (board.run.has_failed, board.is_beaten) == (True, False)
    assert "You must leave one" in player.text
    player.press("h")
    assert TRAP.hint in player.text


def test_the_outer_wall_and_the_way_north_cannot_be_changed(player, board):
    room = board.maze
    player.draw_walls(
        [((0, 0), Heading.NORTH), ((0, 0), Heading.WEST), (room.start, Heading.NORTH)]
    )
    assert (board.maze is room, "cannot be changed" in player.text) == (True, True)


def test_a_click_in_the_middle_of_a_cell_changes_no_wall(player, board):
    room = board.maze
    player.click_at(board._tiles.pixel(2.5 - 1.4j))
    assert board.maze is room


def test_the_second_hint_marks_a_wall(player, board):
    player.press("h")
    assert TRAP.hint in player.text
    maze_area = (0, 0, 490, 420)
    before = player.pixels_of(theme.ACCENT, maze_area)
    player.press("h")
    assert player.pixels_of(theme.ACCENT, maze_area) > before + 200


def test_a_program_that_fails_the_thirty_is_sent_back_to_them(player):
    player.open_stop(TRAP.name)
    assert "must first get through" in player.text
    player.press("return")
    assert player.screen.puzzle is TRAP.puzzle


def test_where_the_search_finds_nothing_it_says_just_that_and_the_player_goes_on(
    open_window, monkeypatch
):
    monkeypatch.setattr(traps, "MAZES_SEARCHED", 100)
    pledge = chapters()[3].puzzle
    pledge.slot.store(Saves(pytest.fail), pledge.slot.model)
    gone_on = []
    onward = Action("Enter", "next", lambda: gone_on.append(True))
    setting = Setting(USUAL, onward, onward)
    player = open_window(lambda app: TrapBoard(app, replace(TRAP, puzzle=pledge), setting))
    assert "found none that beats your program" in player.text
    player.assert_text_fits()
    player.press("return", "return")
    assert gone_on
