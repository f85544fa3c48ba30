"""Read the maze that has been found in a photograph: as cells if it has them, or as pixels."""

from dataclasses import replace

import numpy as np
from scipy import ndimage
from skimage.segmentation import clear_border

from mazebot.core.errors import BadInputError
from mazebot.core.geometry import Mask
from mazebot.maze.cells.grid import Cell, Maze
from mazebot.maze.cells.lattice import box_round
from mazebot.maze.formats.images import Pixels
from mazebot.maze.pictures import sanity_checks
from mazebot.maze.pictures.cells import from_the_centre, of_cells
from mazebot.maze.pictures.drawn_outline import (
    DrawnOutline,
    best_outline,
    outline_of,
    without_spurs,
)
from mazebot.maze.pictures.ink import Ink, colour_of, dark_in, paper_in
from mazebot.maze.pictures.marks.ends import with_picture, with_unclear_ends
from mazebot.maze.pictures.marks.given_ends import with_other_reading
from mazebot.maze.pictures.marks.loose_marks import loose_marks
from mazebot.maze.pictures.own_pixels import if_alike
from mazebot.maze.pictures.photographs.narrow_doors import narrow_doors
from mazebot.maze.pictures.photographs.photograph import InkDrawing, drawing_in
from mazebot.maze.pictures.photographs.straightening import straightened
from mazebot.maze.pictures.pieces import framed, odd
from mazebot.maze.pictures.pixel_maze import of_pixels

# The share of its box that a round maze fills. Only a round maze may lead to its centre.
_LEAST_ROUND = 0.68
_MOST_ROUND = 0.85
_ONLY_IN_DOUBT = (
    "the only way between its ends leads through a very narrow gap, across faint ink or round the "
    "outside; make that gap wider, or ink it in"
)


def found_in(pixels: Pixels, ink: Ink | None) -> Maze:
    """Find the maze, its outline and its ends. `ink` is given if the picture is flat."""
    if ink is not None:
        pixels = _with_a_margin(pixels, ink)
    drawing = drawing_in(pixels, keeps_scale=ink is not None)
    if ink is None or ink.loose.any():
        marks, _ = loose_marks(drawing.ink | drawing.loose_ink)
        drawing = drawing._replace(spots=drawing.spots + marks)
    maze, outline = _of_drawing(drawing, is_flat=ink is not None)
    maze = _with_likely_ends(maze, drawing, outline)
    if ink is not None:
        own = if_alike(ink, maze, drawing.scale / drawing.step)
        if own is not None:
            return own
    sanity_checks.require_small_spots(
        drawing.coloured, drawing.ink, outline.outside, drawing.corridor
    )
    if drawing.loose_ink.any() and not maze.unclear:
        _require_no_loose_walls(maze, drawing, outline)
    return _straightened(drawing, outline) or _checked(maze, drawing, outline)


def _with_a_margin(pixels: Pixels, ink: Ink) -> Pixels:
    """Add paper beyond an outer wall at the picture's edge, which would pass for a dark table."""
    rows, columns = ink.frame
    height, width, _ = pixels.shape
    if min(rows.start, columns.start, height - rows.stop, width - columns.stop) > 0:
        return pixels
    paper = colour_of(pixels, paper_in(dark_in(pixels)))
    return framed(pixels, max(height, width) // 20, paper)


def _of_drawing(drawing: InkDrawing, *, is_flat: bool) -> tuple[Maze, DrawnOutline]:
    """Return the maze in pixels, and its outline in the whole drawing.

    The walls are thickened, which closes any pinhole.
    """
    clearance = ndimage.distance_transform_edt(~drawing.ink)
    corridor = drawing.corridor
    floor = clearance > max(sanity_checks.PINHOLE * corridor / 2, 1)
    whole = best_outline(drawing.candidates, floor, corridor)
    reaches_the_edge = whole.floor[[0, -1]].any() or whole.floor[:, [0, -1]].any()
    if reaches_the_edge or np.count_nonzero(whole.floor) < 4 * corridor**2:
        raise BadInputError("the picture shows no maze, or none whose outer wall can be made out")
    if not is_flat:
        whole = without_spurs(whole)
    doors = narrow_doors(drawing.faint_ink, whole.outside, corridor)
    floor |= doors
    whole = whole._replace(floor=whole.floor | doors)
    box = _box_of(whole.outside, drawing.step)
    outline = outline_of(floor[box], whole.outside[box])
    if not outline.openings:  # or a scrap of floor in a corner would be taken for one
        outline = outline._replace(floor=clear_border(outline.floor))
    corner = complex(box[1].start, box[0].start)
    spots = [spot.moved(-corner, 1 / drawing.step) for spot in drawing.spots]
    side = drawing.step / drawing.scale
    note = f"it shows no rows and columns, so a cell is a square of {side:.2g} of its pixels"
    note += "; a gap of under a quarter of a corridor is closed, unless it is the only way in"
    walls = ~floor[box] & ~whole.outside[box]
    maze = of_pixels(outline, walls, spots, corridor / drawing.step, note, may_guess=False)
    # Faint ink may be a shadow or a pencil's note, and so is no wall in the other reading.
    is_paper = ~drawing.sure_ink
    if len(outline.openings) <= 2:  # the way from one door round to the other is no route
        is_paper &= ~whole.outside
    maze = with_other_reading(maze, is_paper, box, _ONLY_IN_DOUBT)
    return with_picture(maze, drawing.pixels[box]), whole


def _box_of(outside: Mask, step: int) -> tuple[slice, slice]:
    rows, columns = box_round(~outside)
    return slice(rows.start, rows.stop, step), slice(columns.start, columns.stop, step)


def _straightened(drawing: InkDrawing, outline: DrawnOutline) -> Maze | None:
    """Return the maze as cells, or None if it has no rows and columns."""
    within = ndimage.binary_dilation(~outline.outside, iterations=2)
    found = straightened(drawing.ink & ~outline.outside, drawing.faint_ink & within)
    if found is None or min(found[0].width, found[0].height) < 2:
        return None
    walls, in_cells, picture_of = found

    def locate(point: complex) -> tuple[Cell, float]:
        inside = in_cells(point)
        x = min(max(inside.real, 0), walls.width - 0.01)
        y = min(max(inside.imag, 0), walls.height - 0.01)
        return (int(x), int(y)), from_the_centre(abs(inside - complex(x, y)))

    maze = of_cells(walls, drawing.spots, locate, drawing.corridor, may_guess=False)
    if not maze.unclear:
        sanity_checks.require_a_way(maze)
    return with_picture(maze, picture_of(drawing.pixels))


def _with_likely_ends(maze: Maze, drawing: InkDrawing, outline: DrawnOutline) -> Maze:
    """Return the maze, with its ends made unclear if the route between them is unlikely."""
    if maze.unclear:
        return maze
    route = sanity_checks.shortest_route(maze)
    if route is None:
        return maze
    box = _box_of(outline.outside, drawing.step)
    corridor = drawing.corridor / drawing.step
    are_doors = "start" in maze.assumed and bool(maze.entrance())
    floor = outline.floor[box]
    outside = outline.outside[box]
    why = sanity_checks.why_not_its_ends(route, floor, outside, corridor, are_doors=are_doors)
    return maze if why is None else _unclear(maze, why, drawing.pixels[box])


def _require_no_loose_walls(maze: Maze, drawing: InkDrawing, outline: DrawnOutline) -> None:
    route = sanity_checks.shortest_route(maze)
    if route is None:
        return
    width = odd(round(sanity_checks.NARROW * drawing.corridor))
    loose = ndimage.maximum_filter(drawing.loose_ink, width)
    loose = loose[_box_of(outline.outside, drawing.step)]
    sanity_checks.require_no_strokes_across(route, maze, loose, drawing.corridor / drawing.step)


def _checked(maze: Maze, drawing: InkDrawing, outline: DrawnOutline) -> Maze:
    """Return the maze in pixels if it passes the last checks, and refuse it otherwise."""
    box = _box_of(outline.outside, drawing.step)
    corridor = drawing.corridor
    sanity_checks.require_an_outer_wall(drawing.candidates[0], outline.floor, corridor)
    if maze.unclear:
        return maze
    is_round = _LEAST_ROUND < np.mean(~outline.outside[box]) < _MOST_ROUND
    if maze.is_centre_assumed and not is_round:
        why = "it has one opening, so its other end is not clear"
        return _unclear(maze, why, drawing.pixels[box])
    route = sanity_checks.require_a_way(maze)
    clearance = ndimage.distance_transform_edt(~drawing.faint_ink)
    is_plain = clearance > sanity_checks.NARROW * corridor / 2
    is_plain |= narrow_doors(drawing.faint_ink, outline.outside, corridor)
    sanity_checks.require_plain_passages(route, is_plain[box], corridor / drawing.step)
    return maze


def _unclear(maze: Maze, why: str, picture: Pixels) -> Maze:
    return replace(with_unclear_ends(maze, why), picture=picture)
