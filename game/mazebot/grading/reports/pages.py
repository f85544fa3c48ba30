"""A bench's results as HTML pages that need no other file."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple
from urllib.parse import quote

from mazebot.grading.jobs import GRID, Job
from mazebot.grading.points import as_text
from mazebot.grading.reports import gradebook
from mazebot.grading.reports.feedback import TaskFeedback, by_task, on_points, on_the_end
from mazebot.grading.reports.figures import INTERVAL, Scores, grouped, marked, table_of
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
    if results.pages or any(job.case or job.task_name for job in scores):
        links = {name: quote(path, errors="replace") for name, path in results.pages.items()}
        tables.append(_Table("Gradebook", gradebook.rows_of(results), links=links))
    if why_not := results.not_marked:
        tables.append(_Table("Not marked", [["entry", "why"], *map(list, why_not.items())], 2))
    runs = marked(scores)
    if runs:
        tables.append(_figures("By algorithm", runs, lambda job: (job.algorithm,)))
        tables.append(
            _figures("By maze", runs, lambda job: (job.task_name or job.maze_kind, job.algorithm))
        )
    if any(job.robot != GRID for job in runs):
        tables.append(_figures("By robot", runs, lambda job: (job.robot, job.lidar, job.algorithm)))
    name = next(iter(scores)).assignment or f"mazebot {__version__}"
    title = f"{name}: {len(runs)} runs{_still(sum(results.unfinished.values()))}"
    return _page("report.html.jinja", title, tables, runs, not_held=not_held)


def students_page(name: str, scores: Scores, unfinished: int = 0) -> str:
    """Return the page of one student's runs. It shows nothing of anyone else's."""
    first = next(iter(scores))
    if not marked(scores):
        return _page("student.html.jinja", f"{name}: {on_the_end(scores[first])}", [], {}, logs=[])
    passed = sum(score.is_success for score in scores.values())
    result = f"{passed} of {len(scores)} runs"
    tables = [
        _Table(
            "By maze",
            table_of(
                grouped(scores, lambda job: (job.task_name or job.maze_kind,)), without=INTERVAL
            ),
        )
    ]
    if first.task_name:
        tasks = by_task(scores)
        earned = as_text(sum(task.earned for task in tasks))
        result = f"{earned} of {as_text(sum(task.worth for task in tasks))} points"
        rows = [["task", "points", "passed"], *map(_row_of, tasks)]
        tables.insert(0, _Table(first.assignment, rows, name_columns=2))
    logs = [(job, score.log) for job, score in scores.items() if score.log]
    title = f"{name}: {result}{_still(unfinished)}"
    return _page("student.html.jinja", title, tables, scores, logs=logs)


def _row_of(task: TaskFeedback) -> list[str]:
    points = f"{as_text(task.earned)} of {as_text(task.worth)} points"
    if len(task.runs) == 1:
        points = on_points(*next(iter(task.runs.items())))
    return [task.name, points, f"{task.passed} of {len(task.runs)}"]


def _still(unfinished: int) -> str:
    return f"; {gradebook.INCOMPLETE}, with {unfinished} still to do" if unfinished else ""


def _page(template: str, title: str, tables: list[_Table], scores: Scores, **more: object) -> str:
    failures = _failures(scores)
    words = {"fail": gradebook.FAIL, "on_points": on_points, "on_the_end": on_the_end}
    return render(template, title=title, tables=tables, failures=failures, **words, **more)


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
