"""What stands near the robot, for the guard, which has no map."""

from collections import deque
from collections.abc import Iterable

import numpy as np

from mazebot.core.geometry import Points, Pose, no_points, thinned
from mazebot.pilot.config import PilotConfig
from mazebot.pilot.perception.scan_filter import FilteredScan, ScanFilter
from mazebot.pilot.slam.mount_check import MountCheck
from mazebot.pilot.slam.odometry_buffer import OdometryBuffer
from mazebot.robot.profile import Profile
from mazebot.robot.signals import Odometry, Scan

_REACH = 0.6  # m beyond the robot
_DOUBT = 0.04  # m that a remembered point may be out by
_RECENT_SCANS = 2
_THINNEST = 0.012  # m
_GRAIN = 0.01  # m
_UNSEEN_BEYOND = 0.04  # m; before it has looked, the robot may turn but not back up
_FENCE_EVERY = 5  # degrees
_OUT_OF_RANGE = 2.0  # m; only a wall this far can be gone from the next scan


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

    def _begin(self) -> None:
        self._filter = ScanFilter(self.robot, self._config)
        self._recent: deque[Points] = deque(maxlen=_RECENT_SCANS)  # in the odometry's frame
        self._hidden = self._behind = no_points()  # too near, and in the blind sector
        self._guessed = no_points()
        self._nearest: float | None = None  # m, in the last scan that saw anything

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
            if self._nearest is None:
                return bool(len(scan.ranges) and np.min(scan.ranges) >= scan.range_max > 0)
            return self._nearest > _OUT_OF_RANGE
        odometry = self.odometry
        returns = filtered.returns
        pose = odometry.pose_at(odometry.own_time(scan.stamp)) if odometry else Pose()
        lidar = pose.then(self.robot.lidar_mount)
        # Unsmoothed, and lone returns too: smoothing rounds off corners, and a board's end is thin.
        seen = lidar.to_world(returns.raw[returns.ranges < self.robot.swept_radius + _REACH])
        # These are guessed anew from each scan. Kept, their noise would add up to a thicker wall.
        self._guessed = lidar.to_world(filtered.gaps.points[filtered.gaps.is_wall])
        self._behind = self._out_of_view(lidar)
        self._hidden = self._too_near(filtered, lidar)
        self._recent.append(seen)
        self._nearest = float(returns.ranges[returns.supported].min(initial=np.inf))
        return True

    def _too_near(self, filtered: FilteredScan, lidar: Pose) -> Points:
        """The old points in the blind zone, where a gap in the returns could hide a board."""
        old = self._points[np.abs(self._points - lidar.position) < filtered.blind_zone + _DOUBT]
        if not len(old):
            return old
        old = thinned(old[self._filter.field_of_view.spans(np.angle(lidar.to_local(old)))], _GRAIN)
        gaps = filtered.gaps
        shadows = self._filter.shadows(filtered.increment)
        # Silence beside a near return may be the same board, running on into the blind zone.
        is_clear = filtered.returns.ranges.min(initial=np.inf) > 2 * filtered.blind_zone
        rays = np.append(filtered.returns.raw, gaps.points[gaps.is_open & is_clear])
        starts = np.sort(np.append(np.angle(rays), np.angle(np.exp(1j * shadows))))
        if not len(starts):
            return old
        widths = np.append(starts[1:], starts[0] + 2 * np.pi) - starts
        offsets = lidar.to_local(old)[:, None]
        apart = np.abs(np.angle(offsets * np.exp(-1j * (starts + widths / 2)))) - widths / 2
        is_near = apart < np.arctan2(_DOUBT, np.abs(offsets))
        return old[(is_near & (widths * np.abs(offsets) > _THINNEST)).any(axis=1)]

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
            return np.append(thinned(old, _GRAIN), lidar.to_world(reach * 1.01 * directions))
        base = lidar.then(self.robot.lidar_mount.move_to(Pose()))
        round_the_base = lidar.facing * directions * (self.robot.swept_radius + _UNSEEN_BEYOND)
        return base.position + round_the_base

    @property
    def _points(self) -> Points:
        return np.concatenate([self._hidden, *self._recent])
