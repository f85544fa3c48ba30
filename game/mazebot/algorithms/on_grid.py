"""Solve a maze without a robot: at once, or step by step."""

import gc
from collections import deque
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from typing import Any

from mazebot.algorithms.dijkstra import dijkstra_at_once
from mazebot.algorithms.engine.loops import LoopWatch, last_loop, out_of_moves
from mazebot.algorithms.engine.planner import Route
from mazebot.algorithms.engine.state import Solution, State, without_detours
from mazebot.algorithms.engine.walking import Walk, walk_of
from mazebot.algorithms.registry import (
    DEFAULT_ALGORITHM,
    Algorithm,
    Planner,
    algorithm_named,
)
from mazebot.algorithms.user.loading import UserCodeError
from mazebot.algorithms.user.mms.program import MmsProgram, require_mms_maze, run_mouse
from mazebot.algorithms.user.tracing import Tracer
from mazebot.algorithms.user.user_chooser import UserChooser
from mazebot.algorithms.users_own import ByProgram, mms_algorithm
from mazebot.core.errors import BadInputError, look_up, require_between
from mazebot.core.outcome import Cause, Outcome, Verdict
from mazebot.core.seeded_random import SeededRandom
from mazebot.maze.cells.graph import AnyMaze, Graph, Location, cost_of, entry_costs
from mazebot.maze.cells.grid import Heading, Maze
from mazebot.maze.cells.network import Network
from mazebot.maze.cells.tower import is_of_pixels
from mazebot.system import progress

DIRECTIONS = {heading.name.lower(): heading for heading in Heading}


def solve(
    maze: AnyMaze,
    algorithm: Algorithm | str | None = None,
    *,
    start: Any = None,
    goal: Any = None,
    seed: int = 0,
    direction: str | None = None,
    diagonal: bool = False,
    max_steps: int | None = None,
) -> Solution:
    """Find a way to a goal or, in a maze without one, to a cell with a gap in the outer wall."""
    maze = _between(maze, start, goal)
    chosen = _looked_up(algorithm or default_for(maze, diagonal))
    return solution_of(maze, chosen, seed, direction, diagonal, max_steps)


def solution_of(
    maze: AnyMaze,
    chosen: Algorithm | MmsProgram,
    seed: int,
    direction: str | None = None,
    diagonal: bool = False,
    max_steps: int | None = None,
) -> Solution:
    """Do the work of `solve`, for an algorithm that has already been looked up."""
    # A planner does not need the steps, but this call also checks the options.
    states = steps_of(maze, chosen, seed, direction, diagonal, max_steps)
    if isinstance(chosen, Planner):
        graph = Graph.of(maze, diagonal=diagonal)
        state = State()
        try:
            return _planned(graph, chosen.route(graph, state), state)
        except UserCodeError as error:
            return _planned(graph, error.verdict, state)
    with _without_collecting():
        solution = deque(states, maxlen=1)[0].solution
    assert solution is not None
    return solution


def steps(
    maze: AnyMaze,
    algorithm: Algorithm | str | None = None,
    *,
    start: Any = None,
    goal: Any = None,
    seed: int = 0,
    direction: str | None = None,
    diagonal: bool = False,
    max_steps: int | None = None,
) -> Iterator[State]:
    """Solve as `solve` does, but yield the state at the start, after each rule, and at the end.

    The last state holds the solution.
    """
    maze = _between(maze, start, goal)
    chosen = _looked_up(algorithm or default_for(maze, diagonal))
    return steps_of(maze, chosen, seed, direction, diagonal, max_steps)


def steps_of(
    maze: AnyMaze,
    chosen: Algorithm | MmsProgram,
    seed: int,
    direction: str | None = None,
    diagonal: bool = False,
    max_steps: int | None = None,
    tracer: Tracer | None = None,
) -> Iterator[State]:
    """Do the work of `steps`, for an algorithm that has already been looked up."""
    if isinstance(maze, Maze):
        maze.require_ends()
    heading = look_up("direction", direction, DIRECTIONS) if direction else first_heading(maze)
    if isinstance(chosen, MmsProgram):
        chosen = mms_algorithm(chosen)
    chosen.require_grid()
    rng = SeededRandom(seed)
    state = State(tracer=tracer)
    if max_steps is not None:
        require_between("max_steps", max_steps, 0, 10**9)
    if diagonal and (isinstance(maze, Network) or not isinstance(chosen, Planner)):
        raise BadInputError("diagonal moves need cells and a planner, such as wave or dijkstra")
    if isinstance(chosen, Planner):
        return _states_of(_planning(maze, chosen, diagonal, state), state)
    state.cell = maze.start
    state.heading = heading.name.lower()
    if isinstance(chosen, ByProgram):
        state.heading = Heading.NORTH.name.lower()
        return _states_of(
            run_mouse(require_mms_maze(maze), chosen.program, max_steps, state), state
        )
    walk = walk_of(chosen, maze, heading, rng, state)
    return _states_of(_walking(maze, walk, max_steps, state), state)


def default_for(maze: AnyMaze, diagonal: bool = False) -> str:
    """Return the name of the default algorithm for this maze.

    It is a planner where a walker would ignore the costs, or would wander for long among pixels.
    """
    if isinstance(maze, Network) or diagonal or entry_costs(maze) is not None:
        return "dijkstra"
    return "wave" if is_of_pixels(maze) else DEFAULT_ALGORITHM


def _looked_up(algorithm: Algorithm | str) -> Algorithm:
    return algorithm_named(algorithm) if isinstance(algorithm, str) else algorithm


def _between(maze: AnyMaze, start: Any, goal: Any) -> AnyMaze:
    if not isinstance(maze, AnyMaze):
        raise BadInputError("that is no maze; pass a file or an array through mazebot.load first")
    return maze.between(start, goal)


def first_heading(maze: AnyMaze) -> Heading:
    return maze.start_heading if isinstance(maze, Maze) else Heading.NORTH


def _states_of(work: Generator[None, None, Solution], state: State) -> Iterator[State]:
    """Run `work`, and yield the state before each of its steps and once more with the solution."""
    try:
        while True:
            yield state
            next(work)
    except StopIteration as stop:
        state.solution = stop.value
        state.rule = stop.value.reason
        state.applied = None
        yield state


def _planning(
    maze: AnyMaze, planner: Planner, diagonal: bool, state: State
) -> Generator[None, None, Solution]:
    graph = Graph.of(maze, diagonal=diagonal)
    try:
        return _planned(graph, (yield from planner.search(graph, state)), state)
    except UserCodeError as error:
        return _planned(graph, error.verdict, state)


def _planned(graph: Graph, nodes: Route | Verdict, state: State) -> Solution:
    maze = graph.maze
    if isinstance(nodes, Verdict):
        solution = Solution(nodes, [maze.start], [])
    elif not len(nodes):
        reason = "no way leads there" if maze.goals else "no way leads to an exit"
        solution = Solution(Verdict(Outcome.NO_EXIT, Cause.NO_ROUTE, reason), [maze.start], [])
    else:
        route = graph.coordinates(nodes)
        cost = cost_of(maze, route, diagonal=graph.diagonal)
        solution = Solution(_arrived(maze), route, route, cost)
    solution.asked = state.asked
    if state.asked is not None and len(best := dijkstra_at_once(graph)):
        solution.least_cost = cost_of(maze, graph.coordinates(best), diagonal=graph.diagonal)
    return solution


def _walking(
    maze: AnyMaze, plan: Walk, max_steps: int | None, state: State
) -> Generator[None, None, Solution]:
    """Walk to the end. A user's chooser is stopped early in a loop, unless `max_steps` is set."""
    ends = maze.ends()
    watch = LoopWatch()
    users = plan.chooser if isinstance(plan.chooser, UserChooser) else None
    max_moves = plan.max_moves if max_steps is None else max_steps
    walk: list[Location] = [maze.start]
    while walk[-1] not in ends:
        is_looping = users and max_steps is None and watch.is_looping(walk, users.dice)
        if is_looping or len(walk) > max_moves:
            loop = last_loop(walk) if users else ()
            solution = Solution(out_of_moves(len(walk) - 1, loop), walk, [])
            solution.loop = loop
            return solution
        try:
            next(plan.moves)
        except StopIteration as stop:
            return Solution(_if_true(stop.value, maze) if users else stop.value, walk, [])
        if state.cell is not None and state.cell != walk[-1]:
            walk.append(state.cell)
            if not len(walk) % 1024:
                progress.report(f"{len(walk)} moves")
        yield
    route = without_detours(walk)
    return Solution(_arrived(maze), walk, route, cost_of(maze, route, diagonal=False))


@contextmanager
def _without_collecting() -> Iterator[None]:
    """A long walk is millions of tuples, which the garbage collector would go through in vain."""
    thresholds = gc.get_threshold()
    gc.set_threshold(10**6)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


def _if_true(claim: Verdict, maze: AnyMaze) -> Verdict:
    if claim.outcome is Outcome.NO_EXIT and solve(maze, "wave").length is not None:
        return claim._replace(reason=f"{claim.reason}, but there is one")
    return claim


def _arrived(maze: AnyMaze) -> Verdict:
    if maze.goals:
        return Verdict(Outcome.SOLVED, Cause.REACHED_GOAL, "it reached the goal")
    return Verdict(Outcome.SOLVED, Cause.OUTSIDE, "it reached an exit")
