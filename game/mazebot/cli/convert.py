"""Write a maze in another format: text, a picture, a ROS map, or a world for Gazebo."""

import argparse
from dataclasses import replace

from mazebot.cli import output
from mazebot.cli.console import SOLVED, tell_assumptions
from mazebot.cli.flags import add_flags, read_world
from mazebot.config.options import options_of
from mazebot.core.errors import BadInputError
from mazebot.core.geometry import Pose
from mazebot.maze.cells.graph import AnyMaze
from mazebot.maze.cells.grid import Maze
from mazebot.maze.cells.lattice import as_lines
from mazebot.maze.files import load
from mazebot.maze.floor.plan_to_cells import as_maze
from mazebot.sim.run_settings import RunSettings
from mazebot.system import progress
from mazebot.system.text_files import suffix_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("maze", metavar="IN", help="a maze file, or an example's name")
    parser.add_argument("output", metavar="OUT", help=", ".join(output.SUFFIXES))
    output.add_format(parser)
    for name in ("robot", "seed", "shape", "cell_size", "room", "start", "goal"):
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
            if arguments.start or arguments.goal:
                maze = _with_ends(maze, arguments)
            output.save_cells(maze, arguments)
        tell_assumptions(source, maze.assumed, argparse.Namespace())
    else:
        raise BadInputError(f"{target} must end in one of {', '.join(output.SUFFIXES)}")
    return SOLVED


def _with_ends(maze: AnyMaze, arguments: argparse.Namespace) -> AnyMaze:
    """Mark the start and the goal, which are given in metres, on a map's or a world's cells."""
    floor_plan = maze.floor_plan if isinstance(maze, Maze) else None
    if floor_plan is None or floor_plan.corridor is not None:
        raise BadInputError(
            "--start and --goal are in metres, so IN or OUT must be a map or a world"
        )
    ends = RunSettings.from_texts({"start": arguments.start, "goal": arguments.goal})
    start = Pose(*ends.start) if ends.start else floor_plan.start
    goal = complex(*ends.goal) if ends.goal else floor_plan.goal
    marked = as_maze(replace(floor_plan, start=start, goal=goal))
    marked = as_lines(marked) or marked
    if marked.start in marked.goals:
        raise BadInputError("the start and the goal are in one cell; write a map or a world")
    return marked
