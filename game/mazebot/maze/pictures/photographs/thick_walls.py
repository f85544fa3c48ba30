"""Read a maze whose walls are as wide as its corridors and have a texture, such as hedges."""

from contextlib import suppress

import numpy as np
from scipy import ndimage

from mazebot.core.errors import BadInputError
from mazebot.core.geometry import Mask
from mazebot.maze.cells.grid import Maze
from mazebot.maze.cells.lattice import box_round, corridor_width
from mazebot.maze.formats.images import Pixels
from mazebot.maze.pictures.ink import dark_in, separate
from mazebot.maze.pictures.own_pixels import in_own_pixels
from mazebot.maze.pictures.pieces import odd, picture_of, shrunk
from mazebot.maze.pictures.sanity_checks import share_joined_to, shortest_route

_SIDE = 500  # pixels, at which it is read
_GRAIN = 0.012  # of the picture; a texture is finer than this
_MOST_TEXTURE = 0.12  # share of the pixels that smoothing may turn to the other shade
_THICK = 0.4  # the least ratio of the walls' and the corridors' widths, either way round
_REACHED = 0.8  # share of the floor


def of_thick_walls(pixels: Pixels) -> Maze | None:
    """Return the maze if, without its texture, just one of its two shades is plainly wall."""
    small = shrunk(pixels, _SIDE)
    grain = odd(_GRAIN * max(small.shape))
    smooth = ndimage.uniform_filter(small, (grain, grain, 1))
    dark = ndimage.uniform_filter(dark_in(smooth).astype(np.float32), grain) > 0.5
    if dark.all() or not dark.any() or np.mean(dark != dark_in(small)) > _MOST_TEXTURE:
        return None
    widths = sorted(corridor_width(shade[box_round(shade)]) for shade in (dark, ~dark))
    if widths[0] < max(_THICK * widths[1], 2 * grain - 1):
        return None
    readings = [maze for walls in (dark, ~dark) if (maze := _between_two_doors(walls))]
    return readings[0] if len(readings) == 1 else None


def _between_two_doors(walls: Mask) -> Maze | None:
    """Return the maze, if a long route joins its two doors, which lead to nearly all its floor."""
    with suppress(BadInputError):
        maze = in_own_pixels(separate(picture_of(walls)), may_guess=False)
        route = None if maze.unclear or not maze.entrance() else shortest_route(maze)
        if route is not None and route.sum() > max(route.shape):
            return maze if share_joined_to(route, ~np.asarray(maze.solid)) > _REACHED else None
    return None
