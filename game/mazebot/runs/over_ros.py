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
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import yaml

from mazebot.core.errors import BadInputError, tell
from mazebot.core.outcome import Cause, Outcome
from mazebot.runs.nodes import USERS_NODE, NodeSpec, Plans, add_result_file, environment_for
from mazebot.sim.referee import INTERRUPTED, RunResult
from mazebot.system.processes import ChildProgram

_GRACE = 10.0  # s for a node to end by itself
_DOMAINS = 100  # the number of ROS domain IDs that are safe to use on Linux
_FIRST_PORT, _PORTS_OF_A_DOMAIN = 7410, 250  # the first node in a domain listens there, by UDP


class NodesRun(NamedTuple):
    """The result of a run over ROS, the robot's true way, and where it touched a wall."""

    result: RunResult
    trail: list[complex]
    touches: list[complex]


def require_rclpy(what: str) -> None:
    if importlib.util.find_spec("rclpy") is None:
        raise BadInputError(
            f"{what} needs rclpy: source your ROS 2 install or, on x86_64 Linux, "
            "run pip install '.[ros]' in the mazebot folder"
        )


def run(
    plans: Plans,
    report: Callable[[RunResult], object] = lambda _: None,
    *,
    network: bool = False,
    heartbeat: Callable[[], object] | None = None,
) -> NodesRun:
    """Run the nodes until one ends. The first plan is the simulator's.

    A bench gives a `heartbeat`, which is called all the while. The nodes' logs are then dropped.
    """
    environment = environment_for(os.environ, network=network)
    environment["MAZEBOT_PARENT"] = str(os.getpid())
    output = subprocess.DEVNULL if heartbeat else sys.__stderr__
    with ExitStack() as cleanup:
        # Two runs on one machine must not drive each other's robots.
        is_alone = USERS_NODE in plans or heartbeat or not environment.get("ROS_DOMAIN_ID")
        if is_alone and not network:
            environment["ROS_DOMAIN_ID"] = str(_free_domain(cleanup))
            tell(f"the nodes are in ROS_DOMAIN_ID={environment['ROS_DOMAIN_ID']}")
        folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="mazebot-")))
        result_file = folder / "result.json"
        trail_file = folder / "trail.json"
        add_result_file(plans, str(result_file))
        next(iter(plans.values())).parameters["trail_file"] = str(trail_file)
        nodes: dict[str, subprocess.Popen[bytes]] = {}
        users: ChildProgram | None = None
        result: RunResult | None = None
        cleanup.callback(_end, nodes.values())
        for number in (signal.SIGINT, signal.SIGTERM):  # a background job inherits SIGINT ignored
            previous = signal.signal(number, signal.default_int_handler)
            cleanup.callback(signal.signal, number, previous)
        for name, plan in plans.items():
            if plan.command:
                # Once the run is over, its complaints about being ended are of no interest.
                users = ChildProgram(
                    plan.command, lambda line: result or sys.stderr.write(line), environment
                )
                cleanup.callback(users.end)
            else:
                command = _command(name, plan, folder)
                nodes[name] = subprocess.Popen(
                    command, env=environment, stdout=output, stderr=output
                )

        while all(node.poll() is None for node in nodes.values()):
            time.sleep(0.05)
            if heartbeat:
                heartbeat()
            if result is None and (result := _read(result_file)):
                report(result)
            if result is None and users and users.process.poll() is not None:
                break
        if result is None:
            result = _after_early_end(nodes, users, result_file)
            report(result)
        ways = json.loads(trail_file.read_bytes()) if trail_file.exists() else {}
        trail, touches = (
            [complex(*xy) for xy in ways.get(key, ())] for key in NodesRun._fields[1:]
        )
        return NodesRun(result, trail, touches)


def _free_domain(cleanup: ExitStack) -> int:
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


def _command(name: str, plan: NodeSpec, folder: Path) -> list[str]:
    """Return the command that starts a node.

    The parameters go through a file, so that a maze's name stays text even if it looks like a
    number or a list.
    """
    file = folder / f"{name}.yaml"
    with file.open("w", encoding="utf-8") as stream:
        yaml.safe_dump({"/**": {"ros__parameters": plan.parameters}}, stream, allow_unicode=True)
    remappings = [word for old, new in plan.remappings for word in ("-r", f"{old}:={new}")]
    program = [str(plan.program)] if plan.program else [sys.executable, "-m", f"mazebot_ros.{name}"]
    return [*program, "--ros-args", "--params-file", str(file), *remappings]


def _read(file: Path) -> RunResult | None:
    text = file.read_text(encoding="utf-8") if file.exists() else ""
    return RunResult.from_json(text) if text.endswith("\n") else None


def _after_early_end(
    nodes: Mapping[str, "subprocess.Popen[bytes]"], users: ChildProgram | None, result_file: Path
) -> RunResult:
    """End all nodes after one has ended early, and return the result.

    As the simulator ends, it writes how far the robot got.
    """
    crashed = [
        f"{name} ended with status {node.poll()}" for name, node in nodes.items() if node.poll()
    ]
    has_left = users and users.process.poll() is not None
    _end(nodes.values())
    result = _read(result_file)
    if users and has_left and (result is None or result.reason == INTERRUPTED.reason):
        crashed = [f"before the robot was out, {users.how_it_ended()}"]
    if result and not crashed:
        return result
    result = result or RunResult(Outcome.FAULT, Cause.PROGRAM_ENDED, "", 0, 0, 0, 0)
    reason = "; ".join(crashed) or "the simulator gave no result"
    return replace(result, outcome=Outcome.FAULT, reason=reason)


def _end(nodes: Iterable["subprocess.Popen[bytes]"]) -> None:
    for node in nodes:
        node.terminate()
    for node in nodes:
        try:
            node.wait(_GRACE)
        except subprocess.TimeoutExpired:
            node.kill()
            node.wait()
