import numpy as np
import pytest

from mazebot.pilot.planning.costmap import Margins
from mazebot.robot.profiles import ROBOTS
from tests.helpers import boards, box
from tests.pilot.scenes import CELL_ROOM, MARGINS, TEE, costmap_at, mapped


@pytest.mark.parametrize("robot", ROBOTS.values(), ids=ROBOTS)
def test_a_robot_fits_where_it_squeezes_and_turns_in_a_passage(robot):
    margins = Margins.of(robot)
    assert robot.half_width < margins.squeeze < margins.passage < margins.comfort
    assert margins.passage > robot.swept_radius
    assert np.subtract(Margins.of(robot, extra=0.05), margins) == pytest.approx(0.05)


def test_clearance_is_the_distance_to_the_nearest_wall():
    clearances = costmap_at(mapped(CELL_ROOM)).clearance_at(np.array([0, 0.2, 0.1 - 0.4j]))
    assert clearances == pytest.approx([0.49, 0.29, 0.09], abs=0.02)


def test_cost_falls_with_clearance_until_it_is_comfortable():
    costs = MARGINS.cost_at(np.array([*MARGINS, 2.0]))
    assert costs[0] > costs[1] > costs[2] == costs[3] == 1


@pytest.mark.parametrize(("width", "is_passable"), [(0.25, False), (0.4, True)])
def test_a_gap_is_passable_if_the_robot_could_turn_in_it(width, is_passable):
    posts = [0.5 + 0.5j * width, 0.5 + 1j], [0.5 - 0.5j * width, 0.5 - 1j]
    costmap = costmap_at(mapped(boards(box(-1, -1, 2, 1), *posts)))
    assert costmap.passable[costmap.window.index(0.5)] == is_passable


def test_floor_beside_the_unseen_is_not_settled():
    costmap = costmap_at(mapped(TEE), 1.0)
    settled = [costmap.settled[costmap.window.index(point)] for point in (0.5, 1.25 + 0.3j)]
    assert settled == [True, False]


def test_the_cheapest_path_goes_round_a_corner_in_the_middle_of_the_corridor():
    costmap = costmap_at(mapped(TEE, 0, 1.25), 0.7, radius=1.5)
    path = costmap.paths_from(0j).towards(1.25 + 1j)
    assert path[[0, -1]] == pytest.approx([0, 1.25 + 1j])
    assert costmap.clearance_at(path).min() > 0.2
    assert not costmap.in_sight(0j, 1.25 + 1j)


def test_a_path_ends_as_near_as_it_can_to_floor_that_is_unseen():
    path = costmap_at(mapped(CELL_ROOM)).paths_from(0j).towards(0.8)
    assert 0.3 < path[-1].real < 0.5 - MARGINS.squeeze + 0.03


def test_shortening_cuts_the_corner_and_keeps_its_clearance():
    costmap = costmap_at(mapped(TEE, 0, 1.25), 0.7, radius=1.5)
    path = costmap.paths_from(0j).towards(1.25 + 1j)
    shortened = costmap.shortened(path, costmap.seen)
    assert np.abs(np.diff(shortened)).sum() < np.abs(np.diff(path)).sum() - 0.05
    assert costmap.clearance_at(shortened).min() > MARGINS.cornering - 0.01


def test_obstacles_are_added_to_a_copy():
    costmap = costmap_at(mapped(CELL_ROOM))
    point = np.array([0.1j])
    assert costmap.with_obstacles(point).clearance_at(point) < 0.03 < costmap.clearance_at(point)
