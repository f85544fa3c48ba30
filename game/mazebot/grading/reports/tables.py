"""A bench's results as text, as CSV and as JSON."""

import csv
import io
import json
from collections.abc import Iterable
from typing import Any

from mazebot.grading.jobs import Job
from mazebot.grading.reports.figures import Scores, grouped, table_of
from mazebot.grading.score import Score
from mazebot.maze.formats.tables import escape_formula
from mazebot.version import __version__

VERSION = 1  # of runs.json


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


def as_json(scores: Scores) -> str:
    by_algorithm = grouped(scores, lambda job: job.algorithm)
    whole = {
        "version": VERSION,
        "mazebot": __version__,
        "algorithms": {name: figures._asdict() for name, figures in by_algorithm.items()},
        "runs": [row_of(job, score) for job, score in scores.items()],
    }
    return json.dumps(whole, indent=1)


def as_csv(scores: Scores) -> str:
    rows = [row_of(job, score) for job, score in scores.items()]
    headings = rows[0].keys()
    return csv_of([headings, *(row.values() for row in rows)])


def csv_of(rows: Iterable[Iterable[Any]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    for row in rows:
        writer.writerow(escape_formula(cell) if isinstance(cell, str) else cell for cell in row)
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
