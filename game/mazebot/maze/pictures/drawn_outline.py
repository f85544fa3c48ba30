"""Find a maze's outline, of whatever shape, and the openings in it.

The outside is all the floor that a disc can sweep, coming from afar, if it is too wide for a
corridor. So it reaches into a bay, and stops at a door.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from mazebot.core.geometry import Floats, Mask
from mazebot.maze.cells.graph import Graph
from mazebot.maze.cells.grid import Cell, Heading, Maze, cells_of
from mazebot.maze.cells.lattice import as_ink, box_round
from mazebot.maze.pictures.ink import hull, without_letters
from mazebot.maze.pictures.pieces import ALL_EIGHT
from mazebot.maze.pictures.sanity_checks import LEAST_REACHED

# Radii in corridors. Only a large disc stops at a wide door, and only a small one enters a bay.
_DISCS = (0.8, 1.15, 1.7, 2.6)
_MIN_FLOOR = 0.02  # share of the floor that an opening must lead to
_LEAST_KEPT = 0.8  # share of the floor; an outline that keeps less has leaked in
_PITCH = 8  # pixels across a corridor, which are enough to find an outline


class DrawnOutline(NamedTuple):
    """What lies outside a maze, the floor within it, and where the two meet."""

    outside: Mask
    floor: Mask
    openings: tuple[frozenset[Cell], ...]


class _Guess(NamedTuple):
    """One possible outline, and the radius in pixels of the disc that found it."""

    outline: DrawnOutline
    radius: float


def best_outline(candidates: Iterable[Mask], floor: Mask, corridor: float) -> DrawnOutline:
    """Return the outline with the longest way between just two openings, or else with the fewest.

    A wrong outline cuts the way short: it leaks in past a door, or takes in a bay that joins two.
    Each candidate is a guess at the ink that makes up the maze, with a margin round it.
    """
    step = max(1, int(corridor / _PITCH))
    guesses = _guesses(candidates, floor, corridor, step)
    # Floor that is gained by taking in a hand or a pen is not joined to the maze's own.
    joined = max(_largest_region(guess.outline.floor) for guess in guesses)
    guesses = [guess for guess in guesses if guess.outline.floor.sum() >= _LEAST_KEPT * joined]
    outlines = [guess.outline for guess in guesses]
    # The largest disc stops short of a door in a bay's corner, so its way only seems longer.
    usual = _DISCS[-2] * corridor / step
    ways = [max(_way_through(outline) - max(radius - usual, 0), 0) for outline, radius in guesses]
    if max(ways) > 0:
        # Of those that are about as long, the first hugs the walls most closely.
        is_long = np.array(ways) >= max(ways) - corridor / step / 2
        best = outlines[int(is_long.argmax())]
    else:
        least = _LEAST_KEPT * max(outline.floor.sum() for outline in outlines)
        large = [outline for outline in outlines if outline.floor.sum() >= least]
        best = min(large, key=lambda outline: len(outline.openings))
    outside = best.outside.repeat(step, 0).repeat(step, 1)[: len(floor), : floor.shape[1]]
    return outline_of(floor, outside)


def _guesses(candidates: Iterable[Mask], floor: Mask, corridor: float, step: int) -> list[_Guess]:
    """Try each disc on each candidate, in a picture that is `step` times smaller."""
    guesses = []
    tried = set()
    for walls in candidates:
        coarse_walls = ndimage.maximum_filter(walls, step)[::step, ::step]
        clearance = ndimage.distance_transform_edt(~coarse_walls)
        for radius in np.multiply(_DISCS, corridor / step).tolist():
            # Candidates that differ only in their inner walls have one outline.
            key = (radius, _reached(clearance, radius).tobytes())
            if key not in tried:
                tried.add(key)
                outline = outline_of(floor[::step, ::step], _swept(clearance, radius))
                guesses.append(_Guess(outline, radius))
    return guesses


def _largest_region(floor: Mask) -> int:
    return int(np.bincount(ndimage.label(floor)[0][floor], minlength=1).max())


def _way_through(outline: DrawnOutline) -> float:
    """Return the moves between its two openings, if they lead into the maze and not past it."""
    if len(outline.openings) != 2:
        return 0
    graph = Graph.of(Maze.of_blocks(~outline.floor))
    way_in, way_out = map(graph.nodes, outline.openings)
    moves = graph.moves_to_each(way_in)
    if np.isfinite(moves).sum() < LEAST_REACHED * outline.floor.sum():
        return 0
    return float(np.nan_to_num(moves[way_out].min(), posinf=0))


def outline_of(floor: Mask, outside: Mask) -> DrawnOutline:
    """Return the outline with its openings, which are where the floor meets the outside."""
    floor = floor & ~outside
    at_edge = floor & ndimage.binary_dilation(outside, border_value=1)
    gaps, _ = ndimage.label(at_edge & _without_scraps(floor), ALL_EIGHT)
    openings: dict[int, list[Cell]] = {}
    for column, row in cells_of(gaps > 0):
        openings.setdefault(gaps[row, column], []).append((column, row))
    return DrawnOutline(outside, floor, tuple(map(frozenset, openings.values())))


def _without_scraps(floor: Mask) -> Mask:
    regions, _ = ndimage.label(floor)
    areas = np.bincount(regions[floor], minlength=1)
    return (areas > _MIN_FLOOR * areas.sum())[regions]


def without_spurs(outline: DrawnOutline) -> DrawnOutline:
    """Leave out any smudge or shadow that clings to the outer wall, far from all the floor."""
    away = ndimage.distance_transform_edt(~_without_scraps(outline.floor))
    rim = ~outline.outside & ndimage.binary_dilation(outline.outside)
    rows, columns = box_round(away <= 1.5 * np.median(away[rim]))
    outside = np.ones_like(rim)
    outside[rows, columns] = outline.outside[rows, columns]
    return outline._replace(outside=outside, floor=outline.floor & ~outside)


def within_its_hull(walls: Mask) -> DrawnOutline:
    """Return the outline of a convex maze."""
    outline = outline_of(~walls, ~hull(without_letters(walls)))
    regions, _ = ndimage.label(outline.floor)
    largest = np.bincount(regions[outline.floor], minlength=1).argmax()
    # A dent in the outline looks like an opening too. Real ones lead to the largest floor area.
    through = [door for door in outline.openings if regions[min(door)[::-1]] == largest]
    return outline._replace(openings=tuple(through)) if len(through) > 1 else outline


def within_its_outline(maze: Maze) -> Maze:
    """Wall off the cells of a grid that lie outside the maze, such as the corners of a cross."""
    outer_walls = [*maze.horizontal[[0, -1]], *maze.vertical.T[[0, -1]]]
    is_wide_gap = [~side[1:] & ~side[:-1] for side in outer_walls]
    if sum(map(np.count_nonzero, is_wide_gap)) < 3 and not _lacks_a_corner(maze):
        return maze
    margin = 3 * _PITCH
    ink = np.pad(as_ink(maze, _PITCH, 1), margin)
    ink &= ndimage.convolve(ink.view(np.uint8), ALL_EIGHT) > 1  # a post without a wall is not drawn
    clearance = ndimage.distance_transform_edt(~ink)
    middles = slice(margin + _PITCH // 2, -margin - 1, _PITCH)
    outside = _swept(clearance, 0.9 * _PITCH)[middles, middles]
    if outside.mean() > 0.8 or not outside.any():
        return maze
    at_edge = ~outside & ndimage.binary_dilation(outside, border_value=1)
    doors = [frozenset([cell]) for cell in cells_of(at_edge) if _opens_on(outside, maze, cell)]
    ring = np.pad(outside, 1)
    horizontal = maze.horizontal | (ring[:-1, 1:-1] != ring[1:, 1:-1])
    vertical = maze.vertical | (ring[1:-1, :-1] != ring[1:-1, 1:])
    start = cells_of(~outside)[0]
    return replace(
        maze, horizontal=horizontal, vertical=vertical, start=start, openings=tuple(doors)
    )


def _opens_on(outside: Mask, maze: Maze, cell: Cell) -> bool:
    """Whether the cell has a side without a wall that leads to the outside, or off the grid."""
    for side in Heading:
        column, row = side.step_from(cell)
        leads_out = (column, row) not in maze or outside[row, column]
        if leads_out and not maze.has_wall(cell, side):
            return True
    return False


def _lacks_a_corner(maze: Maze) -> bool:
    """Whether a corner cell is open to the outside, and walled off from the rest."""
    corners = np.ix_([0, -1], [0, -1])
    is_open = ~maze.horizontal[corners] & ~maze.vertical[corners]
    is_apart = maze.horizontal[np.ix_([1, -2], [0, -1])] & maze.vertical[np.ix_([0, -1], [1, -2])]
    return bool((is_open & is_apart).any())


def _reached(clearance: Floats, radius: float) -> Mask:
    """Return where the disc's centre can get to, from the picture's corner."""
    regions, _ = ndimage.label(clearance > radius)
    return regions == regions[0, 0]


def _swept(clearance: Floats, radius: float) -> Mask:
    """Return what is outside: all that the disc sweeps, and any other ink that it cuts off."""
    swept = ndimage.distance_transform_edt(~_reached(clearance, radius)) <= radius + 1
    parts, _ = ndimage.label(~swept | (clearance == 0), ALL_EIGHT)
    return parts != 1 + np.bincount(parts.ravel(), minlength=2)[1:].argmax()
