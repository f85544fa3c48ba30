import math
import os
import pty
import signal
import subprocess
import termios

import numpy as np
import pytest
import rclpy
from builtin_interfaces.msg import Time
from geometry_msgs.msg import Twist, TwistStamped

from mazebot.pilot.control.guard import EMERGENCY
from mazebot.robot.messages import from_time, from_twist, values_of
from mazebot.robot.signals import STOP, Command, Scan
from mazebot_ros.common import messages, topics
from tests.ros.conftest import THROUGH_GUARD, reason_of

SOLVERS, PLAYERS = Command(0.1, 0.0), Command(0.0, 1.0)


class Bench:
    def __init__(self, graph, **parameters):
        self.wheels, self.drivers = [], graph.listen(topics.DRIVER)
        graph.node.create_subscription(
            Twist, "cmd_vel", lambda twist: self.wheels.append(from_twist(twist)), 10
        )
        self._auto = topics.CMD_AUTO.publisher(graph.node)
        self._player = topics.CMD_PLAYER.publisher(graph.node)
        self._scan, self.to_wall = topics.SCAN.publisher(graph.node), 1.0
        self.statuses = graph.listen(topics.GUARD)
        # Simulated time never advances here, and the guard must time out all the same.
        self.guard = graph.start("maze_guard", use_sim_time=True, **parameters)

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

    def start_again(self, graph, number, **parameters):
        self.guard.send_signal(number)
        self.guard.wait(30)
        graph.spin(0.3)
        self.statuses.clear()
        self.wheels.clear()
        self.guard = graph.start("maze_guard", **parameters)
        graph.wait_for(lambda: self.statuses and self.wheels, self.solver_speaks)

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


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGTERM])
def test_the_emergency_stop_outlives_the_guard_and_a_release_does_too(graph, bench, number):
    graph.call(topics.ESTOP)
    bench.start_again(graph, number)
    graph.spin(2, bench.solver_speaks)
    assert (reason_of(bench.statuses), set(bench.wheels)) == (EMERGENCY, {STOP})
    graph.call(topics.RELEASE)
    graph.wait_for(bench.gets(SOLVERS), bench.solver_speaks)
    bench.start_again(graph, number)
    graph.wait_for(bench.gets(SOLVERS), bench.solver_speaks)


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGTERM])
def test_a_player_keeps_the_wheel_over_a_restart_until_it_is_released(graph, bench, number):
    graph.wait_for(bench.gets(PLAYERS), bench.both_speak)
    bench.start_again(graph, number)
    graph.wait_for(
        lambda: "coming from the player" in reason_of(bench.statuses), bench.solver_speaks
    )
    graph.spin(1, bench.solver_speaks)
    assert (bench.drivers[-1].data, set(bench.wheels)) == ("player", {STOP})
    graph.call(topics.RELEASE)
    bench.start_again(graph, number)
    graph.wait_for(bench.gets(SOLVERS), bench.solver_speaks)


def test_a_lowered_speed_limit_outlives_a_crash_but_not_an_orderly_end(graph, bench):
    assert graph.set("maze_guard", "max_speed", 0.05).successful
    bench.start_again(graph, signal.SIGKILL)
    graph.wait_for(bench.gets(Command(0.05, 0)), bench.solver_speaks)
    assert SOLVERS not in bench.wheels
    bench.start_again(graph, signal.SIGINT)
    graph.wait_for(bench.gets(SOLVERS), bench.solver_speaks)


def test_the_emergency_stop_that_release_0_6_0_left_is_on(graph, data_folder):
    (data_folder / "emergency-stops").mkdir(parents=True)
    (data_folder / "emergency-stops" / os.environ["ROS_DOMAIN_ID"]).touch()
    bench = Bench(graph)
    graph.wait_for(lambda: reason_of(bench.statuses) == EMERGENCY)


@pytest.mark.parametrize(
    ("arguments", "namespace"), [(("-r", "__ns:=/tb3"), "tb3/"), (("-p", "keep_estop:=false"), "")]
)
def test_one_robots_emergency_stop_is_not_anothers_or_a_simulated_ones(
    graph, bench, arguments, namespace
):
    graph.call(topics.ESTOP)
    bench.guard.terminate()
    bench.guard.wait(30)
    statuses = graph.listen(topics.GUARD, namespace)
    graph.start("maze_guard", *arguments)
    graph.wait_for(lambda: "no usable scan" in reason_of(statuses))


def test_a_guard_that_cannot_keep_an_emergency_stop_starts_with_one(graph, data_folder):
    data_folder.write_text("a file, where the folder should be")
    bench = Bench(graph, stderr=subprocess.PIPE)
    graph.wait_for(lambda: reason_of(bench.statuses) == EMERGENCY, bench.solver_speaks)
    graph.call(topics.RELEASE)
    graph.wait_for(bench.gets(SOLVERS), bench.solver_speaks)
    assert "cannot know if an emergency stop was left on" in graph.log_of(bench.guard)


def test_a_publisher_on_the_wheels_is_a_rival_only_while_it_sends(graph, bench):
    bridge = rclpy.create_node("cmd_vel_bridge", context=graph.context)
    rival = bridge.create_publisher(Twist, "cmd_vel", 10)
    graph.wait_for(lambda: "listening" in reason_of(bench.statuses), bench.solver_speaks)
    graph.wait_for(bench.gets(SOLVERS), bench.solver_speaks)
    bench.statuses.clear()
    graph.spin(2, bench.solver_speaks)
    assert not any("rival" in reason_of([status]) for status in bench.statuses)

    def rival_speaks():
        bench.solver_speaks()
        rival.publish(messages.to_twist(SOLVERS))  # the very command that the guard sends

    graph.wait_for(lambda: "rival" in reason_of(bench.statuses), rival_speaks)
    assert "cmd_vel_bridge" in reason_of(bench.statuses)
    graph.wait_for(bench.gets(STOP), bench.solver_speaks)
    graph.wait_for(bench.gets(SOLVERS), bench.solver_speaks)
    bridge.destroy_node()


def test_a_plain_twist_takes_the_wheel_beside_the_windows_stamped_one(graph, bench):
    """As `teleop_twist_keyboard` sends it, from a process of its own."""
    context = rclpy.Context()
    rclpy.init(context=context, args=[])
    keyboard = rclpy.create_node("teleop_twist_keyboard", context=context)
    keys = keyboard.create_publisher(Twist, topics.CMD_PLAYER.name, 10)

    def key_is_held():
        bench.solver_speaks()
        keys.publish(messages.to_twist(Command(-0.5, 0)))

    graph.wait_for(bench.gets(Command(-0.2, 0)), key_is_held)
    graph.wait_for(bench.gets(STOP), bench.solver_speaks)
    graph.wait_for(lambda: bench.drivers[-1].data == "player", bench.solver_speaks)
    graph.wait_for(bench.gets(PLAYERS), bench.both_speak)
    keyboard.destroy_node()
    rclpy.shutdown(context=context)


def test_its_speed_limit_can_be_set_and_is_logged(graph):
    bench = Bench(graph, stderr=subprocess.PIPE, max_speed=0.025)
    graph.wait_for(bench.gets(Command(0.025, 0)), bench.solver_speaks)
    assert "max_speed must be" in graph.set("maze_guard", "max_speed", -1).reason
    assert graph.set("maze_guard", "max_speed", 0.05).successful
    graph.wait_for(bench.gets(Command(0.05, 0)), bench.solver_speaks)
    log = graph.log_of(bench.guard)
    assert "robot:=burger" in log
    assert "max_speed:=0.025" in log
    assert "set max_speed:=0.05" in log


def test_it_takes_its_margin_from_the_pilots_configuration(graph, tmp_path):
    (file := tmp_path / "pilot.yaml").write_text("reaction_time: 1.5\nlatency: 0.3")
    bench = Bench(graph, pilot_config=file, stop_margin=0.05)
    bench.to_wall = 0.22  # the defaults would let the command through
    graph.wait_for(bench.gets(SOLVERS.scaled(0.5)), bench.solver_speaks)


def test_with_another_profile_than_the_solvers_it_holds_the_robot_and_says_why(graph, small_maze):
    commands, statuses = [], graph.listen(topics.STATUS)
    graph.node.create_subscription(TwistStamped, "cmd_vel", commands.append, 100)
    graph.start("maze_sim", maze=small_maze)
    graph.start("maze_solver", *THROUGH_GUARD)
    guard = graph.start("maze_guard", robot="turtlebot4", stderr=subprocess.PIPE)
    why = "the guard's profile (turtlebot4) is not the solver's (burger)"
    graph.wait_for(lambda: why in reason_of(statuses))
    graph.spin(1.5)
    assert set(map(from_twist, commands)) == {STOP}
    assert f"holding the robot: {why}" in graph.log_of(guard)
    graph.start("maze_guard")
    graph.wait_for(lambda: from_twist(commands[-1]) != STOP)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_its_last_command_on_a_signal_is_zero(graph, bench, number):
    bench.guard.send_signal(number)
    graph.wait_for(lambda: bench.guard.poll() is not None, bench.solver_speaks)
    graph.spin(0.2)
    assert (bench.guard.returncode, bench.wheels[-1]) == (0, STOP)


def test_it_stops_within_half_a_second_of_a_solver_that_is_killed(graph):
    sent = []
    graph.node.create_subscription(TwistStamped, "cmd_vel", sent.append, 100)
    graph.start("maze_sim")
    graph.start("maze_guard")
    solver = graph.start("maze_solver", *THROUGH_GUARD)

    def moving():
        return [from_twist(command) != STOP for command in sent]

    graph.wait_for(lambda: moving()[-5:] == [True] * 5)
    solver.kill()
    graph.wait_for(lambda: not any(moving()[-5:]))
    last = np.flatnonzero(moving())[-1]
    went, stopped = (from_time(one.header.stamp) for one in sent[last : last + 2])
    assert stopped - went < 0.5


def test_a_terminal_that_is_paused_does_not_hold_it_up(graph):
    terminal, its_end = pty.openpty()
    bench = Bench(graph, stderr=its_end)
    graph.wait_for(bench.gets(SOLVERS), bench.solver_speaks)
    termios.tcflow(its_end, termios.TCOOFF)  # as Ctrl-S does
    for _ in range(2):  # it logs each stop
        graph.wait_for(bench.gets(STOP), bench.lidar_speaks)
        graph.wait_for(bench.gets(SOLVERS), bench.solver_speaks)
    termios.tcflow(its_end, termios.TCOON)
    bench.guard.terminate()
    bench.guard.wait(30)
    os.close(its_end)
    assert b"no command is coming" in os.read(terminal, 10**5)
    os.close(terminal)


def test_a_reversed_lidar_in_a_bare_corridor_touches_nothing(graph, tmp_path):
    side = "o---" * 40 + "o\n"
    (tmp_path / "corridor.txt").write_text(f"{side}| S{' ' * 157}|\n{side}")
    burger = "front: 0.038\nback: 0.102\nwidth: 0.178\nwheel_separation: 0.16\nwheel_speed: 0.2"
    (tmp_path / "reversed.yaml").write_text(f"{burger}\nlidar_x: -0.032\nlidar_yaw: 3.14159")
    rulings, statuses = graph.listen(topics.REFEREE), graph.listen(topics.STATUS)
    untold = "-r", "tf_static:=unseen"
    place = {"maze": tmp_path / "corridor.txt", "start": [10.0, 0.25, 0.0]}
    graph.start("maze_sim", *untold, robot=tmp_path / "reversed.yaml", speed=3, **place)
    graph.start("maze_guard")
    graph.start("maze_solver", *THROUGH_GUARD, max_radius=2)
    graph.wait_for(lambda: "over 2 m from the start" in reason_of(rulings))
    assert values_of(rulings[-1])["contacts"] == "0"
    assert abs(float(values_of(statuses[-1])["lidar_yaw"])) == pytest.approx(math.pi, abs=0.01)
