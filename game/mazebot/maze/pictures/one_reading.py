"""Read a picture as it is, with no other way of seeing it.

A drawing whose walls lie on a grid is read exactly. In anything else the maze is found first, then
its outline, then its openings and spots. The reading is checked, and refused if it is in doubt.
"""

import math
from contextlib import suppress
from dataclasses import replace

import numpy as np

from mazebot.core.errors import BadInputError
from mazebot.core.geometry import Mask
from mazebot.maze.cells.grid import Maze
from mazebot.maze.cells.lattice import corridor_width, find_lattice
from mazebot.maze.formats.images import Pixels
from mazebot.maze.pictures.boards.marked_board import (
    fills,
    has_a_free_rim,
    is_a_track,
    lies_in_the_open,
    marked_board,
)
from mazebot.maze.pictures.boards.obstacles import among_obstacles
from mazebot.maze.pictures.boards.tile_board import tiles_between_lines
from mazebot.maze.pictures.boards.tile_colours import of_tiles
from mazebot.maze.pictures.cells import has_a_loose_frame, of_lattice, within_a_frame
from mazebot.maze.pictures.edge_lines import shut_doors
from mazebot.maze.pictures.ink import Ink, has_contrast, is_crisp, is_flat, is_walled, separate
from mazebot.maze.pictures.marks.ends import (
    has_both_marks,
    joins_its_marks,
    with_picture,
    with_unclear_ends,
)
from mazebot.maze.pictures.own_pixels import if_plainly_right, in_own_pixels, without_pinholes
from mazebot.maze.pictures.pieces import blobs_in
from mazebot.maze.pictures.pixel_maze import BLOCKS
from mazebot.maze.run_length_encoding import RunLengths

_SMALL = 2_000_000  # pixels; a smaller picture is first tried as a drawing, in any light


def read_as_it_is(pixels: Pixels) -> Maze:
    flat = is_flat(pixels)
    if not flat and pixels.size >= 3 * _SMALL:
        return _found_in(pixels)
    tiles = tiles_between_lines(pixels) if flat else None
    if tiles is not None and has_contrast(tiles):  # or they are the cells of squared paper
        return with_picture(of_tiles(tiles), tiles)
    board = marked_board(pixels) if flat else None
    if board and is_a_track(board):
        raise BadInputError("its marks are the ends of a line, and a track to follow is not read")
    if board and ("walls" in board.assumed or lies_in_the_open(board)):
        return board
    ink = separate(pixels)
    lattice = find_lattice(ink.walls & ~ink.loose)
    cells = of_lattice(lattice, ink.marks, ink.walls.shape) if lattice else None
    if board and fills(pixels, board) and not (cells and joins_its_marks(cells)):
        return board
    if cells:
        maze = _on_a_grid(cells, pixels, ink)
    elif flat:
        maze = without_pinholes(_of_flat(pixels, ink), pixels, ink)
    else:
        return _found_in(pixels)
    is_guessed = "start" in maze.assumed and not (maze.unclear or maze.entrance())
    if is_guessed and len(maze.openings) < 2 <= len(maze.openings) + _hidden_doors(ink):
        why = "a line along its edge may hide an opening, so its ends are not clear"
        return with_picture(with_unclear_ends(maze, why), pixels[ink.frame])
    return maze


def _hidden_doors(ink: Ink) -> int:
    """Where a line was found along one side, another may run in the outer wall itself."""
    return shut_doors(ink.walls) + ink.had_edge_lines


def _on_a_grid(maze: Maze, pixels: Pixels, ink: Ink) -> Maze:
    if not maze.ends() and (_has_a_blob(ink.walls) or not is_crisp(pixels)):
        # Its goal may have a spot of the walls' colour, or of some other one.
        maze = replace(maze, unclear={"goal": "only its start is marked, and it has no opening"})
    if _may_be_a_field(maze, ink):
        return _as_a_field(maze, pixels, ink)  # its obstacles lie on a grid only by chance
    if has_a_loose_frame(maze):  # its outer wall may be a frame round the page
        with suppress(BadInputError):
            framed = _found_in(pixels)
            if framed.openings and not framed.unclear:
                return framed
        if "start" in maze.assumed and not ink.marks:
            maze = within_a_frame(maze)
    return with_picture(maze, pixels[ink.frame])


def _may_be_a_field(maze: Maze, ink: Ink) -> bool:
    """Whether a maze of cells was made of blocks with a free rim, and may depend on that rim."""
    is_marked = has_both_marks(maze)
    if not (is_marked or len(maze.openings) > 2) or corridor_width(ink.walls) > BLOCKS:
        return False
    return has_a_free_rim(ink.walls) and not joins_its_marks(maze)


def _has_a_blob(walls: Mask) -> bool:
    return bool(blobs_in(walls, float(np.median(RunLengths.of(walls).lengths))).any())


def _of_flat(pixels: Pixels, ink: Ink) -> Maze:
    """Read an evenly lit drawing that has no grid.

    It keeps its own pixels where it can, because then no threshold or scale is in doubt.
    """
    corridor = corridor_width(ink.walls) if ink.block > 1 or is_crisp(pixels) else math.inf
    if corridor <= BLOCKS:
        return _of_blocks(pixels, ink)
    if corridor <= 2 * BLOCKS and (own := if_plainly_right(ink)):
        return own
    try:
        maze = _found_in(pixels, ink)
    except BadInputError:
        if own := if_plainly_right(ink) or among_obstacles(pixels, ink):
            return own
        raise
    if maze.unclear:
        return if_plainly_right(ink) or among_obstacles(pixels, ink) or maze
    return maze


def _of_blocks(pixels: Pixels, ink: Ink) -> Maze:
    maze = in_own_pixels(ink, may_guess=True)
    maze = with_picture(maze, pixels[ink.frame])
    if has_a_free_rim(ink.walls) or _is_a_field(maze, ink):
        return _as_a_field(maze, pixels, ink)
    return maze


def _as_a_field(cropped: Maze, pixels: Pixels, ink: Ink) -> Maze:
    """Read all the blocks of the picture, with the floor that lies beyond its outermost walls."""
    top, left = ((side.start + ink.block // 2) % ink.block for side in ink.frame)
    tiles = pixels[top :: ink.block, left :: ink.block]
    field = of_tiles(tiles)
    if has_both_marks(field):
        return field
    if has_both_marks(cropped) or not has_a_free_rim(ink.walls):
        return cropped
    why = "it has no outer wall, and no pair of marks, so its ends are not clear"
    return with_picture(with_unclear_ends(field, why), tiles)


def _is_a_field(maze: Maze, ink: Ink) -> bool:
    """Whether its floor fills the picture: it has no outer wall, or a spot lies beyond that."""
    if len(ink.spots) != 2:
        return False
    ends = np.array([maze.start, *maze.goals]) @ [1, 1j]
    is_beyond = any(np.abs(ends - spot.centre).min() > BLOCKS for spot in ink.spots)
    return not is_walled(ink.walls) or (is_beyond and len(maze.openings) != 2)


def _found_in(pixels: Pixels, ink: Ink | None = None) -> Maze:
    from mazebot.maze.pictures.photographs.found_maze import found_in  # slow to load

    return found_in(pixels, ink)
