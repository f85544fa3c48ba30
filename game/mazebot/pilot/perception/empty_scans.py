"""Tell what a scan with no returns means: open floor all round, or a lidar that is blind.

One scan cannot tell. An RPLIDAR whose laser has died still spins and reports infinity, and a faulty
LDS-01 reports zeros, just as both do in a big hall. But walls leave a working lidar's view little
by little, or from afar and on one side only. And they come back when the robot does.
"""

from collections import deque

import numpy as np

from mazebot.core.geometry import Pose, no_points
from mazebot.pilot.config import PilotConfig
from mazebot.pilot.perception.field_of_view import FieldOfView
from mazebot.pilot.perception.lidar_returns import Returns
from mazebot.pilot.perception.raised_side import depth_to_one_side
from mazebot.robot.signals import STOP, Scan

SEARCH_SPEED = 0.1  # m/s, until the lidar has shown that it works

# In degrees of wall in the middle of the view:
_LITTLE = 25  # may all be gone from the next scan
_ALL_ROUND = 150  # cannot be gone within `_LATELY`

_LATELY = 1.0  # s
_MOST_RECENT = 50  # scans in that time
_LEAST_RANGE = 0.8  # m, within which even a dark board returns, and no tilted lidar looks over it
_END_OF_RANGE = 0.9  # share of the range that the lidar states
_A_WALL = 0.5  # m of one surface; a person is narrower, and may walk off
_WELL_IN_RANGE = 0.6  # share of the distance from which a wall was seen
_COVERED = 0.5  # share of the beams that read too near
_SPIN_UP = 3.0  # s for which a lidar that has just started may show nothing
_STALL_SPEED = 0.04  # m/s that the wheels were told to go, at least
_STALL_TIME = 2.0  # s
_STEP = 0.02  # m; less may be the odometry's noise


class EmptyScans:
    """The judge of scans with no returns. Poses are the lidar's, in the odometry's frame."""

    def __init__(self, view: FieldOfView, config: PilotConfig) -> None:
        self.is_lidar_proved = False  # it has seen something
        self.command = STOP  # that the wheels have now
        self._view = view
        self._blind_zone = config.blind_zone
        self._stamp: float | None = None

        # Since the lidar was proved:
        self._walls_may_fade = False
        self._degrees: deque[tuple[float, int]] = deque(maxlen=_MOST_RECENT)  # with their stamps
        self._last_wall = no_points()
        self._last_wall_range = 0.0  # m

        # Until then:
        self._search_left = config.search_distance  # m
        self._waited = 0.0  # s
        self._pushed = 0.0  # s for which the wheels were told to turn, and did not
        self._position: complex | None = None

    def see_walls(self, scan: Scan, returns: Returns, lidar: Pose) -> None:
        """Note a scan that has returns."""
        self.is_lidar_proved = True
        self._stamp = scan.stamp
        walls = returns.points[returns.supported]
        nearest = np.abs(walls).min()
        degrees = self._view.degrees_in_middle
        self._degrees.append((scan.stamp, degrees))
        is_to_one_side = nearest > _LEAST_RANGE and depth_to_one_side(walls) > _LEAST_RANGE
        if is_to_one_side or 0 < _END_OF_RANGE * scan.range_max < nearest:
            self._walls_may_fade = True
        elif degrees < _LITTLE:
            lately = [one for stamp, one in self._degrees if scan.stamp - stamp < _LATELY]
            self._walls_may_fade = max(lately, default=0) < _ALL_ROUND
        else:
            self._walls_may_fade = False
            return
        wall = returns.points[returns.surface == np.bincount(returns.surface).argmax()]
        if abs(wall[-1] - wall[0]) > _A_WALL:
            self._last_wall = lidar.to_world(wall)
            self._last_wall_range = np.abs(wall).min()

    def see_floor(self) -> None:
        """Note a scan of a tilted lidar that shows the floor, and no wall."""
        self._last_wall = no_points()  # it may have been the floor too
        self._walls_may_fade = True

    def is_open_floor(self, scan: Scan, lidar: Pose) -> bool:
        """Judge a scan that has no returns."""
        is_repeated = scan.stamp == self._stamp
        seconds = 0.0 if self._stamp is None else max(0.0, scan.stamp - self._stamp)
        self._stamp = scan.stamp
        if is_repeated or not len(scan.ranges) or self._is_covered(scan):
            return False
        if self.is_lidar_proved:
            return self._walls_may_fade and not self._misses_last_wall(lidar)
        return self._may_search(lidar.position, seconds)

    def end_search(self) -> None:
        """Something unseen is in the way. A lidar that has never seen anything may be blind."""
        self._search_left = 0.0

    def _is_covered(self, scan: Scan) -> bool:
        ranges = np.asarray(scan.ranges)
        is_too_near = np.isneginf(ranges) | ((ranges > 0) & (ranges < self._blind_zone))
        return bool(is_too_near.mean() > _COVERED)

    def _misses_last_wall(self, lidar: Pose) -> bool:
        """Whether the robot is back at the wall that it saw last, and does not see it."""
        offsets = lidar.to_local(self._last_wall)
        is_near = np.abs(offsets) < min(_LEAST_RANGE, _WELL_IN_RANGE * self._last_wall_range)
        return bool((is_near & self._view.covers(np.angle(offsets))).any())

    def _may_search(self, position: complex, seconds: float) -> bool:
        """Whether a robot that has never seen anything may drive on, to look for a wall."""
        self._waited += seconds
        if self._position is None:
            self._position = position
        step = abs(position - self._position)
        if step > _STEP:
            self._search_left -= step
            self._position = position
        is_pushing = step <= _STEP and abs(self.command.speed) > _STALL_SPEED
        self._pushed = self._pushed + seconds if is_pushing else 0.0
        if self._pushed > _STALL_TIME:
            self.end_search()
        return self._waited > _SPIN_UP and self._search_left > 0
