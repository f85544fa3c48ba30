"""A bench's results as text, for the terminal."""

from mazebot.grading.reports import gradebook
from mazebot.grading.reports.figures import Scores, grouped, marked, table_of
from mazebot.grading.reports.results import Results


def as_text(scores: Scores) -> str:
    """Return a table with a row for each entry, and then each likely mistake."""
    if any(job.task_name for job in scores) or not marked(scores):
        rows = gradebook.rows_of(Results.of(scores))
    else:
        rows = table_of(grouped(marked(scores), lambda job: (job.algorithm,)))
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
