"""The map: where walls are, and which floor has been seen."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from mazebot.geometry import Floats, Mask, Points
from mazebot.pilot.cleaning import SIGHT
from mazebot.pilot.layers import CELL, Layer, Window
from mazebot.pilot.localiser import Sighting

WALL_SPLIT = 2  # walls are mapped at half a cell, as a tight corridor leaves 7 cm to each side
WALL_CELL = CELL / WALL_SPLIT

UNKNOWN, FREE, WALL = -1, 0, 100  # as in a ROS occupancy grid

_IS_WALL = 2  # evidence: one supported return, or two lone ones
_RUB = 3  # evidence lost to one scan that sees through a cell
_FELT = 100  # evidence that no scan can rub out
_IS_SEEN = 3  # scans of silence; one beam that passes counts as much
_SECTORS = 360
_BEARINGS = (np.arange(_SECTORS) + 0.5) * 2 * np.pi / _SECTORS - np.pi


def _sector_of(offsets: Points) -> NDArray[np.intp]:
    return ((np.angle(offsets) + np.pi) * _SECTORS / (2 * np.pi)).astype(int) % _SECTORS


_OFFSETS = Window.around(0j, SIGHT + CELL).centres
_DISTANCES, _SECTOR_OF_CELL = np.abs(_OFFSETS), _sector_of(_OFFSETS)


class MapImage(NamedTuple):
    corner: complex  # the bottom left, m
    resolution: float  # m
    cells: NDArray[np.int8]  # [x, y]


class _Fan:
    """Rays from one point, looked up by bearing."""

    def __init__(self, offsets: Points) -> None:
        bearings = np.angle(offsets)
        order = np.argsort(bearings)
        self._rays = np.concatenate([order[-1:], order, order[:1]])
        self._bearings = bearings[self._rays]
        self._bearings[[0, -1]] += -2 * np.pi, 2 * np.pi

    def least(self, values: Floats, bearings: Floats, widest: float = np.inf) -> Floats:
        """The lesser value of the two rays that flank each bearing; 0 if they are wide apart."""
        after = np.maximum(np.searchsorted(self._bearings, bearings), 1)
        ordered = values[self._rays]
        close = self._bearings[after] - self._bearings[after - 1] < widest
        return np.minimum(ordered[after - 1], ordered[after]) * close


def _most_evidence(distances: Floats) -> Floats:
    """Far views are noisy and miss thin things, so they neither build nor remove sure walls."""
    return np.clip(11 - 5 * distances, _IS_WALL, 8)


class OccupancyMap:
    def __init__(self) -> None:
        self._evidence = Layer(np.int8, WALL_SPLIT)
        self._seen = Layer(np.uint8)
        self._travelled = np.zeros((2, 2))  # the least and greatest x and y of the lidar

    def walls(self, window: Window) -> Mask:
        """At `WALL_CELL`."""
        return self._evidence[window] >= _IS_WALL

    def wall_points(self, window: Window) -> Points:
        return window.points(np.nonzero(self.walls(window)), WALL_SPLIT)

    def seen(self, window: Window) -> Mask:
        return self._seen[window] >= _IS_SEEN

    @property
    def whole(self) -> Window:
        low, high = self._travelled
        return Window.around(complex(*(low + high) / 2), max(high - low) / 2 + SIGHT + 4 * CELL)

    def image(self) -> MapImage:
        window = self.whole
        cells = np.where(self.seen(window), np.int8(FREE), np.int8(UNKNOWN))
        cells = cells.repeat(WALL_SPLIT, 0).repeat(WALL_SPLIT, 1)
        cells[self.walls(window)] = WALL
        return MapImage(window.corner, WALL_CELL, cells)

    def add_felt(self, points: Points) -> None:
        """Something that the robot ran into and the lidar cannot see."""
        window = Window.around(complex(points[0]), 1.0)
        self._evidence[window][window.indices(points, WALL_SPLIT)] = _FELT

    def add(self, sighting: Sighting) -> None:
        lidar, returns, gaps = sighting.lidar, sighting.sweep.returns, sighting.sweep.gaps
        low, high = self._travelled
        here = lidar.real, lidar.imag
        self._travelled = np.array([np.minimum(low, here), np.maximum(high, here)])
        window = Window.around(lidar, SIGHT + CELL)
        evidence = self._evidence[window]
        marked = np.divmod(np.flatnonzero(evidence > 0), len(evidence))
        to_marked = window.points(marked, WALL_SPLIT) - lidar

        self._see_floor(window, sighting, to_marked[evidence[marked] >= _IS_WALL])
        rubbed = _seen_through(to_marked, sighting)
        rubbed &= evidence[marked] <= _most_evidence(np.abs(to_marked)) + 2
        evidence[marked] = np.maximum(evidence[marked] - _RUB * rubbed, 0)

        hits = np.append(sighting.hits, sighting.gap_ends[gaps.is_wall])
        gains = np.append(np.where(returns.supported, _IS_WALL, 1), [_IS_WALL] * gaps.is_wall.sum())
        distances = np.abs(hits - lidar)
        near = distances < SIGHT
        cells = window.indices(hits[near], WALL_SPLIT)
        raised = np.minimum(evidence[cells] + gains[near], _most_evidence(distances[near]))
        evidence[cells] = np.maximum(evidence[cells], raised)

    def _see_floor(self, window: Window, sighting: Sighting, to_walls: Points) -> None:
        gaps = sighting.sweep.gaps
        offsets = np.append(sighting.hits, sighting.gap_ends) - sighting.lidar
        fan = _Fan(offsets)
        reach = np.minimum(fan.least(np.abs(offsets), _BEARINGS) + CELL / 2, SIGHT)
        sureness = np.append(np.full(len(sighting.hits), _IS_SEEN), np.where(gaps.is_open, 1, _IS_SEEN))
        gains = fan.least(sureness, _BEARINGS).astype(np.uint8)
        if gaps.is_open.any():
            # Silence does not reach past a remembered wall, whose cells are up to 9 degrees apart.
            to_wall = np.full(_SECTORS, SIGHT)
            np.minimum.at(to_wall, _sector_of(to_walls), np.abs(to_walls))
            to_wall = ndimage.minimum_filter1d(to_wall, 9, mode="wrap")
            reach = np.where(gains < _IS_SEEN, np.minimum(reach, to_wall), reach)
        seen = self._seen[window]
        seen += gains[_SECTOR_OF_CELL] * ((reach[_SECTOR_OF_CELL] > _DISTANCES) & (seen < _IS_SEEN))


def _seen_through(offsets: Points, sighting: Sighting) -> Mask:
    """Whether the beams on both sides of each cell, and through its middle, went on beyond it.

    Silence rubs out nothing that is near: a wall too close to measure is silent too.
    """
    gaps = sighting.sweep.gaps
    rays = np.append(sighting.hits, sighting.gap_ends[gaps.is_open]) - sighting.lidar
    lengths = np.abs(rays) - np.append(sighting.sweep.returns.noise, np.zeros(gaps.is_open.sum()))
    lengths[len(sighting.hits) :] = 0
    distances = np.maximum(np.abs(offsets), 1e-9)
    flanks = 1 + 0.6j * WALL_CELL / distances * np.array([[-1], [0], [1]])
    clear = _Fan(rays).least(lengths, np.angle(offsets * flanks), widest=np.radians(5))
    return np.asarray(clear.min(axis=0) > distances + 0.6 * WALL_CELL)
