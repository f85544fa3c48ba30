"""The robot without a lidar."""

import math
from dataclasses import replace

import numpy as np
import pytest

import mazebot
from mazebot import BadInputError, generate, load
from mazebot.algorithms.registry import algorithm_named
from mazebot.core.geometry import Pose
from mazebot.robot.signals import Command
from mazebot.runs.simulated_run import SimulatedRun
from mazebot.sim.base import Drift
from mazebot.sim.run_settings import RunSettings
from mazebot.sim.samples import case
from mazebot.sim.sonar import Sonar
from tests.helpers import CLOSED, SMALL, assert_escapes, boards, run_until, tamper


def by_sonar(maze, algorithm="pledge", **settings):
    return SimulatedRun(
        RunSettings(maze, lidar="sonar", **settings).build(), algorithm_named(algorithm)
    )


def test_each_sensor_hears_the_nearest_thing_in_its_cone_and_nothing_beside_it():
    walls = boards([1.01 - 1j, 1.01 + 1j], [0.1 + 0.5j, 0.1 + 2j], [-1 + 0.4j, -1 + 2j])
    echoes = Sonar(noise=0).listen(walls, Pose(), False, 0, np.random.default_rng(0))
    assert echoes.ranges == pytest.approx([1, 0.5, math.inf, math.inf], abs=0.01)


@pytest.mark.parametrize("algorithm", ["pledge", "pledge-left"])
@pytest.mark.parametrize("trap", ["g-trap", "spiral"])
def test_it_gets_off_an_island_that_holds_a_wall_follower(trap, algorithm):
    assert_escapes(by_sonar(load(trap), algorithm))


@pytest.mark.parametrize("seed", [3, 6, 9, 12])
def test_it_gets_out_from_any_heading_in_corridors_of_any_width(seed):
    world = replace(case(seed, "pledge"), lidar="sonar").build()
    assert_escapes(SimulatedRun(world, algorithm_named("pledge")))


def test_the_walls_correct_a_gyro_that_drifts_a_degree_every_two_seconds():
    trial = by_sonar(generate(6, 6, seed=2, braid=0.5))
    trial.simulator.base.drift = Drift(math.radians(0.5), 0.03, 0.01)
    assert assert_escapes(trial).sim_time > 90


def test_with_a_deaf_front_sensor_it_gets_out_by_its_bumper():
    trial = by_sonar(SMALL)
    tamper(trial, lambda echoes: replace(echoes, ranges=np.maximum(echoes.ranges, [1.5, 0, 0, 0])))
    result = trial.finish()
    assert result.outcome == "solved"
    assert result.contacts > 2


def test_it_says_so_when_it_is_shut_in():
    result = mazebot.run(CLOSED, lidar="sonar")
    assert (result.outcome, result.contacts) == ("no_exit", 0)


def test_it_stops_on_leaving_the_bounds():
    assert (
        assert_escapes(by_sonar(SMALL, bounds=(-0.9, -0.9, 0.9, 0.9))).reason
        == "it left the bounds"
    )


def test_handed_back_at_a_slant_it_starts_afresh():
    trial = by_sonar(SMALL)
    run_until(trial, 12)
    trial.player = Command(0, 0.6)
    run_until(trial, 13)
    trial.player = None
    assert_escapes(trial)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"algorithm": "tremaux"}, "only pledge"),
        ({"shape": "curved"}, "right angles"),
        ({"goal": (0.25, 0.25)}, "cannot find a goal"),
    ],
)
def test_what_it_cannot_do_is_refused(options, cause):
    with pytest.raises(BadInputError, match=cause):
        mazebot.run(SMALL, lidar="sonar", **options)
