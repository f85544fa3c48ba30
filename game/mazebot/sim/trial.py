"""A pilot and a simulator in one process."""

from mazebot.pilot.pilot import Pilot
from mazebot.pilot.sonar_pilot import SonarPilot
from mazebot.robot.signals import STOP, Command, Driver, Odometry, Scan
from mazebot.sim.referee import DRIVEN_THERE, INTERRUPTED, RunResult
from mazebot.sim.simulator import Simulator
from mazebot.sim.sonar import Sonar
from mazebot.sim.world import World
from mazebot.solvers.catalogue import AlongWalls, Planner, RobotAlgorithm


def _pilot_for(world: World, algorithm: RobotAlgorithm) -> Pilot | SonarPilot:
    if isinstance(world.lidar, Sonar):
        assert isinstance(algorithm, AlongWalls)
        return SonarPilot(algorithm.hand, world.robot, world.mission)
    chart = world.chart if isinstance(algorithm, Planner) else None
    return Pilot(algorithm, world.robot, world.mission, world.seed, chart)


class Trial:
    def __init__(self, world: World, algorithm: RobotAlgorithm) -> None:
        self.simulator = Simulator(world)
        self.pilot = _pilot_for(world, algorithm)
        self.player: Command | None = None  # while this is set, it has the wheel
        self.scan: Scan | None = None
        self.result: RunResult | None = None
        self._odometry: list[Odometry] = []
        self._command = STOP

    def tick(self) -> None:
        """A command reaches the wheels one tick after its scan, as it would over a network."""
        odometry, scan = self.simulator.tick()
        self.simulator.command(self._command if self.player is None else self.player)
        self._odometry.append(odometry)
        if scan is not None:
            driver = Driver.SOLVER if self.player is None else Driver.PLAYER
            self._command = self.pilot.step(scan, self._odometry, driver)
            self.scan, self._odometry = scan, []
        if self.pilot.verdict and self.simulator.base.velocity == STOP:
            self.stop()
        elif self.player is not None and self.simulator.referee.has_arrived:
            self.result = self.simulator.referee.judge(DRIVEN_THERE)

    def stop(self) -> RunResult:
        if self.result is None:
            self.result = self.simulator.referee.judge(self.pilot.verdict or INTERRUPTED)
        return self.result

    def finish(self) -> RunResult:
        while self.result is None:
            self.tick()
        return self.result
