"""Find the floor in the scans of a lidar that is tilted, so that it is not taken for a wall.

A lidar that dips sees the floor as a straight line, with nothing beyond it. A wall looks the same,
but it stays behind when the robot drives or turns, and the floor's line comes along. When
the robot rocks, the line jumps to and fro, which no wall does either.

So for each direction, this watches the farthest line that lies across that direction.
"""

from typing import NamedTuple

import numpy as np

from mazebot.core.geometry import Floats, Mask, Pose, dot
from mazebot.pilot.perception.polar import BEARINGS, SECTORS, sector_at

_NEAREST = 1.6  # m; a lidar 0.1 m high that dips by 3 degrees sees the floor at 1.9 m

# As shares of a line's distance:
_THICKNESS = 0.06  # that noise gives it
_MARGIN = 0.12  # by which it may come nearer than it has been seen to
_LEAST_JUMP = 0.05  # from one scan to the next, beyond the robot's own move
_MOST_JUMP = 0.4
_FAR_BEYOND = 1.3  # at which a return shows that the line is not the floor
_DRIVE = 0.08  # that the robot must drive, to see whether the line comes along

_CAME_ALONG = 0.35  # share of that drive by which its distance may change
_TURN = 0.3  # rad that the robot must turn instead
_STRAIGHT = 0.1  # rad that it may turn in that drive
_ABOUT_AS_WIDE = 0.8  # share of another line's width
_FORGOTTEN = 0.002  # share of the farthest distances, with each scan; the robot may have rocked
_JUMPS = 2.5  # lately, which show that the robot rocks
_JUMPS_KEPT = 0.93  # share of that count, with each scan
_STRAYS = 2  # returns that may lie beyond a line

# In degrees:
_STEP = 3  # between two directions
_HALF_VIEW = 45  # to each side of a direction
_UNBROKEN = 5  # between two returns on a line, for both to count
_NARROWEST = 3  # of such returns, to make a line
_WIDE = 18  # of them, to show exactly which way it faces
_ASKEW = 15  # by which a direction is clearly not the one that a line faces

_DIRECTIONS = BEARINGS[::_STEP]
_ASIDE = np.arange(-_HALF_VIEW, _HALF_VIEW + 1)
_SECTORS_IN_VIEW = (np.arange(0, SECTORS, _STEP)[:, None] + _ASIDE) % SECTORS
_COSINES = np.cos(np.radians(_ASIDE), dtype=np.float32)
_TURNS = np.arange(-_ASKEW, _ASKEW + 1, _STEP)
_NEARBY_DIRECTIONS = (_TURNS[:, None] + np.arange(0, SECTORS, _STEP)) % SECTORS // _STEP


class _Lines(NamedTuple):
    """For each direction, the farthest line across it in one scan."""

    distance: Floats  # m
    exists: Mask
    is_wide: Mask
    faces_about: Mask  # it lies across this direction about as well as across any that is near
    faces_exactly: Mask  # and clearly better; the wall of a round room faces all directions
    is_cut_off: Mask  # it may be the end of a wall that runs on out of range


class FloorLine:
    """What is known of where one lidar's beams meet the floor. Bearings are in its own frame."""

    def __init__(self) -> None:
        count = len(_DIRECTIONS)
        self._floor = np.full(count, np.inf)  # m to the floor's line, where it has been found
        self._floor_at_most = np.zeros(count)  # m to that line at its farthest
        self._farthest = np.zeros(count)  # m to any line so far
        self._suspects = np.full(count, np.inf)  # m to the last scan's lines that may be the floor

        self._last: tuple[_Lines, Pose] | None = None  # the last scan's, and the lidar's pose
        self._jumps = np.zeros(count)

        # How each line looked when the watch on it began, and where the lidar was
        self._distance = np.zeros(count)
        self._faced_exactly = np.zeros(count, bool)
        self._position = np.zeros(count, complex)
        self._facing = np.ones(count, complex)

    @property
    def is_found(self) -> bool:
        return bool(np.isfinite(self._floor).any())

    def see(self, ranges: Floats, bearings: Floats, lidar: Pose) -> None:
        """Take a scan's returns, and the lidar's pose."""
        if np.count_nonzero(ranges > _NEAREST) < _NARROWEST + _UNBROKEN:
            self.watch_anew()
            return
        lines = _farthest_lines(ranges, bearings, self._farthest.max())
        self._floor[lines.distance > _FAR_BEYOND * self._floor_at_most] = np.inf
        self._farthest = np.maximum((1 - _FORGOTTEN) * self._farthest, lines.distance)
        has_jumped = self._has_jumped(lines, lidar)
        self._jumps = _JUMPS_KEPT * self._jumps + has_jumped
        margin = np.where(self._jumps > 0.5, _MOST_JUMP, _MARGIN)
        is_suspect = lines.faces_about & (lines.distance > (1 - margin) * self._farthest)
        is_floor = is_suspect & (
            self._comes_along(lines, lidar) | (has_jumped & (self._jumps > _JUMPS))
        )
        self._floor[is_floor] = np.minimum(self._floor, lines.distance)[is_floor]
        self._floor_at_most[is_floor] = self._farthest[is_floor]
        self._suspects = np.where(is_suspect, lines.distance, np.inf)

    def watch_anew(self) -> None:
        """Forget the lines that it is watching, but not the floor that it has found."""
        self._distance[:] = 0
        self._last = None
        self._suspects[:] = np.inf

    def sight(self, bearings: Floats) -> Floats:
        """The metres within which a return is not the floor. They are infinite on a level lidar."""
        return (1 - _MARGIN) * _ranges_to(self._floor, bearings)

    def may_be_floor(self, ranges: Floats, bearings: Floats) -> Mask:
        """Which returns may yet prove to be the floor, as nothing was seen far beyond them."""
        return ranges > (1 - _THICKNESS) * _ranges_to(self._suspects, bearings)

    def _has_jumped(self, lines: _Lines, lidar: Pose) -> Mask:
        """Which lines are much nearer or farther than in the last scan."""
        before, lidar_before = self._last or (lines, lidar)
        self._last = lines, lidar
        move = lidar_before.move_to(lidar)
        jump = np.abs(lines.distance - before.distance) - abs(move.position)
        is_same = lines.is_wide & before.is_wide & lines.faces_about & before.faces_about
        is_same &= jump < _MOST_JUMP * lines.distance
        return is_same & (jump > (_LEAST_JUMP + abs(move.yaw) / 2) * lines.distance)

    def _comes_along(self, lines: _Lines, lidar: Pose) -> Mask:
        """Which lines have just been shown to move with the robot."""
        change = np.abs(lines.distance - self._distance)
        is_same = lines.exists & (change < _MARGIN * self._distance)
        towards = lidar.facing * np.exp(1j * _DIRECTIONS)
        driven = np.abs(dot(lidar.position - self._position, towards))
        has_driven = driven > _DRIVE * self._distance
        turned = np.abs(np.angle(lidar.facing / self._facing))
        has_turned = turned > _TURN
        by_driving = has_driven & (turned < _STRAIGHT) & (change < _CAME_ALONG * driven)
        by_driving &= ~lines.is_cut_off
        by_turning = has_turned & lines.faces_exactly & self._faced_exactly

        anew = ~is_same | has_driven | has_turned
        self._distance[anew] = (lines.distance * lines.exists)[anew]
        self._faced_exactly[anew] = lines.faces_exactly[anew]
        self._position[anew] = lidar.position
        self._facing[anew] = lidar.facing
        return is_same & (by_driving | by_turning)


def _farthest_lines(ranges: Floats, bearings: Floats, reach: float) -> _Lines:
    """The lines in one scan of a lidar that has been seen to reach so many metres."""
    by_sector = np.zeros(SECTORS, np.float32)
    by_sector[sector_at(bearings)] = ranges
    for step in (1, -1):  # a sparse lidar leaves sectors out
        by_sector = np.where(by_sector > 0, by_sector, np.roll(by_sector, step))
    in_view = by_sector[_SECTORS_IN_VIEW]  # a row for each direction
    depths = in_view * _COSINES
    deepest = np.sort(depths, axis=1)[:, -1 - _STRAYS]
    is_on_line = depths > (1 - _THICKNESS) * deepest[:, None]
    distance = (depths * is_on_line).sum(axis=1) / np.maximum(is_on_line.sum(axis=1), 1)
    width = (is_on_line[:, _UNBROKEN:] & is_on_line[:, :-_UNBROKEN]).sum(axis=1)  # degrees

    exists = (width >= _NARROWEST) & (distance > _NEAREST)
    nearby = width[_NEARBY_DIRECTIONS]
    faces_about = exists & (width >= _ABOUT_AS_WIDE * nearby.max(axis=0))
    askew = np.maximum(nearby[0], nearby[-1])
    is_wide = exists & (width >= _WIDE)
    faces_exactly = faces_about & is_wide & (askew < _ABOUT_AS_WIDE * width)
    is_head_on = is_on_line[:, :_HALF_VIEW].any(axis=1) & is_on_line[:, _HALF_VIEW:].any(axis=1)
    is_at_reach = (in_view * is_on_line).max(axis=1) > (1 - _MARGIN) * reach
    return _Lines(distance, exists, is_wide, faces_about, faces_exactly, is_at_reach & ~is_head_on)


def _ranges_to(distances: Floats, bearings: Floats) -> Floats:
    """The metres at each bearing to the nearest of these lines, of which each direction has one."""
    (lines,) = np.nonzero(np.isfinite(distances))
    if not len(lines):
        return np.full(len(bearings), np.inf)
    nearness = np.cos(bearings - _DIRECTIONS[lines, None]) / distances[lines, None]
    with np.errstate(divide="ignore"):
        return 1 / nearness.max(axis=0, initial=0)
