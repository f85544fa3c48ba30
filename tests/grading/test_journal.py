from dataclasses import replace
from pathlib import Path

import pytest

from mazebot.core.outcome import Cause, Outcome
from mazebot.grading import journal
from mazebot.grading.jobs import Conditions
from mazebot.grading.journal import Journal, digest_of
from mazebot.grading.score import Score
from tests.grading.scores import SOLVED, grid_job


@pytest.fixture
def folder(classroom):
    return classroom / "bench"


def test_a_score_comes_back_with_its_types_even_after_a_line_that_was_cut_short(folder):
    lie = Score(Outcome.FAULT, Cause.FALSE_SOLVED, "why", contacts=2, time=1.5)
    Journal(folder).add(grid_job(seed=0), [], SOLVED)
    with (folder / journal.NAME).open("a") as file:
        file.write('\n{"version": 3, "ke')
    Journal(folder).add(grid_job(seed=1), [], lie)

    reopened = Journal(folder)
    assert [reopened.get(grid_job(seed=seed)) for seed in range(3)] == [SOLVED, lie, None]
    assert reopened.get(grid_job(seed=0)).outcome is Outcome.SOLVED
    assert reopened.get(grid_job(seed=1)).cause is Cause.FALSE_SOLVED


def test_a_run_does_not_count_when_a_file_that_it_read_has_changed(folder):
    Journal(folder).add(grid_job(), [("small.txt", digest_of("small.txt"))], SOLVED)
    assert Journal(folder).get(grid_job()) == SOLVED
    Path("small.txt").write_text("another maze")
    assert Journal(folder).get(grid_job()) is None


def test_a_run_does_not_count_when_a_file_has_taken_its_mazes_name(folder):
    Journal(folder).add(grid_job("plain"), [], SOLVED)
    Path("plain").touch()
    assert Journal(folder).get(grid_job("plain")) is None


def test_a_run_does_not_count_when_mazebot_has_changed(folder, monkeypatch):
    Journal(folder).add(grid_job(), [], SOLVED)
    monkeypatch.setattr(journal, "_own_code", lambda: "other code")
    assert Journal(folder).get(grid_job()) is None


@pytest.mark.parametrize(("algorithm", "kept"), [("tremaux", SOLVED), ("mine.py", None)])
def test_the_patience_matters_only_to_a_users_code(folder, algorithm, kept):
    Journal(folder).add(grid_job(algorithm=algorithm), [], SOLVED)
    patient = grid_job(algorithm=algorithm, conditions=Conditions(patience=99))
    assert Journal(folder).get(patient) == kept


def test_a_run_is_not_kept_if_its_files_are_not_known(folder):
    error = Score(Outcome.FAULT, Cause.PROGRAM_ERROR, "it prints ModuleNotFoundError")
    scores = {
        grid_job(algorithm="./mouse", program="mouse"): SOLVED,
        grid_job(algorithm="a.py"): replace(error, cause=Cause.MISSING_MODULE),
        grid_job(algorithm="b.py"): error,
    }
    for job, score in scores.items():
        Journal(folder).add(job, [], score)
    assert [Journal(folder).get(job) for job in scores] == [None, None, error]
