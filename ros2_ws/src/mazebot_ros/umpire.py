"""The referee on the topics: it hears the solver's claim, and publishes the truth."""

from diagnostic_msgs.msg import DiagnosticStatus

from mazebot.geometry import Pose
from mazebot.outcome import Outcome, Verdict
from mazebot.parsing import switch
from mazebot.robot.messages import values_of
from mazebot.sim.options import OPTIONS, describe, settings_from
from mazebot.sim.referee import INTERRUPTED, Referee, RunResult
from mazebot.sim.world import World
from mazebot.text_files import write
from mazebot_ros import markers, messages, parameters, topics, transforms
from mazebot_ros.lifecycle import MazeNode

_SETTLING = 1.0  # s that the robot is given to stop after the solver's verdict
_OUTCOMES = {outcome.value: outcome for outcome in Outcome}


def read_world(node: MazeNode) -> World:
    options = {name: parameters.text(node, name, "", describe(name)) for name in OPTIONS}
    world = settings_from(options).build()
    world.require_lidar()
    return world


class Umpire:
    def __init__(self, node: MazeNode, world: World, referee: Referee) -> None:
        self._node = node
        self._start = world.start
        self._referee = referee
        self._exits = parameters.read(node, "exit_on_outcome", False, "end with the run", switch)
        self._result_file = parameters.text(node, "result_file", "", "for the result, as JSON")
        self._time, self._contacts, self._has_begun = 0.0, 0, False
        self._claim: tuple[Verdict, float] | None = None  # and when to judge it at the latest
        self._result: RunResult | None = None

        self._true_pose = topics.TRUE_POSE.publisher(node)
        self._rulings = topics.REFEREE.publisher(node)
        scenery = markers.Scenery(world.walls, world.room, world.start, world.goal)
        topics.WORLD.publisher(node).publish(markers.to_scenery(scenery))
        transforms.describe_robot(node, world.robot)
        topics.STATUS.subscribe(node, self._on_status)
        self._announce("running", {})

    def update(self, time: float, pose: Pose, *, is_still: bool) -> None:
        """After the referee has watched that moment."""
        self._time = time
        if self._true_pose.get_subscription_count():
            self._true_pose.publish(messages.to_pose_stamped(self._start.move_to(pose), time))
        if self._result:
            return
        if self._referee.contacts != self._contacts:
            self._announce("running", {})
        if self._claim and (is_still or time > self._claim[1]):
            self._judge(self._claim[0])
            self._node.is_done |= self._exits

    def close(self, otherwise: Verdict = INTERRUPTED) -> None:
        if self._result is None:
            self._judge(self._claim[0] if self._claim else otherwise)

    def _on_status(self, status: DiagnosticStatus) -> None:
        if status.message == "running" and not self._has_begun:
            self._has_begun = True
            self._referee.start_clock()
        if status.message not in _OUTCOMES:
            self._claim = self._result = None
        elif self._claim is None:
            reason = values_of(status).get("reason", "")
            self._claim = Verdict(_OUTCOMES[status.message], reason), self._time + _SETTLING

    def _judge(self, claim: Verdict) -> None:
        self._result = result = self._referee.judge(claim)
        self._node.get_logger().info(str(result))
        figures = {"sim_time": f"{result.sim_time:.2f}", "distance": f"{result.distance:.3f}"}
        self._announce(result.outcome.value, {"reason": result.reason, **figures})
        if self._result_file:
            write(self._result_file, result.to_json() + "\n")

    def _announce(self, state: str, values: dict[str, str]) -> None:
        self._contacts = self._referee.contacts
        values = values | {"contacts": str(self._contacts)}
        self._rulings.publish(messages.to_status(self._node.get_name(), state, values))
