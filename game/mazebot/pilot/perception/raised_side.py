"""Learn on which side a tilted lidar looks over low boards.

What it sees beyond a board there is real, but does not show that the board has gone.
"""

import numpy as np

from mazebot.core.geometry import Floats, Points, dot

_NEVER_OVER = 1.0  # m; in this distance a beam at 3 degrees rises by 5 cm
_MORE_THAN_A_DOOR = 20  # pieces of wall, of 7 cm each
_SIDES = np.exp(1j * np.radians(np.arange(0, 360, 10)))


def may_be_looked_over(offsets: Points) -> bool:
    """Whether all these points are so far to one side of a lidar that a tilt could hide them."""
    return depth_to_one_side(offsets) > _NEVER_OVER


def depth_to_one_side(offsets: Points) -> float:
    """The metres to the farthest line that has all the points beyond it. Negative if none has."""
    return float(dot(offsets, _SIDES[:, None]).min(axis=1).max())


class RaisedSide:
    """The side of one lidar on which known walls keep vanishing. All is in its own frame."""

    def __init__(self) -> None:
        self._sum = 0j  # of the directions to the pieces of wall that have vanished

    @property
    def is_found(self) -> bool:
        return abs(self._sum) > _MORE_THAN_A_DOOR

    def note_vanished(self, pieces: Points) -> None:
        """Take pieces of wall that were well known, and that a scan has seen through."""
        far = pieces[np.abs(pieces) > _NEVER_OVER]
        self._sum += complex(np.sum(far / np.abs(far)))

    def sight(self, bearings: Floats) -> Floats:
        """The metres within which a beam is sure to hit any board. They may be infinite."""
        if not self.is_found:
            return np.full(len(bearings), np.inf)
        rise = np.cos(bearings - np.angle(self._sum))
        with np.errstate(divide="ignore"):
            return _NEVER_OVER / np.where(rise > 0, rise, 0.0)
