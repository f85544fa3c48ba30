"""Recordings in which something went wrong, or that lack what most have."""

from pathlib import Path

import pytest

from mazebot.bags.replay import Replay
from mazebot.bags.source import BagSource
from mazebot.cli.main import main
from tests.bags.conftest import as_others_record, on, write_bag
from tests.bags.fit import fit_of

TROUBLED = Path(__file__).with_name("troubled")


@pytest.mark.parametrize("name", ["skid", "tf_only"])
def test_the_whole_bag_makes_one_sharp_map(name, tmp_path, capsys):
    saved = tmp_path / "map.png"
    assert main(["replay", str(TROUBLED / name), "--headless", "--map", str(saved)]) == 0
    assert "new map" not in capsys.readouterr().err
    assert saved.exists()
    assert fit_of(TROUBLED / name).by_pilot < 0.02


def test_a_bag_whose_lidar_saw_nothing_says_so(capsys):
    main(["replay", str(TROUBLED / "no_returns"), "--headless"])
    assert "no scan has a return" in capsys.readouterr().err


def test_a_robot_that_is_carried_back_goes_on_with_its_first_map(tmp_path):
    first = as_others_record(seconds=30)
    again = as_others_record(seconds=30)
    for row in again:
        row[2] += 30 * 10**9
    for *_, message in on("/scan", again) + on("/odom", again):
        message.header.stamp.sec += 30
    told = []
    replay = Replay(BagSource(write_bag(tmp_path / "bag", first + again)), told.append)
    poses = {}
    for cycle, _ in replay:
        poses[round(cycle.time, 1)] = replay.map_number, *replay.pilot.pose
    replay.close()
    assert "found itself again" in told[-1]
    assert poses[59.8] == pytest.approx(poses[29.8], abs=0.03)
