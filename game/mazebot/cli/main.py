"""The `mazebot` command. It exits 0 when solved, 1 on another outcome and 2 on bad input."""

import argparse
import errno
import importlib
import io
import os
import re
import sys
from collections.abc import Sequence
from typing import NoReturn

from mazebot.cli.console import BAD_INPUT, NOT_SOLVED
from mazebot.core.errors import BadInputError, tell
from mazebot.system.text_files import protecting_inputs
from mazebot.version import __version__

# Each command is the module of that name in this folder, with `add_arguments` and `execute`.
# Only the one that is asked for is imported, because the others would slow down the start.
COMMANDS = {
    "play": "Open the game.",
    "watch": "Watch an algorithm on the grid step by step, or two side by side.",
    "run": "Put a simulated robot down in a maze and watch it get out.",
    "replay": (
        "Run the pilot over a rosbag: watch it, check it against the recorded commands, or map it."
    ),
    "solve": "Solve mazes on the grid, without a robot.",
    "new": "Write a file to start your own algorithm or assignment from.",
    "bench": "Run many mazes, algorithms, robots, lidars and seeds, and report on them.",
    "generate": "Make a maze.",
    "convert": "Write a maze in another format: text, a picture, a ROS map, or a world for Gazebo.",
    "doctor": "Check a live robot without moving it, and say what is wrong and what to do.",
}

_INTERRUPTED = 130  # as a shell reports Ctrl-C


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadInputError(f"{message} (see {self.prog} --help)")


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status = _execute(sys.argv[1:] if arguments is None else arguments)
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


def _execute(words: Sequence[str]) -> int:
    words = _attach_negatives(words) or ["play"]
    if words[0] in ("run", "watch", "solve"):
        from mazebot.cli.task import with_task_spelt_out

        words = with_task_spelt_out(words)
    name = next((word for word in words if word in COMMANDS), None)
    arguments = _parser_for(name).parse_args(words)
    if name == "play":
        # The game's editor saves over the mazes that it has made, and has its own rule for that.
        return int(arguments.execute(arguments))
    with protecting_inputs():
        return int(arguments.execute(arguments))


def _parser_for(chosen: str | None) -> argparse.ArgumentParser:
    """Return a parser that lists every command, and knows the arguments of the chosen one."""
    parser = _Parser(
        prog="mazebot",
        description="A TurtleBot gets out of a maze that it has never seen.",
        epilog="The default command is `play`.",
        allow_abbrev=False,  # otherwise a new flag could break someone's abbreviation
    )
    parser.add_argument("--version", action="version", version=f"mazebot {__version__}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        subparser = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        if name == chosen:
            command = importlib.import_module(f"mazebot.cli.{name}")
            command.add_arguments(subparser)
            subparser.set_defaults(execute=command.execute)
    return parser


def _attach_negatives(words: Sequence[str]) -> list[str]:
    """Turn `--goal -1,2` into `--goal=-1,2`: argparse would take the value for a flag."""
    joined: list[str] = []
    for word in words:
        if re.match(r"-[\d.]", word) and joined and re.fullmatch(r"--[\w-]+", joined[-1]):
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined
