"""Run a node as a process that ends cleanly, with the robot stopped."""

import os
import re
import signal
import sys
import time
from collections.abc import Callable
from typing import Any

import rclpy
from rclpy.clock import Clock, ClockType
from rclpy.exceptions import ParameterException
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from rclpy.signals import SignalHandlerOptions
from rclpy.task import Future
from rclpy.timer import Timer

from mazebot.errors import BadInputError
from mazebot_ros import parameters

_WAKE_UP = 0.1  # s; how soon a signal is noticed
_POLL = 0.01  # s

_signals: list[int] = []


class MazeNode(Node):
    is_done = False
    exit_status = 0

    @property
    def time(self) -> float:
        """In seconds, simulated or not."""
        return float(self.get_clock().now().nanoseconds / 1e9)

    def every(self, seconds: float, callback: Callable[[], Any]) -> Timer:
        """A timer on the steady clock, which runs on when simulated time stands still."""
        return self.create_timer(seconds, callback, clock=Clock(clock_type=ClockType.STEADY_TIME))

    async def until(self, condition: Callable[[], object], patience: float) -> bool:
        """Wait, while the node goes on with its work, for so many seconds at most."""
        over, deadline = Future(), time.monotonic() + patience

        def check() -> None:
            if not over.done() and (condition() or time.monotonic() > deadline):
                over.set_result(None)

        timer = self.every(_POLL, check)
        await over
        self.destroy_timer(timer)
        return bool(condition())

    def should_end(self) -> bool:
        return bool(_signals) or _is_orphaned()

    def run(self) -> None:
        while not self.is_done:
            self.executor.spin_once()

    def close(self) -> None:
        """The last chance to publish."""


def run_node(make_node: Callable[[], MazeNode]) -> int:
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda number, _frame: _signals.append(number))
    try:
        _initialise()
        node = make_node()
        try:
            parameters.review(node)
            _spin(node)
        finally:
            node.close()
            node.destroy_node()
    except (BadInputError, ParameterException) as error:
        print(f"mazebot: {error}", file=sys.stderr)
        return 2
    finally:
        rclpy.try_shutdown()
    return node.exit_status


def _initialise() -> None:
    if os.environ.get("ROS_DISCOVERY_SERVER"):
        # A plain client is told only of what it needs, and so would never learn of a rival.
        os.environ["ROS_SUPER_CLIENT"] = "TRUE"
    # ROS refuses a list that mixes whole numbers with others, such as [1.5, 0], but not as text.
    words = [re.sub(r"^(\w+:=)\[([-+\d.,\s]+)\]$", r"\1'\2'", word) for word in sys.argv]
    try:
        # rclpy's own handlers shut the context down first, and then no stop could be sent.
        rclpy.init(args=words, signal_handler_options=SignalHandlerOptions.NO)
    except RuntimeError as error:
        cause = re.sub(r",?\s+at\s+\S+:\d+", "", " ".join(str(error).split()))
        raise BadInputError(f"bad ROS arguments: {cause}") from None


def _spin(node: MazeNode) -> None:
    def check() -> None:
        node.is_done |= node.should_end()

    node.every(_WAKE_UP, check)
    executor = SingleThreadedExecutor()
    executor.add_node(node)
    try:
        node.run()
    finally:
        executor.shutdown()


def _is_orphaned() -> bool:
    """Whether the `mazebot run` that started this node was killed outright.

    Windows never gives an orphan a new parent, and may put a launcher in between.
    """
    parent = os.environ.get("MAZEBOT_PARENT")
    return os.name == "posix" and parent is not None and parent != str(os.getppid())
