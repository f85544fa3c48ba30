"""The gradebook, which is saved as marks.csv: a row for each entry, and a column for each case."""

from collections import defaultdict
from dataclasses import replace

from mazebot.grading.cases import CASES
from mazebot.grading.jobs import Job
from mazebot.grading.reports.figures import Scores
from mazebot.grading.score import Score

HEADINGS = ["entry", "passed", "runs", "per cent"]  # the cases follow
PASS = "pass"
FAIL = "fail"


def by_entry(scores: Scores) -> dict[str, dict[Job, Score]]:
    """Return the scores of each entry, by the entry's name."""
    entries: dict[str, dict[Job, Score]] = defaultdict(dict)
    for job, score in scores.items():
        entries[job.algorithm][job] = score
    return entries


def rows_of(scores: Scores) -> list[list[str]]:
    """Return a row of headings, and a row for each entry."""
    tried = {job.maze for job in scores if job.case}
    cases = [case for case in CASES if case in tried]
    rows = [HEADINGS + cases]
    for name, own in by_entry(scores).items():
        passed = sum(score.is_success for score in own.values())
        totals = [name, str(passed), str(len(own)), f"{100 * passed / len(own):.0f}"]
        rows.append(totals + [_result_in(case, own) for case in cases])
    return rows


def _result_in(case: str, own: Scores) -> str:
    successes = [score.is_success for job, score in own.items() if job.maze == case]
    if not successes:
        return ""
    return PASS if all(successes) else FAIL


def with_first_mistakes(scores: Scores) -> dict[Job, Score]:
    """Keep only the mistake of each entry's first failed case. Later ones may follow from it."""
    first_failed = {name: _first_failed_case(own) for name, own in by_entry(scores).items()}
    return {
        job: score if job.maze == first_failed[job.algorithm] else replace(score, mistake="")
        for job, score in scores.items()
    }


def _first_failed_case(own: Scores) -> str | None:
    failed = {job.maze for job, score in own.items() if job.case and not score.is_success}
    return next((case for case in CASES if case in failed), None)
