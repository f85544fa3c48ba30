"""Read a flat drawing of a convex maze as it is, with a cell for each of its own pixels."""

from dataclasses import replace

import numpy as np
from scipy import ndimage

from mazebot.core.errors import BadInputError
from mazebot.maze.cells.grid import Maze
from mazebot.maze.cells.lattice import corridor_width
from mazebot.maze.limits import MAX_BLOCKS
from mazebot.maze.pictures import sanity_checks
from mazebot.maze.pictures.drawn_outline import within_its_hull
from mazebot.maze.pictures.ends import MOST_OPENINGS
from mazebot.maze.pictures.ink import Ink
from mazebot.maze.pictures.pixel_maze import BLOCKS, of_pixels


def in_own_pixels(ink: Ink, *, may_guess: bool) -> Maze:
    if max(ink.walls.shape) > MAX_BLOCKS:
        raise BadInputError(f"its maze is over {MAX_BLOCKS} pixels across; scale it down")
    side = "pixel" if ink.block == 1 else f"square of {ink.block} pixels"
    note = f"it shows no rows and columns, so each {side} is a cell"
    walls = ink.walls
    outline = within_its_hull(walls)
    corridor = corridor_width(walls)
    return of_pixels(
        outline, walls, ink.marks, corridor, note, may_guess=may_guess, is_all_inside=True
    )


def if_plainly_right(ink: Ink) -> Maze | None:
    """Return the maze in its own pixels, if a long route leads through it by wide passages."""
    if max(ink.walls.shape) > MAX_BLOCKS:
        return None
    maze = in_own_pixels(ink, may_guess=False)
    is_marked = "start" not in maze.assumed
    if is_marked and 0 < len(maze.openings) <= MOST_OPENINGS:  # any of them will do as the way out
        maze = replace(maze, unclear={})
    is_sealed = all(side.all() for side in (ink.walls[[0, -1]], ink.walls[:, [0, -1]]))
    if is_sealed and not ink.marks:  # it runs from corner to corner, as on a grid
        maze = replace(maze, unclear={})
    has_two_ends = is_marked or maze.entrance() or is_sealed
    if maze.unclear or not has_two_ends or (route := sanity_checks.shortest_route(maze)) is None:
        return None
    corridor = corridor_width(ink.walls)
    clearance = ndimage.distance_transform_edt(~ink.walls)
    # A shortest route hugs the walls, so the width of its passages shows beside it.
    widths = 2 * ndimage.maximum_filter(clearance, corridor | 1)[route]
    is_long = route.sum() > max(route.shape) / (2 if is_marked else 1)
    is_among_walls = is_long and np.percentile(widths, 90) < 2 * corridor + 2
    is_tight = corridor > 2 * BLOCKS and sanity_checks.squeeze_in(
        route, clearance > sanity_checks.PINHOLE * corridor / 2 + 0.5, corridor
    )
    return maze if is_among_walls and not is_tight else None


def if_alike(ink: Ink, maze: Maze, scale: float) -> Maze | None:
    """Return the maze in the picture's own pixels, if that reading agrees with this one."""
    sides = np.array([maze.height, maze.width]) / scale / ink.block
    if np.abs(sides / ink.walls.shape - 1).max() > 0.05 or max(sides) > MAX_BLOCKS:
        return None
    own = in_own_pixels(ink, may_guess=False)
    floors = [np.mean(one.solid) for one in (own, maze) if one.solid is not None]
    is_as_open = len(own.openings) == len(maze.openings) or "start" not in own.assumed
    if maze.unclear or not is_as_open or floors[0] > floors[1] + 0.2:
        return None
    own = replace(own, unclear={})  # the other reading has shown which openings are only dents
    routes = [sanity_checks.shortest_route(one) for one in (own, maze)]
    if routes[0] is None or routes[1] is None:
        return own if routes[0] is routes[1] and not sanity_checks.is_in_pieces(own) else None
    # A route among thickened walls is a little longer.
    lengths = routes[0].sum() / own.width, routes[1].sum() / maze.width
    return own if lengths[0] > 0.75 * lengths[1] else None
