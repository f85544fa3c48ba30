"""What each level claims, over fresh mazes. tests/view/screens/campaign plays them in a window."""

from functools import cache
from itertools import pairwise

import pytest

import mazebot
from mazebot.algorithms.engine.grid_walk import moved
from mazebot.core.outcome import Cause
from mazebot.maze.floor.layout import Layout
from mazebot.play.campaign.chapters import stops
from mazebot.play.campaign.fresh_mazes import on_its_floor, score_of
from mazebot.play.campaign.lessons.attempt import LessonAttempt, stars_after
from mazebot.play.campaign.lessons.driven import DrivenAttempt
from mazebot.play.campaign.lessons.lesson import Act, Work
from mazebot.play.campaign.level import levels
from mazebot.play.campaign.traps import traps
from mazebot.play.mazes import fingerprint
from mazebot.play.workshop.puzzles import puzzles
from tests.play.campaign.pupils import acts_of, follow_the_rule, shortest_acts

LEVELS = {level.name: level for level in levels()}
each_level = pytest.mark.parametrize("name", LEVELS)
few_or_many = pytest.mark.parametrize("count", [4, pytest.param(50, marks=pytest.mark.thorough)])


@cache
def fresh_maze(name, seed):
    return LEVELS[name].fresh_maze(seed)


def fresh_mazes(name, count):
    return [fresh_maze(name, seed) for seed in range(count)]


def begun(name, maze=None):
    """Return an attempt, and the function that acts in it. A robot moves to a cell's centre."""
    level = LEVELS[name]
    maze = maze or fresh_maze(name, 0)
    if not level.sight:
        attempt = LessonAttempt(maze, level.algorithm, level.fog)
        return attempt, attempt.act
    attempt = DrivenAttempt(Layout(maze, 0.6, level.shape, 1), level.algorithm)

    def drive(act):
        if act.work is Work.MOVE:
            attempt.drive_to(attempt.centres[moved(attempt.driven[-1], act.what)] + 0.1)
        else:
            attempt.act(act)

    return attempt, drive


def stars_of(attempt):
    while attempt.do_a_chore():
        pass
    return stars_after(attempt.faults) if attempt.lesson.is_over else 0


def test_each_level_sets_out_to_defeat_the_algorithm_before():
    for before, level in pairwise(levels()):
        # What stops the wave in the first robot level is that nobody has a map.
        assert level.defeats == (None if level.name == "robot" else before.algorithm)


def test_the_journey_has_every_level_puzzle_and_trap_once():
    everything = [*levels(), *puzzles(), *traps()]
    assert sorted(stop.name for stop in stops()) == sorted({stop.name for stop in everything})
    assert stops()[-1].is_finale


@each_level
@few_or_many
def test_a_player_who_follows_the_rule_gets_three_stars(name, count):
    for seed, maze in enumerate(fresh_mazes(name, count)):
        attempt, do = begun(name, maze)
        follow_the_rule(attempt, acts_of(LEVELS[name], maze, seed), do)
        assert (stars_of(attempt), attempt.slips) == (3, []), seed


@pytest.mark.parametrize("name", [*LEVELS][1:])
@few_or_many
def test_a_player_who_skips_the_work_and_takes_the_shortest_way_seldom_does(name, count):
    won = 0
    for maze in fresh_mazes(name, count):
        attempt, do = begun(name, maze)
        for cell in mazebot.solve(maze, "dijkstra").route[-2::-1]:
            do(Act(Work.PICK, cell))
        for act in shortest_acts(maze):
            do(act)
        if stars_of(attempt) == 3:
            won += 1
    assert won <= count // 10


@each_level
@few_or_many
def test_each_maze_is_fresh_and_defeats_the_last_algorithm(name, count):
    level = LEVELS[name]
    mazes = fresh_mazes(name, count)
    assert len({fingerprint(maze) for maze in [level.maze, *mazes]}) == count + 1
    for maze in [level.maze, *mazes] if level.defeats else ():
        before = score_of(on_its_floor(maze), level.defeats)
        assert before > 2 * score_of(maze, level.algorithm)


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("island", "circling an island"),
        ("g-trap", "lets go at the same spot"),
        ("centre", "followed the outer wall right round"),
        ("tower", "no way leads there"),
    ],
)
@few_or_many
def test_it_fails_as_the_story_says(name, reason, count):
    level = LEVELS[name]
    for maze in [level.maze, *fresh_mazes(name, count)]:
        assert reason in mazebot.solve(on_its_floor(maze), level.defeats).reason


@pytest.mark.slow
def test_the_robot_by_pledge_misses_the_last_goal():
    level = LEVELS["lidar"]
    result = mazebot.run(level.maze, level.defeats.name, shape=level.shape, seed=level.seed)
    assert (result.outcome, result.cause) == ("gave_up", Cause.GOAL_NOT_FOUND)


@pytest.mark.parametrize("name", ["right-hand", "island", "halls", "robot"])
def test_a_slip_has_a_place_and_a_reason_and_stepping_back_undoes_it(name):
    attempt, do = begun(name)
    runner = attempt.runner
    for act in acts_of(LEVELS[name], runner.maze):
        wrong = set(runner.ways().values()) - {act.what}
        if wrong and not attempt.slips and act.work is Work.MOVE:
            do(Act(Work.MOVE, move := wrong.pop()))
            assert attempt.slip.cell == moved(runner.cell, move)
            assert ", so go " in attempt.slip.why
            do(Act(Work.MOVE, tuple(-part for part in move)))
            assert attempt.slip is None
        do(act)
    assert (stars_of(attempt), len(attempt.slips)) == (2, 1)


def test_a_wall_is_no_slip_and_nor_is_the_first_forgotten_chore():
    attempt, do = begun("centre")
    do(Act(Work.MOVE, (-1, 0, 0)))
    do(next(iter(attempt.lesson.allowed())))
    do(onward := Act(Work.MOVE, next(iter(attempt.runner.ways().values()))))
    assert (attempt.faults, attempt.is_reminded, attempt.runner.moves) == (0, True, 1)
    assert not attempt.runner.layers.chalk.any()
    do(onward)
    assert "chalk" in attempt.slip.why


def test_a_turn_that_is_counted_the_wrong_way_is_a_slip():
    attempt, do = begun("g-trap")
    acts = acts_of(LEVELS["g-trap"], attempt.runner.maze)
    while (act := next(acts)).work is Work.MOVE:
        do(act)
    do(Act(Work.COUNT, -act.what))
    assert ("left" in attempt.slip.why, attempt.runner.counter) == (True, 0)


@each_level
def test_hints_alone_finish_a_level_for_one_star_and_in_few_acts(name):
    attempt, do = begun(name)
    while not attempt.lesson.is_over:
        attempt.ask_for_hint()
        attempt.ask_for_hint()
        do(attempt.hint[0])
        stars_of(attempt)
    assert (stars_of(attempt), attempt.slips) == (1, [])
    assert attempt.hints <= 75


@pytest.mark.parametrize(("faults", "stars"), [(0, 3), (1, 2), (3, 2), (4, 1)])
def test_slips_and_hints_cost_stars(faults, stars):
    assert stars_after(faults) == stars


@pytest.mark.parametrize("name", ["wave", "marsh", "tower"])
def test_the_numbers_that_the_player_writes_are_the_planners_own(name):
    attempt, do = begun(name)
    maze = attempt.runner.maze
    layers = attempt.runner.layers
    while attempt.lesson.due is Work.PICK:
        do(next(iter(attempt.lesson.allowed())))
    (goal,) = maze.ends()
    *_, last = mazebot.steps(maze, LEVELS[name].algorithm, start=goal, goal=maze.start)
    for cell in last.solution.route:
        assert layers.numbers[layers.at(cell)] == last.numbers[cell]


@pytest.mark.parametrize(
    ("name", "why"), [("dead-ends", "never filled"), ("wave", "No open way"), ("marsh", "No open")]
)
def test_a_wrong_pick_is_a_slip_at_that_cell(name, why):
    attempt, do = begun(name)
    start = attempt.runner.maze.start
    do(Act(Work.PICK, start))
    assert attempt.slip.cell == start
    assert why in attempt.slip.why


def test_a_robot_makes_no_move_to_a_cell_that_is_behind_a_wall():
    attempt, _ = begun("robot")
    maze = attempt.runner.maze
    far = next(cell for cell in maze.cells() if mazebot.solve(maze, "wave", goal=cell).length == 3)
    attempt.drive_to(attempt.centres[far])
    assert attempt.driven == [maze.start]


def test_the_player_makes_four_marks_and_the_first_second_mark_and_the_game_the_rest():
    level = LEVELS["centre"]
    attempt, do = begun("centre", level.maze)
    runner = attempt.runner
    by_hand = []
    for act in acts_of(level, level.maze):
        if attempt.lesson.due is Work.CHALK and not attempt.lesson.is_over:
            by_hand.append(runner.marks[frozenset((runner.came_from, runner.cell))])
        do(act)
    assert by_hand == [1, 1, 1, 1, 2]
