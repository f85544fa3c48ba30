import math
import random
from itertools import count

import numpy as np
import pytest

from mazebot.core.geometry import Pose
from mazebot.robot.profiles import BURGER
from mazebot.robot.signals import Command, Scan
from mazebot.sim.run_settings import RunSettings
from mazebot.sim.simulator import Simulator
from mazebot.sim.traps import WheelLimit, ZeroTest

OPEN_AHEAD = np.array([0, 0, 0.9, 1.2, 0.8, 0.5])
TICKS = count()


def is_fooled(node, ranges=OPEN_AHEAD):
    test = ZeroTest()
    test.keep(Scan(0, 0, 1, 0.12, 3.5, ranges))
    for scan in test.scans():
        test.command = Command(*node(scan.ranges))
    return test.is_positive


def takes_the_nearest(ranges):
    return 0.2 * (min(ranges) > 0.3), 0


@pytest.mark.parametrize("node", [takes_the_nearest, lambda ranges: (0.1, ranges[0] - 0.4)])
def test_a_node_that_takes_zero_for_a_near_wall_is_found(node):
    assert is_fooled(node)


@pytest.mark.parametrize(
    "node",
    [
        lambda _: (0, 0),
        lambda _: (random.random(), random.random()),
        *(lambda _, beat=beat: (next(TICKS) // beat % 2, 0) for beat in range(1, 16)),
        lambda _: (math.nan, 0),
        lambda ranges: (min(ranges[ranges > 0]), 0),
        lambda ranges: (np.mean(ranges[(ranges > 0.12) & (ranges < 3.5)]), 0),
        lambda ranges: (ranges[0] or 3.0, 0),
    ],
)
def test_no_other_node_is_told_so(node):
    assert not any(is_fooled(node) for _ in range(10))


def test_a_zero_beside_a_wall_that_is_nearly_too_near_proves_nothing():
    assert not is_fooled(lambda ranges: (0.1, ranges[0]), np.array([0, 0.13, 0.9]))


@pytest.mark.parametrize(
    ("command", "is_ignored"),
    [((0.209, 0), False), ((0.21, 0), True), ((0.2, 0.2), True), ((math.inf, 0), False)],
)
def test_a_command_counts_only_if_a_motor_would_refuse_its_speed(command, is_ignored):
    limit = WheelLimit(BURGER)
    limit.hear(Command(*command))
    assert limit.ignored == is_ignored


@pytest.mark.parametrize(("name", "origin"), [("zero", Pose()), ("world", Pose(7, 7, 1))])
def test_a_task_can_ask_for_exact_odometry_and_faster_wheels(name, origin):
    world = RunSettings("plain", start=(7, 7, 1), odometry=name, wheel_limit=0.5).build()
    simulator = Simulator(world)
    simulator.command(Command(0.4, 0.3))
    for _ in range(40):
        odometry, _ = simulator.tick()
    moved = world.start.move_to(simulator.base.pose)
    assert moved.x > 0.6
    assert odometry.pose == pytest.approx(origin.then(moved), abs=1e-6)
