"""The contract that the record of every algorithm keeps."""

import pickle

import pytest

from mazebot import BadInputError, generate, load, solve, steps
from mazebot.algorithms.compass import COMPASS
from mazebot.algorithms.dead_end_fill import WHAT_IS_LEFT
from mazebot.algorithms.registry import ALGORITHMS, algorithm_named, robot_algorithm_named
from mazebot.algorithms.user.mms.program import MmsProgram
from mazebot.algorithms.user.records import mms_algorithm
from tests.helpers import CLOSED, SMALL

BUILT_IN = [*ALGORITHMS.values(), COMPASS]
MAZES = [load("plain"), load("g-trap"), generate(7, 7, seed=2, braid=1), load("hall")]


@pytest.mark.parametrize("algorithm", BUILT_IN, ids=lambda algorithm: algorithm.name)
class TestEveryAlgorithm:
    def test_it_survives_the_way_to_a_worker(self, algorithm):
        assert pickle.loads(pickle.dumps(algorithm)) == algorithm

    def test_it_applies_each_of_its_rules_and_no_other(self, algorithm):
        applied = set()
        for maze in MAZES:
            for state in steps(maze, algorithm, max_steps=500):
                assert state.rule
                applied.add(state.applied)
            assert state.applied is None
        # Taking what is left is no step: the search has ended by then.
        assert applied - {None} == set(algorithm.rules) - {WHAT_IS_LEFT}

    def test_it_ends_in_a_closed_maze_and_says_why(self, algorithm):
        solution = solve(CLOSED, algorithm, max_steps=1000)
        assert solution.outcome in ("no_exit", "gave_up")
        assert (solution.route, solution.length, solution.cost) == ([], None, None)
        assert solution.reason

    def test_the_seed_matters_exactly_if_it_uses_chance(self, algorithm):
        walks = {tuple(solve(MAZES[2], algorithm, seed=seed).walk) for seed in range(4)}
        assert (len(walks) > 1) == algorithm.uses_chance

    def test_it_walks_unless_it_needs_a_map(self, algorithm):
        assert (next(steps(SMALL, algorithm)).cell is None) == algorithm.needs_map


def test_the_planners_that_count_costs_are_those_that_find_the_cheapest_route():
    for algorithm in BUILT_IN:
        if algorithm.needs_map:
            assert (solve(load("terrain"), algorithm).cost == 19) == algorithm.counts_costs


def test_the_names_and_titles_differ():
    assert len({algorithm.name for algorithm in BUILT_IN}) == len(BUILT_IN)
    assert len({algorithm.title for algorithm in BUILT_IN}) == len(BUILT_IN)


@pytest.mark.parametrize(
    ("typed", "name"), [("Trémaux", "tremaux"), ("A*", "a-star"), ("wall_left", "wall-left")]
)
def test_a_name_may_be_spelt_in_other_ways(typed, name):
    assert algorithm_named(typed) is ALGORITHMS[name]


def test_an_algorithm_that_needs_cells_cannot_drive_a_robot():
    with pytest.raises(BadInputError, match="flood-fill needs cells"):
        robot_algorithm_named("flood-fill")


@pytest.mark.parametrize(
    ("function", "needs_map", "commands_wheels"),
    [
        ("choose(place, ways)", False, False),
        ("plan(maze)", True, False),
        ("drive(scan, odom)", False, True),
    ],
)
def test_a_users_file_has_a_record_too(tmp_path, function, needs_map, commands_wheels):
    path = tmp_path / "mine.py"
    path.write_text(f"def {function}:\n    return None\n")
    algorithm = pickle.loads(pickle.dumps(robot_algorithm_named(str(path))))
    assert (algorithm.name, algorithm.title) == (str(path), "mine.py")
    assert (algorithm.is_users, algorithm.gives_hints) == (True, False)
    assert (algorithm.needs_map, algorithm.commands_wheels) == (needs_map, commands_wheels)
    if commands_wheels:
        with pytest.raises(BadInputError, match="drives by the lidar"):
            solve(SMALL, algorithm)


def test_so_has_a_program_for_mms():
    algorithm = pickle.loads(pickle.dumps(mms_algorithm(MmsProgram("./mouse"))))
    assert (algorithm.title, algorithm.is_users, algorithm.is_mms) == ("./mouse", True, True)
    assert not algorithm.runs_on_robot
