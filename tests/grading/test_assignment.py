"""An assignment's file: what it may say, what is refused, and the marks that it gives."""

import csv
import json
import re
from pathlib import Path

import pytest

from mazebot.cli.main import main
from mazebot.cli.task import with_task_spelt_out
from mazebot.config.assignment_file import is_assignment
from mazebot.core.errors import BadInputError
from mazebot.grading.assignment import read_assignment
from mazebot.grading.points import Points
from mazebot.grading.request import BenchRequest
from tests.helpers import EXAMPLE, EXAMPLES, HANDED_IN

LANE = "o---o---o---o---o\n| S           G |\no---o---o---o---o\n"
SEALED = "o---o---o\n| S | G |\no---o---o\n"
CLEAN = """\
version: 1
title: Lab 1
answer: drive
max_time: 60
for_time: 20%
tasks:
  - name: Lane
    maze: lane.txt
    start: [0.3, 0.25, 0]
    cell_size: 0.6
    entrance: false
    seed: 4
    points: 2.5
    par_time: 30
  - maze: plain
    grid: true
"""


@pytest.fixture
def saved(classroom, user_file):
    user_file(LANE, "lab/lane.txt")
    user_file(SEALED, "lab/sealed.txt")

    def path(text):
        user_file(text, "lab/lab.yaml")
        return "lab/lab.yaml"

    return path


def marks():
    with open("bench/marks.csv", newline="") as file:
        return {Path(row["entry"]).name: row for row in csv.DictReader(file)}


def test_a_task_has_its_own_options_and_the_shared_ones_that_can_apply(saved):
    lane, plain = read_assignment(saved(CLEAN)).tasks
    assert lane.points == Points(2.5, for_time=0.2, par_time=30)
    assert lane.options == {
        "maze": str(Path("lab/lane.txt")),
        "start": "0.3,0.25,0",
        "cell_size": "0.6",
        "entrance": "false",
        "seeds": "4-4",
        "max_time": "60",
    }
    assert plain == ("plain", Points(), {"maze": "plain", "grid": "true"})


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("\n", "\r\n"),
        ("\n", "\n\n"),
        ("version", "\ufeff# Lab 1\n---\nVersion"),
        ("tasks", "Tasks"),
        ("cell_size", "Cell-Size"),
        ("max_time", "max time"),
        ("20%", "20 %"),
        ("drive", "[Drive]"),
        ("[0.3, 0.25, 0]", "0.3,0.25,0"),
        ("false", "no"),
        ("true", "Yes"),
        ("lane.txt", ".\\lane.txt"),
    ],
)
def test_it_reads_the_same_as_people_type_it(saved, old, new):
    clean = read_assignment(saved(CLEAN))
    assert is_assignment(saved(CLEAN.replace(old, new)))
    assert read_assignment("lab/lab.yaml") == clean


def test_a_ros_map_is_no_assignment(saved):
    assert not is_assignment(saved("image: tasks.pgm\nresolution: 0.05\n"))


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("version: 2\ntasks: [{maze: plain}]", "reads version 1"),
        ("tasks:", "tasks must be a list"),
        ("tasks: [plain]", "expected '- name: value'"),
        ("tasks: [{name: a}]", "line 1: it has no maze"),
        (
            "tasks:\n- maze: plain\n  ponts: 2",
            "line 3: unknown setting 'ponts'; did you mean points",
        ),
        ("tasks: [{maze: plain, algorithm: pledge}]", "unknown setting 'algorithm'"),
        ("tasks: [{maze: plain}, {maze: plain}]", "the name 'plain' is taken"),
        ("tasks: [{maze: plain, name: Points}]", "is taken"),
        ("tasks: [{maze: plain, name: =A1}]", "letters and digits"),
        ("tasks: [{maze: plain, points: -1}]", "points must be"),
        ("tasks: [{maze: plain, for_progress: 0.5}]", "such as 25%"),
        ("tasks: [{maze: plain, for_time: 5%}]", "for_time and par_time together"),
        ("tasks: [{maze: plain, for_time: 60%, par_time: 99, for_progress: 50%}]", "over 100%"),
        ("tasks: [{maze: plain, seed: 1, seeds: 2}]", "not both"),
        ("tasks: [{maze: plain, start: here}]", "task 'plain': start must be"),
        ("tasks: [{maze: plain, backend: webots}]", "unknown backend"),
        ("tasks: [{maze: plain, grid: true, goal: '1,1'}]", "goal is for a robot"),
        (
            "tasks: [{maze: plain, grid: true, par_time: 9, for_time: 9%}]",
            "par_time is for a robot",
        ),
        ("tasks: [{maze: absent.txt}]", "cannot read maze"),
        ("tasks: [{maze: cases}]", "cases needs one kind"),
        ("answer: essay\ntasks: [{maze: plain}]", "unknown answer"),
        ("command: make\ntasks: [{maze: plain}]", "command needs the answer"),
        ("answer: drive\ntasks: [{maze: plain, grid: true}]", "no robot for `drive`"),
        ("tasks: [{maze: sealed.txt, grid: true}]", "cannot be solved"),
        ("tasks: [{maze: sealed.txt}]", "cannot be solved"),
        ("tasks: [{maze: lane.txt, max_time: 5}]", "within its max_time: the way takes 6.8 s"),
        ("tasks: [{maze: lane.txt, par_time: 5, for_time: 9%}]", "within its par_time"),
        ("tasks: [{maze: lane.txt, goal: '0.3,0.25'}]", "starts at the finish"),
    ],
)
def test_a_bad_or_unsolvable_task_is_refused_before_any_marking(saved, capsys, text, error):
    assert main(["bench", saved(text), "--algorithm=pledge"]) == 2
    assert error in capsys.readouterr().err
    assert not Path("bench").exists()


def test_the_cases_and_the_seeds_share_a_tasks_points(saved):
    text = "answer: plan\ngrid: true\npoints: 10\ntasks: [{maze: cases}, {maze: suite, seeds: 4}]"
    jobs = BenchRequest([saved(text)], algorithms=["wave"]).jobs()
    assert [job.points.points for job in jobs] == [2] * 5 + [2.5] * 4
    assert (jobs[0].task_name, jobs[-1].task_name) == ("case-detour", "suite")


def test_a_flag_overrides_every_task(saved):
    path = saved("tasks: [{maze: lane.txt, max_time: 50, robot: burger}]")
    request = BenchRequest([path], {"max_time": "70"}, ["pledge"], lidars=["ideal"])
    (job,) = request.jobs()
    assert (job.options["max_time"], job.lidar) == ("70", "ideal")


def test_a_command_of_another_kind_is_refused(saved):
    with pytest.raises(BadInputError, match="asks for `drive`, not for `mouse`"):
        BenchRequest([saved(CLEAN)], mice=["./mouse"]).jobs()


@pytest.mark.parametrize(
    ("words", "spelt_out"),
    [
        ("run --task LANE --algorithm=mine.py --max-time 9", "run .*lane.txt .*--seed=4 .* 9$"),
        ("watch --task 1 --seed 7", "run .*--seed=7 --cell-size=0.6"),
        ("solve --task 1", "run .* --headless$"),
        ("run --task plain --algorithm=wave", "watch plain --algorithm=wave --seed=0$"),
        ("run --task 2 --headless", "solve plain --seed=0$"),
    ],
)
def test_a_student_runs_or_watches_any_task(saved, words, spelt_out):
    command, *flags = words.split()
    assert re.match(spelt_out, " ".join(with_task_spelt_out([command, saved(CLEAN), *flags])))


@pytest.mark.parametrize(
    ("words", "error"),
    [("lab/lab.yaml --task 3", "has 1: Lane; 2: plain"), ("plain --task 1", "needs an assignment")],
)
def test_a_task_that_is_not_there_is_refused(saved, capsys, words, error):
    saved(CLEAN)
    assert main(["run", *words.split()]) == 2
    assert error in capsys.readouterr().err


@pytest.mark.slow
def test_a_class_gets_points_for_the_way_the_time_and_its_contacts(saved, bench, user_file, capsys):
    drives = {
        "quick": "0.2, 0",
        "slow": "0.1, 0",
        "half": "0.2 * (odom.x < 0.62), 0",
        "bumps": "0.2 if scan.time > 2 else -0.15, 0",
    }
    for name, command in drives.items():
        user_file(f"def drive(scan, odom):\n    return {command}", f"class/{name}.py")
    user_file(Path(EXAMPLE).read_text(), "class/chooses.py")
    task = "maze: lane.txt, max_time: 20, points: 10, par_time: 10, for_time: 40%"
    text = f"answer: drive\nfor_progress: 50%\nper_contact: 10%\ntasks: [{{{task}}}]"
    rows = bench(saved(text), "--algorithm=class")
    table = marks()
    assert table.pop("chooses.py")["per cent"] == "not marked"
    points = {name: float(row["lane"]) for name, row in table.items()}
    expected = {"quick.py": 10, "slow.py": 8.9, "half.py": 2.5, "bumps.py": 9}
    assert points == pytest.approx(expected, abs=0.25)
    assert "asks for `drive`" in Path("bench/report.html").read_text()

    # A student's own run of the task is the one that was marked.
    main(["run", "lab/lab.yaml", "--algorithm=class/slow.py", "--headless", "--json"])
    assert json.loads(capsys.readouterr().out)["sim_time"] == rows[-1]["time"]

    # Other points need no other runs.
    assert main(["bench", saved(text.replace("10,", "30,", 1)), "--algorithm=class"]) == 1
    assert "4 of 5 runs are in bench already" in capsys.readouterr().err
    assert marks()["quick.py"]["points"] == "30"


@pytest.mark.slow
def test_a_hand_in_that_can_no_longer_be_marked_loses_its_old_mark(saved, bench, user_file):
    path = saved("answer: choose\ntasks: [{maze: lane.txt, grid: true}]")
    user_file(Path(EXAMPLE).read_text(), "ada/maze.py")
    bench(path, "--hand-in=ada")
    assert marks()["ada"]["points"] == "1"
    Path("ada/maze.py").rename("ada/maze.pdf")
    bench(path, "--hand-in=ada")
    assert (marks()["ada"]["points"], marks()["ada"]["per cent"]) == ("", "not marked")
    (test,) = json.loads(Path("bench/students/ada/results.json").read_text())["tests"]
    assert (test["score"], "holds no Python file" in test["output"]) == (0, True)


@pytest.mark.slow
def test_a_planner_that_takes_any_route_clearly_fails_by_default(bench, user_file):
    cheapest = (EXAMPLES / "cheapest_first.py").read_text()
    user_file(cheapest, "class/right.py")
    user_file((HANDED_IN / "any_route.py").read_text(), "class/wrong.py")
    bench("--grid", "--algorithm=class")
    assert marks()["right.py"]["per cent"] == "100"
    assert int(marks()["wrong.py"]["per cent"]) < 40
