"""Rules that choose the start and the goal when a maze's file does not mark them.

Each rule records what it chose in `Maze.assumed`, so that the user can be told.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from mazebot.core.geometry import Mask
from mazebot.maze.cells.grid import Cell, Maze

Convention = Callable[[Maze, bool], Maze]  # the bool says whether the start is marked

_FEW_DOORS = 4
_CONTEST_SIZES = ((16, 16), (32, 32))


def by_contest_rules(maze: Maze, has_start: bool) -> Maze:
    """If no start is marked, start at the bottom left, as in a micromouse contest.

    If that maze has no goal and no exit either, the goal is the centre.
    """
    if has_start:
        return maze
    maze = _with_start(maze, (0, maze.height - 1), "the bottom left corner")
    if maze.ends():
        return maze
    columns, rows = ({(side - 1) // 2, side // 2} for side in (maze.width, maze.height))
    centre = {(column, row) for column in columns for row in rows}
    if maze.start in centre:  # the maze is no larger than its centre
        return _with_goals(maze, {[*maze.reachable()][-1]}, "the farthest cell")
    return _with_goals(maze, centre, "the centre")


def for_drawn_walls(maze: Maze, has_start: bool) -> Maze:
    """Choose the ends of a maze of thin walls. With a way in and a way out, it is no contest's."""
    if not has_start and len(openings_of(maze)) == 2:
        return through_the_border(maze, has_start)
    return by_contest_rules(maze, has_start)


def has_outer_wall(maze: Maze) -> bool:
    """Return whether at least half of the border is wall, with the first or the last corner."""
    solid = ~_floor(maze)
    border = np.concatenate([solid[0], solid[-1], solid[:, 0], solid[:, -1]])
    return bool(border.mean() >= 0.5 and (solid[0, 0] or solid[-1, -1]))


def for_blocks(maze: Maze, has_start: bool) -> Maze:
    """Choose the ends of a maze of blocks. One without an outer wall is a field to cross."""
    # The outer wall is often left out at the top and the left, where the first cell lies.
    is_unmarked = not (has_start or maze.goals)
    is_half_walled = is_unmarked and maze.start == (0, 0) and len(openings_of(maze)) > _FEW_DOORS
    if has_outer_wall(maze) and not is_half_walled:
        return through_the_border(maze, has_start)
    return as_a_field(maze, has_start)


def as_a_field(maze: Maze, has_start: bool) -> Maze:
    """Close the edge of an open field, and cross it from the first open cell to the last."""
    maze.close_outer_wall()
    return _corner_to_corner(maze, has_start)


def through_the_border(maze: Maze, has_start: bool) -> Maze:
    """Enter by the first opening in reading order, and leave by any other."""
    maze = replace(maze, openings=maze.openings or openings_of(maze))
    if not maze.openings:
        convention = by_contest_rules if _is_a_contests(maze) else _corner_to_corner
        return maze if has_start else convention(maze, has_start)
    first, *others = maze.openings
    if not has_start and (others or maze.goals):
        doorway = sorted(first)[len(first) // 2]
        maze = _with_start(maze, doorway, "the first opening in the border")
    elif not has_start:
        maze = _with_start(maze, _centre(maze), "the centre")
        maze = replace(maze, is_centre_assumed=True)
    elif maze.start in first and not (others or maze.goals):
        maze = _with_goals(maze, {_centre(maze)}, "the centre")
        return replace(maze, is_centre_assumed=True)
    if maze.goals or not maze.entrance():
        return maze
    exits = "the other opening" if len(others) == 1 else f"any of the {len(others)} other openings"
    return replace(maze, assumed={**maze.assumed, "goal": f"no G, so the way out is {exits}"})


def is_of_contest_size(maze: Maze) -> bool:
    return maze.solid is None and (maze.width, maze.height) in _CONTEST_SIZES


def _is_a_contests(maze: Maze) -> bool:
    """Whether it has a contest's size, no goal, and a room of four cells in the middle."""
    if maze.goals or not is_of_contest_size(maze):
        return False
    middle = maze.width // 2
    room = slice(middle - 1, middle + 1)
    lines = slice(middle - 1, middle + 2)
    before, within, after = np.hstack([maze.horizontal[lines, room], maze.vertical.T[lines, room]])
    return not within.any() and int(np.sum([~before, ~after])) <= 2


def with_a_start_of_its_own(maze: Maze) -> Maze:
    """Return the maze, with its start made unclear if the one that was chosen is a marked goal."""
    if "start" in maze.assumed and "goal" not in maze.assumed and maze.start in maze.goals:
        return replace(maze, unclear={"start": "only its goal is marked", **maze.unclear})
    return maze


def _corner_to_corner(maze: Maze, has_start: bool) -> Maze:
    floor = np.flatnonzero(_floor(maze))
    first, last = (divmod(int(index), maze.width)[::-1] for index in floor[[0, -1]])
    if not has_start:
        maze = _with_start(maze, first, "the first open cell")
    return maze if maze.goals else _with_goals(maze, {last}, "the last open cell")


def _with_start(maze: Maze, cell: Cell, name: str) -> Maze:
    message = f"no S, so the start is {name}, {cell[0]},{cell[1]}"
    return replace(maze, start=cell, assumed={**maze.assumed, "start": message})


def _with_goals(maze: Maze, cells: set[Cell], name: str) -> Maze:
    message = f"no G and no exit, so the goal is {name}"
    return replace(maze, goals=frozenset(cells), assumed={**maze.assumed, "goal": message})


def _floor(maze: Maze) -> Mask:
    return np.ones((maze.height, maze.width), bool) if maze.solid is None else ~maze.solid


def _centre(maze: Maze) -> Cell:
    return nearest(_floor(maze), (maze.width // 2, maze.height // 2))


def nearest(cells: Mask, to: tuple[float, float]) -> Cell:
    """Return the cell of the mask that is nearest to the point `to`."""
    rows, columns = np.nonzero(cells)
    best = np.hypot(columns - to[0], rows - to[1]).argmin()
    return int(columns[best]), int(rows[best])


def openings_of(maze: Maze) -> tuple[frozenset[Cell], ...]:
    """Return the gaps in the outer wall. A gap may be several cells wide."""
    left = set(maze.exits())
    openings = []
    for first in sorted(left, key=lambda cell: cell[::-1]):
        opening = set()
        edge = left & {first}
        while edge:
            opening |= edge
            left -= edge
            edge = left.intersection(other for cell in edge for other in maze.neighbours(cell))
        if opening:
            openings.append(frozenset(opening))
    return tuple(openings)
