"""The share of the way, in a U whose entrance is beside its exit."""

from itertools import pairwise

import numpy as np
import pytest

from mazebot.sim.run_settings import RunSettings
from mazebot.sim.way_along import share_of_the_way

U = """\
o---o---o---o---o
                |
o---o---o---o   o
                |
o---o---o---o---o
"""
AT_THE_ENTRANCE = (0.05, 0.25, 0)
OUTSIDE = (-0.25, 0.25, 0)


def share(user_file, start, corners, **options):
    world = RunSettings(user_file(U, "u.txt"), start=start, **options).build()
    corners = [complex(*start[:2]), *corners]
    legs = [np.linspace(a, b, 60) for a, b in pairwise(corners)]
    return share_of_the_way(world, list(np.concatenate(legs)))


@pytest.mark.parametrize("start", [AT_THE_ENTRANCE, OUTSIDE])
@pytest.mark.parametrize(
    ("corners", "expected"),
    [
        ([1.75 + 0.25j, 1.75 + 0.5j], 0.49),
        ([1.75 + 0.25j, 1.75 + 0.5j, 1.75 + 0.25j, 0.5 + 0.25j], 0.49),  # and back
        ([1.75 + 0.25j, 1.75 + 0.75j, 0.2 + 0.75j], 0.92),
        ([0.9 + 0.42j], 0.24),  # at a wall, behind which the way is short
        ([-0.8 + 0.25j], 0),  # backs out
        ([-0.5 + 0.25j, -0.5 + 0.75j, 0.6 + 0.75j], 0),  # in by the exit
    ],
)
def test_only_the_way_through_the_maze_counts(user_file, start, corners, expected):
    assert share(user_file, start, corners) == pytest.approx(expected, abs=0.05)


def test_a_goal_behind_a_wall_is_as_far_as_the_way_round(user_file):
    closed = {"goal": (0.8, 0.75)}
    assert share(user_file, (1.75, 0.25, 0), [0.8 + 0.3j], **closed) < 0.05
    assert share(user_file, (1.75, 0.25, 0), [1.75 + 0.75j], **closed) == pytest.approx(
        0.3, abs=0.1
    )
