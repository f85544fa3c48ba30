"""Tests of a user's algorithm: the same file must work on the grid and on the robot."""

import random

import pytest

import mazebot
from tests.helpers import CLOSED, EXAMPLE, HANDED_IN, SMALL

AT_RANDOM = (
    "import random\ndef choose(place, ways):\n    print('hi')\n    return random.choice(ways)"
)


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
    before = random.getstate()
    file = user_file(AT_RANDOM, "dice.py")
    first, again, other = (mazebot.solve(SMALL, file, seed=seed).walk for seed in (1, 1, 2))
    assert first == again != other
    assert random.getstate() == before


@pytest.mark.parametrize(
    ("body", "outcome", "reason"),
    [
        ("return ways[9]", "fault", "mine.py, line 2: IndexError"),
        ("raise SystemExit(3)", "fault", "mine.py, line 2: SystemExit"),
        ("return [0]", "fault", "not one of the ways"),
        ("return None", "no_exit", "says that there is no way out"),
        ("return None", "no_exit", "but there is one"),
        ("ways[0]", "fault", "choose came to its end without a return"),
        ("return ways[-1]", "gave_up", "limit"),
        ("return ways[-1]", "gave_up", "repeats a loop of 2 moves"),
        ("return choose.__dict__.setdefault('w', ways[0])", "fault", "from an earlier call"),
        ("import mazebot; mazebot.colour(0, 'gren')", "fault", "did you mean green"),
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


def test_a_file_saved_on_windows_works(user_file):
    file = user_file("\ufeff# é\r\ndef choose(place, ways):\r\n\treturn ways[0]\r\n", "Mine.PY")
    assert mazebot.solve(SMALL, file).outcome == "solved"


def test_a_bag_does_not_get_to_name_the_code_that_is_run(tmp_path):
    mazebot.run(SMALL, EXAMPLE, max_time=4, record=tmp_path / "bag")
    with pytest.raises(mazebot.BadInputError, match="give that file with --algorithm"):
        mazebot.replay(tmp_path / "bag")
    mazebot.assert_replays(tmp_path / "bag", EXAMPLE)


def test_falling_off_the_end_is_no_exit_once_it_has_been_everywhere(user_file):
    text = HANDED_IN.joinpath("tremaux.py").read_text().replace("return min(", "way = min(")
    file = user_file(f"{text}    if way:\n        return way")
    solution = mazebot.solve(CLOSED, file)
    assert (solution.outcome, "but there is one" in solution.reason) == ("no_exit", False)


def test_a_loop_is_not_cut_short_while_chance_may_end_it_or_with_a_limit_of_ones_own(user_file):
    late = "calls = []\ndef choose(place, ways):\n    calls.append({})\n"
    late += "    return ways[0 if len(calls) > 3000 else -1]"
    assert mazebot.solve(CLOSED, user_file(late.format(1))).steps == 1023
    assert mazebot.solve(SMALL, user_file(late.format(1)), max_steps=4000).outcome == "solved"
    for module in ("random", "numpy.random"):
        at_random = user_file(f"import {module}\n" + late.format(f"{module}.random()"))
        assert mazebot.solve(mazebot.load("plain"), at_random).outcome == "solved"
