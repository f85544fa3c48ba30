import math
from dataclasses import replace

import numpy as np
import pytest

from mazebot.core.geometry import Pose
from mazebot.pilot.config import DEFAULT_CONFIG
from mazebot.pilot.perception.scan_filter import ScanFilter
from mazebot.robot.profiles import BURGER
from tests.helpers import boards, box
from tests.pilot.scenes import CELL_ROOM, scan_of

WALL_BEHIND = boards([-9j, 9j])


class Lidar:
    """A filter that is given five scans a second."""

    def __init__(self):
        self.filter = ScanFilter(BURGER, DEFAULT_CONFIG)
        self.stamp = 0.0

    def is_usable(self, walls, x=0.0, change=lambda ranges: ranges, seconds=0.2):
        self.stamp += seconds
        scan = scan_of(walls, Pose(x), self.stamp)
        return self.filter.filter(replace(scan, ranges=change(scan.ranges)), Pose(x)) is not None

    def leaves_a_wall(self, reach):
        return all(
            self.is_usable(WALL_BEHIND, x, lambda ranges: np.where(ranges < reach, ranges, 0))
            for x in np.arange(reach - 0.61, reach + 1, 0.06)
        )


def nothing(ranges):
    return np.full(len(ranges), math.inf)


@pytest.mark.parametrize("reach", [1.0, 1.5, 3.5])
def test_a_wall_that_goes_out_of_range_leaves_open_floor(reach):
    assert Lidar().leaves_a_wall(reach)


@pytest.mark.parametrize("half_side", [0.3, 1.5, 3])
def test_walls_that_vanish_at_once_mean_a_blind_lidar(half_side):
    room = boards(box(-half_side, -half_side, half_side, half_side))
    lidar = Lidar()
    assert lidar.is_usable(room)
    assert not any(lidar.is_usable(room, change=nothing) for _ in range(30))


def test_a_tilted_lidar_may_lose_a_whole_wall_at_once_by_looking_over_it():
    lidar = Lidar()
    assert lidar.is_usable(WALL_BEHIND, 1.3)
    assert lidar.is_usable(WALL_BEHIND, 1.35, nothing)


def test_a_cover_that_slides_over_it_makes_it_blind():
    lidar = Lidar()
    for beams in (360, 200, 15):
        assert lidar.is_usable(
            CELL_ROOM, change=lambda ranges, beams=beams: ranges * (np.arange(360) < beams)
        )
    assert not lidar.is_usable(CELL_ROOM, change=nothing)


def test_a_lidar_that_dies_on_open_floor_is_found_out_before_the_last_wall():
    lidar = Lidar()
    assert lidar.leaves_a_wall(3.5)
    assert lidar.is_usable(WALL_BEHIND, 4, nothing)
    assert not lidar.is_usable(WALL_BEHIND, 0.7, nothing)


@pytest.mark.parametrize(
    "fault",
    [
        {"change": lambda ranges: np.full(360, -math.inf)},
        {"change": lambda ranges: np.full(360, 0.03)},
        {"change": lambda ranges: ranges[:0]},
        {"change": nothing, "seconds": 0},
    ],
    ids=["too near", "below its least range", "no beams", "frozen"],
)
def test_some_scans_are_blind_even_on_open_floor(fault):
    lidar = Lidar()
    assert lidar.leaves_a_wall(3.5)
    assert not lidar.is_usable(WALL_BEHIND, 4.5, **fault)
    assert lidar.is_usable(WALL_BEHIND, 4.5, nothing)
