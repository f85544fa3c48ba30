"""The simulator as a process. The referee's rules are tested in test_run_judge.py."""

import json

import numpy as np
import pytest
from geometry_msgs.msg import Twist

from mazebot.core.geometry import Pose
from mazebot.robot.messages import from_pose, from_time, values_of
from mazebot.robot.signals import Command
from mazebot_ros.common import markers, messages, services, topics
from tests.ros.conftest import is_ready

NEAR_BOUNDS = [-0.3, -0.3, 0.3, 0.3]  # the robot leaves them by driving straight ahead


def test_it_rules_on_anyones_node_and_writes_the_result(graph, small_maze, tmp_path):
    wheels = graph.node.create_publisher(Twist, "cmd_vel", 10)
    files = {"result_file": tmp_path / "result.json", "trail_file": tmp_path / "trail.json"}
    given = {"bounds": NEAR_BOUNDS, "speed": 4, "stamped": False, "exit_on_outcome": True}
    simulator = graph.start("maze_sim", maze=small_maze, **given, **files)
    ahead = messages.to_twist(Command(0.1, 0))
    graph.wait_for(lambda: simulator.poll() is not None, lambda: wheels.publish(ahead))
    result = json.loads(files["result_file"].read_text())
    assert (result["outcome"], result["cause"]) == ("solved", "left_bounds")
    trail = json.loads(files["trail_file"].read_text())["trail"]
    assert [trail[0][0], trail[-1][0]] == pytest.approx([0.75, 1.05], abs=0.03)


def test_after_a_reset_the_solvers_frame_is_where_the_robot_stood_until_it_is_put_back(
    graph, small_maze
):
    worlds = graph.listen(topics.WORLD)
    statuses = graph.listen(topics.STATUS)
    truths = graph.listen(topics.TRUE_POSE)
    beliefs = graph.listen(topics.POSE)
    rulings = graph.listen(topics.REFEREE)
    start = Pose(0.75, 0.75, 0)
    graph.start("maze_sim", maze=small_maze, speed=3)
    graph.start("maze_solver", use_sim_time=True, autostart=False)

    def stamp_of(pose):
        return from_time(pose.header.stamp)

    def origin():
        return markers.from_scenery(worlds[-1]).start

    def drive_and_pause(metres):
        graph.call(services.START)
        beliefs.clear()
        graph.wait_for(lambda: beliefs and abs(from_pose(beliefs[-1].pose).position) > metres)
        graph.call(services.PAUSE)
        graph.wait_for(lambda: len(truths) > 20 and truths[-1].pose == truths[-20].pose)
        graph.wait_for(lambda: stamp_of(beliefs[-1]) > stamp_of(truths[-10]))
        truth = from_pose(truths[-1].pose)
        assert np.abs(truth.move_to(from_pose(beliefs[-1].pose))).max() < 0.05
        return origin().then(truth)

    graph.wait_for(lambda: worlds and is_ready(statuses))
    elsewhere = drive_and_pause(0.3)
    graph.call(services.RESET)
    graph.wait_for(lambda: np.abs(origin().move_to(elsewhere)).max() < 0.01)
    drive_and_pause(0.1)

    assert graph.call(services.PUT_BACK).success
    graph.wait_for(lambda: np.abs(origin().move_to(start)).max() < 0.01)
    graph.wait_for(lambda: "interrupted" in [values_of(one).get("cause") for one in rulings])
    graph.wait_for(lambda: "began" not in values_of(rulings[-1]))
    graph.wait_for(lambda: is_ready(statuses))
