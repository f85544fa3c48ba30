"""Which nodes make up a run, and how they are kept away from a real robot."""

import os

import pytest

from mazebot import BadInputError
from mazebot.runs import nodes
from tests.helpers import EXAMPLES

THROUGH_THE_GUARD = (("cmd_vel", "maze/cmd_auto"),)


def specs_of(node=None, view=False, **options):
    return nodes.for_backend(
        "ros", {"maze": "plain", **options}, None, view=view, node=node, patience=7
    )


def test_a_solver_drives_through_a_guard_whose_emergency_stop_is_not_kept():
    specs = specs_of(algorithm="pledge", view=True)
    assert list(specs) == ["maze_sim", "maze_guard", "maze_solver", "maze_view"]
    assert specs["maze_solver"].remappings == THROUGH_THE_GUARD
    assert specs["maze_guard"].parameters["keep_estop"] is False
    assert specs["maze_sim"].parameters["exit_on_outcome"] is False
    assert "patience" not in specs["maze_sim"].parameters


def test_only_a_planner_is_given_the_map():
    assert "map" not in specs_of(algorithm="pledge")["maze_solver"].parameters
    assert os.path.exists(specs_of(algorithm="a-star")["maze_solver"].parameters["map"])


@pytest.mark.parametrize(("text", "value"), [("yes", True), ("no", False), ("", None)])
def test_the_solver_and_the_referee_are_both_told_of_the_entrance(text, value):
    specs = specs_of(entrance=text)
    assert specs["maze_solver"].parameters.get("entrance") is value
    assert specs["maze_sim"].parameters.get("entrance", "") == text


def test_a_users_drive_or_node_has_no_guard_so_the_simulator_watches_for_a_hang():
    drive = specs_of(algorithm=str(EXAMPLES / "wall_follower.py"))
    node = specs_of(node="./mine")
    assert (list(drive), drive["maze_solver"].remappings) == (["maze_sim", "maze_solver"], ())
    assert (list(node), node[nodes.USERS_NODE].command) == (["maze_sim", "the node"], "./mine")
    assert [specs["maze_sim"].parameters["patience"] for specs in (drive, node)] == [7, 7]
    assert node["maze_sim"].parameters["speed"] == 1  # it may keep wall-clock time
    with pytest.raises(BadInputError, match="for mazebot's solver, which is off"):
        specs_of(node="./mine", algorithm="pledge")


def test_a_real_robots_solver_drives_through_a_guard_that_keeps_its_emergency_stop():
    given = {"robot": "waffle", "max_speed": "0.1", "autostart": "false"}
    solver = nodes.real_solver(given, view=False)["maze_solver"]
    assert (solver.remappings, solver.parameters["autostart"]) == (THROUGH_THE_GUARD, False)
    guard = nodes.real_guard(given)["maze_guard"]
    assert guard.parameters == {"use_sim_time": False, "robot": "waffle", "max_speed": "0.1"}
    with pytest.raises(BadInputError, match="max_speed must be"):
        nodes.real_guard(given | {"max_speed": "-1"})


def test_a_simulated_run_drops_every_way_to_reach_another_machine(capsys):
    inherited = {
        "ROS_DISTRO": "humble",
        "ROS_AUTOMATIC_DISCOVERY_RANGE": "SUBNET",
        "RMW_IMPLEMENTATION": "rmw_zenoh_cpp",
        "GZ_RELAY": "turtlebot.invalid",
        "ROS_STATIC_PEERS": "turtlebot.invalid",
        "ROS_DISCOVERY_SERVER": "turtlebot.invalid",
        "FASTRTPS_DEFAULT_PROFILES_FILE": "peers.xml",
    }
    assert nodes.environment_for(inherited, network=True) == inherited
    assert nodes.environment_for(inherited, network=False) == {
        "ROS_DISTRO": "humble",
        "ROS_AUTOMATIC_DISCOVERY_RANGE": "LOCALHOST",
        "ROS_LOCALHOST_ONLY": "1",
        "RMW_IMPLEMENTATION": "rmw_fastrtps_cpp",
        "GZ_IP": "127.0.0.1",
        "GZ_PARTITION": f"mazebot-{os.getpid()}",
        "SKIP_DEFAULT_XML_FILE": "1",
    }
    assert "rmw_zenoh_cpp could reach a real robot" in capsys.readouterr().err
