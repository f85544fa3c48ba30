"""A bench's results as HTML pages that need no other file."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple
from urllib.parse import quote

from mazebot.grading.jobs import GRID, Job
from mazebot.grading.reports import gradebook
from mazebot.grading.reports.figures import INTERVAL, Scores, grouped, table_of
from mazebot.grading.reports.rendering import render
from mazebot.grading.reports.results import Results
from mazebot.grading.score import Score
from mazebot.version import __version__


class _Table(NamedTuple):
    title: str
    rows: list[list[str]]  # the first holds the headings
    name_columns: int = 1  # how many columns hold names; the rest hold figures
    links: Mapping[str, str] = {}  # for a name in the first column, the address of its page


def report(scores: Scores, results: Results, not_held: Sequence[str] = ()) -> str:
    """Return the page of the whole bench. Its gradebook has all the results' entries."""
    tables = []
    if results.pages or any(job.case for job in scores):
        links = {name: quote(path, errors="replace") for name, path in results.pages.items()}
        tables.append(_Table("Gradebook", gradebook.rows_of(results), links=links))
    tables.append(_figures("By algorithm", scores, lambda job: (job.algorithm,)))
    tables.append(_figures("By maze", scores, lambda job: (job.maze_kind, job.algorithm)))
    if any(job.robot != GRID for job in scores):
        tables.append(
            _figures("By robot", scores, lambda job: (job.robot, job.lidar, job.algorithm))
        )
    title = f"mazebot {__version__}: {len(scores)} runs{_still(sum(results.unfinished.values()))}"
    return _page("report.html.jinja", title, tables, scores, not_held=not_held)


def students_page(name: str, scores: Scores, unfinished: int = 0) -> str:
    """Return the page of one student's runs. It shows nothing of anyone else's."""
    passed = sum(score.is_success for score in scores.values())
    by_maze = table_of(grouped(scores, lambda job: (job.maze_kind,)), without=INTERVAL)
    title = f"{name}: {passed} of {len(scores)} runs{_still(unfinished)}"
    return _page("page.html.jinja", title, [_Table("By maze", by_maze)], scores)


def _still(unfinished: int) -> str:
    return f"; {gradebook.INCOMPLETE}, with {unfinished} still to do" if unfinished else ""


def _page(template: str, title: str, tables: list[_Table], scores: Scores, **more: object) -> str:
    failures = _failures(scores)
    return render(
        template, title=title, tables=tables, failures=failures, fail=gradebook.FAIL, **more
    )


def _figures(title: str, scores: Scores, names_of: Callable[[Job], tuple[str, ...]]) -> _Table:
    groups = dict(sorted(grouped(scores, names_of).items()))
    first_names = next(iter(groups))
    return _Table(title, table_of(groups), len(first_names))


def _failures(scores: Scores) -> list[tuple[Job, Score]]:
    """Return the failed runs. Those in the cases come first, because they teach the most."""
    failed = [(job, score) for job, score in scores.items() if not score.is_success]
    in_cases = [(job, score) for job, score in failed if job.case]
    elsewhere = [(job, score) for job, score in failed if not job.case]
    return in_cases + elsewhere
