"""All the nodes together: from the command line, under the window, and side by side."""

import json
import os
import signal
import sys

import pygame
import pytest

from mazebot.core.geometry import Pose
from mazebot.pilot.control.guard import EMERGENCY
from mazebot.pilot.exploration.strategy import Notes
from mazebot.robot.messages import values_of
from mazebot.robot.signals import Driver
from mazebot.runs.nodes import on_this_machine
from mazebot.view.screen import App
from mazebot.view.screens.robot.contest import Contest
from mazebot.view.window import Window
from mazebot_ros.common import topics
from mazebot_ros.common.markers import from_marks
from tests.helpers import EXAMPLE
from tests.ros.conftest import CAPTURED, assert_ruled_solved

RUN = [sys.executable, "-m", "mazebot", "run", "--backend", "ros", "--headless", "--json"]


@pytest.mark.quick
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


def test_the_ros_backend_hands_a_planner_its_map_and_the_plan_is_published(graph, tmp_path):
    marks = graph.listen(topics.MARKS)
    options = ["--algorithm", "a-star", "--shape", "crooked", "--seed", "1"]
    process = graph.spawn([*RUN, *options], env=os.environ | {"TMPDIR": str(tmp_path)}, **CAPTURED)
    graph.wait_for(lambda: marks and from_marks(marks[-1], Notes()).route)
    result = json.loads(process.communicate(timeout=120)[0])
    assert (result["outcome"], result["contacts"]) == ("solved", 0)
    assert not list(tmp_path.iterdir())


def test_a_planner_takes_a_map_and_a_start_as_parameters(graph, slam_map):
    rulings, start = graph.listen(topics.REFEREE), [4.2, -3.1, 2.0]
    graph.start("maze_sim", maze=slam_map, start=start, speed=8)
    graph.start("maze_solver", use_sim_time=True, algorithm="dijkstra", map=slam_map, start=start)
    assert_ruled_solved(graph, rulings)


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
        "GZ_RELAY": "turtlebot.invalid",
        "ROS_STATIC_PEERS": "turtlebot.invalid",
        "ROS_DISCOVERY_SERVER": "turtlebot.invalid",
    }
    assert on_this_machine(inherited) == {
        "ROS_DISTRO": "humble",
        "ROS_AUTOMATIC_DISCOVERY_RANGE": "LOCALHOST",
        "ROS_LOCALHOST_ONLY": "1",
        "GZ_IP": "127.0.0.1",
        "SKIP_DEFAULT_XML_FILE": "1",
    }


def test_under_zenoh_a_simulated_run_takes_a_middleware_that_stays_on_this_machine(
    graph, small_maze
):
    under_zenoh = os.environ | {"RMW_IMPLEMENTATION": "rmw_zenoh_cpp"}
    process = graph.spawn([*RUN, str(small_maze), "--max-time", "2"], env=under_zenoh, **CAPTURED)
    output, errors = process.communicate(timeout=120)
    assert "rmw_zenoh_cpp could reach a real robot, so this run uses rmw_fastrtps_cpp" in errors
    assert json.loads(output)["reason"] == "it ran out of time after 2 s"


def presser(graph, view):
    app = App()
    app.open(Contest(app, view))
    window = Window(app, (800, 600))

    def after(key, condition):
        pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=key))
        graph.wait_for(condition, lambda: window.frame(0.02))

    return after


def test_the_view_shows_the_run_takes_the_wheel_and_hands_it_back(graph, view, small_maze):
    graph.start("maze_sim", maze=small_maze)
    graph.start("maze_guard")
    graph.start("maze_solver", "-r", "cmd_vel:=maze/cmd_auto", use_sim_time=True)
    scene, after = view.scene, presser(graph, view)
    after(0, lambda: scene.walls and scene.map and scene.notes.marks and len(scene.path))
    assert scene.start == pytest.approx(Pose(0.75, 0.75, 0))
    after(pygame.K_SPACE, lambda: scene.is_paused)
    after(pygame.K_SPACE, lambda: not scene.is_paused)
    after(pygame.K_RIGHT, lambda: scene.driver is Driver.PLAYER and scene.pose.yaw < -1)
    after(pygame.K_RETURN, lambda: scene.driver is Driver.SOLVER)
    view.set_speed(12)
    after(0, lambda: scene.status.state == "solved")
    assert scene.contacts == 0


@pytest.mark.parametrize("event", ["KEYUP", "WINDOWFOCUSLOST", "QUIT"])
def test_a_robot_that_the_player_drives_stops_with_the_key_the_focus_or_the_window(
    graph, view, small_maze, event
):
    commands = graph.listen(topics.CMD_PLAYER)
    graph.start("maze_sim", maze=small_maze)
    graph.start("maze_guard")
    after = presser(graph, view)
    after(pygame.K_LEFT, lambda: view.scene.pose.yaw > 0.3 and commands)
    assert commands[-1].twist.angular.z > 1
    pygame.event.post(pygame.event.Event(getattr(pygame, event), key=pygame.K_LEFT))
    after(0, lambda: commands[-1].twist.angular.z == 0)


def test_the_view_starts_a_waiting_robot_and_has_an_emergency_stop(graph, view, small_maze):
    poses = graph.listen(topics.TRUE_POSE)
    graph.start("maze_sim", "-r", "maze/world:=unseen", maze=small_maze)
    graph.start("maze_guard")
    graph.start("maze_solver", "-r", "cmd_vel:=maze/cmd_auto", autostart=False)
    scene, after = view.scene, presser(graph, view)
    after(0, lambda: "maze/start" in scene.status.reason and scene.map)
    after(pygame.K_SPACE, lambda: scene.distance > 0.15)
    after(pygame.K_x, lambda: scene.guard == EMERGENCY and EMERGENCY in scene.status.reason)
    graph.spin(0.5)
    stopped_at = poses[-1].pose
    graph.spin(0.5)
    assert poses[-1].pose == stopped_at
    after(pygame.K_RETURN, lambda: scene.distance > 0.5)
    after(pygame.K_r, lambda: scene.is_paused and scene.distance < 0.2)


def test_two_robots_in_two_namespaces_do_not_disturb_each_other(graph, small_maze):
    """They even share /clock, on which their simulators disagree."""
    rulings = {}
    for name, algorithm, speed in (("/left", "pledge", 3), ("/right", "tremaux", 5)):
        rulings[name], inside = graph.listen(topics.REFEREE, f"{name}/"), ("-r", f"__ns:={name}")
        graph.start("maze_sim", *inside, maze=small_maze, speed=speed)
        graph.start("maze_guard", *inside)
        through_guard = (*inside, "-r", "cmd_vel:=maze/cmd_auto")
        graph.start("maze_solver", *through_guard, algorithm=algorithm, use_sim_time=True)
    for heard in rulings.values():
        assert_ruled_solved(graph, heard)
        figures = values_of(heard[-1])
        assert float(figures["distance"]) / float(figures["sim_time"]) > 0.12


def test_a_users_algorithm_saves_a_map_over_ros_and_a_second_run_drives_by_it(
    graph, small_maze, tmp_path
):
    learnt = str(tmp_path / "learnt.yaml")
    for options in (["--algorithm", EXAMPLE, "--save-map", learnt], ["--from-map", learnt]):
        process = graph.spawn([*RUN, str(small_maze), *options], **CAPTURED)
        result = json.loads(process.communicate(timeout=120)[0])
        assert (result["outcome"], result["contacts"]) == ("solved", 0)
