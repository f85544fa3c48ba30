"""The occupancy grid: where the walls are, and which floor has been seen."""

from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from mazebot.core.geometry import Floats, Ints, Mask, Points, Pose, as_columns, no_points
from mazebot.core.opening import Opening
from mazebot.pilot.grid_layer import CELL, GridLayer, GridWindow, widened
from mazebot.pilot.perception.felt_obstacles import FeltObstacles
from mazebot.pilot.perception.moving_obstacles import MovingObstacles
from mazebot.pilot.perception.polar import SECTORS, polar_cells, sector_of
from mazebot.pilot.perception.registered_scan import RegisteredScan
from mazebot.pilot.perception.silent_rays import MAP_RANGE
from mazebot.pilot.slam.correction import Correction
from mazebot.pilot.slam.far_map import FarMap
from mazebot.pilot.slam.position_doubt import Doubt

WALL_SPLIT = 2  # walls are mapped at half a cell, as a tight corridor leaves 7 cm to each side
WALL_CELL = CELL / WALL_SPLIT
TRAIL_STEP = 0.3  # m

# The values of an image's cells, as in a ROS occupancy grid
UNKNOWN = -1
FREE = 0
WALL = 100

_IS_WALL = 2  # evidence: one supported return, or two lone ones
_IS_SURE = 6  # evidence: three returns from within a metre
_MOST_EVIDENCE = 8
_CLEARED = 3  # evidence lost to one scan that sees through a cell
_IS_SEEN = 3  # scans without a return there; one beam that passes counts as much
_NOISY = 0.015  # m of deviation, at which one stray return would narrow a tight corridor
_TOO_NOISY = 0.05  # m of deviation, at which a return would blur a wall into the next corridor
_SPECK = 10  # scans in view for which one lone return is remembered
_POST = 30  # such scans saved up, at which a speck is a post
_FIRMEST_POST = 120
_BESIDE = list(product(range(-3, 4), repeat=2))  # steps to the wall cells round one
_UNDERFOOT = CELL  # m round the cell of the lidar that count as driven over
_BRUSHED = 5  # wall cells beyond that; a true wall so near would have become a sure one
_BEYOND_BLIND_ZONE = 0.07  # m of the map that it keeps when it forgets the rest
_BEFORE_THE_ENTRANCE = 0.04  # m, where it is shut, so that the cell behind it keeps its width
_WALL_CELLS_APART = 9  # degrees, at most, between two cells of a remembered wall
_SECTOR_OF_CELL, _DISTANCES = polar_cells(MAP_RANGE + CELL)


class MapImage(NamedTuple):
    """A copy of the map to show or to save, whose cells are `UNKNOWN`, `FREE` or `WALL`."""

    corner: complex  # the bottom left, m
    resolution: float  # m
    cells: NDArray[np.int8]  # [x, y]


def _most_evidence(distances: Floats) -> Floats:
    """The cap on evidence. Far views are noisy, so they neither build nor remove sure walls."""
    return np.clip(11 - 5 * distances, _IS_WALL, _MOST_EVIDENCE)  # `_IS_SURE` at one metre


def _apart_from(walls: Mask, x: Ints, y: Ints) -> tuple[Ints, Ints]:
    """Those of the cells that have no wall beside them. The whole map has a margin for this."""
    is_apart = ~np.any([walls[x + a, y + b] for a, b in _BESIDE], axis=0)
    return x[is_apart], y[is_apart]


class OccupancyGrid:
    """The map that the robot builds. Each cell counts the evidence that it holds a wall."""

    def __init__(self) -> None:
        self.felt = FeltObstacles()
        self.clear()

    def clear(self) -> None:
        """Forget all that the lidar has shown."""
        self._evidence = GridLayer(np.int8, WALL_SPLIT)
        self._drawn_at = GridLayer(np.uint16, WALL_SPLIT)  # the node that last saw each wall
        self._seen = GridLayer(np.uint8)
        self.trail = [0j]  # where the lidar has been
        self.trail_doubts = [0.0]  # m, of its position at each of those points
        self.start = Pose()  # where the robot was put down
        self.doubt = Doubt()  # of the robot's position on this map
        self.local_doubt = Doubt()  # the same, but only among the walls round it
        self.entrance: Opening | None = None
        self.is_entrance_shut = False  # so that it counts as a wall
        self.far_map = FarMap()
        self._travelled = np.zeros((2, 2))  # the least and greatest x and y of the lidar
        self.moving_obstacles = MovingObstacles()
        self._specks = GridLayer(np.uint8)
        self._driven = GridLayer(bool, WALL_SPLIT)
        self._image_only = GridLayer(np.int8, WALL_SPLIT)  # an image's cells, counted from UNKNOWN

    @property
    def people(self) -> Points:
        """Points on people and other moving things. They are not among the walls."""
        return self.moving_obstacles.points

    def specks(self, window: GridWindow) -> Mask:
        """Where there were lone returns lately. From afar, most beams miss a chair's leg."""
        return self._specks[window] > 0

    def posts(self, window: GridWindow) -> Points:
        """The specks that keep coming back, such as a chair's legs."""
        return window.centres[self._specks[window] > _POST]

    def forget_all_but(self, robot: complex, blind_zone: float) -> None:
        """Forget the map, except near the robot, where the lidar may be blind.

        What the base has reported is kept too. The image keeps the rest until it is seen again, for
        a second run from the start.
        """
        former = self.image().cells - UNKNOWN
        self._image_only[self.whole][:] = former
        near = GridWindow.around(robot, blind_zone + _BEYOND_BLIND_ZONE)
        for layer in (self._evidence, self._seen, self._specks):
            kept = layer[near].copy()
            layer[self.whole][:] = 0
            layer[near][:] = kept
        self.felt.things = [
            thing
            for thing in self.felt.things
            if thing.kind is not None or near.marked(thing.points, 1).any()
        ]

    def add_far_floor(self, window: GridWindow, is_floor: Mask) -> None:
        """Put floor that was seen from afar in the image, for a second run."""
        is_floor = is_floor.repeat(WALL_SPLIT, 0).repeat(WALL_SPLIT, 1)
        self._image_only[window][is_floor] = FREE - UNKNOWN

    def move(self, move: Pose) -> None:
        """Turn and shift the whole map."""
        old = self.whole
        xs, ys = self._travelled.T
        corners = as_columns(move.to_world((xs[:, None] + 1j * ys).ravel()))
        self._travelled = np.array([corners.min(axis=0), corners.max(axis=0)])
        for layer in (self._evidence, self._seen, self._specks, self._driven, self._image_only):
            layer.move(move, old, self.whole)
        self._drawn_at = GridLayer(np.uint16, WALL_SPLIT)
        self.trail = [move.to_world(point) for point in self.trail]
        self.felt.move(move.to_world)
        self.start = move.then(self.start)
        self.entrance = self.entrance and self.entrance.to_world(move)
        self.far_map = FarMap()
        self.moving_obstacles = MovingObstacles()

    def bend(self, correction: Correction) -> None:
        """Move each part of the map as a closed loop has shown it to belong."""
        self._travelled += correction.largest * np.array([[-1], [1]])
        window = self.whole
        cells = np.nonzero(self._evidence[window])
        walls = correction.moved(window.points(cells, WALL_SPLIT), self._drawn_at[window][cells])
        for layer in (self._evidence, self._drawn_at):
            layer.carry(window, cells, walls)
        for layer in (self._seen, self._specks, self._driven, self._image_only):
            layer.bend(window, correction.moved)
        self.trail = correction.moved(np.array(self.trail)).tolist()
        self.felt.move(correction.moved)
        self.far_map.bend(correction)
        self.moving_obstacles.forget_floor()

    def walls_and_frontier(self) -> tuple[Points, Points]:
        """The points that enclose the floor which has been seen."""
        window = self.whole
        seen = self.seen(window)
        frontier = widened(seen) & ~seen
        return self.visible_wall_points(window), window.centres[frontier]

    def walls(self, window: GridWindow) -> Mask:
        """A mask at `WALL_CELL` of all that bars the way, whether it was seen or felt."""
        walls = self.visible_walls(window)
        if self.felt.things:
            walls |= window.marked(self.felt.points, WALL_SPLIT)
        if self.is_entrance_shut:
            walls |= window.marked(self.barrier, WALL_SPLIT)
        return walls

    @property
    def barrier(self) -> Points:
        """The points of the wall that shuts the entrance."""
        entrance = self.entrance
        if entrance is None or not self.is_entrance_shut:
            return no_points()
        points = np.linspace(*entrance, round(2 * entrance.width / WALL_CELL))
        return points - _BEFORE_THE_ENTRANCE * entrance.inward

    def visible_walls(self, window: GridWindow) -> Mask:
        """The lidar's walls. On unseen floor only sure ones count: noise lands there too."""
        evidence = self._evidence[window]
        in_view = self.seen(window).repeat(WALL_SPLIT, 0).repeat(WALL_SPLIT, 1)
        return (evidence >= _IS_SURE) | (in_view & (evidence >= _IS_WALL))

    def wall_points(self, window: GridWindow) -> Points:
        return window.points(np.nonzero(self.walls(window)), WALL_SPLIT)

    def visible_wall_points(self, window: GridWindow) -> Points:
        return window.points(np.nonzero(self.visible_walls(window)), WALL_SPLIT)

    def seen(self, window: GridWindow) -> Mask:
        return self._seen[window] >= _IS_SEEN

    def is_seen_at(self, points: Points) -> Mask:
        window = self.whole
        return self.seen(window)[tuple(np.clip(window.indices(points, 1), 0, window.size - 1))]

    @property
    def whole(self) -> GridWindow:
        """A window that holds all that may have been seen."""
        low, high = self._travelled
        radius = max(high - low) / 2 + MAP_RANGE + 4 * CELL
        x, y = (low + high) / 2
        return GridWindow.around(complex(x, y), radius)

    def image(self) -> MapImage:
        """A copy of the map, cleaned up so that a second run can plan on it."""
        window = self.whole
        seen = self.seen(window).repeat(WALL_SPLIT, 0).repeat(WALL_SPLIT, 1)
        cells = np.where(seen, np.int8(FREE), self._image_only[window] + np.int8(UNKNOWN))
        walls = self.visible_walls(window)
        # A wall that few beams have grazed is not known to be floor.
        x, y = np.nonzero((self._evidence[window] > 0) & ~walls)
        cells[_apart_from(walls, x, y)] = UNKNOWN
        x, y = window.indices(self.posts(window), WALL_SPLIT)
        cells[_apart_from(walls, x, y)] = WALL
        cells[walls] = WALL
        # Noise from afar, or someone's legs, must not shut a door that it has driven through.
        is_sure = self._evidence[window] >= _IS_SURE
        driven = self._driven[window]
        cells[driven & ~is_sure] = FREE
        x, y = np.nonzero(walls & ndimage.maximum_filter(driven, 2 * _BRUSHED + 1))
        cells[_apart_from(is_sure, x, y)] = FREE
        cells[window.marked(self.felt.points, WALL_SPLIT)] = WALL
        return MapImage(window.corner, WALL_CELL, cells)

    def clear_footprint(self, robot: complex, radius: float) -> None:
        """No wall stands under the robot, though no beam can go through one to show it."""
        window = GridWindow.around(robot, radius + CELL)
        evidence = self._evidence[window]
        x, y = np.nonzero(evidence)
        is_under = np.abs(window.points((x, y), WALL_SPLIT) - robot) < radius
        evidence[x[is_under], y[is_under]] = 0

    def add(self, registered: RegisteredScan, seconds: float, node: int = 0) -> None:
        """Put a scan on the map, from that node of the pose graph. `seconds` have passed."""
        low, high = self._travelled
        here = registered.lidar.real, registered.lidar.imag
        self._travelled = np.array([np.minimum(low, here), np.maximum(high, here)])
        if abs(registered.lidar - self.trail[-1]) > TRAIL_STEP:
            self.trail.append(registered.lidar)
            self.trail_doubts.append(self.doubt.metres)
        window = GridWindow.around(registered.lidar, MAP_RANGE + CELL)
        self._driven[GridWindow.around(registered.lidar, _UNDERFOOT)][:] = True
        remembered = self._clear_walls(window, registered)
        self._mark_floor(window, registered, remembered)
        is_passing = self.moving_obstacles.among(registered, seconds)
        self._drawn_at[window][self._mark_walls(window, registered, is_passing)] = node
        self.far_map.add(registered, seconds, is_passing, node)

    def _clear_walls(self, window: GridWindow, registered: RegisteredScan) -> Points:
        """Weaken the walls that are not there now. Returns those that are left."""
        evidence = self._evidence[window]
        marked = np.divmod(np.flatnonzero(evidence > 0), len(evidence))
        points = window.points(marked, WALL_SPLIT)
        before = evidence[marked]
        distances = np.abs(points - registered.lidar)
        # At the edge of the range, a cleared wall would not be marked again a little further on.
        near_enough = (before <= _most_evidence(distances) + 2) & (distances < MAP_RANGE - 2 * CELL)
        loss = _CLEARED * (registered.sees_through(points, 0.6 * WALL_CELL) & near_enough)
        if registered.filtered.gaps.is_open.any():
            # A black wall gives no return either, so a sure one stays. Noise in an exit must go.
            loss += registered.is_silent_at(points) & (before < _IS_SURE)
        after = np.maximum(before - loss, 0)
        evidence[marked] = after
        return points[after >= _IS_WALL]

    def _mark_floor(self, window: GridWindow, registered: RegisteredScan, walls: Points) -> None:
        """Count the floor that the rays have crossed as seen. A silent ray counts for less."""
        gaps = registered.filtered.gaps
        fan = registered.fan
        lengths = np.abs(registered.ends - registered.lidar)
        sureness = np.full(len(lengths), _IS_SEEN)
        sureness[len(registered.hits) :][gaps.is_open] = 1
        wedges = registered.sector_wedges
        reach = np.minimum(fan.least(lengths)[wedges] + CELL / 2, MAP_RANGE)
        gains = fan.least(sureness)[wedges].astype(np.uint8)
        if gaps.is_open.any():
            # A gap shows no floor behind a remembered wall.
            to_wall = np.full(SECTORS, MAP_RANGE)
            offsets = walls - registered.lidar
            np.minimum.at(to_wall, sector_of(offsets), np.abs(offsets))
            to_wall = ndimage.minimum_filter1d(to_wall, _WALL_CELLS_APART, mode="wrap")
            reach = np.where(gains < _IS_SEEN, np.minimum(reach, to_wall), reach)
        in_view = reach[_SECTOR_OF_CELL] > _DISTANCES
        seen = self._seen[window]
        specks = self._specks[window]
        seen += gains[_SECTOR_OF_CELL] * (in_view & (seen < _IS_SEEN))
        specks -= in_view & (specks > 0)

    def _mark_walls(
        self, window: GridWindow, registered: RegisteredScan, is_passing: Mask
    ) -> tuple[Ints, Ints]:
        """Add evidence where the rays end, except on people, `is_passing`. Returns those cells."""
        returns = registered.filtered.returns
        gaps = registered.filtered.gaps
        is_telling = returns.supported & (returns.noise < _NOISY)
        measured = np.where(is_telling, _IS_WALL, 1) * (returns.noise <= _TOO_NOISY)
        measured[is_passing | registered.filtered.may_be_floor] = 0
        lone = registered.hits[~returns.supported & (returns.ranges < MAP_RANGE)]
        specks = self._specks[window]
        cells = window.indices(lone, 1)
        specks[cells] = np.minimum(specks[cells] + _SPECK, _FIRMEST_POST)
        gains = np.concatenate([measured, _IS_WALL * gaps.is_wall])
        distances = np.abs(registered.ends - registered.lidar)
        near = (distances < MAP_RANGE) & (gains > 0)
        evidence = self._evidence[window]
        cells = window.indices(registered.ends[near], WALL_SPLIT)
        raised = np.minimum(evidence[cells] + gains[near], _most_evidence(distances[near]))
        evidence[cells] = np.maximum(evidence[cells], raised)
        return cells
