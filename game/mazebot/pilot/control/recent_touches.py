"""Where the base has lately felt a bump or an edge, for the guard, which has no map."""

import math
from typing import NamedTuple

import numpy as np

from mazebot.core.geometry import Points, Pose, no_points
from mazebot.pilot.perception.felt_obstacles import is_among, rim_at
from mazebot.pilot.slam.odometer import Odometer
from mazebot.robot.hazards import Hazard, HazardKind
from mazebot.robot.profile import Profile

_TRUSTED_FOR = 3.0  # m of driving; by then the odometry would misplace a spot by 10 cm
_BUMP_LASTS = 10.0  # s; it may have been a foot


class _Touch(NamedTuple):
    points: Points
    until_time: float  # s
    until_distance: float  # m driven


class RecentTouches:
    """The spots that the robot must not touch again, in the odometry's frame."""

    def __init__(self) -> None:
        self._touches: list[_Touch] = []
        self._odometer = Odometer()

    @property
    def points(self) -> Points:
        return np.concatenate([no_points(), *(touch.points for touch in self._touches)])

    def feel(self, hazard: Hazard, robot: Profile, pose: Pose, now: float) -> bool:
        """Add what was felt at that pose, and return whether it is new."""
        if hazard.kind is HazardKind.LIFT:
            self._touches.clear()
            return False
        points = pose.to_world(rim_at(hazard, robot))
        if is_among(points, self.points):
            return False
        until = now + _BUMP_LASTS if hazard.kind is HazardKind.BUMP else math.inf
        self._touches.append(_Touch(points, until, self._odometer.metres + _TRUSTED_FOR))
        return True

    def forget_old(self, position: complex, now: float) -> None:
        self._odometer.move_to(position)
        self._touches = [
            touch
            for touch in self._touches
            if now < touch.until_time and self._odometer.metres < touch.until_distance
        ]
