"""Students' habits meet the same robot in both simulators, and are told the true cause."""

import json
import socket
from pathlib import Path

import pytest
from PIL import Image
from rosbags.highlevel import AnyReader

import mazebot
from mazebot.cli.main import main
from mazebot.system import confine
from tests.grading.test_confinement import require_limit_on
from tests.helpers import EXAMPLES, python

HABITS = Path(__file__).with_name("habits_node.py")
LANE = "o---o---o---o\n| S          \no---o---o---o\n|           |\no---o---o---o\n"
TRAPS = ("over the wheels' limit", "gives 0 for a beam with no return", "/laser, which nobody")
FAST, ZEROS, SILENT = TRAPS
THOROUGH = pytest.mark.thorough


def node_with(habit):
    return HABITS.read_text().replace("sys.argv[1]", repr(habit))


@pytest.fixture
def run(classroom, user_file, capsys, request):
    user_file(LANE, "lane.txt")

    def result(habit, backend, *words):
        if backend == "gazebo":
            request.getfixturevalue("gazebo")
        node = f"--node={python(HABITS)} {habit}"
        flags = ["--headless", "--json", "--max-time=10", "--speed=3", f"--backend={backend}"]
        main(["run", "lane.txt", node, *flags, *words])
        return json.loads(capsys.readouterr().out)

    return result


@pytest.mark.parametrize(
    ("habit", "backend", "trap"),
    [
        ("origin", "ros", None),
        ("imu", "ros", None),
        ("fast", "gazebo", FAST),
        ("nearest", "ros", ZEROS),
        pytest.param("origin", "gazebo", None, marks=THOROUGH),
        pytest.param("imu", "gazebo", None, marks=THOROUGH),
        pytest.param("fast", "ros", FAST, marks=THOROUGH),
        pytest.param("nearest", "gazebo", ZEROS, marks=THOROUGH),
        pytest.param("laser", "ros", SILENT, marks=THOROUGH),
        pytest.param("laser", "gazebo", SILENT, marks=THOROUGH),
        pytest.param("idle", "ros", "", marks=THOROUGH),
    ],
)
def test_a_habit_is_solved_or_is_told_its_own_trap_and_no_other(run, habit, backend, trap):
    result = run(habit, backend)
    assert (result["outcome"] == "solved") is (trap is None), result
    assert result["distance"] == pytest.approx(1.4 if trap is None else 0, abs=0.1)
    assert [one for one in TRAPS if one in result["reason"]] == ([trap] if trap else [])


@THOROUGH
@pytest.mark.parametrize("backend", ["ros", "gazebo"])
@pytest.mark.parametrize(
    ("habit", "flag"), [("fast", "--wheel-limit=0.5"), ("nearest", "--lidar=gazebo")]
)
def test_a_task_can_do_without_a_trap(run, habit, flag, backend):
    assert run(habit, backend, flag)["outcome"] == "solved"


def test_a_nodes_run_is_recorded_and_drawn(run):
    assert run("ok", "ros", "--record=bag", "--image=run.gif")["outcome"] == "solved"
    with Image.open("run.gif") as animation:
        assert animation.n_frames > 15
    assert mazebot.replay("bag").scans > 30
    with AnyReader([Path("bag")]) as bag:
        rulings = [data for topic, _, data in bag.messages() if topic.topic == "/maze/referee"]
    assert b"outside the outline" in rulings[-1]


def test_a_class_of_nodes_is_confined_and_each_page_has_its_own_log(bench, user_file):
    require_limit_on(confine.NETWORK)
    user_file(LANE, "lane.txt")
    user_file("answer: node\ntasks: [{maze: lane.txt, max_time: 10, speed: 3}]", "lab.yaml")
    user_file(node_with("ok"), "class/ada/lab/driver.py")
    with socket.socket(type=socket.SOCK_DGRAM) as server:
        server.bind(("127.0.0.1", 0))
        server.setblocking(False)
        tries = f"""\
import socket
socket.socket(type=socket.SOCK_DGRAM).sendto(b"hello", {server.getsockname()})
open({str(Path("class/ada/lab/driver.py").absolute())!r})
"""
        user_file(tries + node_with("imu"), "class/bo.py")
        ada, bo = bench("lab.yaml", "--algorithm=class")
        with pytest.raises(BlockingIOError):
            server.recv(9)
    assert (ada["points"], bo["points"], "PermissionError" in bo["reason"]) == (1, 0, True)
    assert "my habit is &lt;ok&gt;" in Path("bench/students/ada.html").read_text()
    assert "my habit" not in Path("bench/students/bo.html").read_text()


def test_a_file_over_ros_is_confined_and_gets_its_robots_profile(bench, user_file):
    require_limit_on(confine.FILES)
    user_file("radius: 0.1\nwheel_separation: 0.16\nwheel_speed: 0.2", "robot.yaml")
    follower = (EXAMPLES / "wall_follower.py").read_text()
    user_file(follower, "class/ada.py")
    user_file(f"open({str(Path('small.txt').absolute())!r})\n{follower}", "class/bo.py")
    words = "small.txt", "--seeds=1", "--backend=ros", "--robot=robot.yaml"
    ada, bo = bench(*words, "--algorithm=class")
    assert (ada["outcome"], "PermissionError" in bo["reason"]) == ("solved", True), (ada, bo)
