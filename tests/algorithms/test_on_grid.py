import csv
import subprocess
import sys
from functools import partial

import numpy as np
import pytest

from mazebot import BadInputError, generate, load, solve, steps
from mazebot.algorithms import flood_fill
from mazebot.algorithms.compass import COMPASS
from mazebot.core.outcome import Cause
from mazebot.maze.cells.grid import Maze, Turn
from mazebot.maze.cells.tower import Tower
from tests.helpers import CLOSED, HEADING_ONLY_PLEDGE, SMALL

TRAPS = ["g-trap", "spiral"]


@pytest.mark.parametrize("trap", TRAPS)
def test_pledge_gets_out_of_a_trap_that_holds_the_wall_followers(trap):
    maze = load(trap)
    assert solve(maze, "pledge").outcome == "solved"
    for follower in ("wall-left", "wall-right"):
        solution = solve(maze, follower)
        assert (solution.outcome, solution.reason) == ("gave_up", "it is circling an island")


@pytest.mark.parametrize("trap", TRAPS)
def test_letting_go_on_the_heading_alone_circles_in_the_trap_for_ever(trap):
    maze = load(trap)
    walker = HEADING_ONLY_PLEDGE.walker(maze.start, maze.start_heading, Turn.RIGHT)
    states = set()
    while (state := (walker.cell, walker.heading, walker.following)) not in states:
        states.add(state)
        assert walker.cell not in maze.exits()
        assert walker.verdict is None
        walker.step(partial(maze.is_open, walker.cell))


def test_pledge_turns_left_at_a_wall_and_its_mirror_turns_right():
    maze = load("g-trap")
    assert solve(maze, "pledge").walk[2:4] == [(3, 2), (2, 2)]
    assert solve(maze, "pledge-left").walk[2:4] == [(3, 2), (4, 2)]


@pytest.mark.parametrize(("algorithm", "column"), [("wall-left", 0), ("wall-right", 2)])
def test_in_a_tower_a_wall_follower_tries_the_side_of_its_hand_first(algorithm, column):
    floor = Maze(np.zeros((4, 3), bool), np.zeros((3, 4), bool), (0, 0))
    tower = Tower((floor, floor), np.zeros((2, 3, 3), bool), (1, 1, 0), frozenset([(0, 0, 1)]))
    assert solve(tower, algorithm).walk[1] == (column, 1, 0)


def test_start_and_goal_override_the_file():
    solution = solve(SMALL, "Trémaux", start=(0, 2), goal=(0, 0))
    assert (solution.route, solution.length) == ([(0, 2), (0, 1), (0, 0)], 2)


def test_the_seed_decides_tremauxs_choices():
    maze = generate(10, 10, braid=1)
    first, again, other = (solve(maze, seed=seed).walk for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.slow
def test_the_algorithms_agree_with_an_independent_search_on_every_contest_maze(contest_mazes):
    with (contest_mazes / "expected.csv").open() as file:
        expected = {row["file"]: row["shortest_moves"] for row in csv.DictReader(file)}
    assert len(expected) > 100
    for name, shortest in expected.items():
        maze = load(contest_mazes / name)
        if shortest == "unmarked":
            assert "start" in maze.assumed, name
            continue
        for planner in ("wave", "a-star", "dijkstra", "dead-end-fill"):
            solution = solve(maze, planner)
            assert str(solution.length or solution.outcome) == shortest, (name, planner)
        for walker in ("tremaux", "ball-of-string", "flood-fill"):
            outcome = solve(maze, walker).outcome
            assert outcome == ("no_exit" if shortest == "no_exit" else "solved"), (name, walker)


@pytest.mark.parametrize(
    ("algorithm", "shown"),
    [
        ("pledge", "counter"),
        ("tremaux", "marks"),
        ("ball-of-string", "string"),
        ("ball-of-string", "turbo"),
        ("flood-fill", "numbers"),
        ("dead-end-fill", "filled"),
        ("wave", "numbers"),
        ("a-star", "frontier"),
        ("dijkstra", "frontier"),
    ],
)
def test_stepping_shows_the_state_and_ends_with_the_solution(algorithm, shown):
    maze = load("plain")
    seen = [(s.rule, bool(getattr(s, shown)), s.solution) for s in steps(maze, algorithm)]
    rules, had_state, solutions = zip(*seen, strict=True)
    assert all(rules)
    assert any(had_state[:-1])
    assert solutions == (None,) * (len(seen) - 1) + (solve(maze, algorithm),)


def test_a_star_settles_only_the_route_in_a_hall_where_dijkstra_floods_it():
    *_, guided = steps(load("hall"), "a-star")
    *_, blind = steps(load("hall"), "dijkstra")
    assert list(guided.numbers) == guided.solution.route
    assert len(blind.numbers) > 20


def test_flood_fill_gives_up_when_it_has_flooded_too_much(monkeypatch):
    monkeypatch.setattr(flood_fill, "MAX_FLOODED_CELLS", 200)
    assert solve(load("island"), "flood-fill").cause is Cause.TOO_LARGE


def test_the_default_algorithm_suits_the_maze():
    assert solve(load("hall")) == solve(load("hall"), "tremaux")
    assert (solve(load("terrain")).cost, solve(load("terrain"), "wave").cost) == (19, 44)
    assert solve(load("metro"), start="zoo", goal="HARBOUR ").cost == 14


@pytest.mark.parametrize(
    ("maze", "options", "cause"),
    [
        ("tower", {"algorithm": "pledge"}, "one level only"),
        ("tower", {"algorithm": "flood-fill"}, "one level only"),
        ("tower", {"start": (0, 0)}, "COLUMN,ROW,LEVEL"),
        ("tower", {"goal": (0, 0, 2)}, "level must be from 0 to 1"),
        ("metro", {"algorithm": "tremaux"}, "needs a planner"),
        ("metro", {"start": "Harbor"}, "did you mean 'Harbour'"),
        ("metro", {"diagonal": True}, "diagonal moves need cells"),
        ("hall", {"algorithm": "tremaux", "diagonal": True}, "a planner"),
        ("hall", {"start": "north"}, "whole numbers"),
        ("hall", {"max_steps": -1}, "max_steps"),
        ("hall", {"direction": "up"}, "unknown direction"),
        ("terrain", {"goal": (5, 5)}, "inside a wall"),
    ],
)
def test_what_cannot_be_done_is_refused_before_the_first_step(maze, options, cause):
    for function in (solve, steps):
        with pytest.raises(BadInputError, match=cause):
            function(load(maze), **options)


@pytest.mark.parametrize(
    ("maze", "algorithm", "options", "cause"),
    [
        ("plain", "tremaux", {}, Cause.OUTSIDE),
        ("plain", "wave", {"goal": (0, 0)}, Cause.REACHED_GOAL),
        ("plain", "tremaux", {"max_steps": 1}, Cause.OUT_OF_MOVES),
        ("g-trap", "wall-left", {}, Cause.LOOPING),
        ("g-trap", COMPASS, {}, Cause.LOOPING),
        ("hall", "wall-left", {"start": (0, 0), "goal": (2, 2)}, Cause.GOAL_NOT_FOUND),
        (CLOSED, "pledge", {}, Cause.ENCLOSED),
        (CLOSED, "tremaux", {}, Cause.SEARCHED_EVERYWHERE),
        (CLOSED, "wave", {}, Cause.NO_ROUTE),
    ],
)
def test_a_solution_shows_its_cause(maze, algorithm, options, cause):
    solution = solve(load(maze) if isinstance(maze, str) else maze, algorithm, **options)
    assert solution.cause is cause
    assert f"({cause})" in repr(solution)


@pytest.mark.slow
def test_a_walker_does_not_load_scipy():
    code = (
        "import sys, mazebot; mazebot.solve(mazebot.load('plain')); "
        "sys.exit('scipy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.slow
def test_with_patience_a_users_file_cannot_end_the_callers_process(tmp_path):
    path = tmp_path / "mine.py"
    path.write_text("import os\ndef choose(place, ways):\n    os._exit(3)\n")
    assert solve(SMALL, str(path), patience=30).cause is Cause.PROGRAM_ENDED
