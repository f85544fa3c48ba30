"""Simulators that run slowly, or that send `/clock` at every step of their physics."""

import math
import time
from itertools import pairwise

import numpy as np
import pytest
from geometry_msgs.msg import TwistStamped
from rosgraph_msgs.msg import Clock

from mazebot.robot.messages import from_time, from_twist
from mazebot.robot.signals import STOP, Command, Scan
from mazebot_ros.common import messages, topics
from mazebot_ros.guard.clock import GuardClock
from tests.ros.conftest import THROUGH_GUARD, state_of
from tests.ros.guard.bench import seconds_to_stop
from tests.ros.other_robot import STEP, OtherRobot

AHEAD = Command(0.1, 0)


class Slow:
    """A simulator at a sixth of real time, and a solver that answers each of its scans."""

    def __init__(self, graph, **parameters):
        self.is_answering = True
        self.sent = []
        self._began = time.monotonic()
        self._scans = 0
        self._clock = topics.CLOCK.publisher(graph.node)
        self._scan = topics.SCAN.publisher(graph.node)
        self._solver = topics.CMD_AUTO.publisher(graph.node)
        graph.node.create_subscription(TwistStamped, "cmd_vel", self.sent.append, 100)
        self.timer = graph.node.create_timer(0.03, self._step)
        graph.start("maze_guard", **parameters)

    @property
    def time(self):
        return 50 + (time.monotonic() - self._began) / 6

    @property
    def commands(self):
        return [from_twist(message) for message in self.sent]

    def _step(self):
        self._clock.publish(Clock(clock=messages.to_time(self.time)))
        if self.time > 50 + 0.1 * self._scans:
            self._scans += 1
            room = Scan(self.time, 0, math.tau / 360, 0.1, 9, np.full(360, 1.0))
            self._scan.publish(messages.to_scan(room, 0.1))
            if self.is_answering:
                self._solver.publish(messages.to_twist_stamped(AHEAD, 0))


def test_at_a_sixth_of_real_time_no_command_is_cut_short_and_the_time_outs_still_come(graph):
    slow = Slow(graph, use_sim_time=True)
    graph.wait_for(lambda: slow.commands[-2:] == [AHEAD] * 2)
    slow.sent.clear()
    graph.wait_for(lambda: len(slow.sent) >= 2)
    assert slow.commands == [AHEAD] * 2
    assert from_time(slow.sent[-1].header.stamp) == pytest.approx(slow.time, abs=0.1)
    slow.is_answering = False
    graph.wait_for(lambda: slow.commands[-1] == STOP)
    assert 0.3 < seconds_to_stop(slow.sent) < 0.5
    listeners = graph.node.get_subscriptions_info_by_topic("/clock")
    assert "maze_guard" not in [listener.node_name for listener in listeners]
    slow.is_answering = True
    graph.wait_for(lambda: slow.commands[-1] == AHEAD)
    slow.timer.cancel()  # the simulator hangs
    graph.wait_for(lambda: slow.commands[-1] == STOP)


def test_a_real_robots_guard_is_not_slowed_by_someones_clock(graph):
    slow = Slow(graph)
    # Each command times out before the next. On a slowed clock, at most the first would.
    graph.wait_for(lambda: list(pairwise(slow.commands)).count((AHEAD, STOP)) >= 3)


@pytest.mark.thorough
def test_with_a_clock_of_1000_hz_it_gets_out(graph):
    robot = OtherRobot(graph.node, TwistStamped)
    statuses = graph.listen(topics.STATUS)
    graph.start("maze_guard", use_sim_time=True)
    graph.start("maze_solver", *THROUGH_GUARD, use_sim_time=True, goal=[0.6, -0.58])

    def step():
        for fraction in np.arange(0, STEP, 0.001):
            robot.clock.publish(Clock(clock=messages.to_time(robot.time + fraction)))
        robot.step()

    graph.node.create_timer(STEP / 2, step)
    graph.wait_for(lambda: state_of(statuses) == "solved")
    assert robot.nearest > 0.1


def elapsed(paces, *, is_simulated=True):
    """The seconds on the guard's clock in the last of these wall seconds, each with its pace."""
    wall = 0.0
    stamp = 100.0
    clock = GuardClock(lambda: wall)
    for pace in paces:
        before = clock.now()
        for _ in range(10):
            wall = wall + 0.1
            stamp = stamp + 0.1 * pace
            clock.hear(stamp, is_simulated=is_simulated)
    return clock.now() - before


@pytest.mark.quick
@pytest.mark.parametrize(
    ("paces", "seconds"),
    [
        ([0.1] * 4, 0.1),
        ([16] * 4, 1),
        ([0.1, 0.1, 0.1, 1], 1),
        ([1, 1, 1, 0], 1),
        ([0.1, 0.1, 0.1, 0], 0.1),
        ([1, 1, -500, 1], 1),
        ([0] * 4, 1),
    ],
    ids=["slow", "fast", "sped up", "paused", "slow and paused", "reset", "no stamps"],
)
def test_the_guards_clock(paces, seconds):
    assert elapsed(paces) == pytest.approx(seconds, abs=0.01)
    assert elapsed(paces, is_simulated=False) == pytest.approx(1)
