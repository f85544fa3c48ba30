"""The solver and the view on a rosbag. There is no guard, and nothing publishes `cmd_vel`.

ros2 launch mazebot replay.launch.py bag:=my_run
"""

from launch import Action, LaunchContext, LaunchDescription

from mazebot.bags.source import SOURCE_OPTIONS
from mazebot.node_plans import environment_for, replayed
from mazebot.sim.options import pace
from mazebot_ros import launching

_ARGUMENTS = {
    **{name: ("", meaning) for name, (_, meaning) in SOURCE_OPTIONS.items()},
    **launching.WATCHED,
    **launching.COMMON,
    # On the robot itself, its own solver must not take the recorded scans for its lidar's.
    "namespace": ("replay", launching.COMMON["namespace"][1]),
}


def generate_launch_description() -> LaunchDescription:
    return launching.description(_ARGUMENTS, _nodes)


def _nodes(context: LaunchContext) -> list[Action]:
    given = context.launch_configurations
    plans = replayed(
        {name: given[name] for name in SOURCE_OPTIONS},
        pace("speed", given["speed"]),
        view=launching.opens_window(context, "view"),
    )
    return launching.nodes(context, plans, environment_for(context.environment, network=False))
