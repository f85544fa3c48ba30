"""Read a maze from a picture.

The picture is read as it is, and also in another way wherever that may have lost a part of the
maze: with its coloured lines as walls, with another shade as the walls, with the card cut out of
its mat, without the texture of thick walls, or without the window round a screenshot.
"""

from contextlib import suppress
from dataclasses import replace

import numpy as np
from scipy import ndimage

from mazebot.core.errors import BadInputError
from mazebot.maze.cells.grid import Maze
from mazebot.maze.formats.images import Pixels
from mazebot.maze.pictures.axes import without_axes
from mazebot.maze.pictures.cells import has_a_loose_frame
from mazebot.maze.pictures.coloured_walls import Redrawn, in_one_ink
from mazebot.maze.pictures.ends import has_both_marks, joins_its_marks, with_unclear_ends
from mazebot.maze.pictures.ink import NO_MAZE, is_flat, without_greys
from mazebot.maze.pictures.one_reading import read_as_it_is
from mazebot.maze.pictures.page import close_up, in_its_window
from mazebot.maze.pictures.plot import of_plot
from mazebot.maze.pictures.sanity_checks import shortest_route
from mazebot.maze.pictures.shades import in_black_on_white
from mazebot.maze.pictures.thick_walls import of_thick_walls

Reading = Maze | BadInputError  # a maze, or why it was refused

_ALIKE = 0.1  # share by which two readings of one maze may differ in a length
_MAY_BE_FLOOR = (
    "the only way between its ends crosses grey, which may be wall or floor; "
    "give that the shade of one or the other"
)


class _MayBeWallsError(BadInputError):
    """The error for a picture that has one route with its coloured lines, and another without."""

    def __init__(self) -> None:
        super().__init__(
            "its coloured or pale lines may be walls, and its route depends on that; "
            "draw the walls in one colour, and rub out any other lines"
        )


def read_picture(pixels: Pixels) -> Maze:
    plot = of_plot(pixels) if is_flat(pixels) else None
    if plot and has_both_marks(plot):
        return plot
    if is_flat(pixels):
        pixels = without_axes(pixels)
    reading = _on_its_page(pixels)
    if plot and not _shows_as_much(reading, plot):
        return plot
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
    if _has_no_exit(reading) and any(_is_solved(_attempt(one)) for one in without_greys(pixels)):
        raise BadInputError(_MAY_BE_FLOOR)
    return reading


def _attempt(pixels: Pixels) -> Reading:
    try:
        return read_as_it_is(pixels)
    except BadInputError as error:
        return error


def _is_solved(reading: Reading) -> bool:
    return isinstance(reading, Maze) and not reading.unclear and shortest_route(reading) is not None


def _has_no_exit(reading: Reading) -> bool:
    return isinstance(reading, Maze) and not reading.unclear and shortest_route(reading) is None


def _may_be_read_otherwise(reading: Reading) -> bool:
    """Whether it has failed, and not because two readings already disagree."""
    if isinstance(reading, Maze):
        return bool(reading.unclear)
    return not isinstance(reading, _MayBeWallsError)


def _shows_as_much(reading: Reading, plot: Maze) -> bool:
    """Whether it has marks that the plot lacks, such as letters, or the plot's tiles in pixels."""
    if not (isinstance(reading, Maze) and _is_solved(reading)):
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
    part = close_up(pixels) if is_flat(pixels) else None
    if part is None:
        return _in_any_colours(pixels)
    close = _in_any_colours(part)
    if isinstance(close, Maze) and close.solid is None and _is_solved(close):
        return close
    whole = _attempt(pixels)
    if not (isinstance(whole, Maze) and _is_solved(whole)):
        return close
    if isinstance(close, Maze) and _is_solved(close):
        is_alike = abs(whole.width / whole.height * close.height / close.width - 1) < _ALIKE
        return whole if is_alike and len(whole.openings) == len(close.openings) > 0 else close
    # Its marks or its outer wall may lie beyond the part.
    return whole if has_both_marks(whole) or whole.entrance() else close


def _in_any_colours(pixels: Pixels) -> Reading:
    plain = _attempt(pixels)
    redrawn = in_one_ink(pixels, is_flat=is_flat(pixels))
    if redrawn is None:
        return plain
    walled = _attempt(redrawn.pixels)
    if isinstance(walled, Maze) and _may_lack_a_mark(walled):
        why = "its marks cannot be told from its coloured lines, so its ends are not clear"
        walled = with_unclear_ends(walled, why)
    if isinstance(plain, Maze) and _is_solved(plain):
        return _likelier(plain, walled, redrawn)
    if redrawn.are_walls and _has_no_exit(walled):
        return plain if _has_no_exit(plain) else _MayBeWallsError()
    is_on_a_grid = isinstance(walled, Maze) and walled.solid is None and len(walled.openings) <= 2
    return walled if redrawn.are_walls or (is_on_a_grid and _is_solved(walled)) else plain


def _likelier(plain: Maze, walled: Reading, redrawn: Redrawn) -> Reading:
    """Choose between a solved reading without the coloured lines, and one with them as walls."""
    if isinstance(walled, Maze) and walled.solid is None and plain.solid is None:
        if _have_the_same_walls(walled, plain):
            return plain
        # A line through the middles of the cells is a route, and cuts them in two.
        if walled.width > 1.5 * plain.width or walled.height > 1.5 * plain.height:
            return plain
        return walled if _is_solved(walled) else _MayBeWallsError()
    if not redrawn.are_walls:
        return plain
    if isinstance(walled, Maze) and _is_solved(walled):
        is_alike = abs(_length(walled) / _length(plain) - 1) < _ALIKE
        return plain if is_alike else walled
    return _MayBeWallsError()


def _have_the_same_walls(one: Maze, other: Maze) -> bool:
    pairs = ((one.horizontal, other.horizontal), (one.vertical, other.vertical))
    return all(np.array_equal(*pair) for pair in pairs)


def _may_lack_a_mark(maze: Maze) -> bool:
    """Whether its ends were guessed, or it has just one mark. Walls may hide a mark's colour."""
    is_unmarked = "start" in maze.assumed and bool(maze.openings) and not maze.goals
    return not (maze.unclear or is_unmarked or has_both_marks(maze))


def _length(maze: Maze) -> float:
    """Return the length of a solved maze's route, in widths of the maze."""
    route = shortest_route(maze)
    assert route is not None
    return route.sum() / maze.width


def _in_another_shade(pixels: Pixels, whole: Reading) -> Reading:
    drawing = in_black_on_white(pixels) if is_flat(pixels) else None
    if drawing is None:
        return whole
    maze = _attempt(drawing)
    return maze if _is_solved(maze) else whole


def _without_its_texture(pixels: Pixels, whole: Reading) -> Reading:
    return of_thick_walls(pixels) or whole


def _without_thin_strokes(pixels: Pixels, whole: Reading) -> Reading:
    from mazebot.maze.pictures.thin_strokes import has_no_loops, without_thin_strokes  # slow

    clean = without_thin_strokes(pixels)
    if clean is None:
        return whole
    maze = of_plot(clean) or read_as_it_is(clean)
    has_ends = has_both_marks(maze) or (len(maze.openings) == 2 and maze.entrance())
    return maze if has_ends and _is_solved(maze) and has_no_loops(maze) else whole


def _in_its_window(pixels: Pixels, whole: Reading) -> Reading:
    part = in_its_window(pixels) if is_flat(pixels) else None
    if part is None:
        return whole
    maze = read_as_it_is(part)
    return maze if joins_its_marks(maze) else whole


def _on_its_card(pixels: Pixels, whole: Reading) -> Reading:
    """Read the card alone, after the whole picture was refused or gave no clear ends."""
    from mazebot.maze.pictures.card import card_in  # slow to load, and not for a grid
    from mazebot.maze.pictures.found_maze import found_in

    card = card_in(pixels)
    if card is None:
        return whole
    maze = found_in(card.pixels, None)
    if card.is_edge_a_wall:
        note = maze.assumed["cells"] + "; the edge of the card is its outer wall"
        maze = replace(maze, assumed={**maze.assumed, "cells": note})
    is_all_there_is = card.shows_its_mat and isinstance(whole, BadInputError)
    return maze if is_all_there_is or _is_solved(maze) else whole
