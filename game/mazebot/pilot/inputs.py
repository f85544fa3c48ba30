"""All that a pilot is given: a briefing at the start, and then one control cycle after another."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol, cast

from mazebot.algorithms.engine.algorithm import Algorithm
from mazebot.algorithms.registry import robot_algorithm_named
from mazebot.algorithms.user.records import ByVelocity
from mazebot.core.errors import BadInputError
from mazebot.core.geometry import Pose
from mazebot.core.outcome import Verdict
from mazebot.pilot.config import DEFAULT_CONFIG, PilotConfig
from mazebot.pilot.interface import AnyPilot
from mazebot.pilot.pilot import Pilot
from mazebot.pilot.planning.prior_map import PriorMap
from mazebot.pilot.sonar.pilot import NOT_OVER_ROS, SonarPilot, hand_of
from mazebot.pilot.user_pilot import MappingUserPilot, UserPilot
from mazebot.robot.events import EventCause
from mazebot.robot.hazards import Hazard
from mazebot.robot.holds import Hold
from mazebot.robot.mission import Mission
from mazebot.robot.node_status import RefereeStatus
from mazebot.robot.profile import Profile
from mazebot.robot.signals import Command, Driver, Odometry, Scan
from mazebot.robot.status import Status


@dataclass(frozen=True, eq=False)
class Briefing:
    """Everything that a pilot is told before its run. A bag stores it as its settings."""

    algorithm: str
    robot: Profile
    mission: Mission
    seed: int = 0
    prior_map: PriorMap | None = None  # for a planner
    has_sonar: bool = False
    in_shadow: bool = False  # for a recording of a robot that someone else drove
    config: PilotConfig = DEFAULT_CONFIG

    def require_lidar(self) -> None:
        if self.has_sonar:
            raise BadInputError(NOT_OVER_ROS)

    def pilot(self, algorithm: Algorithm | None = None) -> AnyPilot:
        """Make the pilot. Give the algorithm's record if it is at hand, or if it has no name."""
        algorithm = algorithm or robot_algorithm_named(self.algorithm)
        if self.has_sonar:
            return SonarPilot(hand_of(algorithm), self.robot, self.mission)
        if algorithm.commands_wheels:
            return self._user_pilot(algorithm)
        return self._lidar_pilot(algorithm)

    def mapping_pilot(self) -> Pilot:
        """The pilot for a ROS node, which shows a map whatever the algorithm is."""
        self.require_lidar()
        algorithm = robot_algorithm_named(self.algorithm)
        if algorithm.commands_wheels:
            return MappingUserPilot(self._user_pilot(algorithm), self.robot, self.config)
        return self._lidar_pilot(algorithm)

    def _user_pilot(self, algorithm: Algorithm) -> UserPilot:
        return UserPilot(cast(ByVelocity, algorithm).file, self.robot, self.mission, self.seed)

    def _lidar_pilot(self, algorithm: Algorithm) -> Pilot:
        if algorithm.needs_map and self.prior_map is None:
            raise BadInputError(f"{self.algorithm} is a planner, and there is no map to give it")
        return Pilot(algorithm, self.robot, self.mission, self.seed, self.prior_map, self.config)


class ControlCycle(NamedTuple):
    """The inputs of one step of a pilot, with its command and status once those are known."""

    time: float  # s, on the clock of whoever recorded it
    scan: Scan | None  # None: the scans have stopped
    odometry: Sequence[Odometry] = ()
    driver: Driver = Driver.SOLVER
    command: Command | None = None
    status: Status | None = None
    mission: Mission | None = None  # a new one, from this step on
    was_put_down: bool = False  # the robot was carried, and is now told to go on
    hint: Pose | None = None  # roughly where on its map the robot is
    hazards: Sequence[Hazard] = ()  # that the base has felt since the last scan

    # These are for people, and have no part in any command.
    hold: Hold | None = None  # of the guard, since the last scan
    ruling: Verdict | None = None  # only from a bag: a referee ended the run after this cycle

    def taken_by(self, pilot: AnyPilot, *, in_shadow: bool = False) -> "ControlCycle":
        """Give the inputs to the pilot, and return the cycle with its answer."""
        if self.mission:
            pilot.change_mission(self.mission)
        if self.was_put_down:
            pilot.put_down()
        if self.hint:
            pilot.take_hint(self.hint)
        pilot.feel(self.hazards)

        if self.scan is None:
            command = pilot.scans_stopped()
        elif in_shadow:
            command = pilot.step_in_shadow(self.scan, self.odometry, self.driver)
        else:
            command = pilot.step(self.scan, self.odometry, self.driver)
        if self.scan is not None:
            pilot.log.advance(self.scan.stamp, pilot.pose.position)
        if self.hold:
            pilot.log.add_lasting(EventCause.HOLD, f"the guard holds it back: {self.hold.reason}")
        return self._replace(command=command, status=pilot.status)


class Log(Protocol):
    """Somewhere to record a pilot's briefing and its control cycles, such as a bag."""

    def begin(self, briefing: Briefing | Profile) -> None:
        """Start a new pilot's run. With only a profile, the commands do not come from a pilot."""

    def write(self, cycle: ControlCycle, /) -> None: ...

    def write_ruling(self, ruling: RefereeStatus) -> None:
        """Record how a referee has ended the run, which the pilot may believe to be otherwise."""

    def close(self) -> None: ...
