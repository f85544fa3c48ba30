import csv
import json
import shlex
import shutil
import signal
import subprocess
import sys
import time
from html.parser import HTMLParser

import psutil
import pytest

from mazebot.cli.main import main
from mazebot.grading.reports.figures import wilson_interval
from tests.helpers import EXAMPLE, SMALL_TEXT

HANGS = "def choose(place, ways):\n    while True:\n        pass"


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "small.txt").write_text(SMALL_TEXT)


def rows_of(capsys, words, status):
    assert main(["bench", *shlex.split(words), "--json"]) == status
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def tags_in(page):
    tags, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.feed(page.read_text())
    return tags


def test_the_interval_is_wilsons():
    assert wilson_interval(99, 100) == pytest.approx((0.9455, 0.9982), abs=1e-4)
    assert wilson_interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)


def test_in_a_folder_of_students_files_each_fails_alone(tmp_path, capsys):
    (folder := tmp_path / "=class").mkdir()
    shutil.copy(EXAMPLE, folder / "<img src=x>.py")
    (folder / "hangs.py").write_text(HANGS)
    (folder / "quits.py").write_text("import os\ndef choose(place, ways): os._exit(0)")
    (folder / "raises.py").write_text("def choose(place, ways): raise ValueError('<script>')")
    (folder / "typo.py").write_text("def choose(place, ways) return")
    rows = rows_of(capsys, "--grid --seeds 2 --algorithm =class --patience 2", 1)
    reasons = ["exit", "it hung", "ended its process", "ValueError: <script>", "line 1"]
    assert [row["success"] for row in rows] == 2 * [True, False, False, False, False]
    assert all(reason in row["reason"] for reason, row in zip(2 * reasons, rows, strict=True))
    assert not {"img", "script", "link"} & {
        tag for tag, _ in tags_in(tmp_path / "bench/report.html")
    }
    with (tmp_path / "bench/runs.csv").open(newline="") as file:
        assert [row["algorithm"][:7] for row in csv.DictReader(file)] == 10 * ["'=class"]
    whole = json.loads((tmp_path / "bench/runs.json").read_text())
    assert (whole["runs"], whole["algorithms"]["=class/hangs.py"]["successes"]) == (rows, 0)


def test_a_failure_has_a_picture_and_a_command_that_repeats_it(tmp_path, capsys):
    words = "island --seeds 3-3 --algorithm wall-left,a-star --lidar ideal"
    lost, won = rows_of(capsys, words, 1)
    assert (lost["outcome"], won["outcome"]) == ("gave_up", "solved")
    assert 1 < won["distance"] / won["shortest_distance"] < won["time"] / won["shortest_time"] < 1.4
    assert [tag for tag, _ in tags_in(tmp_path / "bench/report.html")].count("svg") == 1
    assert lost["command"] in (tmp_path / "bench/report.html").read_text()
    main([*shlex.split(lost["command"])[1:], "--headless", "--json"])
    again = json.loads(capsys.readouterr().out)
    assert (again["reason"], again["distance"]) == (lost["reason"], lost["distance"])


def test_a_second_runs_commands_repeat_it(capsys):
    (row,) = rows_of(capsys, "comb --seeds 1 --algorithm explorer --second-run", 0)
    for command in row["command"].split(" && "):
        assert main([*shlex.split(command)[1:], "--headless", "--json"]) == 0
    second = json.loads(capsys.readouterr().out.splitlines()[1])
    assert second["sim_time"] == pytest.approx(row["time"], rel=0.03)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_it_resumes_after_an_interruption_and_runs_a_changed_file_again(tmp_path, capsys, number):
    (tmp_path / "mine.py").write_text(HANGS)
    words, journal = (
        "--grid --seeds 1 --algorithm tremaux,mine.py",
        tmp_path / "bench/journal.jsonl",
    )
    command = [sys.executable, "-m", "mazebot", "bench", *words.split(), "--patience", "999"]
    with subprocess.Popen(command) as bench:
        while not (journal.exists() and journal.read_text()):
            time.sleep(0.05)
        workers = psutil.Process(bench.pid).children()
        bench.send_signal(number)
    while any(w.is_running() and w.status() != psutil.STATUS_ZOMBIE for w in workers):
        time.sleep(0.05)
    with journal.open("a") as file:
        file.write('\n{"version": 1, "ke')
    shutil.copy(EXAMPLE, "mine.py")
    first = rows_of(capsys, words, 0)
    assert journal.read_text().count('"tremaux"') == 1
    assert rows_of(capsys, words, 0) == first
    (tmp_path / "mine.py").write_text("def choose(place, ways): pass")
    assert [row["outcome"] for row in rows_of(capsys, words, 1)] == ["solved", "fault"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--seeds 9-3", "seeds must be"),
        ("--seeds 999999999999", "number of runs"),
        ("--algorithm flood-fill", "needs cells"),
        ("--algorithm absent.py", "no such file"),
        ("--robot roomba", "unknown robot"),
        ("--grid --lidar ideal", "no lidar"),
        ("absent.txt", "cannot read maze"),
        ("-o small.txt", "cannot write"),
        ("--grid --node x", "for a robot"),
        ("--mouse x --robot burger", "nor has a mouse"),
        ("cases --mouse x", "no cases for a mouse"),
        ("--patience 0", "patience must be"),
        ("--max-time soon", "max_time"),
    ],
)
def test_bad_input_is_refused_before_any_run(tmp_path, capsys, words, cause):
    assert main(["bench", *words.split()]) == 2
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "bench").exists()


def test_someone_elses_report_is_not_replaced(tmp_path, capsys):
    (tmp_path / "report.html").write_text("mine")
    assert main(["bench", "--grid", "-o", "."]) == 2
    assert (tmp_path / "report.html").read_text() == "mine"
