"""Play a rosbag to the solver and the view. There is no guard, and nothing publishes `cmd_vel`.

ros2 launch mazebot replay.launch.py bag:=my_run
"""

from launch import Action, LaunchContext, LaunchDescription

from mazebot.bags.source import BagSource
from mazebot.briefing.run_options import NAMESPACE, RECORD, STORAGE, VIEW
from mazebot.config.options import options_of
from mazebot.runs.nodes import environment_for, replayed
from mazebot_ros import launching

_ARGUMENTS = (
    *options_of(BagSource).values(),
    *launching.WATCHED,
    RECORD,
    STORAGE,
    # A separate namespace keeps the recorded scans away from a real solver on the same machine.
    NAMESPACE._replace(default="replay"),
)


def generate_launch_description() -> LaunchDescription:
    return launching.description(_ARGUMENTS, _nodes)


def _nodes(context: LaunchContext) -> list[Action]:
    specs = replayed(
        launching.texts(context, BagSource),
        launching.speed(context),
        view=launching.opens_window(context, VIEW),
    )
    return launching.nodes(context, specs, environment_for(context.environment, network=False))
