"""Publish `cmd_vel` as whichever type the base takes.

A TurtleBot takes Twist on Humble and TwistStamped since Jazzy, and its owner can change that.
"""

import os
import re

from geometry_msgs.msg import Twist, TwistStamped
from rclpy.duration import Duration

from mazebot.robot.signals import STOP, Command
from mazebot_ros import messages, topics
from mazebot_ros.lifecycle import MazeNode

_TYPES = {"geometry_msgs/msg/TwistStamped": TwistStamped, "geometry_msgs/msg/Twist": Twist}
_ONLOOKERS = re.compile(r"^_|record|rosbag|rviz|rqt|foxglove|plotjuggler|rosbridge|maze_view", re.I)
_LOOK_EVERY = 0.1  # s
_LAST_WORD = Duration(seconds=0.5)


class Wheels:
    def __init__(self, node: MazeNode) -> None:
        self._node = node
        self._type = Twist if os.environ.get("ROS_DISTRO") == "humble" else TwistStamped
        self._publisher = node.create_publisher(self._type, topics.CMD_VEL, topics.RELIABLE)
        self._listeners = 0
        node.every(_LOOK_EVERY, self._find_base)

    @property
    def is_heard(self) -> bool:
        return self._listeners > 0

    @property
    def topic(self) -> str:
        return str(self._publisher.topic_name)

    def send(self, command: Command) -> None:
        if self._type is Twist:
            self._publisher.publish(messages.to_twist(command))
        else:
            now = self._node.get_clock().now().to_msg()
            self._publisher.publish(messages.to_twist_stamped(command, now))

    def stop_for_good(self) -> None:
        """A TurtleBot3 keeps its last command for ever, so see that this one arrives."""
        self.send(STOP)
        self._publisher.wait_for_all_acked(_LAST_WORD)

    def _find_base(self) -> None:
        node = self._node
        subscribers = node.get_subscriptions_info_by_topic(self.topic)
        taken = {sub.topic_type for sub in subscribers if not _ONLOOKERS.search(sub.node_name)}
        types = [kind for name, kind in _TYPES.items() if name in taken]
        if types and self._type not in types:
            node.destroy_publisher(self._publisher)
            self._type = types[0]
            self._publisher = node.create_publisher(self._type, topics.CMD_VEL, topics.RELIABLE)
        before, self._listeners = self._listeners, self._publisher.get_subscription_count()
        if self._listeners and not before:
            self.send(
                STOP
            )  # a simulator may be waiting for the answer to a scan that it sent early
