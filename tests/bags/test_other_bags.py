"""Bags that mazebot did not record, in every form that they come in."""

import json
import shutil
import sqlite3
from contextlib import closing
from copy import deepcopy

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from mcap.writer import IndexType
from mcap.writer import Writer as McapWriter
from rosbags.rosbag2 import CompressionFormat, CompressionMode, StoragePlugin

import mazebot
from mazebot.bags.opening import open_bag
from mazebot.bags.replay import Replay
from mazebot.bags.source import BagSource
from mazebot.bags.topics import TYPES
from mazebot.cli.main import main
from mazebot.robot.signals import STOP
from tests.bags.conftest import (
    OF_0_3_0,
    PLEDGE,
    RECORDED,
    as_others_record,
    messages_in,
    on,
    write_bag,
)
from tests.bags.fit import fit_of

SQLITE = StoragePlugin.SQLITE3
ZSTD = CompressionFormat.ZSTD


@pytest.fixture
def rows():
    return as_others_record(seconds=3)


def steps_of(bag, **options):
    with closing(Replay(BagSource(bag, **options), lambda _: None)) as replay:
        return [(old.command, new.command, replay.pilot.pose) for old, new in replay]


def read_from(bag, **options):
    """What a pilot would be given, and what it would be compared with."""
    with closing(open_bag(BagSource(bag, **options), lambda _: None)) as opened:
        briefing, *cycles = opened
    return briefing.robot, [(c.scan.ranges.tolist(), c.odometry, c.command) for c in cycles]


def refusal(capsys, *words):
    assert main(["replay", *map(str, words), "--headless"]) == 2
    return capsys.readouterr().err.splitlines()[-1]


def without_metadata(folder):
    (folder / "metadata.yaml").unlink()
    return folder


def split(folder, rows):
    folder.mkdir()
    for number, part in enumerate(np.array_split(np.arange(len(rows)), 12)):
        written = write_bag(folder.with_name(f"run_{number}"), [rows[n] for n in part], SQLITE)
        shutil.move(written / f"run_{number}.db3", folder)
    return folder


def split_and_listed(folder, rows):
    names = [f"run/run_{number}.db3" for number in range(12)]
    listed = {"rosbag2_bagfile_information": {"relative_file_paths": names}}
    (split(folder, rows) / "metadata.yaml").write_text(json.dumps(listed))
    return folder


def as_on_humble(folder, rows):
    with closing(sqlite3.connect(write_bag(folder, rows, SQLITE) / "run.db3")) as database:
        database.executescript("DROP TABLE message_definitions; UPDATE schema SET schema_version=3")
    return folder


def still_in_its_journal(folder, rows):
    """As a kill leaves rosbag2's resilient preset."""
    source = write_bag(folder.with_name("live"), rows, SQLITE) / "live.db3"
    with closing(sqlite3.connect(source)) as database:
        held = database.execute("SELECT * FROM messages").fetchall()
        database.executescript("DELETE FROM messages; PRAGMA journal_mode = WAL")
        database.executemany("INSERT INTO messages VALUES (?, ?, ?, ?)", held)
        database.commit()
        return without_metadata(shutil.copytree(source.parent, folder))


def by_the_mcap_library(folder, rows, **options):
    with (file := folder.with_suffix(".mcap")).open("wb") as stream:
        writer = McapWriter(stream, **options)
        channels = {}
        writer.start("ros2")
        for topic, kind, time, message in rows:
            if topic not in channels:
                schema = writer.register_schema(kind, "ros2msg", b"")
                channels[topic] = writer.register_channel(topic, "cdr", schema)
            writer.add_message(
                channels[topic], time, bytes(TYPES.serialize_cdr(message, kind)), time
            )
        writer.finish()
    return file


def unstamped(row):
    is_command = row[0] == "/cmd_vel"
    return [row[0], "geometry_msgs/msg/Twist", row[2], row[3].twist] if is_command else row


STRANGER = ["/battery", "turtlebot3_msgs/msg/SensorState", 10**9, b"\0\1\0\0junk"]
FORMS = {
    "sqlite3": lambda folder, rows: write_bag(folder, rows, SQLITE),
    "zstd file": lambda f, rows: write_bag(f, rows, SQLITE, (CompressionMode.FILE, ZSTD)),
    "zstd file, bare": lambda f, rows: without_metadata(
        write_bag(f, rows, compression=(CompressionMode.FILE, ZSTD))
    ),
    "zstd messages, bare": lambda f, rows: without_metadata(
        write_bag(f, rows, SQLITE, (CompressionMode.MESSAGE, ZSTD))
    ),
    "split": split_and_listed,
    "split, bare": split,
    "one file": lambda folder, rows: write_bag(folder, rows) / "run.mcap",
    "named by its metadata": lambda folder, rows: write_bag(folder, rows) / "metadata.yaml",
    "odd name": lambda f, rows: write_bag(f, rows, SQLITE).rename(f.with_name("a #1? 50% é")),
    "no definitions": as_on_humble,
    "journal": still_in_its_journal,
    "other writer": lambda folder, rows: by_the_mcap_library(folder, rows, chunk_size=9000),
    "no chunks": lambda folder, rows: by_the_mcap_library(folder, rows, use_chunking=False),
    "no index": lambda f, rows: by_the_mcap_library(f, rows, index_types=IndexType.CHUNK),
    "unknown types": lambda folder, rows: write_bag(folder, [STRANGER, *rows], SQLITE),
    "namespace": lambda f, rows: write_bag(f, [[f"/tb3_1{r[0]}", *r[1:]] for r in rows]),
    "Twist": lambda folder, rows: write_bag(folder, map(unstamped, rows)),
}


@pytest.fixture(scope="module")
def plainly_read(tmp_path_factory):
    bag = write_bag(tmp_path_factory.mktemp("plain") / "bag", as_others_record(seconds=3))
    robot, cycles = read_from(bag)
    assert len(cycles) == 14
    assert cycles[-1][2] != STOP
    return robot, cycles


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_a_bag_is_read_the_same(tmp_path, rows, plainly_read, form):
    assert read_from(FORMS[form](tmp_path / "run", rows)) == plainly_read


def test_stamps_that_are_far_from_the_bags_time_change_nothing(tmp_path, rows):
    expected = steps_of(write_bag(tmp_path / "plain", rows))
    assert expected[-1][1] != STOP
    later = [[*row[:2], row[2] + 1_760_000_000 * 10**9, row[3]] for row in rows]
    assert steps_of(write_bag(tmp_path / "later", later)) == expected


def test_the_lidars_mount_comes_from_tf_static_however_late_it_is(tmp_path):
    rows = as_others_record(RECORDED / "a-star-turtlebot4", 2)
    on("/tf_static", rows)[0][2] = rows[-1][2]
    with closing(open_bag(BagSource(write_bag(tmp_path / "bag", rows)), pytest.fail)) as bag:
        assert bag.briefing.robot.lidar_mount == pytest.approx((-0.04, 0, np.pi / 2))


@pytest.mark.parametrize(
    ("bag", "topics"),
    [
        (PLEDGE, ["/odom"]),  # 6 cm off, if a sweep that reaches back into the gap is mapped
        pytest.param(PLEDGE, ["/scan"], marks=pytest.mark.slow),
        pytest.param(PLEDGE, ["/scan", "/odom"], marks=pytest.mark.thorough),
        pytest.param(OF_0_3_0, ["/odom"], marks=pytest.mark.thorough),
        pytest.param(OF_0_3_0, ["/scan"], marks=pytest.mark.thorough),
        pytest.param(OF_0_3_0, ["/scan", "/odom"], marks=pytest.mark.thorough),
    ],
)
def test_it_stops_in_a_gap_and_is_in_the_right_place_after(tmp_path, bag, topics):
    rows = as_others_record(bag)
    whole = steps_of(write_bag(tmp_path / "whole", rows))
    left = [row for row in rows if not (row[0] in topics and 5e9 < row[2] < 9e9)]
    broken = steps_of(write_bag(tmp_path / "broken", left))
    assert STOP in [command for _, command, _ in broken[20:40]]
    assert broken[-1][2] == pytest.approx(whole[-1][2], abs=0.02)


def test_a_robot_that_does_not_obey_is_neither_stalled_nor_given_up_on(tmp_path):
    rows = as_others_record(seconds=1)
    scan = on("/scan", rows)[0]
    odometry = on("/odom", rows)[0]
    standing = []
    for second in range(1, 200):
        for topic, kind, _, message in (odometry, scan):
            message.header.stamp.sec, message.header.stamp.nanosec = divmod(
                second * 3 * 10**8, 10**9
            )
            copied = TYPES.deserialize_cdr(bytes(TYPES.serialize_cdr(message, kind)), kind)
            standing.append([topic, kind, second * 3 * 10**8, copied])
    commands = [command for _, command, _ in steps_of(write_bag(tmp_path / "bag", standing))]
    assert min(command.speed for command in commands) >= 0
    assert commands[-1] != STOP


def test_recording_a_replay_makes_a_bag_that_can_be_checked(tmp_path, rows, capsys):
    theirs = write_bag(tmp_path / "theirs", on("/scan", rows) + on("/odom", rows))
    assert "no commands to check" in refusal(capsys, theirs, "--check")
    assert main(["replay", str(theirs), "--headless", "--record", str(tmp_path / "ours")]) == 0
    assert main(["replay", str(tmp_path / "ours"), "--check", "--tolerance", "0"]) == 0
    assert main(["replay", str(tmp_path / "ours"), "--check", "--algorithm", "pledge"]) == 1


def test_the_saved_map_has_the_runs_finish(tmp_path):
    bag = write_bag(tmp_path / "bag", messages_in(RECORDED / "tremaux-lds-02", 2))
    assert main(["replay", str(bag), "--headless", "--map", str(tmp_path / "map.yaml")]) == 0
    with closing(open_bag(BagSource(bag), pytest.fail)) as opened:
        goal = opened.briefing.mission.goal
    assert mazebot.load(tmp_path / "map.yaml").floor_plan.goal == pytest.approx(goal, abs=1e-5)


@pytest.mark.slow
def test_the_saved_map_is_one_that_a_planner_gets_out_by(tmp_path):
    assert main(["replay", str(PLEDGE), "--headless", "--map", str(tmp_path / "map.yaml")]) == 0
    result = mazebot.run(tmp_path / "map.yaml", "a-star")
    assert (result.outcome, result.contacts) == ("solved", 0)
    assert result.distance > 2


@pytest.mark.parametrize(
    ("name", "robot", "scans"),
    [
        ("tb4_maze_point1", "turtlebot4", 103),
        pytest.param("tb3_lds02_yaw_wrap", "burger", 657, marks=pytest.mark.thorough),
        pytest.param("tb3_lds02_room_loop", "burger", 993, marks=pytest.mark.thorough),
        pytest.param("tb3_lds02_no_metadata", "burger", 689, marks=pytest.mark.thorough),
    ],
)
def test_a_real_bag_is_read_through_within_the_robots_limits_and_mapped(
    real_bags, name, robot, scans
):
    fit = fit_of(real_bags / name, robot)
    assert fit.scans == scans
    assert 0 < fit.share_of_limits <= 1 + 1e-9
    assert fit.by_pilot < 0.02
    assert robot == "turtlebot4" or fit.by_pilot < fit.by_odometry


def test_a_bag_without_scans_or_odometry_says_what_to_record(tmp_path, rows, capsys):
    told = refusal(capsys, write_bag(tmp_path / "blind", on("/odom", rows)))
    assert "no scans" in told
    assert "it has /odom" in told
    assert "ros2 bag record" in told
    assert "no odometry" in refusal(capsys, write_bag(tmp_path / "numb", on("/scan", rows)))


def with_odometry_on_tf(bag=PLEDGE, seconds=3):
    topics = ("/scan", "/tf", "/cmd_vel", "/tf_static")
    return [row for row in messages_in(bag, seconds) if row[0] in topics]


def test_without_an_odometry_topic_it_takes_the_odometry_from_tf(tmp_path, rows):
    on_tf = steps_of(write_bag(tmp_path / "tf", with_odometry_on_tf()))
    assert on_tf == steps_of(write_bag(tmp_path / "odom", rows))
    assert on_tf[-1][1] != STOP


def test_of_two_robots_on_tf_it_takes_the_one_that_carries_the_lidar(tmp_path, rows):
    both = with_odometry_on_tf()
    for *_, message in on("/tf", both):
        other = deepcopy(message.transforms[0])
        other.header.frame_id = "other/odom"
        other.child_frame_id = "other/base_footprint"
        other.transform.translation.x *= 3
        message.transforms.insert(0, other)
    expected = steps_of(write_bag(tmp_path / "odom", rows))
    assert steps_of(write_bag(tmp_path / "tf", both)) == expected


def test_a_tf_topic_without_odometry_is_refused(tmp_path, capsys):
    rows = with_odometry_on_tf()
    for *_, message in on("/tf", rows):
        message.transforms[0].header.frame_id = "wheel"
    assert "/tf has no transform from odom" in refusal(capsys, write_bag(tmp_path / "bag", rows))


@pytest.mark.parametrize("nothing", [0.0, np.inf, np.nan])
def test_it_says_so_if_no_scan_has_a_return_and_writes_no_map(tmp_path, rows, capsys, nothing):
    for *_, scan in on("/scan", rows):
        scan.ranges = np.full_like(scan.ranges, nothing)
    words = ["replay", str(write_bag(tmp_path / "bag", rows)), "--headless"]
    assert main(words) == 0
    assert "no scan has a return" in capsys.readouterr().err
    assert main([*words, "--map", str(tmp_path / "map.png")]) == 2
    assert "no scan has a return" in capsys.readouterr().err
    assert not (tmp_path / "map.png").exists()


def test_of_several_scan_topics_one_must_be_chosen(tmp_path, rows, capsys):
    two_robots = [[f"/{name}{row[0]}", *row[1:]] for row in rows for name in "ab"]
    bag = write_bag(tmp_path / "bag", two_robots)
    assert "several scan topics (/a/scan, /b/scan); choose one with --scan" in refusal(capsys, bag)
    assert "choose from /a/scan, /b/scan" in refusal(capsys, bag, "--scan", "scan")
    assert read_from(bag, scan="b/scan") == read_from(write_bag(tmp_path / "one", rows))


@pytest.mark.parametrize("form", ["sqlite3", "zstd file", "namespace"])
def test_a_truncated_copy_is_refused(tmp_path, rows, capsys, form):
    (file,) = FORMS[form](tmp_path / "run", rows).glob("run.*")
    file.write_bytes(file.read_bytes()[: file.stat().st_size // 2])
    assert "is truncated; copy it again" in refusal(capsys, tmp_path / "run")


def test_what_is_left_of_a_truncated_file_replays_and_the_file_is_not_touched(tmp_path, capsys):
    whole = (PLEDGE / "pledge.mcap").read_bytes()
    half = whole[: len(whole) // 2]
    (tmp_path / "half.mcap").write_bytes(half)
    assert main(["replay", str(tmp_path / "half.mcap"), "--check", "--json"]) == 0
    output = capsys.readouterr()
    assert 0.35 < json.loads(output.out)["scans"] / len(on("/scan", messages_in(PLEDGE))) < 0.6
    assert "is truncated" in output.err
    assert (tmp_path / "half.mcap").read_bytes() == half


def test_other_mistakes_are_named(tmp_path, rows, capsys):
    (tmp_path / "old.bag").write_text("#ROSBAG V2.0")
    (tmp_path / "text.db3").write_text("no database")
    (split_and_listed(tmp_path / "run", rows) / "run_3.db3").unlink()
    newer = messages_in(PLEDGE, 1)
    on("/maze/settings", newer)[0][3].data = '{"version": 2}'
    for words, cause in (
        ([tmp_path / "nothing"], "no such bag"),
        ([tmp_path / "old.bag"], "ROS 1"),
        ([tmp_path / "text.db3"], "text.db3 is damaged"),
        ([tmp_path / "run"], "lists run_3.db3, which is missing"),
        ([RECORDED], "there is a bag in"),
        ([write_bag(tmp_path / "newer", newer)], "upgrade"),
        ([PLEDGE, "--algorithm", "a-star"], "no map to give it"),
        ([PLEDGE, "--map", tmp_path / "map.txt"], "must end in .yaml"),
    ):
        assert cause in refusal(capsys, *words)


@settings(max_examples=10, derandomize=True, deadline=None, database=None)
@given(st.floats(0, 0.999), st.binary(min_size=1, max_size=9), st.sampled_from(StoragePlugin))
def test_damage_anywhere_gives_a_result_or_a_message(tmp_path_factory, where, junk, storage):
    rows = messages_in(PLEDGE, 1.5)
    (file,) = write_bag(tmp_path_factory.mktemp("damaged") / "run", rows, storage).glob("run.*")
    with file.open("r+b") as stream:
        stream.seek(int(where * file.stat().st_size))
        stream.write(junk)
    assert main(["replay", str(file), "--headless"]) in (0, 2)
