import numpy as np
import pytest

from mazebot.core.finish import Bounds
from mazebot.core.outcome import Cause, Outcome
from mazebot.maze.floor.walls import Walls
from mazebot.pilot.exploration.finish_detector import FinishDetector, if_sure
from mazebot.robot.mission import LEFT_THE_BOUNDS, LEFT_THE_OUTLINE, REACHED_THE_GOAL, Mission
from tests.helpers import boards, box
from tests.pilot.scenes import ANGLES, CELL_ROOM, CORRIDOR, HALL, MARGINS, costmap_at, look, mapped


def arrived(grid, mission, robot=0j, can_get_nearer=True):
    detector = FinishDetector(grid, mission, MARGINS)
    return detector.arrived(costmap_at(grid, robot), robot, can_get_nearer)


@pytest.mark.parametrize(("half", "is_out"), [(1.15, False), (1.35, True)])
def test_it_is_out_where_no_wall_is_within_the_exit_clearance(half, is_out):
    room = mapped(boards(box(-half, -half, half, half)))
    assert bool(arrived(room, Mission(exit_clearance=1.2))) == is_out
    assert not arrived(room, Mission())


def test_on_open_floor_it_gives_up_once_it_has_looked_round():
    grid = mapped(boards([2 - 1j, 2 + 1j]))
    assert arrived(grid, Mission()) is None
    grid.trail += [0j] * 30
    verdict = arrived(grid, Mission())
    assert (verdict.outcome, verdict.cause) == (Outcome.GAVE_UP, Cause.NEVER_INSIDE)


def test_out_of_a_pen_it_is_outside():
    grid = mapped(CORRIDOR, *np.arange(0, 2.6, 0.35))
    verdict = arrived(grid, Mission(), robot=2.45 + 0j)
    assert (verdict.outcome, verdict.cause) == (Outcome.SOLVED, Cause.OUTSIDE)


def test_out_of_a_pen_and_into_a_hall_of_the_maze_it_is_not_outside():
    hall = boards([1 + 0.25j, 1 + 2j, 4.5 + 2j, 4.5 - 2j, 1 - 2j, 1 - 0.25j])
    grid = mapped(CORRIDOR + hall, *np.arange(0, 2.6, 0.35))
    assert arrived(grid, Mission(exit_clearance=1.2), robot=2.45 + 0j)
    assert arrived(grid, Mission(), robot=2.45 + 0j) is None


def test_one_lone_return_nearby_may_be_a_chair_so_it_is_not_open_space():
    spot = 1.1 * np.exp(1j * ANGLES[10])
    leg = Walls(np.array([spot]), np.array([spot + 0.001]), 0.01)
    grid = mapped(HALL)
    assert arrived(grid, Mission(exit_clearance=1.2))
    look(grid, HALL + leg, 0j, scans=1)
    assert not arrived(grid, Mission(exit_clearance=1.2))


def test_only_a_claim_of_the_goal_needs_a_sure_position():
    assert if_sure(REACHED_THE_GOAL, doubt=0.1) == REACHED_THE_GOAL
    assert if_sure(LEFT_THE_OUTLINE, doubt=0.5) == LEFT_THE_OUTLINE
    verdict = if_sure(REACHED_THE_GOAL._replace(reason="in other words"), doubt=0.12)
    assert (verdict.outcome, verdict.cause) == (Outcome.GAVE_UP, Cause.POSITION_UNSURE)


def test_floor_that_it_has_not_seen_is_not_open_space():
    assert not arrived(mapped(CELL_ROOM), Mission(), robot=2.5 + 0j)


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
    assert FinishDetector(inside, mission, MARGINS).route_to_finish(0j) is None
    assert FinishDetector(at_the_door, mission, MARGINS).route_to_finish(1.3 + 0j)[-1].real > 2.2


def test_only_a_closed_map_rules_out_a_way_out():
    for walls, may_have_one in ((CELL_ROOM, False), (CORRIDOR, True)):
        assert (
            FinishDetector(mapped(walls), Mission(), MARGINS).may_have_way_out(0j) == may_have_one
        )


@pytest.mark.parametrize(("is_glossy_hall", "verdict"), [(False, LEFT_THE_OUTLINE), (True, None)])
def test_a_wide_maze_is_left_only_if_a_second_view_agrees(is_glossy_hall, verdict):
    corridor = boards([3 + 1.2j, -1 + 1.2j, -1 - 1.2j, 3 - 1.2j])
    grid = mapped(corridor, *np.arange(0, 4.6, 0.35))
    first = 4.5 + 0j
    second = 4.5 + 2.1j
    detector = FinishDetector(grid, Mission(), MARGINS)
    assert not detector.arrived(costmap_at(grid, first), first, True)
    assert abs(detector.route_to_finish(first)[-1] - first) > 2
    hall = boards([3 - 1.2j, 6.5 - 1.2j, 6.5 + 4j, 3 + 4j, 3 + 1.2j])
    look(grid, corridor + hall if is_glossy_hall else corridor, second)
    assert detector.arrived(costmap_at(grid, second), second, True) == verdict
