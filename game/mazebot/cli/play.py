"""Open the game.

Whatever only some of its uses need is imported late, so that the first frame comes sooner.
"""

import argparse
from typing import TYPE_CHECKING

from mazebot.cli.console import SOLVED, exit_status
from mazebot.cli.display import MAZE_HELP, has_display
from mazebot.core.errors import tell
from mazebot.system.termination import on_termination

if TYPE_CHECKING:
    from mazebot.algorithms.engine.algorithm import Algorithm


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("maze", nargs="?", metavar="MAZE", help=f"go straight to {MAZE_HELP}")
    add("--algorithm", metavar="FILE", help="your own algorithm, to use in the game")


def execute(arguments: argparse.Namespace) -> int:
    own_algorithm = _own_algorithm(arguments.algorithm)
    if not has_display():
        return _run_headless(arguments)
    from mazebot.play.players import is_shared
    from mazebot.view.screen import App
    from mazebot.view.screens.menus.home import Home
    from mazebot.view.screens.menus.players import Players
    from mazebot.view.window import Window

    app = App(own_algorithm=own_algorithm)
    home = Home(app)
    app.open(home)
    if arguments.maze:
        home.open_file(arguments.maze)
    elif is_shared():
        app.open(Players(app))
    window = Window(app)
    with on_termination(window.end_soon):  # so that the screens can save what was drawn on them
        window.run()
    return SOLVED


def _own_algorithm(name: str | None) -> "Algorithm | None":
    """Read the player's file. The menus offer the built-in algorithms anyway."""
    if not name:
        return None
    from mazebot.play.algorithms import game_algorithm_named

    algorithm = game_algorithm_named(name)
    return algorithm if algorithm.is_users else None


def _run_headless(arguments: argparse.Namespace) -> int:
    from mazebot import run
    from mazebot.play.mazes import maze_named

    maze = maze_named(arguments.maze) if arguments.maze else None
    tell("no display, so running headless")
    result = run(maze, arguments.algorithm)
    print(result)
    return exit_status(result.outcome)
