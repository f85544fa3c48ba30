"""A user's own node, and a user's `drive`, over ROS."""

import json
import os
from pathlib import Path

import pytest
from geometry_msgs.msg import Twist
from rclpy.qos import qos_profile_sensor_data

from mazebot.cli.main import main
from mazebot.grading.starter_files import text_of
from mazebot_ros.common import topics
from tests.helpers import EXAMPLES, python

NODE = (EXAMPLES / "follower_node.py").read_text()
FOLLOWER = EXAMPLES / "wall_follower.py"
THROUGH = Path(__file__).parents[2] / "sim/worlds/through.sdf"
STAMPED = NODE.replace("Twist", "TwistStamped").replace("command.", "command.twist.")
BEST_EFFORT = NODE.replace('"cmd_vel", 10', '"cmd_vel", qos_profile_sensor_data')


def changed(line):
    return NODE.replace("    return command\n", f"    {line}\n    return command\n")


@pytest.fixture
def marked(bench, user_file):
    def rows(*programs, words=()):
        files = [user_file(text, f"node{number}.py") for number, text in enumerate(programs)]
        return bench("small.txt", "--seeds=1", *(f"--node={python(one)}" for one in files), *words)

    return rows


@pytest.mark.thorough
def test_it_gets_out_whichever_command_it_sends_beside_others_in_domains_of_their_own(marked):
    rows = marked(NODE, STAMPED, BEST_EFFORT, words=["--speed=8", "--jobs=3"])
    assert [(row["outcome"], row["contacts"]) for row in rows] == [("solved", 0)] * 3


@pytest.mark.thorough
def test_wrong_nodes_get_their_outcome_and_reason(marked, classroom):
    rows = marked(
        NODE.replace('"cmd_vel"', '"cmd_val"'),
        changed("while scan.header.stamp.sec > 3: pass"),
        changed("assert scan.header.stamp.sec < 3, 'oops'"),
        "import os; os.system('sleep 99 >/dev/null 2>&1 &')",
        changed("command = Twist(); command.linear.x = 0.2"),
        text_of("node"),
        words=["--speed=8", "--patience=3", "--max-time=12", "--jobs=3"],
    )
    expected = [
        ("fault", "never published on /cmd_vel in 10 s; it publishes on /cmd_val"),
        ("fault", "it hung: nothing on /cmd_vel for 3 s"),
        ("fault", "it ended with status 1: AssertionError: oops"),
        ("fault", "it ended with status 0"),
        ("gave_up", "out of time after 12 s"),
        ("gave_up", "out of time after 12 s"),
    ]
    for row, (outcome, reason) in zip(rows, expected, strict=True):
        assert (row["outcome"], reason in row["reason"]) == (outcome, True), row
    assert (rows[4]["contacts"], rows[5]["distance"] > 0.1) == (1, True)
    assert 'class="touch"' in (classroom / "bench/report.html").read_text()


def test_run_gives_it_a_domain_of_its_own_and_rules_by_the_bounds(classroom, user_file, capsys):
    notes_domain = "import os; open('domain', 'w').write(os.environ['ROS_DOMAIN_ID'])"
    file = user_file(f"{notes_domain}\n{BEST_EFFORT}")
    words = ["--node", python(file), "--bounds=-2,-2,0.3,2", "--speed=8", "--headless", "--json"]
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(os.environ, "ROS_DOMAIN_ID", "0")
        assert main(["run", "small.txt", *words]) == 0
    assert "bounds" in json.loads(capsys.readouterr().out)["reason"]
    assert Path("domain").read_text() != "0"


def test_an_idle_reliable_publisher_does_not_make_the_base_deaf_to_it(graph, small_maze):
    heard = graph.listen(topics.COMMANDED)
    graph.start("maze_sim", maze=small_maze, stamped=True)
    idle = graph.node.create_publisher(Twist, "cmd_vel", 10)
    graph.wait_for(idle.get_subscription_count)
    wheels = graph.add_node("follower").create_publisher(Twist, "cmd_vel", qos_profile_sensor_data)
    assert graph.holds_within(30, lambda: heard, lambda: wheels.publish(Twist()))


def test_a_node_that_only_reverses_out_of_the_entrance_is_not_solved(classroom, user_file, capsys):
    file = user_file(changed("command = Twist(); command.linear.x = -0.1"))
    words = ["--node", python(file), "--start=0.2,0,0", "--max-time=10", "--speed=8"]
    assert main(["run", str(THROUGH), *words, "--headless", "--json"]) != 0
    result = json.loads(capsys.readouterr().out)
    assert (result["cause"], result["distance"] > 0.5) == ("out_of_time", True)
    assert "it left only by the entrance" in result["reason"]


@pytest.mark.thorough
def test_drive_runs_over_ros_with_its_contacts_counted_and_its_hang_noticed(bench, user_file):
    user_file("def drive(scan, odom):\n    return 0.2, 0", "class/blind.py")
    user_file(
        "def drive(scan, odom):\n    while scan.time > 1: pass\n    return 0, 1", "class/hangs.py"
    )
    user_file(FOLLOWER.read_text(), "class/right.py")
    words = "--backend=ros", "--patience=3", "--max-time=60", "--seeds=1"
    blind, hangs, right = bench("small.txt", "--algorithm=class", *words)
    assert (blind["outcome"], blind["contacts"]) == ("gave_up", 1)
    assert (hangs["outcome"], "it hung" in hangs["reason"]) == ("fault", True)
    assert (right["outcome"], right["contacts"]) == ("solved", 0)


def test_a_node_that_hangs_is_a_fault(marked):
    hangs = "import time\nscans = []\n" + changed(
        "scans.append(scan); len(scans) > 9 and time.sleep(99)"
    )
    (row,) = marked(hangs, words=["--speed=8", "--patience=1"])
    assert (row["outcome"], row["cause"]) == ("fault", "program_hung"), row


def test_a_slow_machine_does_not_change_where_a_drive_stops(bench, user_file):
    steady = "def drive(scan, odom):\n    return (0.1 if odom.x < 0.1 else 0), 0"
    slow = "import time\n" + steady.replace("return", "time.sleep(0.4)\n    return")
    words = "small.txt", "--max-time=2", "--seeds=1"
    (alone,) = bench(*words, "--algorithm", user_file(steady, "steady.py"))
    (over_ros,) = bench(*words, "--algorithm", user_file(slow, "slow.py"), "--backend=ros")
    assert over_ros["distance"] == pytest.approx(alone["distance"], abs=0.025)
