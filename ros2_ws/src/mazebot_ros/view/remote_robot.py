"""The robot that the window shows over ROS: its scene, and what the user can ask of it."""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import replace

from mazebot.core.finish import Finish
from mazebot.robot.events import Event
from mazebot.robot.node_status import GuardStatus, RefereeStatus, SolverSetup, SolverStatus
from mazebot.robot.signals import STOP, Command, Driver, Scan
from mazebot.robot.status import Phase, Status
from mazebot.runs.run_table import RunTable
from mazebot.view.sources.scene import Scene
from mazebot_ros.common import services
from mazebot_ros.view.remote import SIMULATOR, SOLVER, Remote
from mazebot_ros.view.scorer import Scorer
from mazebot_ros.view.stop_request import StopRequest

_STEER_EVERY = 0.05  # s
_LAST_COMMAND_LANDS = 0.15  # s; a command that came after the release would take the wheel again


class RemoteRobot:
    """A `ContestSource` that is told what the other nodes say, and sends them the user's wishes."""

    def __init__(
        self,
        scene: Scene,
        scorer: Scorer,
        remote: Remote,
        receive: Callable[[], bool],
        wall: Callable[[], float] = time.monotonic,
    ) -> None:
        """`receive` passes on all that the nodes have said. It returns False to end the window."""
        self.scene = scene
        self.setup = SolverSetup()
        self.worlds_finish = Finish()  # a simulator's own, on the floor
        self._scorer = scorer
        self._remote = remote
        self._receive = receive
        self._wall = wall
        self._stop_request = StopRequest(remote, wall)
        self._solver: SolverStatus | None = None
        self._referee = RefereeStatus()
        self._events: Sequence[Event] = ()  # on the scans' clock
        self._stamp = 0.0  # of the newest scan
        self._last_command = STOP
        self._steered_at = -math.inf
        self._wants_release = False

    @property
    def table(self) -> RunTable:
        return self._scorer.table

    def advance(self, _seconds: float) -> bool:
        goes_on = self._receive()
        scene = self.scene
        marked = self.setup.finish
        scene.finish = marked.to_world(scene.start) if marked.is_marked else self.worlds_finish
        if marked.is_marked:
            scene.goal_radius = self.setup.goal_radius
        self._show_status()
        self._scorer.tick(self._stamp)
        self._show_events()
        if self._wants_release and self._wall() - self._steered_at > _LAST_COMMAND_LANDS:
            self._wants_release = False
            self._remote.call(services.RELEASE)
        self._stop_request.repeat(is_solver_paused=scene.is_paused)
        scene.not_held = self._stop_request.why_not_held()
        return goes_on

    def _show_status(self) -> None:
        """Show the referee's verdict if there is one, and otherwise what the solver says."""
        scene = self.scene
        scene.is_ready = False
        if self._referee.verdict:
            scene.status = Status.of(self._referee.verdict)
        elif self._solver:
            scene.status = self._solver.status
            scene.is_ready = self._solver.is_ready
        elif self._referee.began is not None:
            scene.status = Status(Phase.RUNNING, "another node is driving")
        else:
            scene.status = Status(Phase.WAITING, "for the solver")

    def _show_events(self) -> None:
        """Time the events as the run is timed, or else from when the solver fixed its frame."""
        began = self.table.began
        if began is None:
            began = (self._solver and self._solver.origin) or 0.0
        self.scene.events = [event._replace(time=event.time - began) for event in self._events]

    def close(self) -> None:
        self._scorer.close()

    # What the other nodes say

    def hear_scan(self, scan: Scan) -> None:
        self.scene.show_scan(scan)
        self._stamp = scan.stamp

    def hear_command(self, command: Command) -> None:
        self.scene.command = None if self._solver else command

    def hear_events(self, events: Sequence[Event]) -> None:
        self._events = events

    def hear_setup(self, setup: SolverSetup) -> None:
        self.setup = setup
        self._scorer.max_speed = setup.max_speed

    def hear_solver(self, solver: SolverStatus) -> None:
        scene = self.scene
        scene.algorithm = solver.algorithm
        self._scorer.hear_solver(solver)
        if self._solver is None or solver.run != self._solver.run:
            scene.trail = []
            scene.distance = 0.0
        if solver.lidar_yaw is not None:  # the solver has found the lidar to be turned
            scene.robot = replace(
                scene.robot,
                lidar_mount=scene.robot.lidar_mount._replace(yaw=solver.lidar_yaw),
                lidar_is_upside_down=solver.lidar_upside_down,
            )
        scene.is_paused = solver.is_held
        scene.notes = replace(scene.notes, counter=solver.counter, turbo=bool(solver.turbo))
        self._solver = solver

    def hear_referee(self, referee: RefereeStatus) -> None:
        self._referee = referee
        self.scene.contacts = referee.contacts
        self._scorer.hear_referee(referee)

    def hear_guard(self, guard: GuardStatus) -> None:
        self.scene.guard = guard
        self._stop_request.hear_guard(guard)

    def hear_driver(self, driver: Driver) -> None:
        self.scene.driver = Driver.PLAYER if driver is Driver.PLAYER else Driver.SOLVER

    # What the user asks for

    def steer(self, command: Command) -> None:
        self._wants_release = False
        now = self._wall()
        if not (self._remote.has_guard() or self.scene.notices):
            self.scene.notices.append("Only a guard can hand over the wheel, and there is none")
        if command != self._last_command or now - self._steered_at >= _STEER_EVERY:
            self._remote.steer(command)
            self._last_command = command
            self._steered_at = now

    def hand_back(self) -> None:
        self._wants_release = True
        self._stop_request.cancel()

    def emergency_stop(self) -> None:
        self._wants_release = False
        self._stop_request.make()

    def reset(self) -> None:
        self._remote.call(services.PUT_BACK if self.scene.is_simulated else services.RESET)

    def speed_run(self) -> None:
        """A simulated robot is put back and started. A real one waits to be carried back."""
        if self.scene.is_simulated:
            self._remote.call(services.SPEED_RUN, services.PUT_BACK, services.START)
        else:
            self._remote.call(services.SPEED_RUN)

    def change(self, **settings: str) -> None:
        self._remote.set(SOLVER, **settings)

    def mark_finish(self, finish: Finish) -> None:
        self.change(**finish.texts)

    def finish_here(self) -> None:
        self._remote.call(services.FINISH_HERE)

    def set_paused(self, paused: bool) -> None:
        self._remote.call(services.PAUSE if paused else services.START)

    def set_speed(self, speed: float) -> None:
        if self._remote.has(SIMULATOR):
            self._remote.set(SIMULATOR, speed=float(speed))
            self.scene.speed = speed
