"""Make a maze."""

import argparse
import re

from mazebot.cli import output
from mazebot.cli.console import SOLVED
from mazebot.core.errors import BadInputError
from mazebot.maze.generate.carving import GENERATORS
from mazebot.maze.generate.generators import generate
from mazebot.maze.writing import as_text
from mazebot.system import progress

_SIZE = re.compile(r"\s*(\d{1,9})\s*[x\N{MULTIPLICATION SIGN}]\s*(\d{1,9})\s*")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--size", metavar="WxH", default="6x6", help="in cells (default: %(default)s)")
    add("--generator", metavar="NAME", default="backtracker", help=", ".join(GENERATORS))
    add("--seed", metavar="N", type=int, default=0, help="the same seed gives the same maze")
    add(
        "--braid",
        metavar="SHARE",
        type=float,
        default=0.0,
        help="share of dead ends to open, 0 to 1",
    )
    add("--shape", metavar="NAME", default="square", help="square, or round for a robot")
    add("-o", "--output", metavar="FILE", help="write here, in the format that its name ends in")
    output.add_format(parser)


def execute(arguments: argparse.Namespace) -> int:
    size = _SIZE.fullmatch(arguments.size.lower())
    if not size:
        raise BadInputError(f"size must be WxH, such as 8x6, not {arguments.size!r}")
    options = {name: getattr(arguments, name) for name in ("generator", "seed", "braid", "shape")}
    with progress.shown("generating"):
        maze = generate(int(size[1]), int(size[2]), **options)
    if not arguments.output:
        print(as_text(maze, arguments.format), end="")
    elif output.is_in_metres(arguments):
        from mazebot.sim.run_settings import RunSettings  # slow to load

        output.save_world(RunSettings(maze).build(), arguments.output)
    else:
        output.save_cells(maze, arguments)
    return SOLVED
