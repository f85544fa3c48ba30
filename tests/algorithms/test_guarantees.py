"""Tests of the walkers' guarantees, on random grids with halls, islands and sealed pockets."""

from collections import Counter
from itertools import pairwise

from mazebot import generate, solve, steps
from mazebot.algorithms.on_grid import DIRECTIONS
from mazebot.core.outcome import Cause
from mazebot.maze.cells.grid import Heading
from tests.strategies import (
    assert_walkable,
    can_finish,
    given,
    mazes,
    moves_from,
    seeded,
    seeds,
    st,
    towers,
    trees,
)

directions = st.sampled_from(list(DIRECTIONS))
followers = st.sampled_from(["wall-left", "wall-right"])
anywhere = mazes() | mazes(goal=True)


def marks(walk):
    return Counter(frozenset(step) for step in pairwise(walk))


@seeded
@given(mazes(), st.sampled_from(["pledge", "pledge-left"]), directions)
def test_pledge_gets_out_exactly_when_there_is_a_way_out(maze, algorithm, direction):
    solution = solve(maze, algorithm, direction=direction)
    assert solution.outcome == ("solved" if can_finish(maze) else "no_exit")
    assert_walkable(maze, solution.walk)
    if solution.route:
        assert_walkable(maze, solution.route)
        assert solution.route[-1] in maze.exits()


@seeded
@given(mazes(goal=True), directions)
def test_pledge_never_says_no_exit_of_a_goal_that_can_be_reached(maze, direction):
    outcome = solve(maze, "pledge", direction=direction).outcome
    assert outcome in ({"solved", "gave_up"} if can_finish(maze) else {"no_exit", "gave_up"})


@seeded
@given(anywhere | towers(), seeds)
def test_tremaux_finds_any_reachable_goal_and_walks_no_passage_more_than_twice(maze, seed):
    solution = solve(maze, "tremaux", seed=seed)
    assert solution.outcome == ("solved" if can_finish(maze) else "no_exit")
    assert_walkable(maze, solution.walk)
    assert set(marks(solution.walk).values()) <= {1, 2}


@seeded
@given(mazes(goal=True).filter(can_finish), seeds)
def test_the_once_marked_passages_are_the_route(maze, seed):
    solution = solve(maze, "tremaux", seed=seed)
    once = {passage for passage, times in marks(solution.walk).items() if times == 1}
    assert once == set(marks(solution.route))
    assert solution.route[-1] in maze.goals


@seeded
@given(mazes(most_exits=0), seeds)
def test_with_no_exit_tremaux_walks_every_passage_once_each_way_and_ends_at_the_start(maze, seed):
    walk = solve(maze, "tremaux", seed=seed).walk
    both_ways = [(cell, other) for cell in maze.reachable() for other in maze.neighbours(cell)]
    assert sorted(pairwise(walk)) == sorted(both_ways)
    assert walk[-1] == maze.start


@seeded
@given(st.integers(2, 8), st.integers(2, 8), seeds, st.sampled_from(["wall-left", "wall-right"]))
def test_a_wall_follower_gets_out_of_a_maze_without_islands(width, height, seed, algorithm):
    assert solve(generate(width, height, seed=seed), algorithm).outcome == "solved"


@seeded
@given(mazes(), followers, directions)
def test_a_wall_follower_says_no_exit_only_if_there_is_none(maze, algorithm, direction):
    solution = solve(maze, algorithm, direction=direction)
    assert_walkable(maze, solution.walk)
    if solution.outcome == "gave_up":
        assert solution.cause is Cause.LOOPING
    else:
        assert solution.outcome == ("solved" if can_finish(maze) else "no_exit")


@seeded
@given(trees(levels=1) | trees(levels=3), followers)
def test_in_a_closed_maze_without_loops_a_wall_follower_walks_every_passage_and_comes_back(
    maze, algorithm
):
    solution = solve(maze, algorithm)
    every_move = {(cell, other) for cell in set(solution.walk) for other in moves_from(maze, cell)}
    assert solution.outcome == "no_exit"
    assert set(pairwise(solution.walk)) == every_move
    assert maze.start in solution.walk[1:]


@seeded
@given(trees(levels=3, goal=True), followers)
def test_a_wall_follower_finds_any_goal_on_levels_without_loops(maze, algorithm):
    assert solve(maze, algorithm).outcome == "solved"


@seeded
@given(towers(), followers)
def test_on_levels_with_loops_a_wall_follower_may_give_up_but_is_never_wrong(maze, algorithm):
    solution = solve(maze, algorithm)
    assert_walkable(maze, solution.walk)
    assert solution.outcome in ("gave_up", "solved" if can_finish(maze) else "no_exit")


@seeded
@given(trees(levels=1, goal=True) | trees(levels=2, goal=True), seeds)
def test_the_random_mouse_gets_there_in_the_end(maze, seed):
    assert solve(maze, "random-mouse", seed=seed).outcome == "solved"


@seeded
@given(anywhere, seeds)
def test_the_random_mouse_turns_back_only_at_dead_ends_and_keeps_to_its_limit(maze, seed):
    solution = solve(maze, "random-mouse", seed=seed, max_steps=200)
    walk = solution.walk
    assert_walkable(maze, walk)
    for before, cell, after in zip(walk, walk[1:], walk[2:], strict=False):
        assert (before == after) == (len(maze.neighbours(cell)) == 1)
    if solution.outcome == "gave_up":
        assert (solution.steps, solution.reason) == (200, "it reached the limit of 200 moves")
    elif solution.outcome == "no_exit":
        assert not maze.neighbours(maze.start)


@seeded
@given(anywhere | towers())
def test_the_string_finds_any_reachable_goal_and_is_always_a_route_from_the_start(maze):
    visited = set()
    here = None
    for state in steps(maze, "ball-of-string"):
        assert_walkable(maze, state.string)
        assert state.string[-1] == state.cell
        assert len(set(state.string)) == len(state.string)
        if state.cell != here:
            assert state.turbo == (state.cell in visited)
        here = state.cell
        visited.add(here)
    assert state.solution.outcome == ("solved" if can_finish(maze) else "no_exit")
    assert state.solution.route in ([], state.string)


@seeded
@given(anywhere)
def test_the_string_goes_right_before_ahead_before_left(maze):
    walk = solve(maze, "ball-of-string").walk
    heading = maze.start_heading
    for count, (cell, after) in enumerate(pairwise(walk), 1):
        clockwise = list(Heading) * 2
        order = [clockwise[clockwise.index(heading) + turn] for turn in (1, 0, 3, 2)]
        choices = [side.step_from(cell) for side in order if maze.is_open(cell, side)]
        assert [other for other in choices if other not in walk[:count]][:1] in ([], [after])
        heading = Heading((after[0] - cell[0], after[1] - cell[1]))


@seeded
@given(anywhere)
def test_flood_fill_finds_any_reachable_goal_by_stepping_downhill(maze):
    here = maze.start
    for state in steps(maze, "flood-fill"):
        if state.cell != here:
            assert state.numbers[state.cell] == state.numbers[here] - 1
        here = state.cell
    assert state.solution.outcome == ("solved" if can_finish(maze) else "no_exit")
    assert_walkable(maze, state.solution.walk)
