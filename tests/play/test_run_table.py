import csv

import pytest

from mazebot import BadInputError
from mazebot.play.run_table import RunTable


def table_of(*times):
    table = RunTable()
    for number, time in enumerate(times):
        table.follow(100.0 * number, "referee")
        table.current.outcome, table.current.time = "solved", time
        table.follow(None, "referee")
    return table


def test_a_run_that_never_ended_is_stopped_by_the_next_and_is_not_the_best():
    table = table_of(30)
    for began in (500.0, 500.0, 600.0):
        table.follow(began, "solver")
    assert [run.outcome for run in table.runs] == ["solved", "stopped", ""]
    assert (table.best.run, table.under_way.run) == (1, 3)


def test_the_best_run_stays_in_view():
    assert [run.run for run in table_of(20, 10, 30, 40, 50).latest(3)] == [2, 4, 5]


def test_each_save_is_a_new_file_in_which_a_name_is_no_formula(tmp_path):
    with pytest.raises(BadInputError, match="nothing to save"):
        RunTable().save(tmp_path)
    table = table_of(12.3456)
    table.runs[0].driver = "=cmd(),é.py"
    first, second = table.save(tmp_path), table.save(tmp_path)
    assert first != second
    (row,) = csv.DictReader(second.read_text(encoding="utf-8").splitlines())
    assert (row["driver"], row["time"], row["contacts"]) == ("'=cmd(),é.py", "12.346", "")
