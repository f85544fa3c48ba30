import numpy as np
import pytest

from mazebot.core.geometry import Pose
from mazebot.pilot.slam.position_doubt import PositionDoubt

# How the gaps of some features change with x, y and yaw
CORRIDOR = np.array([[0, 0, 0, 0], [1, 1, -1, -1], [1, -1, 1, -1]], float)
CORNER = np.hstack([CORRIDOR, [[1, 1], [0, 0], [0.2, -0.2]]])


def test_doubt_grows_only_along_bare_walls_and_goes_where_it_was_sure_before():
    doubt = PositionDoubt()
    doubts = []
    for x, walls in ((0, CORNER), (2, CORNER), (7, CORRIDOR), (8, CORNER), (2, CORNER)):
        doubt.update(Pose(x), walls)
        doubts.append(doubt.metres)
    assert doubts == pytest.approx([0, 0, 0.15, 0.15, 0])
