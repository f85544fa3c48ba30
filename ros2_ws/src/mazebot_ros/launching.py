"""What the launch files share. Only they import this, as only they have `launch`."""

import os
import shlex
import sys
from collections.abc import Callable, Mapping
from pathlib import Path

from launch import Action, LaunchContext, LaunchDescription
from launch.actions import DeclareLaunchArgument, OpaqueFunction, Shutdown
from launch.logging import get_logger
from launch_ros.actions import Node

from mazebot.bags.maps import SAVE_MAP_MEANING
from mazebot.bags.recording import RECORD_OPTIONS, recording_to
from mazebot.errors import BadInputError, nearest, unknown
from mazebot.node_plans import Plans, environment_for, keep, report_to, set_off
from mazebot.parsing import switch
from mazebot.robot.profiles import CHOICES
from mazebot.sim.options import OPTIONS, describe
from mazebot.sim.simulator import WATCHING

Arguments = dict[str, tuple[str, str]]  # each one's default and meaning

COMMON: Arguments = {
    **{name: ("", meaning) for name, meaning in RECORD_OPTIONS.items()},
    "namespace": ("", "for every node and topic but /clock"),
}
SAVE_MAP: Arguments = {"save_map": ("", SAVE_MAP_MEANING)}
WATCHED: Arguments = {
    **SAVE_MAP,
    "view": ("true", "open the window; without one, the launch ends with the run"),
    "speed": (f"{WATCHING:g}", "times real time"),
}

SIMULATED: Arguments = {
    **{name: ("", describe(name)) for name in OPTIONS},
    **WATCHED,
    "result_file": ("", "write the referee's result there, as JSON"),
    "network": ("false", "let the nodes talk to other machines"),
    "autostart": ("true", "false: wait for Space in the window, or for maze/start"),
    "max_speed": ("0", "m/s; 0 for the robot's own limit"),
    **COMMON,
}
REAL: Arguments = {
    "robot": (os.environ.get("TURTLEBOT3_MODEL", "burger"), CHOICES),
    "max_speed": ("0", "m/s; 0 for the robot's own limit"),
    "use_sim_time": ("false", "true beside a simulator"),
    **COMMON,
}
# What `ros2 launch` and `launch_ros` keep among the arguments.
_LAUNCHS_OWN = (
    *("launch-prefix", "launch-prefix-filter", "emulate_tty", "sigterm_timeout", "sigkill_timeout"),
    *("ros_namespace", "ros_remaps", "global_params"),
)

# Given out of habit to launch files that have no use for them, and harmless to do without.
_HABITUAL = ("use_sim_time", "gui", "rviz", "view")


def description(
    arguments: Arguments, actions: Callable[[LaunchContext], list[Action]]
) -> LaunchDescription:
    declarations = [
        DeclareLaunchArgument(name, default_value=default, description=meaning)
        for name, (default, meaning) in arguments.items()
    ]
    check = OpaqueFunction(function=_refuse_unknown, args=[arguments])
    return LaunchDescription([*declarations, check, OpaqueFunction(function=actions)])


def _refuse_unknown(context: LaunchContext, arguments: Arguments) -> None:
    """`launch` ignores an argument that it does not know, and the robot would do without it.

    Within another launch file, that file's arguments are there too, so a doubt is only logged.
    """
    this_file = Path(context.locals.current_launch_file_path).resolve()
    is_named = "mazebot" in sys.argv and this_file.name in sys.argv
    is_outermost = is_named or any(os.path.realpath(word) == str(this_file) for word in sys.argv)
    for name in context.launch_configurations:
        if name in arguments or name in _LAUNCHS_OWN:
            continue
        if is_outermost and name not in _HABITUAL:
            raise BadInputError(unknown("argument", name, arguments))
        if nearest(name, arguments, likeness=0.8):
            get_logger("mazebot").warning(f"ignoring an {unknown('argument', name, arguments)}")


def is_on(context: LaunchContext, name: str) -> bool:
    return switch(name, context.launch_configurations[name])


def opens_window(context: LaunchContext, name: str) -> bool:
    if not is_on(context, name):
        return False
    from mazebot.view.window import has_display

    if has_display():
        return True
    get_logger("mazebot").info(f"no display, so running without the {name}")
    return False


def world_options(context: LaunchContext) -> dict[str, str]:
    return {name: context.launch_configurations.get(name, "") for name in OPTIONS}


def simulated_nodes(context: LaunchContext, plans: Plans) -> list[Action]:
    environment = environment_for(context.environment, network=is_on(context, "network"))
    given = context.launch_configurations
    set_off(plans["maze_solver"], given["autostart"], given["max_speed"])
    if given["result_file"]:
        report_to(plans, given["result_file"])
    return nodes(context, plans, environment)


def nodes(
    context: LaunchContext,
    plans: Plans,
    environment: Mapping[str, str] | None = None,
    *,
    respawn: bool = False,
) -> list[Action]:
    """Unless they `respawn`, the first to end ends them all."""
    given = context.launch_configurations
    note = shlex.join(f"{name}:={value}" for name, value in given.items() if value)
    recorder = plans.get("maze_solver") or plans["maze_guard"]
    keep(recorder, recording_to(given["record"], given["storage"], note), given.get("save_map"))
    return [
        Node(
            package=None if plan.program else "mazebot",
            executable=str(plan.program or name),
            namespace=given["namespace"] or None,
            parameters=[plan.parameters] if plan.parameters else None,
            remappings=list(plan.remappings),
            env=environment,
            output="screen",
            respawn=respawn,
            on_exit=None if respawn else Shutdown(reason=f"{name} ended"),
        )
        for name, plan in plans.items()
    ]
