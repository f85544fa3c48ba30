"""Tell which shade of a drawing is its walls, by which of them makes a whole maze on a grid."""

from collections.abc import Iterator

import numpy as np
from scipy import ndimage

from mazebot.core.geometry import Mask
from mazebot.maze.cells.default_ends import openings_of
from mazebot.maze.cells.grid import Maze
from mazebot.maze.cells.lattice import as_blocks, box_round, find_lattice
from mazebot.maze.formats.images import Pixels
from mazebot.maze.pictures.cells import has_a_loose_frame
from mazebot.maze.pictures.colours import VIVID, chroma_of
from mazebot.maze.pictures.ink import dark_in, without_letters
from mazebot.maze.pictures.marks.colour_spots import spots_in
from mazebot.maze.pictures.pieces import framed, picture_of

_SMALLEST = 5  # cells a side
_DENSE = 0.7  # share of the inner walls that a maze without loops has
_MOST_WALL = 0.85  # share of the drawing; thin lines on a page are never its corridors
_WHITE = np.full(3, 255, np.uint8)


def in_black_on_white(pixels: Pixels) -> Pixels | None:
    """Return the drawing with black walls, and its marks, if just one shade makes a whole maze."""
    dark = dark_in(pixels)
    spots, marks = spots_in(pixels, dark)
    if len(spots) > 2:  # they are a route, a search or the walls
        marks[:] = False
    paint = (chroma_of(pixels) > VIVID) & ~marks
    found = [walls for walls in _shades(dark, paint, marks) if _is_whole(walls, paint & ~walls)]
    if len(found) != 1:
        return None
    drawing = picture_of(found[0])
    drawing[marks] = pixels[marks]
    return framed(drawing, max(dark.shape) // 4, _WHITE)  # so wide that it is plainly the paper


def _shades(dark: Mask, paint: Mask, marks: Mask) -> Iterator[Mask]:
    """Yield what may be the walls: the dark or the light, with the colours or without them."""
    for shade in (dark & ~marks, ~dark & ~marks):
        yield shade & ~paint
        if paint.any():
            yield shade | paint


def _is_whole(walls: Mask, paint: Mask) -> bool:
    """Whether they lie on a grid, and make a maze in which every cell leads to every other."""
    large = without_letters(walls)
    if not large.any():
        return False
    cropped = walls[box_round(large)]
    if cropped.mean() > _MOST_WALL:
        return False
    lattice = find_lattice(cropped)
    if lattice is None or not _is_dense(lattice.maze) or has_a_loose_frame(lattice.maze):
        return False
    doors = len(openings_of(lattice.maze))
    has_ends = doors == 2 or (doors < 2 and not paint.any())  # paint may hide a mark
    return has_ends and ndimage.label(~np.asarray(as_blocks(lattice.maze).solid))[1] == 1


def _is_dense(maze: Maze) -> bool:
    inner = maze.horizontal[1:-1].sum() + maze.vertical[:, 1:-1].sum()
    is_large = min(maze.width, maze.height) >= _SMALLEST
    return is_large and bool(inner > _DENSE * (maze.width - 1) * (maze.height - 1))
