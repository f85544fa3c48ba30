"""Tell people from walls: people appear on floor that was seen to be empty, and do not stay.

The robot waits for them, or goes round. They are kept off the map, because an algorithm would
remember for ever that a passage had been closed.
"""

from collections import deque

import numpy as np
from scipy import ndimage

from mazebot.core.geometry import Mask, Points, no_points
from mazebot.pilot.grid_layer import CELL, GridLayer, GridWindow, widened
from mazebot.pilot.perception.polar import polar_cells
from mazebot.pilot.perception.registered_scan import RegisteredScan

_WATCHED = 1.6  # m round the lidar
_SURELY_SEEN = 1.1  # m, within which any board returns
_BEFORE_THE_WALL = 0.08  # m of each beam that noise may account for
_WAS_EMPTY = 3  # scans in a row; one may miss a board that it sees edge on
_STAYS = 5.0  # s after which it is furniture
_SAME_BODY = 0.12  # m
_THINNEST = 0.01  # m to each side of a remembered point that a scan must see through
_LOST_BEAMS = np.radians(2.5)  # between two rays; a wider wedge means that beams were lost
_A_LEG = 6  # returns; a board that was missed edge on gives fewer
_RECENT_SCANS = 2
_SECTOR_OF_CELL, _DISTANCES = polar_cells(_WATCHED)


class MovingObstacles:
    """The detector of people and other things that move."""

    def __init__(self) -> None:
        self.points = no_points()
        self.has_seen_any = False
        self._empty = GridLayer(np.uint8)  # scans in a row that saw it and its neighbours empty
        self._stood = GridLayer(np.float32)  # s for which something has stood there since
        self._recent: deque[Points] = deque(maxlen=_RECENT_SCANS)

    def among(self, registered: RegisteredScan, seconds: float) -> Mask:
        """Which hits are on moving things. `seconds` have passed since the last scan."""
        hits = registered.hits
        returns = registered.filtered.returns
        window = GridWindow.around(registered.lidar, _WATCHED)
        is_moving = returns.supported & (np.abs(hits - registered.lidar) < _WATCHED - CELL)
        empty = self._empty[window]
        stood = self._stood[window]
        cells = window.indices(hits[is_moving], 1)
        is_new = (empty[cells] >= _WAS_EMPTY) & (stood[cells] < _STAYS)
        is_moving[is_moving] = is_new
        if np.count_nonzero(is_new) >= _A_LEG:
            self.has_seen_any = True
        if is_new.any():
            stood[widened(window.marked(hits[is_moving], 1))] += seconds
            # The rest of the same body may stand where the floor was never seen to be empty.
            is_near = np.abs(hits[:, None] - hits[is_moving]).min(axis=1) < _SAME_BODY
            is_moving = is_near & np.isin(returns.surface, returns.surface[is_moving])
        self._remember(hits[is_moving], registered)
        self._see_empty(window, registered)
        return is_moving

    def forget_floor(self) -> None:
        """Forget which floor was empty, for the map has moved."""
        self._empty = GridLayer(np.uint8)
        self._stood = GridLayer(np.float32)

    def _remember(self, seen: Points, registered: RegisteredScan) -> None:
        """Keep the points of the last few scans, and older ones where the lidar is blind."""
        distances = np.abs(self.points - registered.lidar)
        hidden = self.points[distances < registered.filtered.blind_zone]
        if len(hidden):
            hidden = hidden[~registered.sees_through(hidden, _THINNEST)]
            hidden = np.unique(hidden.round(2))  # one for each centimetre
        self._recent.append(seen)
        self.points = np.concatenate([hidden, *self._recent])

    def _see_empty(self, window: GridWindow, registered: RegisteredScan) -> None:
        """Count one more scan for each cell that is empty, as are its four neighbours."""
        # A dark board that comes into range must not pass for someone who has stepped there.
        farthest = max(registered.filtered.reach - _BEFORE_THE_WALL, _SURELY_SEEN)
        lengths = registered.fan.least(
            np.minimum(np.abs(registered.ends - registered.lidar), farthest)
        )
        lengths[registered.fan.widths > _LOST_BEAMS] /= 2  # a wall's end may be hiding there
        reach = lengths[registered.sector_wedges] - _BEFORE_THE_WALL
        is_empty = ndimage.minimum_filter1d(reach, 3, mode="wrap")[_SECTOR_OF_CELL] > _DISTANCES
        amid = is_empty[1:-1, 1:-1] & is_empty[:-2, 1:-1] & is_empty[2:, 1:-1]
        amid &= is_empty[1:-1, :-2] & is_empty[1:-1, 2:]
        empty = self._empty[window][1:-1, 1:-1]
        empty[:] = np.where(empty < _WAS_EMPTY, (empty + 1) * amid, empty)
