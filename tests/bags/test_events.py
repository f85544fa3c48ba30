"""A replay tells what happened in the recorded run, and how that truly ended."""

import json

import pytest

import mazebot
from mazebot.bags.opening import start_recording
from mazebot.bags.recording import recording_to
from mazebot.bags.replay import Replay
from mazebot.bags.source import BagSource
from mazebot.cli.main import main
from mazebot.core.opening import Opening
from mazebot.pilot.control.guard import Guard
from mazebot.pilot.pilot import Pilot
from mazebot.robot.mission import REACHED_THE_GOAL
from mazebot.robot.signals import Command
from mazebot.runs.simulated_run import SimulatedRun
from mazebot.sim.run_settings import RunSettings
from tests.bags.conftest import OF_0_6_0, messages_in, write_bag
from tests.helpers import SMALL, run_until


def record_a_push_at_a_wall(bag):
    """A player drives at a wall, where the guard holds the robot. Then it is said to be out."""
    world = RunSettings(SMALL, start=(0.25, 0.25, -1.57)).build()
    run = SimulatedRun(world, "pledge", start_recording(recording_to(bag, None), print))
    run.guard = Guard(world.robot)
    run.player = Command(0.1, 0)
    run_until(run, 5)
    return run.stop(REACHED_THE_GOAL)


@pytest.fixture(scope="module")
def pushed(tmp_path_factory):
    bag = tmp_path_factory.mktemp("pushed") / "bag"
    return bag, record_a_push_at_a_wall(bag)


def holds_in(events):
    return [event for event in events if event.cause == "hold"]


def test_the_guards_hold_is_one_event_and_the_replay_has_it_at_the_same_place(pushed):
    bag, result = pushed
    hold = holds_in(result.events)[-1]
    assert "in the way" in hold.text
    assert len({event.text for event in holds_in(result.events)}) == len(holds_in(result.events))
    replayed = mazebot.replay(bag)
    assert holds_in(replayed.events)[-1] == hold._replace(time=pytest.approx(hold.time, abs=0.11))
    assert replayed.max_command_error == 0


def test_the_replay_ends_with_the_referees_verdict(pushed):
    bag, result = pushed
    replayed = mazebot.replay(bag)
    assert replayed.runs == []  # no pilot drove
    assert (result.cause, replayed.events[-1].cause) == ("false_solved", "verdict")
    assert result.reason in replayed.events[-1].text


def test_a_claim_that_the_referee_has_overruled_is_not_the_runs_outcome(tmp_path):
    mazebot.run(SMALL, max_time=1, record=tmp_path / "made")
    rows = messages_in(tmp_path / "made")
    assert rows[-1][0] == "/maze/referee"
    rows[-1][3].message = "fault"
    replayed = mazebot.replay(write_bag(tmp_path / "bag", rows))
    assert (replayed.outcome, replayed.runs[0].outcome) == ("gave_up", "fault")
    assert str(replayed).endswith("gave_up, but the run ended as fault")


def test_the_command_prints_the_events_and_has_them_in_its_json(pushed, capsys):
    bag, _ = pushed
    events = mazebot.replay(bag).events
    main(["replay", str(bag), "--headless"])
    assert capsys.readouterr().out.splitlines()[:-1] == [str(event) for event in events]
    main(["replay", str(bag), "--headless", "--json"])
    listed = json.loads(capsys.readouterr().out)["events"]
    assert [(one["cause"], one["text"]) for one in listed] == [event[2:] for event in events]
    assert complex(*listed[-1]["place"]) == pytest.approx(events[-1].place, abs=1e-3)


def test_a_bag_of_another_program_gives_its_guards_holds(pushed, tmp_path):
    bag, result = pushed
    topics = ("/scan", "/odom", "/tf_static", "/maze/guard")
    theirs = write_bag(tmp_path / "bag", [row for row in messages_in(bag) if row[0] in topics])
    assert holds_in(mazebot.replay(theirs).events)[-1].text == holds_in(result.events)[-1].text


def test_the_map_of_a_replay_has_the_pilots_entrance(pushed, tmp_path, monkeypatch):
    entrance = Opening(0.25j, -0.25j)
    monkeypatch.setattr(Pilot, "entrance", entrance)
    replay = Replay(BagSource(pushed[0]), map_file=tmp_path / "map.yaml")
    replay.finish()
    assert replay.best_map.best.entrance == entrance


def test_a_bag_from_before_there_were_events_gives_its_verdict():
    replayed = mazebot.replay(OF_0_6_0)
    (verdict,) = [event for event in replayed.events if event.cause == "verdict"]
    assert verdict.text == f"solved: {replayed.runs[0].reason}"
