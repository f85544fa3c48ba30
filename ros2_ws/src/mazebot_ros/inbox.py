"""A subscription that is emptied on demand.

The executor hands over one message of a topic in each round. At fifteen times real time, odometry
would queue up behind the scans that need it, and cost more than they do.
"""

from collections.abc import Iterator
from typing import Any

from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.node import Node

from mazebot_ros.topics import Topic


class _NeverExecuted(ReentrantCallbackGroup):
    def can_execute(self, _entity: object) -> bool:
        return False


class Inbox:
    def __init__(self, node: Node, topic: Topic) -> None:
        self._subscription = topic.subscribe(node, lambda _: None, callback_group=_NeverExecuted())

    def __iter__(self) -> Iterator[Any]:
        subscription = self._subscription
        for _ in range(subscription.qos_profile.depth):
            with subscription.handle:
                taken = subscription.handle.take_message(subscription.msg_type, False)
            if taken is None:
                return
            yield taken[0]
