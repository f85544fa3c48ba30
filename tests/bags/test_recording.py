import json
import resource
import shlex
import subprocess
import sys
import time
from collections import Counter
from dataclasses import replace

import pytest
import yaml
from mcap.reader import make_reader

import mazebot
from mazebot.bags.opening import start_recording
from mazebot.bags.recording import recording_to
from mazebot.bags.topics import TYPES
from mazebot.cli.main import main
from mazebot.robot.signals import Command
from mazebot.runs.simulated_run import SimulatedRun
from mazebot.sim.run_settings import RunSettings
from tests.bags.conftest import PLEDGE, messages_in, on, tampered, write_bag
from tests.helpers import SMALL, run_until

LONG_RUN = [sys.executable, "-m", "mazebot", "run", "spiral", "--headless", "--cell-size", "0.9"]
STORAGES = ["mcap", "sqlite3"]


def replayed(capsys, *words, status=0):
    assert main(["replay", *map(str, words), "--headless", "--json"]) == status
    output = capsys.readouterr()
    return json.loads(output.out), output.err


@pytest.mark.parametrize(
    "options",
    [
        {"algorithm": "tremaux", "lidar": "lds-02", "goal": (1.25, 0.25), "storage": "sqlite3"},
        {"algorithm": "wave", "robot": "turtlebot4"},
        {"algorithm": "pledge", "lidar": "sonar", "bounds": (-1, -1, 1, 1)},
    ],
)
@pytest.mark.parametrize("seconds", [4, pytest.param(None, marks=pytest.mark.thorough)])
def test_a_run_replays_exactly_and_is_the_same_run_unrecorded(tmp_path, capsys, options, seconds):
    recorded = mazebot.run(SMALL, record=tmp_path / "bag", max_time=seconds, **options)
    plain = mazebot.run(SMALL, max_time=seconds, **options | {"storage": None})
    assert replace(recorded, wall_time=0) == replace(plain, wall_time=0)
    assert recorded.cause == "out_of_time" if seconds else recorded.outcome == "solved"
    result, _ = replayed(capsys, tmp_path / "bag", "--check")
    assert (result["max_command_error"], result["outcome"]) == (0, recorded.outcome)
    assert result["cause"] == result["runs"][0]["cause"] == recorded.cause
    assert result["scans"] == len(on("/scan", messages_in(tmp_path / "bag"))) > 20


def test_a_take_over_is_recorded_and_replayed(tmp_path):
    log = start_recording(recording_to(tmp_path / "bag", None), pytest.fail)
    run = SimulatedRun(RunSettings(SMALL).build(), "pledge", log)
    for until, player in ((3, None), (4, Command(0, 1)), (5, None)):
        run.player = player
        run_until(run, until)
    run.stop()
    rows = messages_in(tmp_path / "bag")
    assert [row[3].data for row in on("/maze/driver", rows)] == ["solver", "player", "solver"]
    assert mazebot.replay(tmp_path / "bag").max_command_error == 0
    without = write_bag(tmp_path / "without", [row for row in rows if row[0] != "/maze/driver"])
    assert 3 < mazebot.replay(without).divergence.time < 3.3


def test_another_algorithm_fails_the_check_with_the_time_and_both_commands(capsys):
    assert main(["replay", str(PLEDGE), "--check", "--algorithm", "tremaux"]) == 1
    told = capsys.readouterr().out
    assert "diverged at" in told
    assert told.count("m/s and") == 2
    with pytest.raises(AssertionError, match="diverged at"):
        mazebot.assert_replays(PLEDGE, "tremaux")


def test_a_tampered_scan_fails_the_check_at_that_scan_and_no_sooner(tmp_path, capsys):
    result, errors = replayed(capsys, tampered(tmp_path / "bag"), "--check", status=1)
    assert result["scans"] == 21
    assert result["divergence"]["recorded"] != result["divergence"]["replayed"]
    assert "diverged at 4.150 s" in errors
    unchecked, _ = replayed(capsys, tmp_path / "bag")
    assert unchecked["scans"] == len(on("/scan", messages_in(tmp_path / "bag"))) > 21


def test_another_outcome_fails_the_check(tmp_path):
    mazebot.run(SMALL, max_time=1, record=tmp_path / "made")
    rows = messages_in(tmp_path / "made")
    on("/maze/status", rows)[-1][3].message = "no_exit"
    with pytest.raises(AssertionError, match="outcome no_exit, replayed the outcome gave_up"):
        mazebot.assert_replays(write_bag(tmp_path / "bag", rows))


def test_the_mcap_library_reads_every_message_and_definition(tmp_path):
    mazebot.run(SMALL, max_time=5, record=tmp_path / "bag")
    with (tmp_path / "bag/bag.mcap").open("rb") as file:
        reader = make_reader(file, validate_crcs=True)
        read = list(reader.iter_messages())
        assert reader.get_header().profile == "ros2"
    counts = Counter(channel.topic for _, channel, _ in read)
    listed = yaml.safe_load((tmp_path / "bag/metadata.yaml").read_text())
    assert counts == {
        topic["topic_metadata"]["name"]: topic["message_count"]
        for topic in listed["rosbag2_bagfile_information"]["topics_with_message_count"]
    }
    assert counts["/scan"] == counts["/cmd_vel"] > 25
    assert counts["/odom"] == counts["/tf"] == 4 * counts["/scan"]
    assert counts.keys() > {"/tf_static", "/maze/status", "/maze/settings"}
    schema, _, scan = next(row for row in read if row[1].topic == "/scan")
    assert b"float32[] ranges" in schema.data
    assert len(TYPES.deserialize_cdr(scan.data, schema.name).ranges) == 360


def test_on_humble_it_is_sqlite3_with_twist_and_metadata_that_humble_reads(tmp_path, monkeypatch):
    monkeypatch.setenv("ROS_DISTRO", "humble")
    mazebot.run(SMALL, max_time=1, record=tmp_path / "bag")
    listed = yaml.safe_load((tmp_path / "bag/metadata.yaml").read_text())
    listed = listed["rosbag2_bagfile_information"]
    topics = [topic["topic_metadata"] for topic in listed["topics_with_message_count"]]
    assert listed["storage_identifier"] == "sqlite3"
    assert all(isinstance(topic["offered_qos_profiles"], str) for topic in topics)
    assert "geometry_msgs/msg/Twist" in [topic["type"] for topic in topics]


def test_the_note_is_a_command_that_repeats_the_run(tmp_path, capsys):
    words = ["run", "--seed", "4", "--shape", "curved", "--max-time", "3", "--goal", "-0.5,1"]
    main([*words, "--headless", "--record", str(tmp_path / "bag")])
    first = capsys.readouterr().out
    settings = json.loads(on("/maze/settings", messages_in(tmp_path / "bag"))[0][3].data)
    main([*shlex.split(settings["note"])[1:], "--headless"])
    assert capsys.readouterr().out == first


@pytest.mark.parametrize("backend", ["sim", "ros", "gazebo"])
def test_a_bag_is_never_overwritten(tmp_path, capsys, backend):
    (tmp_path / "metadata.yaml").write_text("precious")
    assert main(["run", "--backend", backend, "--record", str(tmp_path)]) == 2
    assert "never overwritten" in capsys.readouterr().err
    assert [file.read_text() for file in tmp_path.iterdir()] == ["precious"]


@pytest.mark.parametrize(
    "storage",
    [
        pytest.param("mcap", marks=pytest.mark.thorough),
        pytest.param("sqlite3", marks=pytest.mark.slow),
    ],
)
def test_a_killed_recording_opens_up_to_its_last_seconds(tmp_path, capsys, storage):
    bag = tmp_path / "bag"
    with subprocess.Popen([*LONG_RUN, "--record", bag, "--storage", storage]) as run:
        while run.poll() is None and sum(f.stat().st_size for f in bag.glob("bag.*[3p]")) < 200_000:
            time.sleep(0.005)
        run.kill()
    result, errors = replayed(capsys, bag, "--check")
    assert "cut off" in errors
    assert (result["scans"] > 10, result["outcome"]) == (True, None)


@pytest.mark.parametrize("storage", STORAGES)
def test_whenever_it_is_read_a_recording_is_whole_but_for_two_seconds(tmp_path, storage):
    log = start_recording(recording_to(tmp_path / "bag", storage), pytest.fail)
    run = SimulatedRun(RunSettings(SMALL).build(), "pledge", log)
    for until in (1, 4.1, 7.3):
        run_until(run, until)
        (file,) = (tmp_path / "bag").glob("bag.*[3p]")
        assert until - 2.2 < on("/scan", messages_in(file))[-1][2] / 1e9 <= until
    run.stop()


@pytest.mark.parametrize(
    ("storage", "room"),
    [
        pytest.param("mcap", 40_000, marks=pytest.mark.slow),
        pytest.param("sqlite3", 120_000, marks=pytest.mark.thorough),
    ],
)
def test_a_full_disk_ends_the_recording_and_not_the_run(tmp_path, capsys, storage, room):
    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    command = [*LONG_RUN, "--max-time", "12", "--record", tmp_path / "bag", "--storage", storage]
    run = subprocess.run(command, preexec_fn=little_room, capture_output=True, text=True)
    assert "ran out of time" in run.stdout
    assert run.stderr.count("the recording has stopped") == 1
    assert "Traceback" not in run.stderr
    assert replayed(capsys, tmp_path / "bag", "--check")[0]["scans"] > 5


@pytest.mark.slow
def test_a_users_code_that_hangs_in_a_replay_is_stopped(user_file, capfd):
    hangs = user_file("def drive(scan, odom):\n    while True:\n        pass\n")
    result, errors = replayed(
        capfd, PLEDGE, "--check", "--algorithm", hangs, "--patience=0.5", status=1
    )
    assert result["cause"] == "program_hung"
    assert "mine.py, line" in errors
