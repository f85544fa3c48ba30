"""Another robot is carried about, or put down anywhere on a saved map."""

import math

import pytest
from geometry_msgs.msg import PoseWithCovariance, PoseWithCovarianceStamped

import mazebot
from mazebot.core.geometry import Pose
from mazebot.robot.messages import from_pose
from mazebot_ros.common import messages, topics
from tests.ros.conftest import assert_ruled_solved, reason_of
from tests.ros.solver.test_maze_solver import Run

GOAL = [0.6, -0.58]


def send_hint(graph, pose):
    """As RViz's tool does."""
    publisher = graph.node.create_publisher(PoseWithCovarianceStamped, "initialpose", 5)
    graph.wait_for(publisher.get_subscription_count)
    graph.spin(0.3)
    pose = PoseWithCovariance(pose=messages.to_pose(pose))
    publisher.publish(PoseWithCovarianceStamped(header=messages.header(0, "map"), pose=pose))
    graph.spin(0.3)


@pytest.mark.parametrize("has_hint", [False, True])
def test_a_carried_robot_waits_until_it_is_told_and_then_finds_its_goal(graph, tmp_path, has_hint):
    run = Run(graph, goal=GOAL, record=tmp_path / "bag")
    run.until(lambda: run.robot.position[1] < -0.3)
    run.robot.position[:], run.robot.yaw = (0.1, 0.02), 2.5
    run.until(lambda: run.state == "fault")
    assert "lost" in reason_of(run.statuses)
    assert run.robot.position == pytest.approx([0.1, 0.02], abs=0.1)
    if has_hint:
        send_hint(graph, Pose(0.2, 0.0, run.robot.yaw - 0.2))
    assert "find itself" in graph.call(topics.START).message
    run.until(lambda: run.state == "solved")
    assert run.robot.position == pytest.approx(GOAL, abs=0.1)
    run.solver.terminate()
    run.solver.wait(30)
    mazebot.assert_replays(tmp_path / "bag", tolerance=1e-6)


def test_a_second_run_from_elsewhere_has_the_maps_frame_and_goal(graph, tmp_path):
    first = Run(graph, goal=GOAL, save_map=tmp_path / "map.yaml")
    first.until(lambda: first.state == "solved")
    first.robot.position[:], first.robot.yaw = (1.2, 0.05), math.pi
    graph.call(topics.SPEED_RUN)
    poses, scans = graph.listen(topics.POSE), first.robot.scans
    first.until(lambda: first.robot.scans > scans + 5)
    graph.call(topics.START)
    first.until(lambda: first.state == "solved")
    assert first.robot.position == pytest.approx(GOAL, abs=0.12)
    assert from_pose(poses[-1].pose)[:2] == pytest.approx(first.robot.position, abs=0.1)


def test_the_referee_follows_a_second_run_from_another_start(graph, small_maze, tmp_path):
    saved = tmp_path / "map.yaml"
    mazebot.run(small_maze, goal=(1.25, 0.25), save_map=saved)
    rulings, truths, poses = map(graph.listen, (topics.REFEREE, topics.TRUE_POSE, topics.POSE))
    graph.start("maze_solver", algorithm="dijkstra", map=saved, use_sim_time=True)
    graph.start("maze_sim", maze=small_maze, from_map=saved, start=[0.25, 1.25, 1.0], speed=5)
    assert_ruled_solved(graph, rulings)
    assert from_pose(truths[-1].pose).gap_to(from_pose(poses[-1].pose)) < 0.08
