"""The command `mazebot new`, which writes a starter file."""

import argparse
import os

from mazebot.cli.console import SOLVED
from mazebot.core.errors import BadInputError, look_up
from mazebot.grading.starter_files import STARTERS, text_of
from mazebot.system.shell import PYTHON, command_of, quoted
from mazebot.system.text_files import suffix_of, write


def add_arguments(parser: argparse.ArgumentParser) -> None:
    kinds = "; ".join(f"{kind}: {starter.meaning}" for kind, starter in STARTERS.items())
    parser.add_argument("kind", metavar="KIND", help=kinds)
    parser.add_argument("file", nargs="?", metavar="FILE", help="its name (default: my_KIND.py)")


def execute(arguments: argparse.Namespace) -> int:
    starter = look_up("kind", arguments.kind, STARTERS)
    kind = arguments.kind.strip().lower()
    file = arguments.file or f"my_{kind}{starter.suffix}"
    if suffix_of(file) != starter.suffix:
        raise BadInputError(f"the file's name must end in {starter.suffix}, and {file} does not")
    if os.path.lexists(file):
        raise BadInputError(f"{file} is there already; give another name")
    write(file, text_of(kind))
    program = command_of([PYTHON, file])
    print(f"Wrote {file}. Try it with:")
    print(starter.command.format(file=quoted(file), program=quoted(program)))
    return SOLVED
