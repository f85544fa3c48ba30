import numpy as np
import pytest

from mazebot.core.geometry import Pose
from mazebot.core.opening import Opening

FACING_EAST = Opening(left=1 + 0.3j, right=1 - 0.3j)


def test_inside_is_where_someone_goes_who_has_its_left_on_their_left():
    assert FACING_EAST.inward == pytest.approx(1)
    assert FACING_EAST.depth_of(1.5 + 0.2j) == pytest.approx(0.5)
    assert FACING_EAST.offset_of(1.5 + 0.2j) == pytest.approx(0.2)


def test_only_a_step_between_its_ends_crosses_it():
    way = np.array([0, 2, 2 + 1j, 1j, 0.5 + 0.1j, 1.5 + 0.1j, 0.5 + 0.1j])
    assert FACING_EAST.is_crossed_by(way).tolist() == [True, False, False, False, True, True]


def test_it_keeps_its_inside_in_another_frame():
    frame = Pose(2, 3, np.pi / 2)
    assert FACING_EAST.to_world(frame).inward == pytest.approx(1j)
    assert FACING_EAST.to_world(frame).to_local(frame) == pytest.approx(FACING_EAST)
