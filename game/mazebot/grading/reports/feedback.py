"""What one student is told: the points for each task, and why any were lost."""

from collections import defaultdict
from typing import NamedTuple

from mazebot.core.outcome import Cause
from mazebot.grading.jobs import Job
from mazebot.grading.points import as_text
from mazebot.grading.reports.figures import Scores
from mazebot.grading.score import Score


class TaskFeedback(NamedTuple):
    """One entry's runs in a task or, without an assignment, in a maze."""

    name: str
    runs: dict[Job, Score]

    @property
    def worth(self) -> float:
        return sum(job.points.points for job in self.runs)

    @property
    def earned(self) -> float:
        return sum(job.points.earned_by(score) for job, score in self.runs.items())

    @property
    def passed(self) -> int:
        return sum(score.is_success for score in self.runs.values())

    @property
    def text(self) -> str:
        """A paragraph for each run that has lost points."""
        lost = [
            _paragraph_on(job, score)
            for job, score in self.runs.items()
            if job.points.earned_by(score) < job.points.points
        ]
        return "\n\n".join([f"{self.passed} of {len(self.runs)} runs passed", *dict.fromkeys(lost)])


def by_task(scores: Scores) -> list[TaskFeedback]:
    tasks: dict[str, dict[Job, Score]] = defaultdict(dict)
    for job, score in scores.items():
        tasks[job.task_name or job.maze][job] = score
    return [TaskFeedback(name, runs) for name, runs in tasks.items()]


def on_points(job: Job, score: Score) -> str:
    """Say what a run of a task has earned, and by which figures."""
    points = job.points
    figures = []
    if not score.has_right_end and points.for_progress and score.progress is not None:
        figures.append(f"it came {score.progress:.0%} of the way")
    if score.has_right_end and points.is_over_par(score):
        figures.append(f"it took {score.time:.1f} s, and par is {points.par_time:g} s")
    if score.contacts:
        figures.append(f"each contact costs {points.per_contact:.0%}")
    earned = f"{as_text(points.earned_by(score))} of {as_text(points.points)} points"
    return f"{earned}: {'; '.join(figures)}" if figures else earned


def on_the_end(score: Score) -> str:
    """Say how a run has ended."""
    if score.cause is Cause.NOT_MARKED:
        return f"not marked: {score.reason}"
    counts = {"contacts": score.contacts, "recoveries": score.recoveries}
    figures = [f"{name}: {count}" for name, count in counts.items() if count]
    return "; ".join([f"{score.outcome}: {score.reason}", *figures])


def _paragraph_on(job: Job, score: Score) -> str:
    lines = [on_the_end(score)]
    if score.cause is Cause.NOT_MARKED:
        return lines[0]
    if job.task_name:
        lines.append(on_points(job, score))
    if score.mistake:
        lines.append(f"Likely mistake: {score.mistake}.")
    lines.append(f"To repeat it: {job.command}")
    if score.log:
        lines += ["Its log:", score.log]
    return "\n".join(lines)
