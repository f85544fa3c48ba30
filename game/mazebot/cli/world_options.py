"""The options that describe a world, which `run` and `convert` share."""

import argparse
from collections.abc import Iterable

from mazebot.cli.console import tell_assumptions
from mazebot.sim.options import OPTIONS, describe, settings_from
from mazebot.sim.world import World


def add_world_options(parser: argparse.ArgumentParser, names: Iterable[str]) -> None:
    for name in names:
        form, meaning = OPTIONS[name].form, describe(name)
        if name == "maze":
            parser.add_argument(name, nargs="?", metavar=form, help=meaning)
        else:
            parser.add_argument("--" + name.replace("_", "-"), metavar=form, help=meaning)


def read_world(arguments: argparse.Namespace) -> tuple[dict[str, str], World]:
    """The options as text, and the world that they describe."""
    options = {name: getattr(arguments, name, None) or "" for name in OPTIONS}
    world = settings_from(options).build()
    tell_assumptions(arguments.maze, world.assumed, arguments)
    return options, world
