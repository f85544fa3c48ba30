"""A bag from another release is checked for what every release owes."""

import warnings

import numpy as np
import pytest

import mazebot
from mazebot.cli.main import main
from mazebot.pilot.control.controller import Controller
from mazebot.robot.signals import Command
from tests.bags.conftest import OF_0_3_0, messages_in, on, tampered, write_bag
from tests.helpers import SMALL


def test_a_users_test_goes_on_passing_with_a_warning_though_the_pilot_drives_differently(tmp_path):
    bag = tampered(tmp_path / "bag", OF_0_3_0)
    with pytest.warns(UserWarning, match="0.3.0 recorded it.*only checked to be safe"):
        mazebot.assert_replays(bag)
    with pytest.raises(AssertionError, match=r"diverged at.*0\.3\.0 recorded it"):
        mazebot.assert_replays(bag, expect="same")


def test_a_bag_of_release_0_6_0_opens_whole():
    bag = OF_0_3_0.with_name("recorded-by-0.6.0")
    mazebot.assert_replays(bag, expect="safe")
    result = mazebot.replay(bag)
    assert (result.scans, result.recorded_outcome) == (len(on("/scan", messages_in(bag))), "solved")


def test_the_command_says_which_check_it_made(tmp_path, capsys):
    bag = str(tampered(tmp_path / "bag", OF_0_3_0))
    assert main(["replay", bag, "--check"]) == 0
    assert "only checked to be safe" in capsys.readouterr().err
    assert main(["replay", bag, "--expect", "SAFE"]) == 0
    assert "only checked" not in capsys.readouterr().err
    assert main(["replay", bag, "--expect", "same"]) == 1
    assert main(["replay", bag, "--expect", "good"]) == 2
    assert "same, safe" in capsys.readouterr().err


def test_this_releases_bag_is_compared_unless_safe_commands_are_asked_for(tmp_path):
    mazebot.run(SMALL, "pledge", record=tmp_path / "bag")
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        mazebot.assert_replays(tmp_path / "bag", "explorer", expect="safe")
        with pytest.raises(AssertionError, match="diverged at"):
            mazebot.assert_replays(tmp_path / "bag", "explorer")


@pytest.mark.parametrize("command", [Command(0.0, 9.0), Command(float("nan"), 0.0)])
def test_a_command_beyond_the_limits_fails(monkeypatch, command):
    monkeypatch.setattr(Controller, "follow", lambda *_: command)
    with pytest.raises(AssertionError, match="beyond the robot's limits"):
        mazebot.assert_replays(OF_0_3_0, expect="safe")


def test_a_command_into_a_wall_fails(monkeypatch, tmp_path):
    rows = messages_in(OF_0_3_0)
    for *_, scan in on("/scan", rows)[30:33]:
        scan.ranges = np.where(abs(np.arange(360) - 180) > 160, np.float32(0.121), scan.ranges)
    bag = write_bag(tmp_path / "bag", rows)
    mazebot.assert_replays(bag, expect="safe")
    monkeypatch.setattr(Controller, "follow", lambda *_: Command(0.19, 0.0))
    with pytest.raises(AssertionError, match="a command into a wall"):
        mazebot.assert_replays(bag, expect="safe")


def test_a_pilot_that_cannot_read_the_scans_fails(tmp_path):
    rows = messages_in(OF_0_3_0)
    for row in on("/scan", rows)[20:]:
        row[3].ranges = np.full_like(row[3].ranges, np.nan)
    with pytest.raises(AssertionError, match="drove on, but the lidar sees nothing"):
        mazebot.assert_replays(write_bag(tmp_path / "bag", rows), expect="safe")
