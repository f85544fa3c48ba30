import json
import math
import subprocess
import sys
import time
from contextlib import closing

import numpy as np
import pytest
from geometry_msgs.msg import Twist
from rclpy.qos import DurabilityPolicy, QoSProfile, qos_profile_sensor_data
from sensor_msgs.msg import LaserScan
from std_msgs.msg import String

from mazebot.core.geometry import Pose
from mazebot.robot.holds import HoldCause
from mazebot.robot.node_status import GuardStatus, SolverSetup
from mazebot.robot.signals import STOP, Driver, Odometry, Scan
from mazebot_ros.common import base_reports, messages, topics
from mazebot_ros.doctor.__main__ import Doctor
from tests.ros.conftest import PATIENCE, Graph, in_this_process, reason_of

DOCTOR = [sys.executable, "-m", "mazebot", "doctor"]


def examine(graph, *options):
    doctor = graph.spawn([*DOCTOR, *options], stdout=subprocess.PIPE)
    graph.wait_for(lambda: doctor.poll() is not None)
    return doctor.returncode, doctor.stdout.read()


class PatientDoctor(Doctor):
    """It listens for as long as a test needs."""

    def _conclude(self):
        pass


def until_it_finds(graph, *expected):
    """Wait until a doctor in this process reports each of these "level check: what -> remedy".

    It then prints its findings. The result is its exit status.
    """
    with in_this_process(PatientDoctor) as doctor:
        report = ""

        def look():
            nonlocal report
            for _ in range(20):
                doctor.executor.spin_once(timeout_sec=0)
            findings = list(doctor.checks.findings())
            assert all(one.remedy for one in findings if one.level != "ok")
            report = "\n".join(f"{f.level} {f.check}: {f.what} -> {f.remedy}" for f in findings)

        is_found = graph.holds_within(PATIENCE, lambda: all(x in report for x in expected), look)
        assert is_found, report
        Doctor._conclude(doctor)
        return doctor.exit_status


def robot(graph, *, skew=0.0, scan_period=0.1, distance=1.0, base=topics.RELIABLE):
    """On the wall clock, as a real one is. Returns the commands that it gets."""
    node = graph.node
    commands = []
    scans = node.create_publisher(LaserScan, "scan", qos_profile_sensor_data)
    odometry = topics.ODOM.publisher(node)

    def scan():
        sweep = Scan(time.time() + skew, 0, math.tau / 360, 0.12, 3.5, np.full(360, distance))
        scans.publish(messages.to_scan(sweep, scan_period))

    def stand():
        odometry.publish(messages.to_odometry(Odometry(time.time() + skew, Pose()), STOP))

    node.create_timer(scan_period, scan)
    node.create_timer(0.05, stand)
    node.create_subscription(Twist, "cmd_vel", commands.append, base)
    return commands


def guard_says(graph, status):
    topics.GUARD.publisher(graph.node).publish(messages.to_status("maze_guard", status))


def test_the_command_says_in_json_and_by_its_status_that_the_domain_is_empty(graph):
    graph.node.destroy_node()
    status, output = examine(graph, "--json", "--namespace", "tb3")
    report = json.loads(output)
    assert (status, report["ready"]) == (1, False)
    assert [(one["check"], one["level"]) for one in report["findings"]] == [("network", "problem")]


@pytest.mark.thorough
def test_the_command_says_that_a_sound_robot_in_a_namespace_is_ready(graph):
    statuses = graph.listen(topics.GUARD, "/tb3/")
    graph.start("maze_sim", "-r", "__ns:=/tb3")
    graph.start("maze_guard", "-r", "__ns:=/tb3", max_speed=0.1)
    graph.wait_for(lambda: "no command" in reason_of(statuses))
    status, output = examine(graph, "--namespace", "tb3")
    assert (status, output.splitlines()[-1]) == (0, "The robot is ready."), output
    assert "maze_guard is running, for a burger, with max_speed 0.1" in output


def test_a_sound_robot_has_no_problem_but_an_idle_publisher_is_named(graph, capsys):
    robot(graph)
    guard_says(graph, GuardStatus(robot="burger", max_speed=0.1))
    graph.node.create_publisher(Twist, "cmd_vel", 10)
    status = until_it_finds(
        graph,
        "ok scan: /scan comes at",
        "ok odom: /odom comes at",
        "ok cmd_vel: tester takes geometry_msgs/msg/Twist on /cmd_vel",
        "ok clock",
        "warning domain: tester publishes /cmd_vel, and would be mazebot's rival if it sent",
        "ok guard: maze_guard is running, for a burger, with max_speed 0.1",
    )
    assert (status, capsys.readouterr().out.splitlines()[-1]) == (0, "The robot is ready.")


def test_it_finds_an_emergency_stop_another_profile_and_a_keyboard_that_the_guard_hears(graph):
    keyboard = graph.add_node("teleop_twist_keyboard")
    keyboard.create_publisher(Twist, "cmd_vel", 10)
    stop = HoldCause.EMERGENCY_STOP
    guard_says(graph, GuardStatus(stop, "halt", robot="burger", profile="a", rival_on="/cmd_vel"))
    setup = SolverSetup({"robot": "waffle"}, profile="b")
    topics.SETUP.publisher(graph.node).publish(messages.to_status("maze_solver", setup))
    until_it_finds(
        graph,
        "problem guard: halt -> press Enter in the window, or call /maze/release",
        "problem profile: the guard's profile (burger) is not the solver's (waffle) -> start both",
        "problem domain: the domain is shared: /cmd_vel has rival publishers",
        "remap its cmd_vel to maze/cmd_player",
    )


def test_it_says_to_undock_and_that_humble_ignores_the_discovery_range(graph, monkeypatch):
    unnamed = graph.add_node("_NODE_NAME_UNKNOWN_")
    topics.SCAN.publisher(unnamed)
    unnamed.create_publisher(Twist, "dock_status", 10)  # only its name counts
    unnamed.create_subscription(Twist, "cmd_vel", lambda _: None, 10)
    guard_says(graph, GuardStatus(driver=Driver.PLAYER))
    monkeypatch.setenv("ROS_DISTRO", "humble")
    monkeypatch.setattr(base_reports, "create3", None)
    until_it_finds(
        graph,
        "undock it: its lidar is off",
        "_NODE_NAME_UNKNOWN_ takes geometry_msgs/msg/Twist on /cmd_vel",
        "Humble ignores ROS_AUTOMATIC_DISCOVERY_RANGE",
        "warning guard: a player has the wheel",
    )


def test_it_finds_a_slow_blind_lidar_a_skewed_clock_and_no_guard_without_a_command(graph):
    commands = robot(graph, skew=-42, scan_period=0.5, distance=0.0)
    until_it_finds(
        graph,
        "problem rate: /scan comes at",
        "problem scan: the lidar sees nothing",
        "problem clock: /odom is stamped 4",
        "problem guard: there is no maze_guard",
    )
    assert commands == []


def test_it_finds_mismatched_qos_and_types_and_a_rival(graph):
    robot(graph, base=QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL))
    graph.node.create_subscription(LaserScan, "scan", lambda _: None, 10)
    rival = graph.node.create_publisher(Twist, "cmd_vel", 10)
    graph.node.create_timer(0.1, lambda: rival.publish(Twist()))
    with closing(Graph()) as other:  # one participant cannot use a topic with two types
        other.node.create_subscription(String, "odom", lambda _: None, 10)
        until_it_finds(
            graph,
            "warning qos: tester cannot hear tester on /scan: best effort",
            "problem qos: tester takes geometry_msgs/msg/Twist on /cmd_vel, but not from mazebot",
            "warning type: tester cannot hear tester on /odom",
            "problem domain: tester publishes /cmd_vel, and would be mazebot's rival",
        )


def test_it_finds_a_shared_domain_a_silent_lidar_and_a_robot_in_a_namespace(graph):
    for topic in (topics.SCAN, topics.SCAN, topics.ODOM._replace(name="/tb3/odom")):
        topic.publisher(graph.node)
    until_it_finds(
        graph,
        "problem domain: the domain is shared: /scan has several publishers",
        "problem scan: /scan has a publisher, but nothing comes",
        "problem namespace: nothing publishes /odom, but there is one in the namespace /tb3",
        "problem cmd_vel: nothing subscribes to /cmd_vel",
    )
