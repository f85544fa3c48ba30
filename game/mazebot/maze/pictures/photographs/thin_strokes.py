"""Rub out what is much thinner than a maze's walls: pencil, labels and the lines of arrows."""

import numpy as np
from scipy import ndimage
from skimage.morphology import skeletonize

from mazebot.maze.cells.grid import Maze
from mazebot.maze.cells.lattice import as_blocks
from mazebot.maze.formats.images import Pixels
from mazebot.maze.pictures.ink import grey_of
from mazebot.maze.pictures.photographs.photograph import drawing_in

_THINNEST_WALL = 5  # pixels, where a corridor has twenty
_STROKE = 0.6  # of a wall's thickness


def rubbed_out(pixels: Pixels) -> Pixels | None:
    """Return the part of the picture that has the maze, rubbed clean, if its walls are thick."""
    drawing = drawing_in(pixels, keeps_scale=False)
    walls = drawing.candidates[0]
    thickness = 2 * np.median(ndimage.distance_transform_edt(walls)[skeletonize(walls)]) - 1
    if thickness < _THINNEST_WALL:
        return None
    grey = grey_of(drawing.pixels)
    is_dark = np.median(grey[walls]) < np.median(grey[~walls])
    rub_out = ndimage.grey_closing if is_dark else ndimage.grey_opening
    size = round(_STROKE * thickness)
    return np.asarray(rub_out(drawing.pixels, (size, size, 1)))


def has_no_loops(maze: Maze) -> bool:
    """Whether just one way joins any two cells. If a true wall was rubbed out, there are two."""
    floor = ~np.asarray(as_blocks(maze).solid)
    links = np.sum(floor[1:] & floor[:-1]) + np.sum(floor[:, 1:] & floor[:, :-1])
    return bool(links == floor.sum() - ndimage.label(floor)[1])
