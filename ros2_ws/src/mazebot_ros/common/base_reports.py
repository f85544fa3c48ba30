"""Listen to a TurtleBot 4's base. Without the package `irobot_create_msgs`, nothing is heard."""

from collections.abc import Callable
from typing import Any

from rclpy.node import Node

from mazebot.bags.stored_settings import hazards_from_json
from mazebot.robot.hazards import BaseMonitor, Hazard
from mazebot_ros.common import topics
from mazebot_ros.common.polled_subscription import PolledSubscription

try:
    from irobot_create_msgs import msg as create3
except ImportError:
    create3 = None

CAN_READ = create3 is not None


class BaseReports:
    """The subscriptions to the base's reports. They come at up to 62 Hz, so they are polled."""

    def __init__(self, node: Node, *, are_recorded: bool = False) -> None:
        """With `are_recorded`, the robot is in a bag, and `maze_replay` sends what it felt."""
        self._recorded = PolledSubscription(node, topics.HAZARDS) if are_recorded else ()
        self._monitor = BaseMonitor()
        self._handlers: dict[PolledSubscription, Callable[[Any], None]] = {}
        if create3 is None or are_recorded:
            return
        monitor = self._monitor
        hazards = topics.every_message(topics.HAZARD_DETECTION, create3.HazardDetectionVector)
        handlers = (
            (topics.Topic(topics.KIDNAP_STATUS, create3.KidnapStatus), monitor.on_kidnap),
            (topics.Topic(topics.DOCK_STATUS, create3.DockStatus), monitor.on_dock),
            (topics.Topic(topics.WHEEL_STATUS, create3.WheelStatus), monitor.on_wheels),
            (hazards, monitor.on_hazards),
        )
        for topic, handler in handlers:
            self._handlers[PolledSubscription(node, topic)] = handler

    def read(self) -> BaseMonitor:
        """Return the monitor, after giving it all that has come."""
        for subscription, handler in self._handlers.items():
            for message in subscription:
                handler(message)
        return self._monitor

    def new_hazards(self) -> list[Hazard]:
        """Return what the base has felt since the last call."""
        hazards = self.read().new_hazards()
        for message in self._recorded:
            hazards += hazards_from_json(message.data)
        return hazards
