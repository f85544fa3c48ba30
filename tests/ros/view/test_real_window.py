"""Tests with the window as a process of its own."""

import csv
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from mazebot_ros.common import services, topics
from tests.ros.conftest import THROUGH_GUARD, state_of

pytestmark = pytest.mark.thorough

FREEZES = Path(__file__).parents[3] / "benchmarks/guard_silences.py"


@pytest.fixture
def display(graph, monkeypatch):
    if not shutil.which("Xvfb"):
        pytest.skip("there is no Xvfb")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24"]
    server = graph.spawn(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    monkeypatch.setenv("DISPLAY", f":{server.stdout.readline().strip()}")
    monkeypatch.setenv("SDL_VIDEODRIVER", "x11")


@pytest.mark.usefixtures("display")
def test_no_frozen_neighbour_silences_the_guard_for_half_a_second(graph):
    command = [sys.executable, str(FREEZES), "--freezes=6", "--busy-loops=0"]
    benchmark = graph.spawn(command, stdout=subprocess.PIPE, env=os.environ)
    output = benchmark.communicate(timeout=300)[0]
    assert (benchmark.returncode, output.count(": 0 of 6 freezes")) == (0, 3), output


@pytest.mark.usefixtures("display")
@pytest.mark.parametrize(("number", "then"), [(signal.SIGKILL, []), (signal.SIGINT, ["stopped"])])
def test_each_run_is_on_disk_without_a_key(graph, small_maze, monkeypatch, number, then):
    monkeypatch.chdir(small_maze.parent)
    rulings = graph.listen(topics.REFEREE)
    poses = graph.listen(topics.TRUE_POSE)
    window = graph.start("maze_view")
    graph.wait_for(lambda: graph.node.count_subscribers("maze/referee") == 2)
    graph.start("maze_sim", maze=small_maze, start=[0.25, 0.25, 0.0], goal=[1.25, 0.25], speed=4)
    graph.start("maze_guard")
    graph.start("maze_solver", *THROUGH_GUARD, goal=[1.0, 0.0])

    def outcomes():
        files = small_maze.parent.glob("runs-*.csv")
        return [r["outcome"] for f in files for r in csv.DictReader(f.read_text().splitlines())]

    graph.wait_for(lambda: state_of(rulings) == "solved" and outcomes() == ["solved"])
    graph.set("maze_solver", "max_speed", 0.03)
    graph.call(services.PUT_BACK)
    graph.call(services.START)
    graph.wait_for(lambda: 0.15 < poses[-1].pose.position.x < 0.7)
    window.send_signal(number)
    window.wait(30)
    assert outcomes() == ["solved", *then]
