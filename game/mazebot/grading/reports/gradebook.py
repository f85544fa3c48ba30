"""The gradebook, which is saved as marks.csv: a row of marks for each entry."""

from collections import defaultdict
from dataclasses import replace
from typing import Any

from mazebot.core.outcome import Cause
from mazebot.grading.cases import CASES
from mazebot.grading.jobs import Job
from mazebot.grading.points import as_text
from mazebot.grading.reports.figures import Scores
from mazebot.grading.reports.results import Results
from mazebot.grading.score import Score

Run = dict[str, Any]  # as runs.json has it

PER_CENT = "per cent"
HEADINGS = ["entry", "passed", "runs", PER_CENT]  # the cases follow, or the points and the tasks
POINTS = "points"
PASS = "pass"
FAIL = "fail"
INCOMPLETE = "incomplete"  # in place of the per cent
NOT_MARKED = "not marked"  # likewise


def by_entry(scores: Scores) -> dict[str, dict[Job, Score]]:
    """Return the scores of each entry, by the entry's name."""
    entries: dict[str, dict[Job, Score]] = defaultdict(dict)
    for job, score in scores.items():
        entries[job.algorithm][job] = score
    return entries


def rows_of(results: Results) -> list[list[str]]:
    """Return a row of headings, and a row for each entry."""
    runs: dict[str, list[Run]] = {name: [] for name in results.names}
    for run in results.runs:
        runs[run["algorithm"]].append(run)
    # The runs of an earlier release have no task.
    tasks = list(dict.fromkeys(run["task"] for run in results.runs if run.get("task")))
    tried = {run["maze"] for run in results.runs if not run.get("task")}
    cases = [case for case in CASES if case in tried and case not in tasks]
    headings = [*HEADINGS, *cases, *([POINTS, *tasks] if tasks else [])]
    marks = [_marks_of(own, results.unfinished.get(name, 0)) for name, own in runs.items()]
    return [
        headings,
        *(
            [name, *(own.get(heading, "") for heading in headings[1:])]
            for name, own in zip(runs, marks, strict=True)
        ),
    ]


def _marks_of(runs: list[Run], unfinished: int) -> dict[str, str]:
    """Return an entry's marks by their headings."""
    if any(run.get("cause") == Cause.NOT_MARKED for run in runs):
        return {PER_CENT: NOT_MARKED}
    passed = sum(run["success"] for run in runs)
    marks = {"passed": str(passed), "runs": str(len(runs) + unfinished)}
    earned = defaultdict[str, float](float)
    for run in runs:
        if run.get("task"):
            earned[run["task"]] += run["points"]
        elif run["maze"] in CASES and marks.get(run["maze"]) != FAIL:
            marks[run["maze"]] = PASS if run["success"] else FAIL
    if unfinished:
        return marks | dict.fromkeys((PER_CENT, POINTS), INCOMPLETE)
    if not earned:
        return marks | {PER_CENT: f"{100 * passed / len(runs):.0f}"}
    total = sum(earned.values())
    marks[PER_CENT] = f"{100 * total / sum(run['max_points'] for run in runs):.0f}"
    marks[POINTS] = as_text(total)
    return marks | {task: as_text(points) for task, points in earned.items()}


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
