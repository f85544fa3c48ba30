"""The solver as a process. What it does between runs is tested in test_run_series.py."""

import subprocess
import time
from contextlib import closing
from pathlib import Path

import pytest
import yaml
from geometry_msgs.msg import (
    PoseStamped,
    PoseWithCovariance,
    PoseWithCovarianceStamped,
    Twist,
    TwistStamped,
)
from rclpy.duration import Duration
from rclpy.qos import qos_profile_sensor_data

import mazebot
from mazebot.bags.opening import open_bag
from mazebot.bags.source import BagSource
from mazebot.core.finish import Finish
from mazebot.core.geometry import Pose
from mazebot.pilot.config import PilotConfig
from mazebot.robot.messages import values_of
from mazebot.robot.node_status import SolverSetup, SolverStatus
from mazebot_ros.common import messages, services, topics
from tests.bags.conftest import messages_in, on
from tests.ros.conftest import (
    PATIENCE,
    THROUGH_GUARD,
    assert_ruled_solved,
    is_ready,
    reason_of,
    state_of,
)
from tests.ros.other_robot import OtherRobot

_LAYOUT = yaml.safe_load((Path(__file__).parents[3] / "launch/mazebot.rviz").read_text())
_TOOLS = {tool["Class"].split("/")[1]: tool for tool in _LAYOUT["Visualization Manager"]["Tools"]}
RVIZ_GOAL = _TOOLS["SetGoal"]["Topic"]["Value"]
RVIZ_HINT = _TOOLS["SetInitialPose"]["Topic"]["Value"]


class Run:
    """A solver process alone with another robot, which waits for the answer to each scan."""

    def __init__(self, graph, command_type=TwistStamped, qos=qos_profile_sensor_data, **parameters):
        self.graph = graph
        self.robot = OtherRobot(graph.node, command_type, qos)
        self.statuses = graph.listen(topics.STATUS)
        self.setups = graph.listen(topics.SETUP)
        self.poses = graph.listen(topics.POSE)
        self.solver = graph.start("maze_solver", **{"use_sim_time": True} | parameters)
        robot = self.robot
        graph.wait_for(lambda: robot.commands and self.statuses and self.setups)
        graph.wait_for(lambda: robot.odom.get_subscription_count())
        while not graph.holds_within(0.3, lambda: self.poses):  # until it has found the lidar
            robot.advance_one_scan()
        graph.wait_for(lambda: "lidar's mount" not in reason_of(self.statuses))

    @property
    def state(self):
        return self.statuses[-1].message

    @property
    def setup(self):
        return SolverSetup.read(self.setups[-1])

    def one_scan(self):
        answered = len(self.robot.commands)
        self.robot.advance_one_scan()
        self.graph.holds_within(5, lambda: len(self.robot.commands) > answered)

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, self.statuses[-1]
            self.one_scan()

    def until_moving(self):
        self.until(lambda: self.robot.command[0] > 0.1)

    def send(self, topic, message):
        """As a tool of RViz does."""
        publisher = self.graph.node.create_publisher(type(message), topic, 5)
        self.graph.wait_for(publisher.get_subscription_count)
        publisher.publish(message)
        assert publisher.wait_for_all_acked(Duration(seconds=PATIENCE))

    def end(self):
        """End the solver, and return its log if that is piped."""
        log = self.graph.log_of(self.solver)
        assert self.solver.returncode == 0
        return log


def place_in(frame, x, y):
    return PoseStamped(header=messages.header(0, frame), pose=messages.to_pose(Pose(x, y, 1.0)))


def test_it_answers_each_scan_once_and_stops_without_scans_and_at_its_end(graph):
    maps = graph.listen(topics.MAP)
    run = Run(graph, Twist, stderr=subprocess.PIPE, goal=[1, 0], speed=4, max_speed=0.15)
    robot = run.robot
    run.until_moving()
    graph.drain()
    unanswered = robot.scans - len(robot.commands)
    run.until(lambda: robot.position[0] > 0.3)
    graph.drain()
    assert robot.scans - len(robot.commands) == unanswered
    graph.wait_for(lambda: maps and set(maps[-1].data) == {-1, 0, 100})

    robot.is_scanning = False
    for _ in range(10):  # half a second
        robot.step()
    graph.wait_for(lambda: robot.command == (0, 0) and run.state == "waiting")
    robot.is_scanning = True
    run.until_moving()
    log = run.end()
    graph.wait_for(lambda: robot.command == (0, 0))
    assert "ignoring an unknown parameter 'speed'" in log
    assert all(text in log for text in ("algorithm:=tremaux", "max_speed:=0.15"))
    assert run.setup.finish == Finish(1 + 0j)  # given in whole numbers


def test_its_services_parameters_and_goals_reach_the_run_and_its_bag(graph, tmp_path):
    config = tmp_path / "pilot.yaml"
    config.write_text("latency: 0.2\nlookahead: 0.2")
    bag = tmp_path / "bag"
    given = {"pilot_config": config, "lookahead": 0.22, "bounds": [-5, -5, 5, 5], "record": bag}
    run = Run(graph, stderr=subprocess.PIPE, autostart=False, **given)
    run.until(lambda: is_ready(run.statuses))
    refusal = graph.call(services.FINISH_HERE)
    assert (refusal.success, "this is the start" in refusal.message) == (False, True)
    assert "must be from 0.4 to 3" in graph.set("maze_solver", "max_turn_rate", 9).reason
    assert graph.set("maze_solver", "max_turn_rate", 1).successful
    assert graph.call(services.START).success
    run.until(lambda: run.robot.position[0] > 0.1)
    graph.call(services.PAUSE)
    run.until(lambda: run.state == "paused" and run.robot.command == (0, 0))
    assert "only between runs" in graph.set("maze_solver", "latency", 0.1).reason

    assert RVIZ_GOAL.lstrip("/") != "goal_pose"  # Nav2 would drive off
    run.send(RVIZ_GOAL, place_in("map", 1, 0))
    run.send(RVIZ_GOAL, place_in("maze", 0.5, -0.25))
    graph.wait_for(lambda: run.setup.finish == Finish(0.5 - 0.25j))
    run.send("goal_pose", place_in("odom", 4.8 - 1.02 * 0.8, -0.3))
    graph.wait_for(lambda: abs(run.setup.finish.goal - 0.8) < 0.05)
    hint = place_in("map", 0.1, 0)
    guess = PoseWithCovariance(pose=hint.pose)
    run.send(RVIZ_HINT, PoseWithCovarianceStamped(header=hint.header, pose=guess))
    graph.call(services.START)
    run.until(lambda: run.state == "solved")
    assert values_of(run.statuses[-1])["cause"] == "reached_goal"
    assert run.robot.position == pytest.approx([0.8, 0], abs=0.15)
    assert "it is in the frame 'map'; give it in maze or odom" in run.end()
    with closing(open_bag(BagSource(bag), print)) as opened:
        assert opened.briefing.config == PilotConfig(latency=0.2, lookahead=0.22, max_turn_rate=1)
    assert len(on("/maze/put_down", messages_in(bag))) == 1
    mazebot.assert_replays(bag, tolerance=1e-6)


def test_on_shared_topics_nothing_moves_and_the_log_says_why(graph):
    run = Run(graph, stderr=subprocess.PIPE)
    intruders = {
        "/scan has several publishers (tester, tester)": topics.SCAN,
        "/odom has several publishers": topics.ODOM,
    }
    for problem, topic in intruders.items():
        run.until_moving()
        intruder = topic.publisher(graph.node)
        graph.wait_for(lambda problem=problem: problem in reason_of(run.statuses))
        run.one_scan()
        assert (run.state, run.robot.command) == ("waiting", (0, 0))
        graph.node.destroy_publisher(intruder)
    run.until_moving()
    rival = graph.node.create_publisher(TwistStamped, "cmd_vel", 10)
    graph.wait_for(
        lambda: SolverStatus.read(run.statuses[-1]).rival_on == "/cmd_vel",
        lambda: rival.publish(TwistStamped()),
    )
    graph.drain()
    run.one_scan()
    assert (run.state, run.robot.command) == ("waiting", (0, 0))
    log = run.end()
    for problem in (*intruders, "/cmd_vel has rival publishers (maze_solver, tester)"):
        assert f"waiting: {problem}" in log


def test_it_says_what_it_waits_for(graph):
    statuses = graph.listen(topics.STATUS)
    graph.start("maze_solver", *THROUGH_GUARD, autostart=False)

    def waits(reason):
        graph.wait_for(lambda: reason in reason_of(statuses))
        assert state_of(statuses) == "waiting"

    waits("nothing publishes /scan")
    topics.SCAN._replace(name="/tb3/scan").publisher(graph.node)
    waits("there is one in the namespace /tb3")
    robot = OtherRobot(graph.node, Twist)
    waits("/scan has a publisher, but nothing comes")
    graph.node.create_timer(0.2, robot.advance_one_scan)
    waits("run guard.launch.py on the robot")
    topics.CMD_AUTO.subscribe(graph.node, lambda _: None)
    waits("for a call to maze/start")


def test_on_a_real_robot_a_users_drive_passes_a_guard_even_if_none_runs(graph, user_file):
    file = user_file("def drive(scan, odom):\n    return 0.2, 0")
    run = Run(graph, algorithm=file, use_sim_time=False)
    run.until_moving()
    first = run.robot.scans
    run.until(lambda: run.robot.scans > first + 100)
    assert 0.05 < run.robot.nearest < 0.15


@pytest.mark.thorough
@pytest.mark.parametrize(("algorithm", "stamped"), [("pledge", True), ("tremaux", False)])
def test_with_maze_sim_as_a_second_process_it_gets_out(graph, small_maze, algorithm, stamped):
    rulings = graph.listen(topics.REFEREE)
    graph.start("maze_solver", algorithm=algorithm, use_sim_time=True)
    graph.start("maze_sim", maze=small_maze, shape="crooked", speed=15, stamped=stamped)
    assert_ruled_solved(graph, rulings)


@pytest.mark.thorough
def test_alone_it_drives_another_robot_out(graph):
    run = Run(graph, TwistStamped, qos=10, algorithm="pledge")
    run.until(lambda: run.state == "solved")
    graph.wait_for(lambda: run.robot.command == (0, 0))
    assert run.robot.clearance >= 1.2
    assert run.robot.nearest > 0.124


@pytest.mark.thorough
def test_a_base_whose_name_has_not_come_is_driven_and_an_idle_publisher_is_no_rival(graph):
    unnamed = graph.add_node("_NODE_NAME_UNKNOWN_")
    graph.executor.add_node(unnamed)
    robot = OtherRobot(unnamed, Twist)
    graph.node.create_publisher(Twist, "cmd_vel", 10)
    graph.start("maze_solver", use_sim_time=True)
    graph.wait_for(lambda: robot.position[0] > 0.2, robot.step)


@pytest.mark.thorough
def test_it_waits_for_a_scan_as_long_as_it_is_told(graph):
    run = Run(graph)
    assert graph.call(services.NEXT_RUN).success
    assert graph.set("maze_solver", "scan_timeout", 1.5).successful
    graph.call(services.START)
    run.until_moving()
    run.robot.is_scanning = False
    since = run.robot.time
    graph.wait_for(lambda: run.robot.command == (0, 0), run.robot.step)
    assert 1.3 < run.robot.time - since < 3


@pytest.mark.parametrize(
    ("executable", "parameters", "cause"),
    [
        pytest.param(
            "maze_solver",
            {"algorithm": "magic"},
            "unknown algorithm 'magic'",
            marks=pytest.mark.thorough,
        ),
        pytest.param(
            "maze_solver", {"goal": [1.0]}, "goal must be X,Y", marks=pytest.mark.thorough
        ),
        pytest.param(
            "maze_solver", {"bounds": [1, 1, 2, 2]}, "round the start", marks=pytest.mark.thorough
        ),
        pytest.param(
            "maze_solver", {"goal": "[1, north]"}, "goal:=[1, north]", marks=pytest.mark.thorough
        ),
        pytest.param(
            "maze_solver", {"max_sped": 0.05}, "did you mean max_speed?", marks=pytest.mark.thorough
        ),
        ("maze_guard", {"Max_Speed": 0.05}, "did you mean max_speed?"),
        ("maze_sim", {"result_file": "nowhere/result.json"}, "there is no such folder"),
        pytest.param(
            "maze_guard", {"robot": "roomba"}, "unknown robot", marks=pytest.mark.thorough
        ),
        pytest.param(
            "maze_sim", {"maze": "missing.txt"}, "cannot read maze", marks=pytest.mark.thorough
        ),
        ("maze_view", {}, "needs a display"),
    ],
)
def test_a_node_refuses_bad_input_in_one_line(graph, executable, parameters, cause):
    process = graph.start(executable, stderr=subprocess.PIPE, **parameters)
    _, errors = process.communicate(timeout=60)
    assert process.returncode == 2
    assert cause in errors.splitlines()[-1]
    assert "Traceback" not in errors
