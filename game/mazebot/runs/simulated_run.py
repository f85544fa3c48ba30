"""Run a pilot and a simulator together in one process, without ROS."""

from mazebot.algorithms.registry import RobotAlgorithm, robot_algorithm_named
from mazebot.core.finish import Finish
from mazebot.core.geometry import Pose
from mazebot.core.outcome import Outcome, Verdict
from mazebot.pilot.control.guard import Guard
from mazebot.pilot.inputs import ControlCycle, Log
from mazebot.pilot.pilot import Pilot
from mazebot.pilot.slam.occupancy_grid import MapImage
from mazebot.pilot.user_pilot import UserPilot
from mazebot.robot.mission import Mission
from mazebot.robot.signals import STOP, Command, Driver, Odometry, Scan
from mazebot.sim.referee import DRIVEN_THERE, INTERRUPTED, RunResult
from mazebot.sim.simulator import Simulator
from mazebot.sim.world import World
from mazebot.system import progress

_RULE_EVERY = 0.05  # m that a user's `drive` goes between two looks of the referee


class SimulatedRun:
    """One simulated run, which passes the readings to a pilot and its commands to the robot."""

    def __init__(
        self, world: World, algorithm: str | RobotAlgorithm, log: Log | None = None
    ) -> None:
        """Set up the run. The trial closes `log` when the run ends."""
        name = algorithm if isinstance(algorithm, str) else ""
        chosen = robot_algorithm_named(algorithm) if isinstance(algorithm, str) else algorithm
        briefing = world.briefing(name, chosen)
        self.simulator = Simulator(world)
        self.pilot = briefing.pilot(chosen)
        self.player: Command | None = None  # while this is set, it replaces the pilot's command
        self.scan: Scan | None = None
        self.result: RunResult | None = None
        self._is_users = isinstance(self.pilot, UserPilot)  # its contacts are not prevented
        has_guard = world.has_guard and isinstance(self.pilot, Pilot)
        self.guard = Guard(world.robot, config=world.config) if has_guard else None
        self._odometry: list[Odometry] = []
        self._command = STOP
        self._next_ruling = 0.0
        self._new_mission: Mission | None = None
        self._log = log
        if log:
            log.begin(briefing)

    @property
    def map(self) -> MapImage | None:
        return self.pilot.map.image() if self.pilot.map else None

    def move_finish(self, finish: Finish) -> None:
        """Change the finish for the pilot and the referee. It is in the pilot's frame."""
        world = self.simulator.world
        self._new_mission = world.mission.with_finish(finish)
        if self.frame != world.start:
            finish = finish.to_world(world.start.move_to(self.frame))
        self.simulator.referee.change_mission(world.mission.with_finish(finish))

    @property
    def frame(self) -> Pose:
        """Where the pilot's frame lies on the floor."""
        start = self.pilot.start if isinstance(self.pilot, Pilot) else Pose()
        return self.simulator.world.start.then(start.move_to(Pose()))

    def tick(self) -> None:
        """Advance by one tick. A command is sent one tick after its scan, as over a network."""
        odometry, scan = self.simulator.tick()
        wanted = self._command if self.player is None else self.player
        if self.guard:
            wanted = self.guard.check(wanted, [odometry], scan, self.simulator.time)
        self.simulator.command(wanted)
        self._odometry.append(odometry)
        if scan is not None:
            driver = Driver.SOLVER if self.player is None else Driver.PLAYER
            mission = self._new_mission
            self._new_mission = None
            step = ControlCycle(self.simulator.time, scan, self._odometry, driver, mission=mission)
            step = step.taken_by(self.pilot)
            self._command = step.command or STOP
            self.scan = scan
            self._odometry = []
            if self._log:
                self._log.write(step)
        self._end_if_over()

    def _end_if_over(self) -> None:
        referee = self.simulator.referee
        if self.pilot.verdict and self.simulator.base.velocity == STOP:
            self.stop()
        elif self.player is not None and (ruling := referee.ruling):
            self.stop(DRIVEN_THERE if ruling.outcome is Outcome.SOLVED else ruling)
        elif self._is_users and referee.distance >= self._next_ruling:
            self._next_ruling = referee.distance + _RULE_EVERY
            if ruling := referee.ruling:
                self.stop(ruling)

    def stop(self, claim: Verdict | None = None) -> RunResult:
        """End the run now, and return the referee's result."""
        if self.result is None:
            if self._log:
                self._log.close()
            self.result = self.simulator.referee.judge(claim or self.pilot.verdict or INTERRUPTED)
        return self.result

    def finish(self) -> RunResult:
        """Run to the end, and return the referee's result."""
        try:
            while self.result is None:
                self.tick()
                progress.report(f"{self.simulator.time:.0f} s on the robot's clock")
        finally:
            result = self.stop()
        return result
