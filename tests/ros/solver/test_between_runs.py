"""The finish and the other settings, changed while the solver is up."""

import math
import shutil
import subprocess
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
import yaml
from geometry_msgs.msg import PoseStamped

import mazebot
from mazebot.bags.opening import open_bag
from mazebot.bags.source import BagSource
from mazebot.core.geometry import Pose
from mazebot.pilot.config import PilotConfig
from mazebot.robot.messages import from_pose, values_of
from mazebot.robot.signals import Command
from mazebot_ros.common import messages, topics
from tests.helpers import EXAMPLE
from tests.ros.conftest import THROUGH_GUARD, assert_ruled_solved, reason_of, state_of
from tests.ros.solver.test_maze_solver import Run


def send_goal(graph, frame, x, y):
    """As RViz's tool does."""
    publisher = graph.node.create_publisher(PoseStamped, "goal_pose", 5)
    graph.wait_for(publisher.get_subscription_count)
    graph.spin(0.3)
    pose = messages.to_pose(Pose(x, y, 1.0))
    publisher.publish(PoseStamped(header=messages.header(0, frame), pose=pose))


@pytest.mark.parametrize(
    ("frame", "x", "y"), [("maze", 1.25, -0.55), ("odom", 4.8 - 1.02 * 1.25, -0.3 + 1.02 * 0.55)]
)
def test_a_goal_on_goal_pose_is_driven_to_in_mid_run_and_the_bag_replays(
    graph, tmp_path, frame, x, y
):
    setups, saved = graph.listen(topics.SETUP), tmp_path / "map.yaml"
    run = Run(graph, bounds=[-5, -5, 5, 5], record=tmp_path / "bag", save_map=saved)
    run.until(lambda: run.robot.position[0] > 0.2)
    send_goal(graph, frame, x, y)
    run.until(lambda: run.state == "solved")
    assert run.robot.position == pytest.approx([1.25, -0.55], abs=0.1)
    assert values_of(setups[-1])["bounds"] == ""
    run.solver.terminate()
    run.solver.wait(30)
    mazebot.assert_replays(tmp_path / "bag", tolerance=1e-6)
    assert yaml.safe_load(saved.read_text())["mazebot_goal"] == pytest.approx(
        [1.25, -0.55], abs=0.05
    )


def test_a_goal_in_another_frame_or_nowhere_is_refused_and_the_log_says_why(graph):
    setups = graph.listen(topics.SETUP)
    run = Run(graph, stderr=subprocess.PIPE)
    run.until_moving()
    send_goal(graph, "map", 1, 0)
    send_goal(graph, "maze", math.nan, 0)
    graph.spin(1)
    assert values_of(setups[-1])["goal"] == ""
    log = graph.log_of(run.solver)
    assert "it is in the frame 'map'; give it in maze or odom" in log
    assert "not two finite numbers" in log


def test_a_finish_that_is_marked_while_it_waits_is_measured_from_where_it_was_put_down(graph):
    run, poses = Run(graph, autostart=False), graph.listen(topics.POSE)
    run.robot.position[:], run.robot.yaw = (0.8, -0.6), 2.0
    run.until(lambda: run.robot.scans > 5)
    run.robot.position[:], run.robot.yaw = (0, 0), 0.0
    run.until(lambda: run.robot.scans > 20)
    assert int(values_of(run.statuses[-1])["run"]) > 1
    assert np.abs(from_pose(poses[-1].pose)).max() < 0.02
    assert "drive the robot to the finish first" in graph.call(topics.FINISH_HERE).message


def test_the_finish_stays_where_the_robot_was_driven_to_though_it_starts_elsewhere(
    graph, small_maze
):
    rulings, statuses = graph.listen(topics.REFEREE), graph.listen(topics.STATUS)
    poses, player = graph.listen(topics.POSE), topics.CMD_PLAYER.publisher(graph.node)
    truths, setups = graph.listen(topics.TRUE_POSE), graph.listen(topics.SETUP)
    graph.start("maze_sim", maze=small_maze, start=[0.25, 0.25, 0.0], speed=3)
    graph.start("maze_guard")
    graph.start("maze_solver", *THROUGH_GUARD, autostart=False)

    def drive(speed, until):
        message = messages.to_twist_stamped(Command(speed, 0), messages.to_time(0))
        graph.wait_for(lambda: until(poses[-1].pose.position.x), lambda: player.publish(message))
        player.publish(messages.to_twist_stamped(Command(), messages.to_time(0)))
        graph.spin(0.8)
        return truths[-1].pose.position.x

    graph.wait_for(lambda: poses and "maze/start" in reason_of(statuses))
    finish = drive(0.15, lambda x: x > 0.9)
    assert graph.call(topics.FINISH_HERE).success
    assert_ruled_solved(graph, rulings)
    assert "at the finish" in graph.call(topics.START).message
    start = drive(-0.15, lambda x: x < 0.45)
    graph.call(topics.RELEASE)
    graph.call(topics.START)
    graph.wait_for(lambda: state_of(statuses) == "solved")
    assert float(values_of(setups[-1])["goal"].split(",")[0]) == pytest.approx(
        finish - start, abs=0.03
    )
    assert_ruled_solved(graph, rulings)
    assert float(values_of(rulings[-1])["distance"]) > 0.2


def test_parameters_are_set_one_at_a_time_and_an_aborted_run_spares_the_solved_map(
    graph, small_maze, tmp_path
):
    rulings, statuses = graph.listen(topics.REFEREE), graph.listen(topics.STATUS)
    saved, other = tmp_path / "map.yaml", tmp_path / "other.yaml"
    mazebot.run(small_maze, "explorer", save_map=other, goal=(0.25, 0.25))
    graph.start("maze_sim", maze=small_maze, speed=8)
    solver = graph.start(
        "maze_solver", use_sim_time=True, autostart=False, save_map=saved, stderr=subprocess.PIPE
    )

    def refusal(name, value):
        return graph.set("maze_solver", name, value).reason

    assert "no map yet" in graph.call(topics.SPEED_RUN).message
    assert "unknown algorithm" in refusal("algorithm", "magic")
    assert "round the start" in refusal("bounds", [1, 1, 2, 2])
    assert "cannot read" in refusal("map", "missing.yaml")
    assert not refusal("algorithm", "a-star")
    graph.wait_for(lambda: "needs a map" in reason_of(statuses))
    assert not refusal("map", str(other))
    graph.call(topics.START)
    assert_ruled_solved(graph, rulings)
    assert reason_of(rulings) == "it reached the goal"  # which came with the map
    solved_map = saved.with_suffix(".pgm").read_bytes()

    graph.call(topics.PUT_BACK)
    assert not refusal("map", str(saved))
    graph.call(topics.START)
    graph.wait_for(lambda: sum(one.message == "solved" for one in rulings) == 2)

    graph.call(topics.PUT_BACK)
    for name, value in {"algorithm": "pledge", "map": "", "max_speed": 0.05}.items():
        assert not refusal(name, value)
    truths = graph.listen(topics.TRUE_POSE)
    graph.call(topics.START)
    graph.wait_for(lambda: truths and truths[-1].pose.position.x > 0.3)
    assert values_of(statuses[-1])["algorithm"] == "pledge"
    assert "only between runs" in refusal("algorithm", "tremaux")
    graph.call(topics.PUT_BACK)
    figures = next(values_of(one) for one in rulings if one.message == "gave_up")
    assert 0.03 < float(figures["distance"]) / float(figures["sim_time"]) < 0.052

    log = graph.log_of(solver)
    assert log.count(f"saved the map as {saved}") == 1
    assert "the map of the solved one is kept" in log
    assert saved.with_suffix(".pgm").read_bytes() == solved_map


def test_an_algorithms_file_is_read_again_for_each_run_and_a_broken_one_is_waited_on(
    graph, tmp_path
):
    own = Path(shutil.copy(EXAMPLE, tmp_path))
    run = Run(graph, algorithm=own)
    run.until_moving()
    own.write_text("def choose(place, ways:")
    graph.call(topics.RESET)
    run.until(lambda: run.state == "waiting" and own.name in reason_of(run.statuses))
    shutil.copy(EXAMPLE, own)
    graph.call(topics.RESET)
    run.until(lambda: run.state == "running")


def test_driving_back_to_the_start_by_hand_spoils_no_map(graph, small_maze, tmp_path):
    statuses, poses = graph.listen(topics.STATUS), graph.listen(topics.POSE)
    saved, player = tmp_path / "map.yaml", topics.CMD_PLAYER.publisher(graph.node)
    back = messages.to_twist_stamped(Command(-0.15, 0), messages.to_time(0))
    graph.start("maze_sim", maze=small_maze, start=[0.25, 0.25, 0.0], speed=3)
    graph.start("maze_guard")
    graph.start("maze_solver", *THROUGH_GUARD, bounds=[-0.3, -0.3, 0.5, 2], save_map=saved)
    graph.wait_for(lambda: state_of(statuses) == "solved")
    solved_map = saved.with_suffix(".pgm").read_bytes()
    graph.call(topics.NEXT_RUN)
    graph.wait_for(lambda: poses[-1].pose.position.x < -0.35, lambda: player.publish(back))
    assert graph.call(topics.SPEED_RUN).success
    assert saved.with_suffix(".pgm").read_bytes() == solved_map


def test_the_configuration_comes_from_a_file_and_parameters_and_is_recorded(graph, tmp_path):
    (file := tmp_path / "pilot.yaml").write_text("latency: 0.2\nlookahead: 0.2")
    bag, setups = tmp_path / "bag", graph.listen(topics.SETUP)
    run = Run(graph, pilot_config=file, lookahead=0.22, record=bag, autostart=False)
    assert "must be from 0.4 to 3" in graph.set("maze_solver", "max_turn_rate", 9).reason
    assert graph.set("maze_solver", "max_turn_rate", 1).successful
    graph.wait_for(lambda: values_of(setups[-1])["max_turn_rate"] == "1")
    assert values_of(setups[-1])["latency"] == "0.2"
    graph.call(topics.START)
    run.until_moving()
    assert "only between runs" in graph.set("maze_solver", "latency", 0.1).reason
    run.until(lambda: run.state == "solved")
    run.solver.terminate()
    run.solver.wait(30)
    with closing(open_bag(BagSource(bag), print)) as opened:
        assert opened.briefing.config == PilotConfig(latency=0.2, lookahead=0.22, max_turn_rate=1)
    mazebot.assert_replays(bag, tolerance=1e-6)


def test_the_solver_waits_for_a_scan_as_long_as_it_is_told(graph):
    run = Run(graph)
    assert graph.call(topics.NEXT_RUN).success
    assert graph.set("maze_solver", "scan_timeout", 1.5).successful
    graph.call(topics.START)
    run.until_moving()
    run.robot.is_scanning, since = False, run.robot.time
    graph.wait_for(
        lambda: run.robot.command == (0, 0), lambda: (run.robot.step(), graph.spin(0.03))
    )
    assert 1.3 < run.robot.time - since < 3
