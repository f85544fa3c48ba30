import math

import pytest

from mazebot.core.geometry import Pose, no_points
from mazebot.core.outcome import Cause, Outcome
from mazebot.pilot.slam.global_match import KnownFloor
from mazebot.pilot.slam.occupancy_grid import OccupancyGrid
from mazebot.pilot.slam.relocaliser import BY_MOUSE, PoseGuess, Relocaliser
from tests.helpers import boards, box
from tests.pilot.scenes import look

OBLONG = box(-1, -0.6, 1, 0.6)  # a half turn maps it onto itself
L_SHAPE = [-1 - 0.6j, 1.4 - 0.6j, 1.4 + 0.2j, 0.4 + 0.2j, 0.4 + 1j, -1 + 1j, -1 - 0.6j]
PUT_DOWN = Pose(-0.3, -0.2, 2.0)


def searched(known, true, hint=None):
    """Search once, for a robot at `PUT_DOWN` in the true room. Gives the search and its answer."""
    walls = boards([PUT_DOWN.to_local(corner) for corner in true])
    grid = look(OccupancyGrid(), walls, 0j)
    floor = KnownFloor(boards(known).points(0.02), no_points())
    search = Relocaliser(floor, hint, may_revise=True)
    while not search.has_searched:
        move = search.update(grid, Pose())
    return search, move


def test_it_finds_the_only_pose_that_fits():
    search, move = searched(L_SHAPE, L_SHAPE)
    assert search.is_placed
    assert move.gap_to(PUT_DOWN) < 0.05


@pytest.mark.parametrize(
    ("known", "words"), [(OBLONG, "2 places look alike"), (L_SHAPE, "no place fits")]
)
def test_it_does_not_guess(known, words):
    search, move = searched(known, OBLONG)
    assert move is None
    assert not search.is_placed
    assert (search.failure.outcome, search.failure.cause) == (Outcome.GAVE_UP, Cause.NOT_LOCATED)
    assert words in search.failure.reason


@pytest.mark.parametrize("turn", [0, math.pi])
def test_a_rough_hint_chooses_between_two_places_that_look_alike(turn):
    meant = Pose(yaw=turn).then(PUT_DOWN)
    _, move = searched(OBLONG, OBLONG, PoseGuess(meant.then(Pose(0.15, -0.1, 0.2)), BY_MOUSE))
    assert move.gap_to(meant) < 0.05
