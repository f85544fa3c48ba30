"""The pilot still drives as it did. After a deliberate change, `make bags` records these anew."""

from pathlib import Path

import pytest

import mazebot
from tests.bags.conftest import RECORDED
from tests.bags.record_again import RUNS


@pytest.mark.parametrize("name", RUNS)
def test_the_pilot_gives_the_recorded_commands(name):
    mazebot.assert_replays(RECORDED / name)


def test_a_bag_in_version_1_of_the_settings_still_opens():
    """This one is never recorded again."""
    result = mazebot.replay(Path(__file__).parent / "version-1")
    assert (result.scans, result.recorded_outcome) == (14, "gave_up")
