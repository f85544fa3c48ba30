"""Start the solver and the view, beside a robot's bring-up or the official `turtlebot3_gazebo`.

ros2 launch mazebot robot.launch.py robot:=burger
"""

from pathlib import Path

from launch import Action, LaunchContext, LaunchDescription
from launch_ros.actions import Node

from mazebot.briefing.run_options import (
    AUTOSTART,
    GUARD,
    RVIZ,
    SAVE_MAP,
    SOLVER,
    USE_SIM_TIME,
    VIEW,
)
from mazebot.briefing.solver_options import SOLVER_OPTIONS
from mazebot.config.options import options_of
from mazebot.pilot.config import PilotConfig
from mazebot.runs.nodes import real_guard, real_solver
from mazebot_ros import launching

# A real robot waits to be started, and does not wander off for ever.
_DEFAULTS = {"autostart": False, "max_time": 600.0, "max_radius": 10.0}
_ARGUMENTS = [
    option._replace(default=_DEFAULTS.get(option.name, option.default))
    for option in (*SOLVER_OPTIONS, SOLVER, AUTOSTART, GUARD, VIEW, RVIZ, SAVE_MAP, *launching.REAL)
] + launching.without_defaults(options_of(PilotConfig).values())
# RViz reads the namespace's tf topics. They carry the solver's frame, and the robot's frames, which
# the solver repeats if the robot publishes them elsewhere.
_RVIZ_TRANSFORMS = [("/tf", "tf"), ("/tf_static", "tf_static")]


def generate_launch_description() -> LaunchDescription:
    return launching.description(_ARGUMENTS, _nodes)


def _nodes(context: LaunchContext) -> list[Action]:
    given = context.launch_configurations
    specs = real_solver(given, view=launching.opens_window(context, VIEW))
    if not launching.read(context, SOLVER):
        del specs["maze_solver"]
    if launching.read(context, GUARD):
        specs |= real_guard(given)
    actions = launching.nodes(context, specs)
    if launching.opens_window(context, RVIZ):
        rviz = Node(
            package="rviz2",
            executable="rviz2",
            namespace=given["namespace"] or None,
            arguments=["-d", str(Path(__file__).with_name("mazebot.rviz"))],
            parameters=[{"use_sim_time": launching.read(context, USE_SIM_TIME)}],
            remappings=_RVIZ_TRANSFORMS,
        )
        actions.insert(0, rviz)  # first, so that nothing has started if it is not installed
    return actions
