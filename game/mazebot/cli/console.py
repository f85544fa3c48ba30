"""Exit statuses and notes for the user. Results go to stdout, and everything else to stderr."""

from __future__ import annotations

import argparse
from collections.abc import Mapping
from typing import TYPE_CHECKING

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
