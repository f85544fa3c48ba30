"""A guard's process, and all that is round it: a lidar, a solver, a player and the wheels."""

import math

import numpy as np
import pytest
from geometry_msgs.msg import Twist

from mazebot.robot.messages import from_time, from_twist
from mazebot.robot.node_status import GuardStatus
from mazebot.robot.signals import STOP, Command, Scan
from mazebot_ros.common import messages, topics

SOLVERS = Command(0.1, 0.0)
PLAYERS = Command(0.0, 1.0)


def seconds_to_stop(commands):
    """The time from the last moving command to the next one, by the guard's own stamps."""
    last = max(n for n, command in enumerate(commands) if from_twist(command) != STOP)
    return from_time(commands[last + 1].header.stamp) - from_time(commands[last].header.stamp)


class Bench:
    """Its lidar scans by itself. The solver and the player send while they are switched on."""

    def __init__(self, graph, command_type=Twist, **parameters):
        self.to_wall = 1.0  # m ahead; None for no scans
        self.solver_sends = True
        self.player_sends = False
        self.received = []
        each_status = topics.GUARD._replace(requested=topics.STATUS.requested)
        self.statuses = graph.listen(each_status)
        self.drivers = graph.listen(topics.DRIVER)
        self._graph = graph
        self._auto = topics.CMD_AUTO.publisher(graph.node)
        self._player = topics.CMD_PLAYER.publisher(graph.node)
        self._scan = topics.SCAN.publisher(graph.node)
        graph.node.create_subscription(command_type, "cmd_vel", self.received.append, 100)
        graph.node.create_timer(0.08, self._send)
        # Simulated time never advances here, and the guard must time out all the same.
        self.guard = graph.start("maze_guard", use_sim_time=True, **parameters)

    def _send(self):
        if self.to_wall:
            ranges = np.full(360, 1.0)
            ranges[:20] = self.to_wall
            ranges[-20:] = self.to_wall
            self._scan.publish(messages.to_scan(Scan(0, 0, math.tau / 360, 0.05, 9, ranges), 0.2))
        if self.solver_sends:
            self._auto.publish(messages.to_twist_stamped(SOLVERS, 0))
        if self.player_sends:
            self._player.publish(messages.to_twist_stamped(PLAYERS, 0))

    @property
    def wheels(self):
        return [from_twist(message) for message in self.received]

    @property
    def status(self):
        return GuardStatus.read(self.statuses[-1]) if self.statuses else GuardStatus()

    def until_wheels_get(self, command):
        expected = pytest.approx(command)
        self._graph.wait_for(lambda: self.received and from_twist(self.received[-1]) == expected)

    def until_held_for(self, cause):
        self._graph.wait_for(lambda: self.status.cause is cause)

    def until_driver_is(self, driver):
        self._graph.wait_for(lambda: self.drivers and self.drivers[-1].data == driver)

    def next_commands(self, count=6):
        self._graph.drain()
        self.received.clear()
        self._graph.wait_for(lambda: len(self.received) >= count)
        return set(self.wheels)

    def end(self, number):
        self.guard.send_signal(number)
        self._graph.wait_for(lambda: self.guard.poll() is not None)
        self._graph.drain()

    def start_again(self, number, **parameters):
        self.end(number)
        self.statuses.clear()
        self.received.clear()
        self.guard = self._graph.start("maze_guard", **parameters)
        self._graph.wait_for(lambda: self.statuses and self.received)
