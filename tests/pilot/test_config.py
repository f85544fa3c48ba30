import re
from pathlib import Path

import pytest

import mazebot
from mazebot.bags import stored_settings
from mazebot.bags.opening import open_bag
from mazebot.bags.source import BagSource
from mazebot.briefing.solver_options import read_config
from mazebot.config.options import options_of
from mazebot.pilot.config import DEFAULT_CONFIG, GUARD_OPTIONS, PilotConfig
from mazebot.pilot.inputs import Briefing
from mazebot.robot.mission import Mission
from mazebot.robot.profiles import BURGER

OPTIONS = options_of(PilotConfig)


@pytest.fixture
def saved(tmp_path):
    def save(text):
        path = tmp_path / "pilot.yaml"
        path.write_bytes(text.encode())
        return path

    return save


@pytest.mark.parametrize(
    "text",
    ["latency: 0.2\nblind_zone: 0.25", "\ufeff# Ours\r\n\r\nBlind-Zone:\t.25\r\nLATENCY: 2e-1\r\n"],
)
def test_a_file_changes_only_what_it_names(saved, text):
    assert PilotConfig.read(saved(text)) == PilotConfig(latency=0.2, blind_zone=0.25)


def test_a_file_of_comments_gives_the_defaults(saved):
    assert PilotConfig.read(saved("# latency: 0.3\n")) == DEFAULT_CONFIG


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("latancy: 0.2", "line 1: unknown setting 'latancy'; did you mean latency?"),
        ("latency: 200", "latency must be from 0 to 0.5 s"),
        ("latency: 0,2", "latency must be a number"),
        ("latency:", "line 1: latency has no value"),
        ("latency: 0.2\nlatency: 0.3", "line 2: latency is given twice"),
        ("version: 2", "reads version 1"),
        ("/**:\n  ros__parameters:\n    latency: 0.2", "line 1: a setting takes one value"),
    ],
)
def test_a_bad_file_is_named_with_the_cause(saved, text, cause):
    with pytest.raises(mazebot.BadInputError, match=rf"pilot\.yaml: .*{re.escape(cause)}"):
        PilotConfig.read(saved(text))


def test_a_value_given_alone_replaces_the_files(saved):
    texts = {"pilot_config": str(saved("latency: 0.2\nlookahead: 0.25")), "latency": "0"}
    assert read_config(texts | {"lookahead": ""}) == PilotConfig(latency=0, lookahead=0.25)


def test_a_bag_from_before_there_was_one_has_the_defaults():
    bag = open_bag(BagSource(Path(__file__).parents[1] / "bags/version-1"), print)
    bag.close()
    assert bag.briefing.config == DEFAULT_CONFIG


def test_a_bag_with_an_impossible_value_is_refused():
    text = stored_settings.as_json(Briefing("pledge", BURGER, Mission()), "")
    with pytest.raises(mazebot.BadInputError, match="latency must be from"):
        stored_settings.from_json(text.replace('"latency": 0.1', '"latency": 9'))


def test_the_manual_gives_each_value_as_the_code_has_it():
    manual = (Path(__file__).parents[2] / "docs/robot/hardware.md").read_text(encoding="utf-8")
    for name, option in OPTIONS.items():
        least, most, unit = option.limits
        guard = " (Yes|Only) " if option in GUARD_OPTIONS else " "
        row = f"| `{name}` | {option.default:g} {unit} | {least:g} to {most:g} |"
        assert re.search(re.escape(row) + guard + r"\|", manual), name
