"""Behind Fast DDS's real discovery server, as a TurtleBot 4 may be."""

import json
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from geometry_msgs.msg import TwistStamped

from mazebot_ros import topics
from tests.ros.conftest import THROUGH_GUARD, Graph, assert_ruled_solved, reason_of


@pytest.fixture
def graph(local_network, monkeypatch):
    """Its nodes are plain clients, as a service on a TurtleBot 4 is."""
    name = "fast-discovery-server"
    program = shutil.which(name, path=Path(sys.executable).parent) or shutil.which(name)
    if not program:
        pytest.skip(f"there is no {name}")
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    command = [program, "-i", "0", "-l", "127.0.0.1", "-p", str(port)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as server:
        # With the server named, nothing is discovered but through it. A range would override it.
        monkeypatch.setenv("ROS_DISCOVERY_SERVER", f"127.0.0.1:{port}")
        monkeypatch.setenv("ROS_AUTOMATIC_DISCOVERY_RANGE", "SYSTEM_DEFAULT")
        monkeypatch.setenv("ROS_SUPER_CLIENT", "TRUE")  # for the test's own node
        try:
            graph = Graph()
            monkeypatch.setenv("ROS_SUPER_CLIENT", "FALSE")
            yield graph
            graph.close()
        finally:
            server.kill()


def test_the_guard_and_the_doctor_find_a_rival_and_without_it_the_robot_gets_out(graph, small_maze):
    statuses, rulings = graph.listen(topics.GUARD), graph.listen(topics.REFEREE)
    rival = graph.node.create_publisher(TwistStamped, "cmd_vel", 10)
    sending = graph.node.create_timer(0.2, lambda: rival.publish(TwistStamped()))
    graph.start("maze_sim", maze=small_maze, speed=4)
    graph.start("maze_guard")
    graph.wait_for(lambda: "/cmd_vel has rival publishers" in reason_of(statuses))
    command = [sys.executable, "-m", "mazebot", "doctor", "--json"]
    doctor = graph.spawn(command, stdout=subprocess.PIPE)
    graph.wait_for(lambda: doctor.poll() is not None)
    levels = {one["check"]: one["level"] for one in json.load(doctor.stdout)["findings"]}
    assert (levels["domain"], levels["cmd_vel"], levels["scan"]) == ("problem", "ok", "ok")
    sending.cancel()
    graph.start("maze_solver", *THROUGH_GUARD)
    assert_ruled_solved(graph, rulings)
