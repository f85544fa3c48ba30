"""The map: where walls are, and which floor has been seen."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from mazebot.geometry import Floats, Mask, Points
from mazebot.pilot.cleaning import SIGHT
from mazebot.pilot.layers import CELL, Layer, Window
from mazebot.pilot.sighting import Sighting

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
        points, before = window.points(marked, WALL_SPLIT), evidence[marked]

        self._see_floor(window, sighting, points[before >= _IS_WALL] - lidar)
        rubbed = sighting.sees_through(points, 0.6 * WALL_CELL)
        rubbed &= before <= _most_evidence(np.abs(points - lidar)) + 2
        evidence[marked] = np.maximum(before - _RUB * rubbed, 0)

        gains = np.concatenate([1 + returns.supported, _IS_WALL * gaps.is_wall])
        distances = np.abs(sighting.ends - lidar)
        near = (distances < SIGHT) & (gains > 0)
        cells = window.indices(sighting.ends[near], WALL_SPLIT)
        raised = np.minimum(evidence[cells] + gains[near], _most_evidence(distances[near]))
        evidence[cells] = np.maximum(evidence[cells], raised)

    def _see_floor(self, window: Window, sighting: Sighting, to_walls: Points) -> None:
        gaps = sighting.sweep.gaps
        fan, lengths = sighting.fan, np.abs(sighting.ends - sighting.lidar)
        wedges = fan.wedges_at(_BEARINGS)
        reach = np.minimum(fan.least(lengths)[wedges] + CELL / 2, SIGHT)
        sureness = np.append(
            np.full(len(sighting.hits), _IS_SEEN), np.where(gaps.is_open, 1, _IS_SEEN)
        )
        gains = fan.least(sureness)[wedges].astype(np.uint8)
        if gaps.is_open.any():
            # Silence does not reach past a remembered wall, whose cells are up to 9 degrees apart.
            to_wall = np.full(_SECTORS, SIGHT)
            np.minimum.at(to_wall, _sector_of(to_walls), np.abs(to_walls))
            to_wall = ndimage.minimum_filter1d(to_wall, 9, mode="wrap")
            reach = np.where(gains < _IS_SEEN, np.minimum(reach, to_wall), reach)
        seen = self._seen[window]
        seen += gains[_SECTOR_OF_CELL] * ((reach[_SECTOR_OF_CELL] > _DISTANCES) & (seen < _IS_SEEN))
