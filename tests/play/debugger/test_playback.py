"""The one playback and the one timeline, with each source of steps."""

import math
from contextlib import closing

import hypothesis
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import mazebot
from mazebot.algorithms.registry import ALGORITHMS
from mazebot.algorithms.user.records import algorithm_in_file
from mazebot.algorithms.user.tracing import Layer
from mazebot.core.outcome import Cause
from mazebot.play.debugger.playback import Playback, playback_of
from mazebot.play.debugger.timeline import END, Timeline
from mazebot.play.workshop.card_run import CardRun
from mazebot.play.workshop.cards import program_of
from tests.helpers import SMALL
from tests.strategies import can_finish, mazes, seeded


@seeded
@given(mazes(goal=True, sides=(1, 6)), st.sampled_from(list(ALGORITHMS.values())))
def test_a_playback_walks_as_the_solver_does(maze, algorithm):
    hypothesis.assume(can_finish(maze))
    solution = mazebot.solve(maze, algorithm)
    playback = playback_of(maze, algorithm)
    playback.step(math.inf)
    assert playback.solution.outcome == solution.outcome
    assert playback.solution.steps == solution.steps
    assert playback.runner.moves == (solution.steps if playback.is_walker else 0)
    assert playback.layers.route.sum() == (solution.length or 0)


def go_to(timeline, position):
    timeline.seek(position)
    timeline.play(0, math.inf)
    return [playback.runner.walk for playback in timeline.playbacks]


def test_one_timeline_moves_every_kind_both_ways_and_runs_a_users_file_once(user_file, capfd):
    file = user_file("print('loaded')\ndef choose(place, ways): return ways[0]")
    playbacks = [
        playback_of(SMALL, ALGORITHMS["wall-right"]),
        playback_of(SMALL, algorithm_in_file(file)),
        Playback(CardRun(SMALL, program_of("right ahead left back")).finish()),
    ]
    with closing(Timeline(playbacks)) as timeline:
        early = [list(walk) for walk in go_to(timeline, 3)]
        assert go_to(timeline, END) == 3 * [mazebot.solve(SMALL, "wall-right").walk]
        assert timeline.is_over
        assert go_to(timeline, 3) == early
        assert [playback.progress for playback in playbacks] == [3, 3, 3]
    assert capfd.readouterr().err == "loaded\n"


def test_two_files_side_by_side_each_have_their_own_helper(user_file):
    text = "import helper\ndef choose(place, ways):\n    name = helper.NAME\n    return ways[0]"
    playbacks = []
    for student in ("ann", "bob"):
        user_file(f"NAME = {student!r}", f"{student}/helper.py")
        algorithm = algorithm_in_file(user_file(text, f"{student}/mine.py"))
        playbacks.append(playback_of(SMALL, algorithm))
    with closing(Timeline(playbacks)) as timeline:
        go_to(timeline, 1)
    assert [one.code.tables[Layer.VARIABLE]["name"] for one in playbacks] == ["'ann'", "'bob'"]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("while place == 2: time.sleep(0.01)", Cause.PROGRAM_HUNG),
        pytest.param("if place == 2: time.sleep(99)", Cause.PROGRAM_HUNG, marks=pytest.mark.slow),
        ("if place == 2: os._exit(0)", Cause.PROGRAM_ENDED),
    ],
)
def test_a_record_keeps_the_steps_before_a_hang_or_an_exit(classroom, user_file, body, cause):
    file = user_file(f"import os, time\ndef choose(place, ways):\n    {body}\n    return ways[0]")
    playback = playback_of(SMALL, algorithm_in_file(file), patience=0.5)
    playback.step(math.inf)
    assert (playback.solution.cause, playback.solution.steps) == (cause, 2)
    if cause is Cause.PROGRAM_HUNG:
        assert playback.solution.reason.endswith("mine.py, line 3")
        assert list(playback.code.trace.lines)[-1] == 3


def test_only_a_picture_keeps_the_last_frontier_and_a_large_floods_numbers():
    playback = playback_of(mazebot.load("plain"), ALGORITHMS["a-star"])
    playback.step(math.inf)
    assert not playback.layers.frontier.any()
    playback.play_for_picture()
    assert playback.layers.frontier.sum() == len(playback.state.frontier) > 0
    large = mazebot.generate(41, 41, braid=1).between((0, 0), (1, 1))
    playback = playback_of(large, ALGORITHMS["flood-fill"])
    playback.play_for_picture()
    assert np.isfinite(playback.layers.numbers).all()
