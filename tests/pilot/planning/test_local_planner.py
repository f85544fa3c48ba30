import numpy as np
import pytest

from mazebot.pilot.planning.local_planner import plan_local_path, rest_of
from tests.helpers import boards, box
from tests.pilot.scenes import MARGINS, costmap_at, mapped

ROOM = boards(box(-1, -1, 1.5, 1))
LINE = np.linspace(-0.2, 0.7, 19) + 0j


def test_it_leads_from_the_robot_to_the_waypoint_round_a_wall():
    costmap = costmap_at(mapped(ROOM + boards([0.35 - 1j, 0.35 + 0.1j]), 0, 0.4 + 0.6j, 0.8))
    path = plan_local_path(costmap, 0j, 0.7 + 0j, None)
    assert path[[0, -1]] == pytest.approx([0, 0.7])
    assert costmap.clearance_at(path).min() > MARGINS.passage


def test_it_keeps_to_a_line_that_is_clear():
    path = plan_local_path(costmap_at(mapped(ROOM)), 0.02j, 0.7 + 0.3j, LINE)
    assert path[1:] == pytest.approx(LINE[5:])


def test_it_leaves_a_line_that_is_blocked():
    costmap = costmap_at(mapped(ROOM)).with_obstacles(np.array([0.35 + 0j]))
    path = plan_local_path(costmap, 0j, 0.7 + 0j, LINE)
    assert np.abs(path - 0.35).min() > MARGINS.passage


def test_the_rest_of_a_path_always_has_its_end():
    assert rest_of(LINE, 0.9 + 0j) == pytest.approx([0.9, 0.7])
