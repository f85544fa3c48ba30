import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mazebot import BadInputError
from mazebot.core.finish import Bounds, Finish
from mazebot.core.geometry import Pose

METRES = st.floats(-5, 5)
YAWS = st.floats(-math.pi, math.pi)


def test_turned_bounds_measure_along_their_own_axes():
    bounds = Bounds(-1, -1, 2, 1, math.pi / 2)
    assert bounds.distance_outside(np.array([1.9j, 2.5j, 1.25 + 0j])) == pytest.approx(
        [-0.1, 0.5, 0.25]
    )
    assert bounds.corners == pytest.approx([1 - 1j, 1 + 2j, -1 + 2j, -1 - 1j])


@settings(derandomize=True)
@given(st.builds(Pose, METRES, METRES, YAWS), YAWS, st.builds(complex, METRES, METRES))
def test_a_finish_is_the_same_place_in_any_frame(frame, yaw, point):
    finish = Finish(1 + 2j, Bounds(-1, -2, 3, 0.5, yaw))
    moved = finish.to_local(frame)
    assert frame.to_world(moved.goal) == pytest.approx(finish.goal)
    expected = finish.bounds.distance_outside(point)
    assert moved.bounds.distance_outside(frame.to_local(point)) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("text", ["-1,-1,2,1,0.3", "[-1, -1, 2, 1, 0.3]", "(-1; -1; 2; 1; .3)"])
def test_bounds_take_a_yaw_as_a_fifth_number(text):
    finish = Finish.parse("", text)
    assert finish == Finish(None, Bounds(-1, -1, 2, 1, 0.3))
    assert finish.texts == {"goal": "", "bounds": "-1,-1,2,1,0.3"}


@pytest.mark.parametrize("text", ["1,2,3", "1,2,3,4,5,6", "1,2,3,4,north"])
def test_other_bounds_are_refused(text):
    with pytest.raises(BadInputError, match="bounds must be X_MIN,Y_MIN,X_MAX,Y_MAX"):
        Finish.parse("", text)
