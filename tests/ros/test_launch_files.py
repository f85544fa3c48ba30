"""Every launch file, through the real `launch` and `launch_ros`. The package need not be built."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import mazebot
from mazebot_ros.common import services, topics
from tests.ros.conftest import (
    assert_ruled_solved,
    is_ready,
    processes_of_this_test,
    reason_of,
    state_of,
)

ROOT = Path(__file__).parents[2]
LAUNCH = """
import sys, launch
file, *given = sys.argv[1:]
arguments = [word.split(":=", 1) for word in given]
source = launch.launch_description_sources.PythonLaunchDescriptionSource(file)
service = launch.LaunchService(noninteractive=True)
include = launch.actions.IncludeLaunchDescription(source, launch_arguments=arguments)
service.include_launch_description(launch.LaunchDescription([include]))
sys.exit(service.run())
"""
OUTER = """
import launch
def generate_launch_description():
    source = launch.launch_description_sources.PythonLaunchDescriptionSource(%r)
    return launch.LaunchDescription([launch.actions.IncludeLaunchDescription(source)])
"""


@pytest.fixture
def launch(graph, tmp_path, monkeypatch):
    index = tmp_path / "share/ament_index/resource_index/packages"
    programs = tmp_path / "lib/mazebot"
    for folder in (index, programs):
        folder.mkdir(parents=True)
    (index / "mazebot").touch()
    for node in os.listdir(ROOT / "ros2_ws/libexec"):
        (programs / node).write_text(
            f'#!/bin/sh\nexec "{sys.executable}" -m mazebot_ros.{node} "$@"'
        )
        (programs / node).chmod(0o755)
    monkeypatch.setenv("AMENT_PREFIX_PATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setenv("ROS_LOG_DIR", str(tmp_path))
    launches = []

    def start(name, **arguments):
        words = [f"{key}:={value}" for key, value in arguments.items()]
        file = name if isinstance(name, Path) else ROOT / f"launch/{name}.launch.py"
        command = [sys.executable, "-c", LAUNCH, str(file), *words]
        launches.append(graph.spawn(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT))
        return launches[-1]

    yield start
    for process in launches:  # on SIGTERM, launch would leave its nodes running
        if process.poll() is None:
            process.send_signal(signal.SIGINT)
            process.communicate(timeout=60)


def assert_runs_to_solved_and_ends(process, simulator):
    output, _ = process.communicate(timeout=300)
    assert f"[{simulator}]: solved" in output
    assert "0 contacts" in output
    assert "[ERROR]" not in output
    assert processes_of_this_test() == []


def test_sim_records_a_bag_and_replay_plays_it(launch, small_maze, tmp_path):
    bag = tmp_path / "a: bag"
    again = tmp_path / "again"
    process = launch("sim", maze=small_maze, algorithm="pledge", view="false", speed=12, record=bag)
    assert_runs_to_solved_and_ends(process, "maze_sim")
    mazebot.assert_replays(bag)
    output, _ = launch("replay", bag=bag, view="false", speed=8, record=again).communicate(
        timeout=99
    )
    assert "[replay.maze_solver]: solved" in output
    assert "[ERROR]" not in output
    assert mazebot.replay(again).scans == mazebot.replay(bag).scans


def test_sim_saves_a_map_for_a_second_run(launch, small_maze, tmp_path):
    saved = tmp_path / "first.yaml"
    given = {"maze": small_maze, "view": "false", "speed": 12}
    first = launch("sim", algorithm="explorer", save_map=saved, use_sim_time="true", **given)
    assert_runs_to_solved_and_ends(first, "maze_sim")
    assert_runs_to_solved_and_ends(launch("sim", from_map=saved, **given), "maze_sim")


def test_gazebo(gazebo, launch, small_maze, tmp_path):
    bag = tmp_path / "bag"
    process = launch("gazebo", maze=small_maze, view="false", speed=3, namespace="tb3", record=bag)
    assert_runs_to_solved_and_ends(process, "tb3.maze_gazebo")
    mazebot.assert_replays(bag)


def test_robot_waits_for_the_guard_and_for_a_start(graph, launch, small_maze, tmp_path):
    statuses = graph.listen(topics.STATUS)
    graph.start("maze_sim", maze=small_maze, robot="turtlebot4", speed=4, stamped=False)
    launch("robot", robot="turtlebot4", view="false", bounds="-1,-1,1,1", record=tmp_path / "a")
    graph.wait_for(lambda: "guard.launch.py" in reason_of(statuses))
    launch("guard", robot="turtlebot4", max_speed=0.2, record=tmp_path / "b")
    graph.wait_for(lambda: is_ready(statuses))
    graph.call(services.START)
    graph.wait_for(lambda: state_of(statuses) == "solved")
    assert reason_of(statuses) == "it left the bounds"
    assert min(mazebot.replay(tmp_path / name).scans for name in "ab") > 50


def test_robot_starts_a_guard_when_asked_and_gives_up_after_ten_metres(graph, launch, tmp_path):
    corridor = tmp_path / "corridor.txt"
    side = "o---" * 26 + "o\n"
    corridor.write_text(f"{side}| S{' ' * 101}|\n{side}")
    rulings = graph.listen(topics.REFEREE, "tb3/")
    graph.start("maze_sim", "-r", "__ns:=/tb3", maze=corridor, speed=8)
    launch("robot", view="false", guard="true", autostart="true", namespace="tb3")
    graph.wait_for(lambda: "over 10 m from the start" in reason_of(rulings))
    assert state_of(rulings) == "gave_up"


@pytest.mark.parametrize("name", ["sim", "gazebo", "robot", "guard"])
def test_a_bad_argument_is_named_and_nothing_starts(launch, name):
    process = launch(name, robot="roomba")
    output, _ = process.communicate(timeout=60)
    assert process.returncode == 1
    assert "unknown robot 'roomba'" in output
    assert "process started" not in output


def test_robot_hands_the_configuration_to_the_solver_and_the_guard(graph, launch, tmp_path):
    (file := tmp_path / "pilot.yaml").write_text("blind_zone: 0.2\nscan_timeout: 0.6")
    setups = graph.listen(topics.SETUP)
    process = launch("robot", view="false", guard="true", pilot_config=file, scan_timeout=0.8)
    graph.wait_for(lambda: setups and graph.node.count_publishers("maze/guard"))
    graph.spin(1)
    process.send_signal(signal.SIGINT)
    logged = [
        line for line in process.communicate(timeout=60)[0].splitlines() if "settings:" in line
    ]
    assert len(logged) == 2
    assert all("blind_zone:=0.2 " in line and "scan_timeout:=0.8 " in line for line in logged)


def test_robot_hands_a_planner_its_map(graph, launch, small_maze):
    rulings = graph.listen(topics.REFEREE)
    graph.start("maze_sim", maze=small_maze, speed=8)
    given = {"algorithm": "a-star", "map": small_maze, "start": "0.75,0.75,0"}
    launch("robot", view="false", guard="true", autostart="true", **given)
    assert_ruled_solved(graph, rulings)


@pytest.mark.parametrize("name", ["sim", "gazebo", "robot", "guard"])
def test_a_misspelt_argument_is_refused_with_a_suggestion(launch, name):
    process = launch(name, max_sped=0.05)
    output, _ = process.communicate(timeout=60)
    assert process.returncode == 1
    assert "unknown argument 'max_sped'; did you mean max_speed?" in output
    assert "process started" not in output


def test_within_another_launch_file_it_runs_headless_and_writes_its_result(
    launch, small_maze, tmp_path
):
    outer = tmp_path / "lab.launch.py"
    result = tmp_path / "result.json"
    outer.write_text(OUTER % str(ROOT / "launch/sim.launch.py"))
    given = {"maze": small_maze, "view": "false", "speed": 12, "result_file": result}
    process = launch(outer, pupil="anyone", max_sped=1, **given)
    output, _ = process.communicate(timeout=200)
    assert "ignoring an unknown argument 'max_sped'" in output
    assert json.loads(result.read_text())["outcome"] == "solved"


def test_sim_without_the_solver_rules_on_a_users_node(launch, graph, small_maze):
    process = launch("sim", maze=small_maze, solver="false", view="false", speed=8)
    node = graph.spawn([sys.executable, str(ROOT / "examples/follower_node.py")])
    output, _ = process.communicate(timeout=300)
    node.kill()
    assert ("[maze_sim]: solved" in output, "maze_solver" in output) == (True, False)


def test_sim_runs_a_users_drive_without_a_guard(launch, small_maze):
    file = ROOT / "examples/wall_follower.py"
    process = launch("sim", maze=small_maze, algorithm=file, view="false", speed=8)
    assert_runs_to_solved_and_ends(process, "maze_sim")


def test_gazebo_without_the_solver_gives_a_users_node_its_lidar_and_records_it(
    launch, graph, small_maze, tmp_path
):
    options = {"solver": "false", "view": "false", "lidar": "gazebo", "speed": 3}
    process = launch("gazebo", maze=small_maze, record=tmp_path / "bag", **options)
    graph.spawn([sys.executable, ROOT / "examples/follower_node.py"])
    assert "[maze_gazebo]: solved" in process.communicate(timeout=300)[0]
    assert mazebot.replay(tmp_path / "bag").scans > 30
