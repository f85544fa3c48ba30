"""Add and remove the walls of a maze that is being watched."""

import math
from dataclasses import replace

from mazebot.maze.cells.grid import Heading, Maze
from mazebot.maze.cells.tower import Grid

_NEAR_A_WALL = 0.22  # cells


def has_wall_at(maze: Grid, spot: complex) -> bool | None:
    """Whether a wall stands at that column and row. None if none can be put there."""
    if not isinstance(maze, Maze):
        return None
    if maze.solid is not None:
        column = math.floor(spot.real)
        row = math.floor(spot.imag)
        cell = column, row
        is_free = cell in maze and cell != maze.start and cell not in maze.ends()
        return bool(maze.solid[row, column]) if is_free else None
    side = _side_near(maze, spot)
    return None if side is None else maze.has_wall(*side)


def with_wall_at(maze: Grid, spot: complex, is_wall: bool) -> Grid:
    """Return the maze with that wall added or removed, or the same object if nothing changes."""
    if not isinstance(maze, Maze) or has_wall_at(maze, spot) in (None, is_wall):
        return maze
    if maze.solid is not None:
        solid = maze.solid.copy()
        solid[int(spot.imag), int(spot.real)] = is_wall
        return replace(Maze.of_blocks(solid, maze.costs), start=maze.start, goals=maze.ends())
    side = _side_near(maze, spot)
    assert side
    changed = replace(maze, horizontal=maze.horizontal.copy(), vertical=maze.vertical.copy())
    if is_wall:
        changed.add_wall(*side)
    else:
        changed.remove_wall(*side)
    return changed


def _side_near(maze: Maze, spot: complex) -> tuple[tuple[int, int], Heading] | None:
    """Return the side of a cell that the spot is near, unless it is near a post."""
    column = int(min(max(spot.real, 0), maze.width - 1))
    row = int(min(max(spot.imag, 0), maze.height - 1))
    cell = column, row
    off = (spot - complex(*cell) - 0.5 - 0.5j).conjugate()
    side = min(Heading, key=lambda heading: abs(heading.direction - off))
    from_wall = off / side.direction - 0.5
    is_near = abs(from_wall.real) < _NEAR_A_WALL and abs(from_wall.imag) < 0.5 - _NEAR_A_WALL
    return (cell, side) if is_near else None
