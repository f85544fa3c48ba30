import math

import pytest

from mazebot.robot.frames import Joint, mounted
from mazebot.robot.profiles import BURGER

UPRIGHT, LEFT, ROLLED = (0, 0, 0, 1), (0, 0, math.sqrt(0.5), math.sqrt(0.5)), (1, 0, 0, 0)


def test_the_mount_is_the_chain_of_joints_from_the_base():
    joints = {
        "tb/plate": Joint("tb/base_link", (0.1, 0, 0.2), LEFT),
        "laser": Joint("tb/plate", (0.05, 0, 0), UPRIGHT),
    }
    robot = mounted(BURGER, "laser", joints)
    assert robot.lidar_mount == pytest.approx((0.1, 0.05, math.pi / 2))
    assert not robot.lidar_is_upside_down


def test_a_rolled_lidar_is_upside_down():
    joints = {"laser": Joint("base_link", (-0.032, 0, 0.1), ROLLED)}
    assert mounted(BURGER, "laser", joints).lidar_is_upside_down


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
    assert mounted(BURGER, "laser", joints) is BURGER
