"""Inspect the ROS graph: which other nodes use the robot's topics, and whether that is safe."""

import re
from typing import Any

from rclpy.node import Node

from mazebot.robot.holds import Hold, HoldCause
from mazebot_ros.common import topics

_VIEWERS = re.compile(r"^_|record|rosbag|rviz|rqt|foxglove|plotjuggler|rosbridge|maze_view", re.I)
_OBSERVERS = re.compile(f"{_VIEWERS.pattern}|maze_solver", re.I)
_UNNAMED = "_NODE_NAME_UNKNOWN_"  # DDS has found the node, but its name has not arrived yet

OWN_DOMAIN = "give each robot and its laptop their own ROS_DOMAIN_ID"
_REMAP_KEYBOARD = f"to drive by keyboard, remap its cmd_vel to {topics.CMD_PLAYER.name}"


def bases(node: Node, topic: str) -> list[Any]:
    """Return the subscribers of a topic that may move a robot.

    A subscriber whose name is not known yet counts only if there is no other.
    """
    subscribers = node.get_subscriptions_info_by_topic(topic)
    # The guard counts as a base on the solver's topic. On `cmd_vel`, it only listens for rivals.
    listeners = {node.get_name()}
    if not topic.endswith(topics.CMD_AUTO.name):
        listeners.add("maze_guard")
    others = [sub for sub in subscribers if sub.node_name not in listeners]
    named = [sub for sub in others if not _OBSERVERS.search(sub.node_name)]
    return named or [sub for sub in others if sub.node_name == _UNNAMED]


def is_visible(node_name: str) -> bool:
    """Whether a node is not hidden. For example, the node of a `ros2` command is hidden."""
    return node_name == _UNNAMED or not node_name.startswith("_")


def is_users(node_name: str) -> bool:
    """Whether a node is known not to be one of mazebot's own."""
    return node_name not in (_UNNAMED, "maze_solver", "maze_guard")


def topics_that_users_listen_to(node: Node) -> set[str]:
    """Return the topics that have a subscriber which is neither mazebot's nor a mere observer."""
    ours = (_UNNAMED, "maze_sim", "maze_gazebo", "maze_gz_bridge", "ros_gz_bridge")
    return {
        topic
        for topic, _ in node.get_topic_names_and_types()
        for subscriber in node.get_subscriptions_info_by_topic(topic)
        if subscriber.node_name not in ours and not _VIEWERS.search(subscriber.node_name)
    }


def names(endpoints: list[Any]) -> str:
    return ", ".join(sorted(endpoint.node_name for endpoint in endpoints))


def is_published(node: Node, topic: str) -> bool:
    """Whether a topic in the node's namespace has a publisher."""
    return bool(node.count_publishers(node.resolve_topic_name(topic)))


def several_robots(node: Node) -> Hold | None:
    """Return a hold if `scan` or `odom` has several publishers."""
    for sensor in (topics.SCAN, topics.ODOM):
        topic = node.resolve_topic_name(sensor.name)
        if node.count_publishers(topic) > 1:
            publishers = names(node.get_publishers_info_by_topic(topic))
            problem = f"{topic} has several publishers ({publishers})"
            return Hold(HoldCause.BAD_SETUP, problem, OWN_DOMAIN)
    return None


def rivalry(node: Node, topic: str) -> Hold:
    """Return the hold for a command topic on which more than one node publishes."""
    publishers = node.get_publishers_info_by_topic(topic)
    problem = f"{topic} has rival publishers ({names(publishers)})"
    return Hold(HoldCause.BAD_SETUP, problem, f"stop all but one, or {remedy_for(publishers)}")


def remedy_for(rivals: list[Any]) -> str:
    """Say how these publishers of commands can be kept running beside mazebot."""
    is_keyboard = any("teleop" in rival.node_name for rival in rivals)
    return _REMAP_KEYBOARD if is_keyboard else OWN_DOMAIN


def other_profile(guards_robot: str, solvers_robot: str) -> Hold:
    """Return the hold for a guard and a solver that were started for different robots."""
    problem = f"the guard's profile ({guards_robot}) is not the solver's ({solvers_robot})"
    return Hold(HoldCause.BAD_SETUP, problem, "start both with the same robot")


def has_dock(node: Node) -> bool:
    """Whether the robot publishes `dock_status`, as a TurtleBot 4 does."""
    return is_published(node, topics.DOCK_STATUS)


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
        silence = f"{topic} has a publisher, but nothing comes from it"
        if sensor is topics.SCAN and has_dock(node):
            return f"{silence}; undock the robot, as its lidar is off on the dock"
        return silence
    elsewhere = " and ".join(namespaces_with(node, sensor))
    hint = f", but there is one in the namespace {elsewhere}" if elsewhere else ""
    return f"nothing publishes {topic}{hint}"
