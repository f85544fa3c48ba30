"""How a run over ROS ends when one of its processes does. Shell scripts stand in for the nodes."""

import os
import socket
from contextlib import ExitStack

import pytest

from mazebot.core.outcome import Cause, Outcome
from mazebot.runs.nodes import USERS_NODE, NodeSpec
from mazebot.runs.over_ros import reserve_domain, run_nodes

pytestmark = pytest.mark.skipif(os.name != "posix", reason="the stand-ins are shell scripts")


@pytest.mark.parametrize(
    ("crashing", "cause", "reason"),
    [
        ("maze_sim", Cause.SIMULATOR_FAILED, "maze_sim ended with status 3"),
        ("maze_solver", Cause.PROGRAM_ENDED, "maze_solver ended with status 3"),
        (USERS_NODE, Cause.PROGRAM_ENDED, "before the robot was out, it ended with status 3"),
    ],
)
def test_a_node_that_ends_early_is_a_fault_with_its_own_cause(tmp_path, crashing, cause, reason):
    def program(name):
        file = tmp_path / name.replace(" ", "_")
        runs = (
            'echo > "$(dirname "$3")/ready_file"; exec sleep 60' if "maze" in name else "sleep 60"
        )
        file.write_text(f"#!/bin/sh\n{'exit 3' if name == crashing else runs}")
        file.chmod(0o755)
        return file

    specs = {name: NodeSpec({}, program=program(name)) for name in ("maze_sim", "maze_solver")}
    specs[USERS_NODE] = NodeSpec({}, command=str(program(USERS_NODE)))
    result = run_nodes(specs, quiet=True)
    assert (result.outcome, result.cause, result.reason) == (Outcome.FAULT, cause, reason)


def test_two_runs_get_two_domains():
    with ExitStack() as cleanup:
        assert reserve_domain(cleanup) != reserve_domain(cleanup)


@pytest.mark.parametrize("node", [0, 1, 119])
def test_a_domain_is_in_use_whichever_of_its_nodes_is_left(node):
    with ExitStack() as cleanup, socket.socket(type=socket.SOCK_DGRAM) as listener:
        with ExitStack() as earlier:
            domain = reserve_domain(earlier)
            listener.bind(("127.0.0.1", 7410 + 250 * domain + 2 * node))
        assert reserve_domain(cleanup) != domain
