"""Recording by the nodes, and replaying to them."""

import re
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
from mazebot_ros.common import messages, services, topics
from tests.bags.conftest import as_others_record, messages_in, on, write_bag
from tests.helpers import SMALL, run_until
from tests.ros.conftest import IN_A_CORRIDOR, THROUGH_GUARD, is_ready, reason_of, state_of


@pytest.fixture
def eventful_bag(graph, small_maze, tmp_path):
    """Started by hand, paused, taken over, reset, and left without scans."""
    statuses = graph.listen(topics.STATUS)
    player = topics.CMD_PLAYER.publisher(graph.node)
    poses = graph.listen(topics.POSE)
    guards = graph.listen(topics.GUARD)
    turn = messages.to_twist_stamped(Command(0, 0.5), 0)
    simulator = graph.start("maze_sim", maze=small_maze, speed=3)
    guard = graph.start("maze_guard", record=tmp_path / "guard")
    solver = graph.start("maze_solver", *THROUGH_GUARD, autostart=False, record=tmp_path / "bag")
    graph.wait_for(lambda: is_ready(statuses) and guards and player.get_subscription_count())

    def call(service, state):
        graph.call(service)
        graph.wait_for(lambda: state_of(statuses) == state)
        poses.clear()
        graph.wait_for(lambda: len(poses) > 2)

    call(services.START, "running")
    call(services.PAUSE, "paused")
    call(services.START, "running")
    graph.wait_for(lambda: "player" in reason_of(statuses), lambda: player.publish(turn))
    poses.clear()
    graph.wait_for(lambda: len(poses) > 4, lambda: player.publish(turn))
    graph.wait_for(lambda: "no command is coming from the player" in reason_of(guards))
    graph.call(services.RELEASE)
    call(services.RESET, "waiting")
    call(services.START, "running")
    simulator.terminate()
    simulator.wait(30)
    stops = graph.listen(topics.CMD_AUTO)
    graph.wait_for(lambda: len(stops) > 1)
    for node in (solver, guard):
        node.terminate()
    for node in (solver, guard):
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
    assert {row[3].message for row in on("/maze/status", guarded)} == {"holding", "passing"}
    assert mazebot.replay(eventful_bag.with_name("guard")).scans == len(on("/scan", guarded))


@pytest.mark.thorough
def test_another_programs_bag_feeds_the_solver_and_no_command_reaches_a_base(graph, tmp_path):
    bag = write_bag(tmp_path / "bag", as_others_record())
    every_one = topics.CMD_REPLAY._replace(requested=QoSProfile(depth=1000))
    answers = graph.listen(every_one)
    statuses = graph.listen(topics.STATUS)
    specs = replayed({"bag": str(bag)}, 8, view=False)
    graph.start("maze_solver", **specs["maze_solver"].parameters)
    graph.wait_for(lambda: statuses)  # answers sent before it has found this listener are lost
    player = graph.start("maze_replay", **specs["maze_replay"].parameters)
    bases = []

    def look_for_publishers():
        bases.extend(filter(graph.node.count_publishers, ("/cmd_vel", "/maze/cmd_auto")))

    graph.wait_for(lambda: player.poll() is not None, look_for_publishers)
    graph.spin(1)
    assert (player.returncode, bases) == (0, [])
    # The bag ends at the very spot where its own pilot was out, so another may not have claimed.
    assert "heading for open space" in [values_of(one)["reason"] for one in statuses]
    moving = [answer for answer in map(from_twist, answers) if answer != STOP]
    assert len(moving) > 0.8 * len(on("/scan", messages_in(bag)))


def test_a_bag_of_two_runs_lists_both_and_plays_each_with_its_own_settings(graph, tmp_path, capsys):
    log = start_recording(recording_to(tmp_path / "bag", None), print)
    for number, algorithm in enumerate(("pledge", "tremaux")):
        later = mock.Mock(begin=log.begin)  # a simulator's clock starts at zero for each
        later.write = lambda cycle, late=20 * number: log.write(
            cycle._replace(time=cycle.time + late)
        )
        simulated = SimulatedRun(RunSettings(SMALL, start=IN_A_CORRIDOR).build(), algorithm, later)
        run_until(simulated, 2)
        simulated.move_finish(Finish(0.5 + 0.2 * number + 0j))
        assert simulated.finish().outcome == "solved"
    log.close()
    assert main(["replay", str(tmp_path / "bag"), "--check"]) == 0
    first, second, _ = capsys.readouterr().out.splitlines()
    assert re.fullmatch(r"run 1: at 0.\d s, pledge for .* s; solved: it reached the goal", first)
    assert second.startswith("run 2: at 20.")

    statuses = graph.listen(topics.STATUS)
    graph.start("maze_solver", bag=tmp_path / "bag", use_sim_time=True)
    graph.wait_for(lambda: statuses)
    graph.start("maze_replay", bag=tmp_path / "bag", speed=16)
    graph.wait_for(lambda: sum(one.message == "solved" for one in statuses) == 2)
    solved = [values_of(one)["algorithm"] for one in statuses if one.message == "solved"]
    assert solved == ["pledge", "tremaux"]
    assert not any(map(graph.node.count_publishers, ("/cmd_vel", "/maze/cmd_auto")))
