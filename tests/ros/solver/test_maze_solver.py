import signal
import subprocess

import pytest
import rclpy
from geometry_msgs.msg import Twist, TwistStamped
from rclpy.qos import qos_profile_sensor_data

from mazebot_ros.common import topics
from tests.ros.conftest import assert_ruled_solved, reason_of, state_of
from tests.ros.other_robot import OtherRobot


class Run:
    """A solver process alone with another robot, which waits for the answer to each scan."""

    def __init__(self, graph, command_type=TwistStamped, qos=qos_profile_sensor_data, **parameters):
        self.graph, self.robot = graph, OtherRobot(graph.node, command_type, qos)
        self.statuses = graph.listen(topics.STATUS)
        self.solver = graph.start("maze_solver", **{"use_sim_time": True} | parameters)
        robot = self.robot
        graph.wait_for(lambda: robot.commands and self.statuses)
        graph.wait_for(
            lambda: robot.scan.get_subscription_count() and robot.odom.get_subscription_count()
        )
        graph.spin(0.5)

    @property
    def state(self):
        return self.statuses[-1].message

    def one_scan(self):
        answered = len(self.robot.commands)
        for _ in range(4):
            self.robot.step()
        self.graph.wait_for(lambda: len(self.robot.commands) > answered)

    def until(self, condition):
        self.graph.wait_for(condition, self.one_scan)

    def until_moving(self):
        self.until(lambda: self.robot.command[0] > 0.1)


@pytest.mark.parametrize("algorithm", ["pledge", "tremaux"])
def test_with_maze_sim_as_a_second_process_it_gets_out(graph, algorithm):
    rulings, maps = graph.listen(topics.REFEREE), graph.listen(topics.MAP)
    graph.start("maze_solver", algorithm=algorithm, use_sim_time=True)
    graph.start("maze_sim", seed=6, shape="crooked", speed=15, stamped=algorithm == "pledge")
    assert_ruled_solved(graph, rulings)
    assert set(maps[-1].data) == {-1, 0, 100}


@pytest.mark.parametrize(
    ("command_type", "qos", "algorithm"),
    [(Twist, qos_profile_sensor_data, "pledge"), (TwistStamped, 10, "tremaux")],
    ids=["Twist, best effort", "TwistStamped, reliable"],
)
def test_alone_it_drives_another_robot_out_with_one_command_a_scan(
    graph, command_type, qos, algorithm
):
    run = Run(graph, command_type, qos, algorithm=algorithm)
    before = len(run.robot.commands)
    run.until(lambda: run.state == "solved")
    graph.spin(0.3)
    assert len(run.robot.commands) - before == run.robot.scans
    assert run.robot.command == (0, 0)
    assert run.robot.clearance >= 1.2
    assert run.robot.nearest > 0.124


def test_a_goal_may_be_given_in_whole_numbers(graph):
    run = Run(graph, goal=[1, 0])
    run.until(lambda: run.state == "solved")
    assert run.robot.position == pytest.approx([1, 0], abs=0.1)


def test_it_stops_within_half_a_second_of_the_last_scan_and_then_goes_on(graph):
    run = Run(graph)
    run.until_moving()
    graph.spin(0.2)
    run.robot.is_scanning = False
    for _ in range(10):
        run.robot.step()
    graph.wait_for(lambda: run.robot.command == (0, 0) and run.state == "waiting")
    run.robot.is_scanning = True
    run.until(lambda: run.robot.command[0] > 0.1 and run.state == "running")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_its_last_command_on_a_signal_is_zero(graph, number):
    run = Run(graph)
    run.until_moving()
    run.solver.send_signal(number)
    graph.wait_for(lambda: run.robot.command == (0, 0))
    assert run.solver.wait(15) == 0


def test_start_pause_and_reset(graph):
    run, poses = Run(graph, autostart=False), graph.listen(topics.POSE)
    run.until(lambda: run.robot.scans > 10)
    assert (run.state, set(run.robot.commands)) == ("waiting", {(0, 0)})
    assert graph.call(topics.START).success
    run.until(lambda: poses and poses[-1].pose.position.x > 0.3)
    graph.call(topics.PAUSE)
    run.until(lambda: run.state == "paused")
    run.one_scan()
    assert run.robot.command == (0, 0)
    graph.call(topics.RESET)
    run.until(lambda: run.state == "waiting" and abs(poses[-1].pose.position.x) < 0.01)


def test_carried_into_the_maze_while_it_waits_it_starts_from_there(graph):
    run = Run(graph, autostart=False, goal=[0.5, 0])
    run.robot.position[:], run.robot.yaw = (0.8, -0.6), 2.0
    run.until(lambda: run.robot.scans > 5)
    run.robot.position[:], run.robot.yaw = (0, 0), 0.0
    run.until(lambda: run.robot.scans > 10)
    graph.call(topics.START)
    run.until(lambda: run.state == "solved")
    assert run.robot.position == pytest.approx([0.5, 0], abs=0.1)


@pytest.mark.parametrize(
    ("topic", "cause"),
    [
        (topics.SCAN, "/scan has several publishers (tester, tester)"),
        (topics.ODOM, "/odom has several publishers"),
        (
            topics.Topic("cmd_vel", TwistStamped),
            "/cmd_vel has rival publishers (maze_solver, tester)",
        ),
    ],
    ids=["scan", "odom", "cmd_vel"],
)
def test_on_shared_topics_nothing_moves_and_the_log_says_why(graph, topic, cause):
    intruder = topic.publisher(graph.node)
    if topic.name == "cmd_vel":
        sending = graph.node.create_timer(0.2, lambda: intruder.publish(TwistStamped()))
    run = Run(graph, stderr=subprocess.PIPE)
    run.until(lambda: run.robot.scans > 20 and cause in reason_of(run.statuses))
    assert (run.state, set(run.robot.commands)) == ("waiting", {(0, 0)})
    if topic.name == "cmd_vel":
        sending.cancel()
    graph.node.destroy_publisher(intruder)
    run.until_moving()
    assert f"waiting: {cause}" in graph.log_of(run.solver)


@pytest.mark.parametrize("name", ["teleop_twist_joy_node", "cmd_vel_bridge"])
def test_the_idle_publishers_of_a_turtlebot_4_are_no_rivals(graph, name):
    gamepad = rclpy.create_node(name, context=graph.context)
    gamepad.create_publisher(TwistStamped, "cmd_vel", 10)
    run = Run(graph)
    run.until(lambda: run.robot.position[0] > 0.2)
    assert run.state == "running"
    gamepad.destroy_node()


def test_a_base_whose_name_has_not_come_is_driven_in_the_type_that_it_takes(graph):
    unnamed = rclpy.create_node("_NODE_NAME_UNKNOWN_", context=graph.context)
    graph.executor.add_node(unnamed)
    robot = OtherRobot(unnamed, Twist)
    graph.start("maze_solver", use_sim_time=True)
    graph.wait_for(lambda: robot.command[0] > 0.1, robot.step)
    unnamed.destroy_node()


def test_it_says_what_it_waits_for(graph):
    statuses = graph.listen(topics.STATUS)
    graph.start("maze_solver", "-r", "cmd_vel:=maze/cmd_auto", autostart=False)

    def waits(reason):
        graph.wait_for(lambda: reason in reason_of(statuses))
        assert state_of(statuses) == "waiting"

    waits("nothing publishes /scan")
    graph.start("maze_sim", "-r", "__ns:=/tb3")
    waits("there is one in the namespace /tb3")
    graph.start("maze_sim")
    waits("run guard.launch.py on the robot")
    graph.start("maze_guard")
    waits("for a call to maze/start")


@pytest.mark.parametrize(
    ("executable", "parameters", "cause"),
    [
        ("maze_solver", {"algorithm": "magic"}, "unknown algorithm 'magic'"),
        ("maze_solver", {"goal": [1.0]}, "goal must be X,Y"),
        ("maze_solver", {"bounds": [1, 1, 2, 2]}, "round the start"),
        ("maze_solver", {"goal": "[1, north]"}, "goal:=[1, north]"),
        ("maze_solver", {"max_sped": 0.05}, "did you mean max_speed?"),
        ("maze_guard", {"Max_Speed": 0.05}, "did you mean max_speed?"),
        ("maze_sim", {"result_file": "nowhere/result.json"}, "there is no such folder"),
        ("maze_guard", {"robot": "roomba"}, "unknown robot"),
        ("maze_sim", {"maze": "missing.txt"}, "cannot read maze"),
        ("maze_view", {}, "needs a display"),
    ],
)
def test_a_node_refuses_bad_input_in_one_line(graph, executable, parameters, cause):
    process = graph.start(executable, stderr=subprocess.PIPE, **parameters)
    _, errors = process.communicate(timeout=60)
    assert process.returncode == 2
    assert cause in errors.splitlines()[-1]
    assert "Traceback" not in errors


def test_a_parameter_that_is_meant_for_another_node_is_only_logged(graph):
    run = Run(graph, stderr=subprocess.PIPE, speed=4, max_speed=0.15)
    log = graph.log_of(run.solver)
    assert "ignoring an unknown parameter 'speed'" in log
    assert "algorithm:=tremaux seed:=0 exit_clearance:=0.0 max_speed:=0.15" in log


@pytest.mark.parametrize("is_simulated", [False, True])
def test_on_a_real_robot_a_users_drive_passes_a_guard_even_if_none_runs(
    graph, user_file, is_simulated
):
    file = user_file("def drive(scan, odom):\n    return 0.2, 0")
    run = Run(graph, algorithm=file, use_sim_time=is_simulated)
    run.until_moving()
    first = run.robot.scans
    run.until(lambda: run.robot.scans > first + 100 or run.robot.nearest < 0.05)
    assert (run.robot.nearest < 0.05) == is_simulated
