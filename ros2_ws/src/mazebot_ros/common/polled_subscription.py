"""Subscriptions that a node reads when it wants to, without the executor.

The executor hands over one message of a topic in each round, and a round costs more than most
callbacks do. At fifteen times real time, odometry would queue up behind the scans that need it.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.impl.implementation_singleton import rclpy_implementation
from rclpy.node import Node
from rclpy.subscription import Subscription

from mazebot_ros.common.topics import Topic


class _NeverExecuted(ReentrantCallbackGroup):
    def can_execute(self, _entity: object) -> bool:
        return False


_NEVER_EXECUTED = _NeverExecuted()


class PolledSubscription:
    """A subscription that gives all the messages that have come since it was last read."""

    def __init__(self, node: Node, topic: Topic) -> None:
        self.subscription = topic.subscribe(node, lambda _: None, callback_group=_NEVER_EXECUTED)

    def __iter__(self) -> Iterator[Any]:
        return take_all(self.subscription)


def take_all(subscription: Subscription) -> Iterator[Any]:
    for _ in range(subscription.qos_profile.depth):
        with subscription.handle:
            taken = subscription.handle.take_message(subscription.msg_type, False)
        if taken is None:
            return
        yield taken[0]


def hide_from_executor(subscription: Subscription) -> None:
    subscription.callback_group = _NEVER_EXECUTED


def wait(node: Node, polled: Sequence[PolledSubscription], seconds: float) -> bool:
    """Sleep until one of the `polled` subscriptions has a message, for at most `seconds`.

    A service's call or answer, or a message for a callback, also ends the sleep. The result is then
    True, and the caller should spin the executor once. Timers do not end the sleep.
    """
    executed = [one for one in node.subscriptions if one.callback_group is not _NEVER_EXECUTED]
    subscriptions = executed + [one.subscription for one in polled]
    clients = list(node.clients)
    services = list(node.services)
    with node.context.handle:
        waiting = rclpy_implementation.WaitSet(
            len(subscriptions), 0, 0, len(clients), len(services), 0, node.context.handle
        )
        for subscription in subscriptions:
            waiting.add_subscription(subscription.handle)
        for client in clients:
            waiting.add_client(client.handle)
        for service in services:
            waiting.add_service(service.handle)
        waiting.wait(max(0, round(seconds * 1e9)))
    if waiting.get_ready_entities("service") or waiting.get_ready_entities("client"):
        return True
    ready = waiting.get_ready_entities("subscription")
    return any(one.handle.pointer in ready for one in executed)
