"""Publish `cmd_vel` as whichever type the base takes.

A TurtleBot takes Twist on Humble and TwistStamped since Jazzy, and its owner can change that.
"""

import os
from collections.abc import Callable

from geometry_msgs.msg import Twist, TwistStamped
from rclpy.duration import Duration

from mazebot.parsing import switch
from mazebot.robot.signals import STOP, Command
from mazebot_ros import graph, messages, parameters, topics
from mazebot_ros.lifecycle import MazeNode

TYPES = {"geometry_msgs/msg/TwistStamped": TwistStamped, "geometry_msgs/msg/Twist": Twist}
_LOOK_EVERY = 0.1  # s
_LAST_WORD = Duration(seconds=0.5)


class Wheels:
    def __init__(self, node: MazeNode, *, are_recorded: bool = False) -> None:
        """Commands to a recorded robot go to a topic of their own, and need no listener."""
        self._node, self._are_recorded = node, are_recorded
        self._listeners = 0
        if are_recorded:
            self._type, self._publisher = TwistStamped, topics.CMD_REPLAY.publisher(node)
            return
        self._type = Twist if os.environ.get("ROS_DISTRO") == "humble" else TwistStamped
        self._publisher = node.create_publisher(self._type, topics.CMD_VEL, topics.RELIABLE)
        node.every(_LOOK_EVERY, self._find_base)

    @property
    def is_heard(self) -> bool:
        return self._are_recorded or self._listeners > 0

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
        taken = {base.topic_type for base in graph.bases(node, self.topic)}
        types = [kind for name, kind in TYPES.items() if name in taken]
        if types and self._type not in types:
            node.destroy_publisher(self._publisher)
            self._type = types[0]
            self._publisher = node.create_publisher(self._type, topics.CMD_VEL, topics.RELIABLE)
        before, self._listeners = self._listeners, self._publisher.get_subscription_count()
        if self._listeners and not before:  # a simulator may be waiting for an answer to a scan
            self.send(STOP)


def obey(node: MazeNode, on_command: Callable[[Twist | TwistStamped], None]) -> None:
    """Subscribe as a simulated base."""
    stamped = parameters.read(node, "stamped", True, "take TwistStamped, not Twist", switch)
    command_type = TwistStamped if stamped else Twist
    node.create_subscription(command_type, topics.CMD_VEL, on_command, topics.RELIABLE)
