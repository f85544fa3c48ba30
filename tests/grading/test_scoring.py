import json
import shlex
from dataclasses import replace

import pytest

from mazebot.cli.main import main
from mazebot.core.outcome import Cause, Outcome
from mazebot.grading.jobs import Conditions, Job
from mazebot.grading.scoring import score_of
from tests.grading.scores import SOLVED, grid_job
from tests.helpers import EXAMPLES, HANDED_IN


def repeated(job, capsys):
    """Run the job's commands, and return the result that the last one prints."""
    for command in job.command.split(" && "):
        main([*shlex.split(command)[1:], "--headless", "--json"])
    return json.loads(capsys.readouterr().out.splitlines()[-1])


def test_a_run_with_a_contact_is_no_success():
    assert SOLVED.is_success
    assert not replace(SOLVED, contacts=1).is_success
    assert not replace(SOLVED, contacts=1, passes_case=True).is_success


def test_a_walk_is_measured_against_the_shortest_route():
    score = score_of(grid_job("island"))
    assert (score.outcome, score.picture) == (Outcome.SOLVED, "")
    assert score.distance > score.shortest_distance > 0


def test_a_planners_route_is_measured_against_the_cheapest():
    right = score_of(grid_job("terrain", EXAMPLES / "cheapest_first.py"))
    wrong = score_of(grid_job("terrain", HANDED_IN / "counts_moves.py"))
    assert wrong.cost > wrong.least_cost == right.least_cost == right.cost
    assert right.asked > right.shortest_distance


def test_no_exit_is_a_false_claim_where_there_is_one():
    score = score_of(grid_job("plain", HANDED_IN / "gives_up.py"))
    assert (score.outcome, score.cause) == (Outcome.FAULT, Cause.FALSE_NO_EXIT)


def test_a_file_that_does_not_compile_fails_its_own_run(user_file):
    score = score_of(grid_job("plain", user_file("def choose(place, ways) return")))
    assert (score.outcome, score.cause) == (Outcome.FAULT, Cause.BAD_INPUT)
    assert "line 1" in score.reason


def test_a_robots_failure_has_a_picture_and_a_command_that_repeats_it(classroom, user_file, capsys):
    blind = user_file("def drive(scan, odom):\n    return 0.2, 0")
    job = Job("small.txt", blind, "burger", "lds-02", 3, conditions=Conditions(max_time="8"))
    score = score_of(job)
    assert (score.cause, score.contacts) == (Cause.OUT_OF_TIME, 1)
    assert score.picture.count('class="touch"') == 1
    again = repeated(job, capsys)
    assert (again["cause"], again["distance"]) == (score.cause, round(score.distance, 3))


def test_a_robots_run_is_measured_against_the_shortest_route():
    score = score_of(Job("island", "a-star", "burger", "ideal", 3))
    assert score.is_success
    assert 1 < score.distance / score.shortest_distance < score.time / score.shortest_time < 1.4


@pytest.mark.slow
def test_a_second_runs_commands_repeat_it(classroom, capsys):
    job = Job("small.txt", "explorer", "burger", "", 0, is_second_run=True)
    score = score_of(job)
    assert score.is_success
    again = repeated(job, capsys)
    assert again["sim_time"] == pytest.approx(score.time, rel=0.03)
