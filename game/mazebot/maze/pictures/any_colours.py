"""Decide whether the coloured lines in a picture are walls."""

import numpy as np

from mazebot.core.errors import BadInputError
from mazebot.maze.cells.grid import Maze
from mazebot.maze.formats.images import Pixels
from mazebot.maze.pictures.attempts import ALIKE, Reading, attempt, has_no_exit, is_solved
from mazebot.maze.pictures.coloured_walls import Redrawn, in_one_ink
from mazebot.maze.pictures.ink import is_flat
from mazebot.maze.pictures.marks.ends import has_both_marks, with_unclear_ends
from mazebot.maze.pictures.sanity_checks import shortest_route


class MayBeWallsError(BadInputError):
    """The error for a picture that has one route with its coloured lines, and another without."""

    def __init__(self) -> None:
        super().__init__(
            "its coloured or pale lines may be walls, and its route depends on that; "
            "draw the walls in one colour, and rub out any other lines"
        )


def in_any_colours(pixels: Pixels) -> Reading:
    """Read it as it is, and with its coloured lines as walls. Return the likelier reading."""
    plain = attempt(pixels)
    redrawn = in_one_ink(pixels, is_flat=is_flat(pixels))
    if redrawn is None:
        return plain
    walled = attempt(redrawn.pixels)
    if isinstance(walled, Maze) and _may_lack_a_mark(walled):
        why = "its marks cannot be told from its coloured lines, so its ends are not clear"
        walled = with_unclear_ends(walled, why)
    if isinstance(plain, Maze) and is_solved(plain):
        return _likelier(plain, walled, redrawn)
    if redrawn.are_walls and has_no_exit(walled):
        return plain if has_no_exit(plain) else MayBeWallsError()
    is_on_a_grid = isinstance(walled, Maze) and walled.solid is None and len(walled.openings) <= 2
    return walled if redrawn.are_walls or (is_on_a_grid and is_solved(walled)) else plain


def _likelier(plain: Maze, walled: Reading, redrawn: Redrawn) -> Reading:
    """Choose between a solved reading without the coloured lines, and one with them as walls."""
    if isinstance(walled, Maze) and walled.solid is None and plain.solid is None:
        if _have_the_same_walls(walled, plain):
            return plain
        # A line through the middles of the cells is a route, and cuts them in two.
        if walled.width > 1.5 * plain.width or walled.height > 1.5 * plain.height:
            return plain
        return walled if is_solved(walled) else MayBeWallsError()
    if not redrawn.are_walls:
        return plain
    if isinstance(walled, Maze) and is_solved(walled):
        is_alike = abs(_length(walled) / _length(plain) - 1) < ALIKE
        return plain if is_alike else walled
    return MayBeWallsError()


def _have_the_same_walls(one: Maze, other: Maze) -> bool:
    pairs = ((one.horizontal, other.horizontal), (one.vertical, other.vertical))
    return all(np.array_equal(*pair) for pair in pairs)


def _may_lack_a_mark(maze: Maze) -> bool:
    """Whether its ends were guessed, or it has just one mark. Walls may hide a mark's colour."""
    is_unmarked = "start" in maze.assumed and bool(maze.openings) and not maze.goals
    return not (maze.unclear or is_unmarked or has_both_marks(maze))


def _length(maze: Maze) -> float:
    """Return the length of a solved maze's route, in widths of the maze."""
    route = shortest_route(maze)
    assert route is not None
    return route.sum() / maze.width
