"""Tests of the planners' guarantees, both step by step and at once."""

from itertools import pairwise

import pytest

from mazebot import solve, steps
from tests.strategies import (
    assert_walkable,
    can_finish,
    given,
    least,
    mazes,
    moves_from,
    networks,
    seeded,
    st,
    terrains,
    towers,
    trees,
)

grids = mazes() | mazes(goal=True) | terrains() | towers()
problems = st.tuples(grids, st.booleans()) | st.tuples(networks(), st.just(False))


def both_ways(maze, algorithm, diagonal):
    """Yield the stepped and the at-once solution, after checking its route and its cost."""
    *_, last = steps(maze, algorithm, diagonal=diagonal)
    for solution in (last.solution, solve(maze, algorithm, diagonal=diagonal)):
        assert solution.outcome == ("solved" if can_finish(maze) else "no_exit")
        if route := solution.route:
            assert_walkable(maze, route, diagonal)
            assert route[-1] in maze.ends()
            costs = [moves_from(maze, here, diagonal)[there] for here, there in pairwise(route)]
            assert solution.cost == pytest.approx(sum(costs))
            yield solution


def best_end(maze, totals):
    return min(totals[end] for end in maze.ends() if end in totals)


@seeded
@given(problems, st.sampled_from(["wave", "dead-end-fill"]))
def test_the_wave_finds_a_route_of_the_fewest_moves_also_after_filling(problem, algorithm):
    maze, diagonal = problem
    for solution in both_ways(maze, algorithm, diagonal):
        assert solution.length == best_end(maze, least(maze, diagonal, by_moves=True))


@seeded
@given(problems)
def test_the_wave_numbers_are_the_moves_from_the_start(problem):
    maze, diagonal = problem
    *_, last = steps(maze, "wave", diagonal=diagonal)
    moves = least(maze, diagonal, by_moves=True)
    reached = last.solution.length if last.solution.route else max(moves.values())
    assert last.numbers == {
        location: count for location, count in moves.items() if count <= reached
    }


@pytest.mark.parametrize("algorithm", ["dijkstra", "a-star"])
@seeded
@given(problems)
def test_the_route_is_the_cheapest(algorithm, problem):
    maze, diagonal = problem
    for solution in both_ways(maze, algorithm, diagonal):
        assert solution.cost == pytest.approx(best_end(maze, least(maze, diagonal)))


@seeded
@given(trees(levels=1, goal=True) | trees(levels=3, goal=True))
def test_filling_a_maze_without_loops_leaves_exactly_the_solution(maze):
    *_, last = steps(maze, "dead-end-fill")
    assert least(maze).keys() - last.filled == set(last.solution.route)


@seeded
@given(mazes(goal=True, sides=(2, 4)))
def test_filling_a_maze_with_loops_leaves_every_route_and_no_dead_end(maze):
    *_, last = steps(maze, "dead-end-fill")
    routes = [[maze.start]]
    while routes:
        route = routes.pop()
        if route[-1] in maze.goals:
            assert last.filled.isdisjoint(route)
        routes += [[*route, cell] for cell in maze.neighbours(route[-1]) if cell not in route]
    for cell in least(maze).keys() - last.filled - {maze.start, *maze.goals}:
        assert len(set(maze.neighbours(cell)) - last.filled) > 1
