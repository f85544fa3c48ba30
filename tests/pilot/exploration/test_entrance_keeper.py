"""Which opening the robot takes for the entrance, and when it must go in by it."""

import pytest

from mazebot.core.geometry import Pose
from mazebot.core.opening import Opening
from mazebot.maze.floor.walls import Walls
from mazebot.pilot.exploration.entrance_keeper import EntranceKeeper
from mazebot.pilot.exploration.outside_finish import OutsideFinish
from mazebot.pilot.slam.occupancy_grid import OccupancyGrid
from mazebot.robot.events import EventLog
from mazebot.robot.mission import Mission
from tests.helpers import boards, box
from tests.pilot.scenes import (
    ENTRANCE,
    MARGINS,
    THROUGH,
    look,
    mapped,
    room_round_through,
    way_through,
)


def keeper_after(walls, way):
    """Go that way. Returns the keeper, and whether it last sent the robot in."""
    grid = OccupancyGrid()
    keeper = EntranceKeeper(grid, OutsideFinish(grid, Mission(), MARGINS), MARGINS, EventLog())
    for spot in way:
        look(grid, walls, spot)
        keeper.review(spot)
        must_go_in = keeper.keep(spot)
    return keeper, must_go_in


def test_a_wide_entrance_is_not_mistaken_for_the_gap_from_its_jamb_to_an_inner_wall():
    front = boards([0.7 + 0.65j, 0.7 + 2.5j], [0.7 - 0.65j, 0.7 - 2.5j])
    inner = boards([1.5 + 0.7j, 1.5 - 0.4j])
    room = boards(box(-0.6, -4, 5, 4))  # as far from the opening as that is wide
    keeper, _ = keeper_after(front + inner + room, [0j, 0.2 + 0.3j, 0.2 - 0.3j])
    assert keeper.opening == pytest.approx(Opening(0.7 + 0.65j, 0.7 - 0.65j), abs=0.15)


def test_beside_the_maze_it_drops_an_entrance_between_two_boxes_for_the_true_one():
    boxes = boards(box(-1.3, 0.3, -1, 0.6), box(-1.3, -0.6, -1, -0.3))
    walls = THROUGH + boxes + boards(box(-2.2, -1.4, 3.8, 2.2))
    grid = mapped(walls, *way_through(0, 0.6 + 0.8j, 3.3 + 0.8j, 3.3 + 1.7j, 0.5 + 1.7j))
    keeper = EntranceKeeper(grid, OutsideFinish(grid, Mission(), MARGINS), MARGINS, EventLog())
    grid.entrance = Opening(-1.15 + 0.3j, -1.15 - 0.3j)
    keeper.review(0.5 + 2.1j)
    assert keeper.opening == pytest.approx(ENTRANCE, abs=0.15)


OUT_AND_ROUND = (0, 0.7, -0.7, -0.7 + 1.7j, 3.3 + 1.7j, 3.3 + 0.8j, 0.6 + 0.8j)


@pytest.mark.parametrize(("end", "must_go_in"), [(0.6 + 0.4j, True), (0.1, False)])
def test_having_left_by_the_entrance_it_may_come_back_to_it_through_the_exit(end, must_go_in):
    keeper, is_sent_in = keeper_after(THROUGH, [*way_through(*OUT_AND_ROUND, end), end])
    assert keeper.opening == pytest.approx(ENTRANCE, abs=0.15)
    assert is_sent_in == must_go_in


def test_once_it_is_back_inside_it_is_not_sent_in_again_as_it_drives_off():
    there = [0.35, 0.2, 0.1, 0.2, 0.35, 0.7]  # too near to each other for all to be on the trail
    _, is_sent_in = keeper_after(THROUGH, [*way_through(*OUT_AND_ROUND, 0.7), *there])
    assert not is_sent_in


@pytest.mark.parametrize("is_wrong", [True, False])
def test_before_a_verdict_it_drops_a_guess_that_makes_a_part_of_the_maze_the_whole(is_wrong):
    strip = boards([0.3 - 0.5j, 0.3 - 4j, 1.3 - 4j, 1.3 + 0.5j])
    rest = boards([0.3 + 0.5j, 0.3 + 1.5j, 5 + 1.5j, 5 - 5j])
    grid = mapped(strip + rest, *way_through(0, 0.8, 0.8 - 3j))
    finish = OutsideFinish(grid, Mission(), MARGINS)
    keeper = EntranceKeeper(grid, finish, MARGINS, EventLog())
    true = Opening(0.3 + 0.5j, 0.3 - 0.5j)
    grid.entrance = Opening(1.3 + 0.5j, 0.3 - 0.5j) if is_wrong else true
    assert keeper.has_mistaken_entrance(finish.outlines()[0]) == is_wrong
    assert keeper.opening == pytest.approx(true, abs=0.15)


def test_a_missed_entrance_is_found_though_the_rooms_wall_is_nearest_to_the_start():
    start = -0.9
    walls = THROUGH + room_round_through(1.1)
    walls = Walls(walls.starts - start, walls.ends - start)
    way = way_through(start, 0.6, 0.6 + 0.8j, 3.3 + 0.8j, 3.3 + 1.7j, 0.5 + 1.7j) - start
    grid = mapped(walls, *way)
    keeper = EntranceKeeper(grid, OutsideFinish(grid, Mission(), MARGINS), MARGINS, EventLog())
    keeper.review(way[-1] + 1.2j / 3)
    assert keeper.opening == pytest.approx(ENTRANCE.to_world(Pose(-start)), abs=0.15)


def test_an_entrance_that_it_twice_cannot_pass_is_dropped_for_good():
    keeper, _ = keeper_after(THROUGH, [0j, 0.2])
    keeper.note_barred()
    assert keeper.opening == pytest.approx(ENTRANCE, abs=0.15)
    keeper.note_barred()
    keeper.review(0.2)
    assert keeper.opening != pytest.approx(ENTRANCE, abs=0.15)


def test_before_a_verdict_it_drops_a_guess_that_it_never_passed_for_the_plain_entrance():
    grid = mapped(THROUGH, *way_through(0, 0.6 + 0.8j, 3.5 + 0.8j))
    finish = OutsideFinish(grid, Mission(), MARGINS)
    keeper = EntranceKeeper(grid, finish, MARGINS, EventLog())
    grid.entrance = Opening(1.3 - 0.4j, -0.2 - 0.4j)
    assert not keeper.has_mistaken_entrance(finish.outlines()[-1])
    assert keeper.opening == pytest.approx(ENTRANCE, abs=0.15)
