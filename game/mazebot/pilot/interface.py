"""What every pilot answers: the lidar pilot, the sonar pilot, and a user's own `drive`."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

from mazebot.core.finish import Finish
from mazebot.core.geometry import Points, Pose, no_points
from mazebot.core.opening import Opening
from mazebot.core.outcome import Verdict
from mazebot.pilot.exploration.strategy import Notes
from mazebot.pilot.slam.frontend import SensorTrouble
from mazebot.pilot.slam.occupancy_grid import OccupancyGrid
from mazebot.robot.events import EventCause, EventLog
from mazebot.robot.hazards import Hazard
from mazebot.robot.mission import Mission
from mazebot.robot.signals import STOP, Command, Driver, Odometry, Scan
from mazebot.robot.status import Phase, Status


class AnyPilot(ABC):
    """Software that turns sensor readings into wheel commands.

    The defaults are those of a pilot that has no map. It ignores the news that only a map can use.
    """

    makes_claims = True  # it says when it is out; otherwise a referee must end its run
    avoids_walls = False  # it promises to touch no wall that a lidar shows

    def __init__(self) -> None:
        self.status = Status(Phase.WAITING, "no scan yet")
        self.verdict: Verdict | None = None
        self.path: Points = no_points()  # that it is about to drive
        self.start = Pose()  # where it began; elsewhere only if it was put down on a prior map
        self.log = EventLog()

    @abstractmethod
    def step(self, scan: Scan, odometry: Iterable[Odometry], driver: Driver) -> Command:
        """Answer one scan. `odometry` is every reading since the last step."""

    @property
    @abstractmethod
    def pose(self) -> Pose:
        """Where it believes that the robot is."""

    @property
    def notes(self) -> Notes:
        """Its algorithm's state, for people to watch."""
        return Notes(self.status.reason)

    @property
    def map(self) -> OccupancyGrid | None:
        return None

    @property
    def finish_on_map(self) -> Finish:
        """The finish in the frame of `map`. It is empty while the pilot cannot place it there."""
        return Finish()

    @property
    def entrance(self) -> Opening | None:
        """The opening that it believes to be the maze's entrance, in the frame of `map`."""
        return None

    @property
    def recoveries(self) -> int:
        """How often it has stepped in, where the algorithm's rule did not get the robot on."""
        return self.log.counts[EventCause.RECOVERY]

    @property
    def sensor_trouble(self) -> SensorTrouble | None:
        """Why it could not use the last scan."""
        return None

    def step_in_shadow(self, scan: Scan, odometry: Iterable[Odometry], driver: Driver) -> Command:
        """Say what it would do, while someone else drives, as in a recording."""
        return self.step(scan, odometry, driver)

    def scans_stopped(self) -> Command:
        """Answer a time-out: no scan has come for `PilotConfig.scan_timeout`."""
        if not self.verdict:
            self.status = Status(Phase.WAITING, "the scans have stopped")
        return STOP

    def change_mission(self, mission: Mission) -> None:  # noqa: B027
        """Take a new finish or new limits, in the middle of a run."""

    def feel(self, hazards: Iterable[Hazard]) -> None:  # noqa: B027
        """Take the bumps, edges and lifts that the base has felt."""

    def put_down(self) -> None:  # noqa: B027
        """Go on after being carried."""

    def take_hint(self, pose: Pose) -> None:  # noqa: B027
        """Note roughly where on its map the robot is."""
