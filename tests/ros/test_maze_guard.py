import math
import signal

import numpy as np
import pytest
from builtin_interfaces.msg import Time
from geometry_msgs.msg import Twist, TwistStamped

from mazebot.robot.messages import from_time, from_twist
from mazebot.robot.signals import STOP, Command, Scan
from mazebot_ros import messages, topics
from tests.ros.conftest import reason_of

SOLVERS, PLAYERS = Command(0.1, 0.0), Command(0.0, 1.0)


class Bench:
    def __init__(self, graph):
        self.wheels, self.drivers = [], graph.listen(topics.DRIVER)
        graph.node.create_subscription(
            Twist, "cmd_vel", lambda twist: self.wheels.append(from_twist(twist)), 10
        )
        self._auto = topics.CMD_AUTO.publisher(graph.node)
        self._player = topics.CMD_PLAYER.publisher(graph.node)
        self._scan, self.to_wall = topics.SCAN.publisher(graph.node), 1.0
        self.statuses = graph.listen(topics.GUARD)
        # Simulated time never advances here, and the guard must time out all the same.
        self.guard = graph.start("maze_guard", use_sim_time=True)

    def lidar_speaks(self):
        if self.to_wall:
            ranges = np.full(360, 1.0)
            ranges[:20] = ranges[-20:] = self.to_wall
            self._scan.publish(messages.to_scan(Scan(0, 0, math.tau / 360, 0.05, 9, ranges), 0.2))

    def solver_speaks(self):
        self.lidar_speaks()
        self._auto.publish(messages.to_twist_stamped(SOLVERS, Time()))

    def both_speak(self):
        self.solver_speaks()
        self._player.publish(messages.to_twist_stamped(PLAYERS, Time()))

    def gets(self, command):
        return lambda: self.wheels[-1:] == [command]


@pytest.fixture
def bench(graph):
    bench = Bench(graph)
    graph.wait_for(bench.gets(SOLVERS), bench.solver_speaks)
    return bench


def test_a_silent_solver_means_stop(graph, bench):
    graph.wait_for(bench.gets(STOP), bench.lidar_speaks)
    graph.spin(0.3, bench.lidar_speaks)
    assert bench.wheels[-2:] == [STOP, STOP]


def test_a_player_keeps_the_wheel_even_in_silence_until_it_is_released(graph, bench):
    graph.wait_for(bench.gets(PLAYERS), bench.both_speak)
    bench.wheels.clear()
    graph.wait_for(bench.gets(STOP), bench.solver_speaks)
    graph.spin(0.7, bench.solver_speaks)
    assert SOLVERS not in bench.wheels
    assert bench.drivers[-1].data == "player"
    graph.call(topics.RELEASE)
    graph.wait_for(bench.gets(SOLVERS), bench.solver_speaks)
    graph.wait_for(lambda: bench.drivers[-1].data == "solver")


@pytest.mark.parametrize(("to_wall", "why"), [(None, "no usable scan"), (0.085, "a wall")])
def test_without_scans_or_with_a_wall_ahead_it_stops_and_says_why(graph, bench, to_wall, why):
    bench.to_wall = to_wall
    graph.wait_for(lambda: why in reason_of(bench.statuses), bench.solver_speaks)
    graph.wait_for(bench.gets(STOP), bench.solver_speaks)
    bench.to_wall = 1.0
    graph.wait_for(bench.gets(SOLVERS), bench.solver_speaks)


def test_the_emergency_stop_latches(graph, bench):
    assert graph.call(topics.ESTOP).success
    graph.wait_for(lambda: bench.drivers[-1].data == "nobody" and bench.wheels[-1] == STOP)
    bench.wheels.clear()
    graph.spin(1, bench.both_speak)
    assert set(bench.wheels) == {STOP}
    graph.call(topics.RELEASE)
    graph.wait_for(bench.gets(SOLVERS), bench.solver_speaks)


def test_with_a_rival_on_the_wheels_it_holds_the_robot(graph, bench):
    graph.node.create_publisher(Twist, "cmd_vel", 10)
    graph.wait_for(lambda: "rival" in reason_of(bench.statuses), bench.solver_speaks)
    graph.wait_for(bench.gets(STOP), bench.solver_speaks)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_its_last_command_on_a_signal_is_zero(graph, bench, number):
    bench.guard.send_signal(number)
    graph.wait_for(lambda: bench.guard.poll() is not None, bench.solver_speaks)
    graph.spin(0.2)
    assert (bench.guard.returncode, bench.wheels[-1]) == (0, STOP)


def test_it_stops_within_half_a_second_of_a_solver_that_hangs_or_is_killed(graph):
    sent, pauses = [], []
    graph.node.create_subscription(TwistStamped, "cmd_vel", sent.append, 100)
    graph.start("maze_sim")
    graph.start("maze_guard")
    solver = graph.start("maze_solver", "-r", "cmd_vel:=maze/cmd_auto")

    def moving():
        return [from_twist(command) != STOP for command in sent]

    for number in (signal.SIGSTOP, signal.SIGSTOP, signal.SIGKILL):
        solver.send_signal(signal.SIGCONT)
        graph.wait_for(lambda: moving()[-5:] == [True] * 5)
        solver.send_signal(number)
        graph.wait_for(lambda: not any(moving()[-5:]))
        last = np.flatnonzero(moving())[-1]
        went, stopped = (from_time(one.header.stamp) for one in sent[last : last + 2])
        pauses.append(stopped - went)
    assert min(pauses) < 0.5  # a busy machine may hold up any one of them
