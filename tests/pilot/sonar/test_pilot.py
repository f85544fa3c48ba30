"""The robot without a lidar."""

import math
from dataclasses import replace

import numpy as np
import pytest

import mazebot
from mazebot import BadInputError, generate, load
from mazebot.core.geometry import Pose
from mazebot.core.outcome import Cause
from mazebot.maze.floor.layout import room_around
from mazebot.robot.mission import Mission
from mazebot.robot.signals import Command
from mazebot.runs.simulated_run import SimulatedRun
from mazebot.sim.firmware import Drift
from mazebot.sim.run_settings import RunSettings
from mazebot.sim.samples import case
from mazebot.sim.sonar import Sonar
from mazebot.sim.world import World
from tests.helpers import CLOSED, SMALL, assert_escapes, boards, box, run_until, tamper
from tests.pilot.tiers import thorough_case


def by_sonar(maze, algorithm="pledge", **settings):
    return SimulatedRun(RunSettings(maze, lidar="sonar", **settings).build(), algorithm)


def test_each_sensor_hears_the_nearest_thing_in_its_cone_and_nothing_beside_it():
    walls = boards([1.01 - 1j, 1.01 + 1j], [0.1 + 0.5j, 0.1 + 2j], [-1 + 0.4j, -1 + 2j])
    echoes = Sonar(noise=0).listen(walls, Pose(), False, 0, np.random.default_rng(0))
    assert echoes.ranges == pytest.approx([1, 0.5, math.inf, math.inf], abs=0.01)


@pytest.mark.parametrize("algorithm", ["pledge", "pledge-left"])
@pytest.mark.parametrize("trap", ["g-trap", thorough_case("spiral")])
def test_it_gets_off_an_island_that_holds_a_wall_follower(trap, algorithm):
    assert_escapes(by_sonar(load(trap), algorithm))


@pytest.mark.parametrize("seed", [6, thorough_case(3), thorough_case(12)])
def test_it_gets_out_from_any_heading_in_corridors_of_any_width(seed):
    world = replace(case(seed, "pledge"), lidar="sonar").build()
    assert assert_escapes(SimulatedRun(world, "pledge")).cause is Cause.OUTSIDE


def test_the_walls_correct_a_gyro_that_drifts_a_degree_every_two_seconds():
    run = by_sonar(generate(6, 6, seed=2, braid=0.5))
    run.simulator.base.drift = Drift(math.radians(0.5), 0.03, 0.01)
    assert assert_escapes(run).sim_time > 90


def test_with_a_deaf_front_sensor_it_gets_out_by_its_bumper():
    run = by_sonar(SMALL)
    tamper(run, lambda echoes: replace(echoes, ranges=np.maximum(echoes.ranges, [1.5, 0, 0, 0])))
    result = run.finish()
    assert result.outcome == "solved"
    assert result.contacts > 2


def test_it_says_so_when_it_is_shut_in():
    result = mazebot.run(CLOSED, lidar="sonar")
    assert (result.outcome, result.cause, result.contacts) == ("no_exit", Cause.ENCLOSED, 0)


def test_it_looks_round_and_drives_on_past_a_post_before_it_claims_to_be_outside():
    pen = boards([1 + 0.25j, -0.3 + 0.25j, -0.3 - 0.25j, 1 - 0.25j])
    post = boards(box(2.9, 0.6, 3, 0.7))
    world = World(pen + post, Pose(), Mission(max_time=200), lidar=Sonar())
    run = SimulatedRun(world, "pledge")
    assert_escapes(run)
    assert abs(run.simulator.base.pose.position - (2.95 + 0.65j)) > 1.2


def at_entrance(depth, *, has_exit=True, floor=None, entrance=None):
    """A run from `depth` metres inside an entrance, to which the right hand leads back."""
    west = [0.5, 0, 1j, 1 + 1j] if has_exit else [0.5, 0, 1j, 1.5 + 1j]
    maze = boards(west, [1, 1.5, 1.5 + 1j], [0.5, 0.5 + 0.5j], [1 + 0.5j, 1 + 1j])
    room = room_around(maze, floor) if floor else None
    start = Pose(0.82, depth, 1.9)
    mission = Mission(max_time=400, entrance=entrance)
    world = World(maze + room if room else maze, start, mission, lidar=Sonar(), room=room)
    return SimulatedRun(world, "pledge")


@pytest.mark.parametrize("depth", [-0.9, 0.25, thorough_case(-0.3), thorough_case(0.02)])
def test_from_the_entrance_it_leaves_by_the_other_opening(depth):
    run = at_entrance(depth)
    assert assert_escapes(run).cause is Cause.OUTSIDE
    assert run.simulator.base.pose.y > 1
    assert run.simulator.world.start.to_world(run.pilot.entrance.middle) == pytest.approx(
        0.75, abs=0.06
    )


def test_told_that_it_is_no_entrance_it_leaves_by_the_first_opening():
    run = at_entrance(0.25, entrance=False)
    assert_escapes(run)
    assert run.simulator.base.pose.y < 0


@pytest.mark.parametrize(
    ("depth", "entrance", "floor", "cause"),
    [
        (-0.5, None, None, Cause.BACK_AT_ENTRANCE),
        (0.25, None, None, Cause.LEFT_BY_ENTRANCE),
        (-0.5, True, 1.0, Cause.BACK_AT_ENTRANCE),
        (0.25, True, 1.0, Cause.LEFT_BY_ENTRANCE),
    ],
)
def test_with_no_other_opening_it_comes_back_to_the_entrance(depth, entrance, floor, cause):
    result = at_entrance(depth, has_exit=False, floor=floor, entrance=entrance).finish()
    assert (result.cause, result.contacts) == (cause, 0)


@pytest.mark.parametrize(("entrance", "cause"), [(True, Cause.OUTSIDE), (None, Cause.NO_PROOF)])
def test_a_lap_of_a_tight_room_proves_the_outside_only_from_a_sure_entrance(entrance, cause):
    assert at_entrance(0.25, floor=0.9, entrance=entrance).finish().cause is cause


def test_told_of_an_entrance_that_it_cannot_hear_it_says_so():
    assert by_sonar(CLOSED, entrance=True).finish().cause is Cause.NEVER_INSIDE


def test_it_stops_on_leaving_the_bounds():
    result = assert_escapes(by_sonar(SMALL, bounds=(-0.9, -0.9, 0.9, 0.9)))
    assert result.cause is Cause.LEFT_BOUNDS


def test_it_gives_up_at_a_limit():
    assert by_sonar(SMALL, max_time=3).finish().cause is Cause.OUT_OF_TIME


def test_handed_back_at_a_slant_it_starts_afresh():
    run = by_sonar(SMALL)
    run_until(run, 12)
    run.player = Command(0, 0.6)
    run_until(run, 13)
    run.player = None
    assert_escapes(run)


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
