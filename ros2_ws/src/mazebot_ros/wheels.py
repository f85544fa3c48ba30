"""Publish `cmd_vel` as whichever type the base takes.

A TurtleBot takes Twist on Humble and TwistStamped since Jazzy, and its owner can change that.
"""

import os
from collections.abc import Callable

from geometry_msgs.msg import Twist, TwistStamped
from rclpy.duration import Duration

from mazebot.robot.signals import STOP, Command
from mazebot.run_options import STAMPED
from mazebot_ros import graph, messages, parameters, topics
from mazebot_ros.node import MazeNode
from mazebot_ros.rivals import RivalWatch

TYPES = {"geometry_msgs/msg/TwistStamped": TwistStamped, "geometry_msgs/msg/Twist": Twist}
_FINAL_STOP_TIMEOUT = Duration(seconds=0.5)


class Wheels:
    """The publisher of a node's commands. Its owner calls `look` a few times a second."""

    def __init__(self, node: MazeNode, *, are_recorded: bool = False) -> None:
        """Create the publisher.

        With `are_recorded`, the robot is in a bag: commands go to `maze/cmd_replay`, and need no
        subscriber.
        """
        self._node, self._are_recorded = node, are_recorded
        self._subscribers = 0
        is_plain = os.environ.get("ROS_DISTRO") == "humble" and not are_recorded
        self._advertise(Twist if is_plain else TwistStamped)

    @property
    def has_subscriber(self) -> bool:
        return self._are_recorded or self._subscribers > 0

    @property
    def conflict(self) -> str:
        """The reason why another node may be commanding the base too, or an empty string."""
        return self._rivals.conflict

    @property
    def topic(self) -> str:
        return str(self._publisher.topic_name)

    def send(self, command: Command) -> None:
        if self._type is Twist:
            message = messages.to_twist(command)
        else:
            message = messages.to_twist_stamped(command, self._node.get_clock().now().to_msg())
        self._rivals.note_own(message)
        self._publisher.publish(message)

    def send_final_stop(self) -> None:
        """Send a stop and wait until it arrives. A TurtleBot3 keeps its last command for ever."""
        self.send(STOP)
        self._publisher.wait_for_all_acked(_FINAL_STOP_TIMEOUT)

    def look(self) -> None:
        """Check the graph for the base, the message type that it takes, and rival publishers."""
        if self._are_recorded:
            return
        taken = {base.topic_type for base in graph.bases(self._node, self.topic)}
        types = [kind for name, kind in TYPES.items() if name in taken]
        if types and self._type not in types:
            self._rivals.close()
            self._node.destroy_publisher(self._publisher)
            self._advertise(types[0])
        self._rivals.look()
        before = self._subscribers
        self._subscribers = max(
            0, self._publisher.get_subscription_count() - self._rivals.is_listening
        )
        if self._subscribers and not before:  # a simulator may be waiting for an answer to a scan
            self.send(STOP)

    def _advertise(self, message_type: type) -> None:
        topic = topics.CMD_REPLAY.name if self._are_recorded else topics.CMD_VEL
        self._type = message_type
        self._publisher = self._node.create_publisher(message_type, topic, topics.RELIABLE)
        self._rivals = RivalWatch(self._node, self.topic, message_type)


def subscribe_as_base(node: MazeNode, on_command: Callable[[Twist | TwistStamped], None]) -> None:
    """Subscribe to `cmd_vel`, as a simulated base does."""
    stamped = parameters.read(node, STAMPED)
    command_type = TwistStamped if stamped else Twist
    node.create_subscription(command_type, topics.CMD_VEL, on_command, topics.RELIABLE)
