"""Write a maze in another format: micromouse text, or a world for Gazebo."""

import argparse

from mazebot.cli.console import SOLVED
from mazebot.cli.world_options import add_world_options, read_world
from mazebot.errors import BadInputError
from mazebot.gazebo.world import world_sdf
from mazebot.maze import files
from mazebot.maze.sdf import is_sdf
from mazebot.text_files import write


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("maze", metavar="IN", help="a maze file, or an example's name")
    parser.add_argument("output", metavar="OUT", help="a .txt file, or an .sdf or .world file")
    add_world_options(parser, ("robot", "seed", "shape", "cell_size", "room", "start"))
    parser.add_argument("--no-robot", action="store_true", help="leave it out of the world")


def execute(arguments: argparse.Namespace) -> int:
    if is_sdf(arguments.output):
        _, world = read_world(arguments)
        write(arguments.output, world_sdf(world, with_robot=not arguments.no_robot))
    elif arguments.output.lower().endswith(".txt"):
        files.save(files.load(arguments.maze), arguments.output)
    else:
        raise BadInputError(f"{arguments.output} must end in .txt, .sdf or .world")
    return SOLVED
