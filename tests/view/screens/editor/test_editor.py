import pygame
import pytest

from mazebot import load, solve
from mazebot.maze.writing import as_text
from tests.helpers import SMALL_TEXT


@pytest.fixture
def editor(player):
    player.open_mode("Editor", Width=4, Height=3)
    return player


def at(player, x, y):
    """Return the pixel of a spot. A post's x and y are both even, and a cell's are both odd."""
    return player.screen._tiles.camera.on_screen(complex(x, -y) / 2)


DRAWN = """\
o---o---o---o---o
| S             |
o---o---o---o   o
|           |   |
o   o   o   o   o
                |
o---o---o---o---o
"""


def draw(player):
    player.drag(at(player, 0, 2), at(player, 6.1, 1.8), at(player, 6, 4))
    player.click_at(at(player, 0.2, 5))
    player.click("Start")
    player.click_at(at(player, 1, 1))


def test_it_draws_with_the_mouse_says_at_once_if_it_is_solvable_and_undoes_by_the_stroke(editor):
    blank = as_text(editor.screen.draft.maze)
    assert "No exit or goal yet" in editor.text
    draw(editor)
    assert as_text(editor.screen.draft.maze) == DRAWN
    assert "Solvable in 8 moves" in editor.text
    editor.click("Walls")
    editor.click_at(at(editor, 7, 2))
    assert "No way through" in editor.text
    editor.press(*"zzzz")
    assert as_text(editor.screen.draft.maze) == blank
    editor.press(*"yyy")
    assert as_text(editor.screen.draft.maze) == DRAWN


def test_it_draws_with_a_gamepad(editor):
    editor.pad("dpad_left", "a", "dpad_left", "x", "x", "a")
    assert "Solvable in 3 moves" in editor.text


def test_a_saved_maze_is_offered_again_and_saved_in_place(editor, data_folder):
    draw(editor)
    editor.press("s", "escape")
    path = data_folder / "mazes" / "maze-1.txt"
    assert path.read_text() == DRAWN
    editor.choose("Maze", str(path))
    editor.press("return")
    editor.click("+")
    editor.press("s")
    assert (load(path).width, list(path.parent.iterdir())) == (5, [path])


def test_closing_the_window_keeps_unsaved_work_and_replaces_no_file(editor, data_folder, tmp_path):
    theirs = tmp_path / "theirs.txt"
    theirs.write_text(SMALL_TEXT)
    draw(editor)
    editor.drop(theirs)
    editor.click("+")
    editor.send(pygame.QUIT)
    first, second = sorted((data_folder / "mazes").iterdir())
    assert (first.read_text(), load(second).width, theirs.read_text()) == (DRAWN, 4, SMALL_TEXT)


def test_where_it_cannot_save_it_says_so_and_keeps_the_drawing(editor, data_folder, capsys):
    (data_folder / "mazes").write_text("in the way")
    draw(editor)
    editor.press("s")
    assert "cannot make" in editor.text
    editor.send(pygame.QUIT)
    assert not editor.is_open
    assert DRAWN in capsys.readouterr().err


def test_the_drawing_is_played_and_the_robot_run_in_it(editor):
    draw(editor)
    editor.press("p")
    editor.walk(solve(editor.screen.game.rules.maze, "wave").route)
    editor.wait_for(lambda: "You made it" in editor.text)
    editor.press("escape", "r", *"===")
    editor.wait_for(lambda: editor.screen.card)
    assert "It is outside" in editor.text
    assert "0 contacts" in editor.text


def test_it_draws_mud_and_stairs_and_watches_the_result(editor):
    draw(editor)
    editor.click("Mud")
    editor.click_at(at(editor, 3, 1))
    assert editor.screen.draft.solution.cost == 8 + 4
    editor.click("Stairs")
    for spot in ((1, 1), (1, 5)):
        editor.click_at(at(editor, *spot))
        editor.wait(1)
    assert "Solvable in 4 moves" in editor.text
    editor.press("w")
    editor.wait_for(lambda: editor.screen.is_over)
    assert editor.screen.playbacks[1].solution.length == 4
