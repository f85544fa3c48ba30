"""From raw readings to a place on the map, or the reason why there is none."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from mazebot.geometry import Pose
from mazebot.pilot.perception.registered_scan import RegisteredScan
from mazebot.pilot.perception.scan_filter import filter_scan
from mazebot.pilot.slam.occupancy_grid import OccupancyGrid
from mazebot.pilot.slam.odometry_buffer import OdometryBuffer
from mazebot.pilot.slam.scan_matcher import ScanMatcher
from mazebot.robot.profile import Profile
from mazebot.robot.signals import Odometry, Scan

_FIRST_LOOK = 3  # scans before it moves without a chart, so that silence has become open floor
_STALE_ODOMETRY = 0.5  # s
_UNNOTICED_MOVE, _UNNOTICED_TURN = 0.04, 0.15  # m and rad that no working odometry misses
_WHEELS_TURNED, _CARRIED = 0.01, 0.1  # m


class SensorTrouble(NamedTuple):
    reason: str
    patience: float  # s until it is a fault


STARTING_UP = SensorTrouble("no odometry has come yet", math.inf)
LOOKING = SensorTrouble("taking a first look", math.inf)
NO_ODOMETRY = SensorTrouble("the odometry has stopped coming", 30.0)
FROZEN = SensorTrouble("the odometry is frozen: the scans change and it does not", 30.0)
BLIND = SensorTrouble("the lidar sees nothing", 30.0)
# Long enough for someone to walk past. Carried about for longer, it might fit a wrong place.
LOST = SensorTrouble("it is lost: the scans do not fit its map; if it was moved, reset it", 4.0)


class Frontend:
    def __init__(self, robot: Profile, grid: OccupancyGrid, *, has_prior_map: bool) -> None:
        self._robot = robot
        self._grid = grid
        self._odometry = OdometryBuffer()
        self.scan_matcher = ScanMatcher(self._odometry, robot.lidar_mount)
        self._scans_to_go = 1 if has_prior_map else _FIRST_LOOK
        self._odometry_age = 0.0
        self._scans_lead = math.inf  # s of their stamps over the odometry's
        # The odometry and the pose: when the first last changed, and when the wheels last turned.
        self._standing: tuple[Pose, Pose] | None = None
        self._parked = Pose(), Pose()
        self._was_driven = self._is_frozen = False

    def update(
        self, scan: Scan, odometry: Iterable[Odometry], seconds: float, *, is_driven: bool
    ) -> RegisteredScan | SensorTrouble:
        """Clean, localise and map. `seconds` have passed since the last scan."""
        is_fresh = self._odometry.record(odometry)
        self._odometry_age = 0.0 if is_fresh else self._odometry_age + seconds
        if not self._odometry:
            return STARTING_UP
        # After a gap in both, the first scan may come before the first odometry.
        lead, self._scans_lead = self._scans_lead, scan.stamp - self._odometry.latest.stamp
        if max(self._odometry_age, self._scans_lead - lead) > _STALE_ODOMETRY:
            return NO_ODOMETRY
        filtered = filter_scan(scan, self._robot)
        if filtered is None:
            return BLIND
        registered = self.scan_matcher.match(filtered)
        if is_fresh and self._has_frozen(registered is None, is_driven):
            return FROZEN
        if registered is None:
            return LOST
        self._grid.add(registered, seconds)
        self._scans_to_go -= 1
        return LOOKING if self._scans_to_go > 0 else registered

    def is_carried(self) -> bool:
        """Whether it has moved while its wheels stood still and its gyro worked."""
        if not self._odometry:
            return False
        reported, pose = self._odometry.latest.pose, self.scan_matcher.pose
        if abs(reported.position - self._parked[0].position) > _WHEELS_TURNED:
            self._parked = reported, pose
        has_moved = abs(pose.position - self._parked[1].position) > _CARRIED
        return has_moved and self._standing is not None and self._standing[1] == pose

    def _has_frozen(self, is_lost: bool, is_driven: bool) -> bool:
        """A robot that moves without being driven has been picked up, which is another matter."""
        reported, pose = self._odometry.latest.pose, self.scan_matcher.pose
        if self._standing is None or not _is_same(reported, self._standing[0]):
            self._standing, self._is_frozen, self._was_driven = (reported, pose), False, is_driven
            return False
        self._was_driven |= is_driven
        move = self._standing[1].move_to(pose)
        has_moved = abs(move.position) > _UNNOTICED_MOVE or abs(move.yaw) > _UNNOTICED_TURN
        self._is_frozen |= self._was_driven and (has_moved or (is_lost and is_driven))
        return self._is_frozen


def _is_same(one: Pose, other: Pose) -> bool:
    return one.gap_to(other) < 1e-9
