"""Tell people from walls: they turn up on floor that was seen to be empty, and do not stay.

The robot steers round them, or waits. The algorithms never hear of them, for a passage that a leg
had closed would stay closed in their memory.
"""

from collections import deque

import numpy as np
from scipy import ndimage

from mazebot.geometry import Mask, Points, no_points
from mazebot.pilot.cleaning import BLIND_ZONE
from mazebot.pilot.layers import CELL, Layer, Window
from mazebot.pilot.sighting import Sighting

_WATCHED = 1.6  # m round the lidar
_BEFORE_THE_WALL = 0.08  # m of each beam that noise may account for
_WAS_EMPTY = 3  # scans in a row; one may miss a board that it sees edge on
_STAYS = 5.0  # s after which it is furniture
_SAME_BODY = 0.12  # m
_RECENT_SCANS = 2
_LONGEST_STEP = 0.5  # s

_OFFSETS = Window.around(0j, _WATCHED).centres
_DISTANCES, _BEARINGS = np.abs(_OFFSETS), np.angle(_OFFSETS)
_SECTORS = 360
_SECTOR_OF_CELL = ((_BEARINGS + np.pi) * _SECTORS / (2 * np.pi)).astype(int) % _SECTORS
_SECTOR_BEARINGS = (np.arange(_SECTORS) + 0.5) * 2 * np.pi / _SECTORS - np.pi


class PassersBy:
    def __init__(self) -> None:
        self.points = no_points()
        self.sightings = 0  # scans that have shown one
        self._empty = Layer(np.uint8)  # scans that saw the cell so, and those beside it
        self._stood = Layer(np.float32)  # s for which something has stood there since
        self._recent: deque[Points] = deque(maxlen=_RECENT_SCANS)
        self._stamp = -np.inf

    def among(self, sighting: Sighting) -> Mask:
        """Which of its hits are theirs."""
        hits, returns = sighting.hits, sighting.sweep.returns
        seconds = min(max(sighting.sweep.stamp - self._stamp, 0), _LONGEST_STEP)
        self._stamp, window = sighting.sweep.stamp, Window.around(sighting.lidar, _WATCHED)
        is_theirs = returns.supported & (np.abs(hits - sighting.lidar) < _WATCHED - CELL)
        empty, stood = self._empty[window], self._stood[window]
        cells = window.indices(hits[is_theirs], 1)
        is_theirs[is_theirs] = is_new = (empty[cells] >= _WAS_EMPTY) & (stood[cells] < _STAYS)
        if is_new.any():
            self.sightings += 1
            stood[ndimage.binary_dilation(window.marked(hits[is_theirs], 1))] += seconds
            to_nearest = np.abs(hits[:, None] - hits[is_theirs]).min(axis=1)
            is_theirs = np.isin(returns.surface, returns.surface[is_theirs]) & (
                to_nearest < _SAME_BODY
            )
        self._remember(hits[is_theirs], sighting)
        self._see_empty(window, sighting)
        return is_theirs

    def _remember(self, seen: Points, sighting: Sighting) -> None:
        """Longer where the lidar is blind."""
        hidden = self.points[np.abs(self.points - sighting.lidar) < BLIND_ZONE]
        if len(hidden):
            hidden = np.unique(hidden[~sighting.sees_through(hidden, 0.01)].round(2))
        self._recent.append(seen)
        self.points = np.concatenate([hidden, *self._recent])

    def _see_empty(self, window: Window, sighting: Sighting) -> None:
        reach = sighting.clear_reach(_SECTOR_BEARINGS) - _BEFORE_THE_WALL
        if sighting.sweep.gaps.is_open.any():
            reach[sighting.is_silent_at(sighting.lidar + np.exp(1j * _SECTOR_BEARINGS))] = np.inf
        is_empty = ndimage.minimum_filter1d(reach, 3, mode="wrap")[_SECTOR_OF_CELL] > _DISTANCES
        amid = is_empty[1:-1, 1:-1] & is_empty[:-2, 1:-1] & is_empty[2:, 1:-1]
        amid &= is_empty[1:-1, :-2] & is_empty[1:-1, 2:]
        empty = self._empty[window][1:-1, 1:-1]
        empty[:] = np.where(empty < _WAS_EMPTY, (empty + 1) * amid, empty)
