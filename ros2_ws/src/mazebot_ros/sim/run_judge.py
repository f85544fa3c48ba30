"""Decide when each run over ROS begins and ends, and ask the referee for its result."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Protocol

from mazebot.core.geometry import Pose
from mazebot.core.outcome import Outcome, Verdict
from mazebot.robot.node_status import RefereeStatus, SolverStatus
from mazebot.robot.signals import Driver
from mazebot.robot.status import Phase, Status
from mazebot.sim.referee import INTERRUPTED, Referee, RunResult
from mazebot_ros.sim.command_watch import CommandWatch
from mazebot_ros.sim.floor_frame import FloorFrame

# In simulated seconds:
_SETTLING = 1.0  # for the robot to stop after the solver's verdict
_TO_AGREE = 10.0  # for a solver that has crossed the finish to be sure of it, and save its map

_FOR_A_DRIVER = 10.0  # s of wall time, after which a robot that nobody drives can run out of time
_MOVED = 0.01  # m and rad


@dataclass
class _Run:
    """One run, from the wait for its driver to its result."""

    first_pose: Pose
    awaited_since: float  # s, on the wall clock
    has_begun: bool = False
    claim: Verdict | None = None  # the solver's verdict
    recoveries: int = 0  # by the solver's count
    ruling: RunResult | None = None  # the referee's own result, at the moment of its ruling
    deadline: float = 0.0  # s of simulated time, when a claim or a ruling ends the run at last
    result: RunResult | None = None


class JudgeHost(Protocol):
    """What a `RunJudge` needs from the node that it runs in."""

    def has_driving_nodes(self) -> bool:
        """Whether there is a solver or a guard, so that somebody may yet start the run."""

    def announce(self, status: RefereeStatus) -> None: ...

    def end_run(self, result: RunResult) -> None: ...


class RunJudge:
    """The timekeeper of a simulator's runs.

    A run's clock starts when a solver or a player begins to drive, or the robot moves. The run ends
    at the finish or at the time limit, or sooner if the solver claims an outcome.
    """

    def __init__(
        self,
        host: JudgeHost,
        referee: Referee,
        frame: FloorFrame,
        commands: CommandWatch,
        wall: Callable[[], float] = time.monotonic,
    ) -> None:
        self.time = 0.0  # s, simulated
        self.solver = SolverStatus(Status(Phase.WAITING, ""))  # the last that it has said
        self.is_carrying = False
        self._host = host
        self._referee = referee
        self._frame = frame
        self._commands = commands
        self._wall = wall
        self._pose = referee.world.start
        self._driver = Driver.SOLVER
        self._has_given_a_result = False
        self._announced_contacts = 0
        self.await_run()

    def update(self, time: float, pose: Pose, *, is_still: bool) -> None:
        """Start or end the run if it is time to. Call it after the referee has seen this pose."""
        run = self._run
        self.time = time
        self._pose = pose
        self._frame.track(time, pose)
        if run.result or self.is_carrying:
            return
        if run.first_pose.gap_to(pose) > _MOVED or self._referee.contacts:
            self._begin()
        if self._referee.contacts != self._announced_contacts:
            self._announce()
        if not run.ruling and (run.has_begun or self._is_abandoned()):
            self._ask_for_ruling()
        if run.claim and (is_still or time > run.deadline):
            self._conclude(run.claim)
        elif run.ruling and (time > run.deadline or not self._is_claim_awaited):
            self._conclude(INTERRUPTED)
        elif silence := self._commands.verdict():
            self._conclude(silence)

    def hear_solver(self, solver: SolverStatus) -> None:
        before = self.solver
        self.solver = solver
        if self.is_carrying:
            return
        self._frame.follow(solver)
        has_started_afresh = before.origin not in (None, solver.origin)
        is_timed_anew = before.began not in (None, solver.began)  # as after being carried
        if has_started_afresh or is_timed_anew:
            if self._run.claim and not self._run.result:
                self._conclude(self._run.claim)
            if self._run.result:
                self.await_run()
        if solver.status.has_driven:
            self._begin()
        self._run.recoveries = solver.recoveries
        if solver.status.verdict and not self._run.claim:
            self._run.claim = solver.status.verdict
            self._run.deadline = self.time + _SETTLING

    def hear_driver(self, driver: Driver) -> None:
        if driver is Driver.PLAYER and self._driver is not Driver.PLAYER:
            self._begin()
        self._driver = driver

    def interrupt(self) -> None:
        """End the run, if one is under way."""
        if self._run.has_begun and not self._run.result:
            self._conclude(self._run.claim or INTERRUPTED)

    def await_run(self) -> None:
        """Wait for the next run, which begins where the robot now stands."""
        self._frame.follow(self.solver)
        self._run = _Run(self._pose, self._wall())
        self._referee.start_clock()
        self._announce()

    def close(self, otherwise: Verdict = INTERRUPTED) -> None:
        """Give a result for the run that is under way, or for the first if none ever began."""
        run = self._run
        if not run.result and (run.has_begun or not self._has_given_a_result):
            self._conclude(run.claim or otherwise)

    def _begin(self) -> None:
        run = self._run
        if not (run.has_begun or run.result or self.is_carrying):
            run.has_begun = True
            self._referee.start_clock()
            self._announce()

    def _is_abandoned(self) -> bool:
        has_waited = self._wall() - self._run.awaited_since >= _FOR_A_DRIVER
        return has_waited and not self._host.has_driving_nodes()

    @property
    def _is_claim_awaited(self) -> bool:
        """Whether a solver drives that will say itself when it is out."""
        solver = self.solver
        return self._driver is Driver.SOLVER and solver.status.has_driven and solver.claims

    def _ask_for_ruling(self) -> None:
        run = self._run
        mission = self._referee.world.mission
        is_in_time = self._referee.elapsed <= mission.max_time
        if mission.must_leave_outline and self._is_claim_awaited and is_in_time:
            return  # a solver may need many metres to be sure that it is outside
        if verdict := self._referee.ruling:
            run.ruling = self._referee.judge(verdict)
            if not run.claim:
                is_solved = verdict.outcome is Outcome.SOLVED
                run.deadline = self.time + (_TO_AGREE if is_solved else _SETTLING)

    def _conclude(self, claim: Verdict) -> None:
        """End the run. `claim` counts only if the referee has not ruled."""
        run = self._run
        result = run.ruling or self._referee.judge(claim)
        run.result = replace(
            result, contacts=self._referee.contacts, recoveries=self._run.recoveries
        )
        self._has_given_a_result = True
        self._host.end_run(run.result)
        self._announce()

    def _announce(self) -> None:
        result = self._run.result
        self._announced_contacts = self._referee.contacts
        status = RefereeStatus(self._referee.contacts)
        if self._run.has_begun or result:
            status = replace(status, began=self._referee.began)
        if result:
            status = replace(
                status,
                verdict=Verdict(result.outcome, result.cause, result.reason),
                sim_time=result.sim_time,
                distance=result.distance,
            )
        self._host.announce(status)
