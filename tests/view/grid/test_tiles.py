"""What is drawn of an algorithm in a maze of cells."""

import pytest

from mazebot.algorithms.registry import ALGORITHMS
from mazebot.play.mazes import maze_named
from mazebot.view.ui import theme


@pytest.mark.parametrize(
    ("algorithm", "colour"),
    [
        ("tremaux", theme.ONCE),
        ("ball-of-string", theme.TRAIL),
        ("dead-end-fill", theme.FILLED),
        ("a-star", theme.FRONTIER),
        ("flood-fill", theme.WALKED),
    ],
)
def test_an_algorithms_state_is_drawn_and_then_its_route(watch, algorithm, colour):
    player = watch(maze_named("kruskal-9x7-0-873"), ALGORITHMS[algorithm])
    before = player.pixels_of(colour)
    player.press(*["right"] * 4)
    assert player.pixels_of(colour) > before + 100
    assert player.pixels_of(theme.PATH) < 1000
    player.press("space")
    player.wait_for(lambda: player.screen.is_over)
    assert player.pixels_of(theme.PATH) > 1500
