"""Parameters that take what people type: 1 for 1.0, and "1,2" for [1.0, 2.0]."""

import math
from array import array
from collections.abc import Callable
from contextlib import closing
from typing import TypeVar

from rcl_interfaces.msg import ParameterDescriptor
from rclpy.node import Node

from mazebot.bags.recording import RECORD_OPTIONS
from mazebot.bags.source import SOURCE_OPTIONS, source_from
from mazebot.parsing import number
from mazebot.pilot.briefing import Briefing
from mazebot.robot.profile import Profile
from mazebot.robot.profiles import CHOICES, profile_named

T = TypeVar("T")


def text(node: Node, name: str, default: object, meaning: str, *, live: bool = False) -> str:
    """Declare a parameter of any type. Unless `live`, setting it later is refused, not ignored."""
    if node.has_parameter(name):
        return as_text(node.get_parameter(name).value)
    descriptor = ParameterDescriptor(description=meaning, dynamic_typing=True, read_only=not live)
    return as_text(node.declare_parameter(name, default, descriptor).value)


def as_text(value: object) -> str:
    if isinstance(value, list | tuple | array):
        return ",".join(map(str, value))
    return "" if value is None else str(value)


def read(node: Node, name: str, default: object, meaning: str, parse: Callable[[str, str], T]) -> T:
    return parse(name, text(node, name, default, meaning))


def limit(node: Node, name: str, meaning: str) -> float:
    return read(node, name, 0.0, f"{meaning}; 0 for no limit", number) or math.inf


def recording(node: Node) -> list[str]:
    """The arguments of `recording_to`."""
    meanings = RECORD_OPTIONS | {"record_note": "any text, to be kept in the bag"}
    return [text(node, name, "", meaning) for name, meaning in meanings.items()]


def source(node: Node) -> dict[str, str]:
    return {name: text(node, name, "", meaning) for name, (_, meaning) in SOURCE_OPTIONS.items()}


def recorded_briefing(node: Node) -> Briefing | None:
    """Of the bag that the sensors come from, if the parameter `bag` names one."""
    if not text(node, "bag", "", "the rosbag that is being played, if the robot is one"):
        return None
    with closing(source_from(source(node)).open(lambda _: None)) as bag:
        return bag.briefing


def robot_name(node: Node) -> str:
    return text(node, "robot", "burger", CHOICES)


def robot(node: Node) -> Profile:
    return profile_named(robot_name(node))
