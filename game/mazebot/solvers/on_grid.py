"""Solve a maze without a robot: at once, or step by step."""

from collections import deque
from collections.abc import Generator, Iterator
from typing import Any

from mazebot.chance import SeededRandom
from mazebot.errors import BadInputError, look_up, require_between
from mazebot.maze.graph import AnyMaze, Graph, Location, cost_of, entry_costs
from mazebot.maze.grid import Heading, Maze
from mazebot.maze.network import Network
from mazebot.outcome import Outcome, Verdict
from mazebot.solvers.catalogue import DEFAULT_ALGORITHM, Algorithm, Planner, algorithm_named
from mazebot.solvers.planner import Route
from mazebot.solvers.state import Solution, State
from mazebot.solvers.walking import Moves, moves_of

DIRECTIONS = {heading.name.lower(): heading for heading in Heading}


def solve(
    maze: AnyMaze,
    algorithm: str | None = None,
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
    algorithm = algorithm or default_for(maze, diagonal)
    # A planner does not need the steps, but this call also checks the options.
    states = steps(
        maze, algorithm, seed=seed, direction=direction, diagonal=diagonal, max_steps=max_steps
    )
    if isinstance(chosen := algorithm_named(algorithm), Planner):
        graph = Graph.of(maze, diagonal=diagonal)
        return _planned(graph, chosen.route(graph))
    solution = deque(states, maxlen=1)[0].solution
    assert solution is not None
    return solution


def steps(
    maze: AnyMaze,
    algorithm: str | None = None,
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
    chosen = algorithm_named(algorithm or default_for(maze, diagonal))
    return steps_of(maze, chosen, seed, direction, diagonal, max_steps)


def steps_of(
    maze: AnyMaze,
    chosen: Algorithm,
    seed: int,
    direction: str | None = None,
    diagonal: bool = False,
    max_steps: int | None = None,
) -> Iterator[State]:
    """Do the work of `steps`, for an algorithm that has already been looked up."""
    heading = look_up("direction", direction, DIRECTIONS) if direction else first_heading(maze)
    chance, state = SeededRandom(seed), State()
    if max_steps is not None:
        require_between("max_steps", max_steps, 0, 10**9)
    if diagonal and (isinstance(maze, Network) or not isinstance(chosen, Planner)):
        raise BadInputError("diagonal moves need cells and a planner, such as wave or dijkstra")
    if isinstance(chosen, Planner):
        return _states_of(_planning(maze, chosen, diagonal, state), state)
    state.cell, state.heading = maze.start, heading.name.lower()
    moves, max_moves = moves_of(chosen, maze, heading, chance, state)
    return _states_of(
        _walking(maze, moves, max_moves if max_steps is None else max_steps, state), state
    )


def default_for(maze: AnyMaze, diagonal: bool = False) -> str:
    """Return the name of the default algorithm for this maze.

    It is a planner where a walker would ignore the costs, or would wander for long among pixels.
    """
    if isinstance(maze, Network) or diagonal or entry_costs(maze) is not None:
        return "dijkstra"
    return "wave" if isinstance(maze, Maze) and maze.is_pixels else DEFAULT_ALGORITHM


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
        state.solution, state.rule = stop.value, stop.value.reason
        yield state


def _planning(
    maze: AnyMaze, planner: Planner, diagonal: bool, state: State
) -> Generator[None, None, Solution]:
    graph = Graph.of(maze, diagonal=diagonal)
    return _planned(graph, (yield from planner.search(graph, state)))


def _planned(graph: Graph, nodes: Route) -> Solution:
    maze = graph.maze
    if not len(nodes):
        reason = "no way leads there" if maze.goals else "no way leads to an exit"
        return Solution(Verdict(Outcome.NO_EXIT, reason), [maze.start], [])
    route = graph.coordinates(nodes)
    cost = cost_of(maze, route, diagonal=graph.diagonal)
    return Solution(_arrived(maze), route, route, cost)


def _walking(
    maze: AnyMaze, moves: Moves, max_moves: int, state: State
) -> Generator[None, None, Solution]:
    ends = maze.ends()
    walk: list[Location] = [maze.start]
    while walk[-1] not in ends:
        if len(walk) > max_moves:
            reason = f"it reached the limit of {max_moves} moves"
            return Solution(Verdict(Outcome.GAVE_UP, reason), walk, [])
        try:
            next(moves)
        except StopIteration as stop:
            return Solution(stop.value, walk, [])
        if state.cell is not None and state.cell != walk[-1]:
            walk.append(state.cell)
        yield
    route = _without_detours(walk)
    return Solution(_arrived(maze), walk, route, cost_of(maze, route, diagonal=False))


def _arrived(maze: AnyMaze) -> Verdict:
    return Verdict(Outcome.SOLVED, "it reached the goal" if maze.goals else "it reached an exit")


def _without_detours(walk: list[Location]) -> list[Location]:
    """Return the walk without the parts that it walked back along, and then without any loops.

    For Trémaux's algorithm, the first of these steps leaves the once-marked passages.
    """
    unretraced: list[Location] = []
    for cell in walk:
        if unretraced[-2:-1] == [cell]:
            unretraced.pop()
        else:
            unretraced.append(cell)
    route: dict[Location, None] = {}
    for cell in unretraced:
        while cell in route:
            route.popitem()
        route[cell] = None
    return list(route)
