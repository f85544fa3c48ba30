"""Start the solver, the guard and the view on the built-in simulator.

ros2 launch mazebot sim.launch.py algorithm:=pledge
"""

from launch import Action, LaunchContext, LaunchDescription

from mazebot.briefing.run_options import SOLVER, VIEW
from mazebot.runs.nodes import simulated
from mazebot.sim.run_settings import RunSettings
from mazebot_ros import launching


def generate_launch_description() -> LaunchDescription:
    return launching.description(launching.SIMULATED, _nodes)


def _nodes(context: LaunchContext) -> list[Action]:
    specs = simulated(
        launching.texts(context, RunSettings),
        launching.speed(context),
        view=launching.opens_window(context, VIEW),
        solver=launching.read(context, SOLVER),
    )
    return launching.simulated_nodes(context, specs)
