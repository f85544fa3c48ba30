"""Open the game."""

import argparse

from mazebot import run
from mazebot.cli.console import SOLVED, exit_status
from mazebot.cli.display import has_display
from mazebot.core.errors import tell
from mazebot.play.algorithms import algorithm_key
from mazebot.play.mazes import MAZE_HELP, maze_named


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("maze", nargs="?", metavar="MAZE", help=f"go straight to {MAZE_HELP}")
    parser.add_argument(
        "--algorithm", metavar="FILE", help="your own algorithm, to use in the game"
    )


def execute(arguments: argparse.Namespace) -> int:
    if arguments.algorithm:
        algorithm_key(arguments.algorithm)
    if has_display():
        from mazebot.view import entry_points

        entry_points.game(arguments.maze)
        return SOLVED
    maze = maze_named(arguments.maze) if arguments.maze else None
    tell("no display, so running headless")
    result = run(maze, arguments.algorithm)
    print(result)
    return exit_status(result.outcome)
