"""Draw a run from above as SVG: the walls, the robot's path, and its contacts."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from mazebot.geometry import Points
from mazebot.maze.grid import Maze
from mazebot.maze.layout import MAX_SIDE_ON_FLOOR, Layout
from mazebot.maze.walls import Walls

_MOST_POINTS = 4000


def of_walk(maze: Any, walk: Sequence[Any]) -> str:
    """Draw a walk on the grid. It returns "" for levels, a network, or a maze too large to see."""
    if not isinstance(maze, Maze) or max(maze.width, maze.height) > MAX_SIDE_ON_FLOOR:
        return ""
    layout = Layout(maze, 1)
    trail = [layout.centre_of(cell) for cell in walk[:_MOST_POINTS]]
    return of_drive(
        layout.walls, trail, layout.centre_of(min(maze.goals)) if maze.goals else None, []
    )


def of_drive(
    walls: Walls, trail: Sequence[complex], goal: complex | None, touches: Sequence[complex]
) -> str:
    """Draw a robot's path among the walls, with its start, end, contacts and goal."""
    points = np.concatenate([walls.starts, walls.ends, trail]).conjugate()
    left, top = points.real.min(), points.imag.min()
    side = max(np.ptp(points.real), np.ptp(points.imag))
    ends = zip(_pairs(walls.starts), _pairs(walls.ends), strict=True)
    spots = [("start", trail[0]), ("end", trail[-1]), *(("touch", spot) for spot in touches)]
    circles = [
        f'<circle class="{kind}" cx="{spot.real:.2f}" cy="{-spot.imag:.2f}" r="{side / 70:.3f}"/>'
        for kind, spot in spots + ([] if goal is None else [("goal", goal)])
    ]
    box = f"{left - side / 30:.2f} {top - side / 30:.2f} {side * 16 / 15:.2f} {side * 16 / 15:.2f}"
    way = np.array(trail[:: 1 + len(trail) // _MOST_POINTS])
    return (
        f'<svg viewBox="{box}"><path class="walls" d="{"".join(f"M{a}L{b}" for a, b in ends)}"/>'
        f'<path class="trail" d="M{" ".join(_pairs(way))}"/>{"".join(circles)}</svg>'
    )


def _pairs(points: Points) -> list[str]:
    return [f"{point.real:.2f},{-point.imag:.2f}" for point in points]
