"""The pilot with sensors that the simulator's own lidar and base do not show."""

import math
from dataclasses import replace

import numpy as np
import pytest

from mazebot.geometry import Pose
from mazebot.pilot.layers import Window
from mazebot.robot.signals import STOP, Command, Odometry
from mazebot.sim.base import Drift
from mazebot.sim.lidar import LIDARS
from tests.helpers import (
    assert_escapes,
    boards,
    box,
    pose_error,
    run_until,
    tamper,
    trial_among,
    trial_of,
)

LDS_01 = LIDARS["lds-01"]


def test_trimmed_scans_with_nans_and_false_ranges_drive_as_well():
    random = np.random.default_rng(0)

    def like_an_lds_02(scan):
        ranges = np.where(random.random(len(scan.ranges)) < 0.2, np.nan, scan.ranges)
        ranges[random.random(len(ranges)) < 0.02] = 60
        first, last = np.flatnonzero(np.isfinite(ranges))[[0, -1]]
        trimmed = {"angle_min": scan.angles[first], "ranges": ranges[first : last + 1]}
        return replace(scan, range_min=0, range_max=100, **trimmed)

    trial = trial_of(
        lidar=replace(LDS_01, beams=220, period=0.1, range_min=0.16, no_return=math.nan)
    )
    tamper(trial, like_an_lds_02)
    assert_escapes(trial)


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
    trial = trial_of(lidar=LIDARS["ideal"])
    tamper(trial, change)
    assert_escapes(trial)


@pytest.mark.parametrize("sweeps", [True, False])
def test_the_pose_holds_through_fast_turns_whether_or_not_the_lidar_sweeps(sweeps):
    trial = trial_of(lidar=replace(LDS_01, sweeps=sweeps))
    trial.simulator.base.drift = Drift(math.radians(9) / 60, 0.03, 0.03)
    for second, turn_rate in enumerate([0, 0.5, -1, 2, 2, -2, 0, 2, 2, 2, 2, 2, 0, 0], 1):
        trial.player = Command(0, turn_rate)
        run_until(trial, second)
    assert abs(pose_error(trial).yaw) < math.radians(0.7)
    assert abs(pose_error(trial).position) < 0.01


def test_odometry_that_jumps_to_zero_does_not_move_the_pose():
    trial, origins = trial_of(), []

    def reset_at_five_seconds(reading):
        if reading.stamp < 5:
            return reading
        origins.append(reading.pose)
        return Odometry(reading.stamp, origins[0].move_to(reading.pose))

    tamper(trial, odometry=reset_at_five_seconds)
    assert_escapes(trial)
    assert abs(pose_error(trial).position) < 0.05


@pytest.mark.parametrize("nothing", [0.0, math.nan, math.inf])
def test_a_blind_lidar_stops_it_and_is_no_exit(nothing):
    trial = trial_of()
    commands = tamper(
        trial,
        lambda scan: replace(scan, ranges=np.full(360, nothing)) if 5 < scan.stamp < 10 else scan,
    )
    run_until(trial, 9)
    assert trial.pilot.status == ("waiting", "the lidar sees nothing")
    assert_escapes(trial)
    assert {command for stamp, command in commands if 5 < stamp < 10} == {STOP}


def test_a_lidar_that_stays_blind_is_a_fault():
    trial = trial_of()
    tamper(trial, lambda scan: replace(scan, ranges=scan.ranges[:0]))
    assert trial.finish().reason == "the lidar sees nothing"


def test_it_waits_for_odometry_that_has_stopped():
    trial = trial_of()
    commands = tamper(trial, odometry=lambda reading: None if 5 < reading.stamp < 8 else reading)
    assert_escapes(trial)
    assert {command for stamp, command in commands if 5.7 < stamp < 8} == {STOP}


def test_carried_elsewhere_it_stops_and_says_that_it_is_lost():
    trial = trial_of()
    run_until(trial, 2)
    trial.simulator.base.pose = Pose(2.6, 0.9, 0.7)
    result = trial.finish()
    assert result.outcome == "fault"
    assert "lost" in result.reason


def test_a_wall_too_near_to_measure_is_remembered():
    trial = trial_among(boards(box(-1, -1, 0.5, 1)))
    trial.player = Command(0.1, 0)
    run_until(trial, 4.3)
    trial.player = STOP
    run_until(trial, 10)
    assert not trial.scan.ranges[:15].any()
    walls = trial.pilot.map.wall_points(Window.around(0.5, 0.1))
    assert np.abs(walls - 0.49).min() < 0.03


def test_a_wall_that_is_taken_away_leaves_the_map():
    room = boards(box(-1, -1, 1.5, 1))
    trial = trial_among(room + boards([0.5 - 0.2j, 0.5 + 0.2j]))
    trial.player = STOP
    run_until(trial, 2)
    assert trial.pilot.map.walls(Window.around(0.5, 0.15)).any()
    trial.simulator.world = replace(trial.simulator.world, walls=room)
    run_until(trial, 4)
    assert not trial.pilot.map.walls(Window.around(0.5, 0.15)).any()


def test_stray_returns_in_an_exit_onto_an_empty_plane_do_not_close_it():
    def strays(scan):
        ranges = scan.ranges.copy()
        if 0.5 < scan.stamp < 0.7:
            ranges[:3] = 0.9
        return replace(scan, ranges=ranges)

    trial = trial_among(boards([0.9 + 0.25j, -0.3 + 0.25j, -0.3 - 0.25j, 0.9 - 0.25j]))
    tamper(trial, strays)
    assert_escapes(trial)


def test_it_backs_off_from_an_obstacle_below_the_lidar_and_goes_round():
    seen = boards([1.6 + 0.8j, -0.5 + 0.8j, -0.5 - 0.8j, 1.6 - 0.8j], [1.6 + 0.8j, 1.6 - 0.2j])
    trial = trial_among(seen + boards([0.6 - 0.05j, 0.6 + 0.05j]))
    trial.simulator.world = replace(trial.simulator.world, walls=seen)
    result = trial.finish()
    assert result.outcome == "solved"
    assert 0 < result.contacts <= 3


def test_wheels_that_never_turn_are_a_fault():
    trial = trial_of()
    trial.simulator.command = lambda _: None
    assert trial.finish().reason == "the wheels are told to turn, but it does not move"
