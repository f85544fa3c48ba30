"""Write a bench's results as CSV, as JSON, and as one HTML page that needs no other file."""

import csv
import io
import json
from collections.abc import Callable, Iterable
from dataclasses import asdict
from html import escape
from pathlib import Path
from typing import Any

from mazebot.bench.figures import HEADINGS, Scores, grouped
from mazebot.bench.jobs import GRID, Job, Score
from mazebot.maze.formats.tables import escape_formula
from mazebot.text_files import write_all
from mazebot.version import __version__

VERSION = 1
FILES = CSV, JSON, HTML = "runs.csv", "runs.json", "report.html"

_STYLE = """
body { background: #10141c; color: #e8ecf3; font: 15px/1.4 sans-serif; margin: 2em auto;
  max-width: 72em; padding: 0 1em }
table { border-collapse: collapse; width: 100% }
th, td { padding: .3em .7em; text-align: right; border-bottom: 1px solid #303a4d }
th { color: #8f9bb0; font-weight: normal }
.name { text-align: left; overflow-wrap: anywhere }
figure { display: inline-block; vertical-align: top; width: 22em; margin: 0 1.5em 1.5em 0;
  overflow-wrap: anywhere }
svg { background: #181e29; width: 100% }
code { color: #f0e442; user-select: all; word-break: break-all }
path { fill: none; stroke-width: 1.5; vector-effect: non-scaling-stroke; stroke-linejoin: round }
.walls { stroke: #d6c8ac } .trail { stroke: #56b4e9 }
.start { fill: #00be8c } .end { fill: #f5f7fa } .touch { fill: #d55e00 } .goal { fill: #f0e442 }
"""


def row_of(job: Job, score: Score) -> dict[str, Any]:
    row = job._asdict() | {"kind": job.kind, "success": score.is_success} | asdict(score)
    del row["picture"]
    rounded = {key: round(value, 3) for key, value in row.items() if isinstance(value, float)}
    return row | rounded | {"command": job.command}


def write_reports(folder: Path, scores: Scores) -> None:
    rows = [row_of(*pair) for pair in scores.items()]
    summary = {name: one._asdict() for name, one in grouped(scores, lambda j: j.algorithm).items()}
    whole = {"version": VERSION, "mazebot": __version__, "algorithms": summary, "runs": rows}
    texts = {CSV: _as_csv(rows), JSON: json.dumps(whole, indent=1), HTML: _as_html(scores)}
    write_all({folder / name: text.encode(errors="replace") for name, text in texts.items()})


def as_text(scores: Scores) -> str:
    groups = grouped(scores, lambda job: job.algorithm)
    rows = [["", *HEADINGS], *([name, *figures.in_words()] for name, figures in groups.items())]
    columns = [column for column in zip(*rows, strict=True) if any(column[1:])]
    padded = [[cell.ljust(max(map(len, column))) for cell in column] for column in columns]
    return "\n".join("  ".join(row).rstrip() for row in zip(*padded, strict=True))


def _as_csv(rows: list[dict[str, Any]]) -> str:
    writer = csv.writer(text := io.StringIO())
    writer.writerow(rows[0])
    for row in rows:
        writer.writerow(
            escape_formula(cell) if isinstance(cell, str) else cell for cell in row.values()
        )
    return text.getvalue()


def _as_html(scores: Scores) -> str:
    parts = [
        '<!doctype html><html lang="en"><meta charset="utf-8"><title>mazebot bench</title>',
        f"<style>{_STYLE}</style><h1>mazebot {__version__}: {len(scores)} runs</h1>",
        "<p>A success is a run that is solved, by the referee's judgement, without a contact."
        " Times, speeds and distances are of the successes. The interval is Wilson's.</p>",
        _table("By algorithm", scores, lambda job: (job.algorithm,)),
        _table("By maze", scores, lambda job: (job.kind, job.algorithm)),
    ]
    if any(job.robot != GRID for job in scores):
        parts.append(_table("By robot", scores, lambda job: (job.robot, job.lidar, job.algorithm)))
    failures = [_failure(job, score) for job, score in scores.items() if not score.is_success]
    parts.append(f"<h2>Failures: {len(failures)}</h2>")
    if failures:
        parts.append("<p>Each run starts at green and ends at white. Orange marks a contact.</p>")
    return "\n".join([*parts, *failures, "</html>\n"])


def _table(title: str, scores: Scores, by: Callable[[Job], tuple[str, ...]]) -> str:
    def line(tag: str, names: Iterable[str], figures: Iterable[str]) -> str:
        cells = [f'<{tag} class="name">{escape(name)}</{tag}>' for name in names]
        return f"<tr>{''.join(cells)}{''.join(f'<{tag}>{one}</{tag}>' for one in figures)}</tr>"

    groups = sorted(grouped(scores, by).items())
    lines = [line("td", names, figures.in_words()) for names, figures in groups]
    head = line("th", [""] * len(groups[0][0]), HEADINGS)
    return "\n".join([f"<h2>{title}</h2><table>", head, *lines, "</table>"])


def _failure(job: Job, score: Score) -> str:
    text = f"{score.outcome}: {score.reason}" + f"; contacts: {score.contacts}" * bool(
        score.contacts
    )
    caption = f"{escape(text)}<br><code>{escape(job.command)}</code>"
    return f"<figure>{score.picture}<figcaption>{caption}</figcaption></figure>"
