"""Connect a simulator's referee to ROS topics and services."""

import json
import math
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace

from diagnostic_msgs.msg import DiagnosticStatus
from std_msgs.msg import String
from std_srvs.srv import Trigger

from mazebot.briefing.run_options import EXIT_ON_OUTCOME, PATIENCE, RESULT_FILE, TRAIL_FILE
from mazebot.config.options import options_of
from mazebot.core.errors import BadInputError
from mazebot.core.geometry import Pose
from mazebot.core.outcome import Cause, Outcome, Verdict
from mazebot.robot.messages import values_of
from mazebot.robot.signals import Driver
from mazebot.sim.referee import INTERRUPTED, Referee, RunResult
from mazebot.sim.run_settings import RunSettings
from mazebot.sim.world import World
from mazebot.system.text_files import require_writable, write
from mazebot_ros.common import messages, parameters, topics, transforms
from mazebot_ros.common.node import MazeNode
from mazebot_ros.sim.command_watch import CommandWatch
from mazebot_ros.sim.floor_frame import FloorFrame

# In simulated seconds:
_SETTLING = 1.0  # for the robot to stop after the solver's verdict, or after it is put down
_TO_AGREE = 10.0  # for a solver that has crossed the finish to be sure of it, and save its map
# On the wall clock:
_FOR_A_DRIVER = 10.0  # s, after which a robot that nobody drives can run out of time
_FOR_AN_ANSWER = 5.0  # s

_PATIENCE = PATIENCE._replace(default=None)
_MOVED, _TRAIL_STEP = 0.01, 0.05  # m and rad, and m
_OUTCOMES = {outcome.value: outcome for outcome in Outcome}


def read_world(node: MazeNode) -> World:
    world = RunSettings.from_texts(parameters.texts(node, options_of(RunSettings).values())).build()
    world.require_lidar()
    return world


class RefereeTopics:
    """The referee's ROS interface, which times each run, judges it, and puts the robot back.

    A run's clock starts when a solver or a player begins to drive, or the robot moves. The run ends
    at the finish or at the time limit, or sooner if the solver claims an outcome.
    """

    def __init__(
        self, node: MazeNode, referee: Referee, carry_to_start: Callable[[], Awaitable[None]]
    ) -> None:
        self._node = node
        self._referee = referee
        self._carry_to_start = carry_to_start
        self._exits = parameters.read(node, EXIT_ON_OUTCOME)
        self._result_file = parameters.text(node, RESULT_FILE)
        self._trail_file = parameters.text(node, TRAIL_FILE)
        for file in filter(None, (self._result_file, self._trail_file)):
            require_writable(file)
        self.commands = CommandWatch(node, parameters.read(node, _PATIENCE) or math.inf)
        self._time = 0.0
        self._pose = referee.world.start
        self._solver: dict[str, str] = {}  # the values of its last status
        self._solver_state = ""
        self._driver = Driver.SOLVER
        self._has_ruled = self._is_carrying = False

        self._frame = FloorFrame(node, referee)
        self._rulings = topics.REFEREE.publisher(node)
        self._next_run = node.create_client(Trigger, topics.NEXT_RUN)
        self._pause = node.create_client(Trigger, topics.PAUSE)
        transforms.describe_robot(node, referee.world.robot)
        topics.STATUS.subscribe(node, self._on_status)
        topics.DRIVER.subscribe(node, self._on_driver)
        topics.offer(node, topics.PUT_BACK, self._put_back)
        mission = referee.world.mission
        node.get_logger().info(f"the finish is {mission.finish}, within {mission.max_time:g} s")
        self._await_run()

    def update(self, time: float, pose: Pose, *, is_still: bool) -> None:
        """Start or end the run if it is time to. Call it after the referee has seen this pose."""
        self._time = time
        self._pose = pose
        self._frame.update(time, pose)
        if self._result or self._is_carrying:
            return
        if self._rest.gap_to(pose) > _MOVED or self._referee.contacts:
            self._begin()
        if abs(pose.position - self._trail[-1]) > _TRAIL_STEP:
            self._trail.append(pose.position)
        if self._referee.contacts != self._contacts:
            self._touches.append(pose.position)
            self._announce()
        if not self._ruled and (self._has_begun or self._is_abandoned()):
            self._rule()
        if self._claim and (is_still or time > self._deadline):
            self._conclude(self._claim)
        elif self._ruled and (time > self._deadline or not self._solver_drives):
            self._conclude(INTERRUPTED)
        elif silence := self.commands.verdict():
            self._conclude(silence)

    def close(self, otherwise: Verdict = INTERRUPTED) -> None:
        if not self._result and (self._has_begun or not self._has_ruled):
            self._conclude(self._claim or otherwise)

    def _await_run(self) -> None:
        self._has_begun, self._rest, self._awaited_since = False, self._pose, time.monotonic()
        self._trail = [self._pose.position]
        self._touches = list[complex]()
        self._claim: Verdict | None = None  # the solver's verdict
        self._ruled: RunResult | None = (
            None  # the referee's own result, at the moment of its ruling
        )
        self._result: RunResult | None = None
        self._deadline = 0.0  # when a claim or a ruling is announced at the latest
        self._referee.start_clock()
        self._announce()

    def _begin(self) -> None:
        if not (self._has_begun or self._result or self._is_carrying):
            self._has_begun = True
            self._referee.start_clock()
            self._announce()

    def _is_abandoned(self) -> bool:
        """Whether no solver and no guard have appeared, so that nobody will start the run."""
        if time.monotonic() - self._awaited_since < _FOR_A_DRIVER:
            return False
        statuses = (
            self._node.resolve_topic_name(one.name) for one in (topics.STATUS, topics.GUARD)
        )
        return not any(map(self._node.count_publishers, statuses))

    @property
    def _solver_drives(self) -> bool:
        """Whether a solver drives that will say itself when it is out."""
        is_running = self._solver_state in ("running", *_OUTCOMES)
        return self._driver is Driver.SOLVER and is_running and self._solver_claims

    @property
    def _solver_claims(self) -> bool:
        return self._solver.get("claims") != "false"

    def _rule(self) -> None:
        """A solver may need many metres to be sure that it is outside, so its claim is awaited."""
        mission = self._referee.world.mission
        is_in_time = self._referee.elapsed <= mission.max_time
        if mission.must_leave_outline and self._solver_drives and is_in_time:
            return
        if ruling := self._referee.ruling:
            self._ruled = self._referee.judge(ruling)
            if not self._claim:
                is_solved = ruling.outcome is Outcome.SOLVED
                self._deadline = self._time + (_TO_AGREE if is_solved else _SETTLING)

    def _on_status(self, status: DiagnosticStatus) -> None:
        before = self._solver
        values = values_of(status)
        self._solver = values
        self._solver_state = status.message
        if self._is_carrying:
            return
        self._frame.follow(values)
        if any(before.get(key) not in (None, values.get(key)) for key in ("origin", "began")):
            # It has started afresh, or goes on after being carried.
            if self._claim and not self._result:
                self._conclude(self._claim)
            if self._result:
                self._await_run()
        if status.message in ("running", *_OUTCOMES):
            self._begin()
        if status.message in _OUTCOMES and not self._claim:
            self._claim = Verdict(
                _OUTCOMES[status.message], Cause.UNSTATED, values.get("reason", "")
            )
            self._deadline = self._time + _SETTLING

    def _on_driver(self, message: String) -> None:
        before = self._driver
        self._driver = Driver.named(message.data)
        if self._driver is Driver.PLAYER and before is not Driver.PLAYER:
            self._begin()

    async def _put_back(self) -> str:
        if self._is_carrying:
            raise BadInputError("the robot is being put back already")
        if self._has_begun and not self._result:
            self._conclude(self._claim or INTERRUPTED)
        self._is_carrying = True
        try:
            await self._hold_solver()  # before carrying the robot spoils the solver's map
            await self._rest_a_moment()
            await self._carry_to_start()
            await self._rest_a_moment()  # scans from the old place are still arriving
            await self._hold_solver()
        finally:
            self._is_carrying = False
        self._frame.follow(self._solver)
        self._await_run()
        return f"the robot is at the start, and a solver waits for {topics.START}"

    async def _hold_solver(self) -> None:
        if self._next_run.service_is_ready():
            answer = self._next_run.call_async(Trigger.Request())
            await self._node.until(answer.done, _FOR_AN_ANSWER)

    async def _rest_a_moment(self) -> None:
        end = self._time + _SETTLING / 2
        await self._node.until(lambda: self._time > end, _FOR_AN_ANSWER)

    def _conclude(self, claim: Verdict) -> None:
        """End the run and publish its result. `claim` counts only if the referee has not ruled."""
        referee = self._referee
        log = self._node.get_logger()
        result = replace(self._ruled or referee.judge(claim), contacts=referee.contacts)
        self._result = result
        self._has_ruled = True
        log.info(str(result))
        self._node.is_done |= self._exits
        if not self._solver_claims and self._pause.service_is_ready():
            self._pause.call_async(Trigger.Request())
        try:
            if self._trail_file:
                ways = {"trail": [*self._trail, self._pose.position], "touches": self._touches}
                write(self._trail_file, json.dumps(ways, default=lambda p: [p.real, p.imag]))
            if self._result_file:
                write(self._result_file, result.to_json() + "\n")
        except BadInputError as error:
            log.error(str(error))
        self._announce()

    def _announce(self) -> None:
        self._contacts, result = self._referee.contacts, self._result
        values = {"contacts": str(self._contacts)}
        if self._has_begun or result:
            values["began"] = f"{self._referee.began:.2f}"
        if result:
            values["reason"] = result.reason
            values["sim_time"] = f"{result.sim_time:.2f}"
            values["distance"] = f"{result.distance:.3f}"
        state = result.outcome.value if result else "running"
        self._rulings.publish(messages.to_status(self._node.get_name(), state, values))
