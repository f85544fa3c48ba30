"""Real rclpy over DDS, kept on this machine and in a domain of its own."""

import gc
import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pygame
import pytest
import rclpy
from rcl_interfaces.srv import SetParameters
from rclpy.executors import SingleThreadedExecutor
from rclpy.parameter import Parameter
from std_srvs.srv import Trigger

from mazebot.robot.messages import values_of
from mazebot.runs.nodes import on_this_machine
from mazebot_ros.maze_view import ViewNode
from tests.helpers import SMALL_TEXT

PATIENCE = 120  # s; generous, as nothing here measures speed
CAPTURED = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
THROUGH_GUARD = "-r", "cmd_vel:=maze/cmd_auto"


def state_of(statuses):
    return statuses[-1].message if statuses else None


def reason_of(statuses):
    return values_of(statuses[-1]).get("reason", "") if statuses else ""


def assert_ruled_solved(graph, rulings):
    graph.wait_for(lambda: state_of(rulings) not in (None, "running"))
    assert (state_of(rulings), values_of(rulings[-1])["contacts"]) == ("solved", "0"), rulings[-1]


def processes_of_this_test():
    """All that inherited its partition, however they were started."""
    mark, found = f"GZ_PARTITION={os.environ['GZ_PARTITION']}\0".encode(), []
    for environment in Path("/proc").glob("[0-9]*/environ"):
        with suppress(OSError):
            if mark in environment.read_bytes():
                found.append(environment.with_name("cmdline").read_text())
    return found


class Graph:
    """A node of the test's own, and the processes that it has started."""

    def __init__(self):
        self.context = rclpy.Context()
        rclpy.init(context=self.context, args=[])
        self.node = rclpy.create_node("tester", context=self.context)
        self.executor = SingleThreadedExecutor(context=self.context)
        self.executor.add_node(self.node)
        self.processes = []

    def spawn(self, command, **options):
        options.setdefault("stdin", subprocess.DEVNULL)
        self.processes.append(subprocess.Popen(command, text=True, **options))
        return self.processes[-1]

    def start(self, executable, *arguments, stderr=None, **parameters):
        words = [word for name, value in parameters.items() for word in ("-p", f"{name}:={value}")]
        module = f"mazebot_ros.{executable}"
        return self.spawn(
            [sys.executable, "-m", module, "--ros-args", *arguments, *words], stderr=stderr
        )

    def listen(self, topic, namespace=""):
        heard = []
        topic._replace(name=namespace + topic.name).subscribe(self.node, heard.append)
        return heard

    def wait_for(self, condition, doing=lambda: None):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, "timed out"
            doing()
            self.executor.spin_once(timeout_sec=0.02)

    def spin(self, seconds, doing=lambda: None):
        end = time.monotonic() + seconds
        self.wait_for(lambda: time.monotonic() > end, doing)

    def call(self, service, doing=lambda: None):
        return self._ask(Trigger, service, Trigger.Request(), doing)

    def set(self, node, name, value):
        """As `ros2 param set` does."""
        request = SetParameters.Request(
            parameters=[Parameter(name, value=value).to_parameter_msg()]
        )
        return self._ask(SetParameters, f"{node}/set_parameters", request).results[0]

    def _ask(self, kind, service, request, doing=lambda: None):
        client = self.node.create_client(kind, service)
        self.wait_for(client.service_is_ready, doing)
        answer = client.call_async(request)
        self.wait_for(answer.done, doing)
        return answer.result()

    def log_of(self, process):
        """Ends a node that was started with its `stderr` piped."""
        process.terminate()
        return process.communicate(timeout=30)[1]

    def close(self):
        for process in self.processes:
            process.terminate()
        for process in self.processes:
            with suppress(subprocess.TimeoutExpired):
                process.communicate(timeout=15)
            process.kill()
            process.wait()
        self.executor.shutdown()
        self.node.destroy_node()
        rclpy.shutdown(context=self.context)


@pytest.fixture
def graph(monkeypatch):
    local = on_this_machine(os.environ) | {"ROS_DOMAIN_ID": str(1 + os.getpid() % 100)}
    local["GZ_PARTITION"] = f"mazebot-test-{os.getpid()}"
    for name in os.environ.keys() - local.keys():
        monkeypatch.delenv(name)
    for name, value in local.items() - os.environ.items():
        monkeypatch.setenv(name, value)
    graph = Graph()
    yield graph
    graph.close()


@pytest.fixture
def view(graph, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # it saves its table of runs there
    rclpy.init(args=[])
    node, executor = ViewNode(), SingleThreadedExecutor()
    executor.add_node(node)
    yield node
    pygame.quit()
    gc.unfreeze()
    executor.shutdown()
    node.destroy_node()
    rclpy.shutdown()


@pytest.fixture
def small_maze(tmp_path):
    file = tmp_path / "small.txt"
    file.write_text(SMALL_TEXT)
    return file
