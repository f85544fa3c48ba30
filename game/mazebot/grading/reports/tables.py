"""Write a bench's results: as text, CSV, JSON and HTML."""

import csv
import io
import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from mazebot.core.errors import BadInputError
from mazebot.grading.jobs import Entry, Job
from mazebot.grading.reports import pages
from mazebot.grading.reports.figures import Scores, grouped, table_of
from mazebot.grading.reports.gradebook import by_entry, marks_table
from mazebot.grading.scoring import Score
from mazebot.maze.formats.tables import escape_formula
from mazebot.system.text_files import write_all
from mazebot.version import __version__

VERSION = 1
FILES = CSV, JSON, HTML, MARKS, STUDENTS = (
    *("runs.csv", "runs.json", "report.html"),
    *("marks.csv", "students"),
)

_LAST_COLUMNS = ("cost", "least_cost", "asked", "mms_score", "mistake")  # after `command`


def row_of(job: Job, score: Score) -> dict[str, Any]:
    row = job._asdict() | {"kind": job.kind, "success": score.is_success} | asdict(score)
    for name in ("program", "conditions", "picture", "passes_case"):
        del row[name]
    row |= {key: round(value, 3) for key, value in row.items() if isinstance(value, float)}
    last = {name: row.pop(name) for name in _LAST_COLUMNS}
    return row | {"command": job.command, **last}


def require_own_marks(folder: Path) -> None:
    """Refuse to replace a teacher's own table, which may lie in the folder of an earlier bench."""
    own = _as_csv(marks_table({})).strip().encode()
    if (path := folder / MARKS).is_file() and not path.read_bytes().startswith(own):
        raise BadInputError(f"{path} is not a bench's own; move it, or name another folder")


def write_reports(folder: Path, scores: Scores) -> None:
    rows = [row_of(*pair) for pair in scores.items()]
    summary = {name: one._asdict() for name, one in grouped(scores, lambda j: j.algorithm).items()}
    whole = {"version": VERSION, "mazebot": __version__, "algorithms": summary, "runs": rows}
    paths = _pages_of(job.entry for job in scores)
    entries = by_entry(scores)
    texts = {
        CSV: _as_csv([list(rows[0]), *(list(row.values()) for row in rows)]),
        JSON: json.dumps(whole, indent=1),
        HTML: pages.report(scores, paths),
        MARKS: _as_csv(marks_table(scores)),
    } | {path: pages.students_page(name, entries[name]) for name, path in paths.items()}
    try:
        if paths:
            (folder / STUDENTS).mkdir(exist_ok=True)
    except OSError as error:
        raise BadInputError(f"cannot write {folder / STUDENTS}: {error.strerror}") from None
    write_all({folder / name: text.encode(errors="replace") for name, text in texts.items()})


def _pages_of(entries: Iterable[Entry]) -> dict[str, str]:
    """Give each user's entry the path of a page. No two are the same, in any letter case."""
    names = {
        one.algorithm: one.algorithm if one.program else Path(one.algorithm).stem
        for one in entries
        if one.is_users
    }
    paths: dict[str, str] = {}
    for entry, name in names.items():
        is_shared = list(names.values()).count(name) > 1
        stem = re.sub(r"[^\w-]+", "_", entry[:-3] if is_shared else name).strip("_")[-80:]
        while f"{STUDENTS}/{stem}.html".lower() in map(str.lower, paths.values()):
            stem += "_"
        paths[entry] = f"{STUDENTS}/{stem}.html"
    return paths


def as_text(scores: Scores) -> str:
    rows = table_of(grouped(scores, lambda job: (job.algorithm,)))
    padded = [[cell.ljust(max(map(len, one))) for cell in one] for one in zip(*rows, strict=True)]
    lines = ["  ".join(row).rstrip() for row in zip(*padded, strict=True)]
    lines += dict.fromkeys(
        f"{job.algorithm} fails {job.maze}; likely cause: {score.mistake}"
        for job, score in scores.items()
        if score.mistake
    )
    return "\n".join(lines)


def _as_csv(rows: Iterable[Sequence[Any]]) -> str:
    csv.writer(text := io.StringIO()).writerows(
        [escape_formula(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return text.getvalue()
