"""Write a bench's results as HTML pages that need no other file."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from html import escape
from urllib.parse import quote

from mazebot.grading.jobs import GRID, Job
from mazebot.grading.reports.figures import Scores, grouped, table_of
from mazebot.grading.reports.gradebook import marks_table
from mazebot.grading.scoring import Score
from mazebot.version import __version__

_STYLE = """
body { background: #10141c; color: #e8ecf3; font: 15px/1.4 sans-serif; margin: 2em auto;
  max-width: 84em; padding: 0 1em }
a { color: #56b4e9 }
table { border-collapse: collapse; width: 100% }
th, td { padding: .3em .7em; text-align: right; border-bottom: 1px solid #303a4d }
th { color: #8f9bb0; font-weight: normal }
.name { text-align: left; overflow-wrap: anywhere; min-width: 14em }
.fail, em { color: #e69f00; font-style: normal }
figure { display: inline-block; vertical-align: top; width: 22em; margin: 0 1.5em 1.5em 0;
  overflow-wrap: anywhere }
svg { background: #181e29; width: 100%; max-height: 22em }
code { color: #f0e442; user-select: all; word-break: break-all }
path { fill: none; stroke-width: 1.5; vector-effect: non-scaling-stroke; stroke-linejoin: round }
.walls { stroke: #d6c8ac } .trail { stroke: #56b4e9 } .loop { stroke: #cc79a7; stroke-width: 4 }
.start { fill: #00be8c } .end { fill: #f5f7fa } .touch { fill: #d55e00 } .goal { fill: #f0e442 }
.asked { fill: #34608c } .rough { stroke: #705230; stroke-width: .7; fill: #705230 }
"""
_SUCCESS = (
    "<p>A success is a run that is solved, by the referee's judgement, without a contact."
    " Times, speeds and distances are of the successes. The interval is Wilson's.</p>"
)
_LEGEND = (
    "<p>Each run starts at green and ends at white. Yellow is the goal, orange a contact, pink a"
    " loop that it repeats, brown dear ground, and dark blue a cell that it asked about."
    " The command repeats the run.</p>"
)


def report(scores: Scores, pages: Mapping[str, str]) -> str:
    """The whole bench. `pages` has the path of each student's page."""
    parts = [_SUCCESS]
    if pages or any(job.case for job in scores):
        parts.append(_table("Marks", marks_table(scores), 1, pages))
    parts += [
        _figures("By algorithm", scores, lambda job: (job.algorithm,)),
        _figures("By maze", scores, lambda job: (job.kind, job.algorithm)),
    ]
    if any(job.robot != GRID for job in scores):
        parts.append(_figures("By robot", scores, lambda j: (j.robot, j.lidar, j.algorithm)))
    return _page(f"mazebot {__version__}: {len(scores)} runs", [*parts, *_failures(scores)])


def students_page(name: str, scores: Scores) -> str:
    """One student's runs, with nothing of anyone else's."""
    passed = sum(score.is_success for score in scores.values())
    rows = table_of(grouped(scores, lambda job: (job.kind,)))
    without_interval = [row[:2] + row[3:] for row in rows]
    parts = [_table("By maze", without_interval, 1, {}), *_failures(scores)]
    return _page(f"{name}: {passed} of {len(scores)} runs", parts)


def _page(title: str, parts: Iterable[str]) -> str:
    head = f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{escape(title)}</title>'
    return "\n".join(
        [head, f"<style>{_STYLE}</style><h1>{escape(title)}</h1>", *parts, "</html>\n"]
    )


def _figures(title: str, scores: Scores, by: Callable[[Job], tuple[str, ...]]) -> str:
    groups = dict(sorted(grouped(scores, by).items()))
    return _table(title, table_of(groups), len(next(iter(groups))), {})


def _table(title: str, rows: Sequence[Sequence[str]], names: int, links: Mapping[str, str]) -> str:
    """The first row holds the headings, and the first `names` columns hold names."""

    def cell(tag: str, column: int, text: str) -> str:
        kind = ' class="name"' if column < names else ' class="fail"' * (text == "fail")
        link = links.get(text) if tag == "td" and not column else None
        inner = (
            f'<a href="{quote(link, errors="replace")}">{escape(text)}</a>'
            if link
            else escape(text)
        )
        return f"<{tag}{kind}>{inner}</{tag}>"

    lines = [
        "".join(cell("td" if number else "th", *pair) for pair in enumerate(row))
        for number, row in enumerate(rows)
    ]
    return "\n".join(
        [f"<h2>{title}</h2><table>", *(f"<tr>{one}</tr>" for one in lines), "</table>"]
    )


def _failures(scores: Scores) -> list[str]:
    failed = sorted((job for job in scores if not scores[job].is_success), key=lambda j: not j.case)
    figures = [_failure(job, scores[job]) for job in failed]
    return [f"<h2>Failures: {len(failed)}</h2>", *[_LEGEND] * bool(failed), *figures]


def _failure(job: Job, score: Score) -> str:
    contacts = f"; contacts: {score.contacts}" * bool(score.contacts)
    lines = [f"<b>{escape(job.kind)}</b> " + escape(f"{score.outcome}: {score.reason}{contacts}")]
    if score.mistake:
        lines.append(f"<em>Likely cause: {escape(score.mistake)}.</em>")
    caption = "<br>".join([*lines, f"<code>{escape(job.command)}</code>"])
    return f"<figure>{score.picture}<figcaption>{caption}</figcaption></figure>"
