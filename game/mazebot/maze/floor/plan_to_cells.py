"""Turn a floor plan into a grid maze, and choose a start if none is marked."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from mazebot.core.geometry import Mask, Pose
from mazebot.core.outcome import OPEN_AIR
from mazebot.maze.cells.graph import Graph
from mazebot.maze.cells.grid import Cell, Maze, cells_of
from mazebot.maze.cells.lattice import box_round
from mazebot.maze.floor.floor_plan import FloorPlan

_ROOM_TO_TURN = 0.16  # m
_SEARCH_SIDE = 500  # pixels; a larger floor plan is shrunk to this for the search for a start


def as_maze(floor_plan: FloorPlan) -> Maze:
    """Return a maze with one cell for each pixel of the floor plan.

    The way out is over the image's edge, or into unknown space that reaches that edge.
    """
    from scipy import ndimage

    goals = frozenset([] if floor_plan.goal is None else [floor_plan.cell_at(floor_plan.goal)])
    start = floor_plan.cell_at(start_or_deepest(floor_plan).position)
    solid = floor_plan.plugged.copy()
    for column, row in (start, *goals):  # a plug is no reason to refuse a marked end
        if 0 <= row < solid.shape[0] and 0 <= column < solid.shape[1]:
            solid[row, column] = floor_plan.blocked[row, column]
    openings: tuple[frozenset[Cell], ...] = ()
    if floor_plan.unknown is not None and floor_plan.unknown.any():
        solid |= floor_plan.unknown
        beside = ndimage.binary_dilation(floor_plan.outside, border_value=True)
        openings = (frozenset(cells_of(beside & ~solid)),)
    maze = Maze.of_blocks(solid)
    return replace(
        maze,
        start=start,
        goals=goals,
        openings=openings or maze.openings,
        floor_plan=floor_plan,
        assumed=assumptions(floor_plan),
    )


def assumptions(floor_plan: FloorPlan) -> dict[str, str]:
    """Return the message for the user if the start had to be chosen, as `Maze.assumed` holds it."""
    if floor_plan.start is not None:
        return {}
    x, y, _ = start_or_deepest(floor_plan)
    return {"start": f"no start is marked, so it is deepest inside, at {x:.2f},{y:.2f} m"}


@lru_cache(maxsize=1)  # the search is slow, and one run asks several times for the same start
def start_or_deepest(floor_plan: FloorPlan) -> Pose:
    """Return the marked start or, if there is none, the place that is deepest inside the maze."""
    return floor_plan.start or Pose.at(floor_plan.point_of(_deepest_pixel(floor_plan)), 0)


def _deepest_pixel(floor_plan: FloorPlan) -> Cell:
    """Return the pixel that is the longest drive from the open air.

    In a closed maze, the drive is measured from its first corner.
    """
    from scipy import ndimage

    floor = (
        ~floor_plan.blocked
        if floor_plan.unknown is None
        else ~floor_plan.blocked & ~floor_plan.unknown
    )
    if floor_plan.blocked.any():
        box = box_round(floor_plan.solid)
        step = 1 + max(floor_plan.solid[box].shape) // _SEARCH_SIDE
        walls = ndimage.maximum_filter(floor_plan.solid[box], step)[::step, ::step]
        pixel = _deepest(walls, floor[box][::step, ::step], floor_plan.resolution * step)
        if pixel is not None:
            return box[1].start + pixel[0] * step, box[0].start + pixel[1] * step
    return Maze.of_blocks(~floor).start


def _deepest(walls: Mask, floor: Mask, resolution: float) -> Cell | None:
    """Return the deepest indoor pixel with room for a robot, or None if no floor is indoors."""
    from scipy import ndimage

    air = min(OPEN_AIR / resolution, _SEARCH_SIDE)  # pixels
    pad = int(air) + 2
    clearance = ndimage.distance_transform_edt(~np.pad(walls, pad))
    outside = clearance >= air
    indoors = np.pad(floor & ~walls, pad) & (ndimage.distance_transform_edt(~outside) > air)
    if not indoors.any():
        return None
    roomy = clearance >= min(_ROOM_TO_TURN / resolution, 0.6 * clearance[indoors].max())
    regions, _ = ndimage.label(roomy)
    home = regions == np.bincount(regions[indoors & roomy]).argmax()
    graph = Graph.of(Maze.of_blocks(~home))
    doors = np.flatnonzero(home & outside) if (home & outside).any() else graph.start
    depth = graph.moves_to_each(doors).reshape(home.shape)
    # The very deepest pixel is in a corner, so clearance counts too: the robot needs room.
    score = np.where(home & indoors, depth + 5 * np.minimum(clearance, 0.35 / resolution), -1)
    row, column = np.unravel_index(score.argmax(), score.shape)
    return int(column) - pad, int(row) - pad
