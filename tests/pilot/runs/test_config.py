"""Whole runs with other values in the pilot's configuration."""

from dataclasses import replace

import pytest

import mazebot
from mazebot.config.options import options_of
from mazebot.pilot.config import PilotConfig
from mazebot.runs.simulated_run import SimulatedRun
from mazebot.sim.run_settings import RunSettings
from tests.helpers import SMALL, assert_escapes, tamper
from tests.pilot.tiers import quick, thorough

OPTIONS = options_of(PilotConfig)
# The others are time-outs and patience, which a run with no trouble never reaches.
CHANGE_THE_DRIVE = [
    "latency",
    "reaction_time",
    "stall_timeout",
    "blind_zone",
    "max_range",
    "stop_margin",
    "extra_margin",
    "lookahead",
    "max_turn_rate",
]


def run_with(cell_size=0.5, **values):
    world = RunSettings(SMALL, cell_size=cell_size).build()
    return SimulatedRun(replace(world, config=PilotConfig(**values)), "tremaux")


@quick
def test_a_bag_stores_it_and_replays_with_it(tmp_path):
    bag = tmp_path / "bag"
    path = tmp_path / "pilot.yaml"
    path.write_text("lookahead: 0.25")
    mazebot.run(SMALL, max_time=4, pilot_config=path, record=bag)
    path.write_text("# the defaults")
    mazebot.assert_replays(bag)
    assert mazebot.replay(bag, pilot_config=path).divergence


def test_it_turns_no_faster_than_it_is_told():
    run = run_with(max_turn_rate=0.7)
    commands = tamper(run)
    assert_escapes(run)
    assert 0.6 < max(abs(command.turn_rate) for _, command in commands) <= 0.7


def test_an_extra_margin_closes_a_corridor_that_is_too_narrow_for_it():
    run = run_with(extra_margin=0.12)
    assert run.finish().contacts == 0
    assert run.pilot.verdict.outcome != "solved"
    assert "extra_margin" in run.pilot.verdict.reason


@thorough
@pytest.mark.parametrize("end", [0, 1], ids=["least", "most"])
@pytest.mark.parametrize("name", CHANGE_THE_DRIVE)
def test_it_gets_out_with_a_value_at_either_limit(name, end):
    cell_size = 1.0 if name in ("blind_zone", "extra_margin") else 0.5
    assert_escapes(run_with(cell_size, **{name: OPTIONS[name].limits[end]}))


@thorough
@pytest.mark.parametrize("end", [0, 1], ids=["least", "most"])
def test_it_gets_out_with_all_the_other_values_at_either_limit(end):
    others = [name for name in OPTIONS if name not in CHANGE_THE_DRIVE]
    assert_escapes(run_with(**{name: OPTIONS[name].limits[end] for name in others}))
