"""Dijkstra's algorithm: mazebot watch terrain --algorithm examples/cheapest_first.py

It asks about more cells than it needs to. Can you add an estimate, and make it A*?
"""

import heapq
from typing import Any


def plan(maze: Any) -> list[Any] | None:
    """Return the cheapest route from the start to a goal, or None if there is none."""
    queue = [(0.0, maze.start, maze.start)]  # a cost, a cell, and the cell before it
    came_from = {}  # for each cell to which the cheapest route is known
    while queue:
        cost, cell, before = heapq.heappop(queue)  # the cheapest
        if cell in came_from:
            continue
        came_from[cell] = before
        if cell in maze.goals:
            route = [cell]
            while route[-1] != maze.start:
                route.append(came_from[route[-1]])
            return route[::-1]
        for neighbour, step in maze.neighbours(cell):  # `step` is what that move costs
            heapq.heappush(queue, (cost + step, neighbour, cell))
    return None
