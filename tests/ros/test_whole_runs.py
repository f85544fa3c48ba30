"""All the nodes together: from the command line, from the launch file, and under the window."""

import json
import os
import shutil
import signal
import subprocess
import sys

import pygame
import pytest
import rclpy
from rclpy.executors import SingleThreadedExecutor

from mazebot.ensemble import on_this_machine
from mazebot.geometry import Pose
from mazebot.robot.signals import Driver
from mazebot.view.window import Window
from mazebot_ros import topics
from mazebot_ros.maze_view import View

RUN = [sys.executable, "-m", "mazebot", "run", "--backend", "ros", "--headless", "--json"]
CAPTURED = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


def test_the_ros_backend_reaches_a_goal_and_leaves_nothing_behind(graph, small_maze):
    awkward = small_maze.rename(small_maze.with_name("a: [é] #1 'maze'.txt"))
    process = graph.spawn([*RUN, str(awkward), "--goal", "0.25,0.25"], **CAPTURED)
    output, errors = process.communicate(timeout=120)  # returns once no node holds the pipes open
    result = json.loads(output)
    assert (process.returncode, result["reason"], result["contacts"]) == (
        0,
        "it reached the goal",
        0,
    )
    assert "Traceback" not in errors


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_however_the_command_is_ended_its_nodes_end_too(graph, number):
    statuses = graph.listen(topics.STATUS)
    process = graph.spawn([*RUN, "--speed", "1"], **CAPTURED)
    graph.wait_for(lambda: statuses and statuses[-1].message == "running")
    process.send_signal(number)
    _, errors = process.communicate(timeout=30)
    assert "stopped before the end" in errors
    assert "Traceback" not in errors


def test_a_simulated_run_drops_every_way_to_reach_another_machine():
    inherited = {
        "ROS_DISTRO": "humble",
        "ROS_AUTOMATIC_DISCOVERY_RANGE": "SUBNET",
        "ROS_STATIC_PEERS": "turtlebot.invalid",
        "ROS_DISCOVERY_SERVER": "turtlebot.invalid",
    }
    assert on_this_machine(inherited) == {
        "ROS_DISTRO": "humble",
        "ROS_AUTOMATIC_DISCOVERY_RANGE": "LOCALHOST",
        "ROS_LOCALHOST_ONLY": "1",
    }


@pytest.fixture
def view(graph):
    rclpy.init(args=[])
    node, executor = View(), SingleThreadedExecutor()
    executor.add_node(node)
    yield node
    pygame.quit()
    executor.shutdown()
    node.destroy_node()
    rclpy.shutdown()


def test_the_view_shows_the_run_takes_the_wheel_and_hands_it_back(graph, view, small_maze):
    graph.start("maze_sim", maze=small_maze)
    graph.start("maze_guard")
    graph.start("maze_solver", "-r", "cmd_vel:=maze/cmd_auto", use_sim_time=True)
    window, scene = Window(view, (640, 540)), view.scene

    def after(key, condition, event=pygame.KEYDOWN):
        pygame.event.post(pygame.event.Event(event, key=key))
        graph.wait_for(condition, lambda: window.frame(0.02))

    after(0, lambda: scene.walls and scene.map and scene.notes.marks and len(scene.path))
    assert scene.start == pytest.approx(Pose(0.75, 0.75, 0))
    after(pygame.K_SPACE, lambda: scene.is_paused)
    after(pygame.K_SPACE, lambda: not scene.is_paused)
    after(pygame.K_RIGHT, lambda: scene.driver is Driver.PLAYER and scene.pose.yaw < -1)
    after(pygame.K_RETURN, lambda: scene.driver is Driver.SOLVER)
    view.set_speed(12)
    after(0, lambda: scene.status.state == "solved")
    assert scene.contacts == 0


# No registry has `ros2 launch`, so this test exists only on a ROS install with mazebot built.
if shutil.which("ros2") and "mazebot" in os.environ.get("AMENT_PREFIX_PATH", ""):

    def test_the_launch_file_runs_to_solved_and_ends(graph, small_maze):
        arguments = [f"maze:={small_maze}", "algorithm:=pledge", "view:=false", "speed:=12"]
        process = graph.spawn(
            ["ros2", "launch", "mazebot", "sim.launch.py", *arguments], **CAPTURED
        )
        output, _ = process.communicate(timeout=120)
        assert "[maze_sim]: solved" in output
        assert "[ERROR]" not in output
