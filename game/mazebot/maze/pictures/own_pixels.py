"""Read a flat drawing of a convex maze as it is, with a cell for each of its own pixels."""

from dataclasses import replace

import numpy as np
from scipy import ndimage

from mazebot.core.errors import BadInputError
from mazebot.core.geometry import Floats, Mask
from mazebot.maze.cells.grid import Maze
from mazebot.maze.cells.lattice import corridor_width
from mazebot.maze.formats.images import Pixels
from mazebot.maze.limits import MAX_BLOCKS
from mazebot.maze.pictures import sanity_checks
from mazebot.maze.pictures.colours import chroma_of
from mazebot.maze.pictures.drawn_outline import within_its_hull
from mazebot.maze.pictures.ink import Ink, grey_of
from mazebot.maze.pictures.marks.ends import MOST_OPENINGS
from mazebot.maze.pictures.marks.given_ends import with_other_reading
from mazebot.maze.pictures.pieces import odd
from mazebot.maze.pictures.pixel_maze import BLOCKS, of_pixels

_GREY = 40  # out of 255, between a pixel's largest channel and its least
_LONGER = 1.2  # thicker walls alone make a route less than this much longer
_RIM = 0.1  # of the maze's width
_WIDEST_MARK = 5  # corridors


def in_own_pixels(ink: Ink, *, may_guess: bool) -> Maze:
    if max(ink.walls.shape) > MAX_BLOCKS:
        raise BadInputError(f"its maze is over {MAX_BLOCKS} pixels across; scale it down")
    side = "pixel" if ink.block == 1 else f"square of {ink.block} pixels"
    note = f"it shows no rows and columns, so each {side} is a cell"
    walls = ink.walls
    outline = within_its_hull(walls)
    corridor = corridor_width(walls)
    maze = of_pixels(
        outline, walls, ink.marks, corridor, note, may_guess=may_guess, is_all_inside=True
    )
    if len(outline.openings) <= 2:  # the way from one door round to the other is no route
        return maze
    why = "the only way between its ends leads round the outside; draw an outer wall"
    return with_other_reading(maze, np.pad(~walls, 1, constant_values=True), np.s_[1:, 1:], why)


def if_plainly_right(ink: Ink) -> Maze | None:
    """Return the maze in its own pixels, if a long route leads through it by wide passages."""
    if max(ink.walls.shape) > MAX_BLOCKS:
        return None
    maze = in_own_pixels(ink, may_guess=False)
    is_marked = "start" not in maze.assumed
    # From a marked start, any of the openings will do as the way out.
    if "start" not in maze.unclear and is_marked and 0 < len(maze.openings) <= MOST_OPENINGS:
        maze = replace(maze, unclear={})
    is_sealed = all(side.all() for side in (ink.walls[[0, -1]], ink.walls[:, [0, -1]]))
    if is_sealed and not ink.spots:  # it runs from corner to corner, as on a grid
        maze = replace(maze, unclear={})
    has_two_ends = is_marked or maze.entrance() or is_sealed
    if maze.unclear or not has_two_ends:
        return None
    route = sanity_checks.shortest_route(maze)
    is_plain = route is not None and _is_plain(route, ink, is_marked=is_marked, is_sealed=is_sealed)
    return maze if is_plain else None


def _is_plain(route: Mask, ink: Ink, *, is_marked: bool, is_sealed: bool) -> bool:
    """Whether the route is long, runs among the walls, and needs no narrow gap."""
    corridor = corridor_width(ink.walls)
    if any(spot.is_dot and spot.length > _WIDEST_MARK * corridor for spot in ink.spots):
        return False  # what seem to be corridors are a pattern on the walls or the floor
    clearance = ndimage.distance_transform_edt(~ink.walls)
    # A shortest route hugs the walls, so the width of its passages shows beside it.
    widths = 2 * ndimage.maximum_filter(clearance, odd(corridor))[route]
    is_long = route.sum() > max(route.shape) / (2 if is_marked else 1)
    if not is_long or np.percentile(widths, 90) >= 2 * corridor + 2:
        return False
    if not is_marked and is_sealed and _is_in_a_margin(route, clearance, corridor):
        return False
    if not is_marked and not is_sealed and _keeps_to_the_rim(route):
        return False  # it runs along an outer wall of the other shade
    wide_floor = clearance > sanity_checks.PINHOLE * corridor / 2 + 0.5
    return corridor <= 2 * BLOCKS or sanity_checks.squeeze_in(route, wide_floor, corridor) is None


def without_pinholes(maze: Maze, pixels: Pixels, ink: Ink) -> Maze:
    """Count the faint edges of the ink as wall too, if the maze then has a much longer route.

    A wall that was scaled down is pale where it lies across two pixels, and a route leaks there.
    """
    part = pixels[ink.frame]
    if maze.unclear or (maze.height, maze.width) != part.shape[:2]:
        return maze
    grey = grey_of(part)
    paper = np.median(grey[~ink.walls])
    depth = (grey - paper) * np.sign(np.median(grey[ink.walls]) - paper)
    is_faint = (depth > depth[ink.walls].min() / 2) & (chroma_of(part) < _GREY)
    walls = ink.walls | (is_faint & ndimage.maximum_filter(ink.walls, 5))
    is_crisp = np.array_equal(walls, ink.walls)
    tight = None if is_crisp else if_plainly_right(ink._replace(walls=walls))
    if tight is None:
        return maze
    short, long = (sanity_checks.shortest_route(one) for one in (maze, tight))
    is_leaking = short is not None and long is not None and long.sum() > _LONGER * short.sum()
    return tight if is_leaking else maze


def _is_in_a_margin(route: Mask, clearance: Floats, corridor: int) -> bool:
    """Whether most of the route has wide open floor beside it, as within a page's border."""
    beside = ndimage.maximum_filter(clearance, odd(6 * corridor))[route]
    return bool(np.median(beside) > 2.5 * corridor)


def _keeps_to_the_rim(route: Mask) -> bool:
    rim = round(_RIM * min(route.shape)) + 1
    return not route[rim:-rim, rim:-rim].any()


def if_alike(ink: Ink, maze: Maze, scale: float) -> Maze | None:
    """Return the maze in the picture's own pixels, if that reading agrees with this one."""
    sides = np.array([maze.height, maze.width]) / scale / ink.block
    if np.abs(sides / ink.walls.shape - 1).max() > 0.05 or max(sides) > MAX_BLOCKS:
        return None
    own = in_own_pixels(ink, may_guess=False)
    is_as_open = len(own.openings) == len(maze.openings) or "start" not in own.assumed
    if maze.unclear or not is_as_open or _share_of_wall(own) > _share_of_wall(maze) + 0.2:
        return None
    own = replace(own, unclear={})  # the other reading has shown which openings are only dents
    own_route = sanity_checks.shortest_route(own)
    route = sanity_checks.shortest_route(maze)
    if own_route is None and route is None:
        return None if sanity_checks.is_in_pieces(own) else own
    if own_route is None or route is None:
        return None
    # A route among thickened walls is a little longer.
    is_as_long = own_route.sum() / own.width > 0.75 * (route.sum() / maze.width)
    return own if is_as_long else None


def _share_of_wall(maze: Maze) -> float:
    assert maze.solid is not None
    return float(maze.solid.mean())
