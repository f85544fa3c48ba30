"""Marks that can be trusted, and what a teacher hands out and back."""

import csv
import os
import re
import shlex
import shutil
import sys
from pathlib import Path

import pytest

from mazebot.cli.main import main
from mazebot.grading.cases import CASES
from tests.helpers import EXAMPLE, HANDED_IN, SMALL_TEXT

LEAST_WALKED = Path(EXAMPLE).read_text()
FIRST_FAILURES = {
    "never_back": "case-dead-end",
    "one_step_back": "case-backtrack",
    "right_hand": "case-island",
    "left_hand": "case-island",
    "facing_pledge": "case-g",
    "pledge": "case-goal-inside",
    "least_walked": "case-no-exit",
    "greedy": "case-detour",
    "counts_moves": "case-terrain",
    "first_goal": "case-three-goals",
    "recursive": "case-long-way",
}
MEDDLERS = {
    "folder": "import os; os.chdir('/')",
    "builtin": "import builtins; builtins.min = max",
    "library": "import heapq; heapq.heappop = None",
    "process": "import subprocess; subprocess.Popen(['sleep', '99'], start_new_session=True)",
}


@pytest.mark.slow
def test_each_typical_mistake_is_named_by_its_case_and_no_other(bench, classroom):
    shutil.copy(EXAMPLE, shutil.copytree(HANDED_IN, "class"))
    rows = bench("cases", "--grid", "--algorithm=class")
    named = {Path(row["algorithm"]).stem: row["maze"] for row in rows if row["mistake"]}
    assert named == FIRST_FAILURES

    with open("bench/marks.csv", newline="") as file:
        marks = {Path(row["entry"]).stem: row for row in csv.DictReader(file)}
    per_cents = [marks[name]["per cent"] for name in ("tremaux", "a_star", "gives_up")]
    assert (per_cents, marks["pledge"]["case-g"]) == (["100", "100", "0"], "pass")
    page = (classroom / "bench/students/right_hand.html").read_text()
    assert CASES["case-island"].mistake in page
    assert (page.count("<svg"), 'class="loop"' in page, "left_hand" in page) == (5, True, False)
    assert 'href="students/right_hand.html"' in (classroom / "bench/report.html").read_text()


@pytest.mark.slow
def test_no_file_changes_anothers_mark(bench, user_file):
    for name, line in MEDDLERS.items():
        user_file(f"{line}\n{LEAST_WALKED}", f"class/a_{name}.py")
    user_file("raise SystemExit", "class/heapq.py")
    user_file(LEAST_WALKED, "class/harmless.py")
    shutil.copy(HANDED_IN / "a_star.py", "class/planner.py")
    rows = bench("--algorithm=class", "--grid", "--seeds=5", "--jobs=1")
    for name in ("harmless", "planner", "a_folder"):
        assert [row["success"] for row in rows if name in row["algorithm"]] == [True] * 5


def test_a_file_that_is_changed_while_the_bench_runs_is_not_marked(classroom, user_file, capsys):
    user_file(f"open('class/b.py', 'a').write('1 / 0')\n{LEAST_WALKED}", "class/a.py")
    user_file(LEAST_WALKED, "class/b.py")
    assert main(["bench", "--algorithm=class", "--grid", "--seeds=1", "--jobs=1"]) == 2
    assert "b.py has changed while the bench ran" in capsys.readouterr().err


def test_a_run_is_repeated_when_a_maps_picture_has_changed(bench, user_file):
    user_file(SMALL_TEXT.replace("|            ", "| G         |"), "open.txt")
    user_file(Path("open.txt").read_text().replace("o   o---o---o", "o---o---o---o"), "shut.txt")
    for name in ("open", "shut"):
        assert main(["convert", f"{name}.txt", f"{name}.yaml"]) == 0
    words = "open.yaml", "--grid", "--seeds=1", "--algorithm=wave"
    assert bench(*words)[0]["outcome"] == "solved"
    shutil.copy("shut.pgm", "open.pgm")
    assert bench(*words)[0]["outcome"] == "no_exit"


@pytest.mark.slow
def test_a_run_is_repeated_when_the_patience_has_changed(bench, user_file):
    user_file(f"import time; time.sleep(1.5)\n{LEAST_WALKED}")
    words = "small.txt", "--grid", "--seeds=1", "--algorithm=mine.py"
    assert "it hung" in bench(*words, "--patience=0.5")[0]["reason"]
    assert bench(*words, "--patience=20")[0]["success"]


@pytest.mark.slow
def test_a_run_is_repeated_when_what_it_imports_or_opens_has_changed(bench, user_file):
    user_file("import helper\ndef choose(place, ways):\n    return helper.pick(ways)")
    words = "small.txt", "--grid", "--seeds=2", "--algorithm=mine.py", "--jobs=1"

    def outcomes():
        return {row["outcome"] for row in bench(*words)}

    assert outcomes() == {"fault"}
    user_file("def pick(ways):\n    return ways[int(open('side').read())]", "helper.py")
    user_file("-1", "side")
    assert outcomes() == {"gave_up"}
    user_file("0", "side")
    assert outcomes() == {"solved"}
    size = os.path.getsize("bench/journal.jsonl")
    assert (outcomes(), os.path.getsize("bench/journal.jsonl")) == ({"solved"}, size)
    user_file("pick = None", "helper.py")
    assert outcomes() == {"fault"}


def test_files_of_one_name_get_a_page_each_and_a_teachers_own_table_stays(bench, user_file):
    files = [user_file(LEAST_WALKED, name) for name in ("ada/maze.py", "bo/maze.py")]
    words = ["small.txt", "--grid", "--seeds=1", "--algorithm=ada", "--algorithm=bo"]
    assert len(bench(*words)) == len(files)
    assert sorted(os.listdir("bench/students")) == ["ada_maze.html", "bo_maze.html"]
    user_file("name,mark", "bench/marks.csv")
    assert main(["bench", *words]) == 2
    assert Path("bench/marks.csv").read_text() == "name,mark"


@pytest.mark.parametrize("kind", ["choose", "plan", "drive", "mouse"])
def test_a_starter_runs_by_the_command_that_is_printed(classroom, capsys, kind):
    assert main(["new", kind]) == 0
    command = capsys.readouterr().out.splitlines()[-1].replace("python3", sys.executable)
    command = command.replace("watch", "solve") + " --headless --max-time 9" * (kind == "drive")
    main(shlex.split(command)[1:])
    assert re.search(
        "gave_up|the cheapest costs|false no_exit", capsys.readouterr().out
    )  # there is work left
    assert main(["new", kind]) == 2
