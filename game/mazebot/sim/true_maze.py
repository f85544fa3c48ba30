"""Tell which of a world's walls are the maze, and which are furniture or the room round it."""

from typing import NamedTuple

import numpy as np
from scipy import ndimage
from scipy.sparse.csgraph import connected_components
from scipy.spatial import cKDTree

from mazebot.core.geometry import Points, Pose, as_columns, convex_hull, depth_in_hull, thinned
from mazebot.maze.floor.walls import Walls
from mazebot.robot.profile import Profile
from mazebot.sim.true_entrance import entrance_in_view
from mazebot.sim.true_outline import TrueOutline

# In metres:
_FINEST = 0.05  # between two points of wall
_WIDEST_SLIT = 0.2
_FURNITURE = 1.0  # a smaller thing that stands alone is no part of the maze
_THICKEST_BOARD = 0.17
_THICKEST_LEG = 0.12
_WIDEST_GAP = 1.2  # between a short board and the rest of its maze
_ON_THE_HULL = 0.15
_LEAST_FLOOR = 0.7  # between a maze and the walls of its room
_BESIDE_THE_MAZE = 1.2  # a start that is farther outside says nothing about these walls

_MOST_POINTS = 1000  # along each side
_LEAST_WALLED = 0.7  # share of the outline of a maze, or of a room
_ROOMY = 1.4  # corridors; a wider floor round a maze is not just one more corridor


class TrueMaze(NamedTuple):
    """A maze's outline, and whether the referee is sure that no other walls belong to it."""

    outline: TrueOutline
    is_in_room: bool = False  # the outermost walls were taken for a room's
    is_sure: bool = True


def maze_of(walls: Walls, room: Walls | None, robot: Profile) -> TrueMaze:
    """Return the maze, where the walls of its room are known, or there is no room."""
    if room is not None:
        is_maze = ~(np.isin(walls.starts, room.starts) & np.isin(walls.ends, room.ends))
        walls = Walls(walls.starts[is_maze], walls.ends[is_maze], walls.thickness)
    things = _Things(walls, robot)
    return TrueMaze(things.outline_of(things.large))


def maze_among(walls: Walls, robot: Profile, start: Pose) -> TrueMaze:
    """Find the maze in a user's own world or map, which may show its room and furniture too."""
    things = _Things(walls, robot)
    whole = things.outline_of(things.large)
    unfurnished = [one for one in things.large if _surrounds(one, start) or things.has_wall(one)]
    if 0 < len(unfurnished) < len(things.large):
        bare = things.outline_of(unfurnished)
        if bare.walled_share >= max(_LEAST_WALLED, whole.walled_share):
            whole = bare
    hull = convex_hull(whole.points)
    inner = [thing for thing in unfurnished if depth_in_hull(thing, hull).min() >= _LEAST_FLOOR]
    outer = [thing for thing in unfurnished if depth_in_hull(thing, hull).min() < _LEAST_FLOOR]
    if not inner or not outer or whole.walled_share < _LEAST_WALLED:
        return TrueMaze(whole)
    ring = np.concatenate(outer)
    reaches_in = np.count_nonzero(depth_in_hull(ring, hull) >= _LEAST_FLOOR)
    island = things.outline_of(inner)
    is_at_its_entrance = entrance_in_view(island, start) is not None
    is_a_detail = reaches_in > len(island.points) and not is_at_its_entrance
    if is_a_detail or not _is_maze_at(island, start):
        return TrueMaze(whole)
    rim = np.array([side.left for side in island.sides])
    floor, _ = cKDTree(as_columns(ring)).query(as_columns(rim))
    if np.quantile(floor, 0.75) > _ROOMY * island.corridor:
        return TrueMaze(island, is_in_room=True)
    if is_at_its_entrance:
        return TrueMaze(island, is_in_room=True, is_sure=False)
    return TrueMaze(whole, is_sure=False)


def _is_maze_at(island: TrueOutline, start: Pose) -> bool:
    """Whether it is walled nearly all round, and the robot starts in it or at an opening."""
    position = np.array([start.position])
    is_near = island.distance_to_an_opening(position)[0] <= _BESIDE_THE_MAZE
    is_there = bool(is_near or island.holds(position)[0])
    return is_there and island.walled_share >= _LEAST_WALLED and island.corridor > 0


def _surrounds(thing: Points, start: Pose) -> bool:
    """Whether it stands round the start, as the walls of a hall or of a room do."""
    return bool(depth_in_hull(np.array(start.position), convex_hull(thing)) > 0)


def _is_block(thing: Points) -> bool:
    """Whether it is thick, convex, closed and hollow, like a cupboard."""
    hull = convex_hull(thing)
    if depth_in_hull(thing, hull).max() > _ON_THE_HULL:
        return False
    sides = np.roll(hull, -1) - hull
    along_the_hull = (hull + np.linspace(0, 1, 20)[:, None] * sides).ravel()
    gaps, _ = cKDTree(as_columns(thing)).query(as_columns(along_the_hull))
    # Crossed boards have a wall in their middle.
    is_hollow = np.abs(thing - along_the_hull.mean()).min() > _THICKEST_BOARD / 3
    thickness = 2 * depth_in_hull(np.array(thing.mean()), hull)
    return bool(gaps.max() < _ON_THE_HULL and thickness > _THICKEST_BOARD and is_hollow)


class _Things:
    """The points on the walls, in groups. What the robot cannot pass between is one thing."""

    def __init__(self, walls: Walls, robot: Profile) -> None:
        low, high = walls.extent
        step = max(_FINEST, abs(high - low) / _MOST_POINTS)
        self._step = step
        points = thinned(walls.points(step), 0.4 * step)
        cells = np.round((points - low) / step)
        x = cells.real.astype(int)
        y = cells.imag.astype(int)
        free = np.ones((x.max() + 1, y.max() + 1), bool)
        free[x, y] = False
        is_barred = ndimage.distance_transform_edt(free) * step <= robot.half_width + step
        labels = ndimage.label(is_barred)[0][x, y]
        things = [points[labels == label] for label in np.unique(labels)]
        large = [thing for thing in things if _size(thing) >= _FURNITURE]
        small = [thing for thing in things if _size(thing) < _FURNITURE]
        self.large = large or small
        self._boards = [thing for thing in small if large and self.has_wall(thing)]
        self._narrowest = max(_WIDEST_SLIT, 2 * robot.half_width, 2 * step)

    def has_wall(self, thing: Points) -> bool:
        """Whether any part of it is a wall, and not a box or the leg of a chair."""
        tree = cKDTree(as_columns(thing))
        touching = tree.sparse_distance_matrix(tree, 2 * self._step, output_type="coo_matrix")
        count, labels = connected_components(touching)
        parts = (thing[labels == label] for label in range(count))
        return any(_size(part) > _THICKEST_LEG and not _is_block(part) for part in parts)

    def outline_of(self, things: list[Points]) -> TrueOutline:
        """Wrap these things, and each short board near them: it may stand between two openings."""
        points = np.concatenate(things)
        tree = cKDTree(as_columns(points))
        near = [one for one in self._boards if tree.query(as_columns(one))[0].min() < _WIDEST_GAP]
        return TrueOutline(np.concatenate([points, *near]), self._narrowest)


def _size(thing: Points) -> float:
    return float(max(np.ptp(thing.real), np.ptp(thing.imag)))
