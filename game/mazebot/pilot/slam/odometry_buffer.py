"""Keep the last few seconds of odometry, so that the pose at any moment can be looked up."""

import math
from collections import deque
from collections.abc import Iterable

import numpy as np

from mazebot.core.geometry import Floats, Points, Pose
from mazebot.robot.signals import Odometry

_MEMORY = 2.5  # s
_EXTRAPOLATION = 0.3  # s
_A_GAP, _A_SWEEP = 1.2, 0.3  # s
_FASTEST = 1.0  # m/s; anything faster is a reset, not a move
_FASTEST_TURN = 4.0  # rad/s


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
        # Measure the speed over 40 ms or more: stamps jitter.
        earlier = rows[max(0, int(np.searchsorted(rows[:, 0], rows[-1, 0] - 0.04)) - 1)]
        change = rows[-1] - earlier
        if change[0] > 0:
            rows = np.vstack([rows, rows[-1] + change * _EXTRAPOLATION / change[0]])
        return rows.T.copy()

    def _add(self, reading: Odometry) -> bool:
        if not all(map(math.isfinite, (reading.stamp, *reading.pose))):
            return False
        last = self.latest if self._track else Odometry(-math.inf, Pose())
        seconds = reading.stamp - last.stamp
        if -_MEMORY < seconds <= 0:
            return False
        move = self._last_reported.move_to(reading.pose)
        too_far = abs(move.position) > 0.08 + _FASTEST * seconds
        if not self._track or too_far or abs(move.yaw) > 0.2 + _FASTEST_TURN * seconds:
            move = Pose()  # the scans will make up for this one step
        if seconds < 0:  # the clock was set back
            self._track.clear()
        self._unbroken_for = 0 if _A_GAP < seconds < math.inf else self._unbroken_for + abs(seconds)
        self._last_reported = reading.pose
        self._track.append(Odometry(reading.stamp, last.pose.then(move)))
        return True

    def own_time(self, stamp: float) -> float:
        """A scan's stamp on the odometry's clock. One from another clock is taken to be now."""
        now = self.latest.stamp
        return stamp if now - _MEMORY < stamp < now + 2 * _EXTRAPOLATION else now

    def at(self, times: Floats) -> tuple[Points, Floats]:
        """The positions and the yaws at those times."""
        table = self._table = self._as_table() if self._table is None else self._table
        x, y, yaw = (np.interp(times, table[0], column) for column in table[1:])
        return x + 1j * y, yaw

    def pose_at(self, time: float) -> Pose:
        positions, yaws = self.at(np.array([time]))
        return Pose.at(positions[0], yaws[0])

    def move_back_to(self, stamp: float) -> Pose:
        """The move from the newest pose to the one at that stamp. With no odometry it is none."""
        if not self:
            return Pose()
        return self.latest.pose.move_to(self.pose_at(self.own_time(stamp)))
