"""Read a crisp picture as a floor with obstacles of any shape on it, and no corridors."""

import numpy as np
from scipy import ndimage

from mazebot.maze.cells.default_ends import as_a_field
from mazebot.maze.cells.grid import Maze
from mazebot.maze.cells.lattice import corridor_width
from mazebot.maze.formats.images import Pixels
from mazebot.maze.limits import MAX_BLOCKS
from mazebot.maze.pictures.drawn_outline import DrawnOutline, within_its_hull
from mazebot.maze.pictures.ink import WALLED, Ink, hull, is_crisp, walled_share
from mazebot.maze.pictures.marks.ends import with_picture
from mazebot.maze.pictures.pixel_maze import of_pixels

_NOTE = "it shows no rows and columns, so each pixel is a cell"
_MOST_MARKS = 4
_REACHED = 0.8  # share of the floor among the obstacles


def among_obstacles(pixels: Pixels, ink: Ink) -> Maze | None:
    """Return all of the picture, if its few marks are joined by nearly all its floor."""
    if (
        not 2 <= len(ink.marks) <= _MOST_MARKS
        or max(pixels.shape) > MAX_BLOCKS
        or not is_crisp(pixels)
    ):
        return None
    # A route could leave by one door of an outer wall, and go round the outside to another.
    has_outer_wall = walled_share(ink.walls, slack=2) > WALLED
    is_sealed = has_outer_wall and not within_its_hull(ink.walls).openings
    if not is_sealed and (ink.odd_marks or has_outer_wall):
        return None
    walls = np.zeros(pixels.shape[:2], bool)
    walls[ink.frame] = (ink.walls & ~ink.loose).repeat(ink.block, 0).repeat(ink.block, 1)
    rows, columns = ink.frame
    corner = complex(columns.start, rows.start)
    spots = [spot.moved(corner / ink.block, ink.block) for spot in ink.marks]
    outline = DrawnOutline(np.zeros_like(walls), ~walls, ())
    maze = of_pixels(outline, walls, spots, corridor_width(walls), _NOTE, may_guess=False)
    if not maze.goals or {"start", "goal"} & maze.assumed.keys():
        return None
    pieces, _ = ndimage.label(~walls)
    own = pieces == pieces[maze.start[::-1]]
    is_joined = own[min(maze.goals)[::-1]] and own[hull(walls) & ~walls].mean() > _REACHED
    return with_picture(as_a_field(maze, True), pixels) if is_joined else None
