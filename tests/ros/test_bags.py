"""Recording by the nodes, and replaying to them."""

import json
import re
import sys
from unittest import mock

import pytest
from rclpy.qos import QoSProfile

import mazebot
from mazebot.bags.opening import start_recording
from mazebot.bags.recording import recording_to
from mazebot.cli.main import main
from mazebot.core.finish import Finish
from mazebot.robot.messages import from_twist, values_of
from mazebot.robot.signals import STOP, Command
from mazebot.runs.nodes import replayed
from mazebot.runs.simulated_run import SimulatedRun
from mazebot.sim.run_settings import RunSettings
from mazebot_ros.common import messages, topics
from tests.bags.conftest import PLEDGE, as_others_record, messages_in, on, write_bag
from tests.helpers import EXAMPLE, SMALL, run_until
from tests.ros.conftest import CAPTURED, reason_of, state_of


@pytest.mark.parametrize("backend", ["ros", "gazebo"])
def test_a_run_over_ros_replays_exactly(request, graph, small_maze, tmp_path, backend):
    if backend == "gazebo":
        request.getfixturevalue("gazebo")
    command = [sys.executable, "-m", "mazebot", "run", small_maze, "--headless", "--json"]
    command += ["--algorithm", EXAMPLE, "--backend", backend]
    run = graph.spawn([*command, "--record", tmp_path / "bag"], **CAPTURED)
    assert json.loads(run.communicate(timeout=200)[0])["outcome"] == "solved"
    result = mazebot.replay(tmp_path / "bag", EXAMPLE)
    assert (result.max_command_error, result.outcome, result.divergence) == (0, "solved", None)


@pytest.fixture
def eventful_bag(graph, small_maze, tmp_path):
    """Started by hand, paused, taken over, reset, and left without scans."""
    statuses, player = graph.listen(topics.STATUS), topics.CMD_PLAYER.publisher(graph.node)
    turn = messages.to_twist_stamped(Command(0, 0.5), messages.to_time(0))
    simulator = graph.start("maze_sim", maze=small_maze, speed=3)
    guard = graph.start("maze_guard", record=tmp_path / "guard")
    through_guard = "-r", "cmd_vel:=maze/cmd_auto"
    solver = graph.start("maze_solver", *through_guard, autostart=False, record=tmp_path / "bag")
    graph.wait_for(lambda: "maze/start" in reason_of(statuses))
    for service in (topics.START, topics.PAUSE, topics.START):
        graph.call(service)
        graph.spin(0.6)
    graph.wait_for(lambda: "player" in reason_of(statuses), lambda: player.publish(turn))
    graph.spin(0.3)
    for service in (topics.RELEASE, topics.RESET, topics.START):
        graph.call(service)
        graph.spin(0.6)
    graph.wait_for(lambda: state_of(statuses) == "running")
    simulator.terminate()
    graph.spin(1.5)
    for node in (simulator, solver, guard):
        node.terminate()
        node.wait(30)
    return tmp_path / "bag"


def test_every_event_is_recorded_and_replays_exactly(eventful_bag):
    rows = messages_in(eventful_bag)
    assert {row[3].data for row in on("/maze/driver", rows)} == {"solver", "player", "nobody"}
    assert len(on("/maze/settings", rows)) >= 3
    result = mazebot.replay(eventful_bag)
    assert (result.max_command_error, result.commands > result.scans) == (0, True)
    guarded = messages_in(eventful_bag.with_name("guard"))
    assert Command(0, 0.5) in [from_twist(row[3]) for row in on("/cmd_vel", guarded)]
    assert mazebot.replay(eventful_bag.with_name("guard")).scans == len(on("/scan", guarded))


def test_a_guard_that_is_started_again_records_beside_its_first_bag(graph, tmp_path):
    (tmp_path / "bag").mkdir()
    (tmp_path / "bag/bag.mcap").write_text("precious")
    graph.start("maze_guard", record=tmp_path / "bag")
    graph.wait_for((tmp_path / "bag-2").exists)
    assert (tmp_path / "bag/bag.mcap").read_text() == "precious"


@pytest.mark.parametrize("is_own", [True, False])
def test_a_bag_feeds_the_solver_and_no_command_reaches_a_base(graph, tmp_path, is_own):
    bag = PLEDGE if is_own else write_bag(tmp_path / "bag", as_others_record())
    every_one = topics.CMD_REPLAY._replace(requested=QoSProfile(depth=1000))
    answers, statuses = graph.listen(every_one), graph.listen(topics.STATUS)
    plans = replayed({"bag": str(bag)}, 8, view=False)
    graph.start("maze_solver", **plans["maze_solver"].parameters)
    graph.wait_for(lambda: statuses)  # answers sent before it has found this listener are lost
    player = graph.start("maze_replay", **plans["maze_replay"].parameters)
    bases = []

    def look_for_publishers():
        bases.extend(filter(graph.node.count_publishers, ("/cmd_vel", "/maze/cmd_auto")))

    graph.wait_for(lambda: player.poll() is not None, look_for_publishers)
    graph.spin(1)
    assert (player.returncode, bases) == (0, [])
    assert "solved" in [status.message for status in statuses]
    moving = [answer for answer in map(from_twist, answers) if answer != STOP]
    assert len(moving) > 0.8 * len(on("/scan", messages_in(bag)))


def test_a_bag_of_two_runs_lists_both_and_plays_each_with_its_own_settings(graph, tmp_path, capsys):
    log = start_recording(recording_to(tmp_path / "bag", None), print)
    for number, algorithm in enumerate(("pledge", "tremaux")):
        later = mock.Mock(begin=log.begin)  # a simulator's clock starts at zero for each
        later.write = lambda step, late=100 * number: log.write(
            step._replace(time=step.time + late)
        )
        trial = SimulatedRun(RunSettings(SMALL).build(), algorithm, later)
        run_until(trial, 2)
        trial.move_finish(Finish(0.5 + 0.5j * number))
        assert trial.finish().outcome == "solved"
    log.close()
    assert main(["replay", str(tmp_path / "bag"), "--check"]) == 0
    first, second, _ = capsys.readouterr().out.splitlines()
    assert re.fullmatch(r"run 1: at 0.\d s, pledge for .* s; solved: it reached the goal", first)
    assert second.startswith("run 2: at 100.")

    statuses = graph.listen(topics.STATUS)
    graph.start("maze_solver", bag=tmp_path / "bag", use_sim_time=True)
    graph.start("maze_replay", bag=tmp_path / "bag", speed=16)
    graph.wait_for(lambda: sum(one.message == "solved" for one in statuses) == 2)
    solved = [values_of(one)["algorithm"] for one in statuses if one.message == "solved"]
    assert solved == ["pledge", "tremaux"]
