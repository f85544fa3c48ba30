"""The gradebook, which is saved as marks.csv: a row for each entry, and a column for each case."""

from collections import defaultdict
from dataclasses import replace

from mazebot.grading.cases import CASES
from mazebot.grading.jobs import Job
from mazebot.grading.reports.figures import Scores
from mazebot.grading.reports.results import Results
from mazebot.grading.score import Score

HEADINGS = ["entry", "passed", "runs", "per cent"]  # the cases follow
PASS = "pass"
FAIL = "fail"
INCOMPLETE = "incomplete"  # in place of the per cent


def by_entry(scores: Scores) -> dict[str, dict[Job, Score]]:
    """Return the scores of each entry, by the entry's name."""
    entries: dict[str, dict[Job, Score]] = defaultdict(dict)
    for job, score in scores.items():
        entries[job.algorithm][job] = score
    return entries


def rows_of(results: Results) -> list[list[str]]:
    """Return a row of headings, and a row for each entry."""
    successes: dict[str, list[tuple[str, bool]]] = {name: [] for name in results.names}
    for run in results.runs:
        successes[run["algorithm"]].append((run["maze"], run["success"]))
    tried = {run["maze"] for run in results.runs}
    cases = [case for case in CASES if case in tried]
    rows = [HEADINGS + cases]
    for name, own in successes.items():
        passed = sum(is_success for _, is_success in own)
        runs = len(own) + results.unfinished.get(name, 0)
        per_cent = INCOMPLETE if runs > len(own) else f"{100 * passed / runs:.0f}"
        totals = [name, str(passed), str(runs), per_cent]
        rows.append(totals + [_result_in(case, own) for case in cases])
    return rows


def _result_in(case: str, own: list[tuple[str, bool]]) -> str:
    successes = [is_success for maze, is_success in own if maze == case]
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
