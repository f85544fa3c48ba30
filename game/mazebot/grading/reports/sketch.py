"""Draw a run from above as SVG: the walls, the robot's path, and its contacts."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

import numpy as np

from mazebot.algorithms.engine.state import Solution
from mazebot.core.geometry import Points
from mazebot.maze.cells.grid import Maze, cells_of
from mazebot.maze.floor.layout import MAX_SIDE_ON_FLOOR, Layout
from mazebot.maze.floor.walls import Walls

_MOST_POINTS = 4000


def of_walk(maze: Any, solution: Solution, asked: Iterable[Any]) -> str:
    """Draw a walk on the grid. It returns "" for levels, a network, or a maze too large to see."""
    if not isinstance(maze, Maze) or max(maze.width, maze.height) > MAX_SIDE_ON_FLOOR:
        return ""
    layout = Layout(maze, 1)

    def centres(cells: Iterable[Any]) -> list[complex]:
        return [layout.centre_of(cell) for cell in islice(cells, _MOST_POINTS)]

    # Once round a loop is enough.
    walk = solution.walk
    trail = centres(walk[: len(walk) // 4 + len(solution.loop)] if solution.loop else walk)
    goal = layout.centre_of(min(maze.goals)) if maze.goals else None
    rough = [] if maze.costs is None else cells_of(maze.costs > maze.costs.min())
    spots = [("rough", spot) for spot in centres(rough)]
    spots += [("asked", spot) for spot in centres(asked if solution.asked else ())]
    spots += [("goal", spot) for spot in centres(sorted(maze.goals)[1:])]
    return of_drive(layout.walls, trail, goal, [], centres(solution.loop), spots)


def of_drive(
    walls: Walls,
    trail: Sequence[complex],
    goal: complex | None,
    touches: Sequence[complex],
    loop: Sequence[complex] = (),
    beneath: Sequence[tuple[str, complex]] = (),
) -> str:
    """Draw a robot's path among the walls, with its start, end, contacts and goal."""
    points = np.concatenate([walls.starts, walls.ends, trail]).conjugate()
    left = points.real.min()
    top = points.imag.min()
    side = max(np.ptp(points.real), np.ptp(points.imag))
    ends = zip(_pairs(walls.starts), _pairs(walls.ends), strict=True)
    spots = [*beneath, ("end", trail[-1]), ("start", trail[0]), *(("touch", at) for at in touches)]
    circles = [
        f'<circle class="{kind}" cx="{spot.real:.2f}" cy="{-spot.imag:.2f}" r="{side / 70:.3f}"/>'
        for kind, spot in spots + ([] if goal is None else [("goal", goal)])
    ]
    size = (np.ptp(part) + side / 15 for part in (points.real, points.imag))
    box = " ".join(f"{part:.2f}" for part in (left - side / 30, top - side / 30, *size))
    laps = f'<path class="loop" d="M{" ".join(_pairs(np.array(loop)))}"/>' if loop else ""
    way = np.array(trail[:: 1 + len(trail) // _MOST_POINTS])
    under = "".join(circles[: len(beneath)])
    over = "".join(circles[len(beneath) :])
    return (
        f'<svg viewBox="{box}">{under}'
        f'<path class="walls" d="{"".join(f"M{a}L{b}" for a, b in ends)}"/>'
        f'<path class="trail" d="M{" ".join(_pairs(way))}"/>{laps}{over}</svg>'
    )


def _pairs(points: Points) -> list[str]:
    return [f"{point.real:.2f},{-point.imag:.2f}" for point in points]
