"""Solve mazes on the grid, without a robot."""

import argparse
import json
from collections.abc import Callable
from functools import partial

from mazebot.cli.console import BAD_INPUT, exit_status, tell, tell_assumptions
from mazebot.errors import BadInputError
from mazebot.maze.files import load
from mazebot.maze.grid import Cell, Maze
from mazebot.parsing import numbers
from mazebot.sim.options import describe
from mazebot.solvers.catalogue import DEFAULT_ALGORITHM, algorithm_named
from mazebot.solvers.on_grid import DIRECTIONS, Solution, solve

_CELL = "COLUMN,ROW"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("mazes", metavar="MAZE", nargs="+", help="a maze file, or an example's name")
    add("--algorithm", metavar="NAME", default=DEFAULT_ALGORITHM, help=describe("algorithm"))
    add("--start", metavar=_CELL, help="from 0,0 at the top left (default: S)")
    add("--goal", metavar=_CELL, help="(default: any G, or else any exit)")
    add("--direction", metavar="NAME", help=f"the one Pledge keeps to: {', '.join(DIRECTIONS)}")
    add("--seed", metavar="N", type=int, default=0, help="for the choices at junctions")
    add("--json", action="store_true", help="print one JSON object for each maze")


def execute(arguments: argparse.Namespace) -> int:
    algorithm_named(arguments.algorithm)
    solver = partial(
        solve,
        algorithm=arguments.algorithm,
        start=_cell("start", arguments.start),
        goal=_cell("goal", arguments.goal),
        seed=arguments.seed,
        direction=arguments.direction,
    )
    return max(_solve_file(file, solver, arguments) for file in arguments.mazes)


def _cell(what: str, text: str | None) -> Cell | None:
    if text is None:
        return None
    column, row = numbers(what, text, _CELL)
    if not (column.is_integer() and row.is_integer()):
        raise BadInputError(f"{what} must be a cell, in whole numbers, not {text!r}")
    return int(column), int(row)


def _solve_file(
    file: str, solver: Callable[[Maze], Solution], arguments: argparse.Namespace
) -> int:
    """One bad file does not keep the others from being solved."""
    try:
        maze = load(file)
        solution = solver(maze)
    except BadInputError as error:
        tell(str(error))
        return BAD_INPUT
    tell_assumptions(file, maze, arguments)
    if arguments.json:
        fields = ("outcome", "reason", "steps", "length", "route")
        print(json.dumps({"file": file} | {name: getattr(solution, name) for name in fields}))
    else:
        route = f", the route is {solution.length}" if solution.route else ""
        print(
            f"{file}: {solution.outcome}: {solution.reason} ({solution.steps} moves walked{route})"
        )
    return exit_status(solution.outcome)
