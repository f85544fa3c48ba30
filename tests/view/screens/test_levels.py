"""Every level, from the menu to its stars, through Pygame's events."""

import cmath

import pytest

from mazebot import solve
from mazebot.maze.layout import Layout
from mazebot.play.campaign import levels
from mazebot.play.saves import Saves
from mazebot.view.ui import theme

NUMBERS = {level.name: number for number, level in enumerate(levels(), 1)}
on_foot = pytest.mark.parametrize("name", [level.name for level in levels() if not level.sight])
driven = pytest.mark.parametrize("name", [level.name for level in levels() if level.sight])


def begin(player, name):
    level = levels()[NUMBERS[name] - 1]
    player.open_level(NUMBERS[name])
    assert level.story in player.text
    player.press("return")
    return level


def stars_at_the_end(player, level):
    player.wait_for(lambda: player.screen.card)
    assert level.lesson in player.text
    assert Saves(pytest.fail).stars(level.name) >= player.screen.card.stars
    return player.screen.card.stars


@on_foot
def test_the_hints_make_par_and_doing_without_earns_the_third_star(player, name):
    level = begin(player, name)
    player.follow_hints()
    assert player.screen.game.player.cost == level.par
    assert stars_at_the_end(player, level) == 2
    player.press("r")
    player.walk(solve(level.maze, "dijkstra").route)
    assert stars_at_the_end(player, level) == 3
    player.press("return")
    assert levels()[NUMBERS[name]].story in player.text


def test_over_par_is_one_star_and_the_list_then_offers_the_next_level(player):
    level = begin(player, "mouse")
    route = solve(level.maze, "wave").route
    player.walk(route[:2] * 10 + route)
    assert stars_at_the_end(player, level) == 1
    player.press("escape", "escape")
    player.click("Campaign")
    assert "1 of 39 stars" in player.text
    assert player.screen.chosen == 1


@driven
def test_a_robot_level_is_driven_with_the_arrows_to_three_stars(player, name):
    level = begin(player, name)
    scene, layout = player.screen.source.scene, Layout(level.maze, 0.5, level.shape, level.seed)
    stops = [layout.centre_of(cell) for cell in solve(level.maze, "wave").route[1:]]
    if not level.maze.goals:
        stops.append(stops[-1] - 3)  # the exit is in the west wall
    assert player.pixels_of(theme.WALL) == 0
    held = None
    for _ in range(3000):
        ahead = scene.pose.to_local(stops[0])
        stops = stops[abs(ahead) < 0.08 and len(stops) > 1 :]
        bearing = cmath.phase(ahead)
        key = "up" if abs(bearing) < 0.2 else "left" if bearing > 0 else "right"
        if scene.status.state == "solved":
            break
        if key != held:
            player.release(held or key)
            player.hold(held := key)
        player.wait(0.05, 0.05)
    assert stars_at_the_end(player, level) == 3


@driven
def test_the_solver_finishes_a_robot_level_within_par_for_two_stars(player, name):
    level = begin(player, name)
    player.press("v", "w", "return", *"===")
    assert player.pixels_of(theme.WALL) == 0  # there is no peeking
    assert stars_at_the_end(player, level) == 2


def test_the_previous_algorithm_is_shown_beside_the_new_one(player):
    player.open_level(NUMBERS["g-trap"])
    player.press("t")
    player.wait_for(lambda: player.screen.is_over)
    assert "It lets go at the same spot" in player.text
    assert "It reached an exit" in player.text
    player.press("escape")
    assert "Begin" in player.text
