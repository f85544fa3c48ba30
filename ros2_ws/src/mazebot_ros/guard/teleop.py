"""Receive a plain `Twist` on the player's topic, as `teleop_twist_keyboard` sends it."""

from collections.abc import Iterator

from geometry_msgs.msg import Twist
from rclpy.context import Context
from rclpy.node import Node

from mazebot_ros.common import topics
from mazebot_ros.common.dds_profile import without_shared_memory
from mazebot_ros.common.polled_subscription import PolledSubscription


def has_plain_player(node: Node) -> bool:
    topic = node.resolve_topic_name(topics.CMD_PLAYER.name)
    senders = node.get_publishers_info_by_topic(topic)
    return any(sender.topic_type == "geometry_msgs/msg/Twist" for sender in senders)


class PlainPlayer:
    """A subscriber to the player's topic that takes `Twist` instead of `TwistStamped`.

    It is a second DDS participant, because one participant cannot use a topic with two types. It is
    made only when needed, because `ros2 bag record` skips a topic that has two types.
    """

    def __init__(self, node: Node) -> None:
        self._context = Context()
        with without_shared_memory():
            self._context.init([], initialize_logging=False, domain_id=node.context.get_domain_id())
            self._node = Node(
                f"{node.get_name()}_twist",
                context=self._context,
                namespace=node.get_namespace(),
                enable_rosout=False,
                start_parameter_services=False,
            )
        topic = node.resolve_topic_name(topics.CMD_PLAYER.name)
        self._commands = PolledSubscription(self._node, topics.Topic(topic, Twist))

    def __iter__(self) -> Iterator[Twist]:
        return iter(self._commands)

    def close(self) -> None:
        self._node.destroy_node()
        self._context.try_shutdown()
