"""The marks table: one row for each entry, and one column for each named case."""

from collections import defaultdict

from mazebot.bench.figures import Scores
from mazebot.bench.jobs import Job
from mazebot.bench.scoring import Score
from mazebot.outcome import Outcome


def by_entry(scores: Scores) -> dict[str, dict[Job, Score]]:
    entries: dict[str, dict[Job, Score]] = defaultdict(dict)
    for job, score in scores.items():
        entries[job.algorithm][job] = score
    return entries


def marks_table(scores: Scores) -> list[list[str]]:
    """The headings, and then the rows."""
    cases = list(dict.fromkeys(job.maze for job in scores if job.case))
    rows = [["entry", "passed", "runs", "per cent", *cases]]
    for name, own in by_entry(scores).items():
        passed = sum(score.is_success for score in own.values())
        failed = {job.maze for job, score in own.items() if not score.is_success}
        tried = {job.maze for job in own}
        words = ["fail" if case in failed else "pass" * (case in tried) for case in cases]
        rows.append([name, str(passed), str(len(own)), f"{100 * passed / len(own):.0f}", *words])
    return rows


def mistake_in(job: Job, score: Score) -> str:
    """The mistake that a failed case points to, unless the run has a plainer cause of its own."""
    if not job.case or score.is_success or score.contacts:
        return ""
    is_telling = score.outcome != Outcome.FAULT or score.reason.startswith("false no_exit")
    is_telling |= any(name in score.reason for name in job.case.errors)
    return job.case.mistake if is_telling else ""
