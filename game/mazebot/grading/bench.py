"""Do the jobs of a bench that are not done yet, and write the reports on all of them."""

import os
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from tqdm import tqdm

from mazebot.core.errors import BadInputError, tell
from mazebot.core.outcome import Cause, Outcome
from mazebot.grading.confinement import Confinement, not_held
from mazebot.grading.jobs import Job
from mazebot.grading.journal import Journal, digest_of
from mazebot.grading.pool import results_of
from mazebot.grading.reports.folder import require_own_files, write_reports
from mazebot.grading.reports.gradebook import with_first_mistakes
from mazebot.grading.score import Score


def run_bench(jobs: Sequence[Job], folder: Path, processes: int | None = None) -> dict[Job, Score]:
    """Return each job's score. If the bench is interrupted, it reports on what has finished."""
    require_own_files(folder)
    journal = Journal(folder)
    scores = {}
    for job in jobs:
        if score := journal.get(job):
            scores[job] = score
    if scores:
        tell(f"{len(scores)} of {len(jobs)} runs are in {folder} already")
    for job in jobs:
        if job.entry.problem:
            scores[job] = Score(Outcome.FAULT, Cause.NOT_MARKED, job.entry.problem)
    confinement = Confinement.of(jobs, folder)
    freedoms = not_held(jobs)
    if freedoms:
        tell(f"the marked code has no limits on {', '.join(freedoms)}")
    try:
        _do_the_rest(jobs, scores, journal, processes or _default_processes(jobs), confinement)
    finally:
        in_order = {job: scores[job] for job in jobs if job in scores}
        scores = with_first_mistakes(in_order)
        if scores:
            write_reports(folder, scores, [job for job in jobs if job not in scores], freedoms)
        if len(scores) < len(jobs):
            tell(f"stopped after {len(scores)} of {len(jobs)} runs; the same command resumes")
    return scores


def _do_the_rest(
    jobs: Sequence[Job],
    scores: dict[Job, Score],
    journal: Journal,
    processes: int,
    confinement: Confinement,
) -> None:
    """Do the jobs that have no score. Each new score goes into `scores` and the journal at once."""
    named_files = {os.path.abspath(name) for job in jobs for name in job.file_names}
    digests_at_start = {path: digest_of(path) for path in named_files}
    results = results_of([job for job in jobs if job not in scores], processes, confinement)
    # With `disable=None`, the bar is drawn only in a terminal.
    bar = tqdm(results, total=len(jobs), initial=len(scores), unit="run", disable=None, smoothing=0)
    with closing(results), bar:
        for job, score, read in bar:
            for path, digest in read:
                if digests_at_start.get(path, digest) != digest:
                    raise BadInputError(f"{path} has changed while the bench ran")
            journal.add(job, read, score)
            scores[job] = score


def _default_processes(jobs: Sequence[Job]) -> int:
    cores = os.cpu_count() or 1
    if any(job.backend == "gazebo" for job in jobs):
        return max(1, cores // 2)  # it needs two cores, or the pilot falls behind
    return cores
