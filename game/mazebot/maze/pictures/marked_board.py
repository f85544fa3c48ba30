"""A board of tiles with no lines between them, and whether it is a field with a free rim."""

from contextlib import suppress

import numpy as np
from scipy import ndimage

from mazebot.core.errors import BadInputError
from mazebot.core.geometry import Mask
from mazebot.maze.cells.grid import Maze
from mazebot.maze.formats.images import Pixels
from mazebot.maze.limits import MAX_BLOCKS
from mazebot.maze.pictures.colours import chroma_of
from mazebot.maze.pictures.drawn_outline import within_its_hull
from mazebot.maze.pictures.ends import has_both_marks
from mazebot.maze.pictures.ink import WALLED, hull, walled_share
from mazebot.maze.pictures.tile_board import tiles_side_by_side
from mazebot.maze.pictures.tile_colours import of_tiles

_VIVID = 100  # out of 255, between a colour's largest channel and its least


def marked_board(pixels: Pixels) -> Maze | None:
    """Return the maze of a board of tiles that has both its marks."""
    tiles = tiles_side_by_side(pixels)
    if tiles is None and 0 < np.count_nonzero(chroma_of(pixels) > _VIVID) <= 2:
        tiles = pixels  # each mark is one pixel
    if tiles is None or max(tiles.shape) > MAX_BLOCKS:
        return None
    with suppress(BadInputError):
        board = of_tiles(tiles)
        if has_both_marks(board) and np.any(board.solid):
            return board
    return None


def lies_in_the_open(board: Maze) -> bool:
    """Whether it has a free rim, or has no outer wall and both its marks lie beyond its walls."""
    walls = np.asarray(board.solid)
    inside = hull(ndimage.binary_dilation(walls))  # a mark on a line's tip may be on a track
    are_beyond = not any(inside[cell[::-1]] for cell in (board.start, *board.goals))
    return has_a_free_rim(walls) or (are_beyond and walled_share(walls) < WALLED)


def fills(pixels: Pixels, board: Maze) -> bool:
    """Whether its tiles are larger than pixels, and it has no margin, which would be floor."""
    walls = np.asarray(board.solid)
    sides = (walls[0], walls[-1], walls[:, 0], walls[:, -1])
    return board.width < pixels.shape[1] and all(side.any() for side in sides)


def has_a_free_rim(walls: Mask) -> bool:
    """Whether the blocks are obstacles in a field, and no outer wall with a door or two."""
    return walled_share(walls) < WALLED and len(within_its_hull(walls).openings) > 2
