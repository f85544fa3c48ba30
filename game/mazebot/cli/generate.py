"""Make a maze, in the micromouse text format."""

import argparse
import re

from mazebot.cli.console import SOLVED
from mazebot.errors import BadInputError
from mazebot.maze import files, micromouse
from mazebot.maze.generators import GENERATORS, generate


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--size", metavar="WxH", default="6x6", help="in cells (default: %(default)s)")
    add("--generator", metavar="NAME", default="backtracker", help=", ".join(GENERATORS))
    add("--seed", metavar="N", type=int, default=0, help="the same seed gives the same maze")
    add("--braid", metavar="SHARE", type=float, default=0.0, help="dead ends to open, 0 to 1")
    add("-o", "--output", metavar="FILE", help="write here instead of printing")


def execute(arguments: argparse.Namespace) -> int:
    size = re.fullmatch(
        r"\s*(\d{1,9})\s*[x\N{MULTIPLICATION SIGN}]\s*(\d{1,9})\s*", arguments.size.lower()
    )
    if not size:
        raise BadInputError(f"size must be WxH, such as 8x6, not {arguments.size!r}")
    maze = generate(
        int(size[1]),
        int(size[2]),
        generator=arguments.generator,
        seed=arguments.seed,
        braid=arguments.braid,
    )
    if arguments.output:
        files.save(maze, arguments.output)
    else:
        print(micromouse.render(maze), end="")
    return SOLVED
