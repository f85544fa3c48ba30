"""Inspect the ROS graph: which other nodes use the robot's topics, and whether that is safe."""

import re
from typing import Any

from rclpy.node import Node

from mazebot_ros.common import topics

_OBSERVERS = re.compile(
    r"^_|record|rosbag|rviz|rqt|foxglove|plotjuggler|rosbridge|maze_view|maze_solver", re.I
)
_UNNAMED = "_NODE_NAME_UNKNOWN_"  # DDS has found the node, but its name has not arrived yet

OWN_DOMAIN = "give each robot and its laptop their own ROS_DOMAIN_ID"
TELEOP = f"to drive by keyboard, remap its cmd_vel to {topics.CMD_PLAYER.name}"
SAME_PROFILE = "start both with the same robot"


def bases(node: Node, topic: str) -> list[Any]:
    """Return the subscribers of a topic that may move a robot.

    A subscriber whose name is not known yet counts only if there is no other.
    """
    subscribers = node.get_subscriptions_info_by_topic(topic)
    # The guard counts as a base on the solver's topic. On `cmd_vel`, it only listens for rivals.
    listeners = {node.get_name(), "" if topic.endswith(topics.CMD_AUTO.name) else "maze_guard"}
    others = [sub for sub in subscribers if sub.node_name not in listeners]
    named = [sub for sub in others if not _OBSERVERS.search(sub.node_name)]
    return named or [sub for sub in others if sub.node_name == _UNNAMED]


def is_visible(node_name: str) -> bool:
    """Whether a node is not hidden. For example, the node of a `ros2` command is hidden."""
    return node_name == _UNNAMED or not node_name.startswith("_")


def is_users(node_name: str) -> bool:
    """Whether a node is known not to be one of mazebot's own."""
    return node_name not in (_UNNAMED, "maze_solver", "maze_guard")


def names(endpoints: list[Any]) -> str:
    return ", ".join(sorted(endpoint.node_name for endpoint in endpoints))


def several_robots(node: Node) -> str:
    """Return a message if `scan` or `odom` has several publishers, or else an empty string."""
    for sensor in (topics.SCAN, topics.ODOM):
        topic = node.resolve_topic_name(sensor.name)
        if node.count_publishers(topic) > 1:
            publishers = names(node.get_publishers_info_by_topic(topic))
            return f"{topic} has several publishers ({publishers}): {OWN_DOMAIN}"
    return ""


def rivalry(node: Node, topic: str) -> str:
    """Return the message for a command topic on which more than one node publishes."""
    publishers = names(node.get_publishers_info_by_topic(topic))
    remedy = TELEOP if "teleop" in publishers else OWN_DOMAIN
    return f"{topic} has rival publishers ({publishers}): stop all but one, or {remedy}"


def other_profile(guards: str, solvers: str) -> str:
    """Return the message for a guard and a solver that have different robots, given by name."""
    return f"the guard's profile ({guards}) is not the solver's ({solvers}): {SAME_PROFILE}"


def has_dock(node: Node) -> bool:
    """Whether the robot publishes `dock_status`, as a TurtleBot 4 does."""
    return bool(node.count_publishers(node.resolve_topic_name(topics.DOCK_STATUS)))


def namespaces_with(node: Node, sensor: topics.Topic) -> list[str]:
    return [
        name.removesuffix(f"/{sensor.name}") or "/"
        for name, _ in node.get_topic_names_and_types()
        if name.endswith(f"/{sensor.name}") and node.count_publishers(name)
    ]


def absence(node: Node, sensor: topics.Topic) -> str:
    """Explain why no message comes on a sensor's topic, as far as the graph shows."""
    topic = node.resolve_topic_name(sensor.name)
    if node.count_publishers(topic):
        is_off = sensor is topics.SCAN and has_dock(node)
        hint = "; undock the robot, as its lidar is off on the dock" * is_off
        return f"{topic} has a publisher, but nothing comes from it{hint}"
    elsewhere = " and ".join(namespaces_with(node, sensor))
    hint = f", but there is one in the namespace {elsewhere}" if elsewhere else ""
    return f"nothing publishes {topic}{hint}"
