"""Exit statuses and notes for the user. Results go to stdout, and everything else to stderr."""

import argparse
from collections.abc import Mapping

from mazebot.errors import tell
from mazebot.maze.graph import AnyMaze
from mazebot.maze.grid import Maze
from mazebot.outcome import Outcome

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
