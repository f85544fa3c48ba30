from dataclasses import replace
from html.parser import HTMLParser

import pytest

from mazebot.grading.jobs import Job
from mazebot.grading.reports import pages
from mazebot.grading.reports.results import Results
from tests.grading.scores import GAVE_UP, SOLVED, grid_job

HOSTILE = """</title></code>"'><img src=x onerror=alert(1)>{{ 7 * 7 }}&amp;"""


def report(scores, paths):
    return pages.report(scores, Results.of(scores)._replace(pages=paths))


class Page(HTMLParser):
    """A page as a browser reads it."""

    def __init__(self, html):
        super().__init__()
        self.tags = []
        self.links = []
        self.texts = []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, [name for name, _ in attributes]))
        self.links += [value for name, value in attributes if name == "href"]

    def handle_data(self, data):
        self.texts.append(data.strip())


def report_with(text):
    job = Job(text, f"{text}.py", text, text, 0)
    scores = {job: replace(GAVE_UP, reason=text, mistake=text)}
    return Page(report(scores, {job.algorithm: f"students/{text}.html"}))


def students_page_with(text):
    scores = {grid_job(text, f"{text}.py"): replace(GAVE_UP, reason=text, mistake=text)}
    return Page(pages.students_page(f"{text}.py", scores))


@pytest.mark.parametrize("page_with", [report_with, students_page_with])
def test_a_hostile_name_and_reason_stay_text(page_with):
    page = page_with(HOSTILE)
    assert page.tags == page_with("harmless").tags
    assert f"gave_up: {HOSTILE}" in page.texts
    assert any(text.startswith(f"{HOSTILE}.py") for text in page.texts)


def test_the_report_links_to_each_students_page_and_shows_each_failure_with_cases_first():
    failed = replace(GAVE_UP, picture="<svg></svg>")
    scores = {
        grid_job("plain", "zoë.py"): replace(failed, contacts=2),
        grid_job("case-g", "zoë.py"): replace(failed, mistake="it lets go"),
        grid_job("plain", "tremaux"): SOLVED,
    }
    page = Page(report(scores, {"zoë.py": "students/zoë.html"}))
    assert page.links == ["students/zo%C3%AB.html"]
    assert page.tags.count(("svg", [])) == 2
    failures = [text for text in page.texts[page.texts.index("Failures: 2") :] if text]
    assert failures[2:] == [
        "zoë.py",
        "case-g",
        "gave_up: it walks in circles",
        "Likely mistake: it lets go.",
        "mazebot watch case-g '--algorithm=zoë.py' --seed=0",
        "zoë.py",
        "plain",
        "gave_up: it walks in circles; contacts: 2",
        "mazebot watch plain '--algorithm=zoë.py' --seed=0",
    ]


def test_the_report_has_only_the_tables_that_apply():
    titles = {"Gradebook", "By algorithm", "By maze", "By robot"}
    in_a_case = Page(report({grid_job("case-g"): SOLVED}, {}))
    on_a_robot = Page(report({Job("plain", "pledge", "burger", "", 0): SOLVED}, {}))
    assert titles - set(in_a_case.texts) == {"By robot"}
    assert titles - set(on_a_robot.texts) == {"Gradebook"}
