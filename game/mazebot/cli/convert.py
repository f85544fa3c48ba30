"""Write a maze in another format: text, a picture, a ROS map, or a world for Gazebo."""

import argparse

from mazebot.cli import output
from mazebot.cli.console import SOLVED, tell_assumptions
from mazebot.cli.flags import add_flags, read_world
from mazebot.config.options import options_of
from mazebot.core.errors import BadInputError
from mazebot.maze.files import load
from mazebot.sim.run_settings import RunSettings
from mazebot.system import progress
from mazebot.system.text_files import suffix_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("maze", metavar="IN", help="a maze file, or an example's name")
    parser.add_argument("output", metavar="OUT", help=", ".join(output.SUFFIXES))
    output.add_format(parser)
    for name in ("robot", "seed", "shape", "cell_size", "room", "start"):
        add_flags(parser, options_of(RunSettings)[name])
    parser.add_argument("--no-robot", action="store_true", help="leave the robot out of the world")


def execute(arguments: argparse.Namespace) -> int:
    source = arguments.maze
    target = arguments.output
    if output.is_in_metres(arguments):
        output.save_world(read_world(arguments)[1], target, with_robot=not arguments.no_robot)
    elif arguments.format or suffix_of(target) in output.SUFFIXES:
        with progress.shown(f"converting {source}"):
            maze = load(source)
            output.save_cells(maze, arguments)
        tell_assumptions(source, maze.assumed, argparse.Namespace())
    else:
        raise BadInputError(f"{target} must end in one of {', '.join(output.SUFFIXES)}")
    return SOLVED
