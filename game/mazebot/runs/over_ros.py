"""Start the nodes of a simulated run as processes, wait for the referee, and end them all."""

import importlib.util
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from mazebot.core.errors import BadInputError, tell
from mazebot.core.outcome import Cause, Outcome
from mazebot.runs.nodes import (
    USERS_NODE,
    NodeSpec,
    NodeSpecs,
    environment_for,
    files_read_by,
    simulator_of,
)
from mazebot.runs.simulated_run import FinishedRun
from mazebot.runs.trail_file import TrailFile
from mazebot.sim.referee import RunResult
from mazebot.sim.traps import with_traps
from mazebot.system.processes import ChildProgram, Launch, LogExcerpt

_POLL = 0.05  # s
_GRACE = 10.0  # s for a node to end by itself
_DOMAINS = 100  # the number of ROS domain IDs that are safe to use on Linux
_PORTS_OF_A_DOMAIN = 250
_NODES_PORTS = range(7410, 7650, 2)  # in domain 0, each node listens on one of them, by UDP


Processes = dict[str, "subprocess.Popen[bytes]"]  # by the node's name


class _Files(NamedTuple):
    """The files that the simulator writes, by the names of its parameters."""

    ready_file: Path
    result_file: Path
    trail_file: Path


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
        files = _Files(*(folder / name for name in _Files._fields))
        simulator_of(specs).parameters.update(zip(files._fields, map(str, files), strict=True))
        nodes: Processes = {}
        users_node: ChildProgram | None = None
        log = LogExcerpt()

        def pass_on(line: str) -> None:
            if not _text_of(files.result_file):  # later lines are not of the run
                log.add(line)
                sys.stderr.write(line)

        cleanup.callback(_end, nodes)
        for number in (signal.SIGINT, signal.SIGTERM):  # a background job inherits SIGINT ignored
            previous = signal.signal(number, signal.default_int_handler)
            cleanup.callback(signal.signal, number, previous)
        for name, spec in specs.items():
            if not spec.command:
                nodes[name] = _start(name, spec, folder, environment, output)
        # A node may begin its manoeuvres at once, and Gazebo takes a while to start.
        if (spec_of_user := specs.get(USERS_NODE)) and _wait_for(files.ready_file, nodes):
            command = spec_of_user.command
            users_node = ChildProgram(command, pass_on, environment, launch=spec_of_user.launch)
            cleanup.callback(users_node.end)

        if _wait_for(files.trail_file, nodes, users_node) and _wait_for(files.result_file, nodes):
            result = RunResult.from_json(_text_of(files.result_file))
        else:
            result = _after_early_end(nodes, users_node, files.result_file)
        finished = replace(_with_trail(result, _text_of(files.trail_file)), log=str(log))
        report(finished)
        while _are_running(nodes):  # a window stays open after the run
            time.sleep(_POLL)
        return finished


def _are_running(nodes: Processes) -> bool:
    return all(node.poll() is None for node in nodes.values())


def _has_ended(program: ChildProgram | None) -> bool:
    return program is not None and program.process.poll() is not None


def _wait_for(file: Path, nodes: Processes, users_node: ChildProgram | None = None) -> bool:
    """Wait until the file is written or a node ends. Return whether it is written."""
    while not _text_of(file) and _are_running(nodes) and not _has_ended(users_node):
        time.sleep(_POLL)
    return bool(_text_of(file))


def _with_trail(result: RunResult, text: str) -> FinishedRun:
    if not text:
        return FinishedRun(**vars(result))
    seen = TrailFile.from_json(text)
    result = replace(result, reason=with_traps(result.reason, seen.traps))
    return FinishedRun(**vars(result), **seen._asdict())


def reserve_domain(cleanup: ExitStack) -> int:
    """Return a ROS domain that has no node on this machine, and reserve it by a TCP port."""
    for number in range(os.getpid(), os.getpid() + _DOMAINS):
        domain = 1 + number % _DOMAINS
        addresses = [("127.0.0.1", port + _PORTS_OF_A_DOMAIN * domain) for port in _NODES_PORTS]
        with suppress(OSError), ExitStack() as held:
            held.enter_context(socket.socket()).bind(addresses[0])
            for address in addresses:  # a later node may outlive the first
                with socket.socket(type=socket.SOCK_DGRAM) as probe:
                    probe.bind(address)
            cleanup.push(held.pop_all())
            return domain
    raise BadInputError("every ROS domain is in use; run fewer at a time")


def _start(
    name: str, spec: NodeSpec, folder: Path, environment: Mapping[str, str], output: Any
) -> "subprocess.Popen[bytes]":
    """Start one of our nodes.

    The parameters go through a file, so that a maze's name stays text even if it looks like a
    number or a list.
    """
    file = folder / f"{name}.yaml"
    with file.open("w", encoding="utf-8") as stream:
        yaml.safe_dump({"/**": {"ros__parameters": spec.parameters}}, stream, allow_unicode=True)
    remappings = [word for old, new in spec.remappings for word in ("-r", f"{old}:={new}")]
    program = [str(spec.program)] if spec.program else [sys.executable, "-m", f"mazebot_ros.{name}"]
    command = [*program, "--ros-args", "--params-file", str(file), *remappings]
    launch = spec.launch or Launch()
    return subprocess.Popen(
        launch.of(command, readable=[str(file), *files_read_by(spec)]),
        cwd=launch.folder,
        env={**environment, **launch.environment},
        stdout=output,
        stderr=output,
    )


def _text_of(file: Path) -> str:
    """Return what a simulator has written there, once that is whole."""
    text = file.read_text(encoding="utf-8") if file.exists() else ""
    return text if text.endswith("\n") else ""


def _after_early_end(nodes: Processes, users_node: ChildProgram | None, file: Path) -> RunResult:
    """End all nodes after one has ended early, and return the result.

    As the simulator ends, it writes how far the robot got.
    """
    crashed = {name: node.returncode for name, node in nodes.items() if node.poll()}
    has_users_node_left = _has_ended(users_node)
    _end(nodes)
    text = _text_of(file)
    result = RunResult.from_json(text) if text else None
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
