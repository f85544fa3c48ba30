"""Start the nodes of a simulated run as processes, wait for the referee, and end them all."""

import importlib.util
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack
from pathlib import Path

import yaml

from mazebot.errors import BadInputError, tell
from mazebot.node_plans import NodePlan, Plans, add_result_file, environment_for
from mazebot.outcome import Outcome
from mazebot.sim.referee import RunResult

_GRACE = 10.0  # s for a node to end by itself
_DOMAINS = 100  # the number of ROS domain IDs that are safe to use on Linux


def require_rclpy(what: str) -> None:
    if importlib.util.find_spec("rclpy") is None:
        raise BadInputError(
            f"{what} needs rclpy: source your ROS 2 install or, on x86_64 Linux, "
            "run pip install '.[ros]' in the mazebot folder"
        )


def run(plans: Plans, report: Callable[[RunResult], None], *, network: bool) -> RunResult:
    """Run the nodes until one ends, and return the result. The first plan is the simulator's."""
    environment = environment_for(os.environ, network=network)
    if not network and not environment.get("ROS_DOMAIN_ID"):
        # Two runs on one machine must not drive each other's robots.
        environment["ROS_DOMAIN_ID"] = str(1 + os.getpid() % _DOMAINS)
        tell(f"the nodes are in ROS_DOMAIN_ID={environment['ROS_DOMAIN_ID']}")
    environment["MAZEBOT_PARENT"] = str(os.getpid())

    with ExitStack() as cleanup:
        folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="mazebot-")))
        result_file = folder / "result.json"
        add_result_file(plans, str(result_file))
        nodes: dict[str, subprocess.Popen[bytes]] = {}
        cleanup.callback(_end, nodes.values())
        for number in (signal.SIGINT, signal.SIGTERM):  # a background job inherits SIGINT ignored
            previous = signal.signal(number, signal.default_int_handler)
            cleanup.callback(signal.signal, number, previous)
        for name, plan in plans.items():
            command = _command(name, plan, folder)
            nodes[name] = subprocess.Popen(command, env=environment, stdout=sys.__stderr__)

        result = None
        while all(node.poll() is None for node in nodes.values()):
            time.sleep(0.05)
            if result is None and (result := _read(result_file)):
                report(result)
        if result is None:
            result = _after_early_end(nodes, result_file)
            report(result)
        return result


def _command(name: str, plan: NodePlan, folder: Path) -> list[str]:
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
    nodes: Mapping[str, "subprocess.Popen[bytes]"], result_file: Path
) -> RunResult:
    """End all nodes after one has ended early, and return the result.

    As the simulator ends, it writes how far the robot got.
    """
    crashed = [
        f"{name} ended with status {node.poll()}" for name, node in nodes.items() if node.poll()
    ]
    _end(nodes.values())
    result = _read(result_file)
    if result and not crashed:
        return result
    figures = (
        (result.sim_time, result.wall_time, result.distance, result.contacts)
        if result
        else (0, 0, 0, 0)
    )
    return RunResult(Outcome.FAULT, "; ".join(crashed) or "the simulator gave no result", *figures)


def _end(nodes: Iterable["subprocess.Popen[bytes]"]) -> None:
    for node in nodes:
        node.terminate()
    for node in nodes:
        try:
            node.wait(_GRACE)
        except subprocess.TimeoutExpired:
            node.kill()
            node.wait()
