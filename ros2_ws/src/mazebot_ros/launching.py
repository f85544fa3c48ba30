"""Helpers for the launch files. Nothing else imports this module, because it needs `launch`."""

import os
import shlex
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from launch import Action, LaunchContext, LaunchDescription
from launch.actions import DeclareLaunchArgument, OpaqueFunction, Shutdown
from launch.logging import get_logger
from launch_ros.actions import Node

from mazebot.bags.recording import recording_to
from mazebot.briefing.run_options import (
    AUTOSTART,
    MAX_SPEED,
    NAMESPACE,
    NETWORK,
    PILOT_CONFIG,
    RECORD,
    RESULT_FILE,
    ROBOT,
    SAVE_MAP,
    SLOWEST,
    SOLVER,
    SPEED,
    STORAGE,
    USE_SIM_TIME,
    VIEW,
    WATCHING,
)
from mazebot.config.options import Option, options_of
from mazebot.core.errors import BadInputError, nearest, unknown
from mazebot.runs.nodes import (
    NodeSpecs,
    add_driving_options,
    add_outputs,
    add_result_file,
    environment_for,
)
from mazebot.sim.run_settings import RunSettings

WATCHED_SPEED = SPEED._replace(default=None).with_note(
    f"default: {WATCHING:g}, or 1 with no solver"
)

# The arguments that launch files share
COMMON = (RECORD, STORAGE, NAMESPACE)
WATCHED = (SAVE_MAP, VIEW.with_note("without one, the launch ends with the run"), WATCHED_SPEED)
SIMULATED = (
    *options_of(RunSettings).values(),
    *WATCHED,
    RESULT_FILE,
    NETWORK,
    SOLVER,
    AUTOSTART,
    MAX_SPEED,
    *COMMON,
)
REAL = (
    ROBOT._replace(default=os.environ.get("TURTLEBOT3_MODEL", ROBOT.default)),
    PILOT_CONFIG,
    USE_SIM_TIME,
    *COMMON,
)

# `ros2 launch` and `launch_ros` store these values of their own among the arguments.
_LAUNCH_INTERNAL = (
    "launch-prefix",
    "launch-prefix-filter",
    "emulate_tty",
    "sigterm_timeout",
    "sigkill_timeout",
    "ros_namespace",
    "ros_remaps",
    "global_params",
)

# People pass these to any launch file out of habit, and it is safe to ignore them.
_HARMLESS = ("use_sim_time", "gui", "rviz", "view")


def description(
    options: Sequence[Option], actions: Callable[[LaunchContext], list[Action]]
) -> LaunchDescription:
    """Make a launch description that has an argument for each option."""
    declarations = [
        DeclareLaunchArgument(one.name, default_value=one.default_text, description=one.meaning)
        for one in options
    ]
    check = OpaqueFunction(function=_refuse_unknown, args=[[one.name for one in options]])
    return LaunchDescription([*declarations, check, OpaqueFunction(function=actions)])


def without_defaults(options: Iterable[Option]) -> list[Option]:
    """Remove the defaults of configuration options, so that they do not override `pilot_config`."""
    return [
        one.with_note(f"default: as in pilot_config, or {one.default_text}")._replace(default=None)
        for one in options
    ]


def _refuse_unknown(context: LaunchContext, arguments: list[str]) -> None:
    """Refuse an unknown argument, which `launch` would ignore without a word.

    Inside another launch file, that file's arguments are present too. A likely typo is then only
    logged.
    """
    this_file = Path(context.locals.current_launch_file_path).resolve()
    is_named = "mazebot" in sys.argv and this_file.name in sys.argv
    is_outermost = is_named or any(os.path.realpath(word) == str(this_file) for word in sys.argv)
    for name in context.launch_configurations:
        if name in arguments or name in _LAUNCH_INTERNAL:
            continue
        if is_outermost and name not in _HARMLESS:
            raise BadInputError(unknown("argument", name, arguments))
        if nearest(name, arguments, likeness=0.8):
            get_logger("mazebot").warning(f"ignoring an {unknown('argument', name, arguments)}")


def read(context: LaunchContext, option: Option) -> Any:
    """Return the value of a launch argument."""
    return option.read(context.launch_configurations)


def speed(context: LaunchContext) -> float:
    """The simulation's speed. A user's node may keep wall-clock time, so it gets real time."""
    usual = WATCHING if read(context, SOLVER) else SLOWEST
    return read(context, WATCHED_SPEED) or usual


def texts(context: LaunchContext, owner: type) -> dict[str, str]:
    """Return the launch arguments that are options of the class `owner`, as text."""
    return {name: context.launch_configurations.get(name, "") for name in options_of(owner)}


def opens_window(context: LaunchContext, option: Option) -> bool:
    if not read(context, option):
        return False
    from mazebot.view.window import has_display

    if has_display():
        return True
    get_logger("mazebot").info(f"no display, so running without the {option.name}")
    return False


def simulated_nodes(context: LaunchContext, specs: NodeSpecs) -> list[Action]:
    environment = environment_for(context.environment, network=read(context, NETWORK))
    given = context.launch_configurations
    if solver := specs.get("maze_solver"):
        add_driving_options(solver, given)
    if given["result_file"]:
        add_result_file(specs, given["result_file"])
    return nodes(context, specs, environment)


def nodes(
    context: LaunchContext,
    specs: NodeSpecs,
    environment: Mapping[str, str] | None = None,
    *,
    respawn: bool = False,
) -> list[Action]:
    """Make a launch action for each node. Without `respawn`, all nodes end when one ends."""
    given = context.launch_configurations
    note = shlex.join(f"{name}:={value}" for name, value in given.items() if value)
    recording = recording_to(given["record"], given["storage"], note)
    add_outputs(specs, recording, given.get("save_map"))
    return [
        Node(
            package=None if spec.program else "mazebot",
            executable=str(spec.program or name),
            namespace=given["namespace"] or None,
            parameters=[spec.parameters] if spec.parameters else None,
            remappings=list(spec.remappings),
            env=environment,
            output="screen",
            respawn=respawn,
            on_exit=None if respawn else Shutdown(reason=f"{name} ended"),
        )
        for name, spec in specs.items()
    ]
