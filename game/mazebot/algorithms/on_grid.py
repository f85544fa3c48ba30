"""Solve a maze without a robot: at once, or step by step."""

import gc
from collections import deque
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from typing import Any

from mazebot.algorithms.dijkstra import DIJKSTRA, dijkstra_at_once
from mazebot.algorithms.engine.algorithm import Algorithm, Planner
from mazebot.algorithms.engine.grid_walk import Walk, walk_of
from mazebot.algorithms.engine.loops import LoopWatch, last_loop, out_of_moves
from mazebot.algorithms.engine.planner import Route
from mazebot.algorithms.engine.state import Solution, State, without_detours
from mazebot.algorithms.registry import DEFAULT_ALGORITHM, algorithm_named
from mazebot.algorithms.user.loading import UserCodeError
from mazebot.algorithms.user.mms.program import require_mms_maze, run_mouse
from mazebot.algorithms.user.records import ByProgram
from mazebot.algorithms.user.tracing import Tracer
from mazebot.algorithms.wave import WAVE
from mazebot.core.errors import BadInputError, look_up, require_between
from mazebot.core.outcome import Cause, Outcome, Verdict
from mazebot.core.seeded_random import SeededRandom
from mazebot.maze.cells.graph import AnyMaze, Graph, Location, cost_of, entry_costs
from mazebot.maze.cells.grid import Heading, Maze
from mazebot.maze.cells.network import Network
from mazebot.maze.cells.tower import is_of_pixels
from mazebot.system import progress

DIRECTIONS = {heading.name.lower(): heading for heading in Heading}

_REPORT_EVERY = 1024  # moves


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
    patience: float | None = None,
) -> Solution:
    """Find a way to a goal or, in a maze without one, to a cell with a gap in the outer wall.

    With `patience`, a user's file runs in a process of its own, and is stopped as hung once it has
    taken so many seconds for one step.
    """
    maze = _between(maze, start, goal)
    chosen = _looked_up(algorithm or default_for(maze, diagonal))
    arguments = (maze, chosen, seed, direction, diagonal, max_steps)
    if patience is not None:
        require_between("patience", patience, 0.5, 3600, "s")
    if patience is None or not chosen.is_users or chosen.is_mms:
        return _solution_of(*arguments)
    from mazebot.system.worker import WorkerError, supervised  # slow to load, and seldom needed

    try:
        return supervised(_solution_of, *arguments, patience=patience)
    except WorkerError as error:
        return Solution(error.verdict, [maze.start], [])


def _solution_of(
    maze: AnyMaze,
    algorithm: Algorithm,
    seed: int,
    direction: str | None = None,
    diagonal: bool = False,
    max_steps: int | None = None,
) -> Solution:
    """Do the work of `solve`, for an algorithm that has already been looked up."""
    # A planner does not need the steps, but this call also checks the options.
    states = steps_of(maze, algorithm, seed, direction, diagonal, max_steps)
    if isinstance(algorithm, Planner):
        graph = Graph.of(maze, diagonal=diagonal)
        state = State(seed=seed)
        try:
            return _planned(graph, algorithm.route(graph, state), state)
        except UserCodeError as error:
            return _planned(graph, error.verdict, state)
    with _without_collecting():
        (last_state,) = deque(states, maxlen=1)
    assert last_state.solution is not None
    return last_state.solution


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
    algorithm: Algorithm,
    seed: int,
    direction: str | None = None,
    diagonal: bool = False,
    max_steps: int | None = None,
    tracer: Tracer | None = None,
) -> Iterator[State]:
    """Do the work of `steps`, for a record. A debugger's `tracer` follows a user's code."""
    if isinstance(maze, Maze):
        maze.require_ends()
    heading = look_up("direction", direction, DIRECTIONS) if direction else first_heading(maze)
    algorithm.require_grid()
    rng = SeededRandom(seed)
    state = State(seed=seed, tracer=tracer)
    if max_steps is not None:
        require_between("max_steps", max_steps, 0, 10**9)
    if diagonal and (isinstance(maze, Network) or not algorithm.needs_map):
        raise BadInputError("diagonal moves need cells and a planner, such as wave or dijkstra")
    match algorithm:
        case Planner():
            work = _planning(maze, algorithm, diagonal, state)
        case ByProgram():
            state.cell = maze.start
            state.heading = Heading.NORTH.name.lower()
            work = run_mouse(require_mms_maze(maze), algorithm.program, max_steps, state)
        case _:
            state.cell = maze.start
            state.heading = heading.name.lower()
            walk = walk_of(algorithm, maze, heading, rng, state)
            work = _walking(maze, walk, algorithm.is_users, max_steps, state)
    return _states_of(work, state)


def default_for(maze: AnyMaze, diagonal: bool = False) -> str:
    """Return the name of the default algorithm for this maze.

    It is a planner where a walker would ignore the costs, or would wander for long among pixels.
    """
    if isinstance(maze, Network) or diagonal or entry_costs(maze) is not None:
        return DIJKSTRA.name
    return WAVE.name if is_of_pixels(maze) else DEFAULT_ALGORITHM


def _looked_up(algorithm: Algorithm | str) -> Algorithm:
    return algorithm_named(algorithm) if isinstance(algorithm, str) else algorithm


def _between(maze: AnyMaze, start: Any, goal: Any) -> AnyMaze:
    if not isinstance(maze, AnyMaze):
        raise BadInputError(
            "that is not a maze; pass a file or an array through mazebot.load first"
        )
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
    if state.asked is not None:  # a user's planner is compared with the best
        best = dijkstra_at_once(graph)
        if len(best):
            solution.least_cost = cost_of(maze, graph.coordinates(best), diagonal=graph.diagonal)
    return solution


def _walking(
    maze: AnyMaze, walk: Walk, is_users: bool, max_steps: int | None, state: State
) -> Generator[None, None, Solution]:
    """Walk to the end. A user's algorithm is stopped early in a loop, unless `max_steps` is set."""
    ends = maze.ends()
    watch = LoopWatch()
    watched = walk.chooser if is_users and max_steps is None else None
    max_moves = walk.max_moves if max_steps is None else max_steps
    cells: list[Location] = [maze.start]
    while cells[-1] not in ends:
        is_looping = watched is not None and watch.is_looping(cells, watched.dice)
        if is_looping or len(cells) > max_moves:
            loop = last_loop(cells) if is_users else ()
            solution = Solution(out_of_moves(len(cells) - 1, loop), cells, [])
            solution.loop = loop
            return solution
        try:
            next(walk.moves)
        except StopIteration as stop:
            verdict = _checked(stop.value, maze) if is_users else stop.value
            return Solution(verdict, cells, [])
        if state.cell is not None and state.cell != cells[-1]:
            cells.append(state.cell)
            if len(cells) % _REPORT_EVERY == 0:
                progress.report(f"{len(cells)} moves")
        yield
    route = without_detours(cells)
    return Solution(_arrived(maze), cells, route, cost_of(maze, route, diagonal=False))


@contextmanager
def _without_collecting() -> Iterator[None]:
    """Hold the garbage collector back. A long walk makes millions of tuples, and keeps them."""
    thresholds = gc.get_threshold()
    gc.set_threshold(10**6)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


def _checked(claim: Verdict, maze: AnyMaze) -> Verdict:
    """Return a user's verdict. If it denies a way out that exists, its reason says so."""
    if claim.outcome is Outcome.NO_EXIT and solve(maze, WAVE).length is not None:
        return claim._replace(reason=f"{claim.reason}, but there is one")
    return claim


def _arrived(maze: AnyMaze) -> Verdict:
    if maze.goals:
        return Verdict(Outcome.SOLVED, Cause.REACHED_GOAL, "it reached the goal")
    return Verdict(Outcome.SOLVED, Cause.OUTSIDE, "it reached an exit")
