"""Run a pilot and a simulator together in one process, without ROS."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from mazebot.algorithms.engine.algorithm import Algorithm
from mazebot.algorithms.registry import robot_algorithm_named
from mazebot.briefing.map_files import RunMap
from mazebot.core.finish import Finish
from mazebot.core.geometry import Pose
from mazebot.core.outcome import Outcome, Verdict
from mazebot.pilot.control.guard import Guard
from mazebot.pilot.inputs import ControlCycle, Log
from mazebot.pilot.slam.occupancy_grid import MapImage
from mazebot.robot.events import Event
from mazebot.robot.holds import Hold
from mazebot.robot.mission import Mission
from mazebot.robot.node_status import RefereeStatus
from mazebot.robot.signals import STOP, Command, Driver, Odometry, Scan
from mazebot.runs.trail_file import Moment
from mazebot.sim.map_frame import Certainty
from mazebot.sim.referee import DRIVEN_THERE, INTERRUPTED, RunResult
from mazebot.sim.simulator import Simulator
from mazebot.sim.world import World
from mazebot.system import progress

_RULE_EVERY = 0.05  # m that a user's `drive` goes between two looks of the referee
_NO_MAP = RunMap(None)


@dataclass(frozen=True)
class FinishedRun(RunResult):
    """The referee's result, with the robot's true way, and its pilot's map and events."""

    trail: list[complex] = field(default_factory=list, repr=False)  # m, on the floor
    touches: list[complex] = field(default_factory=list, repr=False)  # one for each contact
    map: RunMap = field(default=_NO_MAP, repr=False, compare=False)
    events: tuple[Event, ...] = field(default=(), repr=False)  # their places are on that map
    # Over ROS only:
    moments: Sequence[Moment] = field(default=(), repr=False)
    traps: Sequence[str] = field(default=(), repr=False)  # the reason names them too
    log: str = field(default="", repr=False)  # what a user's node has printed

    @classmethod
    def lost(cls, verdict: Verdict, sim_time: float = 0.0) -> "FinishedRun":
        """The result of a run whose process has ended, and has taken its measurements with it."""
        return cls(*verdict, sim_time=sim_time, wall_time=0.0, distance=0.0, contacts=0)


class SimulatedRun:
    """One simulated run, which passes the readings to a pilot and its commands to the robot."""

    def __init__(self, world: World, algorithm: str | Algorithm, log: Log | None = None) -> None:
        """Set up the run. It closes `log` when it ends."""
        if isinstance(algorithm, str):
            algorithm = robot_algorithm_named(algorithm)
        briefing = world.briefing(algorithm.name, algorithm)
        self.simulator = Simulator(world)
        self.pilot = briefing.pilot(algorithm)
        self.player: Command | None = None  # while this is set, it replaces the pilot's command
        self.scan: Scan | None = None
        self.result: FinishedRun | None = None
        has_guard = world.has_guard and self.pilot.avoids_walls
        self.guard = Guard(world.robot, config=world.config) if has_guard else None
        self._odometry: list[Odometry] = []
        self._command = STOP
        self._hold: Hold | None = None  # since the last scan
        self._next_ruling = 0.0  # m
        self._new_mission: Mission | None = None
        self._log = log
        if log:
            log.begin(briefing)

    @property
    def map(self) -> MapImage | None:
        return self.pilot.map.image() if self.pilot.map else None

    @property
    def frame(self) -> Pose:
        """Where the frame of the pilot's map lies on the floor."""
        return self.simulator.world.start.then(self.pilot.start.move_to(Pose()))

    def move_finish(self, finish: Finish) -> None:
        """Change the finish for the pilot and the referee. It is in the pilot's frame."""
        mission = self.simulator.world.mission
        self._new_mission = mission.with_finish(finish)
        from_start = finish.to_local(self.pilot.start)
        self.simulator.referee.change_mission(mission.with_finish(from_start))

    def tick(self) -> None:
        """Advance by one tick. A command is sent one tick after its scan, as over a network."""
        odometry, scan = self.simulator.tick()
        wanted = self._command if self.player is None else self.player
        allowed = wanted
        if self.guard:
            allowed = self.guard.check(wanted, [odometry], scan, self.simulator.time)
            if allowed != wanted:
                self._hold = self.guard.decide(self.simulator.time).hold or self._hold
        self.simulator.command(allowed)
        self._odometry.append(odometry)
        if scan is not None:
            self._ask_pilot(scan)
        self._end_if_over()

    def stop(self, claim: Verdict | None = None) -> FinishedRun:
        """End the run now, and return its result."""
        if self.result is None:
            referee = self.simulator.referee
            judged = self._judge(claim or self.pilot.verdict or INTERRUPTED)
            made = self._map_with_finish(is_solved=judged.outcome is Outcome.SOLVED)
            self.result = FinishedRun(
                **vars(judged),
                trail=referee.trail,
                touches=referee.touches,
                map=made,
                events=self.pilot.log.events,
            )
        return self.result

    def finish(self) -> FinishedRun:
        """Run to the end, and return the result."""
        try:
            while self.result is None:
                self.tick()
                progress.report(f"{self.simulator.time:.0f} s on the robot's clock")
        finally:
            result = self.stop()
        return result

    def _judge(self, claim: Verdict) -> RunResult:
        """Return the referee's result, and end the recording with it."""
        try:
            judged = self.simulator.referee.judge(claim, self.pilot.recoveries)
            if self._log:
                verdict = Verdict(judged.outcome, judged.cause, judged.reason)
                self._log.write_ruling(RefereeStatus(judged.contacts, verdict=verdict))
        finally:
            if self._log:
                self._log.close()
        return judged

    def _map_with_finish(self, *, is_solved: bool) -> RunMap:
        """A finish that the referee could not place is left out, so no later run trusts it."""
        world = self.simulator.referee.world
        finish = world.mission.finish.to_world(self.pilot.start)
        if world.finish_certainty is Certainty.UNKNOWN:
            finish = Finish()
        radius = world.mission.goal_radius
        return RunMap(self.map, finish, is_solved, self.pilot.start, self.pilot.entrance, radius)

    def _ask_pilot(self, scan: Scan) -> None:
        driver = Driver.SOLVER if self.player is None else Driver.PLAYER
        time = self.simulator.time
        cycle = ControlCycle(
            time, scan, self._odometry, driver, mission=self._new_mission, hold=self._hold
        )
        cycle = cycle.taken_by(self.pilot)
        self._command = cycle.command or STOP
        self.scan = scan
        self._odometry = []
        self._new_mission = None
        self._hold = None
        if self._log:
            self._log.write(cycle)

    def _end_if_over(self) -> None:
        referee = self.simulator.referee
        if self.pilot.verdict and self.simulator.base.velocity == STOP:
            self.stop()
        elif self.player is not None and (ruling := referee.ruling):
            self.stop(DRIVEN_THERE if ruling.outcome is Outcome.SOLVED else ruling)
        elif not self.pilot.makes_claims and referee.distance >= self._next_ruling:
            self._next_ruling = referee.distance + _RULE_EVERY
            if ruling := referee.ruling:
                self.stop(ruling)
