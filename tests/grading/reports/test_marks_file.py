"""Marking again in a folder that holds marks, and what a teacher has added to them."""

import csv
import io
import json
import shutil
from pathlib import Path

import pytest

from mazebot.grading.reports.folder import write_reports
from tests.grading.scores import GAVE_UP, SOLVED, grid_job


def mark(folder, to_do=(), **scores):
    by_job = {grid_job("case-g", f"{name}.py"): score for name, score in scores.items()}
    write_reports(folder, by_job, to_do)
    return (folder / "marks.csv").read_bytes().decode("latin-1").splitlines()


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252"])
def test_all_that_a_teacher_wrote_stays_as_it_was_saved(tmp_path, capsys, separator, encoding):
    def saved(bo_passed, bo_per_cent, bo_case, ada_passed):
        text = io.StringIO()
        csv.writer(text, delimiter=separator).writerows(
            [
                ["Week 3", "", "", "", "", "", ""],
                ["Name", "Entry", "Passed", "Runs", "Per cent", "Remark", "case-g"],
                ["Bo", "bo.py", bo_passed, "1", bo_per_cent, "très bien;\nlate", bo_case],
                ["", "", "", "", "", "", ""],
                ["Ada", "ada.py", ada_passed, "1", "55", "=E5/2", "waived"],
                ["Cy", "", "", "", "ill", "", ""],
            ]
        )
        return text.getvalue().encode(encoding)

    mark(tmp_path, ada=GAVE_UP, bo=GAVE_UP)
    (tmp_path / "marks.csv").write_bytes(saved("0.0", "0,00", "FAIL ", "0"))
    for _ in range(2):
        mark(tmp_path, ada=SOLVED, bo=SOLVED)
        assert (tmp_path / "marks.csv").read_bytes() == saved("1", "100", "pass", "1")
        assert "keeps your 55 as ada.py's per cent, not 100" in capsys.readouterr().err


def test_a_new_column_does_not_land_on_a_remark_that_has_no_heading(tmp_path):
    write_reports(tmp_path, {grid_job("plain", "ada.py"): SOLVED})
    (tmp_path / "marks.csv").write_text("entry,passed,runs,per cent\nada.py,1,1,100,neat\n")
    assert mark(tmp_path, ada=SOLVED) == [
        "entry,passed,runs,per cent,,case-g",
        "ada.py,1,1,100,neat,pass",
    ]


def test_a_late_hand_in_joins_the_class_and_takes_nobodys_page(tmp_path):
    mark(tmp_path, ada=SOLVED, bo=GAVE_UP)
    page = (tmp_path / "students/ada.html").read_text()
    assert mark(tmp_path, **{"late/ada": GAVE_UP})[1:] == [
        "ada.py,1,1,100,pass",
        "bo.py,0,1,0,fail",
        "late/ada.py,0,1,0,fail",
    ]
    assert (tmp_path / "students/ada.html").read_text() == page
    assert len(json.loads((tmp_path / "runs.json").read_text())["runs"]) == 3
    assert len((tmp_path / "runs.csv").read_text().splitlines()) == 4
    assert (tmp_path / "report.html").read_text().count('href="students/') == 3


def test_a_late_hand_in_joins_a_class_that_an_earlier_release_marked(tmp_path):
    folder = shutil.copytree(Path(__file__).parents[1] / "released/0.6.0", tmp_path / "marks")
    assert mark(folder, ada=SOLVED)[1:] == ["gives_up.py,0,1,0,", "ada.py,1,1,100,pass"]
    assert 'href="students/gives_up.html"' in (folder / "report.html").read_text()


def test_a_case_that_is_no_longer_set_loses_its_mark(tmp_path):
    mark(tmp_path, ada=GAVE_UP)
    write_reports(tmp_path, {grid_job("plain", "ada.py"): SOLVED})
    assert (tmp_path / "marks.csv").read_text().splitlines()[1] == "ada.py,1,1,100,"


def test_an_interrupted_bench_gives_no_per_cent_until_it_is_finished(tmp_path):
    to_do = [grid_job("plain", "ada.py"), grid_job("plain", "bo.py")]
    assert mark(tmp_path, to_do, ada=SOLVED)[1:] == [
        "ada.py,1,2,incomplete,pass",
        "bo.py,0,1,incomplete,",
    ]
    assert "incomplete, with 1 still to do" in (tmp_path / "students/ada.html").read_text()
    assert "incomplete, with 2 still to do" in (tmp_path / "report.html").read_text()
    assert mark(tmp_path, ada=SOLVED, bo=SOLVED)[1:] == [
        "ada.py,1,1,100,pass",
        "bo.py,1,1,100,pass",
    ]
