"""How far off the robot's position may be, because it has driven where the walls could not tell.

Along a bare corridor or round a ring, every scan fits equally well a little further on. Only the
odometry then says how far the robot has gone, and its errors stay in the map for good.
"""

import numpy as np

from mazebot.core.geometry import Floats, Pose

_ODOMETRY_ERROR = 0.03  # share of the distance
_TELLING = 0.5  # m that a feature's gap must change for each metre of a move, to show that move
_ENOUGH = 2  # such features
_PLACE = 0.5  # m, the side of the squares for which it remembers its least doubt


def weakest_direction(information: Floats) -> Floats:
    """The move, as a unit vector of x, y and yaw, of which a scan shows the least."""
    _, directions = np.linalg.eigh(information)
    return directions[:, 0]


class PositionDoubt:
    """The doubt, in metres, of the position in the frame of the start."""

    def __init__(self, metres: float = 0.0) -> None:
        self.metres = metres
        self._position: complex | None = None
        self._at_places: dict[complex, float] = {}  # where the walls fix the position

    def update(self, pose: Pose, jacobian: Floats) -> None:
        """Note a matched scan. `jacobian` is how each feature's gap changes with x, y and yaw."""
        before = self._position
        self._position = pose.position
        step = 0.0 if before is None else abs(pose.position - before)
        weakest = weakest_direction(jacobian @ jacobian.T)
        if np.count_nonzero(np.abs(weakest @ jacobian) > _TELLING) < _ENOUGH:
            self.metres += _ODOMETRY_ERROR * step
        else:
            place = complex(np.round(pose.position / _PLACE))
            self.metres = min(self.metres, self._at_places.get(place, np.inf))
            self._at_places[place] = self.metres
