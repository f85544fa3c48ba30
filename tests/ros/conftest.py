"""Real rclpy over DDS, kept on this machine and in a domain of its own."""

import gc
import os
import subprocess
import sys
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

import pygame
import pytest
import rclpy
from rcl_interfaces.srv import SetParameters
from rclpy.executors import SingleThreadedExecutor
from rclpy.parameter import Parameter
from std_srvs.srv import Trigger

from mazebot.robot.messages import values_of
from mazebot.robot.node_status import SolverStatus
from mazebot.runs.nodes import on_this_machine
from mazebot.runs.over_ros import reserve_domain
from mazebot_ros.maze_view import ViewNode
from tests.helpers import SMALL_TEXT

PATIENCE = 120  # s; generous, as nothing here measures speed
CAPTURED = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
THROUGH_GUARD = "-r", "cmd_vel:=maze/cmd_auto"
IN_A_CORRIDOR = [0.25, 0.25, 0.0]  # a start in the small maze, from which the way out is straight


def state_of(statuses):
    return statuses[-1].message if statuses else None


def reason_of(statuses):
    return values_of(statuses[-1]).get("reason", "") if statuses else ""


def is_ready(statuses):
    return bool(statuses) and SolverStatus.read(statuses[-1]).is_ready


def assert_ruled_solved(graph, rulings):
    graph.wait_for(lambda: state_of(rulings) not in (None, "running"))
    assert (state_of(rulings), values_of(rulings[-1])["contacts"]) == ("solved", "0"), rulings[-1]


def processes_of_this_test():
    """All that inherited its partition, however they were started."""
    mark = f"GZ_PARTITION={os.environ['GZ_PARTITION']}\0".encode()
    found = []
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
        self._nodes = []
        self.node = self.add_node("tester")
        self.executor = SingleThreadedExecutor(context=self.context)
        self.executor.add_node(self.node)
        self.processes = []
        self._clients = {}

    def add_node(self, name):
        """A node that ends with the test. Shutting its context down would leave it in DDS."""
        self._nodes.append(rclpy.create_node(name, context=self.context))
        return self._nodes[-1]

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
        """Spin until the condition holds. Meanwhile, `doing` is called every 30 ms."""
        assert self.holds_within(PATIENCE, condition, doing), "timed out"

    def spin(self, seconds, doing=lambda: None):
        self.holds_within(seconds, lambda: False, doing)

    def drain(self):
        """Take the messages that an ended process has left on their way."""
        self.spin(0.2)
        for _ in range(200):
            self.executor.spin_once(timeout_sec=0)

    def holds_within(self, seconds, condition, doing=lambda: None):
        deadline = time.monotonic() + seconds
        due = 0.0
        while not condition():
            if time.monotonic() > deadline:
                return False
            if time.monotonic() > due:
                doing()
                due = time.monotonic() + 0.03
            self.executor.spin_once(timeout_sec=0.01)
        return True

    def call(self, service, doing=lambda: None):
        return self._ask(Trigger, service, Trigger.Request(), doing)

    def set(self, node, name, value):
        """As `ros2 param set` does."""
        request = SetParameters.Request(
            parameters=[Parameter(name, value=value).to_parameter_msg()]
        )
        return self._ask(SetParameters, f"{node}/set_parameters", request).results[0]

    def _ask(self, kind, service, request, doing=lambda: None):
        """Ask again if no answer comes: DDS drops one for a client that it has not yet found."""
        if service not in self._clients:
            self._clients[service] = self.node.create_client(kind, service)
        client = self._clients[service]
        for _ in range(4):
            self.wait_for(client.service_is_ready, doing)
            answer = client.call_async(request)
            if self.holds_within(PATIENCE / 4, answer.done, doing):
                return answer.result()
        raise AssertionError(f"{service} does not answer")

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
        for node in self._nodes:
            node.destroy_node()
        rclpy.shutdown(context=self.context)


@pytest.fixture
def graph(monkeypatch):
    with ExitStack() as cleanup:
        local = on_this_machine(os.environ) | {"ROS_DOMAIN_ID": str(reserve_domain(cleanup))}
        local["GZ_PARTITION"] = f"mazebot-test-{os.getpid()}"
        for name in os.environ.keys() - local.keys():
            monkeypatch.delenv(name)
        for name, value in local.items() - os.environ.items():
            monkeypatch.setenv(name, value)
        yield cleanup.enter_context(closing(Graph()))


@contextmanager
def in_this_process(make_node):
    """One of mazebot's nodes, with an executor that it spins itself."""
    rclpy.init(args=[])
    node = make_node()
    executor = SingleThreadedExecutor()
    executor.add_node(node)
    try:
        yield node
    finally:
        executor.shutdown()
        node.destroy_node()
        rclpy.shutdown()


@pytest.fixture
def view(graph, tmp_path, monkeypatch):
    """The robot that a `maze_view` in this process would show."""
    monkeypatch.chdir(tmp_path)  # it saves its table of runs there
    with in_this_process(ViewNode) as node:
        yield node.robot
        pygame.quit()
        gc.unfreeze()


@pytest.fixture
def small_maze(tmp_path):
    file = tmp_path / "small.txt"
    file.write_text(SMALL_TEXT)
    return file
