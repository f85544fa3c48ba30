"""The solver's state for one run: from waiting at the start, through driving, to the outcome."""

from collections import Counter
from dataclasses import replace

from mazebot.briefing.map_files import RunMap
from mazebot.core.outcome import Outcome
from mazebot.pilot.control.guard import Guard
from mazebot.pilot.inputs import Briefing, ControlCycle
from mazebot.pilot.slam.occupancy_grid import WALL
from mazebot.robot.node_status import SolverStatus
from mazebot.robot.signals import Driver, Scan

_NUDGED = 0.05  # m and rad; a waiting robot that moves farther has been carried
_SETTLING = 1.0  # s after the first scan, in which a move does not count


class SolverRun:
    """A pilot and the times of its run. Its frame begins where the robot stands."""

    def __init__(self, number: int, briefing: Briefing) -> None:
        self.pilot = briefing.mapping_pilot()
        self.guard: Guard | None = None  # for a user's `drive`, where there is no other
        if not self.pilot.avoids_walls:
            self.guard = Guard(briefing.robot, config=briefing.config)
        self.number = number
        self.briefing = briefing
        self.mission = briefing.mission
        self.was_steered = False  # by a player
        self.is_finish_marked = False  # in this run's frame
        self.is_put_down = False  # after being carried; the pilot is told with the next cycle
        self.stamp = 0.0  # of the last scan; this and the times below are on the scans' clock
        self._origin: float | None = None
        self._began: float | None = None
        self._ended: float | None = None
        self._last_placed = 0.0
        self._pilots_mission = briefing.mission  # until the next cycle brings it a new one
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

    def status(self) -> SolverStatus:
        """Return what the pilot says, with the run's times and the algorithm's notes."""
        pilot = self.pilot
        notes = pilot.notes
        status = SolverStatus(
            pilot.status,
            self.briefing.algorithm,
            run=self.number,
            claims=pilot.makes_claims,
            recoveries=pilot.recoveries,
            origin=self._origin,
            began=self._began,
            start=pilot.start,
            counter=notes.counter,
            turbo=notes.turbo if notes.string else None,
        )
        if self._began is not None and self._ended is not None:
            status = replace(status, time=self._ended - self._began)
        if notes.marks:
            counts = Counter(mark.times for mark in notes.marks)
            status = replace(status, marked_once=counts[1], marked_twice=counts[2])
        if (found := pilot.slam.robot) != self.briefing.robot:
            yaw = found.lidar_mount.yaw
            status = replace(status, lidar_yaw=yaw, lidar_upside_down=found.lidar_is_upside_down)
        return status

    def is_briefed_by(self, briefing: Briefing) -> bool:
        """Whether the pilot already has this briefing's algorithm, seed, configuration and map.

        The mission is not compared, because a pilot can be given a new one at any time.
        """
        own = self.briefing
        is_alike = (own.algorithm, own.seed) == (briefing.algorithm, briefing.seed)
        return is_alike and own.config == briefing.config and own.prior_map is briefing.prior_map

    def take(self, cycle: ControlCycle) -> ControlCycle:
        """Give the pilot a cycle's inputs and any news, and return the cycle with its command."""
        if self.mission != self._pilots_mission:
            cycle = cycle._replace(mission=self.mission)
            self._pilots_mission = self.mission
        if self.is_put_down:
            cycle = cycle._replace(was_put_down=True)
            self.is_put_down = False
            if self._ended is not None:  # it ended as a fault, so what follows is timed anew
                self._began = None
                self._ended = None
        if cycle.driver is Driver.PLAYER:
            self.was_steered = True
        cycle = cycle.taken_by(self.pilot, in_shadow=self.briefing.in_shadow)
        self._keep_times(cycle.scan)
        return cycle

    def _keep_times(self, scan: Scan | None) -> None:
        pilot = self.pilot
        if scan is not None:
            self.stamp = scan.stamp
            if self._origin is None or not pilot.slam.is_displaced:
                self._last_placed = scan.stamp
            if self._origin is None:
                self._origin = scan.stamp
        if self._began is None and pilot.status.has_driven:
            self._began = self.stamp
        if self._ended is None and pilot.verdict:
            self._ended = self.stamp

    def made_map(self) -> RunMap | None:
        """Return the map of this run, or None if the robot has not driven or has seen no wall.

        The map also counts as solved if the finish was marked where the robot stands.
        """
        pilot = self.pilot
        earlier = self._last_map
        # Picking the robot up spoils the pilot's map, so the earlier image is kept.
        kept = earlier if pilot.is_displaced else None
        image = kept.image if kept else pilot.map.image()
        entrance = kept.entrance if kept else pilot.entrance
        finish = self.mission.finish
        if self.briefing.prior_map and self.mission == self._pilots_mission:
            finish = pilot.finish_on_map  # none, until it has found itself on the prior map
        if not (image and (image.cells == WALL).any() and (self.has_begun or self.was_steered)):
            return None
        is_solved = (
            (earlier is not None and earlier.is_solved)
            or (pilot.verdict is not None and pilot.verdict.outcome is Outcome.SOLVED)
            or self.mission.arrival_at(pilot.pose.position, clearance=0.0) is not None
        )
        radius = self.mission.goal_radius
        self._last_map = RunMap(image, finish, is_solved, pilot.start, entrance, radius)
        return self._last_map
