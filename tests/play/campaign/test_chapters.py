"""What each chapter claims of its puzzle, its trap and its drive, for any program."""

import random
from dataclasses import replace
from functools import cache

import pytest

from mazebot.core.outcome import Outcome
from mazebot.play.campaign import trap as traps
from mazebot.play.campaign.chapters import chapters, stops
from mazebot.play.campaign.trap import changed, goals_of_a_trap, is_fair
from mazebot.play.saves import Saves
from mazebot.play.workshop.card_run import CardRun
from mazebot.play.workshop.cards import names_of, program_of
from mazebot.runs.make_run import make_run
from tests.play.campaign.choose_mazes import winners

CHAPTERS = chapters()
each_chapter = pytest.mark.parametrize("number", range(len(CHAPTERS)))
MODELS = [chapter.puzzle.slot.model for chapter in CHAPTERS]


@cache
def passing_programs(number, most):
    """Different programs that solve the thirty. Some carry every spare card below their own."""
    puzzle = CHAPTERS[number].puzzle
    needed = [*winners(puzzle, puzzle.mazes, max(4, len(puzzle.slot.model)))]
    rng = random.Random(number)
    padded = []
    for program in needed * most:
        spare = [card for card in puzzle.slot.hand if card not in program]
        padded.append((*program, *rng.sample(spare, rng.randint(0, len(spare)))))
    rng.shuffle(needed)
    return [*dict.fromkeys(needed + padded)][:most]


def is_beaten_by(trap, program, walls):
    maze = changed(trap.room, walls)
    return CardRun(maze, program, trap.clock).finish().has_failed and is_fair(maze, trap.clock)


def gets_the_robot_there(number, program):
    result = make_run(CHAPTERS[number].trial.request(program))
    return result.outcome is Outcome.SOLVED and not result.contacts and not result.recoveries


def test_every_stop_has_a_name_of_its_own_and_the_rows_are_full():
    assert len({stop.name for stop in stops()}) == len(stops()) == 4 * (len(CHAPTERS) + 1)


@each_chapter
def test_all_three_stars_can_be_won_with_the_cards_that_have_been_earned(number):
    puzzle = CHAPTERS[number].puzzle
    saves = Saves(pytest.fail)
    assert len(puzzle.mazes) == 30
    for program in (puzzle.slot.model, puzzle.shortest):
        assert set(program) <= set(puzzle.slot.hand)
        assert puzzle.is_solved_by(program)
        moves = sum(CardRun(maze, program).finish().moves for maze in puzzle.mazes)
        puzzle.record(saves, len(program), moves)
    assert saves.stars(puzzle.name) == 3


@each_chapter
def test_no_earlier_answer_solves_the_thirty_and_the_last_prize_is_what_mends_it(number):
    puzzle = CHAPTERS[number].puzzle
    assert not any(map(puzzle.is_solved_by, MODELS[:number]))
    assert not number or set(MODELS[number]) & set(CHAPTERS[number - 1].trap.prize)


@pytest.mark.slow
def test_no_program_without_the_last_card_wins_the_last_chapter():
    last = CHAPTERS[-1].puzzle
    without = replace(last, slot=CHAPTERS[-2].puzzle.slot)
    assert [*winners(without, last.mazes, 4)] == []


def test_hints_come_in_steps_and_are_for_the_next_star():
    puzzle = CHAPTERS[1].puzzle
    saves = Saves(pytest.fail)
    hints = puzzle.hints_for(saves)
    assert hints[:3] == [*puzzle.hints, "Begin with 1: If open on the right."]
    assert hints[-1].endswith("4: If open behind.")
    puzzle.record(saves, 4, puzzle.most_moves + 1)
    assert puzzle.hints_for(saves)[0] == puzzle.shortest_hint
    puzzle.record(saves, 2, puzzle.most_moves + 1)
    assert "order" in puzzle.hints_for(saves)[0]


@each_chapter
def test_one_or_two_walls_beat_the_model_and_the_next_model_mends_that(number):
    trap = CHAPTERS[number].trap
    walls = trap.search(MODELS[number])
    assert 1 <= len(walls) <= 2
    assert is_beaten_by(trap, MODELS[number], walls)
    assert trap.changes_in(changed(trap.room, walls)) == len(walls)
    for mended in MODELS[number + 1 : number + 2]:
        assert not is_beaten_by(trap, mended, walls)


def test_the_search_finds_no_maze_that_beats_pledge_or_that_has_no_way_through(monkeypatch):
    monkeypatch.setattr(traps, "MAZES_SEARCHED", 200)
    assert CHAPTERS[1].trap.search(MODELS[3]) is None


@pytest.mark.parametrize(
    ("changes", "fewest", "stars"),
    [(None, 2, 0), (5, 2, 1), (4, 2, 2), (2, 2, 3), (1, 2, 3), (0, 0, 3), (9, None, 1)],
)
def test_more_changes_than_the_search_needed_cost_stars(changes, fewest, stars):
    assert sum(goal.is_won for goal in goals_of_a_trap(changes, fewest)) == stars


@pytest.mark.slow
@each_chapter
def test_fifty_programs_that_pass_the_thirty_can_each_be_beaten(number):
    trap = CHAPTERS[number].trap
    for program in passing_programs(number, 50):
        assert trap.puzzle.is_solved_by(program)
        assert is_beaten_by(trap, program, trap.search(program)), names_of(program)


@pytest.mark.thorough
@pytest.mark.timeout(600)
@each_chapter
def test_fifty_programs_that_pass_the_thirty_each_get_the_robot_there(number):
    programs = passing_programs(number, 50)
    assert [names_of(one) for one in programs if not gets_the_robot_there(number, one)] == []


@pytest.mark.slow
@each_chapter
def test_the_robot_fails_with_a_program_that_cannot_move_and_with_each_earlier_answer(number):
    for program in ((), program_of("turn-left"), *MODELS[:number]):
        result = make_run(CHAPTERS[number].trial.request(program))
        assert result.outcome is not Outcome.SOLVED, names_of(program)
        assert "Error" not in result.reason
