"""Start the solver, the guard and the view on a TurtleBot3 in Gazebo.

ros2 launch mazebot gazebo.launch.py algorithm:=pledge gui:=true
"""

from launch import Action, LaunchContext, LaunchDescription

from mazebot.briefing.run_options import GUI, SOLVER, VIEW
from mazebot.runs.nodes import in_gazebo
from mazebot.sim.run_settings import RunSettings
from mazebot_ros import launching


def generate_launch_description() -> LaunchDescription:
    return launching.description([*launching.SIMULATED, GUI], _nodes)


def _nodes(context: LaunchContext) -> list[Action]:
    specs = in_gazebo(
        launching.texts(context, RunSettings),
        launching.speed(context),
        view=launching.opens_window(context, VIEW),
        solver=launching.read(context, SOLVER),
        gui=launching.opens_window(context, GUI),
    )
    return launching.simulated_nodes(context, specs)
