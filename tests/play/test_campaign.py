"""What each level claims. tests/view/screens/test_levels.py shows that it can be played."""

from itertools import pairwise
from statistics import median

import pytest

import mazebot
from mazebot.play.algorithms import GAME_ALGORITHMS
from mazebot.play.campaign import levels
from mazebot.play.playback import Playback
from mazebot.solvers.catalogue import ByJunctions, Planner

LEVELS = {level.name: level for level in levels()}


def played(maze, algorithm, seed=0):
    playback = Playback(maze, algorithm, seed)
    playback.step(10**7)
    return playback


def score_of(maze, algorithm, seed=0):
    """Return the score of a player who follows the algorithm, or infinity if it fails."""
    playback = played(maze, algorithm, seed)
    if playback.solution.outcome != "solved" or playback.unfilled:
        return float("inf")
    return (
        playback.solution.cost
        if isinstance(GAME_ALGORITHMS[algorithm], Planner)
        else playback.runner.cost
    )


def test_there_are_twelve_or_more_and_each_sets_out_to_defeat_the_algorithm_before():
    assert len(LEVELS) == len(levels()) >= 12
    for before, level in pairwise(levels()):
        # What stops the wave in the first robot level is that nobody has a map.
        assert level.defeats == (None if level.name == "robot" else before.algorithm)


@pytest.mark.parametrize(
    "name", [n for n, level in LEVELS.items() if level.defeats and not level.sight]
)
def test_the_previous_algorithm_fails_or_takes_over_twice_par_and_the_new_one_makes_par(name):
    level = LEVELS[name]
    assert score_of(level.maze, level.algorithm, level.seed) <= level.par
    assert score_of(level.maze_for_previous_algorithm, level.defeats, level.seed) > 2 * level.par
    if isinstance(GAME_ALGORITHMS[level.defeats], ByJunctions):  # and not by bad luck
        assert (
            median(score_of(level.maze, level.defeats, seed) for seed in range(50)) > 2 * level.par
        )


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("island", "circling an island"),
        ("g-trap", "lets go at the same spot"),
        ("centre", "followed the outer wall right round"),
        ("tower", "no way leads there"),
    ],
)
def test_it_fails_as_the_story_says(name, reason):
    level = LEVELS[name]
    assert reason in played(level.maze_for_previous_algorithm, level.defeats).solution.reason


def test_neither_hand_leaves_the_island():
    assert "island" in played(LEVELS["island"].maze, "wall-right").solution.reason


def test_the_robot_by_pledge_misses_the_last_goal():
    level = LEVELS["lidar"]
    result = mazebot.run(level.maze, level.defeats, shape=level.shape, seed=level.seed)
    assert (result.outcome, "outer wall" in result.reason) == ("gave_up", True)


def test_stars():
    level = LEVELS["mouse"]
    scores = [(level.par + 1, True), (level.par, False), (level.par, True)]
    assert [level.stars(score, unaided=unaided) for score, unaided in scores] == [1, 2, 3]
