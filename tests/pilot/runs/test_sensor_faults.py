"""The pilot with sensors that the simulator's own lidar and base do not show."""

import math
from dataclasses import replace

import numpy as np
import pytest

from mazebot.core.geometry import Pose
from mazebot.core.outcome import Cause
from mazebot.pilot.grid_layer import GridWindow
from mazebot.pilot.slam.frontend import SensorTrouble
from mazebot.robot.mission import Mission
from mazebot.robot.profiles import TURTLEBOT4
from mazebot.robot.signals import STOP, Command, Odometry
from mazebot.runs.simulated_run import SimulatedRun
from mazebot.sim.firmware import Drift
from mazebot.sim.lidar import LIDARS
from mazebot.sim.samples import case
from mazebot.sim.world import World
from tests.helpers import (
    assert_escapes,
    boards,
    box,
    pose_error,
    run_until,
    simulated_run_among,
    simulated_run_of,
    tamper,
)
from tests.pilot.tiers import quick, thorough, thorough_case

LDS_01 = LIDARS["lds-01"]


@thorough
def test_scans_that_change_in_length_and_angle_give_the_same_drive():
    def trimmed(scan):
        first = round(scan.stamp * 5) % 7
        return replace(scan, angle_min=scan.angles[first], ranges=scan.ranges[first:])

    mission = {"exit_clearance": 1.0}  # a proof of the outside takes longer with fewer beams
    steady = simulated_run_of(mission=mission, lidar=LDS_01)
    varying = simulated_run_of(mission=mission, lidar=replace(LDS_01, beams=250, beam_jitter=8))
    tamper(varying, trimmed)
    expected = assert_escapes(steady)
    result = assert_escapes(varying)
    assert result.distance == pytest.approx(expected.distance, rel=0.05)
    assert result.sim_time == pytest.approx(expected.sim_time, rel=0.1)


@quick
@pytest.mark.parametrize("junk", [0.0, math.nan, math.inf, -math.inf, 9.0, 60.0])
def test_lone_bad_ranges_are_neither_obstacles_nor_proof_of_free_space(junk):
    def spoilt(scan):
        ranges = scan.ranges.copy()
        ranges[::9] = junk
        ranges[1::9] = junk * 1.2
        return replace(scan, range_min=0, range_max=100, ranges=ranges)

    run = simulated_run_among(boards(box(-0.6, -0.6, 0.6, 0.6)))
    tamper(run, spoilt)
    run.player = STOP
    run_until(run, 4)
    window = GridWindow.around(0j, 1.5)
    world = run.pilot.map
    assert np.abs(world.wall_points(window)).min() > 0.5
    assert np.abs(window.centres[world.seen(window)].real).max() < 0.7


@quick
@pytest.mark.parametrize("trims", [False, True])
@pytest.mark.parametrize(("silent_from", "is_free"), [(0, True), (2, False)])
def test_a_wide_silent_sector_is_free_unless_a_wall_is_remembered_there(
    trims, silent_from, is_free
):
    def silent_ahead(scan):
        if scan.stamp < silent_from:
            return scan
        if trims:
            return replace(scan, angle_min=scan.angles[30], ranges=scan.ranges[30:-30])
        return replace(scan, ranges=np.where(np.cos(scan.angles) > 0.87, math.nan, scan.ranges))

    run = simulated_run_among(boards(box(-0.6, -0.6, 0.6, 0.6)))
    tamper(run, silent_ahead)
    run.player = STOP
    run_until(run, 5)
    assert run.pilot.map.seen(GridWindow.around(1.2, 0.05)).all() == is_free
    assert run.pilot.map.walls(GridWindow.around(0.6, 0.05)).any() != is_free


@thorough
def test_odometry_may_start_anywhere_and_drift():
    run = simulated_run_of(None, "pledge", seed=6)
    run.simulator.base.odometry = Pose(4.8, -0.3, 2.9)
    run.simulator.base.drift = Drift(math.radians(9) / 60)
    assert_escapes(run)
    assert abs(pose_error(run).yaw) < math.radians(2)


def test_with_a_lidar_yawed_a_quarter_turn_ahead_is_ahead():
    run = simulated_run_of(algorithm="pledge", robot="turtlebot4", cell_size=0.8)
    run_until(run, 2.7)  # the moment of the twentieth scan
    ahead = run.scan.ranges[175:185]
    assert ahead[np.isfinite(ahead)] == pytest.approx(
        2.39 + 0.04 - run.simulator.base.pose.x, abs=0.05
    )
    assert run.pilot.pose.x > 0.2
    assert abs(pose_error(run).position) < 0.02
    assert_escapes(run)


def test_a_mast_in_the_lidars_view_is_no_wall():
    def with_mast(scan):
        return replace(scan, ranges=np.where(abs(scan.angles - 2.4) < 0.05, 0.13, scan.ranges))

    run = simulated_run_of(robot="waffle")
    tamper(run, with_mast)
    assert_escapes(run)


@thorough
@pytest.mark.parametrize(
    "change",
    [
        lambda scan: replace(scan, angle_min=-math.pi, ranges=np.roll(scan.ranges, 180)),
        lambda scan: replace(
            scan,
            angle_min=scan.angles[-1],
            angle_increment=-scan.angle_increment,
            ranges=scan.ranges[::-1],
        ),
        lambda scan: replace(scan, ranges=np.minimum(scan.ranges, scan.range_max)),
        lambda scan: replace(scan, stamp=scan.stamp + 1e9),
    ],
    ids=["from behind", "clockwise", "clamped", "another clock"],
)
def test_other_conventions_drive_as_well(change):
    run = simulated_run_of(lidar=LIDARS["ideal"])
    tamper(run, change)
    assert_escapes(run)


@quick
@pytest.mark.parametrize("sweeps", [True, False])
def test_the_pose_holds_through_fast_turns_whether_or_not_the_lidar_sweeps(sweeps):
    run = simulated_run_of(lidar=replace(LDS_01, sweeps=sweeps))
    run.simulator.base.drift = Drift(math.radians(9) / 60, 0.03, 0.03)
    for second, turn_rate in enumerate([0, 0.5, -1, 2, 2, -2, 0, 2, 2, 2, 2, 2, 0, 0], 1):
        run.player = Command(0, turn_rate)
        run_until(run, second)
    assert abs(pose_error(run).yaw) < math.radians(0.7)
    assert abs(pose_error(run).position) < 0.01


@thorough
def test_odometry_that_jumps_to_zero_does_not_move_the_pose():
    run = simulated_run_of()
    origins = []

    def reset_at_five_seconds(reading):
        if reading.stamp < 5:
            return reading
        origins.append(reading.pose)
        return Odometry(reading.stamp, origins[0].move_to(reading.pose))

    tamper(run, odometry=reset_at_five_seconds)
    assert_escapes(run)
    assert abs(pose_error(run).position) < 0.05


@pytest.mark.parametrize("nothing", [math.inf, thorough_case(0.0)])
def test_a_blind_lidar_stops_it_and_is_no_exit(nothing):
    run = simulated_run_of()
    commands = tamper(
        run,
        lambda scan: replace(scan, ranges=np.full(360, nothing)) if 5 < scan.stamp < 10 else scan,
    )
    run_until(run, 9)
    assert run.pilot.sensor_trouble is SensorTrouble.BLIND
    assert_escapes(run)
    assert {command for stamp, command in commands if 5 < stamp < 10} == {STOP}


@thorough
def test_it_waits_for_odometry_that_has_stopped():
    run = simulated_run_of()
    commands = tamper(run, odometry=lambda reading: None if 5 < reading.stamp < 8 else reading)
    assert_escapes(run)
    assert {command for stamp, command in commands if 5.7 < stamp < 8} == {STOP}


@quick
@pytest.mark.parametrize("since", [thorough_case(0.0), 1.5, 4.0, thorough_case(8.0)])
def test_frozen_odometry_stops_it_with_the_cause(since):
    run = simulated_run_of()
    readings = []

    def frozen(reading):
        if reading.stamp < since or not readings:
            readings.append(reading)
        return Odometry(reading.stamp, readings[-1].pose)

    tamper(run, odometry=frozen)
    result = run.finish()
    assert (result.outcome, result.cause, result.contacts) == ("fault", Cause.SENSOR_FAILED, 0)
    assert run.pilot.sensor_trouble is SensorTrouble.FROZEN


def test_it_goes_on_when_frozen_odometry_thaws():
    run = simulated_run_of()
    readings = []

    def frozen_for_a_while(reading):
        if not 4 < reading.stamp < 8:
            readings.append(reading)
        return Odometry(reading.stamp, readings[-1].pose)

    tamper(run, odometry=frozen_for_a_while)
    assert_escapes(run)


@quick
@pytest.mark.parametrize(
    "elsewhere",
    [(3.6, 0.9, 0.7), (0.25, 0.25, 0), (1.75, 2.75, math.pi), (1.75, 0.75, math.pi / 2)],
)
def test_carried_elsewhere_it_stops_and_stays_lost_even_when_put_back(elsewhere):
    run = simulated_run_of(None)
    run_until(run, 5)
    base = run.simulator.base
    commands = tamper(run)
    home = base.pose
    base.pose = Pose(*elsewhere)
    run_until(run, 12)
    base.pose = home
    for _ in range(40):
        run.tick()
    assert run.pilot.status.state == "fault"
    assert run.pilot.status.cause is Cause.LOST
    assert {command for stamp, command in commands if stamp > 5.3} == {STOP}


@pytest.mark.parametrize("skid", [Pose(0.1, 0.1, 0.6), thorough_case(Pose(-0.05, -0.1, -0.7))])
def test_after_a_skid_that_the_odometry_misses_it_goes_on_to_its_goal(skid):
    room = boards(box(-1, -1, 3, 1), [1.5 + 1j, 1.5 + 0.4j])
    run = SimulatedRun(World(room, Pose(), Mission(2.5 + 0j, max_time=60)), "tremaux")
    run_until(run, 5)
    grid = run.pilot.map
    run.simulator.base.pose = run.simulator.base.pose.then(skid)
    assert assert_escapes(run).cause is Cause.REACHED_GOAL
    assert run.pilot.map is grid


@quick
def test_shoved_into_the_next_cell_it_finds_its_true_pose():
    run = simulated_run_of(None)
    run_until(run, 5)
    run.simulator.base.pose = Pose(2.25, 0.75, math.pi / 2)
    run_until(run, 6)
    assert run.pilot.status.state == "running"
    assert run.frame.then(run.pilot.pose).gap_to(run.simulator.base.pose) < 0.05


@quick
def test_seeing_past_the_ends_of_boards_is_not_being_lost():
    run = SimulatedRun(case(2010, "pledge").build(), "pledge")
    run_until(run, 1)
    assert run.pilot.status.state == "running"


def test_someone_who_crowds_the_lidar_for_a_moment_does_not_end_the_run():
    def crowded(scan):
        legs = (np.sin(5 * scan.angles) > -0.7) & (4 < scan.stamp < 6)
        return replace(scan, ranges=np.where(legs, 0.19, scan.ranges))

    run = simulated_run_of()
    tamper(run, crowded)
    assert_escapes(run)


def test_a_wall_too_near_to_measure_is_remembered_and_not_touched():
    run = simulated_run_among(boards(box(-1, -1, 0.5, 1)))
    run.player = Command(0.1, 0)
    run_until(run, 4.3)
    run.player = STOP
    run_until(run, 10)
    assert not run.scan.ranges[:15].any()
    walls = run.pilot.map.wall_points(GridWindow.around(0.5, 0.1))
    assert np.abs(walls - 0.49).min() < 0.03
    run.player = None
    result = run.finish()
    assert (result.outcome, result.contacts) == ("no_exit", 0)


@quick
def test_a_wall_that_is_taken_away_leaves_the_map():
    room = boards(box(-1, -1, 1.5, 1))
    run = simulated_run_among(room + boards([0.5 - 0.2j, 0.5 + 0.2j]))
    run.player = STOP
    run_until(run, 2)
    assert run.pilot.map.walls(GridWindow.around(0.5, 0.15)).any()
    run.simulator.world = replace(run.simulator.world, walls=room)
    run_until(run, 4)
    assert not run.pilot.map.walls(GridWindow.around(0.5, 0.15)).any()


@quick
def test_stray_returns_in_an_exit_onto_an_empty_plane_do_not_close_it():
    def strays(scan):
        ranges = scan.ranges.copy()
        if 0.5 < scan.stamp < 0.7:
            ranges[:3] = 0.9
        return replace(scan, ranges=ranges)

    run = simulated_run_among(boards([0.9 + 0.25j, -0.3 + 0.25j, -0.3 - 0.25j, 0.9 - 0.25j]))
    tamper(run, strays)
    assert_escapes(run)


@thorough
def test_it_backs_off_from_an_obstacle_below_the_lidar_and_goes_round():
    seen = boards([1.6 + 0.8j, -0.5 + 0.8j, -0.5 - 0.8j, 1.6 - 0.8j], [1.6 + 0.8j, 1.6 - 0.2j])
    run = simulated_run_among(seen + boards([0.6 - 0.05j, 0.6 + 0.05j]))
    run.simulator.world = replace(run.simulator.world, walls=seen)
    result = run.finish()
    assert result.outcome == "solved"
    assert 0 < result.contacts <= 3


@pytest.mark.parametrize("half_width", [0.05, thorough_case(0.3)])
def test_a_turtlebot_4_recovers_though_its_base_refuses_to_back_up(half_width):
    room = boards(box(-1, -1.2, 2.5, 1.2))
    kerb = boards([1 - half_width * 1j, 1 + half_width * 1j])
    world = World(room + kerb, Pose(), Mission(goal=2 + 0j, max_time=200), TURTLEBOT4)
    run = SimulatedRun(world, "tremaux")
    run.simulator.world = replace(world, walls=room)
    obey = run.simulator.command
    run.simulator.command = lambda command: obey(STOP if command.speed < 0 else command)
    assert run.finish().outcome == "solved"
