from pathlib import Path

import pytest

from mazebot.core.outcome import Cause
from mazebot.grading.cases import CASES
from mazebot.grading.do_job import score_of
from mazebot.grading.jobs import Job
from mazebot.grading.reports.gradebook import with_first_mistakes
from mazebot.maze import files
from tests.grading.scores import conditions_with, grid_job, scores_for
from tests.helpers import EXAMPLE, HANDED_IN

FIRST_FAILURES = {
    HANDED_IN / "never_back.py": "case-dead-end",
    HANDED_IN / "one_step_back.py": "case-backtrack",
    HANDED_IN / "right_hand.py": "case-island",
    HANDED_IN / "left_hand.py": "case-island",
    HANDED_IN / "facing_pledge.py": "case-g",
    HANDED_IN / "pledge.py": "case-goal-inside",
    Path(EXAMPLE): "case-no-exit",
    HANDED_IN / "greedy.py": "case-detour",
    HANDED_IN / "counts_moves.py": "case-terrain",
    HANDED_IN / "first_goal.py": "case-three-goals",
    HANDED_IN / "recursive.py": "case-long-way",
}


def in_the_cases(algorithm):
    return with_first_mistakes(scores_for(["cases"], [algorithm], grid=True))


def test_each_case_has_a_maze():
    assert CASES.keys() == files.CASES.keys()


@pytest.mark.parametrize("file", FIRST_FAILURES, ids=lambda file: file.stem)
def test_a_typical_mistake_is_named_by_its_case_and_no_other(file):
    named = {job.maze: score.mistake for job, score in in_the_cases(file).items() if score.mistake}
    case = FIRST_FAILURES[file]
    assert named == {case: CASES[case].mistake}


@pytest.mark.parametrize("name", ["tremaux.py", "a_star.py"])
def test_a_right_answer_passes_every_case(name):
    assert {score.is_success for score in in_the_cases(HANDED_IN / name).values()} == {True}


def test_a_program_that_never_moves_passes_no_case_and_gets_no_diagnosis():
    scores = in_the_cases(HANDED_IN / "gives_up.py")
    assert {(score.is_success, score.mistake) for score in scores.values()} == {(False, "")}


def test_a_planner_that_gives_up_before_it_can_know_fails_the_case_without_an_exit(user_file):
    file = user_file("def plan(maze):\n    maze.neighbours(maze.start)\n    return None")
    score = score_of(grid_job("case-no-exit", file))
    assert (score.outcome, score.is_success) == ("no_exit", False)


def test_the_kind_of_an_error_points_to_the_mistake_and_its_words_do_not(user_file):
    text = "def choose(place, ways):\n    if place:\n        raise {}\n    return ways[0]"
    fitting = score_of(grid_job("case-dead-end", user_file(text.format("IndexError"), "a.py")))
    other = score_of(grid_job("case-dead-end", user_file(text.format("TypeError('IndexError')"))))
    assert (fitting.cause, fitting.mistake) == (
        Cause.NOTHING_TO_PICK,
        CASES["case-dead-end"].mistake,
    )
    assert (other.cause, other.mistake) == (Cause.PROGRAM_ERROR, "")


def test_a_mistake_that_ends_in_a_loop_is_not_named_for_a_run_without_one(user_file):
    file = user_file("def choose(place, ways):\n    return None if place else ways[0]")
    score = score_of(grid_job("case-island", file))
    assert (score.cause, score.distance > 0, score.mistake) == (Cause.FALSE_NO_EXIT, True, "")


def test_a_robot_that_is_out_of_time_fails_the_case_without_an_exit():
    job = Job("case-no-exit", "tremaux", "burger", "", 0, conditions=conditions_with(max_time="1"))
    assert not score_of(job).is_success


def test_a_robot_that_stands_still_gets_no_diagnosis(user_file):
    file = user_file("def drive(scan, odom):\n    return 0, 0")
    score = score_of(
        Job("case-dead-end", file, "burger", "", 0, conditions=conditions_with(max_time="1"))
    )
    assert (score.outcome, score.mistake) == ("gave_up", "")
