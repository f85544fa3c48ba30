"""Read a maze from a picture.

A plotted matrix is read by its tiles. Any other picture is read as it is, and also in another way
wherever that may have lost a part of the maze: with its coloured lines as walls, with another
shade as the walls, with the card cut out of its mat, or without the texture of thick walls, the
window round a screenshot, or the strokes of a pencil.
"""

from contextlib import suppress
from dataclasses import replace

import numpy as np
from scipy import ndimage

from mazebot.core.errors import BadInputError
from mazebot.maze.cells.grid import Maze
from mazebot.maze.formats.images import Pixels
from mazebot.maze.pictures.any_colours import MayBeWallsError, in_any_colours
from mazebot.maze.pictures.attempts import ALIKE, Reading, attempt, has_no_exit, is_solved
from mazebot.maze.pictures.cells import has_a_loose_frame
from mazebot.maze.pictures.ink import NO_MAZE, is_flat, without_greys
from mazebot.maze.pictures.marks.ends import has_both_marks, joins_its_marks
from mazebot.maze.pictures.one_reading import read_as_it_is
from mazebot.maze.pictures.page import close_up, in_its_window
from mazebot.maze.pictures.photographs.thick_walls import of_thick_walls
from mazebot.maze.pictures.plots.axes import without_axes
from mazebot.maze.pictures.plots.plotted_maze import of_plot
from mazebot.maze.pictures.shades import in_black_on_white

_MAY_BE_FLOOR = (
    "the only way between its ends crosses grey, which may be wall or floor; "
    "give that the shade of one or the other"
)


def read_picture(pixels: Pixels) -> Maze:
    if not is_flat(pixels):
        return _best_of(pixels, in_any_colours(pixels))
    plot = of_plot(pixels)
    if plot and has_both_marks(plot):
        return plot
    page = without_axes(pixels)
    reading = _on_its_page(page)
    return plot if plot and not _shows_as_much(reading, plot) else _best_of(page, reading)


def _best_of(pixels: Pixels, reading: Reading) -> Maze:
    """Return the first reading or, if that has failed, the first other one that succeeds."""
    if _may_be_inverted(reading):
        reading = _in_another_shade(pixels, reading)
    other_readings = [
        _in_another_shade,
        _on_its_card,
        _without_its_texture,
        _in_its_window,
        _without_thin_strokes,
    ]
    for other_reading in other_readings:
        if _may_be_read_otherwise(reading):
            with suppress(BadInputError):
                reading = other_reading(pixels, reading)
    if isinstance(reading, BadInputError):
        raise reading
    if "start" in reading.assumed and not reading.unclear and reading.start in reading.ends():
        raise BadInputError(NO_MAZE)
    if has_no_exit(reading) and any(is_solved(attempt(one)) for one in without_greys(pixels)):
        raise BadInputError(_MAY_BE_FLOOR)
    return reading


def _may_be_read_otherwise(reading: Reading) -> bool:
    """Whether it has failed, and not because two readings already disagree."""
    if isinstance(reading, Maze):
        return bool(reading.unclear)
    return not isinstance(reading, MayBeWallsError)


def _shows_as_much(reading: Reading, plot: Maze) -> bool:
    """Whether it has marks that the plot lacks, such as letters, or the plot's tiles in pixels."""
    if not (isinstance(reading, Maze) and is_solved(reading)):
        return False
    if reading.solid is None or plot.solid is None:
        return has_both_marks(reading)
    zoom = np.divide(plot.solid.shape, reading.solid.shape)
    tiles = ndimage.zoom(reading.solid, zoom, order=0, mode="nearest", grid_mode=True)
    return has_both_marks(reading) or np.array_equal(tiles, plot.solid)


def _may_be_inverted(reading: Reading) -> bool:
    """Whether it seems clear, but its ends are guessed, and its outer corridor may be a wall."""
    if not isinstance(reading, Maze) or reading.unclear:
        return False
    return "start" in reading.assumed and has_a_loose_frame(reading)


def _on_its_page(pixels: Pixels) -> Reading:
    """Read the maze apart from any headline, box or border, unless the whole page agrees."""
    part = close_up(pixels)
    if part is None:
        return in_any_colours(pixels)
    close = in_any_colours(part)
    if isinstance(close, Maze) and close.solid is None and is_solved(close):
        return close
    whole = attempt(pixels)
    if not (isinstance(whole, Maze) and is_solved(whole)):
        return close
    if isinstance(close, Maze) and is_solved(close):
        is_alike = abs(whole.width / whole.height * close.height / close.width - 1) < ALIKE
        return whole if is_alike and len(whole.openings) == len(close.openings) > 0 else close
    # Its marks or its outer wall may lie beyond the part.
    return whole if has_both_marks(whole) or whole.entrance() else close


def _in_another_shade(pixels: Pixels, whole: Reading) -> Reading:
    drawing = in_black_on_white(pixels) if is_flat(pixels) else None
    if drawing is None:
        return whole
    maze = attempt(drawing)
    return maze if is_solved(maze) else whole


def _without_its_texture(pixels: Pixels, whole: Reading) -> Reading:
    return of_thick_walls(pixels) or whole


def _without_thin_strokes(pixels: Pixels, whole: Reading) -> Reading:
    from mazebot.maze.pictures.photographs import thin_strokes  # slow to load

    clean = thin_strokes.rubbed_out(pixels)
    if clean is None:
        return whole
    maze = of_plot(clean) or read_as_it_is(clean)
    has_ends = has_both_marks(maze) or (len(maze.openings) == 2 and maze.entrance())
    return maze if has_ends and is_solved(maze) and thin_strokes.has_no_loops(maze) else whole


def _in_its_window(pixels: Pixels, whole: Reading) -> Reading:
    part = in_its_window(pixels) if is_flat(pixels) else None
    if part is None:
        return whole
    maze = read_as_it_is(part)
    return maze if joins_its_marks(maze) else whole


def _on_its_card(pixels: Pixels, whole: Reading) -> Reading:
    """Read the card alone, after the whole picture was refused or gave no clear ends."""
    from mazebot.maze.pictures.photographs.card import card_in  # slow to load, and not for a grid
    from mazebot.maze.pictures.photographs.found_maze import found_in

    card = card_in(pixels)
    if card is None:
        return whole
    maze = found_in(card.pixels, None)
    if card.is_edge_a_wall:
        note = maze.assumed["cells"] + "; the edge of the card is its outer wall"
        maze = replace(maze, assumed={**maze.assumed, "cells": note})
    is_all_there_is = card.shows_its_mat and isinstance(whole, BadInputError)
    return maze if is_all_there_is or is_solved(maze) else whole
