"""Behind Fast DDS's real discovery server, as a TurtleBot 4 may be."""

import json
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from tests.ros.conftest import CAPTURED, THROUGH_GUARD

RIVAL = """
import rclpy
from geometry_msgs.msg import TwistStamped
rclpy.init()
node = rclpy.create_node("stranger")
wheels = node.create_publisher(TwistStamped, "cmd_vel", 10)
node.create_timer(0.2, lambda: wheels.publish(TwistStamped()))
rclpy.spin(node)
"""


@pytest.fixture
def server(graph, monkeypatch):
    """The processes that are started from now on are its plain clients, as a robot's services are.

    The test's own node is not: Fast DDS would keep this whole process a client, in later tests too.
    """
    name = "fast-discovery-server"
    program = shutil.which(name, path=Path(sys.executable).parent) or shutil.which(name)
    if not program:
        pytest.skip(f"there is no {name}")
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    graph.spawn([program, "-i", "0", "-l", "127.0.0.1", "-p", str(port)], stdout=subprocess.DEVNULL)
    # With the server named, nothing is discovered but through it. A range would override it.
    monkeypatch.setenv("ROS_DISCOVERY_SERVER", f"127.0.0.1:{port}")
    monkeypatch.setenv("ROS_AUTOMATIC_DISCOVERY_RANGE", "SYSTEM_DEFAULT")
    monkeypatch.setenv("ROS_SUPER_CLIENT", "False")


@pytest.fixture
def rival(graph, server, tmp_path):
    """Another sender of commands, which a guard has found through the server."""
    log = tmp_path / "guard.log"
    rival = graph.spawn([sys.executable, "-c", RIVAL], stderr=subprocess.DEVNULL)
    with log.open("w") as file:
        graph.start("maze_guard", stderr=file)
    graph.wait_for(lambda: "/cmd_vel has rival publishers" in log.read_text())
    return rival


@pytest.mark.usefixtures("rival")
def test_the_guard_finds_a_rival_that_no_other_node_can_see(graph):
    assert graph.node.count_publishers("cmd_vel") == 0


@pytest.mark.thorough
def test_the_doctor_finds_the_rival_and_without_it_the_robot_gets_out(
    graph, rival, small_maze, tmp_path
):
    result = tmp_path / "result.json"
    simulator = graph.start(
        "maze_sim", maze=small_maze, speed=4, result_file=result, stderr=subprocess.PIPE
    )
    simulator.stderr.readline()
    doctor = graph.spawn([sys.executable, "-m", "mazebot", "doctor", "--json"], **CAPTURED)
    findings = json.loads(doctor.communicate(timeout=60)[0])["findings"]
    levels = {one["check"]: one["level"] for one in findings}
    assert (levels["domain"], levels["cmd_vel"], levels["scan"]) == ("problem", "ok", "ok")
    rival.terminate()
    graph.start("maze_solver", *THROUGH_GUARD)
    graph.wait_for(result.exists)
    assert json.loads(result.read_text())["outcome"] == "solved"
