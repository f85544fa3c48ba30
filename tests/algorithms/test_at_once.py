"""A chooser that walks at once walks as it does step by step."""

from collections import deque

from mazebot import solve, steps
from tests.strategies import given, mazes, seeded, st, terrains


@seeded
@given(
    mazes() | mazes(goal=True) | terrains(),
    st.sampled_from(["tremaux", "ball-of-string", "random-mouse"]),
    st.sampled_from([0, 5, 3000]),
    st.sampled_from([None, "south", "west"]),
    st.integers(0, 9),
)
def test_the_same_solution(maze, algorithm, max_steps, direction, seed):
    options = {"seed": seed, "max_steps": max_steps, "direction": direction}
    (last,) = deque(steps(maze, algorithm, **options), maxlen=1)
    assert solve(maze, algorithm, **options) == last.solution
