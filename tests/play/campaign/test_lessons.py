"""What each level claims, over fresh mazes. tests/view/screens/campaign plays them in a window."""

import random
from functools import cache

import pytest

import mazebot
from mazebot.algorithms.engine.grid_walk import moved
from mazebot.maze.floor.layout import Layout
from mazebot.play.campaign.chapters import stops
from mazebot.play.campaign.lessons.attempt import LessonAttempt, stars_after
from mazebot.play.campaign.lessons.driven import DrivenAttempt
from mazebot.play.campaign.lessons.lesson import Act, Work
from mazebot.play.campaign.level import Level
from mazebot.play.campaign.level_mazes import MARSH_BY_HAND, score_of
from mazebot.play.mazes import fingerprint
from tests.play.campaign.pupils import acts_of, follow_the_rule, shortest_acts, step, way_on

LEVELS = {stop.name: stop for stop in stops() if isinstance(stop, Level)}
each_level = pytest.mark.parametrize("name", LEVELS)
few_or_many = pytest.mark.parametrize("count", [4, pytest.param(60, marks=pytest.mark.thorough)])


@cache
def fresh_maze(name, seed):
    return LEVELS[name].fresh_maze(seed)


def fresh_mazes(name, count):
    return [fresh_maze(name, seed) for seed in range(count)]


def begun(name, maze=None):
    """Return an attempt, and the function that acts in it. A robot moves to a cell's centre."""
    level = LEVELS[name]
    maze = maze or fresh_maze(name, 0)
    if not level.is_driven:
        attempt = LessonAttempt(maze, level.algorithm, level.fog)
        return attempt, attempt.act
    attempt = DrivenAttempt(Layout(maze, 0.6, "crooked", 1), level.algorithm)

    def drive(act):
        if act.work is Work.MOVE:
            attempt.drive_to(attempt.centres[moved(attempt.runner.cell, act.what)] + 0.1)

    return attempt, drive


def stars_of(attempt):
    while attempt.do_a_chore():
        pass
    return stars_after(attempt.faults) if attempt.lesson.is_over else 0


def any_move(attempt, rng):
    return Act(Work.MOVE, rng.choice(sorted(attempt.runner.ways().values())))


@each_level
@few_or_many
def test_a_player_who_follows_the_rule_gets_three_stars(name, count):
    for seed, maze in enumerate(fresh_mazes(name, count)):
        attempt, do = begun(name, maze)
        follow_the_rule(attempt, acts_of(LEVELS[name], maze, seed), do)
        assert (stars_of(attempt), attempt.slips) == (3, []), seed


@pytest.mark.parametrize("name", sorted(LEVELS.keys() - {"mouse", "centre"}))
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
        assert score_of(maze, level.defeats) > 2 * score_of(maze, level.algorithm)


@pytest.mark.parametrize(
    ("name", "reason"), [("island", "circling an island"), ("g-trap", "lets go at the same spot")]
)
@few_or_many
def test_it_fails_as_the_story_says(name, reason, count):
    level = LEVELS[name]
    for maze in [level.maze, *fresh_mazes(name, count)]:
        assert reason in mazebot.solve(maze, level.defeats).reason


def test_in_the_first_level_any_walk_wins_three_stars():
    attempt, do = begun("mouse")
    rng = random.Random(1)
    while not attempt.lesson.is_over:
        do(any_move(attempt, rng))
    assert stars_of(attempt) == 3


@pytest.mark.parametrize("name", ["right-hand", "island", "g-trap", "halls", "robot"])
def test_a_wrong_move_is_made_and_the_price_that_it_names_is_true(name):
    for maze in fresh_mazes(name, 4):
        attempt, do = begun(name, maze)
        by_the_rule = [*acts_of(LEVELS[name], maze)]
        runner = attempt.runner
        for act in by_the_rule:
            if wrong := set(runner.ways().values()) - {act.what}:
                there = moved(runner.cell, min(wrong))
                do(Act(Work.MOVE, min(wrong)))
                break
            do(act)
        slip = attempt.slip
        assert runner.cell == slip.cell == there
        assert "In the square before" in slip.why
        while attempt.lesson.allowed() and not attempt.lesson.is_over and runner.moves < 400:
            do(way_on(attempt))
        more = runner.moves - len(by_the_rule)
        price = f" {abs(more)} moves" if more else "cost nothing"
        assert (price if attempt.lesson.is_over else "gets lost") in slip.why


@pytest.mark.parametrize("name", [name for name in LEVELS if name != "robot"])
def test_no_walk_however_wrong_breaks_a_lesson_and_some_make_the_rule_fail(name):
    rng = random.Random(2)
    lost = 0
    for maze in fresh_mazes(name, 2):
        attempt, do = begun(name, maze)
        while attempt.lesson.due is Work.PICK:
            do(way_on(attempt))
        for _ in range(40):
            if not attempt.lesson.is_over:
                attempt.ask_for_hint()
                move = any_move(attempt, rng)
                there = moved(attempt.runner.cell, move.what)
                do(move)
                assert attempt.runner.cell == there
        lost += sum(bool(slip.astray) for slip in attempt.slips)
    assert lost or name != "centre"


@pytest.mark.parametrize("name", ["right-hand", "g-trap", "centre", "halls", "robot"])
def test_stepping_back_undoes_a_wrong_move_at_no_further_cost(name):
    attempt, do = begun(name)
    runner = attempt.runner
    for act in acts_of(LEVELS[name], runner.maze):
        here = runner.cell
        wrong = [to for to in runner.ways() if step(here, to) not in attempt.lesson.allowed()]
        wrong = [to for to in wrong if len(runner.ways(to)) > 1]  # a dead end sends it back anyway
        if wrong and not attempt.slips and not attempt.lesson.is_over:
            chalk = runner.layers.chalk.copy()
            do(step(here, wrong[0]))
            assert attempt.arrow[0] == here
            do(step(wrong[0], here))
            assert (attempt.arrow[0], attempt.hints) == (here, 0)
            assert (attempt.slip, (runner.layers.chalk == chalk).all()) == (None, True)
        do(act)
    assert (len(attempt.slips), attempt.lesson.is_over) == (1, True)


def test_the_hand_is_on_a_wall_or_its_corner_until_the_rule_lets_go():
    attempt, do = begun("g-trap")
    runner = attempt.runner
    seen = set()
    for act in acts_of(LEVELS["g-trap"], runner.maze):
        hand = attempt.lesson.hand
        seen.add(hand and hand / runner.heading.direction)
        assert (hand is None) == (runner.counter == 0)
        do(act)
    assert seen == {None, -0.5j, -0.5 - 0.5j}


def test_turning_back_is_counted_twice_and_the_lesson_says_so():
    said = set()
    for maze in fresh_mazes("g-trap", 4):
        attempt, do = begun("g-trap", maze)
        for act in acts_of(LEVELS["g-trap"], maze):
            do(act)
            said.add(attempt.lesson.prompt)
    assert "That took 2 left turns, so it counted -2." in said


@few_or_many
def test_whichever_ways_the_player_takes_they_must_turn_back_at_their_own_chalk(count):
    rng = random.Random(3)
    for maze in fresh_mazes("centre", count):
        attempt, do = begun("centre", maze)
        reasons = []
        assert not attempt.runner.layers.ends.any()
        while not attempt.lesson.is_over:
            act, why = rng.choice([*attempt.lesson.allowed().items()])
            reasons.append(why)
            do(act)
        assert any("led you to old chalk" in why for why in reasons)


@few_or_many
def test_the_game_leaves_some_marsh_for_the_player_to_settle(count):
    for maze in fresh_mazes("marsh", count):
        attempt, do = begun("marsh", maze)
        by_hand = []
        while attempt.lesson.due is Work.PICK:
            if not attempt.do_a_chore():
                act = min(attempt.lesson.allowed(), key=lambda act: maze.costs[act.what[::-1]])
                by_hand.append(maze.costs[act.what[::-1]])
                do(act)
        assert sum(cost > 1 for cost in by_hand) >= MARSH_BY_HAND


@pytest.mark.parametrize("name", [*LEVELS][1:])
def test_hints_alone_finish_a_level_for_one_star_and_in_few_acts(name):
    attempt, do = begun(name)
    while not attempt.lesson.is_over:
        attempt.ask_for_hint()
        attempt.ask_for_hint()
        do(attempt.hint[0])
        stars_of(attempt)
    assert (stars_of(attempt), attempt.slips) == (1, [])
    assert attempt.hints <= 45


@pytest.mark.parametrize(("faults", "stars"), [(0, 3), (1, 2), (3, 2), (4, 1)])
def test_slips_and_hints_cost_stars(faults, stars):
    assert stars_after(faults) == stars


@pytest.mark.parametrize("name", ["wave", "marsh"])
def test_the_numbers_that_the_player_writes_are_the_planners_own(name):
    attempt, do = begun(name)
    maze = attempt.runner.maze
    layers = attempt.runner.layers
    while attempt.lesson.due is Work.PICK:
        do(way_on(attempt))
    (goal,) = maze.ends()
    *_, last = mazebot.steps(maze, LEVELS[name].algorithm, start=goal, goal=maze.start)
    for cell in last.solution.route:
        assert layers.numbers[layers.at(cell)] == last.numbers[cell]


@pytest.mark.parametrize(
    ("name", "why"), [("dead-ends", "never filled"), ("wave", "No open way"), ("marsh", "No open")]
)
def test_a_wrong_pick_is_one_slip_at_that_cell(name, why):
    attempt, do = begun(name)
    start = attempt.runner.maze.start
    do(Act(Work.PICK, start))
    do(Act(Work.PICK, start))
    assert [slip.cell for slip in attempt.slips] == [start]
    assert why in attempt.slip.why


def test_a_robot_makes_no_move_to_a_cell_that_is_behind_a_wall():
    attempt, _ = begun("robot")
    maze = attempt.runner.maze
    far = next(cell for cell in maze.cells() if mazebot.solve(maze, "wave", goal=cell).length == 3)
    attempt.drive_to(attempt.centres[far])
    assert attempt.runner.walk == [maze.start]
