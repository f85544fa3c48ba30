"""The `mazebot` command. It exits 0 when solved, 1 on another outcome and 2 on bad input."""

import argparse
import errno
import io
import os
import re
import sys
from collections.abc import Sequence
from contextlib import nullcontext
from typing import NoReturn

from mazebot import __version__
from mazebot.cli import bench, convert, doctor, generate, new, play, replay, run, solve, watch
from mazebot.cli.console import BAD_INPUT, NOT_SOLVED
from mazebot.core.errors import BadInputError, tell
from mazebot.system.text_files import protecting_inputs

_INTERRUPTED = 130  # as a shell reports Ctrl-C


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadInputError(f"{message} (see {self.prog} --help)")


def main(arguments: Sequence[str] | None = None) -> int:
    parser = _Parser(
        prog="mazebot",
        description="A TurtleBot gets out of a maze that it has never seen.",
        epilog="The default command is `play`.",
        allow_abbrev=False,  # otherwise a new flag could break someone's abbreviation
    )
    parser.add_argument("--version", action="version", version=f"mazebot {__version__}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for command in (play, watch, run, replay, solve, new, bench, generate, convert, doctor):
        name = command.__name__.rpartition(".")[2]
        subparser = commands.add_parser(
            name, help=command.__doc__, description=command.__doc__, allow_abbrev=False
        )
        command.add_arguments(subparser)
        subparser.set_defaults(execute=command.execute)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        words = sys.argv[1:] if arguments is None else arguments
        parsed = parser.parse_args(_attach_negatives(words) or ["play"])
        # The game's editor saves over the mazes that it has made, and has its own rule for that.
        with nullcontext() if parsed.execute is play.execute else protecting_inputs():
            status = int(parsed.execute(parsed))
        sys.stdout.flush()
        return status
    except BadInputError as error:
        tell(str(error))
        return BAD_INPUT
    except KeyboardInterrupt:
        return _INTERRUPTED
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.ENOSPC):
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or it fails again at exit
        if error.errno == errno.EPIPE:
            return NOT_SOLVED
        tell(f"cannot write the output: {error.strerror}")
        return BAD_INPUT


def _attach_negatives(words: Sequence[str]) -> list[str]:
    """Turn `--goal -1,2` into `--goal=-1,2`: argparse would take the value for a flag."""
    joined: list[str] = []
    for word in words:
        if re.match(r"-[\d.]", word) and joined and re.fullmatch(r"--[\w-]+", joined[-1]):
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined
