"""The costmap: how much room the robot has in each cell, and the cheapest paths through them."""

from copy import copy
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from scipy import ndimage, sparse
from scipy.sparse.csgraph import dijkstra

from mazebot.core.geometry import Floats, Mask, Points
from mazebot.pilot.grid_layer import CELL, GridWindow, max_pool
from mazebot.pilot.planning.path_shortcut import resampled, shortcut_path
from mazebot.pilot.slam.occupancy_grid import WALL_CELL, WALL_SPLIT, OccupancyGrid
from mazebot.robot.profile import Profile

ELBOW_ROOM = 0.12  # m that the robot may stay farther from a wall than its waypoint

_LARGEST_KEPT = 170  # cells a side; the graph of a larger window takes too much memory to keep
_SIDESTEPS = np.linspace(-0.06, 0.06, 9)  # m
_COST_OF_A_SIDESTEP = 0.1  # m of clearance that each metre of it must gain
_COST_OF_STRAYING = 0.3  # m of clearance that each metre from a waypoint must gain
_ALONG_A_LINE = np.linspace(0, 1, 24)  # shares of a line of sight, at which it is tested
_SETTLED_SLACK = 0.03  # m nearer to unseen floor than a passage's clearance
_FAR = 100.0  # m; the clearance where a window holds no wall

# What the margins add to the robot's size, in metres
_BESIDE_IN_A_SQUEEZE = 0.03
_BESIDE_IN_A_PASSAGE = 0.061
_LEAST_TO_TURN = 0.005
_MOST_TO_TURN = 0.026
_FOR_COMFORT = 0.16
_FOR_A_CORNER = 0.04

# What a metre costs beyond its length
_COST_OF_A_PASSAGE = 5  # at the clearance `passage`
_COST_OF_A_SQUEEZE = 400  # how steeply it rises at less than that
_NO_WAY = 1e9  # a search stops at this cost


class Margins(NamedTuple):
    """The clearances that a robot needs from the middle of its axle, in metres."""

    squeeze: float  # it fits, if it goes straight
    passage: float  # it can turn round: anything narrower is a wall to the algorithms
    comfort: float  # more is not worth a detour

    @classmethod
    def of(cls, robot: Profile, extra: float = 0.0) -> "Margins":
        swept = robot.swept_radius
        # A robot that is much narrower than it sweeps needs less to spare: it can shunt round.
        wanted = robot.half_width + _BESIDE_IN_A_PASSAGE
        passage = float(np.clip(wanted, swept + _LEAST_TO_TURN, swept + _MOST_TO_TURN))
        squeeze = min(robot.half_width + _BESIDE_IN_A_SQUEEZE, passage - _LEAST_TO_TURN)
        comfort = swept + _FOR_COMFORT
        return cls(squeeze + extra, passage + extra, comfort + extra)

    @property
    def cornering(self) -> float:
        """The clearance that a robot keeps as it cuts a corner of a known route."""
        return self.squeeze + _FOR_A_CORNER

    def cost_at(self, clearance: Floats) -> Floats:
        """The cost of a metre driven at that clearance."""
        # This is 0 at `comfort`, and 1 at `passage`.
        crowding = np.maximum(self.comfort - clearance, 0) / (self.comfort - self.passage)
        squeezing = np.maximum(crowding - 1, 0)
        return 1 + _COST_OF_A_PASSAGE * crowding**2 + _COST_OF_A_SQUEEZE * squeezing


def distance_to(cells: Mask, spacing: float) -> Floats:
    """The distance from each cell to the nearest of `cells`."""
    if not cells.any():
        return np.full(cells.shape, _FAR)
    # SciPy only finds the nearest cells here. It is slow at working out their distances.
    x, y = ndimage.distance_transform_edt(~cells, return_distances=False, return_indices=True)
    x -= np.arange(len(x), dtype=x.dtype)[:, None]
    y -= np.arange(y.shape[1], dtype=y.dtype)
    return np.sqrt(x * x + y * y) * spacing


class Costmap:
    """A window of the map, with the distance from each cell to the nearest wall."""

    def __init__(self, window: GridWindow, walls: Mask, seen: Mask, margins: Margins) -> None:
        self.window = window
        self.margins = margins
        self.seen = seen
        self._walls = walls
        self._fine_clearance = distance_to(walls, WALL_CELL)
        # The best spot in each cell, so that a tight corridor stays joined at any angle.
        self.clearance: Floats = max_pool(self._fine_clearance)
        self.passable = self.clearance >= margins.passage  # unseen floor too

    @classmethod
    def of(cls, grid: OccupancyGrid, window: GridWindow, margins: Margins) -> "Costmap":
        return cls(window, grid.walls(window), grid.seen(window), margins)

    def with_obstacles(self, points: Points) -> "Costmap":
        """The same costmap with those points as walls too."""
        if not len(points):
            return self
        walls = self._walls | self.window.marked(points, WALL_SPLIT)
        return Costmap(self.window, walls, self.seen, self.margins)

    @cached_property
    def settled(self) -> Mask:
        """Where `passable` will not change when the robot sees round the next corner."""
        to_unseen = distance_to(~self.seen, CELL)
        return ~self.passable | (to_unseen >= self.margins.passage - _SETTLED_SLACK)

    def clearance_at(self, points: Points) -> Floats:
        """The metres from each point to the nearest wall, more finely than by cells."""
        scaled = (points - self.window.corner) / WALL_CELL - (0.5 + 0.5j)
        where = [scaled.real, scaled.imag]
        return ndimage.map_coordinates(self._fine_clearance, where, order=1, mode="nearest")

    def pushed_off_walls(self, path: Points, room: float) -> Points:
        """The path with each point slid sideways to have that much room, more finely than cells."""
        sideways = 1j * np.exp(1j * np.angle(path[2:] - path[:-2]))
        options = path[1:-1, None] + sideways[:, None] * _SIDESTEPS
        merit = np.minimum(self.clearance_at(options), room)
        merit -= _COST_OF_A_SIDESTEP * np.abs(_SIDESTEPS)
        best = options[np.arange(len(options)), merit.argmax(axis=1)]
        return np.concatenate([path[:1], best, path[-1:]])

    def shortened(self, route: Points, floor: Mask) -> Points:
        """The route with its corners cut, clear of the walls and without leaving that floor."""

        def room_at(points: Points) -> Floats:
            return self.clearance_at(points) * floor[self.window.indices(points, 1)]

        if len(route) < 2:
            return route
        room = self.margins.cornering
        return resampled(shortcut_path(self.pushed_off_walls(route, room), room_at, room), CELL)

    def in_sight(self, start: complex, end: complex) -> bool:
        line = start + (end - start) * _ALONG_A_LINE
        return bool(self.clearance_at(line).min() > 2 * WALL_CELL)

    def nearest(self, cells: Mask, point: complex) -> complex:
        """The centre of that one of `cells` which is nearest to the point."""
        centres = self.window.centres
        return complex(centres.flat[np.where(cells, np.abs(centres - point), np.inf).argmin()])

    def nearest_wall(self, point: complex) -> complex:
        walls = self.window.points(np.nonzero(self._walls), WALL_SPLIT)
        return complex(walls[np.abs(walls - point).argmin()])

    def roomier_near(self, point: complex) -> complex:
        """A point near that one with more room, to keep to the middle of a tight corridor."""
        distances = np.abs(self.window.centres - point)
        merit = np.minimum(self.clearance, self.margins.comfort) - _COST_OF_STRAYING * distances
        is_allowed = (distances < ELBOW_ROOM) & self.seen
        best = np.where(is_allowed, merit, -1 - distances).argmax()  # if none is, then the nearest
        return complex(self.window.centres.flat[best])

    def paths_from(self, start: complex, *, with_room_to_turn: bool = False) -> "ShortestPaths":
        """The cheapest ways over seen floor, where nearness to a wall costs."""
        squeeze, passage, _ = self.margins
        cost = self.margins.cost_at(self.clearance)
        underfoot = np.abs(self.window.centres - start) < passage
        fits = self.passable if with_room_to_turn else self.clearance >= squeeze
        usable = (self.seen & fits) | (underfoot & (self.clearance > CELL))
        return ShortestPaths(self.window, np.where(usable, cost, np.inf), start)


class ShortestPaths:
    """The result of Dijkstra's search over a window's cells, each with a cost per metre."""

    def __init__(
        self, window: GridWindow, cost: Floats, start: complex, limit: float = np.inf
    ) -> None:
        self._window = window
        source = np.ravel_multi_index(window.index(start), cost.shape)
        totals, self._previous = dijkstra(
            _graph_of(cost), indices=source, return_predecessors=True, limit=min(limit, _NO_WAY)
        )
        self.cost: Floats = totals.reshape(cost.shape)
        self.reached: Mask = np.isfinite(self.cost)

    def towards(self, point: complex) -> Points:
        """The route to the reached cell that is nearest to `point`."""
        centres = self._window.centres.ravel()
        cells = [np.where(self.reached.ravel(), np.abs(centres - point), np.inf).argmin()]
        while self._previous[cells[-1]] >= 0:
            cells.append(self._previous[cells[-1]])
        return centres[cells[::-1]]


def cost_to_nearest(ends: Mask, cost: Floats) -> Floats:
    """The cost of the cheapest way from each cell to any of the ends. `cost` is for a metre."""
    totals = dijkstra(_graph_of(cost), indices=np.flatnonzero(ends), min_only=True, limit=_NO_WAY)
    return np.asarray(totals.reshape(cost.shape))


def _graph_of(cost: Floats) -> sparse.csr_matrix:
    size = len(cost)
    # A copy is faster than a new matrix.
    graph = copy(_kept_lattice(size)) if size < _LARGEST_KEPT else _lattice(size)
    graph.data = cost.take(graph.indices) * graph.data
    return graph


def _lattice(size: int) -> sparse.csr_matrix:
    """The distances from each cell to its eight neighbours."""
    steps = np.array([(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y], np.int32)
    x, y = np.indices((size, size), np.int32).reshape(2, -1, 1) + steps.T[:, None, :]
    inside = (x >= 0) & (x < size) & (y >= 0) & (y < size)
    row_starts = np.append(0, np.cumsum(inside.sum(axis=1))).astype(np.int32)
    lengths = np.broadcast_to(np.hypot(*steps.T) * CELL, inside.shape)
    return sparse.csr_matrix((lengths[inside], (x * size + y)[inside], row_starts))


_kept_lattice = lru_cache(maxsize=24)(_lattice)
