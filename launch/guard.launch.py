"""Start the guard. Run it on the robot: from a laptop, it cannot stop the robot if Wi-Fi drops.

ros2 launch mazebot guard.launch.py robot:=burger
"""

from launch import Action, LaunchContext, LaunchDescription

from mazebot.briefing.run_options import MAX_SPEED
from mazebot.pilot.config import GUARD_OPTIONS
from mazebot.runs.nodes import real_guard
from mazebot_ros import launching


def generate_launch_description() -> LaunchDescription:
    arguments = [*launching.REAL, MAX_SPEED, *launching.without_defaults(GUARD_OPTIONS)]
    return launching.description(arguments, _nodes)


def _nodes(context: LaunchContext) -> list[Action]:
    # Without a guard, a TurtleBot3 would keep its last command for ever.
    return launching.nodes(context, real_guard(context.launch_configurations), respawn=True)
