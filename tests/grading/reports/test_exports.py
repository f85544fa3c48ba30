"""Gradescope's results.json, by its autograder specification, and JUnit XML, by junit-10.xsd."""

import json
from dataclasses import replace
from xml.etree import ElementTree

from mazebot.grading.points import Points
from mazebot.grading.reports import exports
from mazebot.grading.reports.folder import write_reports
from tests.grading.scores import GAVE_UP, SOLVED, grid_job

HOSTILE = "<b>&\x1b\0\udcff]]>"
HALF = Points(2, for_progress=0.5)
SCORES = {
    grid_job(algorithm="ada.py", task_name="First", points=Points(3)): SOLVED,
    grid_job(algorithm="ada.py", task_name="Second", points=HALF): SOLVED,
    grid_job(algorithm="ada.py", task_name="Second", points=HALF, seed=1): replace(
        GAVE_UP, progress=0.5, log=HOSTILE
    ),
}
# The attributes that each element must have, those that it may have, and its children.
SCHEMA = {
    "testsuites": (set(), {"name", "time", "tests", "failures", "errors"}, {"testsuite"}),
    "testsuite": ({"name", "tests", "failures", "errors"}, {"time", "skipped"}, {"testcase"}),
    "testcase": ({"name"}, {"time", "classname"}, {"failure", "error", "skipped", "system-out"}),
    "failure": (set(), {"type", "message"}, set()),
    "system-out": (set(), set(), set()),
}


def test_gradescope_gets_a_test_for_each_task_as_plain_text():
    results = json.loads(exports.for_gradescope(SCORES))
    first, second = results.pop("tests")
    assert results == {"score": 5.5, "test_name_format": "text", "test_output_format": "text"}
    assert "0.5 of 2 points: it came 50% of the way" in second.pop("output")
    assert second == {"name": "Second", "score": 2.5, "max_score": 4, "status": "failed"}
    assert (first["score"], first["status"]) == (3, "passed")


def test_the_xml_fits_its_schema_whatever_a_student_prints():
    root = ElementTree.fromstring(exports.as_junit(HOSTILE, SCORES).encode())
    for element in root.iter():
        needed, allowed, children = SCHEMA[element.tag]
        assert needed <= element.attrib.keys() <= needed | allowed
        assert {child.tag for child in element} <= children
    assert (root[0].get("tests"), root[0].get("failures")) == ("2", "1")
    assert "<b>&" in root.find(".//testcase[@name='Second']/failure").text


def test_an_interrupted_bench_leaves_no_mark_that_a_gradebook_could_take(tmp_path):
    write_reports(tmp_path, SCORES)
    assert len(list(tmp_path.glob("students/ada/*"))) == 2
    first, *others = SCORES
    write_reports(tmp_path, {first: SOLVED}, others)
    assert list(tmp_path.glob("students/ada/*")) == []
    assert "ada.py,1,3,incomplete,incomplete,," in (tmp_path / "marks.csv").read_text()


def test_a_students_page_has_the_points_and_the_log_as_text(tmp_path):
    write_reports(tmp_path, SCORES)
    page = (tmp_path / "students/ada.html").read_text()
    assert "5.5 of 7 points" in page
    assert "<pre>&lt;b&gt;&amp;" in page
