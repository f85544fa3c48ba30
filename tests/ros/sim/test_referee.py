"""The simulator's referee rules by itself, and puts the robot back."""

import json

import numpy as np
import pytest
from geometry_msgs.msg import Twist

from mazebot.core.geometry import Pose
from mazebot.robot.messages import from_pose, values_of
from mazebot.robot.signals import Command
from mazebot_ros.common import markers, messages, topics
from tests.ros.conftest import THROUGH_GUARD, reason_of, state_of

NEAR_BOUNDS = [-0.3, -0.3, 0.3, 0.3]  # the robot leaves them by driving straight ahead


def player_of(graph, command):
    publisher = topics.CMD_PLAYER.publisher(graph.node)
    return lambda: publisher.publish(messages.to_twist_stamped(command, messages.to_time(0)))


def is_ruled(rulings):
    return lambda: state_of(rulings) not in (None, "running")


@pytest.mark.parametrize(
    ("command", "outcome", "reason", "time"),
    [
        (Command(0.1, 0), "solved", "it left the bounds", 3.1),
        (Command(0, 0), "gave_up", "it ran out of time after 5 s", 5.05),
    ],
)
def test_a_player_finishes_or_runs_out_of_time(graph, small_maze, command, outcome, reason, time):
    rulings, statuses = graph.listen(topics.REFEREE), graph.listen(topics.STATUS)
    graph.start("maze_sim", maze=small_maze, bounds=NEAR_BOUNDS, max_time=5, speed=2)
    graph.start("maze_guard")
    graph.start("maze_solver", *THROUGH_GUARD, autostart=False)
    graph.wait_for(lambda: rulings and "maze/start" in reason_of(statuses))
    graph.spin(3)  # longer than the limit, and the clock has not started
    assert (state_of(rulings), "began" in values_of(rulings[-1])) == ("running", False)
    graph.wait_for(is_ruled(rulings), player_of(graph, command))
    assert (state_of(rulings), reason_of(rulings)) == (outcome, reason)
    assert float(values_of(rulings[-1])["sim_time"]) == pytest.approx(time, abs=0.6)


@pytest.mark.parametrize(
    ("command", "outcome"),
    [(Command(0.1, 0), "solved"), (Command(0, 0.5), "gave_up"), (None, "gave_up")],
    ids=["drives out", "turns on the spot", "never publishes"],
)
def test_it_rules_on_anyones_node_and_writes_the_result(
    graph, small_maze, tmp_path, command, outcome
):
    wheels, result = graph.node.create_publisher(Twist, "cmd_vel", 10), tmp_path / "result.json"
    given = {"bounds": NEAR_BOUNDS, "max_time": 4, "speed": 4, "stamped": False}
    simulator = graph.start(
        "maze_sim", maze=small_maze, exit_on_outcome=True, result_file=result, **given
    )
    graph.wait_for(
        lambda: simulator.poll() is not None,
        lambda: command and wheels.publish(messages.to_twist(command)),
    )
    assert json.loads(result.read_text())["outcome"] == outcome


def test_after_a_reset_the_solvers_frame_is_where_the_robot_stood_until_it_is_put_back(
    graph, small_maze
):
    worlds, statuses = graph.listen(topics.WORLD), graph.listen(topics.STATUS)
    truths, beliefs = graph.listen(topics.TRUE_POSE), graph.listen(topics.POSE)
    rulings, start = graph.listen(topics.REFEREE), Pose(0.75, 0.75, 0)
    graph.start("maze_sim", maze=small_maze, speed=3)
    graph.start("maze_solver", use_sim_time=True, autostart=False)

    def origin():
        return markers.from_scenery(worlds[-1]).start

    def drive_and_pause(metres):
        graph.call(topics.START)
        beliefs.clear()
        graph.wait_for(lambda: beliefs and abs(from_pose(beliefs[-1].pose).position) > metres)
        graph.call(topics.PAUSE)
        graph.spin(0.7)
        truth = from_pose(truths[-1].pose)
        assert np.abs(truth.move_to(from_pose(beliefs[-1].pose))).max() < 0.05
        return origin().then(truth)

    graph.wait_for(lambda: worlds and "maze/start" in reason_of(statuses))
    elsewhere = drive_and_pause(0.6)
    graph.call(topics.RESET)
    graph.wait_for(lambda: np.abs(origin().move_to(elsewhere)).max() < 0.01)
    drive_and_pause(0.3)

    assert graph.call(topics.PUT_BACK).success
    graph.wait_for(lambda: np.abs(origin().move_to(start)).max() < 0.01)
    assert "it was stopped before the end" in [reason_of([ruling]) for ruling in rulings]
    graph.wait_for(lambda: "began" not in values_of(rulings[-1]))
    assert "maze/start" in reason_of(statuses)
    drive_and_pause(0.3)
