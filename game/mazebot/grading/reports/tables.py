"""A bench's results as rows and as CSV."""

import csv
import io
from typing import Any

from mazebot.grading.jobs import Job
from mazebot.grading.score import Score
from mazebot.maze.formats.tables import escape_formula


def row_of(job: Job, score: Score) -> dict[str, Any]:
    """Return one run, as runs.csv, runs.json and `--json` give it."""
    # A new column goes last, because spreadsheets find the others by their position.
    row = {
        "maze": job.maze,
        "algorithm": job.algorithm,
        "robot": job.robot,
        "lidar": job.lidar,
        "seed": job.seed,
        "is_second_run": job.is_second_run,
        "kind": job.maze_kind,
        "success": score.is_success,
        "outcome": score.outcome,
        "reason": score.reason,
        "contacts": score.contacts,
        "time": score.time,
        "distance": score.distance,
        "shortest_time": score.shortest_time,
        "shortest_distance": score.shortest_distance,
        "wall_time": score.wall_time,
        "command": job.command,
        "cost": score.cost,
        "least_cost": score.least_cost,
        "asked": score.asked,
        "mms_score": score.mms_score,
        "mistake": score.mistake,
        "cause": score.cause,
        "recoveries": score.recoveries,
        "task": job.task_name,
        "progress": score.progress,
    }
    rounded = {name: round(value, 3) for name, value in row.items() if isinstance(value, float)}
    # A task's points may be shared among a thousand runs, so they need more digits.
    points = {"points": job.points.earned_by(score), "max_points": job.points.points}
    return row | rounded | {name: round(value, 9) for name, value in points.items()}


def as_csv(runs: list[dict[str, Any]]) -> str:
    """Return the runs as a table. Those of an earlier release may lack the last columns."""
    text = io.StringIO()
    writer = csv.DictWriter(text, list(runs[-1]), extrasaction="ignore")
    writer.writeheader()
    for run in runs:
        texts = {name: escape_formula(cell) for name, cell in run.items() if isinstance(cell, str)}
        writer.writerow(run | texts)
    return text.getvalue()
