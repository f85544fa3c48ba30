from dataclasses import replace

import numpy as np
import pytest

from mazebot.core.geometry import Pose
from mazebot.pilot.config import DEFAULT_CONFIG
from mazebot.pilot.control.local_obstacles import LocalObstacles
from mazebot.pilot.slam.mount_check import MountCheck
from mazebot.robot.profiles import BURGER
from mazebot.robot.signals import Odometry, Scan

ROOM = Scan(0, -np.pi, np.radians(1), 0.1, 3.5, np.full(360, 1.0))


def room_with(*sectors):
    """Each sector is its degrees to both sides of ahead, and the range that is read there."""
    ranges = ROOM.ranges.copy()
    for degrees, reading in sectors:
        ranges[180 - degrees : 180 + degrees] = reading
    return replace(ROOM, ranges=ranges)


def having_seen(*scans):
    nearby = LocalObstacles(BURGER, DEFAULT_CONFIG)
    for scan in scans:
        assert nearby.see(scan)
    return nearby


def has_obstacle_ahead(nearby):
    return bool((np.abs(nearby.obstacles - 0.12) < 0.03).any())


def test_silence_between_two_near_returns_is_a_wall_that_was_never_measured():
    assert has_obstacle_ahead(having_seen(room_with((35, 0.17), (25, 0))))


@pytest.mark.parametrize(("reading", "is_kept"), [(0.0, True), (1.0, False)])
def test_a_near_thing_is_remembered_until_beams_pass_through_it(reading, is_kept):
    later = room_with((6, reading))
    nearby = having_seen(ROOM, room_with((6, 0.15)), later, later, later)
    assert has_obstacle_ahead(nearby) == is_kept


@pytest.mark.parametrize(
    ("last_range", "step", "is_kept"), [(0.2, 0, False), (0.17, 0, True), (0.2, 0.01, True)]
)
def test_a_leg_before_an_exit_is_forgotten_only_if_the_lidar_would_still_measure_it(
    last_range, step, is_kept
):
    nearby = LocalObstacles(BURGER, DEFAULT_CONFIG)
    for count, reading in enumerate([1.0, last_range] + [0] * 6):
        scan = room_with((120, 0.3), (40, 1.0), (15, 0 if count else 1.0), (10, reading))
        nearby.move([Odometry(0.2 * count, Pose(step * count))])
        nearby.see(replace(scan, stamp=0.2 * count))
    assert (np.abs(nearby.obstacles) < 0.2).any() == is_kept


def test_a_near_thing_is_still_remembered_when_the_mount_is_corrected(monkeypatch):
    nearby = having_seen(ROOM, room_with((30, 0.25), (10, 0.15)))
    monkeypatch.setattr(MountCheck, "see", lambda _check, _scan: True)
    nearby.see(room_with((30, 0.25), (10, 0)))
    assert has_obstacle_ahead(nearby)
