from dataclasses import replace

from mazebot.grading.reports import gradebook
from mazebot.grading.reports.results import Results
from tests.grading.scores import GAVE_UP, SOLVED, grid_job


def test_an_entry_passes_a_case_only_in_all_its_runs_there():
    scores = {
        grid_job("case-g", "ada.py", 0): SOLVED,
        grid_job("case-g", "ada.py", 1): GAVE_UP,
        grid_job("case-island", "ada.py"): SOLVED,
        grid_job("case-g", "bo.py"): SOLVED,
        grid_job("plain", "bo.py"): GAVE_UP,
    }
    assert gradebook.rows_of(Results.of(scores)) == [
        ["entry", "passed", "runs", "per cent", "case-island", "case-g"],
        ["ada.py", "2", "3", "67", "pass", "fail"],
        ["bo.py", "1", "2", "50", "", "pass"],
    ]


def test_only_an_entrys_first_failed_case_names_a_mistake():
    wrong = replace(GAVE_UP, mistake="a mistake")
    scores = {
        grid_job("case-g", "ada.py"): wrong,
        grid_job("case-island", "ada.py"): wrong,
        grid_job("case-g", "bo.py"): wrong,
        grid_job("case-island", "cy.py"): GAVE_UP,
        grid_job("case-g", "cy.py"): wrong,
    }
    named = [job for job, score in gradebook.with_first_mistakes(scores).items() if score.mistake]
    assert named == [grid_job("case-island", "ada.py"), grid_job("case-g", "bo.py")]
