"""The folder of a bench's results: which files it holds, and writing them."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from mazebot.algorithms.registry import is_built_in
from mazebot.algorithms.user.loading import is_user_algorithm
from mazebot.briefing.run_options import NODE
from mazebot.core.errors import BadInputError
from mazebot.grading import journal
from mazebot.grading.jobs import Entry, Job
from mazebot.grading.reports import exports, gradebook, pages, tables
from mazebot.grading.reports.figures import Scores
from mazebot.grading.reports.marks_file import MarksFile
from mazebot.grading.reports.results import Results
from mazebot.system.text_files import write_all

CSV = "runs.csv"
JSON = "runs.json"
REPORT = "report.html"
GRADEBOOK = "marks.csv"
STUDENTS = "students"
GRADESCOPE = "results.json"  # in a student's own folder there
JUNIT = "junit.xml"

_LONGEST_NAME = 80  # characters in the name of a student's page
_ENDING = re.compile(r"(\.py|\.txt|\.zip)+$", re.IGNORECASE)


def require_own_files(folder: Path) -> None:
    """Refuse a folder in which a bench would replace a file that no bench wrote."""
    if not (folder / journal.NAME).exists():
        for name in (CSV, JSON, REPORT, GRADEBOOK, STUDENTS):
            if (folder / name).exists():
                raise BadInputError(f"no bench wrote {folder / name}; name another folder")
    MarksFile(folder / GRADEBOOK)
    Results.read(folder / JSON)


def write_reports(
    folder: Path, scores: Scores, to_do: Sequence[Job] = (), not_held: Sequence[str] = ()
) -> None:
    """Write the reports. The class that was marked here before stays in them."""
    earlier = Results.read(folder / JSON)
    # An earlier release did not store the paths of its pages.
    names = [name for name in earlier.names if not is_built_in(name)]
    entries = [Entry(name, "" if is_user_algorithm(name) else NODE.name) for name in names]
    paths = _paths_of_pages(entries, earlier.pages)
    paths = _paths_of_pages((job.entry for job in scores), paths)
    results = Results.of(scores, to_do)._replace(pages=paths).joining(earlier)

    marks = MarksFile(folder / GRADEBOOK)
    marks.update(gradebook.rows_of(earlier), gradebook.rows_of(results))
    texts = {
        CSV: tables.as_csv(results.runs),
        JSON: results.as_json(),
        REPORT: pages.report(scores, results, not_held),
    }
    outdated = []
    for name, own in gradebook.by_entry(scores).items():
        if name in paths:
            texts[paths[name]] = pages.students_page(name, own, results.unfinished.get(name, 0))
            for_gradescope, as_junit = _paths_of_exports(paths[name])
            if name not in results.unfinished:
                texts[for_gradescope] = exports.for_gradescope(own)
                texts[as_junit] = exports.as_junit(name, own)
    for name in results.unfinished.keys() & paths.keys():
        outdated += _paths_of_exports(paths[name])  # a gradebook would take them for the mark
    try:
        for path in texts:
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
        for path in outdated:
            (folder / path).unlink(missing_ok=True)
    except OSError as error:
        raise BadInputError(f"cannot write {error.filename}: {error.strerror}") from None
    # This goes first. If a spreadsheet has locked it, runs.json must stay as old as it is.
    contents = {GRADEBOOK: marks.as_bytes()}
    contents |= {name: text.encode(errors="replace") for name, text in texts.items()}
    write_all({folder / name: content for name, content in contents.items()})


def _paths_of_exports(page: str) -> list[str]:
    return [f"{page.removesuffix('.html')}/{name}" for name in (GRADESCOPE, JUNIT)]


def _paths_of_pages(entries: Iterable[Entry], known: Mapping[str, str]) -> dict[str, str]:
    """Add the path of a page for each user's entry that has none. No two are alike, in any case."""
    short_names = {
        entry.algorithm: entry.algorithm if entry.is_a_command else Path(entry.algorithm).name
        for entry in entries
        if entry.is_users and entry.algorithm not in known
    }
    uses = Counter(short_names.values())
    paths = dict(known)
    taken = {Path(path).stem.lower() for path in paths.values()}
    for full_name, short_name in short_names.items():
        name = _ENDING.sub("", short_name if uses[short_name] == 1 else full_name)
        stem = re.sub(r"[^\w-]+", "_", name).strip("_")[-_LONGEST_NAME:] or "_"
        while stem.lower() in taken:
            stem += "_"
        taken.add(stem.lower())
        paths[full_name] = f"{STUDENTS}/{stem}.html"
    return paths
