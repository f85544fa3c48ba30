"""Put a robot down facing in, if a maze's own start is in an opening of its outer wall."""

import cmath
from dataclasses import replace

import numpy as np

from mazebot.core.geometry import Points, Pose, cross
from mazebot.maze.cells.default_ends import openings_of
from mazebot.maze.cells.grid import Cell, Heading, Maze
from mazebot.maze.floor.floor_plan import FloorPlan

# In corridors:
_IN_THE_OPENING = 0.75  # from its nearest pixel
_BEHIND = 0.3  # an opening, if there is room
_ROOM = 0.4  # from a wall


def from_the_entrance(maze: Maze) -> Maze:
    """Return the maze for a robot that begins at the maze's own start.

    Goals that only mark the other openings are dropped. The robot must then pass through the
    maze, where to a goal it could drive round the outside.
    """
    plan = maze.floor_plan
    if plan is None:
        openings = openings_of(maze)
        near = 0.5  # cells
    elif plan.corridor is not None and maze.is_pixels:
        openings = maze.openings
        near = _IN_THE_OPENING * plan.corridor / plan.resolution
    else:
        return maze  # a map or a world says itself which way the robot faces

    def opening_at(cell: Cell) -> frozenset[Cell] | None:
        is_near = (one for one in openings if np.abs(_points(one) - complex(*cell)).min() < near)
        return next(is_near, None)

    entrance = opening_at(maze.start)
    if entrance is None:
        return maze
    if {opening_at(goal) for goal in maze.goals} == set(openings) - {entrance}:
        maze = replace(maze, goals=frozenset())
    if plan is None:
        return maze
    goal = plan.goal if maze.goals else None
    return replace(maze, floor_plan=replace(plan, start=_pose_in(maze, plan, entrance), goal=goal))


def heading_at_the_start(maze: Maze) -> Heading:
    """Return the way that a robot faces: in, if the start's cell has a gap in the outer wall."""
    for cell, side in maze.rim():
        if cell == maze.start and not maze.has_wall(cell, side):
            across, down = side.value
            return Heading((-across, -down))
    return maze.start_heading


def _pose_in(maze: Maze, plan: FloorPlan, opening: frozenset[Cell]) -> Pose:
    """Return a pose just behind an opening of pixels, which faces straight in."""
    assert maze.solid is not None
    assert plan.corridor is not None
    pixels = np.array([plan.point_of(cell) for cell in opening])
    middle = pixels.mean()
    across = np.exp(0.5j * np.angle(((pixels - middle) ** 2).sum()))  # the line that fits them
    floor = plan.points_of(~maze.solid)
    near = floor[np.abs(floor - middle) <= plan.corridor]
    inward = 1j * across * np.sign(cross(across, near.mean() - middle))
    spots = middle + inward * plan.corridor * np.linspace(_BEHIND, -_BEHIND, 7)
    room = [min(plan.walls.clearance(spot), _ROOM * plan.corridor) for spot in spots]
    return Pose.at(spots[np.argmax(room)], cmath.phase(inward))


def _points(cells: frozenset[Cell]) -> Points:
    return np.array([complex(*cell) for cell in cells])
