"""Call the other nodes' services and set their parameters, for the window."""

import time
from collections.abc import Callable
from typing import Any

from rcl_interfaces.srv import SetParametersAtomically
from rclpy.node import Node
from rclpy.parameter import Parameter
from std_srvs.srv import Trigger

from mazebot_ros.common import topics

_SERVICES = (
    *(topics.START, topics.PAUSE, topics.RESET, topics.SPEED_RUN, topics.FINISH_HERE),
    *(topics.ESTOP, topics.RELEASE, topics.PUT_BACK),
)
SOLVER = "maze_solver"
SIMULATOR = "maze_sim"

_TO_BE_FOUND = 3.0  # s that a request waits for its service; discovery may bring the topics first


class RemoteControl:
    """A client of the other nodes' services and parameters that never waits for an answer.

    `tell` is given the reason for each request that is refused.
    """

    def __init__(self, node: Node, tell: Callable[[str], object]) -> None:
        self._tell = tell
        self._unsent: list[tuple[float, str, Any, Callable[[Any], None]]] = []  # with a deadline
        self._clients = {name: node.create_client(Trigger, name) for name in _SERVICES} | {
            name: node.create_client(SetParametersAtomically, f"{name}/set_parameters_atomically")
            for name in (SOLVER, SIMULATOR)
        }

    def has(self, name: str) -> bool:
        """Whether that service or node is there."""
        return bool(self._clients[name].service_is_ready())

    def call(self, service: str, *later: str) -> None:
        """Call each service in turn, and stop at the first that fails."""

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
        for deadline, name, request, on_answer in unsent:
            if self.has(name):
                self._send(name, request, on_answer)
            elif time.monotonic() > deadline:
                self._tell(f"Nothing answers to {name}")
            else:
                self._unsent.append((deadline, name, request, on_answer))

    def drop_waiting(self) -> None:
        self._unsent.clear()

    def _ask(self, name: str, request: Any, on_answer: Callable[[Any], None]) -> None:
        self._unsent.append((time.monotonic() + _TO_BE_FOUND, name, request, on_answer))
        self.send_waiting()

    def _send(self, name: str, request: Any, on_answer: Callable[[Any], None]) -> None:
        answer = self._clients[name].call_async(request)
        answer.add_done_callback(lambda done: on_answer(done.result()))

    def _refused(self, reason: str) -> None:
        self._tell(reason[:1].upper() + reason[1:])
