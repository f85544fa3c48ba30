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
from mazebot.pilot.grid_layer import CELL, GridWindow, max_pool
from mazebot.pilot.slam.occupancy_grid import WALL_CELL, WALL_SPLIT, OccupancyGrid

VIEW = 2.5  # m round the robot; over more, a map's bend would hide a true match

_SPACING = 0.1  # m of wall for each point, and between the positions that are tried
_YAWS = np.radians(np.arange(0, 360, 4))
_COARSE_WALLS, _COARSE_FLOOR = 60, 30  # points
_POSITIONS_AT_ONCE = 400  # about 20 ms of work
_KEPT, _REFINED = 1500, 60  # poses
_ON_A_WALL, _OFF_A_WALL = 0.07, 0.12  # m
_SURELY_FLOOR, _IN_A_WALL = 0.13, 0.04  # m from a wall or the unseen, and from a mapped wall
_FLOOR_PER_METRE = 40  # cells that a metre of wall covers
_CONFLICT_WEIGHT = 3
_APART, _TURNED = 0.2, 0.35  # m and rad between two poses that are not the same
_STEPS = (0.04, 0.04, 0.04, 0.02, 0.02, 0.02, 0.01, 0.01)  # m and rad
_MOVES = np.vstack([np.zeros(3), np.eye(3), -np.eye(3)])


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
        low = complex(points.real.min(), points.imag.min())
        size = complex(points.real.max(), points.imag.max()) - low
        radius = max(size.real, size.imag) / 2
        self._window = window = GridWindow.around(low + size / 2, radius + VIEW + 2 * _SPACING)
        is_free = ~window.marked(walls, WALL_SPLIT)
        self._to_wall = (ndimage.distance_transform_edt(is_free) * WALL_CELL).astype(np.float32)
        regions, _ = ndimage.label(~window.marked(points[:-1], 1))
        at_origin = regions[(np.abs(window.centres) < _APART) & (regions > 0)]
        self._is_floor: Mask = regions == np.bincount(at_origin, minlength=1).argmax()
        offsets = window.centres - (low + size / 2)
        # A maze's file does not show the room that the maze stands in.
        self._is_floor &= (abs(offsets.real) <= size.real / 2) & (
            abs(offsets.imag) <= size.imag / 2
        )

    def search(self, seen: Surroundings) -> Generator[None, None, list[Match]]:
        """Find the poses that fit, best first. It yields often, so as not to hold up a scan."""
        to_wall = -max_pool(-self._to_wall)
        size = self._window.size
        near_wall = 1 - (to_wall / _OFF_A_WALL) ** 2
        for_walls = np.maximum(near_wall, -self._is_floor.astype(np.float32)).ravel()
        for_floor = np.minimum(-2 * near_wall, 0).ravel()
        may_stand = self._is_floor & (to_wall > CELL)
        may_stand[::2] = may_stand[:, ::2] = False
        wall_steps, floor_steps = (
            _steps_to(points[:: 1 + len(points) // most], size)
            for points, most in zip(seen, (_COARSE_WALLS, _COARSE_FLOOR), strict=True)
        )
        cells = np.flatnonzero(may_stand)
        found = [np.empty((0, 4))]
        for first in range(0, len(cells), _POSITIONS_AT_ONCE):
            some = cells[first : first + _POSITIONS_AT_ONCE]
            scores = for_walls[wall_steps[..., None] + some].sum(axis=0)
            scores += for_floor[floor_steps[..., None] + some].sum(axis=0)
            yaws, spots = np.unravel_index(_best_of(scores.ravel()), scores.shape)
            at = self._window.centres.ravel()[some[spots]]
            found.append(np.column_stack([at.real, at.imag, _YAWS[yaws], scores[yaws, spots]]))
            yield
        tried = np.vstack(found)
        return self.refine(seen, _spread_out(tried[_best_of(tried[:, 3]), :3]))

    def search_near(self, seen: Surroundings, pose: Pose, reach: float) -> Match:
        """The best match within about `reach` of the pose, in metres and radians."""
        poses = np.array(pose) + np.array([*product((0, -0.6, 0.6), repeat=3)]) * reach
        # Along a bare corridor all fit alike, and the hint is all that there is to go by.
        return max(self.refine(seen, poses), key=lambda one: one.score - one.pose.gap_to(pose))

    def refine(self, seen: Surroundings, poses: Floats) -> list[Match]:
        """Climb from each pose to the best one near it. Returns them scored, best first."""
        walls = seen.walls[:: 1 + len(seen.walls) // 150]
        for step in _STEPS:
            options = poses[:, None] + step * _MOVES
            gaps = np.minimum(self._at(self._to_wall, _placed(walls, options)), _OFF_A_WALL)
            poses = options[np.arange(len(poses)), gaps.sum(axis=-1).argmin(axis=1)]
        walls, floor = (_placed(points, poses) for points in seen)
        gaps = self._at(self._to_wall, walls)
        supports = (gaps < _ON_A_WALL).sum(axis=1) * _SPACING
        conflicts = ((gaps > _OFF_A_WALL) & self._at(self._is_floor, walls)).sum(axis=1) * _SPACING
        conflicts += (self._at(self._to_wall, floor) < _IN_A_WALL).sum(axis=1) / _FLOOR_PER_METRE
        matches = map(Match, [Pose(*pose) for pose in poses.tolist()], supports, conflicts)
        return sorted(matches, key=lambda match: -match.score)

    def _at(self, cells: NDArray[Any], points: Points) -> NDArray[Any]:
        x, y = self._window.indices(points, len(cells) // self._window.size)
        return cells[x.clip(0, len(cells) - 1), y.clip(0, len(cells) - 1)]


def _placed(points: Points, poses: Floats) -> Points:
    x, y, yaw = (poses[..., n, None] for n in range(3))
    return x + 1j * y + np.exp(1j * yaw) * points


def _steps_to(points: Points, size: int) -> NDArray[np.int32]:
    """For each point and each yaw, how far on in a flat array of cells the point lies."""
    cells = np.round(points[:, None] * np.exp(1j * _YAWS) / CELL)
    return (cells.real * size + cells.imag).astype(np.int32)


def _best_of(scores: NDArray[Any]) -> NDArray[np.intp]:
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
