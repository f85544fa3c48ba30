"""Solve mazes on the grid, without a robot."""

import argparse
import json
import shutil
import sys
from contextlib import closing
from typing import Any

from mazebot.algorithms.engine.algorithm import Algorithm
from mazebot.algorithms.engine.state import Solution
from mazebot.algorithms.on_grid import DIRECTIONS, default_for, solve
from mazebot.algorithms.registry import ALGORITHMS, algorithm_named
from mazebot.briefing.run_options import GO_ON, MOUSE, PATIENCE
from mazebot.cli.console import (
    BAD_INPUT,
    exit_status,
    tell_assumptions,
    tell_if_unlike_mms,
)
from mazebot.cli.display import GIF
from mazebot.cli.flags import add_flags
from mazebot.cli.mouse import read_mouse
from mazebot.core.errors import BadInputError, tell
from mazebot.core.parsing import numbers
from mazebot.maze.cells.graph import AnyMaze
from mazebot.maze.cells.network import Network
from mazebot.maze.cells.tower import Tower
from mazebot.maze.files import EXAMPLES, load
from mazebot.maze.formats import routes
from mazebot.system import progress
from mazebot.system.text_files import naming_file, require_writable, suffix_of, write

_OPTIONS = ("seed", "direction", "diagonal", "max_steps")
_JSON_FIELDS = ("outcome", "cause", "reason", "steps", "length", "cost", "route")
_USERS_JSON_FIELDS = ("least_cost", "asked", "score")  # printed where they have a value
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
    algorithm = read_mouse(arguments)
    if arguments.algorithm is not None:
        algorithm = algorithm_named(arguments.algorithm)
        algorithm.require_grid()
    for option in ("image", "matrix"):
        if getattr(arguments, option) and len(arguments.mazes) > 1:
            raise BadInputError(f"--{option} is for one maze at a time")
    return max(_solve_file(file, algorithm, arguments) for file in arguments.mazes)


def _solve_file(file: str, algorithm: Algorithm | None, arguments: argparse.Namespace) -> int:
    """Solve one maze and return its exit status. A bad file does not stop the other files."""
    options = {name: getattr(arguments, name) for name in _OPTIONS}
    options["patience"] = PATIENCE.read(vars(arguments))
    try:
        with progress.shown(f"reading {file}"):
            maze = load(file)
        for target in (arguments.image, arguments.matrix):
            if target:
                require_writable(target)
        with naming_file(file), progress.shown(f"solving {file}"):
            start = _place("start", maze, arguments.start)
            goal = _place("goal", maze, arguments.goal)
            maze = maze.between(start, goal)
            algorithm = algorithm or algorithm_named(default_for(maze, arguments.diagonal))
            if arguments.image:
                solution = _solve_and_draw(maze, algorithm, options, arguments.image)
            else:
                solution = solve(maze, algorithm, **options)
        if arguments.matrix:
            with progress.shown(f"saving the route of {file}"):
                table = routes.as_csv(maze, solution.route, diagonal=arguments.diagonal)
                write(arguments.matrix, table)
    except BadInputError as error:
        tell(str(error))
        return BAD_INPUT
    tell_assumptions(file, maze.assumed, arguments)
    tell_if_unlike_mms(maze, arguments)
    if arguments.json:
        _print_json(file, solution)
    else:
        _print(file, maze, solution)
    return exit_status(solution.outcome)


def _place(what: str, maze: AnyMaze, text: str | None) -> Any:
    if text is None or isinstance(maze, Network):
        return text
    return numbers(what, text, "COLUMN,ROW,LEVEL" if isinstance(maze, Tower) else "COLUMN,ROW")


def _solve_and_draw(
    maze: AnyMaze, algorithm: Algorithm, options: dict[str, Any], path: str
) -> Solution:
    """Save a picture of a run, and return the solution. A user's code is run only once."""
    # Imported here, because only a picture needs pygame and Pillow.
    from mazebot.maze.formats.images import encoded
    from mazebot.play.cell_layers import CellLayers
    from mazebot.play.debugger.playback import playback_of
    from mazebot.view.grid.network import picture_of_network
    from mazebot.view.grid.still import picture_of

    if isinstance(maze, Network):
        solution = solve(maze, algorithm, **options)
        pixels = picture_of_network(maze, solution)
    elif suffix_of(path) == GIF:
        from mazebot.view.entry_points import save_grid_gif

        (solution,) = save_grid_gif([(maze, algorithm)], path, **options)
        return _as_without_picture(solution, maze, algorithm, options)
    elif maze.width * maze.height > _LARGEST_WITH_STATE:
        solution = solve(maze, algorithm, **options)
        pixels = picture_of(CellLayers(maze), solution)
    else:
        with closing(playback_of(maze, algorithm, **options)) as playback:
            solution = playback.play_for_picture()
        solution = _as_without_picture(solution, maze, algorithm, options)
        pixels = picture_of(playback.layers, solution)
    write(path, encoded(pixels, suffix_of(path)))
    return solution


def _as_without_picture(
    played: Solution, maze: AnyMaze, algorithm: Algorithm, options: dict[str, Any]
) -> Solution:
    """Among equally good routes, a built-in planner's steps may find another one than `solve`."""
    if algorithm.needs_map and not algorithm.is_users:
        return solve(maze, algorithm, **options)
    return played


def _print_json(file: str, solution: Solution) -> None:
    fields = {"file": file}
    for name in _JSON_FIELDS:
        fields[name] = getattr(solution, name)
    for name in _USERS_JSON_FIELDS:
        if getattr(solution, name) is not None:
            fields[name] = getattr(solution, name)
    print(json.dumps(fields))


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
        if solution.route:
            print(*solution.route, sep=" > ")
    elif sys.stdout.isatty():
        print(routes.as_drawing(maze, solution.route, shutil.get_terminal_size().columns), end="")
