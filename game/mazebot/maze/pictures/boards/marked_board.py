"""A board of tiles with no lines between them, and whether it is a field with a free rim."""

from contextlib import suppress

import numpy as np
from scipy import ndimage

from mazebot.core.errors import BadInputError
from mazebot.core.geometry import Mask
from mazebot.maze.cells.grid import Maze
from mazebot.maze.formats.images import Pixels
from mazebot.maze.limits import MAX_BLOCKS
from mazebot.maze.pictures.boards.tile_board import tiles_side_by_side
from mazebot.maze.pictures.boards.tile_colours import of_tiles
from mazebot.maze.pictures.colours import chroma_of
from mazebot.maze.pictures.drawn_outline import within_its_hull
from mazebot.maze.pictures.ink import WALLED, hull, walled_share
from mazebot.maze.pictures.marks.ends import has_both_marks
from mazebot.maze.pictures.pieces import ALL_EIGHT

_VIVID = 100  # out of 255, between a colour's largest channel and its least
_SPARSE = 0.15  # share of the tiles
_SIDES = np.array([[0, 1, 0], [1, 0, 1], [0, 1, 0]])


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


def is_a_track(board: Maze) -> bool:
    """Whether its walls are one thin line, and each mark lies at a tip of that."""
    walls = np.asarray(board.solid)
    if walls.mean() > _SPARSE or ndimage.label(walls, ALL_EIGHT)[1] > 1:
        return False
    is_a_tip = walls & (ndimage.convolve(walls.astype(int), _SIDES, mode="constant") == 1)
    is_at_a_tip = ndimage.binary_dilation(is_a_tip)
    return all(is_at_a_tip[cell[::-1]] for cell in (board.start, *board.goals))


def fills(pixels: Pixels, board: Maze) -> bool:
    """Whether its tiles are larger than pixels, and it has no margin, which would be floor."""
    walls = np.asarray(board.solid)
    sides = (walls[0], walls[-1], walls[:, 0], walls[:, -1])
    return board.width < pixels.shape[1] and all(side.any() for side in sides)


def has_a_free_rim(walls: Mask) -> bool:
    """Whether the blocks are obstacles in a field, and no outer wall with a door or two."""
    return walled_share(walls) < WALLED and len(within_its_hull(walls).openings) > 2
