"""Let a user's `drive(scan, odom)` command the wheels."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from mazebot.algorithms.registry import DEFAULT_ALGORITHM, robot_algorithm_named
from mazebot.algorithms.user.loading import UserCodeError, UserFile
from mazebot.algorithms.user.sandbox import function_of
from mazebot.algorithms.user.tracing import in_brief
from mazebot.core.geometry import Floats, Pose, wrap
from mazebot.pilot.config import PilotConfig
from mazebot.pilot.exploration.strategy import Notes
from mazebot.pilot.interface import AnyPilot
from mazebot.pilot.pilot import Pilot
from mazebot.pilot.slam.frontend import LONGEST_STEP, SensorTrouble
from mazebot.pilot.slam.odometry_buffer import OdometryBuffer
from mazebot.robot.hazards import Hazard
from mazebot.robot.mission import Mission
from mazebot.robot.profile import Profile
from mazebot.robot.signals import STOP, Command, Driver, Odometry, Scan
from mazebot.robot.status import Phase, Status


class UserScan(NamedTuple):
    """A scan as the user's function sees it, whatever the lidar and however it is mounted."""

    ranges: Floats  # m from the lidar; infinite where a beam has no valid return
    angles: Floats  # rad to the left of ahead, rising from -pi to pi
    time: float  # s for which it has driven

    @classmethod
    def of(cls, scan: Scan, robot: Profile, time: float) -> "UserScan":
        scan = scan.mirrored() if robot.lidar_is_upside_down else scan
        angles = math.pi - (math.pi - scan.angles - robot.lidar_mount.yaw) % math.tau
        order = angles.argsort(kind="stable")
        ranges = np.asarray(scan.ranges, float)[order]
        is_valid = (ranges > 0) & (ranges >= scan.range_min) & (ranges <= scan.range_max)
        return cls(np.where(is_valid, ranges, np.inf), angles[order], time)


class UserOdometry(NamedTuple):
    """The odometry from the start: metres ahead and to the left, and radians from -pi to pi."""

    x: float
    y: float
    yaw: float


class UserPilot(AnyPilot):
    """A pilot that only asks the user's function. It never claims to be out: a referee says so."""

    makes_claims = False

    def __init__(self, file: UserFile, robot: Profile, mission: Mission, seed: int) -> None:
        super().__init__()
        self.mission = mission
        self._robot = robot
        self._function = function_of(file, seed)
        self._odometry = OdometryBuffer()
        self._time = 0.0  # s for which it has driven
        self._last_stamp = math.inf

    @property
    def pose(self) -> Pose:
        return self._odometry.latest.pose if self._odometry else Pose()

    def step(self, scan: Scan, odometry: Iterable[Odometry], driver: Driver) -> Command:
        self._odometry.record(odometry)
        seconds = scan.stamp - self._last_stamp
        self._last_stamp = scan.stamp
        if self.verdict:
            return STOP
        if driver is not Driver.SOLVER:
            why = "a player is driving" if driver is Driver.PLAYER else "paused"
            self.status = Status(Phase.PAUSED, why)
            return STOP
        if not self._odometry:
            self.status = Status(Phase.WAITING, SensorTrouble.STARTING_UP.reason)
            return STOP
        self._time += min(max(seconds, 0.0), LONGEST_STEP)
        self.status = Status(Phase.RUNNING, f"driven by {self._function.file.name}")
        try:
            self.verdict = self.mission.limit_reached(self._time, self.pose.position)
            command = STOP if self.verdict else self._ask(scan)
        except UserCodeError as error:
            command = STOP
            self.verdict = error.verdict
        if self.verdict:
            self.status = Status.of(self.verdict)
        return self._robot.within_limits(command, self.mission.max_speed)

    def change_mission(self, mission: Mission) -> None:
        self.mission = mission

    def _ask(self, scan: Scan) -> Command:
        x, y, yaw = self.pose
        odometry = UserOdometry(float(x), float(y), float(wrap(yaw)))
        answer = self._function(UserScan.of(scan, self._robot, self._time), odometry)
        if answer is None and self._function.forgot_to_return:
            raise self._function.file.no_return
        try:
            speed, turn_rate = answer
            if math.isfinite(speed) and math.isfinite(turn_rate):
                return Command(float(speed), float(turn_rate))
        except (TypeError, ValueError, OverflowError):
            pass
        raise UserCodeError(
            f"{self._function.file.name} returned {in_brief(answer)}, "
            "not two finite numbers (speed, turn_rate)"
        )


class MappingUserPilot(Pilot):
    """A `UserPilot` that also maps, for people to watch. The map has no part in its commands."""

    makes_claims = False
    avoids_walls = False

    def __init__(self, user: UserPilot, robot: Profile, config: PilotConfig) -> None:
        super().__init__(
            robot_algorithm_named(DEFAULT_ALGORITHM), robot, user.mission, config=config
        )
        self._user = user

    def step(
        self, scan: Scan, odometry: Iterable[Odometry], driver: Driver = Driver.SOLVER
    ) -> Command:
        readings = list(odometry)
        self.slam.update(scan, readings, self._seconds_until(scan.stamp), self._control.command)
        self.slam.is_eager = False
        command = self._control.send(self._user.step(scan, readings, driver))
        self.status = self._user.status
        self.verdict = self._user.verdict
        return command

    @property
    def notes(self) -> Notes:
        return self._user.notes

    @property
    def is_lost(self) -> bool:
        return False

    def feel(self, hazards: Iterable[Hazard]) -> None:
        """The guard keeps a user's function off what the base has felt."""

    def change_mission(self, mission: Mission) -> None:
        super().change_mission(mission)
        self._user.change_mission(mission)
