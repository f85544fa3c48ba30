"""What stands near the robot, for the guard, which has no map."""

from collections import deque
from collections.abc import Iterable

import numpy as np

from mazebot.core.geometry import Floats, Points, Pose, no_points, thinned
from mazebot.pilot.config import PilotConfig
from mazebot.pilot.perception.empty_scans import EmptyScans
from mazebot.pilot.perception.scan_filter import FilteredScan, ScanFilter
from mazebot.pilot.slam.mount_check import MountCheck
from mazebot.pilot.slam.odometry_buffer import OdometryBuffer
from mazebot.robot.profile import Profile
from mazebot.robot.signals import Odometry, Scan

_REACH = 0.6  # m beyond the robot
_DOUBT = 0.04  # m that a remembered point may be out by
_RECENT_SCANS = 2
_STILL = 0.005  # m that a lidar at rest may seem to move in so many scans
_THINNEST_BOARD = 0.012  # m
_GRAIN = 0.01  # m between the points that it remembers
_UNSEEN_BEYOND = 0.04  # m; before it has looked, the robot may turn but not back up
_FENCE_EVERY = 5  # degrees
_JUST_BEYOND = 1.01  # times the reach, so that the next scan does not remember the fence


class LocalObstacles:
    """The nearby points of the last two scans, and older ones that the lidar cannot see now."""

    def __init__(self, robot: Profile, config: PilotConfig) -> None:
        self._config = config
        self.odometry = OdometryBuffer()
        self._mount = MountCheck(robot, self.odometry)
        self._begin()

    @property
    def robot(self) -> Profile:
        """The profile, with the lidar's mount as it has been found to be."""
        return self._mount.robot

    @property
    def empty_scans(self) -> EmptyScans:
        return self._filter.empty_scans

    def _begin(self) -> None:
        self._filter = ScanFilter(self.robot, self._config)
        self._recent: deque[Points] = deque(maxlen=_RECENT_SCANS)  # in the odometry's frame
        self._hidden = no_points()  # remembered, and now too near to measure
        self._at_rim = no_points()  # remembered, and perhaps too near, as the robot has moved
        self._positions: deque[complex] = deque(maxlen=_RECENT_SCANS)  # the lidar's, at those scans
        self._behind = no_points()  # remembered, and now in the blind sector
        self._guessed = no_points()  # never measured, but shown by a gap in the returns

    @property
    def obstacles(self) -> Points:
        """The points in the lidar's field of view, in the robot's frame."""
        return self.pose.to_local(np.append(self._points, self._guessed))

    @property
    def behind(self) -> Points:
        """The points in its blind sector. They rest on the odometry, so they are less exact."""
        return self.pose.to_local(self._behind)

    @property
    def possible_walls(self) -> list[Points]:
        """The walls as each mount would place them, until the lidar's mount has been checked."""
        return self._mount.possible_walls

    @property
    def pose(self) -> Pose:
        """The robot's pose in the odometry's frame."""
        return self.odometry.latest.pose if self.odometry else Pose()

    def move(self, odometry: Iterable[Odometry]) -> None:
        self.odometry.record(odometry)

    def see(self, scan: Scan) -> bool:
        """Add a scan. Returns False if it shows that the lidar is blind."""
        filtered = self._filter.filter(scan, self.pose)
        if filtered and self._mount.see(filtered):
            self._begin()
            self._hidden = self._mount.walls.too_near(self.robot)
            filtered = self._filter.filter(scan, self.pose)
        if filtered is None:
            return False
        odometry = self.odometry
        returns = filtered.returns
        pose = odometry.pose_at(odometry.own_time(scan.stamp)) if odometry else Pose()
        lidar = pose.then(self.robot.lidar_mount)
        # Unsmoothed, and lone returns too: smoothing rounds off corners, and a board's end is thin.
        seen = lidar.to_world(returns.raw[returns.ranges < self.robot.swept_radius + _REACH])
        # These are guessed anew from each scan. Kept, their noise would add up to a thicker wall.
        self._guessed = lidar.to_world(filtered.gaps.points[filtered.gaps.is_wall])
        self._behind = self._out_of_view(lidar)
        self._remember_near(filtered, lidar)
        self._positions.append(lidar.position)
        self._recent.append(seen)
        return True

    def _remember_near(self, filtered: FilteredScan, lidar: Pose) -> None:
        """Keep the old points that the blind zone may hide.

        What was last seen just outside it may be inside, since the robot's moves are not exact. But
        a lidar at rest would measure it again. If it does not, it was a person who has walked on.
        """
        outside = np.concatenate([self._at_rim, *self._recent])
        is_inside = np.abs(outside - lidar.position) < filtered.blind_zone
        self._hidden = self._too_near(np.append(self._hidden, outside[is_inside]), filtered, lidar)
        has_moved = any(abs(lidar.position - before) > _STILL for before in self._positions)
        self._at_rim = self._too_near(outside[~is_inside & has_moved], filtered, lidar)

    def _too_near(self, points: Points, filtered: FilteredScan, lidar: Pose) -> Points:
        """Those in or near the blind zone, where a gap in the returns could hide a board."""
        old = points[np.abs(points - lidar.position) < filtered.blind_zone + _DOUBT]
        if not len(old):
            return old
        has_beams = self._filter.field_of_view.spans(np.angle(lidar.to_local(old)))
        old = thinned(old[has_beams], _GRAIN)
        starts = self._clear_bearings(filtered)
        if not len(starts):
            return old
        # A wedge lies between two clear bearings. Each row is a point, and each column a wedge.
        widths = np.append(starts[1:], starts[0] + 2 * np.pi) - starts
        middles = starts + widths / 2
        offsets = lidar.to_local(old)[:, None]
        angles_outside = np.abs(np.angle(offsets * np.exp(-1j * middles))) - widths / 2
        may_be_in_wedge = angles_outside < np.arctan2(_DOUBT, np.abs(offsets))
        could_hide_board = widths * np.abs(offsets) > _THINNEST_BOARD
        return old[(may_be_in_wedge & could_hide_board).any(axis=1)]

    def _clear_bearings(self, filtered: FilteredScan) -> Floats:
        """The bearings, in order, at which nothing hides in the blind zone."""
        gaps = filtered.gaps
        shadows = self._filter.shadows(filtered.increment)
        # Silence beside a near return may be the same board, running on into the blind zone.
        is_clear = filtered.returns.ranges.min(initial=np.inf) > 2 * filtered.blind_zone
        rays = np.append(filtered.returns.raw, gaps.points[gaps.is_open & is_clear])
        return np.sort(np.append(np.angle(rays), np.angle(np.exp(1j * shadows))))

    def _out_of_view(self, lidar: Pose) -> Points:
        """The old points in the lidar's blind sector, and a fence round the floor it has seen."""
        view = self._filter.field_of_view
        if not view.blind_angle:
            return no_points()
        old = np.append(self._behind, self._points)
        reach = self.robot.swept_radius + _REACH
        offsets = lidar.to_local(old)
        old = old[~view.covers(np.angle(offsets)) & (np.abs(offsets) < reach)]
        directions = np.exp(1j * view.blind_bearings[::_FENCE_EVERY])
        if self._recent:
            fence = lidar.to_world(reach * _JUST_BEYOND * directions)
            return np.append(thinned(old, _GRAIN), fence)
        base = lidar.then(self.robot.lidar_mount.move_to(Pose()))
        round_the_base = lidar.facing * directions * (self.robot.swept_radius + _UNSEEN_BEYOND)
        return base.position + round_the_base

    @property
    def _points(self) -> Points:
        return np.concatenate([self._hidden, self._at_rim, *self._recent])
