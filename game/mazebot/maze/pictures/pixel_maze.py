"""Make a maze with a cell for each pixel, with its ends and its floor plan for a robot."""

from dataclasses import replace

from mazebot.core.geometry import Mask, Pose
from mazebot.maze.cells.default_ends import nearest
from mazebot.maze.cells.grid import Cell, Maze
from mazebot.maze.cells.lattice import corridor_width
from mazebot.maze.floor.floor_plan import CORRIDOR, FloorPlan
from mazebot.maze.pictures.drawn_outline import DrawnOutline
from mazebot.maze.pictures.marks.colour_spots import ColourSpot
from mazebot.maze.pictures.marks.ends import with_ends

BLOCKS = 2  # pixels; a corridor that is no wider is made of blocks


def of_pixels(
    outline: DrawnOutline,
    walls: Mask,
    spots: list[ColourSpot],
    corridor: float,
    note: str,
    *,
    may_guess: bool,
    is_all_inside: bool = False,
) -> Maze:
    """Make the maze. `corridor` is in pixels, and `note` tells the user what a cell is.

    With `is_all_inside`, a colour spot anywhere in the frame stands for the nearest floor.
    """

    def locate(point: complex) -> tuple[Cell, float]:
        cell = nearest(outline.floor, (point.real, point.imag))
        pixel = (int(point.imag), int(point.real))
        is_within = all(0 <= n < side for n, side in zip(pixel, walls.shape, strict=True))
        is_inside = is_within and (is_all_inside or not outline.outside[pixel])
        return cell, 0.0 if is_inside else 0.5 + abs(point - complex(*cell)) / corridor

    floor_plan = None
    width = corridor_width(walls)
    if width > BLOCKS:
        floor_plan = FloorPlan(walls, CORRIDOR / width, Pose(), corridor=CORRIDOR)
    maze = Maze.of_blocks(~outline.floor)
    maze = replace(maze, openings=outline.openings, assumed={"cells": note}, floor_plan=floor_plan)
    maze = with_ends(maze, spots, locate, corridor, may_guess=may_guess)
    return with_ends_on_its_floor_plan(
        maze, has_start="start" not in maze.assumed, has_goal="goal" not in maze.assumed
    )


def with_ends_on_its_floor_plan(maze: Maze, has_start: bool = True, has_goal: bool = True) -> Maze:
    """Give a robot the ends that are marked. Without them it starts deep inside, and gets out."""
    floor_plan = maze.floor_plan
    if floor_plan is None:
        return maze
    start = Pose.at(floor_plan.point_of(maze.start), 0) if has_start else None
    goal = floor_plan.point_of(min(maze.goals)) if has_goal and maze.goals else None
    return replace(maze, floor_plan=replace(floor_plan, start=start, goal=goal))
