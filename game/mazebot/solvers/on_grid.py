"""Walk an algorithm through a grid maze."""

from collections.abc import Generator
from dataclasses import dataclass, replace
from functools import partial

from mazebot.chance import Chance
from mazebot.errors import look_up
from mazebot.maze.grid import Cell, Heading, Maze
from mazebot.outcome import Outcome, Verdict
from mazebot.solvers.catalogue import (
    DEFAULT_ALGORITHM,
    Algorithm,
    AlongWalls,
    ByJunctions,
    algorithm_named,
)
from mazebot.solvers.tremaux import EXHAUSTED
from mazebot.solvers.walker import ENCLOSED, GOAL_OFF_THE_WALL

DIRECTIONS = {heading.name.lower(): heading for heading in Heading}

Moves = Generator[Cell, None, Verdict]  # each cell entered, then why the algorithm stopped


@dataclass(frozen=True)
class Solution:
    outcome: Outcome
    reason: str
    walk: list[Cell]  # every cell stood in, in order
    route: list[Cell]  # the walk without its detours; empty unless solved

    @property
    def steps(self) -> int:
        return len(self.walk) - 1

    @property
    def length(self) -> int | None:
        return len(self.route) - 1 if self.route else None


def solve(
    maze: Maze,
    algorithm: str = DEFAULT_ALGORITHM,
    *,
    start: Cell | None = None,
    goal: Cell | None = None,
    seed: int = 0,
    direction: str | None = None,
) -> Solution:
    """Walk to a goal or, in a maze without one, to a cell with a gap in the outer wall."""
    if start is not None:
        maze = replace(maze, start=(start[0], start[1]))
    if goal is not None:
        maze = replace(maze, goals=frozenset([(goal[0], goal[1])]))
    heading = look_up("direction", direction, DIRECTIONS) if direction else maze.start_heading
    return walk_through(maze, algorithm_named(algorithm), heading, seed)


def walk_through(maze: Maze, algorithm: Algorithm, heading: Heading, seed: int = 0) -> Solution:
    if isinstance(algorithm, AlongWalls):
        moves = _along_walls(maze, algorithm, heading)
    else:
        moves = _by_junctions(maze, algorithm, seed)
    ends = maze.goals or maze.exits()
    walk = [maze.start]
    try:
        while walk[-1] not in ends:
            walk.append(next(moves))
    except StopIteration as stop:
        return Solution(stop.value.outcome, stop.value.reason, walk, [])
    reason = "it reached the goal" if maze.goals else "it reached an exit"
    return Solution(Outcome.SOLVED, reason, walk, _without_detours(walk))


def _along_walls(maze: Maze, algorithm: AlongWalls, heading: Heading) -> Moves:
    walker = algorithm.walker(maze.start, heading, algorithm.hand)
    while walker.verdict is None:
        cell = walker.cell
        walker.step(partial(maze.is_open, cell))
        if walker.cell != cell:
            yield walker.cell
    goal_is_inside = bool(maze.goals - {cell for cell, _ in maze.rim()})
    return GOAL_OFF_THE_WALL if walker.verdict is ENCLOSED and goal_is_inside else walker.verdict


def _by_junctions(maze: Maze, algorithm: ByJunctions, seed: int) -> Moves:
    """Every cell is a place. In a corridor there is simply nothing to choose."""
    chooser = algorithm.chooser(Chance(seed))
    cell = maze.start
    while passage := chooser.leave_by([frozenset((cell, to)) for to in maze.neighbours(cell)]):
        (cell,) = passage - {cell}
        yield cell
    return EXHAUSTED


def _without_detours(walk: list[Cell]) -> list[Cell]:
    """Drop what was retraced, which leaves Trémaux's once-marked passages, and then any loops."""
    unretraced: list[Cell] = []
    for cell in walk:
        if unretraced[-2:-1] == [cell]:
            unretraced.pop()
        else:
            unretraced.append(cell)
    route: dict[Cell, None] = {}
    for cell in unretraced:
        while cell in route:
            route.popitem()
        route[cell] = None
    return list(route)
