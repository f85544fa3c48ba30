"""The workshop, through Pygame's events."""

import shlex
import subprocess

import pygame
import pytest

from mazebot.play.campaign.chapters import chapters
from mazebot.play.saves import Saves
from mazebot.play.workshop.cards import CARDS, names_of, program_of
from mazebot.view.screens.workshop.step_through import StepThrough
from mazebot.view.ui import theme

CELLARS = chapters()[1].puzzle


def test_the_mouse_alone_builds_orders_and_runs_a_program_which_is_kept(open_window):
    player = open_window()
    player.open_stop(CELLARS.name)
    player.click_at(player.middle_of(CARDS["back"]))
    player.drag(player.middle_of(CARDS["right"]), player.middle_of(CARDS["ahead"]) - 8j)
    assert names_of(player.screen.program) == "right ahead left back"
    wall = player.screen.wall
    player.click("Run")
    player.wait_for(lambda: wall.is_over, 0.5)
    assert "30 of 30 solved" in player.text
    assert Saves(pytest.fail).stars(CELLARS.name) == 2
    player.window.close()
    player = open_window()
    player.open_stop(CELLARS.name)
    assert names_of(player.screen.program) == "right ahead left back"


@pytest.mark.parametrize(
    ("card", "onto", "offset", "program"),
    [
        ("ahead", "ahead", 0, "ahead right left"),  # a click
        ("ahead", "ahead", 30, "ahead right left"),
        ("ahead", "ahead", -300, "ahead right left"),  # onto the mazes
        ("ahead", "right", 8j, "right ahead left"),
        ("ahead", "left", 30j, "right left ahead"),
        ("left", "ahead", -40j, "left ahead right"),
        ("back", "right", -8j, "ahead back right left"),
        ("right", "turn-left", 0, "ahead left"),
    ],
)
def test_a_dragged_card_goes_where_it_is_dropped_and_z_undoes(player, card, onto, offset, program):
    player.open_stop(CELLARS.name)
    player.drag(player.middle_of(CARDS[card]), player.middle_of(CARDS[onto]) + offset)
    assert names_of(player.screen.program) == program
    player.press("z")
    assert names_of(player.screen.program) == "ahead right left"
    player.press("y")
    assert names_of(CELLARS.slot.load(Saves(pytest.fail))) == program


def test_a_drag_ends_when_the_window_loses_the_mouse(player):
    player.open_stop(CELLARS.name)
    player.mouse(pygame.MOUSEBUTTONDOWN, player.middle_of(CARDS["ahead"]))
    player.mouse(pygame.MOUSEMOTION, player.middle_of(CARDS["back"]))
    player.send(pygame.WINDOWFOCUSLOST)
    player.click_at(5 + 5j)
    assert names_of(player.screen.program) == "ahead right left"


def test_a_gamepad_alone_does_too(player):
    player.pad("a", "dpad_right", "a", "a", "a", "a", "leftshoulder")
    assert names_of(player.screen.program) == "ahead left right"
    wall = player.screen.wall
    player.pad("x")
    player.wait_for(lambda: wall.is_over, 0.5)
    player.pad("a")
    assert chapters()[0].trap.title in player.text


def test_the_first_maze_that_beats_a_program_opens_and_is_stepped_through(player):
    player.open_stop("spirals/build")
    workshop = player.screen
    player.press("space")
    player.wait_for(lambda: isinstance(player.screen, StepThrough), 0.25)
    run = player.screen.run
    lit = []
    assert run.maze is workshop.wall.failures[0].maze
    player.press("e")
    assert "It goes round the same loop for ever." in player.text
    for _ in range(8):
        player.press("left")
        card = run.card_at(player.screen.playback.progress)
        (rect,) = [rect for text, rect in player.window.canvas.texts if text == f"{card.when}:"]
        lit.append(card)
        assert player.pixels_of(theme.ACCENT, rect) > 100
    assert len(set(lit)) > 1
    assert Saves(pytest.fail).stars("spirals/build") == 0


def test_each_star_says_what_it_wants_and_two_programs_may_win_them(player):
    player.open_stop(CELLARS.name)
    assert f"Solve all 30 With only 2 cards In {CELLARS.most_moves} moves or fewer" in player.text
    for names, stars in (("left ahead right back", 1), ("right turn-left", 3)):
        player.build(program_of(names))
        player.run_the_wall()
        assert Saves(pytest.fail).stars(CELLARS.name) == stars


def test_each_hint_gives_more_away(player):
    player.open_stop(CELLARS.name)
    for hint in CELLARS.hints_for(player.app.saves):
        assert hint not in player.text
        player.press("h")
        assert hint in player.text


def test_a_card_that_was_never_used_is_named_after_a_failure(player):
    player.open_stop("islands/build")
    player.click_at(player.middle_of(CARDS["north-turn"]))
    player.press("space")
    player.wait_for(lambda: isinstance(player.screen, StepThrough), 0.5)
    player.press("return")
    assert "It never used “If facing north: turn left”" in player.text


def test_an_empty_program_is_refused_with_a_reason(player):
    player.open_stop("hedges/build")
    player.press("space", "s", "v")
    assert "Your program is empty" in player.text


@pytest.mark.slow
def test_the_command_for_a_saved_program_works_and_no_changed_file_is_replaced(
    open_window, monkeypatch, tmp_path, capsys
):
    monkeypatch.setenv("MAZEBOT_DATA", str(tmp_path / "Jo's $HOME"))
    player = open_window()
    player.open_stop(CELLARS.name)
    player.build(CELLARS.slot.model)
    player.press("s", "return", "s")
    (saved,) = (tmp_path / "Jo's $HOME/programs").iterdir()
    command = player.screen.card.paragraphs[-1]
    assert command in capsys.readouterr().out
    gif = shlex.quote(str(tmp_path / "walk.gif"))
    assert "solved" in subprocess.check_output(f"{command} --image {gif}", shell=True, text=True)
    python = shlex.split(command)[0]
    _, *words = saved.read_text(encoding="utf-8").splitlines()[5].split()
    run = [python, "-m", "mazebot", *words, "--headless"]
    assert subprocess.check_output(run, cwd=saved.parent, text=True).startswith("solved")
    saved.write_text("# changed")
    player.press("return", "s")
    assert (saved.read_text(), "my_cards_2.py" in player.text) == ("# changed", True)
