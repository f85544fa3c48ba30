"""The proof of the outside, with a robot that is carried along the routes that it asks for."""

import numpy as np
import pytest

from mazebot.core.geometry import Pose
from mazebot.core.opening import Opening
from mazebot.core.outcome import Cause
from mazebot.pilot.exploration.outside_finish import OutsideFinish
from mazebot.pilot.slam.occupancy_grid import OccupancyGrid
from mazebot.robot.mission import LEFT_THE_OUTLINE, Mission
from tests.helpers import boards, box
from tests.pilot.scenes import (
    CELL_ROOM,
    CORRIDOR,
    ENTRANCE,
    MARGINS,
    THROUGH,
    costmap_at,
    look,
    mapped,
    room_round_through,
    way_through,
)

TO_THE_EXIT = way_through(0, 0.6 + 0.8j, 3.2 + 0.8j)
ROUND_IT = way_through(3.2 + 0.8j, 3.2 + 1.6j, 0.5 + 1.6j)


def front_wall(half):
    return boards([1 + 0.25j, 1 + half * 1j], [1 - 0.25j, 1 - half * 1j])


def hall(half):
    return front_wall(half) + boards(np.array([1j, 2 + 1j, 2 - 1j, -1j]) * half + 1)


def led_out(walls, way, sight=8.0, entrance=None, is_vouched_for=None):
    """Go that way, and then where the detector asks. Returns its verdict, and the later track."""
    grid = OccupancyGrid()
    grid.entrance = entrance
    for spot in way:
        look(grid, walls, spot, dark_beyond=sight)
    finish = OutsideFinish(grid, Mission(entrance=is_vouched_for), MARGINS)
    return led_on(finish, grid, walls, way[-1], sight)


def led_on(finish, grid, walls, start, sight=8.0):
    track = [start]
    for _ in range(120):
        robot = track[-1]
        route = finish.route_to_finish(Pose.at(robot, 0))
        verdict = finish.arrived(costmap_at(grid, robot), robot, can_get_nearer=True)
        if verdict or route is None:
            return verdict, np.array(track)
        track.append(complex(route[min(6, len(route) - 1)]))
        look(grid, walls, track[-1], dark_beyond=sight)
    raise AssertionError("the proof never ends")


def test_out_of_a_pen_it_is_outside_once_it_is_well_clear():
    verdict, track = led_out(CORRIDOR, way_through(0, 1.2))
    assert verdict == LEFT_THE_OUTLINE
    assert CORRIDOR.clearance(track[-1]) > 1.1


def test_with_a_short_sight_it_goes_to_see_both_ends_of_a_long_side():
    verdict, track = led_out(CORRIDOR + front_wall(4), way_through(0, 1.2), sight=2)
    assert verdict == LEFT_THE_OUTLINE
    assert min(track.imag.max(), -track.imag.min()) > 2.5


@pytest.mark.parametrize(("half", "sight"), [(2, 8.0), (4.5, 3.5), (2.3, 1.5)])
def test_a_hall_is_not_the_outside_however_little_of_it_is_in_sight(half, sight):
    assert led_out(CORRIDOR + hall(half), way_through(0, 1.2), sight)[0] is None


def test_on_open_floor_it_gives_up_once_it_has_seen_that_the_wall_ends():
    verdict, _ = led_out(boards([2 - 1j, 2 + 1j]), way_through(0, 0.4))
    assert verdict.cause is Cause.NEVER_INSIDE


def test_with_no_wall_in_sight_it_drives_straight_on():
    route = OutsideFinish(OccupancyGrid(), Mission(), MARGINS).route_to_finish(Pose(yaw=np.pi / 2))
    assert route[-1] == pytest.approx(2j)


def test_from_the_entrance_a_room_with_more_floor_than_a_corridor_needs_no_lap():
    walls = THROUGH + room_round_through(2)
    assert led_out(walls, TO_THE_EXIT)[0] is None
    verdict, track = led_out(walls, TO_THE_EXIT, entrance=ENTRANCE)
    assert (verdict, track.real.min() > 2) == (LEFT_THE_OUTLINE, True)


def test_a_tight_room_is_the_outside_after_a_lap():
    way = np.append(TO_THE_EXIT, ROUND_IT)
    verdict, track = led_out(THROUGH + room_round_through(0.8), way, entrance=ENTRANCE)
    assert (verdict, track.imag.min() < -0.1) == (LEFT_THE_OUTLINE, True)


def test_a_tight_way_round_with_a_door_may_be_a_corridor_unless_the_user_says_otherwise():
    ring = boards([1 - 1.2j, -1 - 1.2j, -1 + 2j, 3.6 + 2j, 3.6 - 1.2j, 1.8 - 1.2j])
    walls = THROUGH + ring + boards(box(-1.8, -2, 4.4, 2.8))
    way = np.concatenate([TO_THE_EXIT, ROUND_IT, way_through(-0.6 + 1.6j, -0.6 - 0.8j, 2 - 0.8j)])
    assert led_out(walls, way, entrance=ENTRANCE)[0] is None
    assert led_out(walls, way, entrance=ENTRANCE, is_vouched_for=True)[0] == LEFT_THE_OUTLINE


@pytest.mark.parametrize(
    ("room", "sight"),
    [
        (box(-1, -1.2, 3.6, 3.9), 1.5),
        (box(-2.6, -2.8, 3.6, 2), 8.0),
    ],
    ids=["a dark far side", "a far corner"],
)
def test_the_far_parts_of_a_tight_room_are_no_doors(room, sight):
    way = np.append(TO_THE_EXIT, ROUND_IT)
    assert led_out(THROUGH + boards(room), way, sight, ENTRANCE)[0] == LEFT_THE_OUTLINE


def test_it_looks_for_the_ends_of_a_side_from_well_off_the_wall():
    verdict, track = led_out(CORRIDOR + front_wall(4), way_through(0, 1.2), sight=3.5)
    assert verdict == LEFT_THE_OUTLINE
    assert track[np.abs(track.imag) > 1.2].real.min() > 1.75
    assert np.abs(track.imag).max() < 3


def test_having_gone_in_again_it_needs_no_second_lap():
    walls = THROUGH + room_round_through(0.8)
    grid = mapped(walls, *TO_THE_EXIT, *ROUND_IT)
    grid.entrance = ENTRANCE
    finish = OutsideFinish(grid, Mission(), MARGINS)
    _, first = led_on(finish, grid, walls, ROUND_IT[-1])
    finish.begin_again()
    for spot in (*TO_THE_EXIT, *ROUND_IT):
        look(grid, walls, spot)
    verdict, second = led_on(finish, grid, walls, ROUND_IT[-1])
    assert (verdict, len(second) < 3, len(first) > 10) == (LEFT_THE_OUTLINE, True, True)


def test_without_shortcuts_the_outside_in_view_is_not_driven_to():
    finish = OutsideFinish(mapped(CORRIDOR, *way_through(0, 0.9)), Mission(), MARGINS)
    assert finish.route_to_finish(Pose(0.9), with_shortcuts=False) is None
    assert finish.route_to_finish(Pose(0.9)) is not None


@pytest.mark.parametrize(("walls", "may_lead_out"), [(CELL_ROOM, False), (CORRIDOR, True)])
def test_only_a_closed_map_rules_out_a_way_out(walls, may_lead_out):
    finish = OutsideFinish(mapped(walls), Mission(), MARGINS)
    assert finish.ways_out(0j).may_lead_out == may_lead_out


def test_it_does_not_stop_between_boards_that_are_too_short_to_pass_for_walls():
    glimpsed = boards([2.1 + 0.3j, 2.6 + 0.3j], [2.1 - 0.3j, 2.6 - 0.3j])
    verdict, track = led_out(CORRIDOR + glimpsed, way_through(0, 2.4))
    assert verdict == LEFT_THE_OUTLINE
    assert glimpsed.clearance(track[-1]) > 0.45


def test_a_false_entrance_that_ends_at_the_rooms_wall_does_not_hide_the_room():
    grid = mapped(THROUGH + room_round_through(1.5), *TO_THE_EXIT, *ROUND_IT, -0.9 + 0.5j, 1 - 1j)
    grid.entrance = Opening(-1.7 + 1.2j, -0.2 + 1.2j)
    assert OutsideFinish(grid, Mission(), MARGINS).may_stand_in_room


def test_a_start_with_its_back_to_the_rooms_wall_does_not_hide_the_room():
    walls = THROUGH + boards(box(-1.3, -2.4, 4.8, 3.2))
    grid = mapped(walls, -0.9, *TO_THE_EXIT, *ROUND_IT, -0.9 + 0.5j, 1 - 1j)
    grid.start = Pose(-0.9)
    grid.trail[0] = grid.start.position
    assert OutsideFinish(grid, Mission(), MARGINS).may_stand_in_room
