"""Publish `cmd_vel` as whichever type the base takes.

A TurtleBot takes Twist on Humble and TwistStamped since Jazzy, and its owner can change that.
"""

import os
from collections.abc import Callable

from geometry_msgs.msg import Twist, TwistStamped
from rclpy.duration import Duration
from rclpy.qos import QoSProfile, ReliabilityPolicy

from mazebot.briefing.run_options import STAMPED
from mazebot.robot.holds import Hold
from mazebot.robot.signals import STOP, Command
from mazebot_ros.common import graph, messages, parameters, topics
from mazebot_ros.common.node import MazeNode
from mazebot_ros.common.rivals import RivalWatch

TYPES = {"geometry_msgs/msg/TwistStamped": TwistStamped, "geometry_msgs/msg/Twist": Twist}
_LOOK_EVERY = 0.2  # s
_FINAL_STOP_TIMEOUT = Duration(seconds=0.5)


class Wheels:
    """The publisher of a node's commands. Its owner calls `look` a few times a second."""

    def __init__(self, node: MazeNode, *, are_recorded: bool = False) -> None:
        """Create the publisher.

        With `are_recorded`, the robot is in a bag: commands go to `maze/cmd_replay`, and need no
        subscriber.
        """
        self._node = node
        self._are_recorded = are_recorded
        self.has_subscriber = are_recorded
        is_plain = os.environ.get("ROS_DISTRO") == "humble" and not are_recorded
        self._advertise(Twist if is_plain else TwistStamped)

    @property
    def conflict(self) -> Hold | None:
        """A hold, while another node may be commanding the base too."""
        return self._rivals.conflict

    @property
    def rivals(self) -> str:
        """The names of the other publishers, if one of them is sending commands."""
        return self._rivals.names

    @property
    def topic(self) -> str:
        return str(self._publisher.topic_name)

    @property
    def rival_on(self) -> str:
        """The topic, while another node sends commands on it. Otherwise it is empty."""
        return self.topic if self.rivals else ""

    @property
    def is_through_guard(self) -> bool:
        return self.topic.endswith(topics.CMD_AUTO.name)

    def send(self, command: Command) -> None:
        if self._type is Twist:
            message = messages.to_twist(command)
        else:
            message = messages.to_twist_stamped(command, self._node.time)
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
        own_subscriptions = 1 if self._rivals.is_listening else 0
        had_subscriber = self.has_subscriber
        self.has_subscriber = self._publisher.get_subscription_count() > own_subscriptions
        if self.has_subscriber and not had_subscriber:
            self.send(STOP)  # a simulator may be waiting for an answer to a scan

    def _advertise(self, message_type: type) -> None:
        topic = topics.CMD_REPLAY.name if self._are_recorded else topics.CMD_VEL
        self._type = message_type
        self._publisher = self._node.create_publisher(message_type, topic, topics.RELIABLE)
        self._rivals = RivalWatch(self._node, self.topic, message_type)


class BaseInput:
    """A simulated base's subscription to `cmd_vel`. It takes on a user's node's type and QoS.

    mazebot's own nodes change to the type of the base, so it leaves them to do that.
    """

    def __init__(self, node: MazeNode, on_command: Callable[[Twist | TwistStamped], None]) -> None:
        self._node = node
        self._on_command = on_command
        self._subscribe(TwistStamped if parameters.read(node, STAMPED) else Twist)
        node.every(_LOOK_EVERY, self._look)

    def _look(self) -> None:
        own = self._subscription
        everyone = self._node.get_publishers_info_by_topic(own.topic_name)
        publishers = [one for one in everyone if one.topic_type in TYPES]
        users = [one for one in publishers if graph.is_users(one.node_name)]
        kind = own.msg_type
        if users and all(TYPES[one.topic_type] is not kind for one in publishers):
            kind = TYPES[users[0].topic_type]
        # A best-effort subscription hears every publisher, and a reliable one only its like.
        reliability = own.qos_profile.reliability
        if any(one.qos_profile.reliability == ReliabilityPolicy.BEST_EFFORT for one in users):
            reliability = ReliabilityPolicy.BEST_EFFORT
        if (kind, reliability) != (own.msg_type, own.qos_profile.reliability):
            self._node.destroy_subscription(own)
            self._subscribe(kind, QoSProfile(depth=10, reliability=reliability))

    def _subscribe(self, kind: type, qos: QoSProfile = topics.RELIABLE) -> None:
        self._subscription = self._node.create_subscription(
            kind, topics.CMD_VEL, self._on_command, qos
        )
