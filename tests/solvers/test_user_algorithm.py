"""Tests of a user's algorithm: the same file must work on the grid and on the robot."""

import json
import random

import pytest

import mazebot
from mazebot.cli.main import main
from tests.helpers import CLOSED, EXAMPLE, SMALL

AT_RANDOM = (
    "import random\ndef choose(place, ways):\n    print('hi')\n    return random.choice(ways)"
)


@pytest.fixture
def user_file(tmp_path):
    def saved(text, name="mine.py"):
        (tmp_path / name).write_bytes(text.encode())
        return str(tmp_path / name)

    return saved


def test_the_example_gets_out_on_the_grid_up_stairs_and_on_the_robot():
    for maze in ("island", "g-trap", "hall", "tower"):
        assert mazebot.solve(mazebot.load(maze), EXAMPLE).outcome == "solved"
    result = mazebot.run("comb", EXAMPLE, shape="crooked")
    assert (result.outcome, result.contacts) == ("solved", 0)


def test_it_is_told_the_place_and_each_ways_turn_end_and_marks(user_file, capsys):
    file = user_file(
        "def choose(place, ways):\n"
        "    print(place, [(way.turn, way.to, way.times, way.is_back) for way in ways])\n"
        "    return ways[-1]"
    )
    mazebot.solve(SMALL, file, max_steps=3)
    assert capsys.readouterr().err.splitlines() == [
        "0 [(0, None, 0, False)]",
        "1 [(90, None, 0, False), (180, 0, 1, True)]",
        "0 [(180, 1, 2, True)]",
    ]


def test_its_variables_and_its_random_start_afresh_with_each_run(user_file):
    counting = user_file(
        "calls = []\ndef choose(place, ways):\n    calls.append(1)\n"
        "    assert len(calls) < 4\n    return ways[0]"
    )
    assert [mazebot.solve(CLOSED, counting).steps for _ in range(2)] == [3, 3]
    before, file = random.getstate(), user_file(AT_RANDOM, "dice.py")
    first, again, other = (mazebot.solve(SMALL, file, seed=seed).walk for seed in (1, 1, 2))
    assert first == again != other
    assert random.getstate() == before


def test_what_it_prints_stays_out_of_the_json(user_file, capsys):
    assert main(["solve", "plain", "--algorithm", user_file(AT_RANDOM), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["outcome"] == "solved"


@pytest.mark.parametrize(
    ("body", "outcome", "reason"),
    [
        ("return ways[9]", "fault", "mine.py, line 2: IndexError"),
        ("raise SystemExit(3)", "fault", "mine.py, line 2: SystemExit"),
        ("return [0]", "fault", "not one of the ways"),
        ("return None", "no_exit", "says that there is no way out"),
        ("return ways[-1]", "gave_up", "limit"),
    ],
)
def test_its_mistakes_end_its_run_with_the_cause(user_file, body, outcome, reason):
    solution = mazebot.solve(SMALL, user_file(f"def choose(place, ways):\n    {body}"))
    assert solution.outcome == outcome
    assert reason in solution.reason


def test_a_mistake_stops_the_robot(user_file):
    result = mazebot.run(
        SMALL, user_file("def choose(place, ways):\n    return ways[0] if place < 2 else 1 / 0")
    )
    assert (result.outcome, result.contacts, result.distance > 0.1) == ("fault", 0, True)
    assert "line 2: ZeroDivisionError" in result.reason


@pytest.mark.parametrize(("text", "cause"), [("def choose(:", "line 1"), ("x = 1", "must define")])
def test_a_file_that_cannot_work_is_bad_input(user_file, text, cause):
    with pytest.raises(mazebot.BadInputError, match=cause):
        mazebot.solve(SMALL, user_file(text))


def test_a_file_saved_on_windows_works(user_file):
    file = user_file("\ufeff# é\r\ndef choose(place, ways):\r\n\treturn ways[0]\r\n", "Mine.PY")
    assert mazebot.solve(SMALL, file).outcome == "solved"


def test_a_bag_does_not_get_to_name_the_code_that_is_run(tmp_path):
    mazebot.run(SMALL, EXAMPLE, max_time=4, record=tmp_path / "bag")
    with pytest.raises(mazebot.BadInputError, match="give that file with --algorithm"):
        mazebot.replay(tmp_path / "bag")
    mazebot.assert_replays(tmp_path / "bag", EXAMPLE)
