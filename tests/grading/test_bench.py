"""Whole benches, with their worker processes."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from mazebot.cli.main import main
from tests.helpers import EXAMPLE, HANDED_IN, SMALL_TEXT

LEAST_WALKED = Path(EXAMPLE).read_text()
HANGS = "def choose(place, ways):\n    while True:\n        pass"
MEDDLES = """\
import builtins, heapq, os, subprocess
os.chdir('/')
builtins.max = min
heapq.heappop = None
subprocess.Popen(['sleep', '99'], start_new_session=True, cwd=os.path.dirname(__file__) + '/..')
"""
ON_THE_GRID = ["small.txt", "--grid", "--seeds=1", "--jobs=1"]


def test_a_bench_prints_its_table_and_does_no_finished_run_again(classroom, capsys):
    assert main(["bench", "--grid", "--seeds=2", "--jobs=1"]) == 0
    first = capsys.readouterr()
    assert [line.split()[:4] for line in first.out.splitlines()[1:]] == [
        [name, "2", "of", "2"] for name in ("pledge", "tremaux", "explorer")
    ]
    journal = Path("bench/journal.jsonl").read_text()
    assert main(["bench", "--grid", "--seeds=2", "--json"]) == 0
    second = capsys.readouterr()
    assert "6 of 6 runs are in bench already" in second.err
    assert Path("bench/journal.jsonl").read_text() == journal
    rows = [json.loads(line) for line in second.out.splitlines()]
    assert rows == json.loads(Path("bench/runs.json").read_text())["runs"]


def test_a_failure_sets_the_exit_status_and_its_first_mistake_is_named(classroom, capsys):
    shutil.copy(HANDED_IN / "right_hand.py", ".")
    assert main(["bench", "cases", "--grid", "--algorithm=right_hand.py", "--jobs=1"]) == 1
    (named,) = [line for line in capsys.readouterr().out.splitlines() if "likely mistake" in line]
    assert named.startswith("right_hand.py fails case-island")
    assert Path("bench/students/right_hand.html").read_text().count("<svg") == 5


@pytest.mark.slow
def test_a_file_that_hangs_or_ends_its_process_fails_alone(bench, user_file):
    user_file(HANGS, "class/hangs.py")
    user_file("import os\ndef choose(place, ways): os._exit(0)", "class/quits.py")
    user_file(LEAST_WALKED, "class/right.py")
    rows = bench(*ON_THE_GRID, "--algorithm=class", "--patience=0.5")
    assert [row["cause"] for row in rows] == ["program_hung", "program_ended", "outside"]


@pytest.mark.slow
def test_no_file_changes_anothers_result(bench, user_file):
    user_file(MEDDLES + LEAST_WALKED, "class/a_meddler.py")
    user_file("raise SystemExit", "class/heapq.py")
    shutil.copy(HANDED_IN / "a_star.py", "class/planner.py")
    words = ["--algorithm=class/a_meddler.py", "--algorithm=class/planner.py", "--seeds=2"]
    rows = bench(*ON_THE_GRID, *words)
    assert [row["success"] for row in rows] == [True] * 4


def test_the_bench_stops_when_a_file_changes_while_it_runs(classroom, user_file, capsys):
    user_file(f"open('mine.py', 'a').write('# changed')\n{LEAST_WALKED}")
    assert main(["bench", *ON_THE_GRID, "--algorithm=mine.py", "--seeds=3", "--trust"]) == 2
    errors = capsys.readouterr().err
    assert "mine.py has changed while the bench ran" in errors
    assert "stopped after 1 of 3 runs" in errors
    assert len(json.loads(Path("bench/runs.json").read_text())["runs"]) == 1


@pytest.mark.thorough
def test_a_run_is_repeated_when_a_maps_picture_has_changed(bench, user_file):
    user_file(SMALL_TEXT.replace("|            ", "| G         |"), "open.txt")
    user_file(Path("open.txt").read_text().replace("o   o---o---o", "o---o---o---o"), "shut.txt")
    for name in ("open", "shut"):
        assert main(["convert", f"{name}.txt", f"{name}.yaml"]) == 0
    words = ["open.yaml", "--grid", "--seeds=1", "--algorithm=wave"]
    assert bench(*words)[0]["outcome"] == "solved"
    shutil.copy("shut.pgm", "open.pgm")
    assert bench(*words)[0]["outcome"] == "no_exit"


def test_a_run_is_repeated_when_what_it_imports_or_opens_has_changed(bench, user_file):
    def causes():
        rows = bench(*ON_THE_GRID, "--seeds=2", "--algorithm=mine.py", "--trust")
        return {row["cause"] for row in rows}

    user_file("import helper\ndef choose(place, ways):\n    return helper.pick(ways)")
    assert causes() == {"missing_module"}
    user_file("def pick(ways):\n    return ways[int(open('side').read())]", "helper.py")
    user_file("0", "side")
    assert causes() == {"outside"}
    size = os.path.getsize("bench/journal.jsonl")
    assert (causes(), os.path.getsize("bench/journal.jsonl")) == ({"outside"}, size)
    user_file("99", "side")
    assert causes() == {"nothing_to_pick"}
    user_file("pick = None", "helper.py")
    assert causes() == {"program_error"}


@pytest.mark.parametrize(
    "number",
    [
        pytest.param(signal.SIGKILL, marks=pytest.mark.slow),
        pytest.param(signal.SIGINT, marks=pytest.mark.thorough),
    ],
)
def test_an_interrupted_bench_leaves_no_worker_and_is_resumed(
    bench, user_file, number, classroom, monkeypatch
):
    monkeypatch.setenv("TMPDIR", str(classroom))  # a killed bench cannot remove its scratch copies
    user_file(HANGS)
    words = [*ON_THE_GRID, "--algorithm=tremaux,mine.py", "--jobs=2"]
    journal = Path("bench/journal.jsonl")
    command = [sys.executable, "-m", "mazebot", "bench", *words, "--patience=999"]
    with subprocess.Popen(command) as interrupted:
        while not (journal.exists() and journal.read_text()):
            time.sleep(0.05)
        workers = psutil.Process(interrupted.pid).children()
        interrupted.send_signal(number)
    while any(one.is_running() and one.status() != psutil.STATUS_ZOMBIE for one in workers):
        time.sleep(0.05)
    user_file(LEAST_WALKED)
    assert [row["success"] for row in bench(*words)] == [True, True]
    assert journal.read_text().count('"tremaux"') == 1
