"""A bench's results as rows, as CSV and as text."""

import csv
import io
from typing import Any

from mazebot.grading.jobs import Job
from mazebot.grading.reports.figures import Scores, grouped, table_of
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
    }
    return {
        name: round(value, 3) if isinstance(value, float) else value for name, value in row.items()
    }


def as_csv(runs: list[dict[str, Any]]) -> str:
    """Return the runs as a table. Those of an earlier release may lack the last columns."""
    text = io.StringIO()
    writer = csv.DictWriter(text, list(runs[-1]), extrasaction="ignore")
    writer.writeheader()
    for run in runs:
        texts = {name: escape_formula(cell) for name, cell in run.items() if isinstance(cell, str)}
        writer.writerow(run | texts)
    return text.getvalue()


def as_text(scores: Scores) -> str:
    """Return a table with a row for each algorithm, and then each likely mistake."""
    rows = table_of(grouped(scores, lambda job: (job.algorithm,)))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        cells = [cell.ljust(width) for cell, width in zip(row, widths, strict=True)]
        lines.append("  ".join(cells).rstrip())
    mistakes = [
        f"{job.algorithm} fails {job.maze}; likely mistake: {score.mistake}"
        for job, score in scores.items()
        if score.mistake
    ]
    lines += dict.fromkeys(mistakes)  # once each, though several robots may have made it
    return "\n".join(lines)
