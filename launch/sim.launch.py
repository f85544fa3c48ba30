"""The solver, the guard and the view on the built-in simulator.

ros2 launch mazebot sim.launch.py algorithm:=pledge
"""

from launch import Action, LaunchContext, LaunchDescription
from launch.actions import DeclareLaunchArgument, LogInfo, OpaqueFunction, Shutdown
from launch_ros.actions import Node

from mazebot.parsing import number, switch
from mazebot.sim.ensemble import ensemble, on_this_machine
from mazebot.sim.options import OPTIONS, describe
from mazebot.sim.simulator import WATCHING
from mazebot.view.window import has_display

_OWN_ARGUMENTS = {
    "view": ("true", "open the window; without it, the launch ends with the run"),
    "speed": (f"{WATCHING:g}", "times real time"),
    "namespace": ("", "for every node and topic but /clock"),
    "network": ("false", "let the nodes talk to other machines"),
}


def generate_launch_description() -> LaunchDescription:
    arguments = {name: ("", describe(name)) for name in OPTIONS} | _OWN_ARGUMENTS
    declarations = [
        DeclareLaunchArgument(name, default_value=default, description=meaning)
        for name, (default, meaning) in arguments.items()
    ]
    return LaunchDescription([*declarations, OpaqueFunction(function=_nodes)])


def _nodes(context: LaunchContext) -> list[Action]:
    given = context.launch_configurations
    actions: list[Action] = []
    view = switch("view", given["view"])
    if view and not has_display():
        view = False
        actions.append(LogInfo(msg="no display, so running headless"))
    environment = dict(context.environment)
    if not switch("network", given["network"]):
        environment = on_this_machine(environment)
    options = {name: given[name] for name in OPTIONS}
    plans = ensemble(options, number("speed", given["speed"]), view=view)
    return actions + [
        Node(
            package="mazebot",
            executable=name,
            namespace=given["namespace"] or None,
            parameters=[plan.parameters],
            remappings=list(plan.remappings),
            env=environment,
            output="screen",
            on_exit=Shutdown(reason=f"{name} ended"),
        )
        for name, plan in plans.items()
    ]
