"""My route planner. `mazebot watch` runs this file again each time that I save it."""

from typing import Any


def plan(maze: Any) -> list[Any] | None:
    """Return the cheapest list of cells from the start to a goal, or None if there is no way.

    maze.start             a cell, which is (column, row)
    maze.goals             the cells at which a route may end
    maze.neighbours(cell)  a list of (cell, cost): where one move leads, and what it costs
    """
    # This always takes the first new cell, and gives up at the first dead end. Do better.
    route = [maze.start]
    while route[-1] not in maze.goals:
        onward = [cell for cell, cost in maze.neighbours(route[-1]) if cell not in route]
        if not onward:
            return None
        route.append(onward[0])
    return route
