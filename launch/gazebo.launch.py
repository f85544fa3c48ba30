"""The solver, the guard and the view on a TurtleBot3 in Gazebo.

ros2 launch mazebot gazebo.launch.py algorithm:=pledge gui:=true
"""

from launch import Action, LaunchContext, LaunchDescription

from mazebot.node_plans import in_gazebo
from mazebot.sim.options import pace
from mazebot_ros import launching


def generate_launch_description() -> LaunchDescription:
    arguments = launching.SIMULATED | {"gui": ("false", "open Gazebo's own window")}
    del arguments["lidar"]
    return launching.description(arguments, _nodes)


def _nodes(context: LaunchContext) -> list[Action]:
    plans = in_gazebo(
        launching.world_options(context),
        pace("speed", context.launch_configurations["speed"]),
        view=launching.opens_window(context, "view"),
        gui=launching.opens_window(context, "gui"),
    )
    return launching.simulated_nodes(context, plans)
