"""Programs for mms. The replies here are those of mms's own code, at its commit 4ed1df4."""

import json

import pytest

from mazebot.algorithms.user.mms.mouse import InvalidCommandError, Mouse
from mazebot.algorithms.user.tracing import Layer
from mazebot.cli.main import main
from mazebot.maze.formats.micromouse import parse
from tests.helpers import EXAMPLES, python

TEXT = """\
o---o---o---o
|           |
o   o---o   o
|     G |   |
o   o   o   o
| S |       |
o---o---o---o
"""
ASK = "def ask(command):\n    print(command, flush=True)\n    return input()\n"
TO_THE_GOAL = "moveForward; turnRight; moveForward"


def replies(commands, strokes=None):
    mouse = Mouse(parse(TEXT), lambda *stroke: strokes.append(stroke))
    return [mouse.answer(command) for command in commands.split("; ")]


@pytest.mark.parametrize(
    ("commands", "last"),
    [
        ("mazeWidth; mazeHeight", "3 3"),
        ("wallFront; wallRight; wallBack; wallLeft; wallFrontLeft", "false true true true true"),
        ("wallFront 4; wallFront 5; wallFront x", "false true false"),
        ("moveForward 0; moveForward x; moveForward 2; moveForward", "crash crash ack crash"),
        ("moveForward 3; getStat total-distance; wallFront", "crash 6 true"),
        ("moveForwardHalf; wallLeft; wallFrontRight; wallFrontLeft", "true false true"),
        ("moveForwardHalf; turnRight45; moveForwardHalf; getStat score", "3.3"),
        ("getStat score; getStat best-run-turns", "2000 -1"),
        (f"{TO_THE_GOAL}; getStat best-run-distance; getStat score", "4 5.5"),
        ("moveForward 2; getStat total-effective-distance", "3"),
        (f"wasReset; ackReset; {TO_THE_GOAL}; getStat score", "22"),
        (f"turnLeft90; turnRight90; {TO_THE_GOAL}; getStat best-run-turns; getStat score", "1 5.7"),
    ],
)
def test_it_replies_as_mms_does(commands, last):
    assert replies(commands)[-len(last.split()) :] == last.split()


@pytest.mark.parametrize(
    "command", ["", "hello", "turnLeft 2", "getStat", "getStat x", "setColor 0 0 z", "setWall 0 0"]
)
def test_what_mms_calls_invalid_is_so(command):
    with pytest.raises(InvalidCommandError):
        replies(command)


def test_it_paints_from_the_bottom_left_and_ignores_what_is_outside():
    commands = (
        "setColor 0 0 G; setText 1 2 a b\tcdefghijk; setWall 0 0 n; setColor 3 0 r; clearAllText"
    )
    assert replies(commands, strokes := []) == [None] * 5
    assert strokes == [
        (Layer.COLOUR, (0, 2), (0, 77, 0)),
        (Layer.LABEL, (1, 0), "a b?cdefgh"),
        (Layer.WALL, frozenset([(0, 2), (0, 1)]), True),
        (Layer.LABEL, None, None),
    ]


@pytest.fixture
def solve(classroom, user_file, capsys):
    def solved(program, *words):
        mouse = python(user_file(ASK + program))
        main(["solve", user_file(TEXT, "maze.txt"), "--mouse", mouse, "--json", *words])
        return json.loads(capsys.readouterr().out)

    return solved


def test_the_run_ends_at_the_goal_unless_it_is_asked_to_go_on(solve):
    program = f"for command in '{TO_THE_GOAL}; ackReset; moveForward'.split('; '): ask(command)"
    assert solve(program)["score"] == 5.5
    result = solve(program, "--go-on")
    assert (result["outcome"], result["score"], result["length"]) == ("solved", 7.2, 2)


@pytest.mark.parametrize(
    ("program", "outcome", "reason"),
    [
        ("assert ask('moveForward 3') == 'ack'", "fault", "AssertionError; crashes into a wall: 1"),
        ("1 / 0", "fault", "status 1: ZeroDivisionError"),
        ("ask('turnLeft')", "fault", "it ended with status 0"),
        ("import time; time.sleep(99)", "fault", "it hung: no command in 2 s; does it flush"),
        ("ask('moveforward')", "fault", "waiting for a reply to 'moveforward'"),
        ("while True: print('wallLeft')", "fault", "commands without moving"),
        ("while True: ask('turnLeft')", "gave_up", "limit of 2000"),
        ("while True: ask('moveForward'), ask('ackReset')", "gave_up", "a loop of 2 moves"),
        ("import os; os.system('sleep 99 >/dev/null 2>&1 &')", "fault", "status 0"),
    ],
)
def test_a_wrong_program_gets_its_outcome_and_leaves_no_process(solve, program, outcome, reason):
    result = solve(program, "--patience=2")
    assert (result["outcome"], reason in result["reason"]) == (outcome, True), result


def test_a_command_that_cannot_run_is_bad_input(capsys):
    assert main(["solve", "island", "--mouse", "no-such-mouse"]) == 2
    assert "cannot run no-such-mouse" in capsys.readouterr().err


@pytest.mark.slow
def test_the_bench_gives_the_example_contest_mazes_and_never_reuses_its_runs(bench, classroom):
    (row,) = bench("--seeds=1", "--mouse", python(EXAMPLES / "depth_first_mouse.py"))
    assert row["success"]
    assert row["mms_score"] < 2000
    assert "watch contest-16x16-" in row["command"]
    assert (classroom / "bench/journal.jsonl").read_text() == ""
