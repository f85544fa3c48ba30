"""The workshop's puzzles, the runs of their cards, and the Python that is saved."""

import random
from collections import Counter
from itertools import pairwise

import pytest

import mazebot
from mazebot.play.workshop.card_run import CardRun, Ending
from mazebot.play.workshop.cards import CARDS, program_of
from mazebot.play.workshop.export import python_of
from mazebot.play.workshop.puzzles import puzzles

PLEDGE = program_of("zero-ahead zero-turn right ahead turn-left")
TREMAUX = program_of("old-chalk unmarked once")
PUZZLES = {puzzle.name.partition("/")[2]: puzzle for puzzle in puzzles()}

# For each puzzle, a program with the fewest cards and one with the fewest moves.
BEST = {
    "first-step": ["ahead"],
    "bend": ["ahead turn-right"],
    "winding": ["left turn-right", "ahead left turn-right"],
    "right-hand": ["left ahead right back"],
    "three-cards": ["left turn-right", "left ahead turn-right"],
    "two-cards": ["right turn-left"],
    "compass": ["north-turn right ahead turn-left", "north-ahead north-turn right ahead turn-left"],
    "pledge": ["zero-turn right turn-left", "zero-ahead zero-turn right ahead turn-left"],
    "chalk": ["unmarked once"],
    "tremaux": ["unmarked old-chalk once"],
    "robot": ["zero-turn right turn-left", "zero-ahead zero-turn right ahead turn-left"],
}


def runs_of(puzzle, program):
    assert set(program) <= set(puzzle.hand)
    assert len(program) <= puzzle.slots
    return [CardRun(maze, program).finish() for maze in puzzle.mazes]


def solved(runs):
    return sum(run.ending is Ending.OUT for run in runs)


@pytest.fixture
def saved(tmp_path):
    def save(program):
        (path := tmp_path / "cards.py").write_text(python_of(program), encoding="utf-8")
        return str(path)

    return save


@pytest.mark.parametrize("name", PUZZLES)
def test_its_solution_wins_the_tempting_ones_fail_and_the_best_known_can_be_matched(name):
    puzzle = PUZZLES[name]
    assert solved(runs_of(puzzle, puzzle.solution)) == 30
    for program in puzzle.tempting:
        assert solved(runs_of(puzzle, program)) < 30
    shortest, fastest = (program_of(BEST[name][n]) for n in (0, -1))
    assert solved(runs_of(puzzle, shortest)) == solved(runs := runs_of(puzzle, fastest)) == 30
    assert (len(shortest), sum(run.moves for run in runs)) == puzzle.best


def test_a_compass_without_the_counter_and_chalk_without_turning_back_are_among_them():
    assert PUZZLES["compass"].solution in PUZZLES["pledge"].tempting
    assert PUZZLES["chalk"].solution in PUZZLES["tremaux"].tempting
    assert (PUZZLES["pledge"].solution, PUZZLES["tremaux"].solution) == (PLEDGE, TREMAUX)


def test_the_cards_walk_as_pledge_does_and_as_tremaux_must():
    for seed in range(20):
        maze = mazebot.generate(8, 7, seed=seed, braid=0.8)
        assert CardRun(maze, PLEDGE).finish().walk == mazebot.solve(maze, "pledge").walk
        run = CardRun(maze, TREMAUX).finish()
        passages = Counter(map(frozenset, pairwise(run.walk)))
        assert (run.ending, max(passages.values()) <= 2) == (Ending.OUT, True)


def test_any_program_ends_and_its_saved_file_does_the_same(saved):
    rng = random.Random(1)
    endings = set()
    for seed in range(100):
        program = tuple(rng.sample([*CARDS.values()], rng.randint(1, 6)))
        maze = mazebot.generate(5, 5, seed=seed, braid=0.7)
        run = CardRun(maze, program).finish()
        solution = mazebot.solve(maze, saved(program), max_steps=run.moves + 300)
        assert solution.walk[: run.moves + 1] == run.walk
        assert (solution.outcome == "solved") == (run.ending is Ending.OUT), seed
        assert (solution.outcome == "gave_up") == (run.ending is Ending.LOOPS), seed
        assert solution.outcome != "no_exit"
        endings.add(run.ending)
    assert endings == set(Ending)


def test_saved_tremaux_says_that_a_closed_maze_has_no_way_out(saved):
    maze = mazebot.generate(5, 5, seed=1, braid=0.5)
    for piece in maze.rim():
        maze.add_wall(*piece)
    assert mazebot.solve(maze, saved(TREMAUX)).outcome == "no_exit"
