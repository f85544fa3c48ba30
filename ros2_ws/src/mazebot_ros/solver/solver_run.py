"""The solver's state for one run: from waiting at the start, through driving, to the outcome."""

from collections.abc import Sequence

from mazebot.briefing.map_files import RunMap
from mazebot.core.geometry import Pose
from mazebot.core.outcome import Outcome
from mazebot.pilot.control.guard import Guard
from mazebot.pilot.inputs import Briefing, ControlCycle
from mazebot.pilot.pilot import Pilot
from mazebot.pilot.slam.occupancy_grid import WALL
from mazebot.pilot.user_pilot import MappingUserPilot, UserPilot
from mazebot.robot.hazards import Hazard
from mazebot.robot.signals import Driver, Odometry, Scan

_NUDGED = 0.05  # m and rad; a waiting robot that moves farther has been carried
_SETTLING = 1.0  # s after the first scan, in which a move does not count


class SolverRun:
    """A pilot and the times of its run. Its frame begins where the robot stands."""

    def __init__(self, number: int, briefing: Briefing) -> None:
        briefing.require_lidar()
        pilot = briefing.pilot()
        self.guard: Guard | None = None  # for a user's `drive`, where there is no other
        if isinstance(pilot, UserPilot):
            pilot = MappingUserPilot(pilot, briefing.robot, briefing.config)
            self.guard = Guard(briefing.robot, config=briefing.config)
        assert isinstance(pilot, Pilot)
        self.number = number
        self.briefing = briefing
        self.pilot = pilot
        self.mission = self._pilots_mission = briefing.mission
        self.was_steered = False  # by a player
        self.is_finish_marked = False  # in this attempt's frame
        self.is_put_down = False  # after being carried; the pilot is told with the next step
        self.stamp = 0.0  # of the last scan; this and the times below are on the scans' clock
        self._origin: float | None = None
        self._began: float | None = None
        self._ended: float | None = None
        self._last_placed = 0.0
        self._last_map: RunMap | None = None

    @property
    def has_begun(self) -> bool:
        return self._began is not None

    @property
    def is_under_way(self) -> bool:
        return self.has_begun and not self.pilot.verdict

    @property
    def was_carried(self) -> bool:
        """Whether someone has moved the robot by hand, so that its frame is no longer valid."""
        if self._origin is None:
            return False
        if self.was_steered:
            return self.stamp - self._last_placed > self.briefing.config.lost_patience
        has_moved = self.pilot.slam.is_displaced or max(map(abs, self.pilot.pose)) > _NUDGED
        return has_moved and self.stamp - self._origin > _SETTLING

    @property
    def times(self) -> dict[str, str]:
        """The run's times that are known so far, as values for the status message."""
        taken = None if self._began is None or self._ended is None else self._ended - self._began
        times = {"origin": self._origin, "began": self._began, "time": taken}
        return {name: f"{time:.2f}" for name, time in times.items() if time is not None}

    def is_briefed_by(self, briefing: Briefing) -> bool:
        """Whether the pilot already has this briefing's algorithm, seed, configuration and map.

        The mission is not compared, because a pilot can be given a new one at any time.
        """
        own = self.briefing
        is_alike = (own.algorithm, own.seed) == (briefing.algorithm, briefing.seed)
        return is_alike and own.config == briefing.config and own.prior_map is briefing.prior_map

    def take(
        self,
        time: float,
        scan: Scan | None,
        odometry: Sequence[Odometry],
        driver: Driver,
        hint: Pose | None,
        hazards: Sequence[Hazard],
    ) -> ControlCycle:
        """Give the pilot one step, update the run's times, and return the step with its command."""
        pilot = self.pilot
        new_mission = None if self.mission == self._pilots_mission else self.mission
        step = ControlCycle(
            time, scan, odometry, driver, mission=new_mission, hint=hint, hazards=hazards
        )
        if self.is_put_down:
            step = step._replace(was_put_down=True)
            self.is_put_down = False
            if self._ended is not None:  # it ended as a fault, so what follows is timed anew
                self._began = self._ended = None
        step = step.taken_by(pilot, in_shadow=self.briefing.in_shadow)
        self._pilots_mission = self.mission
        self.was_steered |= driver is Driver.PLAYER
        if scan is not None:
            self.stamp = scan.stamp
            if self._origin is None:
                self._origin = self._last_placed = scan.stamp
            if not pilot.slam.is_displaced:
                self._last_placed = scan.stamp
        if self._began is None and (pilot.status.state == "running" or pilot.verdict):
            self._began = self.stamp
        if self._ended is None and pilot.verdict:
            self._ended = self.stamp
        return step

    def made_map(self) -> RunMap | None:
        """Return the map of this run, or None if the robot has not driven or has seen no wall.

        The map also counts as solved if the finish was marked where the robot stands.
        """
        pilot = self.pilot
        earlier = self._last_map
        # Picking the robot up spoils the pilot's map, so the earlier image is kept.
        image = earlier.image if earlier and pilot.is_displaced else pilot.map.image()
        if not (image and (image.cells == WALL).any() and (self.has_begun or self.was_steered)):
            return None
        is_solved = (
            (earlier is not None and earlier.is_solved)
            or (pilot.verdict is not None and pilot.verdict.outcome is Outcome.SOLVED)
            or self.mission.arrival_at(pilot.pose.position, clearance=0.0) is not None
        )
        self._last_map = RunMap(image, self.mission.finish, is_solved)
        return self._last_map
