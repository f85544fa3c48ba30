import csv

import pytest

from mazebot import BadInputError
from mazebot.runs.run_table import Judge, RunTable


def table_of(*times):
    table = RunTable()
    for number, time in enumerate(times):
        table.follow(100.0 * number, Judge.REFEREE)
        table.current.outcome = "solved"
        table.current.time = time
        table.follow(None, Judge.REFEREE)
    return table


def test_a_run_that_never_ended_is_stopped_by_the_next_and_is_not_the_best():
    table = table_of(30)
    for began in (500.0, 500.0, 600.0):
        table.follow(began, Judge.SOLVER)
    assert [run.outcome for run in table.runs] == ["solved", "stopped", ""]
    assert (table.best.run, table.under_way.run) == (1, 3)


def test_the_best_run_stays_in_view():
    assert [run.run for run in table_of(20, 10, 30, 40, 50).latest(3)] == [2, 4, 5]


def rows_in(file):
    return list(csv.DictReader(file.read_text(encoding="utf-8").splitlines()))


def test_the_file_has_the_columns_of_version_1(tmp_path):
    assert table_of(10.0).save(tmp_path).read_text().splitlines() == [
        "run,driver,outcome,time,distance,contacts,max_speed,finish,judge,reason,version",
        "1,,solved,10.0,0.0,,,,referee,,1",
    ]


def test_a_name_in_the_file_is_no_formula(tmp_path):
    with pytest.raises(BadInputError, match="nothing to save"):
        RunTable().save(tmp_path)
    table = table_of(12.3456)
    table.runs[0].drivers = ["=cmd(),é.py"]
    (row,) = rows_in(table.save(tmp_path))
    assert (row["driver"], row["time"], row["contacts"]) == ("'=cmd(),é.py", "12.346", "")


def test_a_table_keeps_to_its_own_file_until_someone_changes_that(tmp_path):
    table = table_of(10)
    first = table.save(tmp_path)
    anothers = table_of(99).save(tmp_path)
    table.runs += table_of(20).runs
    assert table.save(tmp_path) == first != anothers
    assert [row["time"] for row in rows_in(first)] == ["10", "20"]
    first.write_text("the teacher's own notes")
    table.runs += table_of(30).runs
    assert len(rows_in(table.save(tmp_path))) == 3
    assert first.read_text() == "the teacher's own notes"
    assert len(rows_in(anothers)) == 1


def test_where_it_cannot_write_it_uses_the_data_folder(tmp_path, data_folder):
    file = table_of(10).save(tmp_path / "unplugged")
    assert (file.parent, len(rows_in(file))) == (data_folder, 1)
