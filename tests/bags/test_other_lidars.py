"""Other people's bags whose lidar is mounted or cut otherwise, or that ask for too much."""

import json
import math
from dataclasses import replace

import numpy as np
import pytest

from mazebot.bags.replay import Replay
from mazebot.bags.source import BagSource
from mazebot.cli.main import main
from mazebot.pilot.slam.occupancy_grid import FREE
from tests.bags.conftest import RECORDED, as_others_record, messages_in, on, write_bag


def floor_of(bag):
    replay = Replay(BagSource(bag), pytest.fail)
    replay.finish()
    image = replay.pilot.map.image()
    x, y = np.nonzero(image.cells == FREE)
    return image.corner + (x + 1j * y) * image.resolution


def share_within(points, others):
    known = set(np.round(others / 0.1).tolist())
    return np.mean([point in known for point in np.round(points / 0.1).tolist()])


@pytest.fixture(scope="module")
def true_floor(tmp_path_factory):
    return floor_of(
        write_bag(tmp_path_factory.mktemp("whole") / "bag", as_others_record(seconds=5))
    )


def facing_backwards(rows):
    for *_, scan in on("/scan", rows):
        scan.angle_min -= math.pi
    (joint,) = on("/tf_static", rows)[0][3].transforms
    joint.transform.rotation = replace(joint.transform.rotation, z=1.0, w=0.0)
    return joint


def test_the_mount_is_found_on_tf(tmp_path, true_floor):
    facing_backwards(rows := as_others_record(seconds=5))
    on("/tf_static", rows)[0][0] = "/tf"
    assert share_within(floor_of(write_bag(tmp_path / "bag", rows)), true_floor) > 0.99


def test_the_base_is_the_odometrys_child_frame(tmp_path, true_floor):
    facing_backwards(rows := as_others_record(seconds=5)).header.frame_id = "chassis"
    for *_, odometry in on("/odom", rows):
        odometry.child_frame_id = "chassis"
    assert share_within(floor_of(write_bag(tmp_path / "bag", rows)), true_floor) > 0.99


@pytest.mark.parametrize(("degrees", "every"), [(252, 1), (180, 4)])
def test_a_blind_sector_is_not_drawn_as_floor(tmp_path, true_floor, degrees, every):
    for *_, scan in on("/scan", rows := as_others_record(seconds=5)):
        scan.ranges = np.roll(scan.ranges, degrees // 2)[: degrees + 1 : every].copy()
        scan.angle_min = math.radians(-degrees / 2)
        scan.angle_increment = math.radians(every)
    assert share_within(floor_of(write_bag(tmp_path / "bag", rows)), true_floor) > 0.97


def a_million_beams():
    on("/scan", rows := as_others_record(seconds=5))[0][3].ranges = np.ones(10**6, np.float32)
    return rows


def a_far_mount():
    on("/tf_static", rows := as_others_record(seconds=5))[0][3].transforms[
        0
    ].transform.translation.x = 1e5
    return rows


def a_far_chart():
    message = on("/maze/settings", rows := messages_in(RECORDED / "a-star-turtlebot4", 1))[0][3]
    settings = json.loads(message.data)
    settings["chart"]["walls"].append([1e5, 0])
    message.data = json.dumps(settings)
    return rows


@pytest.mark.parametrize(
    ("rows", "cause"), [(a_million_beams, "beams"), (a_far_mount, "axle"), (a_far_chart, "map")]
)
def test_what_would_fill_the_memory_is_refused_in_one_line(tmp_path, capsys, rows, cause):
    assert main(["replay", str(write_bag(tmp_path / "bag", rows())), "--headless"]) == 2
    assert cause in capsys.readouterr().err.splitlines()[-1]
