"""The folder of a bench's results: which files it holds, and writing them."""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from mazebot.core.errors import BadInputError
from mazebot.grading import journal
from mazebot.grading.jobs import Entry
from mazebot.grading.reports import gradebook, pages, tables
from mazebot.grading.reports.figures import Scores
from mazebot.system.text_files import write_all

CSV = "runs.csv"
JSON = "runs.json"
REPORT = "report.html"
GRADEBOOK = "marks.csv"
STUDENTS = "students"

_LONGEST_NAME = 80  # characters in the name of a student's page


def require_own_files(folder: Path) -> None:
    """Refuse a folder in which a bench would replace a file that no bench wrote."""
    if not (folder / journal.NAME).exists():
        for name in (CSV, JSON, REPORT, GRADEBOOK, STUDENTS):
            if (folder / name).exists():
                raise BadInputError(f"no bench wrote {folder / name}; name another folder")
    # A teacher may keep a table of this name in the folder of a bench that wrote none.
    path = folder / GRADEBOOK
    headings = ",".join(gradebook.HEADINGS).encode()
    if path.is_file() and not path.read_bytes().startswith(headings):
        raise BadInputError(f"no bench wrote {path}; move it, or name another folder")


def write_reports(folder: Path, scores: Scores) -> None:
    students_pages = _paths_of_pages(job.entry for job in scores)
    texts = {
        CSV: tables.as_csv(scores),
        JSON: tables.as_json(scores),
        REPORT: pages.report(scores, students_pages),
        GRADEBOOK: tables.csv_of(gradebook.rows_of(scores)),
    }
    by_entry = gradebook.by_entry(scores)
    for name, path in students_pages.items():
        texts[path] = pages.students_page(name, by_entry[name])
    if students_pages:
        try:
            (folder / STUDENTS).mkdir(exist_ok=True)
        except OSError as error:
            raise BadInputError(f"cannot write {folder / STUDENTS}: {error.strerror}") from None
    write_all({folder / name: text.encode(errors="replace") for name, text in texts.items()})


def _paths_of_pages(entries: Iterable[Entry]) -> dict[str, str]:
    """Give each user's entry the path of a page. No two are the same, in any letter case."""
    short_names = {
        entry.algorithm: entry.algorithm if entry.program else Path(entry.algorithm).stem
        for entry in entries
        if entry.is_users
    }
    uses = Counter(short_names.values())
    taken = set()
    paths = {}
    for full_name, short_name in short_names.items():
        name = short_name if uses[short_name] == 1 else full_name[: -len(".py")]
        stem = re.sub(r"[^\w-]+", "_", name).strip("_")[-_LONGEST_NAME:]
        while stem.lower() in taken:
            stem += "_"
        taken.add(stem.lower())
        paths[full_name] = f"{STUDENTS}/{stem}.html"
    return paths
