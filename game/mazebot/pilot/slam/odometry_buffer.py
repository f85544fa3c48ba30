"""Keep the last few seconds of odometry, so that the pose at any moment can be looked up."""

import math
from collections import deque
from collections.abc import Iterable

import numpy as np

from mazebot.core.geometry import Floats, Points, Pose
from mazebot.robot.signals import Odometry

_MEMORY = 2.5  # s
_EXTRAPOLATION = 0.3  # s past the newest reading
_SPEED_OVER = 0.04  # s at least, over which the speed is measured, as stamps jitter
_A_GAP = 1.2  # s without a reading
_A_SWEEP = 0.3  # s, the longest that a lidar takes for one scan
_FASTEST = 1.0  # m/s; anything faster is a reset, not a move
_FASTEST_TURN = 4.0  # rad/s, likewise
_SPARE_MOVE = 0.08  # m that a reading may be ahead of that speed
_SPARE_TURN = 0.2  # rad, likewise


class OdometryBuffer:
    """The recent odometry as one unbroken track, with its jumps and resets taken out."""

    def __init__(self) -> None:
        self._track: deque[Odometry] = deque()  # yaw unwrapped, resets taken out
        self._last_reported = Pose()
        self._table: Floats | None = None  # of `_track`, once it has been needed
        self._unbroken_for = math.inf  # s since a gap

    def __bool__(self) -> bool:
        return bool(self._track)

    @property
    def latest(self) -> Odometry:
        return self._track[-1]

    @property
    def is_resuming(self) -> bool:
        """Whether a gap has ended so lately that a scan's sweep would reach back into it."""
        return self._unbroken_for < _A_SWEEP

    def record(self, readings: Iterable[Odometry]) -> bool:
        """Add the readings. Returns whether any of them was new."""
        added = [self._add(reading) for reading in readings]
        if not any(added):
            return False
        while self._track[0].stamp < self.latest.stamp - _MEMORY:
            self._track.popleft()
        self._table = None
        return True

    def _as_table(self) -> Floats:
        """The stamps, xs, ys and yaws, with one more reading that is extrapolated."""
        rows = np.array([(stamp, *pose) for stamp, pose in self._track])
        stamps = rows[:, 0]
        earlier = max(0, int(np.searchsorted(stamps, stamps[-1] - _SPEED_OVER)) - 1)
        change = rows[-1] - rows[earlier]
        seconds = change[0]
        if seconds > 0:
            rows = np.vstack([rows, rows[-1] + change * _EXTRAPOLATION / seconds])
        return rows.T.copy()

    def _add(self, reading: Odometry) -> bool:
        if not all(map(math.isfinite, (reading.stamp, *reading.pose))):
            return False
        last = self.latest if self._track else Odometry(-math.inf, Pose())
        seconds = reading.stamp - last.stamp
        if -_MEMORY < seconds <= 0:  # it is late, or it came twice
            return False
        move = self._last_reported.move_to(reading.pose)
        has_jumped = abs(move.position) > _SPARE_MOVE + _FASTEST * seconds
        has_spun = abs(move.yaw) > _SPARE_TURN + _FASTEST_TURN * seconds
        if not self._track or has_jumped or has_spun:
            move = Pose()  # the scans will make up for this one step
        if seconds < 0:  # the clock was set back
            self._track.clear()
        if _A_GAP < seconds < math.inf:
            self._unbroken_for = 0
        else:
            self._unbroken_for += abs(seconds)
        self._last_reported = reading.pose
        self._track.append(Odometry(reading.stamp, last.pose.then(move)))
        return True

    def own_time(self, stamp: float) -> float:
        """A scan's stamp on the odometry's clock. One from another clock is taken to be now."""
        now = self.latest.stamp
        return stamp if now - _MEMORY < stamp < now + 2 * _EXTRAPOLATION else now

    def at(self, times: Floats) -> tuple[Points, Floats]:
        """The positions and the yaws at those times."""
        if self._table is None:
            self._table = self._as_table()
        stamps, *columns = self._table
        x, y, yaw = (np.interp(times, stamps, column) for column in columns)
        return x + 1j * y, yaw

    def seen_at(self, times: Floats, points: Points) -> Points:
        """Points that were in the robot's frame at those times, in the odometry's frame."""
        positions, yaws = self.at(times)
        return positions + np.exp(1j * yaws) * points

    def pose_at(self, time: float) -> Pose:
        positions, yaws = self.at(np.array([time]))
        return Pose.at(positions[0], yaws[0])

    def move_back_to(self, stamp: float) -> Pose:
        """The move from the newest pose to the one at that stamp. With no odometry it is none."""
        if not self:
            return Pose()
        return self.latest.pose.move_to(self.pose_at(self.own_time(stamp)))
