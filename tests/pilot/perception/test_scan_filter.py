import math
from dataclasses import replace

import numpy as np
import pytest

from mazebot.core.geometry import Pose
from mazebot.pilot.config import DEFAULT_CONFIG, PilotConfig
from mazebot.pilot.perception.scan_filter import ScanFilter
from mazebot.robot.profiles import BURGER
from mazebot.robot.signals import Scan
from tests.helpers import boards
from tests.pilot.scenes import filtered_scan

ROOM = Scan(0, 0, np.radians(1), 0.1, 60, np.full(360, 1.0))


@pytest.mark.parametrize("noise", [0.004, 0.015, 0.03])
@pytest.mark.parametrize("legs", [0, 80])
def test_furniture_is_not_taken_for_noise(noise, legs):
    random = np.random.default_rng(0)
    ranges = np.full(360, 2.5)
    ranges[: 3 * legs : 3] = random.uniform(0.6, 1.6, legs)
    ranges *= 1 + noise * random.standard_normal(360)
    returns = (
        ScanFilter(BURGER, DEFAULT_CONFIG).filter(Scan(0, 0, np.radians(1), 0.1, 8, ranges)).returns
    )
    assert returns.noise / returns.ranges == pytest.approx(noise, rel=0.3)


def filtered(ranges, scan_filter=None, **config):
    scan_filter = scan_filter or ScanFilter(BURGER, PilotConfig(**config))
    return scan_filter.filter(replace(ROOM, ranges=ranges))


def room_with(beams, value):
    ranges = ROOM.ranges.copy()
    ranges[beams] = value
    return ranges


@pytest.mark.parametrize("junk", [0.0, math.nan, math.inf, -math.inf, 0.1, 9.0, 60.0])
def test_a_lone_bad_range_is_neither_a_return_nor_a_gap(junk):
    scan = filtered(room_with(slice(None, None, 9), junk))
    assert list(scan.returns.ranges) == [1.0] * 320
    assert not len(scan.gaps.points)


@pytest.mark.parametrize("nothing", [0.0, math.nan, math.inf])
def test_a_scan_with_no_return_is_blind(nothing):
    assert filtered(np.full(360, nothing)) is None


@pytest.mark.parametrize(
    "fields", [{"angle_increment": 0.0}, {"angle_min": math.nan}, {"ranges": np.ones(20_001)}]
)
def test_a_senseless_scan_is_blind(fields):
    assert ScanFilter(BURGER, DEFAULT_CONFIG).filter(replace(ROOM, **fields)) is None


def test_a_clockwise_scan_gives_the_same_points():
    anticlockwise = replace(ROOM, ranges=np.linspace(1, 2, 360))
    clockwise = replace(
        ROOM,
        angle_min=ROOM.angle_max,
        angle_increment=-ROOM.angle_increment,
        ranges=anticlockwise.ranges[::-1],
    )
    expected = ScanFilter(BURGER, DEFAULT_CONFIG).filter(anticlockwise).returns.points
    points = ScanFilter(BURGER, DEFAULT_CONFIG).filter(clockwise).returns.points
    assert points == pytest.approx(expected)


def test_a_range_that_is_mixed_from_two_surfaces_is_dropped():
    ranges = room_with(slice(100, 200), 2.0)
    ranges[100] = 1.5
    assert set(filtered(ranges).returns.ranges) == {1.0, 2.0}


def test_a_noisy_wall_at_a_slant_loses_next_to_no_returns():
    """To drop them would move the wall, and bend the robot's heading as it drives beside it."""
    ranges = np.zeros(360)
    ranges[4:20] = 0.2 / np.sin(np.radians(np.arange(4, 20)))
    noises = 0.015 * np.random.default_rng(0).standard_normal((50, 360))
    kept = [len(filtered(ranges * (1 + noise)).returns.ranges) for noise in noises]
    assert np.mean(kept) > 15.8


def test_max_range_drops_the_longer_returns():
    ranges = np.repeat([1.0, 20.0], 180)
    assert len(filtered(ranges, max_range=12).returns.ranges) == 180
    assert len(filtered(ranges, max_range=25).returns.ranges) == 360


def test_a_wider_blind_zone_makes_a_silent_sector_a_wall():
    ranges = np.full(360, 0.22)
    ranges[100:140] = 0
    assert filtered(ranges, blind_zone=0.18).gaps.is_open.all()
    assert filtered(ranges, blind_zone=0.25).gaps.is_wall.all()


def test_a_sector_that_has_never_returned_is_not_open_floor_unless_it_is_ahead():
    behind = filtered(room_with(slice(120, 240), 0))
    assert behind.view.blind_angle == pytest.approx(math.radians(120), abs=0.05)
    assert not behind.gaps.is_open.any()
    ahead = filtered(room_with(np.cos(ROOM.angles) > 0.5, 0))
    assert ahead.gaps.is_open.all()


def test_a_post_that_was_always_there_is_masked_and_a_leg_that_comes_near_is_not():
    with_post = room_with(slice(44, 48), 0.15)
    assert filtered(with_post).returns.ranges.min() == 1.0
    scan_filter = ScanFilter(BURGER, DEFAULT_CONFIG)
    filtered(ROOM.ranges, scan_filter)
    assert filtered(with_post, scan_filter).returns.ranges.min() == 0.15


def test_silence_shows_no_floor_behind_the_line_of_a_wall_that_fades_at_a_slant():
    glossy = boards([-0.7 + 0.3j, 0.7 + 0.3j], [-0.7 - 0.3j, 0.7 - 0.3j])
    gaps = filtered_scan(glossy, Pose()).gaps
    floor = gaps.points[gaps.is_open]
    assert np.abs(floor.real).max() > 2.9
    assert np.abs(floor.imag).max() < 0.31
