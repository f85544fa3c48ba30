from pathlib import Path

import pytest

from mazebot.cli.main import main
from mazebot.grading.request import BenchRequest
from tests.grading.scores import grid_request


@pytest.mark.parametrize(("text", "seeds"), [("2", [0, 1]), ("5-7", [5, 6, 7]), ("4..4", [4])])
def test_seeds_are_a_count_or_a_range_with_both_ends(text, seeds):
    assert [job.seed for job in grid_request(["plain"], ["wave"], text).jobs()] == seeds


def test_an_algorithm_is_a_name_or_a_list_or_a_folder_and_runs_once(classroom, user_file):
    for name in ("class/bo.py", "class/ada.py", "class/.hidden.py", "class/notes.txt", "a,b.py"):
        user_file("raise SystemExit", name)
    request = grid_request(["plain"], ["wave, class", "a,b.py", "wave"], "1")
    names = [Path(job.algorithm).name for job in request.jobs()]
    assert names == ["wave", "ada.py", "bo.py", "a,b.py"]


def test_every_job_of_a_second_run_is_one():
    jobs = BenchRequest(["suite"], {"seeds": "2"}, ["explorer"], second_run=True).jobs()
    assert [job.is_second_run for job in jobs] == [True, True]


@pytest.mark.parametrize(
    ("words", "error"),
    [
        ("--seeds 9-3", "seeds must be"),
        ("--seeds many", "seeds must be"),
        ("--seeds 999999999999", "number of runs"),
        ("--jobs 0", "jobs must be"),
        ("--algorithm flood-fill", "needs cells"),
        ("--algorithm guess --grid", "unknown algorithm"),
        ("--algorithm absent.py", "no such file"),
        ("--algorithm .", "holds no Python file"),
        ("--robot roomba", "unknown robot"),
        ("--lidar eyes", "unknown lidar"),
        ("--grid --lidar ideal", "no lidar"),
        ("absent.txt", "cannot read maze"),
        ("absent.txt --grid", "cannot read maze"),
        ("-o small.txt", "cannot write"),
        ("--grid --node x", "for a robot"),
        ("--second-run --backend ros", "needs --backend sim"),
        ("--mouse x --robot burger", "nor has a mouse"),
        ("cases --mouse x", "no cases for a mouse"),
        ("--patience 0", "patience must be"),
        ("--max-time soon", "max_time"),
    ],
)
def test_bad_input_is_refused_before_any_run(classroom, capsys, words, error):
    assert main(["bench", *words.split()]) == 2
    assert error in capsys.readouterr().err
    assert not (classroom / "bench").exists()


@pytest.mark.parametrize(("algorithm", "has_cases"), [("pledge", False), ("mine.py", True)])
def test_a_users_code_gets_the_cases_unless_mazes_are_named(
    classroom, user_file, algorithm, has_cases
):
    user_file("def choose(place, ways): pass")
    jobs = grid_request([], [algorithm]).jobs()
    assert any(job.case for job in jobs) is has_cases
    assert jobs[-1].suite
