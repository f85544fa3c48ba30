"""Read and draw pictures of mazes.

The walls are dark. A green dot may mark the start, and red dots may mark the goals.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
from PIL import Image, ImageDraw, ImageOps
from scipy import ndimage
from scipy.spatial import ConvexHull

from mazebot.errors import BadInputError
from mazebot.geometry import Mask, Pose
from mazebot.maze.conventions import nearest, through_the_border
from mazebot.maze.formats.images import Pixels
from mazebot.maze.formats.ink import PixelPoint, separate, without_letters
from mazebot.maze.grid import Cell, Maze, cells_of
from mazebot.maze.lattice import as_ink, corridor_width, find_lattice
from mazebot.maze.limits import MAX_BLOCKS
from mazebot.maze.plan import CORRIDOR, FloorPlan
from mazebot.maze.runs import Runs

_ALL_EIGHT = np.ones((3, 3), bool)
_MIN_FLOOR = 0.02  # share of the floor that an opening must lead to
_MAX_OPENINGS = 20
_GREEN, _RED = (0, 170, 60), (220, 30, 30)
_PAGE = 4000  # pixels; a large maze gets smaller cells, to fit in this size


def parse(pixels: Pixels) -> Maze:
    ink, start, goals = separate(pixels)
    block = _block_size(ink)
    ink = ink[::block, ::block]
    cell_at: Callable[[PixelPoint], Cell]
    if lattice := find_lattice(ink):
        maze, cell_at = lattice.maze, lattice.cell_at
        message = f"it shows {maze.width}x{maze.height} cells"
    else:
        maze = _of_pixels(ink)
        assert maze.solid is not None
        cell_at = partial(nearest, ~maze.solid)
        side = "pixel" if block == 1 else f"square of {block} pixels"
        message = f"it shows no rows and columns, so each {side} is a cell"
    cells = [cell_at((x / block, y / block)) for x, y in ([start] if start else []) + goals]
    first = cells.pop(0) if start else maze.start
    maze = replace(maze, start=first, goals=frozenset(cells), assumed={"cells": message})
    plan = None if lattice else _plan(ink, first if start else None, cells)
    maze = through_the_border(replace(maze, plan=plan), start is not None)
    if len(maze.openings) > _MAX_OPENINGS and not (start and goals):
        raise BadInputError(
            f"its outer wall has {len(maze.openings)} gaps, so it is cut off or unevenly lit; "
            "if not, mark the start with a green dot and the goal with a red one"
        )
    return maze


def _block_size(ink: Mask) -> int:
    """Return the factor by which the picture has been enlarged."""
    edges = np.concatenate([np.append(*Runs.of(pixels)[1:]) for pixels in (ink, ink.T)])
    return int(np.gcd.reduce(edges))


def _of_pixels(ink: Mask) -> Maze:
    """Make a maze of any shape, with one cell for each pixel.

    Everything outside its convex hull is made solid, or a route would go round the maze.
    """
    if max(ink.shape) > MAX_BLOCKS:
        raise BadInputError(f"its maze is over {MAX_BLOCKS} pixels across; scale it down")
    outside = ~_hull(without_letters(ink))
    floor = ~ink & ~outside
    regions, _ = ndimage.label(floor)
    areas = np.bincount(regions[floor], minlength=1)
    at_edge = floor & ndimage.binary_dilation(outside, border_value=1)
    gaps, _ = ndimage.label(at_edge & (areas > _MIN_FLOOR * areas.sum())[regions], _ALL_EIGHT)
    openings: dict[int, list[Cell]] = {}
    for column, row in cells_of(gaps > 0):
        openings.setdefault(gaps[row, column], []).append((column, row))
    # A dent in the outline looks like an opening too. Real ones lead to the largest floor area.
    behind = [regions[cells[0][::-1]] for cells in openings.values()]
    through = [
        cells for cells, n in zip(openings.values(), behind, strict=True) if n == areas.argmax()
    ]
    doors = through if len(through) > 1 else openings.values()
    return replace(Maze.of_blocks(~floor), openings=tuple(map(frozenset, doors)))


def _hull(ink: Mask) -> Mask:
    rows, starts, stops = Runs.of(ink)
    corners = np.c_[np.append(starts, stops - 1), np.append(rows, rows)]
    image = Image.new("L", ink.shape[::-1])
    outline = corners[ConvexHull(corners, qhull_options="QJ").vertices]
    ImageDraw.Draw(image).polygon(outline.ravel().tolist(), 1, 1)
    return np.array(image) > 0


def _plan(ink: Mask, start: Cell | None, goals: list[Cell]) -> FloorPlan | None:
    """Return the floor plan for a robot, or None if each pixel is a block as wide as a corridor."""
    corridor = corridor_width(ink)
    if corridor <= 2:
        return None
    plan = FloorPlan(ink, CORRIDOR / corridor, Pose(), corridor=CORRIDOR)
    return replace(
        plan,
        start=start and Pose.at(plan.point_of(start), 0),
        goal=plan.point_of(goals[0]) if goals else None,
    )


def render(maze: Maze) -> Pixels:
    ink, pitch, offset = _ink_of(maze)
    radius = max(0.6, (pitch if pitch > 1 else corridor_width(ink)) / 4)
    image = Image.new("RGB", ink.shape[::-1], "white")
    pen = ImageDraw.Draw(image)
    for cells, colour in ((maze.marked_ends(), _RED), ([maze.start], _GREEN)):
        for cell in cells:
            x, y = (offset + pitch * part for part in cell)
            pen.ellipse(
                [round(z) for z in (x - radius, y - radius, x + radius, y + radius)], colour
            )
    image.paste("black", mask=Image.fromarray(ink))
    return np.asarray(ImageOps.expand(image, max(pitch, 10), "white"))


def _ink_of(maze: Maze) -> tuple[Mask, int, float]:
    """Return the wall pixels, the pixels from cell to cell, and the centre of the first cell."""
    if maze.is_pixels:
        return as_ink(maze, 1, 0), 1, 0
    pitch = int(np.clip(_PAGE // max(maze.width, maze.height), 1, 40))
    if maze.solid is None:
        line = max(1, pitch // 10)
        return as_ink(maze, pitch, line), pitch, (pitch + line - 1) / 2
    is_walled = maze.exits() or (maze.solid[[0, -1]].all() and maze.solid[:, [0, -1]].all())
    fence = 0 if is_walled else pitch  # a field needs an outer wall to be seen
    ink = np.pad(as_ink(maze, pitch, 0), fence, constant_values=True)
    return ink, pitch, fence + (pitch - 1) / 2
