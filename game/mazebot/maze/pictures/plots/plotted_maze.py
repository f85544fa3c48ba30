"""Read a maze of blocks that a program has plotted from a matrix, in any colours."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from mazebot.core.geometry import Mask
from mazebot.maze.cells.default_ends import openings_of
from mazebot.maze.cells.grid import Cell, Maze
from mazebot.maze.cells.lattice import corridor_width, find_lattice
from mazebot.maze.formats.images import Pixels
from mazebot.maze.formats.wall_or_floor import Fit, fit_of, share_of_rim
from mazebot.maze.pictures.cells import of_lattice
from mazebot.maze.pictures.ink import WALLED
from mazebot.maze.pictures.marks.colour_spots import ODD, ColourSpot
from mazebot.maze.pictures.marks.ends import has_both_marks, with_ends, with_picture
from mazebot.maze.pictures.pieces import has_only_corridors, picture_of
from mazebot.maze.pictures.pixel_maze import BLOCKS
from mazebot.maze.pictures.plots.tiles import Plot, plot_in

_DOORS = 2
_MOST_OBSTACLES = 0.4  # share of a field


class _Reading(NamedTuple):
    """One of a plot's colours as the wall, and the others as the floor. A mark is neither."""

    wall: Mask
    floor: Mask
    is_unseen: bool  # the wall has the page's colour, and no axes show where it ends
    is_known: bool  # the marks lie on the only other colour


def of_plot(pixels: Pixels) -> Maze | None:
    """Return the maze, if the picture is a plot that plainly shows which colour is the wall."""
    plot = plot_in(pixels)
    if plot is None:
        return None
    readings = _readings_of(plot)
    if reading := next(filter(_has_bare_corridors, readings), None):
        return _in_an_unseen_wall(reading.wall, plot.marks)
    if reading := next(filter(_is_walled, readings), None):
        return _in_its_wall(reading.wall, plot.marks)
    for reading in readings if plot.is_bounded else []:
        if _is_half_walled(reading.wall):
            return _within_its_axes(reading.wall, plot.marks)
        if len(plot.shades) == 2 and _has_obstacles(reading):
            field = _within_its_axes(reading.wall, plot.marks)
            return field if has_both_marks(field) else None
    return None


def _readings_of(plot: Plot) -> list[_Reading]:
    walls = [shade for shade in plot.shades if not shade.bears_the_marks]
    is_painted = len(plot.shades) > 2
    if is_painted:  # walls of a second colour would leave wider floor
        walls = [shade for shade in walls if has_only_corridors(~shade.tiles)]
    is_known = not is_painted and len(walls) == 1
    unmarked = np.logical_or.reduce([shade.tiles for shade in plot.shades])
    return [
        _Reading(wall, unmarked & ~wall, is_the_pages and not plot.is_bounded, is_known)
        for wall, is_the_pages, _ in walls
    ]


def _doors_in(wall: Mask) -> int:
    return len(openings_of(Maze.of_blocks(wall)))


def _is_walled(reading: _Reading) -> bool:
    """Whether it makes an outer wall with few doors, round narrow corridors."""
    wall, floor, _, _ = reading
    is_a_margin = share_of_rim(floor[1:-1, 1:-1]) > 0.95  # round an outer wall of the other colour
    if is_a_margin or fit_of(wall, floor) not in (Fit.WALLED, Fit.JOINED, Fit.CORRIDORS):
        return False
    return corridor_width(wall) <= BLOCKS and _doors_in(wall) <= _DOORS


def _has_bare_corridors(reading: _Reading) -> bool:
    """Whether only the floor is to be seen, since the walls have the colour of the page.

    Unless the marks show that, it is in one piece, and as walls it would part many doors.
    """
    wall, floor, is_unseen, is_known = reading
    if not is_unseen or corridor_width(wall) > 1:
        return False
    marks = ~floor & ~wall
    are_on_posts = marks[::2, ::2].sum() == 2 and not wall[::2, ::2].any()
    if is_known or are_on_posts:
        return True
    return ndimage.label(~wall)[1] == 1 and _doors_in(floor) > _DOORS


def _is_half_walled(wall: Mask) -> bool:
    """Whether it parts corridors that are all in one piece, and many of which reach the edge.

    So it is when a maze is carved in a matrix with an even number of rows and columns.
    """
    is_dense = wall.mean() > _MOST_OBSTACLES and corridor_width(wall) == 1
    is_open = _doors_in(wall) > _DOORS and share_of_rim(wall) < WALLED
    return is_dense and is_open and ndimage.label(~wall)[1] == 1 < ndimage.label(wall)[1]


def _has_obstacles(reading: _Reading) -> bool:
    """Whether its walls are known, or are few and the floor joins the marks among them."""
    wall, floor, _, is_known = reading
    is_crossed = wall.mean() < _MOST_OBSTACLES and fit_of(wall, floor).has_a_route
    are_thin_walls = share_of_rim(wall) > WALLED and find_lattice(wall) is not None
    return (is_known or is_crossed) and not are_thin_walls


def _in_an_unseen_wall(wall: Mask, marks: list[ColourSpot]) -> Maze | None:
    """Add a row of wall on each side, unless a corridor to a door has shown the one there."""
    sides = [wall[[0, -1]], wall.T[[0, -1]]]
    lacking = np.array([(~pair).sum(axis=1) > _DOORS for pair in sides], int)
    top, left = lacking[:, 0]
    walled = np.pad(wall, lacking, constant_values=True)
    return _in_its_wall(walled, [mark.moved(complex(left, top)) for mark in marks])


def _in_its_wall(wall: Mask, marks: list[ColourSpot]) -> Maze | None:
    lattice = find_lattice(wall)
    if lattice:
        maze = of_lattice(lattice, marks, wall.shape)
    else:
        blocks = _of_tiles(wall)
        maze = _with_marks(replace(blocks, openings=openings_of(blocks)), marks)
    if not maze.ends():  # its goal may be too small a mark
        return None
    inside = [mark for mark in marks if _is_inside(mark, wall)]
    if any(mark.colour == ODD for mark in inside) and "ends" not in maze.assumed:
        return None  # a tile that is no end may as well be a wall
    return with_picture(maze, picture_of(wall))


def _is_inside(mark: ColourSpot, wall: Mask) -> bool:
    return 0 < mark.centre.real < wall.shape[1] - 1 and 0 < mark.centre.imag < len(wall) - 1


def _within_its_axes(wall: Mask, marks: list[ColourSpot]) -> Maze:
    field = _of_tiles(wall)
    field.close_outer_wall()
    return _with_marks(field, marks)


def _of_tiles(wall: Mask) -> Maze:
    note = f"it shows {wall.shape[1]}x{len(wall)} tiles"
    return replace(Maze.of_blocks(wall), assumed={"cells": note})


def _with_marks(maze: Maze, marks: list[ColourSpot]) -> Maze:
    def locate(point: complex) -> tuple[Cell, float]:
        return (int(point.real), int(point.imag)), 0.0

    return with_ends(maze, marks, locate, 1, may_guess=True)
