"""Call the other nodes' services and set their parameters, for the window."""

import time
from collections.abc import Callable
from typing import Any, NamedTuple

from rcl_interfaces.srv import SetParametersAtomically
from rclpy.parameter import Parameter
from std_srvs.srv import Trigger

from mazebot.robot.signals import Command
from mazebot_ros.common import graph, messages, services, topics
from mazebot_ros.common.node import MazeNode
from mazebot_ros.view.remote import SIMULATOR, SOLVER

_SERVICES = (
    services.START,
    services.PAUSE,
    services.RESET,
    services.SPEED_RUN,
    services.FINISH_HERE,
    services.ESTOP,
    services.RELEASE,
    services.PUT_BACK,
)
_TO_BE_FOUND = 3.0  # s that a request waits for its service; discovery may bring the topics first


class _Request(NamedTuple):
    name: str  # of a service, or of a node whose parameters are set
    message: Any
    on_answer: Callable[[Any], None]
    deadline: float  # s, on the steady clock


class RemoteControl:
    """The `Remote` that reaches the other nodes over ROS.

    `tell` is given the reason for each request that is refused.
    """

    def __init__(self, node: MazeNode, tell: Callable[[str], object]) -> None:
        self._node = node
        self._tell = tell
        self._unsent: list[_Request] = []
        self._player = topics.CMD_PLAYER.publisher(node)
        self._clients = {name: node.create_client(Trigger, name) for name in _SERVICES}
        for name in (SOLVER, SIMULATOR):
            service = f"{name}/set_parameters_atomically"
            self._clients[name] = node.create_client(SetParametersAtomically, service)

    def has(self, name: str) -> bool:
        return bool(self._clients[name].service_is_ready())

    def has_guard(self) -> bool:
        return graph.is_published(self._node, topics.GUARD.name)

    def steer(self, command: Command) -> None:
        self._player.publish(messages.to_twist_stamped(command, self._node.time))

    def call(self, service: str, *later: str) -> None:
        def on_answer(answer: Trigger.Response) -> None:
            if not answer.success:
                self._refused(answer.message)
            elif later:
                self.call(*later)

        self._ask(service, Trigger.Request(), on_answer)

    def set(self, node: str, **values: str | float) -> None:
        def on_answer(answer: SetParametersAtomically.Response) -> None:
            if not answer.result.successful:
                self._refused(answer.result.reason)

        changes = [
            Parameter(name, value=value).to_parameter_msg() for name, value in values.items()
        ]
        self._ask(node, SetParametersAtomically.Request(parameters=changes), on_answer)

    def send_waiting(self) -> None:
        """Send the requests whose service has appeared, and drop expired ones. Call it often."""
        unsent = self._unsent
        self._unsent = []
        for request in unsent:
            if self.has(request.name):
                self._send(request)
            elif time.monotonic() > request.deadline:
                self._tell(f"Nothing answers to {request.name}")
            else:
                self._unsent.append(request)

    def drop_waiting(self) -> None:
        self._unsent.clear()

    def _ask(self, name: str, message: Any, on_answer: Callable[[Any], None]) -> None:
        self._unsent.append(_Request(name, message, on_answer, time.monotonic() + _TO_BE_FOUND))
        self.send_waiting()

    def _send(self, request: _Request) -> None:
        answer = self._clients[request.name].call_async(request.message)
        answer.add_done_callback(lambda done: request.on_answer(done.result()))

    def _refused(self, reason: str) -> None:
        self._tell(reason[:1].upper() + reason[1:])
