"""Dijkstra's algorithm: mazebot watch terrain --algorithm examples/cheapest_first.py

It asks about more cells than it needs to. Can you add an estimate, and make it A*?
"""

import heapq
from typing import Any


def plan(maze: Any) -> list[Any] | None:
    """Return the cheapest route from the start to a goal, or None if there is none."""
    queue = [(0.0, [maze.start])]  # routes with their costs; `heappop` takes the cheapest
    settled = set()  # the cells to which the cheapest route is known
    while queue:
        cost, route = heapq.heappop(queue)
        cell = route[-1]
        if cell in maze.goals:
            return route
        if cell not in settled:
            settled.add(cell)
            for neighbour, step in maze.neighbours(cell):  # `step` is what that move costs
                heapq.heappush(queue, (cost + step, [*route, neighbour]))
    return None
