import numpy as np
import pytest

from mazebot.core.geometry import Pose, no_points
from mazebot.pilot.perception.felt_obstacles import FeltObstacles
from mazebot.robot.hazards import Hazard, HazardKind
from mazebot.robot.profiles import TURTLEBOT4
from tests.helpers import boards

BUMP = Hazard(5.0, HazardKind.BUMP, -0.3, 0.3)
EDGE = Hazard(5.0, HazardKind.EDGE, 0.0, 0.7)
SIDES = boards([-1 + 0.4j, 2 + 0.4j], [-1 - 0.4j, 2 - 0.4j]).points(0.02)


def felt(hazard, walls):
    obstacles = FeltObstacles()
    assert obstacles.feel(hazard, TURTLEBOT4, Pose(), walls)
    return obstacles


def test_a_bump_is_a_small_thing_beyond_the_touch_and_is_new_only_once():
    obstacles = felt(BUMP, SIDES)
    assert obstacles.points.real.max() == pytest.approx(0.171 + 0.15, abs=0.02)
    assert not obstacles.feel(BUMP, TURTLEBOT4, Pose(), SIDES)


def test_a_bump_at_a_mapped_wall_is_only_that_wall():
    wall = boards([0.18 - 1j, 0.18 + 1j]).points(0.02)
    assert felt(BUMP, wall).points.real.max() < 0.18


def test_an_edge_runs_from_wall_to_wall():
    points = felt(EDGE, SIDES).points
    assert (points.imag.min(), points.imag.max()) == pytest.approx((-0.39, 0.39), abs=0.02)
    assert np.ptp(points.real) < 0.15


@pytest.mark.parametrize(("lifted_at", "is_kept"), [(6.0, False), (7.0, True)])
def test_what_was_felt_just_before_a_lift_was_the_hand(lifted_at, is_kept):
    obstacles = felt(EDGE, SIDES)
    obstacles.feel(Hazard(lifted_at, HazardKind.LIFT), TURTLEBOT4, Pose(), no_points())
    assert bool(obstacles.things) == is_kept
