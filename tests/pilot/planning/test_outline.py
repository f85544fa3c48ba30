import numpy as np
import pytest

from mazebot.core.opening import Opening
from mazebot.pilot.planning.outline_search import find_outlines
from tests.helpers import boards, box, legs_at
from tests.pilot.scenes import ENTRANCE, THROUGH, room_round_through, way_through

PEN = boards([1 + 0.3j, -0.4 + 0.3j, -0.4 - 0.3j, 1 - 0.3j])
HALL_BEYOND = boards([1 + 0.3j, 1 + 2j, 5 + 2j, 5 - 2j, 1 - 2j, 1 - 0.3j])
WAY_OUT = way_through(0, 3)
WAY_THROUGH = way_through(0, 0.6 + 0.8j, 3.2 + 0.8j)


def outlines_of(walls, trail=WAY_OUT, entrance=None, two_sided=()):
    return find_outlines(walls.points(0.025), np.array(two_sided, complex), trail, entrance)


@pytest.mark.parametrize(
    ("walls", "is_beyond"),
    [(PEN, True), (PEN + HALL_BEYOND, False), (PEN + boards(box(-4, -4, 6, 4)), True)],
    ids=["open floor", "a hall of the maze", "a large room round it"],
)
def test_a_hall_is_within_the_outline_and_a_large_room_is_not(walls, is_beyond):
    [outline] = outlines_of(walls)
    assert outline.stands_free
    assert list(outline.distance_beyond(np.array([0.5, 3 + 0j])) > 0) == [False, is_beyond]


@pytest.mark.parametrize(
    ("floor", "entrance", "stands_free", "stands_in_room"),
    [
        (2.0, None, False, False),
        (2.0, ENTRANCE, True, True),
        (0.8, ENTRANCE, False, True),
        (0.4, ENTRANCE, False, False),
    ],
)
def test_near_walls_are_a_rooms_only_if_the_entrance_faces_them(
    floor, entrance, stands_free, stands_in_room
):
    outlines = outlines_of(THROUGH + room_round_through(floor), WAY_THROUGH, entrance)
    maze = outlines[-2]
    assert maze.gap == pytest.approx(floor, abs=0.1)
    assert (maze.stands_free, maze.stands_in_room) == (stands_free, stands_in_room)


def test_a_short_board_a_corridor_away_is_taken_for_the_mazes():
    outlines = outlines_of(PEN + boards([1.6 - 0.4j, 1.6 + 0.4j]))
    assert [one.stands_free for one in outlines] == [False, True]


def test_the_ends_of_a_row_of_walls_are_no_outer_wall():
    comb = boards([-0.5j, 5 - 0.5j], *([x - 0.5j, x + 0.8j] for x in np.arange(0, 5.1, 1.25)))
    outline = outlines_of(comb)[-1]
    along = np.linspace(0, 5, 50)
    assert (outline.is_outer_wall(along - 0.5j), outline.is_outer_wall(along + 0.8j)) == (
        True,
        False,
    )


def test_onlookers_are_no_walls():
    people = sum((legs_at(x + 2.1j) for x in (0.8, 1.6, 2.4)), legs_at(2.1j))
    outline = outlines_of(THROUGH + people, WAY_THROUGH, ENTRANCE)[-1]
    assert (outline.gap, len(outline.things) > 0) == (np.inf, True)


def test_one_straight_wall_has_never_held_the_robot():
    assert outlines_of(PEN)[0].has_held_robot
    assert not outlines_of(boards([-1 + 0.5j, 2 + 0.5j]))[0].has_held_robot


def test_the_hull_is_walled_at_an_opening_and_not_across_a_half_seen_hall():
    [maze] = outlines_of(THROUGH, WAY_THROUGH, ENTRANCE)[-1:]
    assert maze.is_walled_at(np.array([2.8 + 0.8j]))[0]
    [corner] = outlines_of(PEN + boards([1 + 0.3j, 1 + 5j, 6 + 5j]))
    assert not corner.is_walled_at(np.array([3.5 + 2.35j]))[0]


def test_half_a_maze_is_no_outline_where_the_other_half_closes_its_open_side():
    west = boards([0.4j, 3j, 4 + 3j], [1 - 0.4j, 1 + 0.8j])
    east = boards([-0.4j, -2j, 4 - 2j, 4 + 2.1j])
    askew = Opening(0.4j, 1 - 0.4j)  # it ends at an inner wall, and not at the other half
    walls = west + east + boards(box(-1, -3, 5, 4))
    maze = outlines_of(walls, way_through(-0.3, 0.5, 0.5 + 1.5j), askew)[0]
    assert maze.distance_beyond(3.5 - 1.5j) == 0
    assert maze.gap == pytest.approx(1, abs=0.1)


def test_a_rooms_wall_does_not_close_a_half_seen_maze():
    front = boards([0.4j, 2j, 1.5 + 2j], [-0.4j, -1.5j])
    room = boards([-1 + 2j, -1 - 2.5j, 1 - 2.5j])
    maze = outlines_of(front + room, way_through(-0.3, 0.5), Opening(0.4j, -0.4j))[0]
    assert maze.gap == pytest.approx(1, abs=0.15)


def test_walls_that_the_robot_has_driven_behind_are_not_the_rooms():
    walls = THROUGH + boards([-1.2 - 1.4j, -1.2 + 2.2j, 3.8 + 2.2j, 3.8 - 1.4j, 0.2 - 1.4j])
    behind = way_through(0, -0.6, -0.6 - 2j, 4.4 - 2j, 4.4 + 2.8j)
    assert outlines_of(walls, WAY_THROUGH, ENTRANCE)[0].stands_in_room
    assert not outlines_of(walls, behind, ENTRANCE)[0].stands_in_room


def test_a_board_that_was_seen_from_both_sides_is_not_the_rooms_but_an_onlooker_may_be():
    walls = THROUGH + room_round_through(1.4)
    board = np.linspace(0, 2, 21) + 2.6j
    feet = [x + 1.9j + step for x in np.arange(-0.2, 3, 0.7) for step in (0, 0.1, 0.1j, 0.1 + 0.1j)]
    assert not outlines_of(walls, WAY_THROUGH, ENTRANCE, board)[0].stands_in_room
    assert outlines_of(walls, WAY_THROUGH, ENTRANCE, feet)[0].stands_in_room


def test_a_short_board_with_two_faces_between_two_openings_is_the_mazes():
    corner = boards([1.9 - 0.9j, 2.8 - 0.9j, 2.8 - 0.7j])
    walls = boards([0.9 - 0.9j, -0.9j, 2j, 2.8 + 2j, 2.8 + 0.6j]) + corner
    unsure, sure = (outlines_of(walls, two_sided=seen)[0] for seen in ((), corner.points(0.05)))
    assert unsure.distance_beyond(2.4 - 0.5j) > 0
    assert sure.distance_beyond(2.4 - 0.5j) == 0


def test_a_neat_block_at_the_entrance_is_only_a_part_of_the_neat_maze_round_it():
    block = boards([0.3j, 0.9j], [-0.3j, 0.7 - 0.3j, 0.7 + 0.9j])
    rest = boards([1.5j, 1.5 + 1.5j, 1.5 - 0.9j, -0.9j])
    walls = block + rest + boards(box(-1, -2, 2.6, 2.6))
    maze = outlines_of(walls, way_through(-0.3, 0.35), Opening(0.3j, -0.3j))[0]
    assert maze.distance_beyond(1.1 + 1.2j) == 0
    assert maze.gap == pytest.approx(1, abs=0.1)


@pytest.mark.parametrize(
    ("thing", "seen", "is_the_mazes"),
    [
        ([-0.6 + 0.1j, -0.6 + 0.6j], [-0.6 + 0.2j], True),
        ([-0.6 + 0.1j, -0.6 + 0.6j], [], False),
        (box(-0.9, 0.2, -0.6, 0.6), [-0.6 + 0.2j], False),
    ],
    ids=["a board", "one side of a box", "someone who shifts about"],
)
def test_a_lone_short_thing_is_the_mazes_if_it_is_slim_with_two_faces(thing, seen, is_the_mazes):
    walls = boards([0.6j, 2 + 0.6j, 2 - 0.6j, 0 - 0.6j], thing)
    outline = outlines_of(walls, way_through(1, 1.5), two_sided=seen)[0]
    assert (outline.distance_beyond(-0.3 + 0.4j) == 0) == is_the_mazes


def test_an_entrance_in_a_shallow_bay_is_on_the_outline_and_a_doorway_behind_it_is_not():
    front = boards([2.5j, 0.6 + 0.3j], [0.45 - 0.3j, -2.5j])
    walls = front + boards([2.5j, 3 + 2.5j, 3 - 2.5j, -2.5j], [1.1 + 0.3j, 2 + 0.3j])
    outline = outlines_of(walls)[-1]
    assert outline.has_in_front(Opening(0.6 + 0.3j, 0.45 - 0.3j))
    assert not outline.has_in_front(Opening(1.1 + 0.3j, 0.45 - 0.3j))
