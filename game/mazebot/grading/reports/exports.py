"""One student's marks for other gradebooks: Gradescope's results.json, and JUnit XML."""

import json
import re
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from mazebot.grading.reports.feedback import TaskFeedback, by_task
from mazebot.grading.reports.figures import Scores

_NOT_IN_XML = re.compile("[^\t\n\r -\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


def for_gradescope(scores: Scores) -> str:
    """Each task is a test. Gradescope shows the format `text` as it is, and not as HTML."""
    tasks = by_task(scores)
    tests = [
        {
            "name": task.name,
            "score": round(task.earned, 2),
            "max_score": round(task.worth, 2),
            "status": "passed" if _has_passed(task) else "failed",
            "output": task.text,
        }
        for task in tasks
    ]
    results = {
        "score": round(sum(task.earned for task in tasks), 2),
        "test_name_format": "text",
        "test_output_format": "text",
        "tests": tests,
    }
    return json.dumps(results, indent=1)


def as_junit(name: str, scores: Scores) -> str:
    """Each task is a test case, in the form of Jenkins's schema junit-10.xsd."""
    tasks = by_task(scores)
    name = _for_xml(name)
    failures = sum(not _has_passed(task) for task in tasks)
    root = Element("testsuites")
    counts = {"tests": str(len(tasks)), "failures": str(failures), "errors": "0"}
    suite = SubElement(root, "testsuite", {"name": name, **counts})
    for task in tasks:
        case = SubElement(suite, "testcase", classname=name, name=_for_xml(task.name))
        text = _for_xml(task.text)
        if _has_passed(task):
            SubElement(case, "system-out").text = text
        else:
            SubElement(case, "failure", message=text.partition("\n")[0]).text = text
    indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(root, "unicode")}\n'


def _has_passed(task: TaskFeedback) -> bool:
    return task.passed == len(task.runs)


def _for_xml(text: str) -> str:
    return _NOT_IN_XML.sub("\N{REPLACEMENT CHARACTER}", text)
