"""Turn the base's motors off and on: a TurtleBot3's `motor_power`, or a Create 3's `e_stop`."""

import math
import time
from collections.abc import Callable
from typing import Any

from rclpy.client import Client
from rclpy.node import Node
from rclpy.task import Future
from std_srvs.srv import SetBool

from mazebot_ros.common import topics
from mazebot_ros.guard.memory import Fact, Memory

try:
    from irobot_create_msgs.srv import EStop
except ImportError:
    EStop = None

_ASK_EVERY = 0.5  # s, until the base agrees
_MOST_UNANSWERED = 20  # requests; a busy base may answer an early one late


class MotorSwitch:
    """A client of the base's switch. It never waits, and turns on only what it has turned off."""

    def __init__(self, node: Node, memory: Memory) -> None:
        self.is_off = False  # by the base's own word
        self._memory = memory
        self._owes_power = memory.has(Fact.MOTORS_OFF)  # it has asked for off, and not undone that
        self._wants_power = True
        self._asked_at = -math.inf
        self._answers: list[tuple[Client, Future]] = []
        self._requests: dict[Client, Callable[[bool], Any]] = {}  # each is given the wanted power
        turtlebot3 = node.create_client(SetBool, topics.MOTOR_POWER)
        self._requests[turtlebot3] = lambda power: SetBool.Request(data=power)
        if EStop:
            create3 = node.create_client(EStop, topics.BASE_ESTOP)
            self._requests[create3] = lambda power: EStop.Request(e_stop_on=not power)

    @property
    def exists(self) -> bool:
        return any(client.service_is_ready() for client in self._requests)

    def turn(self, *, power: bool) -> None:
        self._wants_power = power
        self.is_off = False
        self._asked_at = -math.inf
        self._drop_answers()
        self.update()

    def update(self) -> None:
        """Read the base's answer, and ask again if there is no good one. Call it often."""
        if any(_is_success(answer) for _, answer in self._answers):
            self._drop_answers()
            self.is_off = not self._wants_power
            if self._wants_power:
                self._owes_power = False
                self._memory.forget(Fact.MOTORS_OFF)
        if self.is_off and not self.exists:  # a base that starts again has its motors on
            self.is_off = False
        is_owed = self._owes_power if self._wants_power else not self.is_off
        if is_owed and time.monotonic() - self._asked_at >= _ASK_EVERY:
            self._ask()

    def _ask(self) -> None:
        if len(self._answers) > _MOST_UNANSWERED:
            self._drop_answers()
        for client, request in self._requests.items():
            if client.service_is_ready():
                self._answers.append((client, client.call_async(request(self._wants_power))))
                self._asked_at = time.monotonic()
        if self._answers and not self._owes_power:
            self._owes_power = True
            self._memory.keep(Fact.MOTORS_OFF)

    def _drop_answers(self) -> None:
        for client, answer in self._answers:
            client.remove_pending_request(answer)
        self._answers.clear()


def _is_success(answer: Future) -> bool:
    return bool(answer.done() and answer.result().success)
