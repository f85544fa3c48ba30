"""The runs of a program of cards, its code, and the Python that is saved."""

import json
import random
import subprocess
import sys
from collections import Counter
from itertools import pairwise

import pytest

import mazebot
from mazebot.algorithms.user.offered_ways import UserWay
from mazebot.core import short_code
from mazebot.play.workshop.card_chooser import LOOPS, NO_CARD_FITS, SPINS, algorithm_of
from mazebot.play.workshop.card_run import ARRIVED, TOO_SLOW, CardRun
from mazebot.play.workshop.cards import CARDS, code_of_program, program_of, program_of_code
from mazebot.play.workshop.export import python_of
from mazebot.play.workshop.program_draft import ProgramDraft
from mazebot.play.workshop.senses import AHEAD, BACK, LEFT, RIGHT, Senses
from mazebot.runs.make_run import RunRequest, make_run
from mazebot.sim.run_settings import RunSettings

PLEDGE = program_of("zero-ahead zero-turn right ahead left back")
TREMAUX = program_of("old-chalk unmarked once")


@pytest.fixture
def saved(tmp_path):
    def save(program):
        (path := tmp_path / "cards.py").write_text(python_of(program), encoding="utf-8")
        return str(path)

    return save


def at_a_place_with(*turns):
    me = Senses()
    me.arrive(0, [UserWay(turn, None, 0, turn == 180) for turn in turns])
    return me


def test_the_cards_walk_as_pledge_does_and_as_tremaux_must():
    for seed in range(20):
        maze = mazebot.generate(8, 7, seed=seed, braid=0.8)
        assert CardRun(maze, PLEDGE).finish().walk == mazebot.solve(maze, "pledge").walk
        run = CardRun(maze, TREMAUX).finish()
        passages = Counter(map(frozenset, pairwise(run.walk)))
        assert (run.verdict, max(passages.values()) <= 2) == (ARRIVED, True)


def test_any_program_ends_and_its_saved_file_and_its_code_do_the_same(saved):
    rng = random.Random(1)
    verdicts = set()
    for seed in range(100):
        program = tuple(rng.sample([*CARDS.values()], rng.randint(1, 6)))
        maze = mazebot.generate(5, 5, seed=seed, braid=0.7)
        maze = maze.between(goal=(4, 0)) if seed % 2 else maze
        run = CardRun(maze, program).finish()
        solution = mazebot.solve(maze, saved(program), max_steps=run.moves + 300)
        assert solution.walk[: run.moves + 1] == run.walk
        assert (solution.outcome == "solved") == (run.verdict is ARRIVED), seed
        assert (solution.outcome == "gave_up") == (run.verdict is LOOPS), seed
        assert solution.outcome != "no_exit"
        assert program_of_code(code_of_program(program)) == program
        verdicts.add(run.verdict)
    assert verdicts == {ARRIVED, LOOPS, SPINS, NO_CARD_FITS}


def test_a_clock_allows_just_so_many_moves():
    maze = mazebot.load("plain")
    moves = CardRun(maze, TREMAUX).finish().moves
    verdicts = [CardRun(maze, TREMAUX, clock).finish().verdict for clock in (moves, moves - 1)]
    assert verdicts == [ARRIVED, TOO_SLOW]


def test_the_card_for_the_ring_crosses_a_hall_directly():
    maze = mazebot.load("blank-9x9-0-0").between((0, 8), (6, 3))
    assert CardRun(maze, program_of("towards")).finish().moves == 11


def test_a_code_of_version_1_stays_the_same_program_and_a_newer_card_is_named():
    assert program_of_code("cards1-Q8WQ-A1X") == program_of("old-chalk towards unmarked once")
    with pytest.raises(mazebot.BadInputError, match="newer"):
        program_of_code(short_code.encode("cards", 31))


def test_tremaux_says_that_a_closed_maze_has_no_way_out(saved):
    maze = mazebot.generate(5, 5, seed=1, braid=0.5)
    maze.close_outer_wall()
    for algorithm in (saved(TREMAUX), algorithm_of(TREMAUX)):
        assert mazebot.solve(maze, algorithm).outcome == "no_exit"


def test_a_saved_program_has_its_cards_words_on_top():
    text = python_of(PLEDGE)
    top = text[: text.index("def choose")]
    assert "    elif me.is_open(RIGHT):  # If open on the right:\n        me.step(RIGHT)" in top
    assert all(card.when in top and card.then in top for card in PLEDGE)


def test_a_sharp_bend_is_a_side_and_only_the_way_that_it_came_is_behind():
    me = at_a_place_with(160, 180)
    me.step(LEFT)
    assert me.taken.turn == 160
    assert not at_a_place_with(-160, 160, 180).is_open(AHEAD)
    assert at_a_place_with(170).is_open(BACK)  # at the start


@pytest.mark.parametrize(("hand", "turn"), [(RIGHT, -30), (LEFT, 30)])
def test_of_two_ways_on_one_side_it_takes_the_one_by_its_hand(hand, turn):
    me = at_a_place_with(-30, 30, 180)
    assert not me.is_open(hand)
    me.step(AHEAD)
    assert me.taken.turn == turn


def test_a_draft_orders_its_cards_and_undoes_each_change():
    ahead, right, left = hand = program_of("ahead right left")
    draft = ProgramDraft((ahead,), hand)
    draft.place(left, 9)
    draft.place(left, 9)
    draft.place(left, -1)
    draft.remove(ahead)
    assert (draft.program, draft.spare) == ((left,), (ahead, right))
    history = []
    for change in (*[draft.undo] * 4, draft.redo):
        change()
        history.append(draft.program)
    assert history == [(left, ahead), (ahead, left), (ahead,), (ahead,), (ahead, left)]


@pytest.mark.slow
@pytest.mark.parametrize(
    "seed",
    [
        pytest.param(400_000, id="a place gets another way after a lap"),
        pytest.param(400_025, id="the pilot shuts it in at a false entrance"),
    ],
)
def test_the_cards_do_not_give_up_on_a_robot_whose_map_changes(seed):
    world = RunSettings(seed=seed, shape="crooked").build()
    assert make_run(RunRequest(world, algorithm_of(PLEDGE))).outcome == "solved"


@pytest.mark.slow
@pytest.mark.parametrize("program", [PLEDGE, pytest.param(TREMAUX, marks=pytest.mark.thorough)])
def test_a_saved_program_gets_the_simulated_robot_out_of_a_crooked_maze(saved, program):
    result = mazebot.run(None, saved(program), shape="crooked", seed=500)
    assert (result.outcome, result.contacts) == ("solved", 0)


@pytest.mark.thorough
def test_a_saved_program_gets_out_in_gazebo(saved, gazebo):
    command = ["run", "--backend", "gazebo", "--headless", "--shape", "crooked", "--seed", "504"]
    command += ["--json", "--algorithm", saved(PLEDGE)]
    result = json.loads(subprocess.check_output([sys.executable, "-m", "mazebot", *command]))
    assert (result["outcome"], result["contacts"]) == ("solved", 0)
