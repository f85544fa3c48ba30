"""The explorer: it looks down every corridor, so its map holds more than it has walked.

An edge of the map is a seen cell that opens into an unseen one. Go by the shortest known way to the
best edge. That is the nearest one or, with a goal, the one that promises the shortest way to the
goal. A dead end that has been seen to its end has no edge, so it is skipped. On a robot,
`pilot/exploration/frontiers.py` does the same on the lidar's map.
"""

import heapq
from collections.abc import Generator

from mazebot.maze.grid import Cell, Heading, Maze
from mazebot.outcome import Outcome, Verdict
from mazebot.solvers.state import State

SEEN_ALL = Verdict(Outcome.NO_EXIT, "it has seen all that it can reach")
GOAL_WEIGHT = 2.5  # a way through a maze is longer than the straight line


def explore(maze: Maze, state: State) -> Generator[None, None, Verdict]:
    seen: dict[Cell, list[Cell]] = {}  # each cell's open neighbours
    cell, ends, route = maze.start, maze.ends(), list[Cell]()
    while True:
        _look(maze, cell, seen)
        if not route or not (route[0] in ends or _is_edge(route[0], seen)):
            route = _to_best_edge(cell, seen, ends, maze.goals)
            if not route:
                return SEEN_ALL
        state.rule = "heading for the edge of its map"
        if route[0] in ends:
            state.rule = "the finish is on its map: going there"
        state.cell = cell = route.pop()
        yield


def _look(maze: Maze, cell: Cell, seen: dict[Cell, list[Cell]]) -> None:
    """Add to `seen` every cell that is in a straight, open line from this cell."""
    for heading in Heading:
        far = cell
        while True:
            if far not in seen:
                seen[far] = maze.neighbours(far)
            if heading.step_from(far) not in seen[far]:
                break
            far = heading.step_from(far)


def _is_edge(cell: Cell, seen: dict[Cell, list[Cell]]) -> bool:
    return any(other not in seen for other in seen[cell])


def _to_best_edge(
    start: Cell, seen: dict[Cell, list[Cell]], ends: frozenset[Cell], goals: frozenset[Cell]
) -> list[Cell]:
    """Return the route to the best edge, last cell first. A seen end is better than any edge."""
    is_known, goal = not seen.keys().isdisjoint(ends), min(goals, default=None)
    came_from, queue = {start: start}, [(0.0, 0, start)]
    while queue:
        _, moves, cell = heapq.heappop(queue)
        if cell in ends or (not is_known and _is_edge(cell, seen)):
            route = [cell]
            while came_from[route[-1]] != start:
                route.append(came_from[route[-1]])
            return route
        for other in seen[cell]:
            if other in seen and other not in came_from:
                came_from[other] = cell
                left = 0 if is_known or not goal else abs(complex(*goal) - complex(*other))
                heapq.heappush(queue, (moves + 1 + GOAL_WEIGHT * left, moves + 1, other))
    return []
