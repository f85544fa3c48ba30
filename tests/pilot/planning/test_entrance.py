import math

import numpy as np
import pytest

from mazebot.core.geometry import Pose, no_points
from mazebot.core.opening import Opening
from mazebot.pilot.planning.entrance import EntranceSearch, opening_passed
from mazebot.pilot.planning.outline_search import find_outlines
from tests.helpers import boards, box, legs_at
from tests.pilot.scenes import ENTRANCE, TEE, THROUGH, room_round_through, way_through


def entrances(walls, start, is_seen=lambda points: np.ones(len(points), bool), any_heading=False):
    search = EntranceSearch(walls.points(0.025), is_seen, start, least_width=0.24)
    return search.openings(any_heading=any_heading)


@pytest.mark.parametrize("floor", [0.8, 3])
@pytest.mark.parametrize(
    "start", [Pose(), Pose(0.4, 0.15, 0.4), Pose(-0.2), Pose(-0.7, -0.2, -0.4)], ids=str
)
def test_it_finds_the_opening_from_its_cell_or_from_in_front(start, floor):
    best = entrances(THROUGH + room_round_through(floor), start)[0]
    assert best == pytest.approx(ENTRANCE, abs=0.1)


def test_someone_who_stands_in_front_of_it_does_not_hide_it():
    assert entrances(THROUGH + legs_at(-0.7 + 0.5j), Pose())[0] == pytest.approx(ENTRANCE, abs=0.1)


@pytest.mark.parametrize(
    "start", [Pose(yaw=math.pi), Pose(2.2), Pose(-1.8)], ids=["facing out", "farther in", "far off"]
)
def test_no_other_start_is_at_the_entrance(start):
    assert not any(abs(one.middle - ENTRANCE.middle) < 0.3 for one in entrances(THROUGH, start))


def test_on_the_users_word_the_robot_may_face_any_way():
    found = entrances(THROUGH, Pose(yaw=math.pi), any_heading=True)
    assert any(one == pytest.approx(ENTRANCE, abs=0.1) for one in found)


def test_a_junction_of_narrow_corridors_is_no_entrance():
    assert not entrances(TEE, Pose(0.8, 0, math.pi))


def test_a_stretch_of_wall_that_it_has_not_seen_is_no_opening():
    walls = boards([0.5 + 0.4j, 0.5 + 2j], [0.5 - 0.4j, 0.5 - 2j])
    assert entrances(walls, Pose())
    assert not entrances(walls, Pose(), is_seen=lambda points: points.real < 0.4)


def test_the_gap_between_the_maze_and_a_box_is_no_opening():
    wall = boards([0.5 + 0.4j, 0.5 + 2j])
    walls = (wall + boards(box(0.35, -0.7, 0.65, -0.4))).points(0.025)
    search = EntranceSearch(walls, lambda points: np.ones(len(points), bool), Pose(), 0.24)
    assert search.ends_at_thing(search.openings(any_heading=False)[0])
    assert not search.ends_at_thing(Opening(0.5 + 2j, 0.5 + 0.4j))


@pytest.mark.parametrize(
    ("way", "is_found"),
    [
        ((-1, 0.7, -1), True),
        ((0.3, 0.8, -1), True),
        ((2.2, 2.2 + 0.8j, 0.6 + 0.8j, 0.5, -1), False),
    ],
    ids=["in and out", "out of its first cell", "from farther in"],
)
def test_its_own_way_shows_an_entrance_that_it_has_missed(way, is_found):
    outline = find_outlines(THROUGH.points(0.025), no_points(), way_through(*way), None)[-1]
    found = opening_passed(outline, Pose.at(way[0], 0))
    assert (found == pytest.approx(ENTRANCE, abs=0.25)) if is_found else found is None


def test_having_gone_in_by_the_exit_it_takes_the_opening_that_it_faced_for_the_entrance():
    way = way_through(-0.7, -0.7 + 1.7j, 3.3 + 1.7j, 3.3 + 0.8j, 0.6 + 0.8j, 0.4, -1)
    outline = find_outlines(THROUGH.points(0.025), no_points(), way, None)[-1]
    assert opening_passed(outline, Pose(-0.7)) == pytest.approx(ENTRANCE, abs=0.25)


def test_the_middle_of_a_hall_is_not_the_cell_of_the_exit_in_its_corner():
    hall = boards([2.2 - 2.2j, -2.2 - 2.2j, -2.2 + 2.2j, 2.2 + 2.2j, 2.2 - 1.2j])
    way = way_through(0.5, 1.3 - 1.3j, 3.2 - 2j)
    outline = find_outlines(hall.points(0.025), no_points(), way, None)[-1]
    assert opening_passed(outline, Pose(0.5, 0, 2.6)) is None


def test_an_entrance_may_lead_in_at_a_slant():
    walls = boards([0.4 + 0.25j, 0.4 + 2j], [0.4 - 2j, 0.4 - 0.22j, 0.9 + 0.1j])
    assert entrances(walls, Pose())[0] == pytest.approx(Opening(0.4 + 0.25j, 0.4 - 0.22j), abs=0.1)


def test_on_the_openings_line_the_gap_to_an_onlooker_behind_it_is_less_likely():
    walls = boards([0.05 + 0.45j, 3 + 0.45j], [0.05 - 0.45j, 3 - 0.45j]) + legs_at(-0.7 + 0.35j)
    found = entrances(walls, Pose(yaw=0.5), is_seen=lambda points: points.real > -0.7)
    assert found[0] == pytest.approx(Opening(0.05 + 0.45j, 0.05 - 0.45j), abs=0.1)
    assert any(one.left.real < -0.5 for one in found)


def test_two_bumps_on_a_solid_wall_are_no_opening():
    bumps = boards([-0.28 + 0.15j, -0.2 + 0.15j], [-0.28 - 0.15j, -0.2 - 0.15j])
    assert not entrances(boards([-0.28 + 1j, -0.28 - 1j]) + bumps, Pose())
