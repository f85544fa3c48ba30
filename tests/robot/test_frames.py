import math

import pytest

from mazebot.core.errors import BadInputError
from mazebot.robot.frames import Joint, TransformTree, mounted
from mazebot.robot.profiles import BURGER

LASER = TransformTree("laser", "odom", "base_footprint")
UPRIGHT = (0, 0, 0, 1)
LEFT = (0, 0, math.sqrt(0.5), math.sqrt(0.5))
ROLLED = (1, 0, 0, 0)


def test_the_mount_is_the_chain_of_joints_from_the_base():
    joints = {
        "tb/plate": Joint("tb/base_link", (0.1, 0, 0.2), LEFT),
        "laser": Joint("tb/plate", (0.05, 0, 0), UPRIGHT),
    }
    robot = mounted(BURGER, LASER, joints)
    assert robot.lidar_mount == pytest.approx((0.1, 0.05, math.pi / 2))
    assert not robot.lidar_is_upside_down


def test_a_rolled_lidar_is_upside_down():
    joints = {"laser": Joint("base_link", (-0.032, 0, 0.1), ROLLED)}
    assert mounted(BURGER, LASER, joints).lidar_is_upside_down


@pytest.mark.parametrize(
    "joints",
    [
        {},
        {"laser": Joint("base_link", (-0.032, 0, 0.172), UPRIGHT)},
        {"laser": Joint("ceiling", (1, 0, 0), UPRIGHT)},
        {"laser": Joint("plate", (1, 0, 0), UPRIGHT), "plate": Joint("laser", (1, 0, 0), UPRIGHT)},
        {"laser": Joint("base_link", (math.nan, 0, 0), UPRIGHT)},
    ],
    ids=["none", "the same", "not on the base", "a loop", "not a number"],
)
def test_otherwise_the_profile_stands(joints):
    assert (mounted(BURGER, LASER, joints) or BURGER) is BURGER


def test_the_base_is_the_odometrys_child_whatever_it_is_called_and_wherever_it_hangs():
    frames = TransformTree("/laser", "odom", "axle")
    joints = {"laser": Joint("chassis", (0.1, 0, 0), LEFT)}
    assert mounted(BURGER, frames, joints) is None
    joints["axle"] = Joint("chassis", (0.04, 0, 0), UPRIGHT)
    assert mounted(BURGER, frames, joints).lidar_mount == pytest.approx((0.06, 0, math.pi / 2))


def test_a_lidar_that_hangs_from_the_odometrys_frame_has_no_mount():
    joints = {name: Joint("odom", (x, 0, 0), UPRIGHT) for name, x in (("laser", 2), ("base", 1.9))}
    assert mounted(BURGER, TransformTree("laser", "odom", "base"), joints) is None


def test_a_lidar_far_from_the_robot_is_refused():
    with pytest.raises(BadInputError, match="distance from the axle"):
        mounted(BURGER, LASER, {"laser": Joint("base_link", (1e5, 0, 0), UPRIGHT)})
