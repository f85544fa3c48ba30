import json
import shlex
from dataclasses import replace

import pytest

from mazebot.cli.main import main
from mazebot.core.outcome import Cause, Outcome
from mazebot.grading import do_job
from mazebot.grading.do_job import score_of
from mazebot.grading.jobs import Job
from mazebot.grading.reports.tables import row_of
from mazebot.robot.mission import Mission
from tests.grading.scores import SOLVED, conditions_with, grid_job, scores_for
from tests.helpers import EXAMPLES, HANDED_IN, python


def repeated(job, capsys):
    """Run the job's commands, and return the result of each."""
    for command in job.command.split(" && "):
        main([*shlex.split(command)[1:], "--headless", "--json"])
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_a_run_with_a_contact_is_no_success():
    assert SOLVED.is_success
    assert not replace(SOLVED, contacts=1).is_success
    assert not replace(SOLVED, contacts=1, is_right=True).is_success


@pytest.mark.parametrize(
    ("maze", "seed", "outcome", "cause", "is_success"),
    [
        ("classroom", 9, Outcome.NO_EXIT, Cause.BACK_AT_ENTRANCE, True),
        ("classroom", 9, Outcome.SOLVED, Cause.LEFT_BY_ENTRANCE, True),
        ("classroom", 9, Outcome.FAULT, Cause.FALSE_NO_EXIT, False),
        ("classroom", 9, Outcome.GAVE_UP, Cause.NO_PROOF, False),
        ("classroom", 8, Outcome.NO_EXIT, Cause.BACK_AT_ENTRANCE, False),
        ("case-no-exit", 0, Outcome.NO_EXIT, Cause.ENCLOSED, True),
        ("case-island", 0, Outcome.NO_EXIT, Cause.ENCLOSED, False),
    ],
)
def test_a_run_is_a_success_if_its_verdict_is_the_true_one(
    monkeypatch, maze, seed, outcome, cause, is_success
):
    def make_run(request):
        request = replace(request, world=replace(request.world, mission=Mission(max_time=0.1)))
        return replace(real_run(request), outcome=outcome, cause=cause, recoveries=2)

    real_run = do_job.make_run
    monkeypatch.setattr(do_job, "make_run", make_run)
    monkeypatch.setattr(do_job, "shortest_route", lambda *_, **__: None)
    job = Job(maze, "tremaux", "burger", "", seed)
    row = row_of(job, score_of(job))
    assert row["success"] == is_success
    assert list(row.items())[23] == ("recoveries", 2)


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


def test_a_mouses_crash_is_a_contact(user_file):
    program = user_file("print('moveForward 99', flush=True)\ninput()")
    score = score_of(grid_job("contest-16x16-30-1", python(program), program="mouse"))
    assert score.contacts == 1


def test_a_drives_shortest_route_ends_at_the_outline_and_a_pilots_in_open_air(classroom):
    def shortest_for(algorithm):
        job = Job("small.txt", algorithm, "burger", "", 0, conditions=conditions_with(max_time="1"))
        return score_of(job).shortest_distance

    assert shortest_for("pledge") - shortest_for(str(EXAMPLES / "wall_follower.py")) > 0.5


def test_a_robots_failure_has_a_picture_and_a_command_that_repeats_it(classroom, user_file, capsys):
    blind = user_file("def drive(scan, odom):\n    return 0.2, 0")
    conditions = conditions_with(max_time="8", goal_radius="0.3")
    job = Job("small.txt", blind, "burger", "lds-02", 3, conditions=conditions)
    score = score_of(job)
    assert (score.cause, score.contacts) == (Cause.OUT_OF_TIME, 1)
    assert score.picture.count('class="touch"') == 1
    (again,) = repeated(job, capsys)
    assert (again["cause"], again["distance"]) == (score.cause, round(score.distance, 3))


def test_a_robots_run_is_measured_against_the_shortest_route():
    score = score_of(Job("island", "a-star", "burger", "ideal", 3))
    assert score.is_success
    assert 1 < score.distance / score.shortest_distance < score.time / score.shortest_time < 1.4


@pytest.mark.slow
def test_a_second_run_is_shorter_and_its_commands_repeat_it(classroom, capsys):
    job = Job("case-dead-end", "wall-right", "burger", "", 0, is_second_run=True)
    score = score_of(job)
    assert score.is_success
    first, second = repeated(job, capsys)
    assert second["sim_time"] == pytest.approx(score.time, rel=0.03)
    assert score.distance < 0.9 * first["distance"]


def test_a_users_planner_passes_only_with_the_cheapest_route_in_any_maze():
    (score,) = scores_for(["terrain"], [HANDED_IN / "greedy.py"], grid=True).values()
    assert (score.outcome, score.is_success) == (Outcome.SOLVED, False)
    assert "and the cheapest" in score.reason


def test_a_robot_that_is_only_slow_is_told_of_no_mistake():
    follower = EXAMPLES / "wall_follower.py"
    (score,) = scores_for(["case-dead-end"], [follower], max_time="30").values()
    assert (score.cause, score.mistake) == (Cause.OUT_OF_TIME, "")
