"""Solve mazes on the grid, without a robot."""

import argparse
import json
import shutil
import sys
from collections import deque
from typing import Any

from mazebot.algorithms.engine.state import Solution, State
from mazebot.algorithms.on_grid import DIRECTIONS, default_for, solution_of, steps_of
from mazebot.algorithms.registry import ALGORITHMS, algorithm_named, for_the_grid
from mazebot.briefing.run_options import GO_ON, MOUSE, PATIENCE
from mazebot.cli.console import (
    BAD_INPUT,
    exit_status,
    tell_assumptions,
    tell_if_unlike_mms,
    tell_if_unmapped,
)
from mazebot.cli.display import GIF
from mazebot.cli.flags import add_flags, read_mouse
from mazebot.core.errors import BadInputError, tell
from mazebot.core.parsing import numbers
from mazebot.maze.cells.graph import AnyMaze
from mazebot.maze.cells.network import Network
from mazebot.maze.cells.tower import Tower
from mazebot.maze.files import EXAMPLES, load
from mazebot.maze.formats import routes
from mazebot.maze.formats.images import encoded
from mazebot.play.algorithms import algorithm_key
from mazebot.play.cell_layers import as_grid
from mazebot.system import progress
from mazebot.system.text_files import naming_file, require_writable, suffix_of, write

_OPTIONS = ("seed", "direction", "diagonal", "max_steps")
_LARGEST_WITH_STATE = 100 * 100  # cells; a picture of a larger maze shows only the route


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("mazes", metavar="MAZE", nargs="+", help=f"a maze file, or {', '.join(EXAMPLES)}")
    add("--algorithm", metavar="NAME", help=f"{', '.join(ALGORITHMS)}, or a Python file")
    add(
        "--start",
        metavar="CELL",
        help="COLUMN,ROW from 0,0 at the top left, or a name (default: S)",
    )
    add("--goal", metavar="CELL", help="the cell to reach (default: any G, or else any exit)")
    add("--diagonal", action="store_true", help="let a planner move diagonally")
    add("--direction", metavar="NAME", help=f"Pledge's main direction: {', '.join(DIRECTIONS)}")
    add("--seed", metavar="N", type=int, default=0, help="the seed of the choices at junctions")
    add("--max-steps", metavar="N", type=int, help="a walker gives up after this many moves")
    add("--image", metavar="FILE", help="draw the route, as PNG or JPEG, or animate it as GIF")
    add("--matrix", metavar="FILE", help="write the wave numbers and the route as CSV")
    add_flags(parser, MOUSE, GO_ON, PATIENCE)
    add("--json", action="store_true", help="print one JSON object for each maze")


def execute(arguments: argparse.Namespace) -> int:
    if arguments.algorithm is not None:
        for_the_grid(algorithm_named(arguments.algorithm))
    read_mouse(arguments)
    for option in ("image", "matrix"):
        if getattr(arguments, option) and len(arguments.mazes) > 1:
            raise BadInputError(f"--{option} is for one maze at a time")
    return max(_solve_file(file, arguments) for file in arguments.mazes)


def _solve_file(file: str, arguments: argparse.Namespace) -> int:
    """Solve one maze and return its exit status. A bad file does not stop the other files."""
    try:
        with progress.shown(f"reading {file}"):
            maze = load(file)
        for target in filter(None, (arguments.image, arguments.matrix)):
            require_writable(target)
        with naming_file(file), progress.shown(f"solving {file}"):
            maze = maze.between(*(_place(what, maze, arguments) for what in ("start", "goal")))
            solution, state = _solved(maze, arguments)
        with progress.shown(f"saving the route of {file}"):
            _save(maze, solution, state, arguments)
    except BadInputError as error:
        tell(str(error))
        return BAD_INPUT
    tell_assumptions(file, maze.assumed, arguments)
    tell_if_unlike_mms(maze, arguments)
    tell_if_unmapped(file, maze, solution.route, diagonal=arguments.diagonal)
    if arguments.json:
        fields = ["outcome", "reason", "steps", "length", "cost", "route"]
        fields += [
            name for name in ("least_cost", "asked", "score") if getattr(solution, name) is not None
        ]
        print(json.dumps({"file": file} | {name: getattr(solution, name) for name in fields}))
    else:
        _print(file, maze, solution)
    return exit_status(solution.outcome)


def _save(maze: AnyMaze, solution: Solution, state: State, arguments: argparse.Namespace) -> None:
    if _is_animated(maze, arguments):
        from mazebot.view.entry_points import save_grid_gif

        algorithm = algorithm_key(read_mouse(arguments) or _name(maze, arguments))
        options = {name: getattr(arguments, name) for name in _OPTIONS}
        save_grid_gif([(as_grid(maze), algorithm)], arguments.image, **options)
    elif arguments.image:
        from mazebot.view.grid.board import picture_of

        write(arguments.image, encoded(picture_of(maze, state), suffix_of(arguments.image)))
    if arguments.matrix:
        write(arguments.matrix, routes.as_csv(maze, solution.route, diagonal=arguments.diagonal))


def _is_animated(maze: AnyMaze, arguments: argparse.Namespace) -> bool:
    return suffix_of(arguments.image or "") == GIF and not isinstance(maze, Network)


def _place(what: str, maze: AnyMaze, arguments: argparse.Namespace) -> Any:
    text = getattr(arguments, what)
    if text is None or isinstance(maze, Network):
        return text
    return numbers(what, text, "COLUMN,ROW,LEVEL" if isinstance(maze, Tower) else "COLUMN,ROW")


def _name(maze: AnyMaze, arguments: argparse.Namespace) -> str:
    return arguments.algorithm or default_for(maze, arguments.diagonal)


def _solved(maze: AnyMaze, arguments: argparse.Namespace) -> tuple[Solution, State]:
    """Solve the maze. For a picture, also step through it to get the algorithm's last state."""
    chosen = read_mouse(arguments) or algorithm_named(_name(maze, arguments))
    options = {name: getattr(arguments, name) for name in _OPTIONS}
    solution = solution_of(maze, chosen, **options)
    state = State()
    is_small = not isinstance(maze, Network) and maze.width * maze.height <= _LARGEST_WITH_STATE
    if arguments.image and is_small:
        (state,) = deque(steps_of(maze, chosen, **options), maxlen=1)
    state.solution = solution
    return solution, state


def _print(file: str, maze: AnyMaze, solution: Solution) -> None:
    figures = f"{solution.steps} moves walked"
    if solution.length is not None:
        figures += f", the route is {solution.length}"
    if solution.cost != solution.length:
        figures += f" and costs {solution.cost:g}"
    if solution.is_dearer:
        figures += f"; the cheapest costs {solution.least_cost:g}"
    if solution.asked is not None:
        figures += f"; it asked about {solution.asked} cells"
    print(f"{file}: {solution.outcome}: {solution.reason} ({figures})")
    if isinstance(maze, Network):
        print(*solution.route, sep=" > ", end="\n" * bool(solution.route))
    elif sys.stdout.isatty():
        print(routes.as_drawing(maze, solution.route, shutil.get_terminal_size().columns), end="")
