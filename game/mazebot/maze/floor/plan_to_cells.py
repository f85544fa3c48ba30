"""Turn a floor plan into a grid maze, and choose a start if none is marked."""

import math
from dataclasses import replace
from functools import lru_cache

import numpy as np

from mazebot.core.errors import BadInputError
from mazebot.core.geometry import Mask, Pose
from mazebot.core.outcome import OPEN_AIR
from mazebot.maze.cells.graph import Graph
from mazebot.maze.cells.grid import Cell, Maze, cells_of
from mazebot.maze.cells.lattice import box_round
from mazebot.maze.floor.floor_plan import FloorPlan
from mazebot.maze.floor.holes import NARROWEST_DOOR
from mazebot.maze.floor.shut_entrance import behind_a_shut_entrance

_ROOM_TO_TURN = 0.16  # m
_OFF_THE_UNKNOWN = 0.12  # m
_HALL = 0.1  # the weight of wide floor, where that of a corridor is 1
_MOST_OF_IT = 0.97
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
    assumed = assumptions(floor_plan)
    if _is_shut_in(floor_plan, solid, start):
        assumed["holes"] = (
            f"gaps of under {NARROWEST_DOOR} m, which no robot passes, count as closed"
        )
    is_to_get_out = floor_plan.start is not None and not goals
    if is_to_get_out and (shut := behind_a_shut_entrance(floor_plan, solid, start)):
        solid, start = shut
        assumed["entrance"] = "its start is at an opening, so the way out is another one"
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
        assumed=assumed,
    )


def _is_shut_in(floor_plan: FloorPlan, plugged: Mask, start: Cell) -> bool:
    """Whether the plugs cut the start off from the outside, or from a good part of its floor."""
    from scipy import ndimage

    column, row = start
    height, width = plugged.shape
    if not (0 <= row < height and 0 <= column < width) or (plugged == floor_plan.blocked).all():
        return False
    areas = []
    for walls in (floor_plan.blocked, plugged):
        regions, _ = ndimage.label(~np.pad(walls, 1))
        areas.append(np.count_nonzero(regions == regions[row + 1, column + 1]))
    return bool(areas[1] < _MOST_OF_IT * areas[0])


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
    keep_off = floor_plan.outside | (floor_plan.solid & ~floor_plan.blocked)
    reach = math.ceil(_OFF_THE_UNKNOWN / floor_plan.resolution)
    for solid in (floor_plan.blocked, floor_plan.solid) if floor_plan.blocked.any() else ():
        box = box_round(solid)
        step = 1 + max(solid[box].shape) // _SEARCH_SIDE
        walls = ndimage.maximum_filter(solid[box], step)[::step, ::step]
        pixel = _deepest(walls, floor[box][::step, ::step], floor_plan.resolution * step)
        if pixel is None:
            break
        column = box[1].start + pixel[0] * step
        row = box[0].start + pixel[1] * step
        near = np.s_[
            max(row - reach, 0) : row + reach + 1, max(column - reach, 0) : column + reach + 1
        ]
        if not keep_off[near].any():
            return column, row
    if not floor.any():
        raise BadInputError("it has no floor")
    # Nothing is indoors, so take the middle of the widest floor.
    room = ndimage.distance_transform_cdt(np.pad(floor, 1))[1:-1, 1:-1]
    row, column = divmod(int(room.argmax()), room.shape[1])
    return column, row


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
    # A closed building's halls count a little, or a nook in its outer wall might outweigh it.
    is_sealed = (regions != regions[0, 0]) & np.pad(floor, pad)
    weights = np.where(indoors, 1, _HALL * is_sealed)
    areas = np.bincount(regions[roomy], weights[roomy])
    has_indoors = np.bincount(regions[indoors & roomy], minlength=len(areas)) > 0
    home = regions == (areas * has_indoors).argmax()
    graph = Graph.of(Maze.of_blocks(~home))
    doors = np.flatnonzero(home & outside) if (home & outside).any() else graph.start
    depth = graph.moves_to_each(doors).reshape(home.shape)
    # The very deepest pixel is in a corner, so clearance counts too: the robot needs room.
    score = np.where(home & indoors, depth + 5 * np.minimum(clearance, 0.35 / resolution), -1)
    row, column = np.unravel_index(score.argmax(), score.shape)
    return int(column) - pad, int(row) - pad
