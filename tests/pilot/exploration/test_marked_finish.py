import numpy as np
import pytest

from mazebot.core.finish import Bounds
from mazebot.core.geometry import Pose, no_points
from mazebot.core.outcome import Cause, Outcome
from mazebot.maze.floor.walls import Walls
from mazebot.pilot.exploration.marked_finish import MarkedFinish
from mazebot.pilot.planning.prior_map import AlignedMap, PriorMap
from mazebot.pilot.slam.position_doubt import Doubt
from mazebot.robot.mission import LEFT_THE_BOUNDS, REACHED_THE_GOAL, Mission
from tests.helpers import boards, box
from tests.pilot.scenes import ANGLES, CELL_ROOM, CORRIDOR, HALL, MARGINS, costmap_at, look, mapped


def arrived(grid, mission, robot=0j, can_get_nearer=True):
    detector = MarkedFinish(grid, mission, MARGINS)
    return detector.arrived(costmap_at(grid, robot), robot, can_get_nearer)


@pytest.mark.parametrize(("half", "is_out"), [(1.15, False), (1.35, True)])
def test_it_is_out_where_no_wall_is_within_the_exit_clearance(half, is_out):
    room = mapped(boards(box(-half, -half, half, half)))
    assert bool(arrived(room, Mission(exit_clearance=1.2))) == is_out


def test_one_lone_return_nearby_may_be_a_chair_so_it_is_not_open_space():
    spot = 1.1 * np.exp(1j * ANGLES[10])
    leg = Walls(np.array([spot]), np.array([spot + 0.001]), 0.01)
    grid = mapped(HALL)
    assert arrived(grid, Mission(exit_clearance=1.2))
    look(grid, HALL + leg, 0j, scans=1)
    assert not arrived(grid, Mission(exit_clearance=1.2))


def unsure_by(metres):
    grid = mapped(HALL)
    grid.doubt = Doubt(1j * metres, metres)
    return grid


def test_only_a_claim_of_the_goal_needs_a_sure_position():
    assert arrived(unsure_by(0.12), Mission(0j)) == REACHED_THE_GOAL
    assert arrived(unsure_by(0.5), Mission(exit_clearance=1.2)).outcome is Outcome.SOLVED
    verdict = arrived(unsure_by(0.16), Mission(0j))
    assert (verdict.outcome, verdict.cause) == (Outcome.GAVE_UP, Cause.POSITION_UNSURE)


def test_beside_the_goal_it_must_be_surer():
    verdict = arrived(unsure_by(0.12), Mission(0.1 + 0j), can_get_nearer=False)
    assert verdict.cause is Cause.POSITION_UNSURE


def test_where_it_is_unsure_it_names_a_radius_that_would_do():
    assert "goal_radius of 0.35 m" in arrived(unsure_by(0.3), Mission(0j)).reason
    assert arrived(unsure_by(0.3), Mission(0j, goal_radius=0.35)) == REACHED_THE_GOAL


def test_on_a_prior_map_only_the_doubt_among_the_walls_at_hand_counts():
    grid = unsure_by(0.3)
    detector = MarkedFinish(grid, Mission(0j), MARGINS)
    detector.prior_map = AlignedMap(PriorMap(HALL.points(0.05), no_points()))
    assert detector.arrived(costmap_at(grid), 0j, can_get_nearer=True) == REACHED_THE_GOAL
    grid.local_doubt = grid.doubt
    assert detector.arrived(costmap_at(grid), 0j, can_get_nearer=True) != REACHED_THE_GOAL


@pytest.mark.parametrize(("miss", "is_there"), [(0.45, True), (0.55, False)])
def test_of_a_large_radius_it_leaves_half_for_its_own_error(miss, is_there):
    mission = Mission(miss + 0j, goal_radius=1)
    assert bool(arrived(mapped(CELL_ROOM), mission, can_get_nearer=False)) == is_there


def test_it_goes_past_the_bounds_by_as_much_as_it_is_unsure():
    grid = unsure_by(0.6)
    mission = Mission(bounds=Bounds(-9, -9, 1, 9))
    assert [arrived(grid, mission, x + 0j) for x in (1.5, 1.7)] == [None, LEFT_THE_BOUNDS]
    assert MarkedFinish(grid, mission, MARGINS).route_to_finish(Pose())[-1].real > 1.7


def test_floor_that_it_has_not_seen_is_not_open_space():
    assert not arrived(mapped(CELL_ROOM), Mission(exit_clearance=1.2), robot=2.5 + 0j)


def test_it_settles_for_being_near_a_goal_only_when_it_can_get_no_nearer():
    grid = mapped(CELL_ROOM)
    mission = Mission(0.1 + 0j)
    assert not arrived(grid, mission)
    assert arrived(grid, mission, can_get_nearer=False) == REACHED_THE_GOAL


def test_it_goes_well_past_the_bounds():
    grid = mapped(HALL)
    mission = Mission(bounds=Bounds(-1, -1, 1, 1))
    assert [arrived(grid, mission, x + 0j) for x in (1.03, 1.1)] == [None, LEFT_THE_BOUNDS]


def test_it_finds_a_route_to_open_space_once_that_is_in_view():
    inside, at_the_door = (mapped(CORRIDOR + HALL, *spots) for spots in ([0], [0, 1.3]))
    mission = Mission(exit_clearance=1.2)
    assert MarkedFinish(inside, mission, MARGINS).route_to_finish(Pose()) is None
    assert MarkedFinish(at_the_door, mission, MARGINS).route_to_finish(Pose(1.3))[-1].real > 2.2
