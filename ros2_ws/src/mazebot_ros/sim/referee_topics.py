"""Connect a simulator's referee to ROS topics and services. Its rules are in `run_judge.py`."""

import math
from collections.abc import Awaitable, Callable
from dataclasses import replace

from diagnostic_msgs.msg import DiagnosticStatus
from std_msgs.msg import String
from std_srvs.srv import Trigger

from mazebot.briefing.run_options import (
    EXIT_ON_OUTCOME,
    PATIENCE,
    READY_FILE,
    RESULT_FILE,
    TRAIL_FILE,
)
from mazebot.config.options import options_of
from mazebot.core.errors import BadInputError
from mazebot.core.geometry import Pose
from mazebot.core.outcome import Outcome, Verdict
from mazebot.robot.node_status import RefereeStatus, SolverSetup, SolverStatus
from mazebot.robot.signals import Command, Driver
from mazebot.runs.trail_file import Moment, TrailFile
from mazebot.sim.referee import INTERRUPTED, Referee, RunResult
from mazebot.sim.run_settings import ZERO, RunSettings
from mazebot.sim.traps import with_traps
from mazebot.sim.world import World
from mazebot.system.text_files import require_writable, write
from mazebot_ros.common import graph, markers, messages, parameters, services, topics, transforms
from mazebot_ros.common.node import MazeNode
from mazebot_ros.sim.command_watch import CommandWatch
from mazebot_ros.sim.floor_frame import FloorFrame
from mazebot_ros.sim.node_watch import NodeWatch
from mazebot_ros.sim.run_judge import RunJudge

_REST = 0.5  # s of simulated time, before and after the robot is carried
_A_MOMENT = 0.19  # s of simulated time, at least, between two in the trail's file
_FOR_AN_ANSWER = 5.0  # s of wall time
_PATIENCE = PATIENCE._replace(default=None)


def read_world(node: MazeNode) -> World:
    texts = parameters.texts(node, options_of(RunSettings).values())
    world = RunSettings.from_texts(texts | {"odometry": texts["odometry"] or ZERO}).build()
    world.require_lidar()
    return world


class RefereeTopics:
    """The referee's ROS interface. It publishes the rulings and the true world, and puts back."""

    def __init__(
        self, node: MazeNode, referee: Referee, carry_to_start: Callable[[], Awaitable[None]]
    ) -> None:
        self._node = node
        self._referee = referee
        self._carry_to_start = carry_to_start
        self._exits = parameters.read(node, EXIT_ON_OUTCOME)
        self._result_file = parameters.text(node, RESULT_FILE)
        self._trail_file = parameters.text(node, TRAIL_FILE)
        self._ready_file = parameters.text(node, READY_FILE)
        for file in filter(None, (self._result_file, self._trail_file, self._ready_file)):
            require_writable(file)
        self._moments = list[Moment]()
        self._unsaved: TrailFile | None = None  # of the run that has just ended
        self._has_failed = False
        self._traps = list[str]()  # of the last run
        self.watch = NodeWatch(node, referee.world)
        self._rulings = topics.REFEREE.publisher(node)
        self._true_pose = topics.TRUE_POSE.publisher(node)
        self._world = topics.WORLD.publisher(node)
        self._next_run = node.create_client(Trigger, services.NEXT_RUN)
        self._pause = node.create_client(Trigger, services.PAUSE)

        patience = parameters.read(node, _PATIENCE) or math.inf
        cmd_vel = node.resolve_topic_name(topics.CMD_VEL)
        self._commands = CommandWatch(cmd_vel, patience, self.watch.why_no_commands)
        self._frame = FloorFrame(referee, node.get_logger(), self._show_world)
        self.judge = RunJudge(self, referee, self._frame, self._commands)

        self._show_world()
        transforms.describe_robot(node, referee.world.robot)
        if not self.watch.is_users:  # a node that is judged may not move its own finish
            topics.SETUP.subscribe(node, self._on_setup)
            topics.STATUS.subscribe(node, self._on_status)
            topics.DRIVER.subscribe(node, self._on_driver)
        topics.offer(node, services.PUT_BACK, self._put_back)
        mission = referee.world.mission
        node.get_logger().info(f"the finish is {mission.finish}, within {mission.max_time:g} s")

    def update(self, time: float, pose: Pose, *, is_still: bool) -> None:
        """Take the robot's true pose. Call it after the referee has seen that pose."""
        if self._true_pose.get_subscription_count():
            in_start_frame = self._frame.origin.move_to(pose)
            self._true_pose.publish(messages.to_pose_stamped(in_start_frame, time))
        if self._ready_file:
            self._write(self._ready_file, "ready")
            self._ready_file = ""
            if self.watch.is_users:  # it is started now, so its time begins
                self.judge.await_run()
        if self._trail_file and not (self._moments and time < self._moments[-1].time + _A_MOMENT):
            self._moments.append(Moment(time, pose, self.watch.command, self._referee.contacts))
        self.judge.update(time, pose, is_still=is_still)
        if self._unsaved and not self.watch.is_testing:
            self._save_trail()
            self.announce(self._announced)

    def pass_command(self, command: Command) -> Command:
        """Note a command that has come, and return the one that the base gets."""
        self._commands.hear()
        return self.watch.pass_command(command)

    def close(self, otherwise: Verdict = INTERRUPTED) -> None:
        self.judge.close(otherwise)
        self._save_trail()
        self.watch.close()

    def _on_setup(self, message: DiagnosticStatus) -> None:
        self._frame.take_setup(SolverSetup.read(message))

    def _on_status(self, message: DiagnosticStatus) -> None:
        self.judge.hear_solver(SolverStatus.read(message))

    def _on_driver(self, message: String) -> None:
        self.judge.hear_driver(Driver.named(message.data))

    def _show_world(self) -> None:
        world = self._referee.world
        radius = world.mission.goal_radius
        scenery = markers.Scenery(world.walls, world.room, self._frame.origin, world.finish, radius)
        self._world.publish(markers.to_scenery(scenery))

    # Putting the robot back

    async def _put_back(self) -> str:
        judge = self.judge
        if self.watch.is_users:
            raise BadInputError("a node has one run; start the command again")
        if judge.is_carrying:
            raise BadInputError("the robot is being put back already")
        judge.interrupt()
        judge.is_carrying = True
        try:
            await self._hold_solver()  # before carrying the robot spoils the solver's map
            await self._rest_a_moment()
            await self._carry_to_start()
            await self._rest_a_moment()  # scans from the old place are still arriving
            await self._hold_solver()
        finally:
            judge.is_carrying = False
        judge.await_run()
        return f"the robot is at the start, and a solver waits for {services.START}"

    async def _hold_solver(self) -> None:
        if self._next_run.service_is_ready():
            answer = self._next_run.call_async(Trigger.Request())
            await self._node.until(answer.done, _FOR_AN_ANSWER)

    async def _rest_a_moment(self) -> None:
        end = self.judge.time + _REST
        await self._node.until(lambda: self.judge.time > end, _FOR_AN_ANSWER)

    # What the `RunJudge` asks of its `JudgeHost`

    def has_driving_nodes(self) -> bool:
        statuses = topics.STATUS, topics.GUARD
        return any(graph.is_published(self._node, topic.name) for topic in statuses)

    def announce(self, status: RefereeStatus) -> None:
        self._announced = status
        if status.verdict and not self.watch.is_testing:
            reason = with_traps(status.verdict.reason, self._traps)
            status = replace(status, verdict=status.verdict._replace(reason=reason))
            self.watch.note_ruling(status)
        self._rulings.publish(messages.to_status(self._node.get_name(), status))

    def end_run(self, result: RunResult) -> None:
        self._node.get_logger().info(str(result))
        if not self.judge.solver.claims and self._pause.service_is_ready():
            self._pause.call_async(Trigger.Request())  # or it would drive on for ever
        referee = self._referee
        moments = [one._replace(time=one.time - referee.began) for one in self._moments]
        moments = [one for one in moments if one.time >= 0]
        self._moments = []
        self._unsaved = TrailFile(referee.trail, list(referee.touches), moments)
        self._has_failed = result.outcome is not Outcome.SOLVED or result.contacts > 0
        self.watch.end_run(has_failed=self._has_failed)
        if not self.watch.is_testing:
            self._save_trail()
        self._write(self._result_file, result.to_json())

    def _save_trail(self) -> None:
        """This is the last that is done for a run."""
        if self._unsaved:
            self._traps = self.watch.traps() if self._has_failed else []
            self._write(self._trail_file, self._unsaved._replace(traps=self._traps).to_json())
            self._unsaved = None
            self._node.is_done |= self._exits

    def _write(self, file: str, line: str) -> None:
        try:
            if file:
                write(file, f"{line}\n")
        except BadInputError as error:
            self._node.get_logger().error(str(error))
