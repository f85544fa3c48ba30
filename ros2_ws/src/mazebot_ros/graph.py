"""Who else is on the robot's topics, and whether that is safe."""

import re
from typing import Any

from rclpy.node import Node

from mazebot_ros import topics

_ONLOOKERS = re.compile(r"^_|record|rosbag|rviz|rqt|foxglove|plotjuggler|rosbridge|maze_view", re.I)
# A TurtleBot 4 always runs this. It is silent until a button on the gamepad is held.
_GAMEPAD = re.compile("teleop_twist_joy")

OWN_DOMAIN = "give each robot and its laptop their own ROS_DOMAIN_ID"


def bases(node: Node, topic: str) -> list[Any]:
    """The subscribers that may move something."""
    subscribers = node.get_subscriptions_info_by_topic(topic)
    return [sub for sub in subscribers if not _ONLOOKERS.search(sub.node_name)]


def drivers(node: Node, topic: str) -> list[Any]:
    publishers = node.get_publishers_info_by_topic(topic)
    return [pub for pub in publishers if not _GAMEPAD.search(pub.node_name)]


def names(endpoints: list[Any]) -> str:
    return ", ".join(sorted(endpoint.node_name for endpoint in endpoints))


def several_robots(node: Node) -> str:
    """Why the sensors cannot be trusted to be one robot's, or nothing."""
    for sensor in (topics.SCAN, topics.ODOM):
        topic = node.resolve_topic_name(sensor.name)
        if node.count_publishers(topic) > 1:
            publishers = names(node.get_publishers_info_by_topic(topic))
            return f"{topic} has several publishers ({publishers}): {OWN_DOMAIN}"
    return ""


def rivals(node: Node, topic: str) -> str:
    """Why the wheels may obey someone besides the one that should publish there, or nothing."""
    if node.count_publishers(topic) > 1 and len(found := drivers(node, topic)) > 1:
        return f"{topic} has rival publishers ({names(found)}): stop all but one, or {OWN_DOMAIN}"
    return ""


def namespaces_with(node: Node, sensor: topics.Topic) -> list[str]:
    return [
        name.removesuffix(f"/{sensor.name}") or "/"
        for name, _ in node.get_topic_names_and_types()
        if name.endswith(f"/{sensor.name}") and node.count_publishers(name)
    ]


def absence(node: Node, sensor: topics.Topic) -> str:
    """Why nothing comes on a sensor's topic, as far as the graph can tell."""
    topic = node.resolve_topic_name(sensor.name)
    if node.count_publishers(topic):
        return f"{topic} has a publisher, but nothing comes from it"
    elsewhere = " and ".join(namespaces_with(node, sensor))
    hint = f", but there is one in the namespace {elsewhere}" if elsewhere else ""
    return f"nothing publishes {topic}{hint}"
