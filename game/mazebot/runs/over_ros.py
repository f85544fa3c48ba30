"""Start the nodes of a simulated run as processes, wait for the referee, and end them all."""

import importlib.util
import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path

import yaml

from mazebot.core.errors import BadInputError, tell
from mazebot.core.outcome import Cause, Outcome
from mazebot.runs.nodes import (
    USERS_NODE,
    NodeSpec,
    NodeSpecs,
    add_result_file,
    environment_for,
    simulator_of,
)
from mazebot.runs.simulated_run import FinishedRun
from mazebot.sim.referee import RunResult
from mazebot.system.processes import ChildProgram

_POLL = 0.05  # s
_GRACE = 10.0  # s for a node to end by itself
_DOMAINS = 100  # the number of ROS domain IDs that are safe to use on Linux
_FIRST_PORT = 7410  # the first node in domain 0 listens there, by UDP
_PORTS_OF_A_DOMAIN = 250


Processes = dict[str, "subprocess.Popen[bytes]"]  # by the node's name


def require_rclpy(what: str) -> None:
    if importlib.util.find_spec("rclpy") is None:
        raise BadInputError(
            f"{what} needs rclpy: source your ROS 2 install or, on x86_64 Linux, "
            "run pip install '.[ros]' in the mazebot folder"
        )


def run_nodes(
    specs: NodeSpecs,
    report: Callable[[RunResult], object] = lambda _: None,
    *,
    network: bool = False,
    quiet: bool = False,
) -> FinishedRun:
    """Run the nodes until one ends. `report` is given the result as soon as there is one.

    A `quiet` run, as in a bench, drops the nodes' logs and always has a ROS domain of its own.
    """
    environment = environment_for(os.environ, network=network)
    environment["MAZEBOT_PARENT"] = str(os.getpid())
    output = subprocess.DEVNULL if quiet else sys.__stderr__
    with ExitStack() as cleanup:
        # Two runs on one machine must not drive each other's robots.
        is_alone = USERS_NODE in specs or quiet or not environment.get("ROS_DOMAIN_ID")
        if is_alone and not network:
            environment["ROS_DOMAIN_ID"] = str(reserve_domain(cleanup))
            tell(f"the nodes are in ROS_DOMAIN_ID={environment['ROS_DOMAIN_ID']}")
        folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="mazebot-")))
        result_file = folder / "result.json"
        trail_file = folder / "trail.json"
        add_result_file(specs, str(result_file))
        simulator_of(specs).parameters["trail_file"] = str(trail_file)
        nodes: Processes = {}
        users_node: ChildProgram | None = None
        result: RunResult | None = None

        def pass_on(line: str) -> None:
            if result is None:  # later, its complaints about being ended are of no interest
                sys.stderr.write(line)

        cleanup.callback(_end, nodes)
        for number in (signal.SIGINT, signal.SIGTERM):  # a background job inherits SIGINT ignored
            previous = signal.signal(number, signal.default_int_handler)
            cleanup.callback(signal.signal, number, previous)
        for name, spec in specs.items():
            if spec.command:
                users_node = ChildProgram(spec.command, pass_on, environment)
                cleanup.callback(users_node.end)
            else:
                command = _command(name, spec, folder)
                nodes[name] = subprocess.Popen(
                    command, env=environment, stdout=output, stderr=output
                )

        result = _wait_for_result(nodes, users_node, result_file)
        report(result)
        while _are_running(nodes):  # a window stays open after the run
            time.sleep(_POLL)
        return _with_trail(result, trail_file)


def _are_running(nodes: Processes) -> bool:
    return all(node.poll() is None for node in nodes.values())


def _has_ended(program: ChildProgram | None) -> bool:
    return program is not None and program.process.poll() is not None


def _wait_for_result(nodes: Processes, users_node: ChildProgram | None, file: Path) -> RunResult:
    while _are_running(nodes) and not _has_ended(users_node):
        if result := _read(file):
            return result
        time.sleep(_POLL)
    return _read(file) or _after_early_end(nodes, users_node, file)


def _with_trail(result: RunResult, trail_file: Path) -> FinishedRun:
    if not trail_file.exists():
        return FinishedRun(**vars(result))
    places = json.loads(trail_file.read_bytes())
    trail = [complex(x, y) for x, y in places["trail"]]
    touches = [complex(x, y) for x, y in places["touches"]]
    return FinishedRun(**vars(result), trail=trail, touches=touches)


def reserve_domain(cleanup: ExitStack) -> int:
    """Return a ROS domain that has no node on this machine, and reserve it by a TCP port."""
    for number in range(os.getpid(), os.getpid() + _DOMAINS):
        domain = 1 + number % _DOMAINS
        address = "127.0.0.1", _FIRST_PORT + _PORTS_OF_A_DOMAIN * domain
        with suppress(OSError), ExitStack() as held, socket.socket(type=socket.SOCK_DGRAM) as probe:
            held.enter_context(socket.socket()).bind(address)
            probe.bind(address)
            cleanup.push(held.pop_all())
            return domain
    raise BadInputError("every ROS domain is in use; run fewer at a time")


def _command(name: str, spec: NodeSpec, folder: Path) -> list[str]:
    """Return the command that starts a node.

    The parameters go through a file, so that a maze's name stays text even if it looks like a
    number or a list.
    """
    file = folder / f"{name}.yaml"
    with file.open("w", encoding="utf-8") as stream:
        yaml.safe_dump({"/**": {"ros__parameters": spec.parameters}}, stream, allow_unicode=True)
    remappings = [word for old, new in spec.remappings for word in ("-r", f"{old}:={new}")]
    program = [str(spec.program)] if spec.program else [sys.executable, "-m", f"mazebot_ros.{name}"]
    return [*program, "--ros-args", "--params-file", str(file), *remappings]


def _read(file: Path) -> RunResult | None:
    text = file.read_text(encoding="utf-8") if file.exists() else ""
    return RunResult.from_json(text) if text.endswith("\n") else None


def _after_early_end(nodes: Processes, users_node: ChildProgram | None, file: Path) -> RunResult:
    """End all nodes after one has ended early, and return the result.

    As the simulator ends, it writes how far the robot got.
    """
    crashed = {name: node.returncode for name, node in nodes.items() if node.poll()}
    has_users_node_left = _has_ended(users_node)
    _end(nodes)
    result = _read(file)
    was_interrupted = result is None or result.cause is Cause.INTERRUPTED
    if users_node and has_users_node_left and was_interrupted:
        reason = f"before the robot was out, {users_node.how_it_ended()}"
        return _as_fault(result, Cause.PROGRAM_ENDED, reason)
    if crashed:
        reason = "; ".join(f"{name} ended with status {status}" for name, status in crashed.items())
        cause = Cause.PROGRAM_ENDED if "maze_solver" in crashed else Cause.SIMULATOR_FAILED
        return _as_fault(result, cause, reason)
    return result or _as_fault(None, Cause.SIMULATOR_FAILED, "the simulator gave no result")


def _as_fault(so_far: RunResult | None, cause: Cause, reason: str) -> RunResult:
    if so_far is None:
        return RunResult(Outcome.FAULT, cause, reason, 0.0, 0.0, 0.0, 0)
    return replace(so_far, outcome=Outcome.FAULT, cause=cause, reason=reason)


def _end(nodes: Processes) -> None:
    for node in nodes.values():
        node.terminate()
    for node in nodes.values():
        try:
            node.wait(_GRACE)
        except subprocess.TimeoutExpired:
            node.kill()
            node.wait()
