from dataclasses import replace

import pytest

from mazebot.core.outcome import Cause, Outcome
from mazebot.grading.reports.figures import Figures, wilson_interval
from mazebot.grading.score import Score
from tests.grading.scores import GAVE_UP, SOLVED


def test_the_interval_is_wilsons():
    assert wilson_interval(99, 100) == pytest.approx((0.9455, 0.9982), abs=1e-4)
    assert wilson_interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)


@pytest.mark.parametrize(
    ("cause", "reason", "false_claims"),
    [
        (Cause.FALSE_SOLVED, "any words", 1),
        (Cause.FALSE_NO_EXIT, "any words", 1),
        (Cause.PROGRAM_ERROR, "false start.py, line 1: TypeError", 0),
    ],
)
def test_false_claims_are_counted_by_their_cause(cause, reason, false_claims):
    assert Figures.of([SOLVED, Score(Outcome.FAULT, cause, reason)]).false_claims == false_claims


def test_means_and_ratios_are_of_the_successes_and_totals_of_all_runs():
    figures = Figures.of(
        [
            replace(SOLVED, time=10, distance=2, shortest_time=5, shortest_distance=1, asked=4),
            replace(SOLVED, time=30, distance=4, shortest_time=5, cost=6, least_cost=4),
            replace(SOLVED, time=100, distance=1, shortest_time=1, contacts=2),
            replace(GAVE_UP, time=200, distance=1, shortest_time=1, mms_score=7),
        ]
    )
    assert figures == Figures(
        runs=4,
        successes=2,
        interval=wilson_interval(2, 4),
        contacts=2,
        false_claims=0,
        total_time=340,
        speed=0.15,
        mean_time=20,
        time_ratio=4,
        distance_ratio=2,
        cost_ratio=1.5,
        mean_asked=4,
        mean_mms_score=None,
        solved=0,
        by_rule_alone=0,
    )


def test_the_rule_alone_gets_the_solved_runs_that_had_no_recovery():
    no_exit = Score(Outcome.NO_EXIT, Cause.BACK_AT_ENTRANCE, "", is_right=True, recoveries=0)
    solved = [replace(SOLVED, recoveries=count) for count in (0, 0, 3)]
    texts = Figures.of([*solved, no_exit, replace(GAVE_UP, recoveries=0)]).as_texts()
    assert (texts["Successes"], texts["By the rule alone"]) == ("4 of 5", "2 of 3")
