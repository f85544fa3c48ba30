"""Exit statuses and notes for the user. Results go to stdout, and everything else to stderr."""

from __future__ import annotations

import argparse
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from mazebot.core.errors import tell
from mazebot.core.outcome import Outcome

if TYPE_CHECKING:  # `mazebot --help` imports this module, and does not need NumPy
    from mazebot.maze.cells.graph import AnyMaze

SOLVED = 0
NOT_SOLVED = 1
BAD_INPUT = 2


def exit_status(outcome: Outcome) -> int:
    return SOLVED if outcome is Outcome.SOLVED else NOT_SOLVED


def tell_assumptions(file: str, assumed: Mapping[str, str], arguments: argparse.Namespace) -> None:
    """Print what was assumed for a start or a goal that neither the file nor a flag gave."""
    for option, assumption in assumed.items():
        if not getattr(arguments, option, None):
            tell(f"{file}: {assumption}")


def tell_if_unlike_mms(maze: AnyMaze, arguments: argparse.Namespace) -> None:
    """Warn if a `--mouse` does not start where the mms simulator would put it."""
    from mazebot.maze.cells.grid import Maze

    if arguments.mouse and isinstance(maze, Maze) and maze.start != (0, maze.height - 1):
        tell("a mouse expects to start at the bottom left, but this maze starts somewhere else")


def tell_if_unmapped(file: str, maze: AnyMaze, route: list[Any], *, diagonal: bool) -> None:
    """Warn if a route on a ROS map crosses grey pixels, which the robot never saw.

    With the `free_thresh` that some map savers write, such pixels count as floor, in Nav2 too.
    """
    from mazebot.algorithms.on_grid import solve
    from mazebot.maze.cells.grid import Maze

    if not isinstance(maze, Maze) or maze.floor_plan is None or maze.solid is None:
        return
    grey = maze.floor_plan.unmapped_floor
    if grey is None:
        return
    is_grey = [grey[row, column] for column, row in route]
    if not any(is_grey):
        return
    length = None
    if not (is_grey[0] or is_grey[-1]):
        mapped = Maze.of_blocks(maze.solid | grey).between(route[0], route[-1])
        length = solve(mapped, "wave", diagonal=diagonal).length
    other = "no route" if length is None else f"a route of {length} moves"
    problem = "the route crosses unmapped grey, which its free_thresh makes floor"
    tell(f"{file}: {problem}; {other} keeps off it")
