"""Real Gazebo, judged by its true pose."""

import cmath
import json
import signal
import sys
from pathlib import Path

import pytest

import mazebot
from mazebot.cli.main import main
from mazebot.robot.messages import values_of
from mazebot_ros.common import services, topics
from tests.helpers import EXAMPLES, python
from tests.ros.conftest import CAPTURED, assert_ruled_solved, processes_of_this_test, state_of

pytestmark = pytest.mark.usefixtures("gazebo")

RUN = [sys.executable, "-m", "mazebot", "run", "--backend", "gazebo", "--headless", "--json"]
ISLAND = """\
o---o---o---o---o
|               |
o   o---o---o   o
|   | S     |   |
o   o---o   o   o
|               |
o---o---o---o   o
"""


@pytest.fixture
def island(tmp_path):
    (tmp_path / "island.txt").write_text(ISLAND)
    return str(tmp_path / "island.txt")


def result_of(graph, *options):
    output, errors = graph.spawn([*RUN, *options], **CAPTURED).communicate(timeout=300)
    assert "Traceback" not in errors
    assert processes_of_this_test() == []
    return json.loads(output)


def test_a_short_run_reaches_its_goal_and_replays_exactly(graph, small_maze, tmp_path):
    places = "--start", "0.25,0.25,0", "--goal", "0.85,0.25"
    result = result_of(graph, small_maze, *places, "--speed", "3", "--record", tmp_path / "bag")
    assert (result["cause"], result["contacts"]) == ("reached_goal", 0), result
    assert result["distance"] > 0.4
    mazebot.assert_replays(tmp_path / "bag", tolerance=0)


@pytest.mark.thorough
def test_a_burger_escapes_a_maze_with_an_island(graph, island):
    result = result_of(graph, island, "--algorithm", "pledge", "--speed", "3")
    assert (result["outcome"], result["contacts"]) == ("solved", 0), result
    assert result["distance"] > 2.5


@pytest.mark.thorough
def test_a_waffle_reaches_a_goal_in_a_users_own_world_of_an_old_version(graph, island):
    own = island.replace(".txt", " & 'own'.sdf")
    assert main(["convert", island, own, "--cell-size", "0.7"]) == 0  # with a Burger to leave out
    Path(own).write_text(Path(own).read_text().replace('sdf version="1.8"', 'sdf version="1.4"'))
    places = ["--start", "1.05,1.05,0", "--goal", "1.05,0.35"]
    result = result_of(graph, own, "--robot", "waffle", "--speed", "3", *places)
    assert (result["reason"], result["contacts"]) == ("it reached the goal", 0), result


def building(path, walls):
    """A world as Gazebo's Building Editor saves it: one model, with a link for each wall."""
    links = [
        f"""<link name='Wall_{n}'><collision name='Wall_{n}_Collision'>{box}</collision>
        <visual name='Wall_{n}_Visual'>{box}</visual>
        <pose>{(a + b).real / 2} {(a + b).imag / 2} 0 0 -0 {cmath.phase(b - a)}</pose></link>"""
        for n, (a, b) in enumerate(walls)
        for size in [f"<size>{abs(b - a) + 0.15} 0.15 2.5</size>"]
        for box in [f"<geometry><box>{size}</box></geometry><pose>0 0 1.25 0 -0 0</pose>"]
    ]
    model = f"<model name='Untitled'><static>1</static>{''.join(links)}</model>"
    path.write_text(f"<sdf version='1.7'><world name='default'>{model}</world></sdf>")
    return str(path)


@pytest.mark.thorough
@pytest.mark.parametrize(("is_sealed", "outcome"), [(False, "solved"), (True, "no_exit")])
def test_corridors_two_metres_wide_need_no_setting(graph, tmp_path, is_sealed, outcome):
    walls = [(0j, 4.3 + 0j), (4.3 + 0j, 4.3 + 4.3j), (4.3 + 4.3j, 4.3j), (0j, 2.15j)]
    walls += [(2.15j, 2.15 + 2.15j)]
    if is_sealed:
        walls.append((2.15j, 4.3j))
    world = building(tmp_path / "building.world", walls)
    result = result_of(graph, world, "--start", "1,1,0", "--algorithm", "explorer")
    assert (result["outcome"], result["contacts"]) == (outcome, 0), result
    assert is_sealed or result["distance"] > 5


@pytest.mark.thorough
def test_the_referee_counts_a_contact_with_a_wall_below_the_lidar(graph, island, tmp_path):
    own = tmp_path / "kerb.sdf"
    main(["convert", island, str(own), "--no-robot"])
    kerb = """<model name="kerb"><static>true</static><link name="l"><collision name="c">
        <pose>1 0.75 0.04 0 0 0</pose><geometry><box><size>0.02 0.5 0.08</size></box></geometry>
        </collision></link></model></world>"""
    own.write_text(own.read_text().replace("</world>", kerb))
    assert result_of(graph, str(own), "--start", "0.75,0.75,0", "--max-time", "5")["contacts"] > 0


@pytest.mark.thorough
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_however_the_command_is_ended_gazebo_ends_too(graph, number):
    statuses = graph.listen(topics.STATUS)
    process = graph.spawn(RUN, **CAPTURED)
    graph.wait_for(lambda: state_of(statuses) == "running")
    assert any("world.sdf" in command for command in processes_of_this_test())
    process.send_signal(number)
    assert "Traceback" not in process.communicate(timeout=60)[1]
    graph.wait_for(lambda: not processes_of_this_test())


@pytest.mark.thorough
def test_a_world_that_gazebo_refuses_is_a_fault_with_gazebos_own_words(graph, island, tmp_path):
    own = tmp_path / "twice.sdf"
    main(["convert", island, str(own), "--no-robot"])
    own.write_text(
        own.read_text().replace('<link name="walls">', '<link name="walls"/><link name="walls">')
    )
    process = graph.spawn([*RUN, str(own), "--start", "0.75,0.75,0"], **CAPTURED)
    output, errors = process.communicate(timeout=100)
    assert (process.returncode, json.loads(output)["outcome"]) == (1, "fault")
    assert "link with name[walls] already exists" in errors


@pytest.mark.thorough
def test_the_robot_is_put_back_for_a_speed_run(graph, small_maze):
    rulings = graph.listen(topics.REFEREE)
    poses = graph.listen(topics.TRUE_POSE)
    graph.start("maze_gazebo", maze=small_maze, speed=3, bounds=[-0.9, -0.9, 0.9, 0.9])
    graph.start("maze_gz_bridge")
    graph.start("maze_solver", use_sim_time=True, bounds=[-0.9, -0.9, 0.9, 0.9])
    assert_ruled_solved(graph, rulings)
    assert graph.call(services.SPEED_RUN).success
    assert graph.call(services.PUT_BACK).success
    graph.wait_for(lambda: state_of(rulings) == "running")
    graph.call(services.START)
    assert_ruled_solved(graph, rulings)
    assert float(values_of(rulings[-1])["distance"]) > 2.5
    assert poses[-1].pose.position.x == pytest.approx(0.95, abs=0.3)


@pytest.mark.thorough
def test_a_users_node_that_sends_twist_gets_out(graph, small_maze):
    node = python(EXAMPLES / "follower_node.py")
    result = result_of(graph, str(small_maze), "--node", node, "--speed", "3")
    assert (result["outcome"], result["contacts"]) == ("solved", 0), result
