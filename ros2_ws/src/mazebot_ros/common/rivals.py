"""Detect a rival: another node that also sends commands to the base."""

import math
import time
from collections import deque
from typing import Any

from rclpy.node import Node

from mazebot.robot.holds import Hold, HoldCause
from mazebot.robot.messages import from_time, from_twist
from mazebot_ros.common import graph, topics
from mazebot_ros.common.polled_subscription import PolledSubscription

_FIRST_LISTEN = 1.2  # s before a new publisher counts as silent
_GONE_QUIET = 3.0  # s after its last command
_OWN_ECHO = 2.0  # s within which a node hears its own command


class RivalWatch:
    """A detector of other nodes' commands on a topic.

    Only a publisher that sends something is a rival, because many robots have one that is always
    idle.

    rclpy does not say who sent a message. So while the topic has another publisher, this class
    subscribes to it, and ignores each command that its own node has sent.
    """

    def __init__(self, node: Node, topic: str, message_type: Any) -> None:
        self.conflict: Hold | None = None  # why the robot must not move
        self.names = ""  # of the other publishers, while one of them sends
        self._node = node
        self._topic = topics.every_message(topic, message_type)
        self._commands: PolledSubscription | None = None
        self._own: deque[tuple[float, object]] = deque()  # own commands not yet heard, with times
        self._listening_since = 0.0
        self._last_heard = -math.inf

    @property
    def is_listening(self) -> bool:
        return self._commands is not None

    def note_own(self, message: Any) -> None:
        if self._commands:
            self._own.append((time.monotonic(), _content(message)))

    def look(self) -> None:
        """Read the topic's new commands, and update `conflict`."""
        node = self._node
        topic = self._topic.name
        now = time.monotonic()
        if node.count_publishers(topic) <= 1:
            self.close()
            return
        if self._commands is None:
            self._commands = PolledSubscription(node, self._topic)
            self._listening_since = now
        for message in self._commands:
            if not self._discard_own(message):
                self._last_heard = now
        while self._own and now - self._own[0][0] > _OWN_ECHO:
            self._own.popleft()
        self.names = ""
        if now - self._last_heard < _GONE_QUIET:
            self.conflict = graph.rivalry(node, topic)
            publishers = node.get_publishers_info_by_topic(topic)
            self.names = graph.names([p for p in publishers if p.node_name != node.get_name()])
        elif now - self._listening_since < _FIRST_LISTEN:
            problem = f"listening for commands from another publisher on {topic}"
            self.conflict = Hold(HoldCause.BAD_SETUP, problem)
        else:
            self.conflict = None

    def close(self) -> None:
        if self._commands:
            self._node.destroy_subscription(self._commands.subscription)
        self._commands = None
        self.conflict = None
        self.names = ""
        self._own.clear()

    def _discard_own(self, message: Any) -> bool:
        """Remove the message from this node's own commands. Return whether it was one of them."""
        content = _content(message)
        own = next((sent for sent in self._own if sent[1] == content), None)
        if own:
            self._own.remove(own)
        return own is not None


def _content(message: Any) -> object:
    stamp = from_time(message.header.stamp) if hasattr(message, "header") else None
    return from_twist(message), stamp
