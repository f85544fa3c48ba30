"""When a run over ROS begins and ends, and in which frame its finish is. No node runs here."""

import logging
import math

import pytest

from mazebot.core.finish import Finish
from mazebot.core.geometry import Pose
from mazebot.core.outcome import Cause, Outcome, Verdict
from mazebot.robot.mission import LEFT_THE_BOUNDS
from mazebot.robot.node_status import SolverSetup, SolverStatus
from mazebot.robot.signals import Driver
from mazebot.robot.status import Phase, Status
from mazebot.sim.referee import Referee
from mazebot.sim.run_settings import RunSettings
from mazebot_ros.sim.command_watch import CommandWatch
from mazebot_ros.sim.floor_frame import FloorFrame
from mazebot_ros.sim.run_judge import RunJudge
from mazebot_ros.solver.settings import SolverSettings
from tests.helpers import SMALL

pytestmark = pytest.mark.quick

START = Pose(0.75, 0.75, 0)
BEYOND_THE_BOUNDS = Pose(1.2, 0.75, 0)
RUNNING = Status(Phase.RUNNING, "exploring")
WAITING = Status(Phase.WAITING, "for a call")
STUCK = Status.of(Verdict(Outcome.FAULT, Cause.STUCK, "it is stuck"))


class Arena:
    """The `JudgeHost`. Simulated time and the wall clock go at the same pace."""

    def __init__(self, patience=math.inf, bounds=(-0.3, -0.3, 0.3, 0.3)):
        self.time = 0.0
        self.pose = START
        self.has_nodes = True
        self.results = []
        self.referee = Referee(RunSettings(SMALL, bounds=bounds, max_time=30).build())
        self.frame = FloorFrame(self.referee, logging.getLogger("referee"), lambda: None)
        self.commands = CommandWatch("/cmd_vel", patience, lambda: "a typo", lambda: self.time)
        self.judge = RunJudge(self, self.referee, self.frame, self.commands, lambda: self.time)

    def has_driving_nodes(self):
        return self.has_nodes

    def announce(self, status):
        self.status = status

    def end_run(self, result):
        self.results.append(result)

    @property
    def causes(self):
        return [result.cause for result in self.results]

    def wait(self, seconds=0.25, at=None, *, is_still=True, is_touching=False):
        self.pose = at or self.pose
        for _ in range(round(4 * seconds)):
            self.time += 0.25
            self.referee.watch(self.time, self.pose, is_touching)
            self.judge.update(self.time, self.pose, is_still=is_still)

    def solver_says(self, status, run=1, origin=0.0, **fields):
        self.judge.hear_solver(SolverStatus(status, run=run, origin=origin, **fields))


@pytest.mark.parametrize(
    "begin",
    [
        lambda arena: arena.solver_says(RUNNING),
        lambda arena: arena.judge.hear_driver(Driver.PLAYER),
        lambda arena: arena.wait(at=Pose(0.8, 0.75, 0)),
    ],
    ids=["a solver", "a player", "any movement"],
)
def test_the_clock_starts_when_somebody_drives_and_the_run_ends_at_the_time_limit(begin):
    arena = Arena()
    arena.solver_says(WAITING)
    arena.wait(35)
    assert (arena.status.began, arena.results) == (None, [])
    begin(arena)
    assert arena.status.began == pytest.approx(35, abs=0.25)
    arena.wait(32)
    assert (arena.causes, arena.status.verdict.cause) == ([Cause.OUT_OF_TIME], Cause.OUT_OF_TIME)
    assert arena.status.sim_time == 30.25


def test_a_robot_that_nobody_can_drive_runs_out_of_time():
    arena = Arena()
    arena.has_nodes = False
    arena.wait(31)
    assert arena.causes == [Cause.OUT_OF_TIME]


def test_a_claim_keeps_its_cause_and_counts_once_the_robot_stands_or_after_a_second():
    for is_still, seconds in ((True, 0.25), (False, 1.25)):
        arena = Arena()
        arena.solver_says(STUCK)
        arena.wait(seconds - 0.25, is_still=False)
        assert arena.results == []
        arena.wait(is_still=is_still)
        assert arena.status.verdict == STUCK.verdict


def test_a_false_claim_is_a_fault():
    arena = Arena()
    arena.solver_says(Status.of(LEFT_THE_BOUNDS))
    arena.wait()
    assert arena.causes == [Cause.FALSE_SOLVED]


def test_a_solver_has_time_to_agree_and_is_timed_at_the_line_with_all_its_contacts():
    arena = Arena()
    arena.solver_says(RUNNING)
    arena.wait(2)
    arena.wait(3, at=BEYOND_THE_BOUNDS)
    arena.wait(is_touching=True)
    assert (arena.results, arena.status.contacts) == ([], 1)
    arena.wait(8)
    (result,) = arena.results
    assert (result.cause, result.sim_time, result.contacts) == (Cause.LEFT_BOUNDS, 2.25, 1)


@pytest.mark.parametrize("is_player", [True, False], ids=["a player", "a user's drive"])
def test_a_driver_who_makes_no_claim_is_ruled_on_at_once(is_player):
    arena = Arena()
    arena.solver_says(RUNNING, claims=is_player)
    arena.judge.hear_driver(Driver.PLAYER if is_player else Driver.SOLVER)
    arena.wait(at=BEYOND_THE_BOUNDS)
    assert arena.causes == [Cause.LEFT_BOUNDS]


def test_a_solver_that_must_get_outside_is_not_ruled_on_before_it_says_so():
    arena = Arena(bounds=None)
    arena.solver_says(RUNNING)
    arena.wait(15, at=Pose(4, 0.25, 0))
    assert arena.results == []
    arena.solver_says(Status(Outcome.SOLVED, "it is out", Cause.OUTSIDE))
    arena.wait()
    assert (arena.causes, arena.status.sim_time) == ([Cause.OUTSIDE], 15.25)


def test_a_solver_that_starts_afresh_gets_a_new_run_and_the_last_claim_is_not_lost():
    arena = Arena()
    arena.solver_says(STUCK, began=0.0)
    arena.solver_says(WAITING, run=2, origin=None)
    assert (arena.causes, arena.status.began, arena.status.verdict) == ([Cause.STUCK], None, None)
    arena.judge.close()
    assert len(arena.results) == 1


def test_a_solver_that_goes_on_after_being_carried_gets_a_new_run():
    arena = Arena()
    arena.solver_says(STUCK, began=0.0)
    arena.wait(2)
    arena.solver_says(RUNNING, began=2.0)
    assert (arena.causes, arena.status.began, arena.status.verdict) == ([Cause.STUCK], 2.0, None)


def test_a_run_is_interrupted_by_putting_back_and_by_the_end_and_carrying_begins_none():
    arena = Arena()
    arena.solver_says(RUNNING)
    arena.judge.interrupt()
    arena.judge.await_run()
    arena.judge.is_carrying = True
    arena.wait(at=BEYOND_THE_BOUNDS)
    arena.solver_says(RUNNING)
    assert (arena.causes, arena.status.began) == ([Cause.INTERRUPTED], None)
    never_driven = Arena()
    never_driven.judge.close()
    assert never_driven.causes == [Cause.INTERRUPTED]


def test_a_program_that_is_silent_for_too_long_has_hung():
    arena = Arena(patience=3)
    arena.wait(10)
    assert arena.results == []  # it may take longer to load
    arena.wait()
    assert arena.results[0].reason == "it never published on /cmd_vel in 10 s; a typo"
    arena = Arena(patience=3)
    for _ in range(3):
        arena.commands.hear()
        arena.wait(2.75)
    assert arena.results == []
    arena.wait()
    hung = Verdict(Outcome.FAULT, Cause.PROGRAM_HUNG, "it hung: nothing on /cmd_vel for 3 s")
    assert arena.status.verdict == hung


def test_the_solvers_frame_begins_where_the_robot_stood_and_a_moved_finish_is_in_that_frame():
    arena = Arena()
    elsewhere = Pose(1.25, 0.75, math.pi / 2)
    arena.wait(1, at=elsewhere)
    arena.wait(1, at=Pose(1.25, 1.0, 0))
    goal = Finish(0.5 + 0j)
    arena.solver_says(RUNNING, run=2, origin=0.5)
    assert arena.frame.origin == pytest.approx(elsewhere)
    for setup in (SolverSetup(finish=goal, run=2), SolverSetup({}, goal, True, run=3)):
        arena.frame.take_setup(setup)  # not moved, or moved in another run's frame
        assert arena.referee.world.finish.goal is None
    arena.frame.take_setup(SolverSetup({}, goal, True, run=2))
    assert arena.referee.world.finish.goal == pytest.approx(1.25 + 1.25j)
    arena.solver_says(RUNNING, run=2, origin=0.5, start=Pose(0.25, 0, 0))  # found on its map
    assert arena.frame.origin == pytest.approx((1.25, 0.5, math.pi / 2))
    assert arena.referee.world.finish.goal == pytest.approx(1.25 + 1.0j)


@pytest.mark.parametrize(("text", "value"), [("yes", True), ("True", True), ("False", False)])
def test_the_referee_follows_the_solvers_word_on_the_entrance(text, value):
    arena = Arena()
    settings = SolverSettings({"entrance": ""}, logging.getLogger("solver"))
    settings.change({"entrance": text}, is_under_way=False)
    arena.solver_says(WAITING)
    arena.frame.take_setup(settings.setup(run=1))
    assert settings.briefing.mission.entrance is value
    assert arena.referee.world.mission.entrance is value


def test_a_result_has_the_solvers_count_of_its_recoveries():
    arena = Arena()
    arena.solver_says(RUNNING, recoveries=1)
    arena.wait(at=BEYOND_THE_BOUNDS)
    arena.solver_says(Status.of(LEFT_THE_BOUNDS), recoveries=2)
    arena.wait()
    assert [result.recoveries for result in arena.results] == [2]
