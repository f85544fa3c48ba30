"""Read the maze that has been found in a photograph: as cells if it has them, or as pixels."""

from dataclasses import replace

import numpy as np
from scipy import ndimage
from skimage.segmentation import clear_border

from mazebot.core.errors import BadInputError
from mazebot.core.geometry import Mask
from mazebot.maze.cells.grid import Cell, Maze
from mazebot.maze.formats.images import Pixels
from mazebot.maze.pictures import sanity_checks
from mazebot.maze.pictures.cells import of_cells
from mazebot.maze.pictures.drawn_outline import (
    DrawnOutline,
    best_outline,
    outline_of,
    without_spurs,
)
from mazebot.maze.pictures.ends import with_picture
from mazebot.maze.pictures.ink import Ink
from mazebot.maze.pictures.min_max_filters import brightest
from mazebot.maze.pictures.own_pixels import if_alike
from mazebot.maze.pictures.photograph import InkDrawing, drawing_in
from mazebot.maze.pictures.pixel_maze import of_pixels
from mazebot.maze.pictures.straightening import straightened

_ROUND = 0.68, 0.85  # of its box that a round maze fills; only such a one leads to its centre


def found_in(pixels: Pixels, ink: Ink | None) -> Maze:
    """Find the maze, its outline and its ends. `ink` is given if the picture is flat."""
    drawing = drawing_in(pixels, keeps_scale=ink is not None)
    maze, outline = _of_drawing(drawing, is_flat=ink is not None)
    maze = _with_likely_ends(maze, drawing, outline)
    if ink is not None and (own := if_alike(ink, maze, drawing.scale / drawing.step)):
        return own
    sanity_checks.require_small_marks(
        drawing.coloured, drawing.ink, outline.outside, drawing.corridor
    )
    if drawing.loose_ink.any() and not maze.unclear:
        _require_no_loose_walls(maze, drawing, outline)
    return _straightened(drawing, outline) or _checked(maze, drawing, outline)


def _of_drawing(drawing: InkDrawing, *, is_flat: bool) -> tuple[Maze, DrawnOutline]:
    """The walls are thickened, which closes any pinhole. Return the drawing's own outline too."""
    clearance = ndimage.distance_transform_edt(~drawing.ink)
    corridor = drawing.corridor
    floor = clearance > max(sanity_checks.PINHOLE * corridor / 2, 1)
    whole = best_outline(drawing.candidates, floor, corridor)
    if np.count_nonzero(whole.floor) < 4 * corridor**2:
        raise BadInputError("the picture shows no maze, or none whose outer wall can be made out")
    whole = whole if is_flat else without_spurs(whole)
    box = _box_of(whole.outside, drawing.step)
    outline = outline_of(floor[box], whole.outside[box])
    if not outline.openings:  # or a scrap of floor in a corner would be taken for one
        outline = outline._replace(floor=clear_border(outline.floor))
    corner = complex(box[1].start, box[0].start)
    marks = [mark.moved(-corner, 1 / drawing.step) for mark in drawing.marks]
    side = drawing.step / drawing.scale
    note = f"it shows no rows and columns, so a cell is a square of {side:.2g} of its pixels"
    note += "; any gap of under a quarter of a corridor is closed"
    walls = ~floor[box] & ~whole.outside[box]
    maze = of_pixels(outline, walls, marks, corridor / drawing.step, note, may_guess=False)
    return with_picture(maze, drawing.pixels[box]), whole


def _box_of(outside: Mask, step: int) -> tuple[slice, slice]:
    ((rows, columns),) = ndimage.find_objects((~outside).view(np.uint8))
    return slice(rows.start, rows.stop, step), slice(columns.start, columns.stop, step)


def _straightened(drawing: InkDrawing, outline: DrawnOutline) -> Maze | None:
    within = ndimage.binary_dilation(~outline.outside, iterations=2)
    found = straightened(drawing.ink & ~outline.outside, drawing.faint_ink & within)
    if found is None:
        return None
    walls, in_cells, picture_of = found

    def locate(point: complex) -> tuple[Cell, float]:
        spot = in_cells(point)
        x = min(max(spot.real, 0), walls.width - 0.01)
        y = min(max(spot.imag, 0), walls.height - 0.01)
        away = abs(spot - complex(x, y))
        return (int(x), int(y)), away and away + 0.5

    maze = of_cells(walls, drawing.marks, locate, drawing.corridor, may_guess=False)
    if not maze.unclear:
        sanity_checks.require_a_way(maze)
    return with_picture(maze, picture_of(drawing.pixels))


def _with_likely_ends(maze: Maze, drawing: InkDrawing, outline: DrawnOutline) -> Maze:
    if maze.unclear or (route := sanity_checks.shortest_route(maze)) is None:
        return maze
    box = _box_of(outline.outside, drawing.step)
    corridor = drawing.corridor / drawing.step
    are_doors = "start" in maze.assumed and bool(maze.entrance())
    floor = outline.floor[box]
    outside = outline.outside[box]
    why = sanity_checks.why_not_its_ends(route, floor, outside, corridor, are_doors=are_doors)
    return _unclear(maze, why, drawing.pixels[box]) if why else maze


def _require_no_loose_walls(maze: Maze, drawing: InkDrawing, outline: DrawnOutline) -> None:
    if (route := sanity_checks.shortest_route(maze)) is not None:
        loose = brightest(drawing.loose_ink, round(sanity_checks.NARROW * drawing.corridor) | 1)
        loose = loose[_box_of(outline.outside, drawing.step)]
        sanity_checks.require_no_strokes_across(route, maze, loose, drawing.corridor / drawing.step)


def _checked(maze: Maze, drawing: InkDrawing, outline: DrawnOutline) -> Maze:
    box = _box_of(outline.outside, drawing.step)
    corridor = drawing.corridor
    sanity_checks.require_an_outer_wall(drawing.candidates[0], outline.floor, corridor)
    if maze.unclear:
        return maze
    is_round = _ROUND[0] < np.mean(~outline.outside[box]) < _ROUND[1]
    if "centre" in "".join(maze.assumed.values()) and not is_round:
        why = "it has one opening, so its other end is not clear"
        return _unclear(maze, why, drawing.pixels[box])
    route = sanity_checks.require_a_way(maze)
    is_plain = (
        ndimage.distance_transform_edt(~drawing.faint_ink) > sanity_checks.NARROW * corridor / 2
    )
    sanity_checks.require_plain_passages(route, is_plain[box], corridor / drawing.step)
    return maze


def _unclear(maze: Maze, why: str, picture: Pixels) -> Maze:
    return replace(maze, unclear=dict.fromkeys(("start", "goal"), why), picture=picture)
