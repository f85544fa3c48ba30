"""The SLAM front end: from a raw scan and odometry to a pose and a map.

One scan is much like the last, so not all get the same work. About five a second are filtered, to
show what is in the way. Only the keyframes among those are matched and added to the map. In
between, the odometry carries the pose.
"""

import math
from collections.abc import Iterable
from dataclasses import replace
from enum import Enum
from typing import NamedTuple

import numpy as np

from mazebot.core.geometry import Pose
from mazebot.core.outcome import Cause, Outcome, Verdict
from mazebot.pilot.config import PilotConfig
from mazebot.pilot.grid_layer import GridWindow
from mazebot.pilot.perception.felt_obstacles import WIDEST_EDGE
from mazebot.pilot.perception.field_of_view import FieldOfView
from mazebot.pilot.perception.registered_scan import RegisteredScan
from mazebot.pilot.perception.scan_filter import FilteredScan, ScanFilter
from mazebot.pilot.slam.correction import Correction
from mazebot.pilot.slam.mount_check import MountCheck
from mazebot.pilot.slam.occupancy_grid import WALL_CELL, OccupancyGrid
from mazebot.pilot.slam.odometry_buffer import OdometryBuffer
from mazebot.pilot.slam.scan_matcher import ScanMatcher
from mazebot.robot.hazards import Hazard, HazardKind
from mazebot.robot.profile import Profile
from mazebot.robot.signals import STOP, Command, Odometry, Scan

LONGEST_STEP = 0.5  # s that one scan counts for, after a gap

_FIRST_LOOK = 3  # scans, so that a sector without returns has become open floor on the map
_FILTER_EVERY = 0.17  # s
_KEYFRAME_EVERY = 0.35  # s
_KEYFRAME_MOVE = 0.075  # m
_KEYFRAME_TURN = 0.5  # rad
_LATE_ODOMETRY = 0.15  # s since the last reading
_UNNOTICED_MOVE = 0.04  # m that no working odometry misses
_UNNOTICED_TURN = 0.15  # rad, likewise
_UNCHANGED = 1e-9  # m and rad between two readings of the odometry that are the same
_WHEELS_TURNED = 0.01  # m
_CARRIED = 0.1  # m that the robot has moved without its wheels
_SKID_TIME = 0.8  # s after the wheels have stopped, in which such a move is a skid
_DRIFT_TIME = 1.0  # s for each measurement of the gyro's drift
_MOST_DRIFT = 0.006  # rad/s; nobody turns a robot so slowly
_PLAIN_DOUBT = 0.1  # m; the robot itself hides a smaller one
_POSE_ERROR = 0.02  # m


class _BothPoses(NamedTuple):
    """The robot's pose at one moment, by the odometry and by the scans."""

    wheels: Pose
    pose: Pose


class SensorTrouble(Enum):
    """A reason why the robot cannot drive by this scan, in words for the user."""

    STARTING_UP = "no odometry has come yet"
    LOOKING = "taking a first look"
    NO_ODOMETRY = "the odometry has stopped coming"
    FROZEN = "the odometry is frozen: the scans change and it does not"
    BLIND = "the lidar sees nothing: it is covered or broken, or no wall is within its range"
    LOST = "it is lost: the scans do not fit its map; if it was moved, start it again or reset it"
    LIFTED = "it was picked up; put it down in the maze, and start it again or reset it"

    @property
    def reason(self) -> str:
        return self.value

    @property
    def fault(self) -> Verdict:
        """The verdict, if it lasts longer than the pilot's patience."""
        cause = Cause.LOST if self is SensorTrouble.LOST else Cause.SENSOR_FAILED
        return Verdict(Outcome.FAULT, cause, self.reason)

    def patience(self, config: PilotConfig) -> float:
        """The seconds until it is a fault."""
        if self in (SensorTrouble.STARTING_UP, SensorTrouble.LOOKING, SensorTrouble.LIFTED):
            return math.inf
        return config.lost_patience if self is SensorTrouble.LOST else config.sensor_patience


class Frontend:
    """The SLAM front end. It places each scan on the map, and watches for sensors that fail."""

    def __init__(self, robot: Profile, config: PilotConfig) -> None:
        self.trouble: SensorTrouble | None = None  # with the last scan
        self.last_scan: RegisteredScan | None = None  # the last that was placed on the map
        self.filtered: FilteredScan | None = None  # the last that was not blind
        self.correction: Correction | None = None  # of the map, by the last scan
        self.doubt_ring: tuple[complex, ...] = ()  # at the last keyframe, if it is worth showing
        self._config = config
        self.grid = OccupancyGrid()
        self.odometry = OdometryBuffer()
        self.mount = MountCheck(robot, self.odometry)
        self._filter = ScanFilter(robot, config)
        self.scan_matcher = ScanMatcher(self.odometry, robot.lidar_mount)
        self._underfoot = float(-robot.distance_to(np.array([0j]))[0]) - _POSE_ERROR  # m
        self._scans_to_go = _FIRST_LOOK
        self._odometry_age = 0.0  # s
        self._since_filtered = 0.0  # s
        self._since_keyframe = 0.0  # s
        self._keyframe = Pose()
        self.is_eager = True  # every scan is a keyframe
        self._scans_lead = math.inf  # s by which their stamps are ahead of the odometry's
        self._standing: _BothPoses | None = None  # when the odometry last changed at all
        self._parked = _BothPoses(Pose(), Pose())  # when the wheels last turned
        self._rolled_at = -math.inf  # s, the same moment
        self._was_driven = False  # since the odometry last changed
        self._has_live_odometry = False  # it had changed by the last keyframe
        self._is_frozen = False
        self._waiting_since: Odometry | None = None

    def update(
        self, scan: Scan, odometry: Iterable[Odometry], seconds: float, command: Command
    ) -> None:
        """Localise and map. If the scan cannot be used, `trouble` says why.

        `seconds` have passed since the last scan, in which the wheels were given `command`.
        """
        self.correction = None
        is_fresh = self.odometry.record(odometry)
        self._odometry_age = 0.0 if is_fresh else self._odometry_age + seconds
        self._since_filtered += seconds
        self._since_keyframe += seconds
        self._filter.empty_scans.command = command
        if self.trouble is SensorTrouble.LIFTED:
            return  # it may now stand anywhere, even where the scans fit
        if not self.odometry:
            self.trouble = SensorTrouble.STARTING_UP
        elif self._is_odometry_stale(scan.stamp) or self.odometry.is_resuming:
            self.trouble = SensorTrouble.NO_ODOMETRY
        elif self.trouble or self.is_eager or self._since_filtered > _FILTER_EVERY:
            self.trouble = self._take(scan, is_fresh, command != STOP)

    def feel(self, hazard: Hazard) -> bool:
        """Put what the base has felt on the map, and return whether it is new there."""
        if hazard.kind is HazardKind.LIFT:
            self.trouble = SensorTrouble.LIFTED
        elif self.trouble is SensorTrouble.LIFTED:
            return False
        self._filter.empty_scans.end_search()
        pose = self.pose.then(self.odometry.move_back_to(hazard.stamp))
        walls = self.grid.visible_wall_points(GridWindow.around(pose.position, WIDEST_EDGE))
        return self.grid.felt.feel(hazard, self.robot, pose, walls)

    def _take(self, scan: Scan, has_odometry: bool, is_driven: bool) -> SensorTrouble | None:
        self._since_filtered = 0.0
        filtered = self._filtered(scan)
        if not self.is_lidar_proved:
            self._time_the_drift()
        if filtered is None:
            return SensorTrouble.BLIND
        if not self._needs_keyframe():
            self.last_scan = self.scan_matcher.place(filtered)
            return None
        registered = self.scan_matcher.match(filtered)
        if self.scan_matcher.correction:
            self._bend(self.scan_matcher.correction)
        if has_odometry and self._has_frozen(registered is None, is_driven):
            return SensorTrouble.FROZEN
        if registered is None:
            return SensorTrouble.LOST
        self._add_keyframe(registered)
        return SensorTrouble.LOOKING if self._scans_to_go > 0 else None

    def _add_keyframe(self, registered: RegisteredScan) -> None:
        grid = self.grid
        self.last_scan = registered
        grid.doubt = self.scan_matcher.filter.doubt
        grid.local_doubt = self.scan_matcher.filter.local_doubt
        grid.far_map.add_faces(self.scan_matcher.learn(), registered.lidar)
        grid.add(registered, min(self._since_keyframe, LONGEST_STEP), self._node)
        grid.clear_footprint(self.pose.position, self._underfoot)
        is_shown = grid.doubt.metres > _PLAIN_DOUBT
        self.doubt_ring = tuple(self.pose.position + grid.doubt.rim) if is_shown else ()
        self._keyframe = self.pose
        self._since_keyframe = 0.0
        self._scans_to_go -= 1

    def _time_the_drift(self) -> None:
        """Measure the gyro's drift while the robot waits. On open floor no wall will show it."""
        now = self.odometry.latest
        self._waiting_since = self._waiting_since or now
        then = self._waiting_since
        seconds = now.stamp - then.stamp
        if seconds < _DRIFT_TIME:
            return
        move = then.pose.move_to(now.pose)
        if abs(move.position) < _WHEELS_TURNED and abs(move.yaw) < _MOST_DRIFT * seconds:
            self.scan_matcher.filter.learn_drift(move.yaw, seconds)
        self._waiting_since = now

    def _needs_keyframe(self) -> bool:
        if self.is_eager or self.trouble or self._scans_to_go > 0:
            return True
        if self._odometry_age > _LATE_ODOMETRY:
            return False  # the sweep could not be deskewed, and would bend the map
        move = self._keyframe.move_to(self.pose)
        has_moved = abs(move.position) > _KEYFRAME_MOVE or abs(move.yaw) > _KEYFRAME_TURN
        return has_moved or self._since_keyframe > _KEYFRAME_EVERY

    @property
    def is_at_keyframe(self) -> bool:
        return not self._since_keyframe

    @property
    def pose(self) -> Pose:
        return self.scan_matcher.pose

    def move_onto(self, move: Pose, earlier: "Frontend | None") -> None:
        """Change to a known map's frame. Given the front end that made that map, go on with it."""
        self.scan_matcher.move_onto(move, earlier.scan_matcher if earlier else None)
        self._note_jump()
        if earlier:
            self.grid.felt.move(move.to_world)
            earlier.grid.felt.things += self.grid.felt.things
            self.grid = earlier.grid
        else:
            self.grid.move(move)
        scan = self.last_scan
        if scan:
            self.last_scan = replace(
                scan, lidar=move.to_world(scan.lidar), ends=move.to_world(scan.ends)
            )
            self.grid.add(self.last_scan, 0.0, self._node)

    def _bend(self, correction: Correction) -> None:
        """Follow a closed loop, unless it moves nothing by as much as a cell."""
        if correction.largest > WALL_CELL:
            self.correction = correction
            self.grid.bend(correction)
            self._note_jump()

    @property
    def _node(self) -> int:
        return self.scan_matcher.back_end.graph.current

    def _note_jump(self) -> None:
        """The pose has changed, and the robot has not moved."""
        self._filter.floor.watch_anew()
        self._standing = None
        self._parked = _BothPoses(self.odometry.latest.pose, self.pose)

    @property
    def robot(self) -> Profile:
        """The profile, with the lidar's mount as it has been found to be."""
        return self.mount.robot

    @property
    def is_lidar_proved(self) -> bool:
        """Whether the lidar has ever seen anything."""
        return self._filter.empty_scans.is_lidar_proved

    @property
    def field_of_view(self) -> FieldOfView:
        return self._filter.field_of_view

    def _filtered(self, scan: Scan) -> FilteredScan | None:
        """Filter the scan. If that shows the mount to be wrong, begin the map again."""
        wheels = self.odometry.latest.pose
        filtered = self._filter.filter(scan, wheels, self.pose, seeks_floor=self._needs_keyframe())
        if filtered and self.mount.see(filtered):
            self.grid.clear()
            self._filter = ScanFilter(self.robot, self._config)
            self._scans_to_go = _FIRST_LOOK
            pose = wheels.then(Pose(yaw=self.mount.turn_error))
            self.scan_matcher = ScanMatcher(self.odometry, self.robot.lidar_mount, pose)
            self._standing = None
            filtered = self._filter.filter(scan, wheels, self.pose)
        self.filtered = filtered or self.filtered
        return filtered

    @property
    def is_displaced(self) -> bool:
        """Whether the pose is in doubt: the last scan did not fit, or the robot was carried."""
        return self.trouble in (SensorTrouble.LOST, SensorTrouble.LIFTED) or self.is_carried()

    def is_carried(self) -> bool:
        """Whether the robot has moved while its wheels stood still and its gyro worked."""
        if not self.odometry:
            return False
        reported = self.odometry.latest.pose
        pose = self.scan_matcher.pose
        if abs(reported.position - self._parked.wheels.position) > _WHEELS_TURNED:
            self._parked = _BothPoses(reported, pose)
            self._rolled_at = self.odometry.latest.stamp
        if 0 <= self.odometry.latest.stamp - self._rolled_at < _SKID_TIME:
            self._parked = self._parked._replace(pose=pose)
        has_moved = abs(pose.position - self._parked.pose.position) > _CARRIED
        return has_moved and self._has_live_odometry

    def _is_odometry_stale(self, stamp: float) -> bool:
        """Whether the newest odometry is too old for a scan with that stamp."""
        lead_before = self._scans_lead
        self._scans_lead = stamp - self.odometry.latest.stamp
        # After a gap in both sensors, the first scan may come before the first odometry.
        fallen_behind = self._scans_lead - lead_before
        return max(self._odometry_age, fallen_behind) > self._config.odometry_timeout

    def _has_frozen(self, is_lost: bool, is_driven: bool) -> bool:
        """Whether the odometry stands still while the robot drives. A carried one is not driven."""
        reported = self.odometry.latest.pose
        pose = self.scan_matcher.pose
        standing = self._standing
        self._has_live_odometry = not standing or reported.gap_to(standing.wheels) >= _UNCHANGED
        if standing is None or self._has_live_odometry:
            self._standing = _BothPoses(reported, pose)
            self._is_frozen = False
            self._was_driven = is_driven
            return False
        if is_driven:
            self._was_driven = True
        move = standing.pose.move_to(pose)
        has_moved = abs(move.position) > _UNNOTICED_MOVE or abs(move.yaw) > _UNNOTICED_TURN
        if (self._was_driven and has_moved) or (is_driven and is_lost):
            self._is_frozen = True
        return self._is_frozen
