from pathlib import Path

import pytest
import yaml
from geometry_msgs.msg import Twist
from visualization_msgs.msg import Marker

from mazebot.core.finish import Finish
from mazebot.core.geometry import Pose
from mazebot.pilot.exploration.strategy import Notes
from mazebot.robot.messages import values_of
from mazebot_ros.common import markers, messages, topics
from tests.helpers import boards, box
from tests.ros.other_robot import OtherRobot

LAYOUT = yaml.safe_load((Path(__file__).parents[3] / "launch/mazebot.rviz").read_text())
TOOLS = {tool["Class"].split("/")[1]: tool for tool in LAYOUT["Visualization Manager"]["Tools"]}


def drawn(*arrays):
    """What RViz shows after these messages."""
    shown = {}
    for array in arrays:
        shown |= {(marker.ns, marker.id): marker.action for marker in array.markers}
    return sorted(name for (name, _), action in shown.items() if action == Marker.ADD)


def test_the_layouts_goal_marks_the_finish_on_a_topic_that_nav2_does_not_take(graph):
    topic = TOOLS["SetGoal"]["Topic"]["Value"]
    assert topic.lstrip("/") != "goal_pose"
    assert TOOLS["SetInitialPose"]["Topic"]["Value"] == topics.INITIAL_POSE.name
    robot, setups = OtherRobot(graph.node, Twist), graph.listen(topics.SETUP)
    rviz = topics.GOAL._replace(name=topic).publisher(graph.node)
    graph.start("maze_solver", autostart=False)
    graph.wait_for(lambda: setups and rviz.get_subscription_count(), robot.step)
    goal = messages.to_pose_stamped(Pose(0.5, -0.25), 0)
    graph.wait_for(lambda: values_of(setups[-1])["goal"], lambda: rviz.publish(goal))
    assert Finish.parse(values_of(setups[-1])["goal"], "").goal == 0.5 - 0.25j


@pytest.mark.quick
def test_a_route_a_string_and_a_finish_go_when_the_next_run_has_none():
    earlier = markers.to_marks(Notes(route=(0j, 1 + 0j), string=(0j,)))
    assert drawn(earlier) == ["route", "string"]
    assert drawn(earlier, markers.to_marks(Notes())) == []
    bare = markers.Scenery(boards(box(-1, -1, 1, 1)), None, Pose(), Finish())
    with_goal = markers.to_scenery(bare._replace(finish=Finish(0.5 + 0j)))
    assert drawn(with_goal) == ["goal", "walls"]
    assert drawn(with_goal, markers.to_scenery(bare)) == ["walls"]
    assert markers.from_scenery(markers.to_scenery(bare))[1:] == bare[1:]
