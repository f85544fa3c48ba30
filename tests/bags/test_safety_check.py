"""With `expect="safe"` a pilot may drive differently from the bag, but not unsafely."""

import numpy as np
import pytest

import mazebot
from mazebot.cli.main import main
from mazebot.pilot.control.controller import Controller
from mazebot.robot.signals import Command
from tests.bags.conftest import OF_0_3_0, first_seconds, on, tampered, write_bag


def test_safe_commands_pass_though_they_differ(tmp_path, capsys):
    bag = str(tampered(tmp_path / "bag"))
    assert main(["replay", bag, "--expect", "SAFE"]) == 0
    assert main(["replay", bag, "--expect", "same"]) == 1
    assert main(["replay", bag, "--expect", "good"]) == 2
    assert "same, safe" in capsys.readouterr().err


@pytest.mark.parametrize("command", [Command(0.0, 9.0), Command(float("nan"), 0.0)])
def test_a_command_beyond_the_limits_fails(monkeypatch, command):
    monkeypatch.setattr(Controller, "follow", lambda *_: command)
    with pytest.raises(AssertionError, match="beyond the robot's limits"):
        mazebot.assert_replays(OF_0_3_0, expect="safe")


def test_a_command_into_a_wall_fails(monkeypatch, tmp_path):
    rows = first_seconds(8, OF_0_3_0)
    for *_, scan in on("/scan", rows)[30:33]:
        scan.ranges = np.where(abs(np.arange(360) - 180) > 160, np.float32(0.121), scan.ranges)
    bag = write_bag(tmp_path / "bag", rows)
    mazebot.assert_replays(bag, expect="safe")
    monkeypatch.setattr(Controller, "follow", lambda *_: Command(0.19, 0.0))
    with pytest.raises(AssertionError, match="a command into a wall"):
        mazebot.assert_replays(bag, expect="safe")


def test_a_pilot_that_cannot_read_the_scans_fails(tmp_path):
    rows = first_seconds(8, OF_0_3_0)
    for row in on("/scan", rows)[20:]:
        row[3].ranges = np.full_like(row[3].ranges, np.nan)
    with pytest.raises(AssertionError, match="drove on, but the lidar sees nothing"):
        mazebot.assert_replays(write_bag(tmp_path / "bag", rows), expect="safe")
