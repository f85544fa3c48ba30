import numpy as np
import pytest

from mazebot.pilot.planning.outline import MappedOutline
from tests.helpers import boards, box

PEN = boards([1 + 0.3j, -0.4 + 0.3j, -0.4 - 0.3j, 1 - 0.3j])
HALL_BEYOND = boards([1 + 0.3j, 1 + 2j, 5 + 2j, 5 - 2j, 1 - 2j, 1 - 0.3j])
WAY_OUT = np.arange(0, 3.1, 0.3) + 0j


def outline_of(walls, trail=WAY_OUT):
    return MappedOutline(walls.points(0.025), trail)


@pytest.mark.parametrize(
    ("walls", "is_outside"),
    [(PEN, True), (PEN + HALL_BEYOND, False), (PEN + boards(box(-4, -4, 6, 4)), True)],
    ids=["open floor", "a hall of the maze", "a room round it"],
)
def test_much_room_is_outside_only_beyond_the_mazes_own_walls(walls, is_outside):
    assert list(outline_of(walls).is_outside(np.array([0.5, 3 + 0j]))) == [False, is_outside]


def test_a_spot_near_the_start_is_not_outside_as_a_wall_may_still_be_unseen():
    outline = outline_of(PEN, WAY_OUT[2:])
    assert list(outline.is_outside(np.array([2.0, 2.4], complex))) == [False, True]


def test_one_straight_wall_has_never_held_the_robot():
    assert outline_of(PEN).has_held_robot
    assert not outline_of(boards([-1 + 0.5j, 2 + 0.5j])).has_held_robot


@pytest.mark.parametrize(("floor_round_it", "may_be_room"), [(1.5, True), (0.4, False)])
def test_an_outer_wall_may_be_a_room_if_it_stands_well_apart(floor_round_it, may_be_room):
    outer = box(
        -0.4 - floor_round_it, -0.3 - floor_round_it, 1 + floor_round_it, 0.3 + floor_round_it
    )
    assert outline_of(PEN + boards(outer), WAY_OUT[:4]).may_stand_in_room == may_be_room
