"""Watch an algorithm on the grid step by step, or two side by side."""

import argparse

from mazebot.algorithms.on_grid import default_for
from mazebot.briefing.run_options import GO_ON, MOUSE, PATIENCE
from mazebot.cli.console import SOLVED, exit_status, tell_assumptions, tell_if_unlike_mms
from mazebot.cli.display import MAZE_HELP, has_display, require_gif
from mazebot.cli.flags import add_flags
from mazebot.cli.mouse import read_mouse
from mazebot.cli.task import add_task_flag
from mazebot.core.errors import BadInputError
from mazebot.maze.cells.grid import Maze
from mazebot.play.algorithms import IN_THE_GAME, game_algorithm_named
from mazebot.play.mazes import maze_named

_USUAL = "backtracker-13x13-20-1"
_CONTEST = "contest-16x16-30-1"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("maze", nargs="?", metavar="MAZE", help=MAZE_HELP)
    names = ", ".join(algorithm.name for algorithm in IN_THE_GAME)
    add("--algorithm", metavar="NAME", help=f"{names}, or a Python file")
    add("--versus", metavar="NAME", help="a second algorithm, shown beside the first")
    add("--seed", metavar="N", type=int, default=0, help="the seed of the choices at junctions")
    add_task_flag(parser)
    add_flags(parser, MOUSE, GO_ON, PATIENCE)
    add("--image", metavar="FILE", help="save an animated GIF, and open no window")


def execute(arguments: argparse.Namespace) -> int:
    require_gif(arguments)
    mouse = read_mouse(arguments)
    maze = maze_named(arguments.maze or (_CONTEST if mouse else _USUAL))
    if isinstance(maze, Maze):
        maze.require_ends()
    algorithms = [mouse or game_algorithm_named(arguments.algorithm or default_for(maze))]
    if arguments.versus:
        algorithms.append(game_algorithm_named(arguments.versus))
    for algorithm in algorithms:
        algorithm.require_grid()
    if not (arguments.image or has_display()):
        raise BadInputError("there is no display; --image FILE.gif saves an animation instead")
    tell_assumptions(arguments.maze, maze.assumed, arguments)
    tell_if_unlike_mms(maze, arguments)
    from mazebot.view import entry_points  # loads pygame

    contenders = [(maze, algorithm) for algorithm in algorithms]
    patience = PATIENCE.read(vars(arguments))
    if not arguments.image:
        entry_points.grid(contenders, arguments.seed, patience)
        return SOLVED
    solutions = entry_points.save_grid_gif(
        contenders, arguments.image, seed=arguments.seed, patience=patience
    )
    for algorithm, solution in zip(algorithms, solutions, strict=True):
        name = f"$ {algorithm.name}" if algorithm.is_mms else algorithm.name
        print(f"{name}: {solution.outcome}: {solution.reason}")
    return max(exit_status(solution.outcome) for solution in solutions)
