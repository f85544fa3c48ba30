"""Global matching: find every pose on a known map from which the surroundings look as they do.

A coarse search tries each 10 cm and each 4 degrees. Its best poses are refined, and then scored by
the walls that are on both maps and by those that are on only one.
"""

import math
from collections.abc import Generator
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from mazebot.core.geometry import Floats, Mask, Points, Pose
from mazebot.pilot.grid_layer import CELL, GridWindow, box_round, max_pool
from mazebot.pilot.slam.occupancy_grid import WALL_CELL, WALL_SPLIT, OccupancyGrid

VIEW = 2.5  # m round the robot; over more, a map's bend would hide a true match

_SPACING = 0.1  # m of wall for each point, and between the positions that are tried
_YAWS = np.radians(np.arange(0, 360, 4))
_COARSE_WALLS = 60  # points that the coarse search uses, at most
_COARSE_FLOOR = 30  # points, likewise
_FINE_WALLS = 150  # points that refining uses, at most
_POSITIONS_AT_ONCE = 400  # about 20 ms of work
_KEPT = 1500  # poses of the coarse search
_REFINED = 60  # poses
_ON_A_WALL = 0.07  # m; a seen wall so near to a mapped one supports a pose
_OFF_A_WALL = 0.12  # m; one that is farther speaks against it
_SURELY_FLOOR = 0.13  # m from a wall or the unseen
_IN_A_WALL = 0.04  # m; seen floor so near to a mapped wall speaks against a pose
_FLOOR_PER_METRE = 40  # cells that a metre of wall covers
_CONFLICT_WEIGHT = 3
_APART = 0.2  # m between two poses that are not the same
_TURNED = 0.35  # rad, likewise
_NEAR_STARTS = np.array([*product((0, -0.6, 0.6), repeat=3)])  # x, y and yaw, as shares of a reach
_STEPS = (0.04, 0.04, 0.04, 0.02, 0.02, 0.02, 0.01, 0.01)  # m and rad
_MOVES = np.vstack([np.zeros(3), np.eye(3), -np.eye(3)])  # stay, or a step in x, y or yaw


class Surroundings(NamedTuple):
    """Points on the walls and on the floor round a robot, in its own frame."""

    walls: Points
    floor: Points

    @classmethod
    def on(cls, grid: OccupancyGrid, pose: Pose) -> "Surroundings":
        window = GridWindow.around(pose.position, VIEW)
        floor = grid.seen(window) & ~max_pool(grid.walls(window))
        floor = window.centres[ndimage.distance_transform_edt(floor) * CELL > _SURELY_FLOOR]
        return cls.of(pose.to_local(grid.visible_wall_points(window)), pose.to_local(floor))

    @classmethod
    def of(cls, walls: Points, floor: Points, radius: float = VIEW) -> "Surroundings":
        """Keep what lies within the radius, with one mean point of wall for each 10 cm square."""
        _, square = np.unique(np.round(walls / _SPACING), return_inverse=True)
        sums = np.bincount(square, walls.real) + 1j * np.bincount(square, walls.imag)
        walls = np.asarray(sums / np.bincount(square), complex)
        return cls(walls[np.abs(walls) < radius], floor[np.abs(floor) < radius])

    @property
    def wall_length(self) -> float:
        return len(self.walls) * _SPACING


class Match(NamedTuple):
    """A pose on the map, and how well the surroundings fit there."""

    pose: Pose
    support: float  # m of wall that both have
    conflict: float  # m of wall where the other has floor

    @property
    def score(self) -> float:
        return self.support - _CONFLICT_WEIGHT * self.conflict

    def is_at(self, pose: Pose) -> bool:
        move = self.pose.move_to(pose)
        return abs(move.position) < _APART and abs(move.yaw) < _TURNED


class KnownFloor:
    """A map to match against. Its floor is what `walls` and `unseen` enclose round the origin."""

    def __init__(self, walls: Points, unseen: Points) -> None:
        points = np.concatenate([walls, unseen, [0j]])
        middle, size = box_round(points)
        radius = max(size.real, size.imag) / 2
        window = GridWindow.around(middle, radius + VIEW + 2 * _SPACING)
        self._window = window
        is_free = ~window.marked(walls, WALL_SPLIT)
        self._to_wall = (ndimage.distance_transform_edt(is_free) * WALL_CELL).astype(np.float32)
        regions, _ = ndimage.label(~window.marked(points[:-1], 1))
        at_origin = regions[(np.abs(window.centres) < _APART) & (regions > 0)]
        self._is_floor: Mask = regions == np.bincount(at_origin, minlength=1).argmax()
        # A maze's file does not show the room that the maze stands in.
        offsets = window.centres - middle
        self._is_floor &= np.abs(offsets.real) <= size.real / 2
        self._is_floor &= np.abs(offsets.imag) <= size.imag / 2

    def search(self, seen: Surroundings) -> Generator[None, None, list[Match]]:
        """Find the poses that fit, best first. It yields often, so as not to hold up a scan."""
        to_wall = -max_pool(-self._to_wall)
        size = self._window.size
        # What a point of seen wall, and one of seen floor, scores if it falls into each cell
        near_wall = 1 - (to_wall / _OFF_A_WALL) ** 2
        for_walls = np.maximum(near_wall, -self._is_floor.astype(np.float32)).ravel()
        for_floor = np.minimum(-2 * near_wall, 0).ravel()
        may_stand = self._is_floor & (to_wall > CELL)
        may_stand[::2] = False  # every other row and column is enough
        may_stand[:, ::2] = False
        wall_steps = _steps_to(_at_most(_COARSE_WALLS, seen.walls), size)
        floor_steps = _steps_to(_at_most(_COARSE_FLOOR, seen.floor), size)
        cells = np.flatnonzero(may_stand)
        found = [np.empty((0, 4))]  # rows of x, y, yaw and score
        for first in range(0, len(cells), _POSITIONS_AT_ONCE):
            some = cells[first : first + _POSITIONS_AT_ONCE]
            scores = for_walls[wall_steps[..., None] + some].sum(axis=0)
            scores += for_floor[floor_steps[..., None] + some].sum(axis=0)
            yaws, spots = np.unravel_index(_best_of(scores.ravel()), scores.shape)
            at = self._window.centres.ravel()[some[spots]]
            found.append(np.column_stack([at.real, at.imag, _YAWS[yaws], scores[yaws, spots]]))
            yield
        tried = np.vstack(found)
        best_poses = tried[_best_of(tried[:, 3]), :3]
        return self.refine(seen, _spread_out(best_poses))

    def search_near(self, seen: Surroundings, pose: Pose, reach: float) -> Match:
        """The best match within about `reach` of the pose, in metres and radians."""
        poses = np.array(pose) + _NEAR_STARTS * reach
        # Along a bare corridor all fit alike, and the hint is all that there is to go by.
        return max(self.refine(seen, poses), key=lambda one: one.score - one.pose.gap_to(pose))

    def refine(self, seen: Surroundings, poses: Floats) -> list[Match]:
        """Climb from each pose to the best one near it. Returns them scored, best first."""
        walls = _at_most(_FINE_WALLS, seen.walls)
        for step in _STEPS:
            options = poses[:, None] + step * _MOVES
            gaps = np.minimum(self._at(self._to_wall, _placed(walls, options)), _OFF_A_WALL)
            poses = options[np.arange(len(poses)), gaps.sum(axis=-1).argmin(axis=1)]
        walls = _placed(seen.walls, poses)
        floor = _placed(seen.floor, poses)
        gaps = self._at(self._to_wall, walls)
        supports = (gaps < _ON_A_WALL).sum(axis=1) * _SPACING
        conflicts = ((gaps > _OFF_A_WALL) & self._at(self._is_floor, walls)).sum(axis=1) * _SPACING
        conflicts += (self._at(self._to_wall, floor) < _IN_A_WALL).sum(axis=1) / _FLOOR_PER_METRE
        matches = map(Match, [Pose(*pose) for pose in poses.tolist()], supports, conflicts)
        return sorted(matches, key=lambda match: -match.score)

    def _at(self, cells: NDArray[Any], points: Points) -> NDArray[Any]:
        """The value of the cell at each point."""
        x, y = self._window.indices(points, len(cells) // self._window.size)
        return cells[x.clip(0, len(cells) - 1), y.clip(0, len(cells) - 1)]


def _at_most(count: int, points: Points) -> Points:
    """An even sample of the points."""
    return points[:: 1 + len(points) // count]


def _placed(points: Points, poses: Floats) -> Points:
    """The points as each of the poses would place them on the map."""
    x, y, yaw = (poses[..., n, None] for n in range(3))
    return x + 1j * y + np.exp(1j * yaw) * points


def _steps_to(points: Points, size: int) -> NDArray[np.int32]:
    """For each point and each yaw, how far on in a flat array of cells the point lies."""
    cells = np.round(points[:, None] * np.exp(1j * _YAWS) / CELL)
    return (cells.real * size + cells.imag).astype(np.int32)


def _best_of(scores: NDArray[Any]) -> NDArray[np.intp]:
    """The indices of the highest scores, the best first."""
    least = np.partition(scores, -_KEPT)[-_KEPT] if len(scores) > _KEPT else -np.inf
    (best,) = np.nonzero(scores >= least)
    return best[np.argsort(-scores[best], kind="stable")[:_KEPT]]


def _spread_out(poses: Floats) -> Floats:
    """The first pose of each cluster."""
    kept: list[Floats] = []
    while len(poses) and len(kept) < _REFINED:
        kept.append(poses[0])
        x, y, yaw = (poses - poses[0]).T
        poses = poses[(np.hypot(x, y) > _APART) | (np.cos(yaw) < math.cos(_TURNED))]
    return np.reshape(kept, (-1, 3))
