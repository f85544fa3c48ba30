import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import mazebot
from mazebot.bags import stored_settings
from mazebot.bags.opening import open_bag
from mazebot.bags.source import BagSource
from mazebot.briefing.solver_options import read_config
from mazebot.config.options import options_of
from mazebot.pilot.config import DEFAULT_CONFIG, GUARD_OPTIONS, PilotConfig
from mazebot.pilot.control.guard import Guard
from mazebot.pilot.inputs import Briefing
from mazebot.pilot.perception.scan_filter import ScanFilter
from mazebot.robot.mission import Mission
from mazebot.robot.profiles import BURGER
from mazebot.robot.signals import STOP, Command, Driver, Scan
from mazebot.runs.simulated_run import SimulatedRun
from mazebot.sim.run_settings import RunSettings
from tests.helpers import SMALL, assert_escapes, tamper

OPTIONS = options_of(PilotConfig)
ROOM = Scan(0, 0, np.radians(1), 0.1, 60, np.full(360, 1.0))


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (path := tmp_path / "pilot.yaml").write_bytes(text.encode())
        return path

    return save


def trial_with(**values):
    return SimulatedRun(
        replace(RunSettings(SMALL).build(), config=PilotConfig(**values)), "tremaux"
    )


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


def test_a_bag_stores_it_and_replays_with_it(saved, tmp_path):
    bag, path = tmp_path / "bag", saved("lookahead: 0.25")
    mazebot.run(SMALL, max_time=4, pilot_config=path, record=bag)
    path.write_text("# the defaults")
    mazebot.assert_replays(bag)
    assert mazebot.replay(bag, pilot_config=path).divergence


def test_a_bag_from_before_there_was_one_has_the_defaults():
    bag = open_bag(BagSource(Path(__file__).parents[1] / "bags/version-1"), print)
    bag.close()
    assert bag.briefing.config == DEFAULT_CONFIG


def test_a_bag_with_an_impossible_value_is_refused():
    text = stored_settings.as_json(Briefing("pledge", BURGER, Mission()), "")
    with pytest.raises(mazebot.BadInputError, match="latency must be from"):
        stored_settings.from_json(text.replace('"latency": 0.1', '"latency": 9'))


def test_the_manual_gives_each_value_as_the_code_has_it():
    manual = (Path(__file__).parents[2] / "docs/pilot-config.md").read_text(encoding="utf-8")
    for name, option in OPTIONS.items():
        least, most, unit = option.limits
        guard = " (Yes|Only) " if option in GUARD_OPTIONS else " "
        row = f"| `{name}` | {option.default:g} {unit} | {least:g} to {most:g} |"
        assert re.search(re.escape(row) + guard + r"\|", manual), name


def test_it_turns_no_faster_than_it_is_told():
    trial = trial_with(max_turn_rate=0.7)
    commands = tamper(trial)
    assert_escapes(trial)
    assert 0.6 < max(abs(command.turn_rate) for _, command in commands) <= 0.7


def test_an_extra_margin_closes_a_corridor_that_is_too_narrow_for_it():
    trial = trial_with(extra_margin=0.12)
    assert trial.finish().contacts == 0
    assert trial.pilot.verdict.outcome != "solved"
    assert "extra_margin" in trial.pilot.verdict.reason


def test_it_waits_for_a_sensor_as_long_as_it_is_told():
    trial = trial_with(sensor_patience=3)
    tamper(trial, lambda scan: replace(scan, ranges=scan.ranges[:0]))
    result = trial.finish()
    assert (result.outcome, round(result.sim_time)) == ("fault", 3)


def test_the_guard_keeps_its_time_outs():
    for name in ("scan_timeout", "command_timeout"):
        guard = Guard(
            BURGER, config=PilotConfig(**{"scan_timeout": 2, "command_timeout": 2, name: 1})
        )
        guard.see(ROOM, 0)
        guard.offer(Driver.SOLVER, Command(0.1, 0), 0)
        assert [guard.decide(now).command for now in (0.9, 1.1)] == [(0.1, 0), STOP]


def test_a_wider_blind_zone_makes_a_silent_sector_a_wall():
    ranges = np.full(360, 0.22)
    ranges[100:140] = 0
    usual, wider = (
        ScanFilter(BURGER, PilotConfig(blind_zone=zone)).filter(replace(ROOM, ranges=ranges)).gaps
        for zone in (0.18, 0.25)
    )
    assert usual.is_open.all()
    assert wider.is_wall.all()


def test_max_range_drops_the_longer_returns():
    scan = replace(ROOM, ranges=np.repeat([1.0, 20.0], 180))
    kept = [ScanFilter(BURGER, PilotConfig(max_range=most)).filter(scan) for most in (12, 25)]
    assert [len(filtered.returns.ranges) for filtered in kept] == [180, 360]


@pytest.mark.slow
@pytest.mark.parametrize("end", [0, 1], ids=["least", "most"])
@pytest.mark.parametrize("name", OPTIONS)
def test_it_gets_out_with_any_value_at_either_limit(name, end):
    cell_size = 1.0 if name in ("blind_zone", "extra_margin") else 0.5
    config = PilotConfig(**{name: OPTIONS[name].limits[end]})
    world = RunSettings(SMALL, cell_size=cell_size).build()
    assert_escapes(SimulatedRun(replace(world, config=config), "tremaux"))
