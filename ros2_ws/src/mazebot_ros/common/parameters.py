"""Declare and read ROS parameters in any form that people type: 1 for 1.0, "1,2" for a list."""

import shlex
from array import array
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from typing import Any

from rcl_interfaces.msg import ParameterDescriptor, SetParametersResult
from rclpy.node import Node
from rclpy.parameter import Parameter

from mazebot.bags.opening import open_bag
from mazebot.bags.recording import Recording, recording_to
from mazebot.bags.source import BagSource
from mazebot.briefing.run_options import PILOT_CONFIG, RECORD, RECORD_NOTE, ROBOT, STORAGE
from mazebot.config.options import Option, options_of
from mazebot.core.errors import BadInputError, nearest, unknown
from mazebot.pilot.config import PilotConfig
from mazebot.pilot.inputs import Briefing
from mazebot.robot.profile import Profile
from mazebot.robot.profiles import profile_named

_ROS_OWN = ("use_sim_time", "start_type_description_service")
_NOT_LOGGED = ("record_note", "start_type_description_service")
_A_TYPO = 0.9  # likeness of two names; `speed` and `seed`, which both exist, are just below it


def text(node: Node, option: Option, *, live: bool = False) -> str:
    """Declare the option as a parameter of any type, and return its value as text.

    Unless it is `live`, setting it later is refused, not ignored.
    """
    if node.has_parameter(option.name):
        return as_text(node.get_parameter(option.name).value)
    about = ParameterDescriptor(description=option.meaning, dynamic_typing=True, read_only=not live)
    return as_text(node.declare_parameter(option.name, option.parameter_default, about).value)


def texts(node: Node, options: Iterable[Option], *, live: bool = False) -> dict[str, str]:
    return {option.name: text(node, option, live=live) for option in options}


def read(node: Node, option: Option, *, live: bool = False) -> Any:
    """Declare the option as a parameter, and return its value."""
    return option.read(texts(node, [option], live=live))


def as_text(value: object) -> str:
    if isinstance(value, list | tuple | array):
        return ",".join(map(str, value))
    return "" if value is None else str(value)


def on_change(node: Node, apply: Callable[[dict[str, str]], object]) -> None:
    """Call `apply` with the live parameters that are being set, as text.

    To refuse the change, `apply` raises `BadInputError`.
    """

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


def set_texts(node: Node, texts: Mapping[str, str]) -> None:
    """Set the node's own parameters, all or none. Raise `BadInputError` if they are refused."""
    changes = [Parameter(name, value=text) for name, text in texts.items()]
    result = node.set_parameters_atomically(changes)
    if not result.successful:
        raise BadInputError(result.reason)


def review(node: Node) -> None:
    """Log the parameters in force, and refuse a misspelt one, which ROS would ignore.

    Call it after all parameters are declared.
    """
    declared = {name: as_text(one.value) for name, one in node.get_parameters_by_prefix("").items()}
    for name in node._parameter_overrides.keys() - declared.keys():
        complaint = unknown("parameter", name, declared)
        if nearest(name, declared, _A_TYPO):
            raise BadInputError(complaint)
        node.get_logger().warning(f"ignoring an {complaint}")  # a file may serve several nodes
    in_force = {name: text for name, text in declared.items() if text and name not in _NOT_LOGGED}
    if not node.get_name().startswith("_"):  # a hidden node, like the doctor, has its own output
        node.get_logger().info(f"settings: {_in_words(in_force)}")


def _in_words(values: dict[str, str]) -> str:
    return shlex.join(f"{name}:={text}" for name, text in values.items())


def config_texts(node: Node, options: Iterable[Option], *, live: bool = False) -> dict[str, str]:
    """Declare values of the pilot's configuration, with those in its file as their defaults."""
    in_file = PilotConfig.read(read(node, PILOT_CONFIG))
    options = [option._replace(default=getattr(in_file, option.name)) for option in options]
    return texts(node, options, live=live)


def recording_texts(node: Node) -> tuple[str, str, str]:
    """Return the folder, the storage format and the note of the recording that is asked for."""
    return text(node, RECORD), text(node, STORAGE), text(node, RECORD_NOTE)


def recording(node: Node) -> Recording | None:
    return recording_to(*recording_texts(node))


def bag_source(node: Node) -> BagSource:
    return BagSource.from_texts(texts(node, options_of(BagSource).values()))


def recorded_briefing(node: Node) -> Briefing | None:
    """Return the briefing of the bag that the parameter `bag` names, if it names one."""
    if not text(node, options_of(BagSource)["bag"]):
        return None
    with closing(open_bag(bag_source(node), lambda _: None)) as bag:
        return bag.briefing


def robot(node: Node) -> Profile:
    return profile_named(read(node, ROBOT))
