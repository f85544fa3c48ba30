"""The marks table: one row for each entry, and one column for each named case."""

from collections import defaultdict
from dataclasses import replace

from mazebot.grading.cases import CASES
from mazebot.grading.jobs import Job
from mazebot.grading.reports.figures import Scores
from mazebot.grading.scoring import Score


def by_entry(scores: Scores) -> dict[str, dict[Job, Score]]:
    entries: dict[str, dict[Job, Score]] = defaultdict(dict)
    for job, score in scores.items():
        entries[job.algorithm][job] = score
    return entries


def marks_table(scores: Scores) -> list[list[str]]:
    """The headings, and then the rows."""
    cases = sorted({job.maze for job in scores if job.case}, key=list(CASES).index)
    rows = [["entry", "passed", "runs", "per cent", *cases]]
    for name, own in by_entry(scores).items():
        passed = sum(score.is_success for score in own.values())
        failed = {job.maze for job, score in own.items() if not score.is_success}
        tried = {job.maze for job in own}
        words = ["fail" if case in failed else "pass" * (case in tried) for case in cases]
        rows.append([name, str(passed), str(len(own)), f"{100 * passed / len(own):.0f}", *words])
    return rows


def with_first_mistakes(scores: Scores) -> dict[Job, Score]:
    """Keep only the mistake of each entry's first failed case. Later ones may follow from it."""
    order = list(CASES)
    first = dict[str, int]()
    for job, score in scores.items():
        if job.case and not score.is_success:
            first[job.algorithm] = min(first.get(job.algorithm, len(order)), order.index(job.maze))
    return {
        job: replace(score, mistake="")
        if score.mistake and job.maze != order[first[job.algorithm]]
        else score
        for job, score in scores.items()
    }
