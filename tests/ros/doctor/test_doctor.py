import json
import math
import subprocess
import sys
import time

import numpy as np
import rclpy
from geometry_msgs.msg import Twist
from rclpy.qos import DurabilityPolicy, QoSProfile, qos_profile_sensor_data
from sensor_msgs.msg import LaserScan

from mazebot.core.geometry import Pose
from mazebot.robot.signals import STOP, Odometry, Scan
from mazebot_ros.common import messages, topics
from tests.ros.conftest import THROUGH_GUARD

DOCTOR = [sys.executable, "-m", "mazebot", "doctor"]


def examine(graph, *options):
    doctor = graph.spawn([*DOCTOR, *options], stdout=subprocess.PIPE)
    graph.wait_for(lambda: doctor.poll() is not None)
    return doctor.returncode, doctor.stdout.read()


def troubles(graph, *options):
    status, output = examine(graph, "--json", *options)
    report = json.loads(output)
    assert status == (not report["ready"])
    found = [finding for finding in report["findings"] if finding["level"] != "ok"]
    assert all(finding["remedy"] for finding in found)
    return "\n".join(f"{finding['check']}: {finding['what']}" for finding in found)


def robot(graph, *, skew=0.0, scan_period=0.1, distance=1.0, base=topics.RELIABLE):
    """On the wall clock, as a real one is. Returns the commands that it gets."""
    node, commands = graph.node, []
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


def test_a_sound_robot_is_ready_until_its_emergency_stop_is_on(graph):
    robot(graph)
    guard = graph.start("maze_guard", max_speed=0.1)
    graph.call(topics.RELEASE)
    status, output = examine(graph)
    assert "maze_guard is running, for a burger, with max_speed 0.1" in output
    assert (status, output.splitlines()[-1]) == (0, "The robot is ready."), output
    assert "takes geometry_msgs/msg/Twist on /cmd_vel" in output
    graph.call(topics.ESTOP)
    guard.kill()
    graph.start("maze_guard")
    graph.start("maze_solver", *THROUGH_GUARD, robot="waffle")
    graph.call(topics.PAUSE)
    found = troubles(graph)
    assert "guard: the emergency stop is on" in found
    assert "profile: the guard's profile (burger) is not the solver's (waffle)" in found


def test_it_tells_an_idle_publisher_from_a_rival_and_knows_a_keyboard(graph):
    robot(graph)
    keyboard = rclpy.create_node("teleop_twist_keyboard", context=graph.context)
    keys = keyboard.create_publisher(Twist, "cmd_vel", 10)
    guard = graph.start("maze_guard")
    graph.call(topics.RELEASE)
    status, output = examine(graph)
    assert (status, "rival if it sent anything" in output) == (0, True), output
    graph.node.create_timer(0.1, lambda: keys.publish(Twist()))
    for _ in ("with a guard", "and without"):
        findings = json.loads(examine(graph, "--json")[1])["findings"]
        (finding,) = (one for one in findings if one["check"] == "domain")
        assert finding["level"] == "problem"
        assert "remap its cmd_vel to maze/cmd_player" in finding["remedy"]
        guard.terminate()
        guard.wait(30)
    keyboard.destroy_node()


def test_it_says_to_undock_and_that_humble_ignores_the_discovery_range(graph, monkeypatch):
    unnamed = rclpy.create_node("_NODE_NAME_UNKNOWN_", context=graph.context)
    topics.SCAN.publisher(unnamed)
    unnamed.create_publisher(Twist, "dock_status", 10)  # only its name counts
    unnamed.create_subscription(Twist, "cmd_vel", lambda _: None, 10)
    monkeypatch.setenv("ROS_DISTRO", "humble")
    _, output = examine(graph)
    assert "undock it" in output
    assert "_NODE_NAME_UNKNOWN_ takes geometry_msgs/msg/Twist on /cmd_vel" in output
    assert "Humble ignores ROS_AUTOMATIC_DISCOVERY_RANGE" in output
    unnamed.destroy_node()


def test_it_finds_a_slow_blind_lidar_a_skewed_clock_and_no_guard_without_a_command(graph):
    commands = robot(graph, skew=-42, scan_period=0.5, distance=0.0)
    found = troubles(graph)
    for expected in ("rate: /scan", "sees nothing", "/odom is stamped 42.", "no maze_guard"):
        assert expected in found
    assert commands == []


def test_it_finds_mismatched_qos_and_types_and_a_rival(graph):
    robot(graph, base=QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL))
    graph.node.create_subscription(LaserScan, "scan", lambda _: None, 10)
    graph.start("maze_solver", "-r", "cmd_vel:=unused", "-r", "maze/driver:=cmd_vel")  # a String
    graph.node.create_publisher(Twist, "cmd_vel", 10)
    graph.wait_for(lambda: graph.node.count_subscribers("cmd_vel") == 2)
    found = troubles(graph)
    assert "qos: tester cannot hear tester on /scan: best effort" in found
    assert "qos: tester takes geometry_msgs/msg/Twist on /cmd_vel, but not from mazebot" in found
    assert "type: maze_solver cannot hear tester on /cmd_vel" in found
    assert "tester publishes /cmd_vel, and would be mazebot's rival" in found


def test_it_finds_a_shared_domain_and_a_silent_lidar(graph):
    for _ in range(2):
        topics.SCAN.publisher(graph.node)
    found = troubles(graph)
    assert "domain: the domain is shared: /scan has several publishers" in found
    assert "scan: /scan has a publisher, but nothing comes" in found
    assert "odom: nothing publishes /odom" in found
    assert "nothing subscribes to /cmd_vel" in found


def test_it_finds_a_robot_in_a_namespace(graph):
    poses = graph.listen(topics.TRUE_POSE, "/tb3/")
    graph.start("maze_sim", "-r", "__ns:=/tb3")
    graph.wait_for(lambda: poses)
    assert "namespace: nothing publishes /scan, but there is one in the namespace /tb3" in troubles(
        graph
    )
    assert troubles(graph, "--namespace", "tb3").startswith("guard: ")


def test_it_says_when_the_domain_is_empty(graph):
    graph.node.destroy_node()
    assert troubles(graph).startswith("network: there is no other ROS node")
