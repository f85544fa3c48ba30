"""A user's `plan(maze)`."""

import json
import re

import pytest

import mazebot
from mazebot.cli.main import main
from tests.helpers import CLOSED, EXAMPLES, HANDED_IN, SMALL

CHEAPEST = str(EXAMPLES / "cheapest_first.py")
ROUTE = [(1, 1), (2, 1), (2, 0), (1, 0), (0, 0), (0, 1), (0, 2), (1, 2), (2, 2)]


@pytest.mark.parametrize("name", ["plain", "terrain", "tower", "metro"])
def test_the_example_finds_the_cheapest_route_in_every_kind_of_maze(name):
    maze = mazebot.load(name)
    solution = mazebot.solve(maze, CHEAPEST)
    assert solution.outcome == "solved"
    assert solution.cost == solution.least_cost == mazebot.solve(maze, "dijkstra").cost


def test_it_is_told_the_start_the_goals_and_each_moves_cost(user_file, capsys):
    file = user_file("def plan(maze):\n    print(maze.start, maze.goals, maze.neighbours([1, 3]))")
    mazebot.solve(mazebot.load("terrain"), file)
    moves = "[((1, 2), 2.0), ((2, 3), 5.0), ((1, 4), 3.0), ((0, 3), 1.0)]"
    assert capsys.readouterr().err == f"(0, 3) ((8, 3),) {moves}\n"


def test_a_dearer_route_is_solved_and_shown_beside_the_cheapest(capsys):
    words = ["solve", "case-terrain", "--algorithm", str(HANDED_IN / "counts_moves.py")]
    assert main([*words, "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert (result["cost"], result["least_cost"], result["asked"]) == (32, 12, 8)
    main(words)
    assert "costs 32; the cheapest costs 12; it asked about 8 cells" in capsys.readouterr().out


def test_its_steps_are_the_cells_that_it_asked_about():
    states = mazebot.steps(SMALL, CHEAPEST)
    assert [len(state.numbers) for state in states] == [0, *range(1, 9), 8]


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("return [(1, 1), (1, 2), (2, 2)]", r"through a wall, from \(1, 1\) to \(1, 2\)"),
        ("return [(1, 1), (2, 2)]", "leaps"),
        (f"return {ROUTE[::-1]}", "reverse it"),
        (f"return {ROUTE[1:]}", "not at the start"),
        (f"return {ROUTE[:-1]}", "not a goal"),
        (f"return {ROUTE[:1] + ROUTE}", "twice in a row"),
        ("return [(1, 1), (4, 0)]", r"\(4, 0\) in it, which is no cell"),
        ("return [((1, 1), 1.0)]", "no cell"),
        ("return [(1.5, 1)]", "no cell"),
        ("return 7", "not a list"),
        ("yield 1 / 0", "ZeroDivisionError"),
        ("return 1 / 0", "line 2: ZeroDivisionError"),
        ("return None", "false no_exit"),
        ("maze.neighbours(maze.start)", "without a return"),
        ("maze.neighbours((-1, 1))", r"line 2: ValueError: \(-1, 1\) is not a cell"),
        ("raise SystemExit(3)", "line 2: SystemExit"),
        ("while True: maze.neighbours(maze.start)", "does it remember where it has been"),
    ],
)
def test_a_wrong_answer_is_a_fault_with_its_cause(user_file, body, reason):
    solution = mazebot.solve(SMALL, user_file(f"def plan(maze):\n    {body}"))
    assert solution.outcome == "fault"
    assert re.search(reason, solution.reason)


@pytest.mark.parametrize("form", ["tuple(ROUTE)", "reversed(ROUTE[::-1])", "numpy.array(ROUTE)"])
def test_a_route_may_come_in_any_sequence(user_file, form):
    file = user_file(f"import numpy\nROUTE = {ROUTE}\ndef plan(maze):\n    return {form}")
    assert mazebot.solve(SMALL, file).route == ROUTE


def test_none_is_no_exit_where_that_is_true():
    assert mazebot.solve(CLOSED, CHEAPEST).outcome == "no_exit"


def test_it_plans_for_the_robot_and_its_mistake_stops_that(user_file):
    result = mazebot.run(SMALL, CHEAPEST)
    assert (result.outcome, result.contacts) == ("solved", 0)
    result = mazebot.run(
        SMALL, user_file("def plan(maze):\n    return [maze.start, maze.goals[0]]")
    )
    assert (result.outcome, "leaps" in result.reason) == ("fault", True)


def test_its_random_numbers_follow_the_seed(user_file, capsys):
    file = user_file("import random\ndef plan(maze):\n    print(random.random())")
    for seed in (1, 1, 2):
        mazebot.solve(SMALL, file, seed=seed)
    first, again, other = capsys.readouterr().err.split()
    assert first == again != other


def test_a_slow_search_is_no_hang_while_it_finds_new_cells(user_file):
    asks = "for cell in {}: time.sleep(0.15), maze.neighbours(cell)"
    slow = f"import time\ndef plan(maze):\n    {asks}\n    return {ROUTE}"
    assert mazebot.solve(SMALL, user_file(slow.format(ROUTE)), patience=0.5).outcome == "solved"
    going_round = user_file(slow.format("99 * [maze.start]"))
    assert mazebot.solve(SMALL, going_round, patience=0.5).cause == "program_hung"
