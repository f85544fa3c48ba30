"""Draw a run from above as SVG: the walls, the robot's path, and its contacts."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from mazebot.algorithms.engine.state import Solution
from mazebot.grading.reports.rendering import render
from mazebot.maze.cells.grid import Maze, cells_of
from mazebot.maze.floor.layout import MAX_SIDE_ON_FLOOR, Layout
from mazebot.maze.floor.walls import Walls

_MOST_POINTS = 4000  # in one line, or of one kind of dot
_MARGIN = 1 / 30  # of the picture's longer side
_DOT_RADIUS = 1 / 70  # the same


class _Dot(NamedTuple):
    kind: str  # its class in the style sheet
    point: complex


def of_walk(maze: Any, solution: Solution, asked: Iterable[Any]) -> str:
    """Draw a walk on the grid. Return "" for levels, a network, or a maze too large to see."""
    if not isinstance(maze, Maze) or max(maze.width, maze.height) > MAX_SIDE_ON_FLOOR:
        return ""
    layout = Layout(maze, 1)

    def centres(cells: Iterable[Any]) -> list[complex]:
        return [layout.centre_of(cell) for cell in islice(cells, _MOST_POINTS)]

    walk = solution.walk
    if solution.loop:
        # The last three quarters of such a walk only repeat the loop.
        walk = walk[: len(walk) // 4 + len(solution.loop)]
    below = []
    if maze.costs is not None:
        below += _dots("rough", centres(cells_of(maze.costs > maze.costs.min())))
    if solution.asked:
        below += _dots("asked", centres(asked))
    above = _dots("goal", centres(sorted(maze.goals)))
    return _draw(layout.walls, centres(walk), above, below, centres(solution.loop))


def of_drive(
    walls: Walls, trail: Sequence[complex], goal: complex | None, touches: Sequence[complex]
) -> str:
    """Draw a robot's path among the walls, with its start, end, contacts and goal."""
    dots = _dots("touch", touches)
    if goal is not None:
        dots.append(_Dot("goal", goal))
    return _draw(walls, trail, dots)


def _draw(
    walls: Walls,
    trail: Sequence[complex],
    dots_above: Sequence[_Dot],
    dots_below: Sequence[_Dot] = (),
    loop: Sequence[complex] = (),
) -> str:
    points = np.concatenate([walls.starts, walls.ends, trail])
    width = np.ptp(points.real)
    height = np.ptp(points.imag)
    side = max(width, height)
    margin = _MARGIN * side
    ends = [_Dot("end", trail[-1]), _Dot("start", trail[0])]
    every = 1 + len(trail) // _MOST_POINTS
    return render(
        "sketch.svg.jinja",
        left=points.real.min() - margin,
        top=points.imag.max() + margin,
        width=width + 2 * margin,
        height=height + 2 * margin,
        radius=_DOT_RADIUS * side,
        walls=zip(walls.starts, walls.ends, strict=True),
        trail=trail[::every],
        loop_walked=loop,
        dots_below=dots_below,
        dots_above=[*ends, *dots_above],
    )


def _dots(kind: str, points: Iterable[complex]) -> list[_Dot]:
    return [_Dot(kind, point) for point in points]
