"""Turn options into command-line flags, and read them back.

Every command imports this. So a function here imports what it needs itself, if that takes time.
"""

import argparse
from typing import TYPE_CHECKING

from mazebot.config.options import Option, options_of
from mazebot.core.errors import tell

if TYPE_CHECKING:
    from mazebot.bags.replay_result import ReplayResult
    from mazebot.sim.referee import RunResult
    from mazebot.sim.world import World


def add_flags(parser: argparse.ArgumentParser, *options: Option) -> None:
    """Add a flag for each option.

    The value stays text, which the option parses later. A true-or-false option takes no value.
    """
    for option in options:
        flag = "--" + option.name.replace("_", "-")
        meaning = option.meaning
        if isinstance(option.default, bool):
            parser.add_argument(flag, action="store_true", help=meaning)
        else:
            default = f" (default: {option.default_text})" if option.default_text else ""
            parser.add_argument(flag, metavar=option.form, help=meaning + default)


def add_positional(parser: argparse.ArgumentParser, option: Option, *, is_needed: bool) -> None:
    count = None if is_needed else "?"
    parser.add_argument(option.name, nargs=count, metavar=option.form, help=option.meaning)


def read_run_options(arguments: argparse.Namespace) -> dict[str, str]:
    """Return the options of a simulated run, as text."""
    from mazebot.sim.run_settings import RunSettings

    return {name: getattr(arguments, name, None) or "" for name in options_of(RunSettings)}


def read_world(arguments: argparse.Namespace) -> tuple[dict[str, str], "World"]:
    """Return the options of a simulated run as text, and the world that they describe."""
    from mazebot.cli.console import tell_assumptions
    from mazebot.sim.run_settings import RunSettings

    texts = read_run_options(arguments)
    world = RunSettings.from_texts(texts).build()
    tell_assumptions(arguments.maze, world.assumed, arguments)
    return texts, world


def opens_window(arguments: argparse.Namespace) -> bool:
    """Whether the work is shown. If a window is wanted and cannot be opened, the user is told."""
    from mazebot.cli.display import has_display

    if arguments.headless:
        return False
    if has_display():
        return True
    tell("no display, so running headless")
    return False


def report(result: "RunResult | ReplayResult", *, as_json: bool) -> None:
    print(result.to_json() if as_json else result, flush=True)


def add_backend(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--backend",
        type=str.lower,
        choices=("sim", "ros", "gazebo"),
        help="the built-in simulator in one process or as ROS 2 nodes, or Gazebo (default: sim)",
    )
