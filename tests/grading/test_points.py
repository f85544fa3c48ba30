from dataclasses import replace

import pytest

from mazebot.grading.do_job import score_of
from mazebot.grading.points import Points
from tests.grading.scores import GAVE_UP, SOLVED, grid_job

POINTS = Points(10, for_progress=0.5, for_time=0.4, par_time=60, per_contact=0.25)


@pytest.mark.parametrize(
    ("score", "earned"),
    [
        (replace(SOLVED, time=30), 10),
        (replace(SOLVED, time=120), 8),
        (replace(SOLVED, time=30, contacts=1), 7.5),
        (replace(SOLVED, time=30, contacts=9), 0),
        (replace(SOLVED, is_right=False), 0),
        (replace(GAVE_UP, progress=0.8), 4),
        (replace(GAVE_UP, progress=0.8, contacts=1), 1.5),
    ],
)
def test_a_run_earns_by_its_end_its_time_and_its_contacts(score, earned):
    assert POINTS.earned_by(score) == pytest.approx(earned)


def test_by_default_only_a_success_earns_anything():
    scores = [SOLVED, replace(SOLVED, contacts=1), replace(GAVE_UP, progress=0.9)]
    assert [Points().earned_by(score) for score in scores] == [1, 0, 0]


def test_on_the_grid_the_best_moment_of_a_walk_counts(classroom, user_file):
    user_file("o---o---o---o---o---o\n| S               G |\no---o---o---o---o---o\n", "lane.txt")
    turns_back = user_file("def choose(place, ways):\n    return ways[-1 if place == 3 else 0]")
    score = score_of(grid_job("lane.txt", turns_back, task_name="lane"))
    assert (score.is_success, score.progress) == (False, 0.75)
