import csv
import json
from dataclasses import replace

from mazebot.grading.reports import summary, tables
from mazebot.grading.reports.results import Results
from tests.grading.scores import GAVE_UP, SOLVED, grid_job

SCORES = {
    grid_job("case-g", "tremaux"): replace(SOLVED, distance=6, shortest_distance=4),
    grid_job("case-g", "=ada.py"): replace(GAVE_UP, mistake="it lets go", wall_time=0.12345),
}


def test_the_csv_has_each_cause_and_no_formula():
    rows = csv.DictReader(tables.as_csv(Results.of(SCORES).runs).splitlines())
    assert [(row["algorithm"], row["outcome"], row["cause"]) for row in rows] == [
        ("tremaux", "solved", "outside"),
        ("'=ada.py", "gave_up", "looping"),
    ]


def test_the_json_has_each_run_and_the_figures_of_each_algorithm():
    whole = json.loads(Results.of(SCORES).as_json())
    run = whole["runs"][1]
    assert (run["success"], run["cause"], run["wall_time"]) == (False, "looping", 0.123)
    assert whole["algorithms"]["tremaux"]["distance_ratio"] == 1.5


def test_the_text_leaves_out_empty_columns_and_names_each_mistake():
    assert summary.as_text(SCORES).splitlines() == [
        "         Successes  95% interval     Contacts  False claims  Distance / least",
        "tremaux  1 of 1     20.7% to 100.0%  0         0             1.50",
        "=ada.py  0 of 1     0.0% to 79.3%    0         0",
        "=ada.py fails case-g; likely mistake: it lets go",
    ]
