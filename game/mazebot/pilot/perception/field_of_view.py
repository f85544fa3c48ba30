"""Learn which bearings the lidar covers. A sector that it does not cover is unseen, not floor."""

import numpy as np
from scipy import ndimage

from mazebot.core.geometry import Floats, Mask
from mazebot.pilot.perception.polar import BEARINGS, SECTORS, sector_at, sectors_with

# In degrees:
_BRIDGED = 13  # the widest gap that lost beams explain
_WIDEST_EXIT = 60  # in a full array, a wider sector that has never returned may be switched off
_RIM = 35  # that a wall can move between two scans, towards the edge of the view
_BETWEEN_BEAMS = 3


class FieldOfView:
    """The sectors that the lidar has been seen to cover. Bearings are in the lidar's frame."""

    def __init__(self, ahead: float) -> None:
        self.is_covered: Mask = np.ones(SECTORS, bool)  # for each sector
        self.shadows = BEARINGS[:0]  # narrow sectors that have never returned, as behind a post
        self.degrees_in_middle = 0  # of wall in the last scan, away from the edges of the view
        self._ahead = sector_at(np.array(ahead))
        self._has_returned = np.zeros(SECTORS, bool)
        self._is_spanned = np.zeros(SECTORS, bool)  # by the array's beams, returned or not
        self._middle = self.is_covered

    def learn(self, all_bearings: Floats, returned: Floats) -> None:
        """Note a scan: the bearings of all its beams, and of those that hit something."""
        has_returned = sectors_with(returned)
        if (has_returned & ~self._has_returned).any():
            self._is_spanned = _bridged(self._is_spanned | sectors_with(all_bearings), _BRIDGED)
            self._has_returned |= has_returned
            self._cover(self._is_spanned & _bridged(self._has_returned, _WIDEST_EXIT))
            self.shadows = BEARINGS[_bridged(self._has_returned, _BRIDGED) & ~self._has_returned]
        self.degrees_in_middle = int((_bridged(has_returned, _BETWEEN_BEAMS) & self._middle).sum())

    def learn_span(self, all_bearings: Floats) -> None:
        """Note a scan from a lidar that has never had a return, so that only its array tells."""
        self._is_spanned = _bridged(self._is_spanned | sectors_with(all_bearings), _BRIDGED)
        if self._is_spanned.any():
            self._cover(self._is_spanned)

    def covers(self, bearings: Floats) -> Mask:
        return self.is_covered[sector_at(bearings)]

    def spans(self, bearings: Floats) -> Mask:
        """Whether the array has beams there, even if they have never returned."""
        return (self.is_covered | self._is_spanned)[sector_at(bearings)]

    @property
    def blind_bearings(self) -> Floats:
        return BEARINGS[~self.is_covered]

    @property
    def blind_angle(self) -> float:
        return 2 * np.pi * np.count_nonzero(~self.is_covered) / SECTORS

    def _cover(self, sectors: Mask) -> None:
        """Take these sectors as the ones that the lidar covers.

        A driver may trim the silent beams of an exit off the array. Nobody mounts a lidar to be
        blind ahead, so a gap straight ahead counts as covered.
        """
        is_covered = np.roll(sectors, -self._ahead)
        if not is_covered[0]:
            first, last = np.flatnonzero(is_covered)[[0, -1]]
            is_covered[:first] = True
            is_covered[last:] = True
        self.is_covered = np.roll(is_covered, self._ahead)
        self._middle = ndimage.minimum_filter1d(self.is_covered, 2 * _RIM + 1, mode="wrap")


def _bridged(sectors: Mask, gap: int) -> Mask:
    """The sectors, with each gap between them filled if it is narrower than `gap` degrees."""
    (marked,) = sectors.nonzero()
    if not len(marked):
        return sectors
    ring = np.concatenate([marked[-1:] - SECTORS, marked, marked[:1] + SECTORS])
    after = ring.searchsorted(np.arange(SECTORS))
    return sectors | (ring[after] - ring[after - 1] <= gap)
