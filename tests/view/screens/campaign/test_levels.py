"""Every level, from the menu to its stars, through Pygame's events."""

import random
import shutil

import pytest

from mazebot.algorithms.engine.grid_walk import moved
from mazebot.play.campaign.chapters import stops
from mazebot.play.campaign.lessons.lesson import Act, Work
from mazebot.play.mazes import fingerprint
from mazebot.play.saves import Saves
from mazebot.view.ui import theme
from tests.play.campaign.pupils import acts_of, follow_the_rule, way_on
from tests.play.campaign.test_lessons import LEVELS
from tests.play.campaign.test_shelf import RELEASED
from tests.view.player import KEY_FOR_MOVE

on_foot = pytest.mark.parametrize("name", [name for name in LEVELS if not LEVELS[name].is_driven])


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
    other = theme.PATH if name == "mouse" else theme.TRAIL
    assert min(map(player.pixels_of, (theme.ROBOT, other))) > 200  # both walks
    player.press("return")
    assert stops()[[stop.name for stop in stops()].index(name) + 1].title in player.text


def test_a_wrong_move_is_made_and_shown_and_costs_a_star(player):
    attempt, acts = begin(player, "right-hand")
    for act in acts:
        if wrong := set(attempt.runner.ways().values()) - {act.what}:
            moves = attempt.runner.moves
            player.act(Act(Work.MOVE, wrong.pop()))
            break
        player.act(act)
    assert attempt.runner.moves == moves + 1
    assert "In the square before: The mouse's right is" in player.text
    assert player.pixels_of(theme.BAD) > 500
    while not attempt.lesson.is_over:
        player.act(way_on(attempt))
    assert stars_at_the_end(player, "right-hand") == 2


def test_the_compass_says_which_way_the_mouse_faces(player):
    attempt, acts = begin(player, "island")
    for act in acts:
        player.act(act)
        assert f"Facing {attempt.runner.heading.name.capitalize()}" in player.text


def test_the_rule_is_the_brightest_text_before_a_level(player):
    player.open_stop("g-trap")
    card = player.screen.card
    assert card.paragraphs[card.stressed] == [LEVELS["g-trap"].rule]


def test_a_hint_names_its_price_first_and_each_attempt_has_a_maze_of_its_own(player):
    attempt, _ = begin(player, "g-trap")
    assert "hint (costs a star)" in player.text
    player.press("h")
    assert "so follow the arrow" in player.text
    player.press("r")
    mazes = attempt.runner.maze, player.screen.attempt.runner.maze, LEVELS["g-trap"].maze
    assert (len(set(map(fingerprint, mazes))), player.screen.attempt.faults) == (3, 0)
    player.press("t")
    assert [playback.maze for playback in player.screen.playbacks] == [LEVELS["g-trap"].maze] * 2
    player.wait_for(lambda: player.screen.is_over)
    assert "It lets go at the same spot" in player.text
    assert "It reached an exit" in player.text


def test_a_held_arrow_never_makes_a_slip(player):
    attempt, acts = begin(player, "right-hand")
    for act in acts:
        if act in attempt.lesson.allowed() and not attempt.lesson.is_over:
            key = KEY_FOR_MOVE[act.what]
            player.hold(key)
            player.wait(0.5, 0.25)
            player.release(key)
    assert (attempt.slips, attempt.runner.moves > 5) == ([], True)


@pytest.mark.parametrize("name", ["dead-ends", "wave", "marsh"])
def test_the_cursor_starts_on_a_right_cell_and_a_gamepad_picks_the_others(player, name):
    attempt, _ = begin(player, name)
    screen = player.screen
    player.pad("a")
    while not attempt.lesson.is_shown:
        column, row = way_on(attempt).what
        while screen.cursor != (column, row):
            across = "right" if column > screen.cursor[0] else "left"
            down = "down" if row > screen.cursor[1] else "up"
            player.pad(f"dpad_{across if row == screen.cursor[1] else down}")
        player.pad("a")
    assert attempt.slips == []


def test_the_stars_of_stops_that_are_gone_are_still_counted(open_window, data_folder):
    shutil.copytree(RELEASED, data_folder)
    player = open_window()
    player.press("f3", "return")
    assert "3 of 84 stars, and 10 from older stops" in player.text
    player.assert_text_fits()


@pytest.mark.slow
def test_the_robot_level_is_driven_by_its_rule_to_three_stars(player):
    attempt, acts = begin(player, "robot")
    cells = [attempt.runner.cell]
    for act in acts:
        cells.append(moved(cells[-1], act.what))
    spots = [attempt.centres[cell] for cell in cells[1:]]
    maze = attempt.runner.maze
    for cell, side in maze.rim():
        if not maze.has_wall(cell, side):
            inward = attempt.centres[moved(cell, [-part for part in side.value])]
            spots.append(spots[-1] + 5 * (spots[-1] - inward))
    assert player.pixels_of(theme.WALL) == 0
    player.drive_through(spots)
    assert stars_at_the_end(player, "robot") == 3


def test_the_robot_level_says_that_a_touch_is_a_slip(player):
    begin(player, "robot")
    player.hold("up")
    player.wait_for(lambda: player.screen.source.scene.contacts)
    assert "The robot touched a wall. That counts as a mistake." in player.text


def test_its_clock_waits_for_the_player_and_the_solver_counts_on_for_no_star(player):
    begin(player, "robot")
    player.wait(5, 0.1)
    assert "Time 0:00" in player.text
    player.press("v", "w", "g", *"===")
    assert player.pixels_of(theme.WALL) == 0  # there is no peeking
    player.wait_for(lambda: "Turn counter -" in player.text)
    assert stars_at_the_end(player, "robot") == 0
