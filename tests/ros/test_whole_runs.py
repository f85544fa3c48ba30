"""All the nodes together: from the command line, under the window, and side by side."""

import json
import os
import signal
import sys

import pygame
import pytest

import mazebot
from mazebot.core.geometry import Pose
from mazebot.pilot.exploration.strategy import Notes
from mazebot.robot.messages import from_pose, values_of
from mazebot.robot.signals import Driver
from mazebot.view.screen import App
from mazebot.view.screens.robot.contest import Contest
from mazebot.view.window import Window
from mazebot_ros.common import topics
from mazebot_ros.common.markers import from_notes
from tests.helpers import EXAMPLE
from tests.ros.conftest import CAPTURED, assert_ruled_solved

RUN = [sys.executable, "-m", "mazebot", "run", "--backend", "ros", "--headless", "--json"]


def test_a_users_algorithm_gets_out_over_ros_and_its_bag_replays_exactly(
    graph, small_maze, tmp_path
):
    awkward = small_maze.rename(small_maze.with_name("a: [é] #1 'maze'.txt"))
    outputs = "--record", tmp_path / "bag", "--save-map", tmp_path / "map.yaml"
    process = graph.spawn([*RUN, awkward, "--algorithm", EXAMPLE, *outputs], **CAPTURED)
    output, errors = process.communicate(timeout=120)  # returns once no node holds the pipes open
    result = json.loads(output)
    assert (process.returncode, result["cause"], result["contacts"]) == (0, "outside", 0), result
    assert "Traceback" not in errors
    assert (tmp_path / "map.yaml").exists()
    replayed = mazebot.replay(tmp_path / "bag", EXAMPLE)
    assert (replayed.max_command_error, replayed.outcome, replayed.divergence) == (
        0,
        "solved",
        None,
    )


@pytest.mark.thorough
def test_the_ros_backend_hands_a_planner_its_map_and_the_route_is_published(graph, tmp_path):
    marks = graph.listen(topics.MARKS)
    options = ["--algorithm", "a-star", "--shape", "crooked", "--seed", "1"]
    process = graph.spawn([*RUN, *options], env=os.environ | {"TMPDIR": str(tmp_path)}, **CAPTURED)
    graph.wait_for(lambda: marks and from_notes(marks[-1], Notes()).route)
    result = json.loads(process.communicate(timeout=120)[0])
    assert (result["outcome"], result["contacts"]) == ("solved", 0)
    assert not list(tmp_path.iterdir())


@pytest.mark.thorough
def test_a_planner_takes_a_map_and_a_start_as_parameters(graph, slam_map):
    rulings = graph.listen(topics.REFEREE)
    start = [4.2, -3.1, 2.0]
    graph.start("maze_sim", maze=slam_map, start=start, speed=8)
    graph.start("maze_solver", use_sim_time=True, algorithm="dijkstra", map=slam_map, start=start)
    assert_ruled_solved(graph, rulings)


@pytest.mark.parametrize(
    "number",
    [
        pytest.param(signal.SIGINT, marks=pytest.mark.thorough),
        pytest.param(signal.SIGTERM, marks=pytest.mark.thorough),
        signal.SIGKILL,
    ],
)
def test_however_the_command_is_ended_its_nodes_end_too(graph, number):
    statuses = graph.listen(topics.STATUS)
    process = graph.spawn([*RUN, "--speed", "1"], **CAPTURED)
    graph.wait_for(lambda: statuses and statuses[-1].message == "running")
    process.send_signal(number)
    _, errors = process.communicate(timeout=30)
    assert "stopped before the end" in errors
    assert "Traceback" not in errors


def presser(graph, view):
    app = App()
    app.open(Contest(app, view))
    window = Window(app, (800, 600))

    def after(key, condition):
        pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=key))
        graph.wait_for(condition, lambda: window.frame(0.02))

    return after


@pytest.mark.thorough
def test_the_view_shows_the_run_takes_the_wheel_and_hands_it_back(graph, view, small_maze):
    graph.start("maze_sim", maze=small_maze)
    graph.start("maze_guard")
    graph.start("maze_solver", "-r", "cmd_vel:=maze/cmd_auto", use_sim_time=True)
    scene = view.scene
    after = presser(graph, view)
    after(0, lambda: scene.walls and scene.map and scene.notes.marks and len(scene.path))
    assert scene.start == pytest.approx(Pose(0.75, 0.75, 0))
    after(pygame.K_SPACE, lambda: scene.is_paused)
    after(pygame.K_SPACE, lambda: not scene.is_paused)
    after(pygame.K_RIGHT, lambda: scene.driver is Driver.PLAYER and scene.pose.yaw < -1)
    after(pygame.K_RETURN, lambda: scene.driver is Driver.SOLVER)
    view.set_speed(12)
    after(0, lambda: scene.status.state == "solved")
    assert scene.contacts == 0


@pytest.mark.thorough
def test_two_robots_in_two_namespaces_do_not_disturb_each_other(graph, small_maze):
    """They even share /clock, on which their simulators disagree."""
    rulings = {}
    for name, algorithm, speed in (("/left", "pledge", 3), ("/right", "tremaux", 5)):
        rulings[name] = graph.listen(topics.REFEREE, f"{name}/")
        inside = ("-r", f"__ns:={name}")
        graph.start("maze_sim", *inside, maze=small_maze, speed=speed)
        graph.start("maze_guard", *inside)
        through_guard = (*inside, "-r", "cmd_vel:=maze/cmd_auto")
        graph.start("maze_solver", *through_guard, algorithm=algorithm, use_sim_time=True)
    for heard in rulings.values():
        assert_ruled_solved(graph, heard)
        figures = values_of(heard[-1])
        assert float(figures["distance"]) / float(figures["sim_time"]) > 0.12


@pytest.mark.thorough
def test_the_referee_follows_a_second_run_from_another_start(graph, small_maze, tmp_path):
    saved = tmp_path / "map.yaml"
    mazebot.run(small_maze, goal=(1.25, 0.25), save_map=saved)
    rulings, truths, poses = map(graph.listen, (topics.REFEREE, topics.TRUE_POSE, topics.POSE))
    graph.start("maze_solver", algorithm="dijkstra", map=saved, use_sim_time=True)
    graph.start("maze_sim", maze=small_maze, from_map=saved, start=[0.25, 1.25, 1.0], speed=5)
    assert_ruled_solved(graph, rulings)
    assert from_pose(truths[-1].pose).gap_to(from_pose(poses[-1].pose)) < 0.08
