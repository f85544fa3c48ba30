import numpy as np
import pytest

from mazebot.algorithms.registry import algorithm_named
from mazebot.core.finish import Bounds
from mazebot.core.geometry import Pose, no_points
from mazebot.pilot.planning.global_planner import plan_global_path
from mazebot.pilot.planning.prior_map import SPACING, AlignedMap, PriorMap
from mazebot.pilot.slam.occupancy_grid import OccupancyGrid
from mazebot.robot.mission import Mission
from tests.pilot.scenes import CORRIDOR, MARGINS, TEE


def planned(walls, mission, planner="dijkstra", fence=None):
    fence = no_points() if fence is None else fence
    points = walls.points(SPACING)
    path = plan_global_path(
        algorithm_named(planner), mission, points, OccupancyGrid(), 0j, MARGINS, fence
    )
    return path, np.abs(path[:, None] - points).min(axis=1)


@pytest.mark.parametrize("planner", ["wave", "dijkstra", "a-star", "dead-end-fill"])
def test_each_planner_takes_the_short_way_to_a_goal_clear_of_the_walls(planner):
    path, clearances = planned(TEE, Mission(1.25 + 1.2j), planner)
    assert path[[0, -1]] == pytest.approx([0, 1.25 + 1.2j], abs=0.03)
    assert np.abs(np.diff(path)).sum() < 2.3
    assert clearances.min() > MARGINS.squeeze


def test_with_no_finish_it_ends_in_open_space():
    _, clearances = planned(CORRIDOR, Mission(exit_clearance=1.0))
    assert 1.0 < clearances[-1] < 1.4


def test_with_bounds_it_ends_outside_them():
    bounds = Bounds(-2, -2, 1.5, 2)
    path, _ = planned(CORRIDOR, Mission(bounds=bounds))
    assert bounds.distance_outside(path[-1]) > 0.1


def test_it_gives_no_path_out_of_a_closed_maze_or_over_a_fence():
    assert not len(planned(TEE, Mission())[0])
    assert not len(planned(CORRIDOR, Mission(), fence=0.8 + np.linspace(-0.25j, 0.25j, 30))[0])


def test_a_prior_map_is_aligned_with_the_walls_that_are_seen():
    walls = TEE.points(SPACING)
    askew = Pose(0.05, -0.04, 0.08)
    aligned = AlignedMap(PriorMap(walls, no_points()))
    for _ in range(5):
        aligned.align(askew.to_world(walls))
    assert np.abs(aligned.walls - askew.to_world(walls)).max() < 0.025
    assert list(aligned.lacks(np.array([0.5, askew.to_world(walls[9])]))) == [0.5]
