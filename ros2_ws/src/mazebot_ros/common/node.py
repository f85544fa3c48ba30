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
from rclpy.subscription import Subscription
from rclpy.task import Future
from rclpy.timer import Timer

from mazebot.core.errors import BadInputError
from mazebot_ros.common import parameters, polled_subscription, topics
from mazebot_ros.common.dds_profile import without_shared_memory

_WAKE_UP = 0.1  # s; how soon a signal is noticed
_POLL = 0.01  # s

_signals: list[int] = []


class MazeNode(Node):
    """The base class of mazebot's nodes, with steady-clock timers and a clean shutdown."""

    is_done = False
    exit_status = 0

    def __init__(self, name: str) -> None:
        try:
            super().__init__(name)
        except RuntimeError as error:
            raise BadInputError(
                f"DDS cannot start ({_cause(error)}); if you have a DDS profile, correct it"
            ) from None
        self.read_clock()

    @property
    def uses_sim_time(self) -> bool:
        return bool(self.get_parameter("use_sim_time").value)

    @property
    def time(self) -> float:
        """The node's time in seconds, which may be simulated time."""
        self.read_clock()
        return float(self.get_clock().now().nanoseconds / 1e9)

    def read_clock(self) -> None:
        """Bring simulated time up to date. Nothing else does.

        A simulator may send `/clock` a thousand times a second, and the executor would spend much
        of a core on that.
        """
        for subscription in self.clock_subscriptions():
            polled_subscription.hide_from_executor(subscription)
            for message in polled_subscription.take_all(subscription):
                subscription.callback(message)

    def clock_subscriptions(self) -> list[Subscription]:
        """Return the subscription that rclpy makes for `use_sim_time`, if it has made one."""
        return [one for one in self.subscriptions if one.msg_type is topics.CLOCK.type]

    def every(self, seconds: float, callback: Callable[[], Any]) -> Timer:
        """Start a timer on the steady clock, which runs even when simulated time stands still."""
        return self.create_timer(seconds, callback, clock=Clock(clock_type=ClockType.STEADY_TIME))

    async def until(self, condition: Callable[[], object], patience: float) -> bool:
        """Wait up to `patience` seconds for a condition, and return whether it is true.

        The node goes on with its other work meanwhile.
        """
        over = Future()
        deadline = time.monotonic() + patience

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
        """Clean up before the node is destroyed. This is its last chance to publish."""


def run_node(make_node: Callable[[], MazeNode]) -> int:
    """Make a node, run it until it is done or a signal comes, and return its exit status."""
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda number, _frame: _signals.append(number))
    if os.environ.get("ROS_DISCOVERY_SERVER"):
        # An ordinary client discovers only what it needs, so it would miss a rival publisher.
        os.environ["ROS_SUPER_CLIENT"] = "TRUE"
    try:
        with without_shared_memory():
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
    # ROS refuses a list that mixes floats and ints, such as [1.5, 0], so it is passed as text.
    words = [re.sub(r"^(\w+:=)\[([-+\d.,\s]+)\]$", r"\1'\2'", word) for word in sys.argv]
    try:
        # rclpy's own handlers shut the context down first, and then no stop could be sent.
        rclpy.init(args=words, signal_handler_options=SignalHandlerOptions.NO)
    except RuntimeError as error:
        raise BadInputError(f"bad ROS arguments: {_cause(error)}") from None


def _cause(error: RuntimeError) -> str:
    """Return an error of rcl on one line, without the places in its source."""
    return re.sub(r",?\s+at\s+\S+:\d+", "", " ".join(str(error).split()))


def _spin(node: MazeNode) -> None:
    def check() -> None:
        if node.should_end():
            node.is_done = True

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
