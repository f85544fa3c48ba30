"""The solver and the view, beside a robot's own bring-up or the official `turtlebot3_gazebo`.

ros2 launch mazebot robot.launch.py robot:=burger
"""

from pathlib import Path

from launch import Action, LaunchContext, LaunchDescription
from launch_ros.actions import Node

from mazebot.node_plans import real_guard, real_solver
from mazebot.sim.briefing import BRIEFING_OPTIONS
from mazebot_ros import launching

_LIMITS = {"max_time": 600, "max_radius": 5}
_ARGUMENTS = {
    **{
        name: (str(_LIMITS.get(name, default)), meaning)
        for name, (default, meaning) in BRIEFING_OPTIONS.items()
    },
    "autostart": ("false", "true: drive off without waiting for maze/start"),
    "guard": ("false", "start a guard here, for a simulator or when this is the robot"),
    "view": ("true", "open the window"),
    "rviz": ("false", "open RViz"),
    **launching.SAVE_MAP,
    **launching.REAL,
}
# Inside the namespace are the solver's frame and the robot's: its own, or repeated by the solver.
_RVIZ_TRANSFORMS = [("/tf", "tf"), ("/tf_static", "tf_static")]


def generate_launch_description() -> LaunchDescription:
    return launching.description(_ARGUMENTS, _nodes)


def _nodes(context: LaunchContext) -> list[Action]:
    given = context.launch_configurations
    plans = real_solver(given, view=launching.opens_window(context, "view"))
    if launching.is_on(context, "guard"):
        plans |= real_guard(given)
    actions = launching.nodes(context, plans)
    if launching.opens_window(context, "rviz"):
        rviz = Node(
            package="rviz2",
            executable="rviz2",
            namespace=given["namespace"] or None,
            arguments=["-d", str(Path(__file__).with_name("mazebot.rviz"))],
            parameters=[{"use_sim_time": launching.is_on(context, "use_sim_time")}],
            remappings=_RVIZ_TRANSFORMS,
        )
        actions.insert(0, rviz)  # first, so that nothing has started if it is not installed
    return actions
