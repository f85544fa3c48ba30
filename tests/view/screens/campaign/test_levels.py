"""Every level, from the menu to its stars, through Pygame's events."""

import json
import random

import pytest

from mazebot.algorithms.engine.grid_walk import moved
from mazebot.play.campaign.chapters import stops
from mazebot.play.campaign.lessons.lesson import Act, Work
from mazebot.play.campaign.level import levels
from mazebot.play.mazes import fingerprint
from mazebot.play.saves import Saves
from mazebot.view.ui import theme
from tests.play.campaign.pupils import acts_of, follow_the_rule
from tests.view.player import KEY_FOR_MOVE

LEVELS = {level.name: level for level in levels()}
on_foot = pytest.mark.parametrize("name", [level.name for level in levels() if not level.sight])
DRIVEN = [level.name for level in levels() if level.sight]


def begin(player, name):
    random.seed(3)
    player.open_stop(name)
    assert LEVELS[name].story in player.text
    player.press("return")
    player.assert_text_fits()
    attempt = player.screen.attempt
    return attempt, acts_of(LEVELS[name], attempt.runner.maze)


def stars_at_the_end(player, name):
    stars = player.wait_for_result().stars
    assert LEVELS[name].lesson in player.text
    player.assert_text_fits()
    assert Saves(pytest.fail).stars(name) == stars
    return stars


@on_foot
def test_following_the_rule_earns_three_stars_and_leads_to_the_next_stop(player, name):
    attempt, acts = begin(player, name)
    follow_the_rule(attempt, acts, player.act)
    assert stars_at_the_end(player, name) == 3
    player.wait(3, 1)
    assert min(map(player.pixels_of, (theme.ROBOT, theme.TRAIL))) > 200  # both walks
    player.press("return")
    assert stops()[[stop.name for stop in stops()].index(name) + 1].title in player.text


def test_a_slip_is_shown_and_taken_back_and_costs_a_star(player):
    attempt, acts = begin(player, "right-hand")
    for act in acts:
        wrong = set(attempt.runner.ways().values()) - {act.what}
        if wrong and not attempt.slips:
            player.act(Act(Work.MOVE, wrong.pop()))
            assert "Your right hand is on the wall" in player.text
            assert player.pixels_of(theme.BAD) > 500
            player.pad("x")
            assert "Your right hand is on the wall" not in player.text
        player.act(act)
    assert stars_at_the_end(player, "right-hand") == 2


def test_a_hint_names_its_price_first_and_each_attempt_has_a_maze_of_its_own(player):
    attempt, _ = begin(player, "g-trap")
    assert "hint (costs a star)" in player.text
    player.press("h")
    assert "so go north" in player.text
    player.press("r")
    mazes = attempt.runner.maze, player.screen.attempt.runner.maze, LEVELS["g-trap"].maze
    assert (len(set(map(fingerprint, mazes))), player.screen.attempt.faults) == (3, 0)
    player.press("t")
    assert [playback.maze for playback in player.screen.playbacks] == [LEVELS["g-trap"].maze] * 2
    player.wait_for(lambda: player.screen.is_over)
    assert "It lets go at the same spot" in player.text
    assert "It reached an exit" in player.text


def test_a_held_arrow_never_makes_a_slip(player):
    attempt, acts = begin(player, "left-hand")
    for act in acts:
        if act in attempt.lesson.allowed() and not attempt.lesson.is_over:
            key = KEY_FOR_MOVE[act.what]
            player.hold(key)
            player.wait(0.5, 0.25)
            player.release(key)
    assert (attempt.slips, attempt.runner.moves > 5) == ([], True)


def test_a_gamepad_picks_cells_on_any_floor_and_is_told_its_own_buttons(player):
    attempt, acts = begin(player, "tower")
    layers = attempt.runner.layers
    screen = player.screen
    for act in [*acts][:10]:
        while screen.cursor != act.what:
            row, column = layers.at(screen.cursor)
            to_row, to_column = layers.at(act.what)
            across = "right" if to_column > column else "left"
            down = "down" if to_row > row else "up"
            player.pad(f"dpad_{across if row == to_row else down}")
        player.pad("a")
    assert (attempt.slips, attempt.lesson.is_shown or attempt.lesson.due is Work.MOVE) == ([], True)
    player.press("escape", "escape")
    attempt, acts = begin(player, "centre")
    player.act(next(acts))
    player.pad("rightstick")
    assert "Press A to chalk" in player.text


def test_stars_and_scores_of_the_first_release_stay(open_window, data_folder):
    old = {"version": 1, "stars": {"mouse": 3}, "scores": {"mouse": 5.0}, "settings": {}}
    data_folder.mkdir(parents=True, exist_ok=True)
    (data_folder / "progress.json").write_text(json.dumps(old))
    player = open_window()
    attempt, acts = begin(player, "mouse")
    player.press("h")
    follow_the_rule(attempt, acts, player.act)
    assert player.wait_for_result().stars == 2
    player.press("escape")
    assert "3 of 90 stars" in player.text
    assert json.loads((data_folder / "progress.json").read_text()) == old


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(DRIVEN[0], marks=pytest.mark.slow),
        *(pytest.param(name, marks=pytest.mark.thorough) for name in DRIVEN[1:]),
    ],
)
def test_a_robot_level_is_driven_by_its_rule_to_three_stars(player, name):
    attempt, acts = begin(player, name)
    cells = [attempt.runner.cell]
    for act in acts:
        if act.work is Work.MOVE:
            cells.append(moved(cells[-1], act.what))
    spots = [attempt.centres[cell] for cell in cells[1:]]
    maze = attempt.runner.maze
    for cell, side in [] if maze.goals else maze.rim():
        if not maze.has_wall(cell, side):
            inward = attempt.centres[moved(cell, [-part for part in side.value])]
            spots.append(spots[-1] + 5 * (spots[-1] - inward))
    assert player.pixels_of(theme.WALL) == 0
    player.drive_through(spots, lambda: player.press("c"))
    assert stars_at_the_end(player, name) == 3


@pytest.mark.parametrize("name", DRIVEN)
def test_the_clock_waits_for_the_player_and_the_solver_earns_no_star(player, name):
    begin(player, name)
    player.wait(5, 0.1)
    assert player.screen.source.scene.time < 1
    player.press("v", "w", "g", *"===")
    assert player.pixels_of(theme.WALL) == 0  # there is no peeking
    assert stars_at_the_end(player, name) == 0
