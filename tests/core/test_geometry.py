import math

import numpy as np
import pytest

from mazebot.core.geometry import (
    Pose,
    convex_hull,
    depth_in_hull,
    distance_to_segments,
    rectangle,
    wrap,
)


def test_a_poses_frame_has_x_ahead_and_y_to_the_left():
    pose = Pose(1, 2, math.pi / 2)
    assert pose.to_world(3 + 1j) == pytest.approx(5j)
    assert pose.to_local(5j) == pytest.approx(3 + 1j)
    assert pose.then(Pose(3, 1, 0.5)) == pytest.approx((0, 5, math.pi / 2 + 0.5))


def test_a_move_turns_the_short_way_round():
    assert Pose(yaw=3).move_to(Pose(yaw=-3)).yaw == pytest.approx(math.tau - 6)
    assert wrap(-1.5 * math.pi) == pytest.approx(math.pi / 2)


def test_the_distance_to_a_segment_is_to_its_side_or_to_its_nearer_end():
    points = np.array([1 + 2j, 5 + 4j, -3 + 0j])
    assert distance_to_segments(points, np.array([0j]), np.array([2 + 0j])) == pytest.approx(
        [2, 5, 3]
    )


def test_depth_in_a_hull_is_negative_outside():
    hull = convex_hull(np.append(rectangle(2, 1), 0.5j))
    assert depth_in_hull(np.array([0j, 1.5, 3j]), hull) == pytest.approx([1, 0.5, -2], abs=0.001)
