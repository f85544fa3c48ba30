"""The solver, the guard and the view on the built-in simulator.

ros2 launch mazebot sim.launch.py algorithm:=pledge
"""

from launch import Action, LaunchContext, LaunchDescription

from mazebot.node_plans import simulated
from mazebot.sim.options import pace
from mazebot_ros import launching


def generate_launch_description() -> LaunchDescription:
    return launching.description(launching.SIMULATED, _nodes)


def _nodes(context: LaunchContext) -> list[Action]:
    plans = simulated(
        launching.world_options(context),
        pace("speed", context.launch_configurations["speed"]),
        view=launching.opens_window(context, "view"),
    )
    return launching.simulated_nodes(context, plans)
