"""Parameters that take what people type: 1 for 1.0, and "1,2" for [1.0, 2.0]."""

import shlex
from array import array
from collections.abc import Callable
from contextlib import closing
from typing import TypeVar

from rcl_interfaces.msg import ParameterDescriptor, SetParametersResult
from rclpy.node import Node
from rclpy.parameter import Parameter

from mazebot.bags.recording import RECORD_OPTIONS
from mazebot.bags.source import SOURCE_OPTIONS, source_from
from mazebot.errors import BadInputError, nearest, unknown
from mazebot.pilot.inputs import Briefing
from mazebot.robot.profile import Profile
from mazebot.robot.profiles import CHOICES, profile_named

T = TypeVar("T")

_ROS_OWN = ("use_sim_time", "start_type_description_service")
_UNTOLD = ("record_note", "start_type_description_service")
_A_TYPO = 0.9  # of likeness; `speed` and `seed`, which are two settings, have a little less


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


def on_change(node: Node, apply: Callable[[dict[str, str]], object]) -> None:
    """`apply` is given the live parameters that are set, and refuses by raising `BadInputError`."""

    def check(parameters: list[Parameter]) -> SetParametersResult:
        changes = {one.name: as_text(one.value) for one in parameters if one.name not in _ROS_OWN}
        try:
            if changes:
                apply(changes)
                node.get_logger().info(f"set {_in_words(changes)}")
        except BadInputError as error:
            return SetParametersResult(successful=False, reason=str(error))
        return SetParametersResult(successful=True)

    node.add_on_set_parameters_callback(check)


def review(node: Node) -> None:
    """Once all are declared: log those in force, and refuse a misspelt one, which ROS ignores."""
    declared = {name: as_text(one.value) for name, one in node.get_parameters_by_prefix("").items()}
    for name in node._parameter_overrides.keys() - declared.keys():
        complaint = unknown("parameter", name, declared)
        if nearest(name, declared, _A_TYPO):
            raise BadInputError(complaint)
        node.get_logger().warning(f"ignoring an {complaint}")  # a file may serve several nodes
    in_force = {name: text for name, text in declared.items() if text and name not in _UNTOLD}
    if not node.get_name().startswith("_"):  # a hidden node is a command's, with its own output
        node.get_logger().info(f"settings: {_in_words(in_force)}")


def _in_words(texts: dict[str, str]) -> str:
    return shlex.join(f"{name}:={text}" for name, text in texts.items())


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
