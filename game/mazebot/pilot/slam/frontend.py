"""From raw readings to a place on the map, or the reason why there is none."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from mazebot.geometry import Pose
from mazebot.pilot.perception.registered_scan import Sighting
from mazebot.pilot.perception.scan_filter import clean
from mazebot.pilot.slam.occupancy_grid import OccupancyMap
from mazebot.pilot.slam.odometry_buffer import Odometer
from mazebot.pilot.slam.scan_matcher import Localiser
from mazebot.robot.profile import Profile
from mazebot.robot.signals import Odometry, Scan

_FIRST_LOOK = 3  # scans before it moves without a chart, so that silence has become open floor
_STALE_ODOMETRY = 0.5  # s
_UNNOTICED_MOVE, _UNNOTICED_TURN = 0.04, 0.15  # m and rad that no working odometry misses
_WHEELS_TURNED, _CARRIED = 0.01, 0.1  # m


class Trouble(NamedTuple):
    reason: str
    patience: float  # s until it is a fault


STARTING_UP = Trouble("no odometry has come yet", math.inf)
LOOKING = Trouble("taking a first look", math.inf)
NO_ODOMETRY = Trouble("the odometry has stopped coming", 30.0)
FROZEN = Trouble("the odometry is frozen: the scans change and it does not", 30.0)
BLIND = Trouble("the lidar sees nothing", 30.0)
# Long enough for someone to walk past. Carried about for longer, it might fit a wrong place.
LOST = Trouble("it is lost: the scans do not fit its map; if it was moved, reset it", 4.0)


class Senses:
    def __init__(self, robot: Profile, world: OccupancyMap, *, has_chart: bool) -> None:
        self._robot = robot
        self._world = world
        self._odometer = Odometer()
        self.localiser = Localiser(self._odometer, robot.lidar_mount)
        self._scans_to_go = 1 if has_chart else _FIRST_LOOK
        self._odometry_age = 0.0
        self._scans_lead = math.inf  # s of their stamps over the odometry's
        # The odometry and the pose: when the first last changed, and when the wheels last turned.
        self._standing: tuple[Pose, Pose] | None = None
        self._parked = Pose(), Pose()
        self._was_driven = self._is_frozen = False

    def take_in(
        self, scan: Scan, odometry: Iterable[Odometry], seconds: float, *, is_driven: bool
    ) -> Sighting | Trouble:
        """Clean, localise and map. `seconds` have passed since the last scan."""
        is_fresh = self._odometer.record(odometry)
        self._odometry_age = 0.0 if is_fresh else self._odometry_age + seconds
        if not self._odometer:
            return STARTING_UP
        # After a gap in both, the first scan may come before the first odometry.
        lead, self._scans_lead = self._scans_lead, scan.stamp - self._odometer.latest.stamp
        if max(self._odometry_age, self._scans_lead - lead) > _STALE_ODOMETRY:
            return NO_ODOMETRY
        sweep = clean(scan, self._robot)
        if sweep is None:
            return BLIND
        sighting = self.localiser.locate(sweep)
        if is_fresh and self._has_frozen(sighting is None, is_driven):
            return FROZEN
        if sighting is None:
            return LOST
        self._world.add(sighting, seconds)
        self._scans_to_go -= 1
        return LOOKING if self._scans_to_go > 0 else sighting

    def is_carried(self) -> bool:
        """Whether it has moved while its wheels stood still and its gyro worked."""
        if not self._odometer:
            return False
        reported, pose = self._odometer.latest.pose, self.localiser.pose
        if abs(reported.position - self._parked[0].position) > _WHEELS_TURNED:
            self._parked = reported, pose
        has_moved = abs(pose.position - self._parked[1].position) > _CARRIED
        return has_moved and self._standing is not None and self._standing[1] == pose

    def _has_frozen(self, is_lost: bool, is_driven: bool) -> bool:
        """A robot that moves without being driven has been picked up, which is another matter."""
        reported, pose = self._odometer.latest.pose, self.localiser.pose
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
