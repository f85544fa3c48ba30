"""Write a maze to a file, either as cells or as walls in metres."""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING

from mazebot.core.errors import tell
from mazebot.maze import writing
from mazebot.maze.cells.graph import AnyMaze
from mazebot.maze.formats import ros_map, sdf
from mazebot.system.text_files import write, write_all

if TYPE_CHECKING:  # a maze of cells does not need the simulator, which is slow to load
    from mazebot.sim.world import World

SUFFIXES = writing.SUFFIXES + ros_map.SUFFIXES + sdf.SUFFIXES


def add_format(parser: argparse.ArgumentParser) -> None:
    choices = ", ".join(writing.TEXT_FORMATS)
    parser.add_argument("--format", metavar="NAME", help=f"{choices}, whatever the file's name")


def is_in_metres(arguments: argparse.Namespace) -> bool:
    """Whether the output is a world or a map, and not a maze of cells."""
    if arguments.format:
        return False
    return sdf.is_sdf(arguments.output) or ros_map.is_map(arguments.output)


def save_world(world: World, path: str, *, with_robot: bool = True) -> None:
    from mazebot.gazebo.world import world_sdf

    if sdf.is_sdf(path):
        write(path, world_sdf(world, with_robot=with_robot))
    else:
        write_all(ros_map.render(world.as_map(), path))


def save_cells(maze: AnyMaze, arguments: argparse.Namespace) -> None:
    if warning := writing.save(maze, arguments.output, arguments.format):
        tell(f"{arguments.output}: {warning}")
