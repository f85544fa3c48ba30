"""Exit statuses and notes for the user. Results go to stdout, and everything else to stderr."""

import argparse
from collections.abc import Mapping
from typing import Any

from mazebot.algorithms.on_grid import solve
from mazebot.core.errors import tell
from mazebot.core.outcome import Outcome
from mazebot.maze.cells.graph import AnyMaze
from mazebot.maze.cells.grid import Maze

SOLVED, NOT_SOLVED, BAD_INPUT = range(3)


def tell_assumptions(file: str, assumed: Mapping[str, str], arguments: argparse.Namespace) -> None:
    """Print what was assumed for a start or a goal that neither the file nor a flag gave."""
    for option, assumption in assumed.items():
        if not getattr(arguments, option, None):
            tell(f"{file}: {assumption}")


def tell_if_unlike_mms(maze: AnyMaze, arguments: argparse.Namespace) -> None:
    if arguments.mouse and isinstance(maze, Maze) and maze.start != (0, maze.height - 1):
        tell("a mouse expects to start at the bottom left, which here it does not")


def exit_status(outcome: Outcome) -> int:
    return SOLVED if outcome is Outcome.SOLVED else NOT_SOLVED


def tell_if_unmapped(file: str, maze: AnyMaze, route: list[Any], *, diagonal: bool) -> None:
    """A map saver's own `free_thresh` makes the grey of unmapped space free, in Nav2 too."""
    if not (isinstance(maze, Maze) and maze.plan and maze.solid is not None):
        return
    grey = maze.plan.unmapped_floor
    if grey is None or not any(grey[row, column] for column, row in route):
        return
    length = None
    if not (grey[route[0][::-1]] or grey[route[-1][::-1]]):
        mapped = Maze.of_blocks(maze.solid | grey).between(route[0], route[-1])
        length = solve(mapped, "wave", diagonal=diagonal).length
    other = "no route" if length is None else f"a route of {length} moves"
    cause = "the route crosses unmapped grey, which its free_thresh makes floor"
    tell(f"{file}: {cause}; {other} keeps off it")
