"""The guard as a process. Its rules are tested in tests/pilot, and its files in test_memory.py."""

import math
import os
import pty
import signal
import subprocess
import termios
from statistics import median

import pytest
import rclpy
from geometry_msgs.msg import Twist, TwistStamped

from mazebot.robot.holds import HoldCause
from mazebot.robot.messages import from_twist, values_of
from mazebot.robot.node_status import SolverSetup
from mazebot.robot.profiles import BURGER
from mazebot.robot.signals import STOP, Command, Driver
from mazebot_ros.common import messages, services, topics
from tests.ros.conftest import THROUGH_GUARD, reason_of
from tests.ros.guard.bench import PLAYERS, SOLVERS, Bench, seconds_to_stop

thorough = pytest.mark.thorough


@pytest.fixture
def bench(graph):
    bench = Bench(graph)
    bench.until_wheels_get(SOLVERS)
    return bench


def test_it_stops_within_half_a_second_of_a_silence_and_its_last_command_is_zero(graph):
    bench = Bench(graph, TwistStamped)
    delays = []
    for _ in range(5):
        bench.solver_sends = True
        bench.until_wheels_get(SOLVERS)
        bench.solver_sends = False
        bench.until_wheels_get(STOP)
        delays.append(seconds_to_stop(bench.received))
    assert median(delays) < 0.5  # not each, as a busy machine may hold up any process
    bench.until_held_for(HoldCause.NO_COMMAND)
    assert bench.next_commands(2) == {STOP}  # it is repeated, in case one is lost
    bench.solver_sends = True
    for to_wall, cause in ((None, HoldCause.NO_SCAN), (0.085, HoldCause.WALL_AHEAD)):
        bench.to_wall = to_wall
        bench.until_held_for(cause)
        bench.until_wheels_get(STOP)
        bench.to_wall = 1.0
        bench.until_wheels_get(SOLVERS)
    bench.end(signal.SIGTERM)
    assert (bench.guard.returncode, bench.wheels[-1]) == (0, STOP)


def test_the_emergency_stop_latches_and_outlives_the_guard(graph, bench):
    assert graph.call(services.ESTOP).success
    bench.until_driver_is(Driver.NOBODY)
    bench.until_wheels_get(STOP)
    bench.player_sends = True
    assert bench.next_commands(12) == {STOP}
    bench.player_sends = False
    bench.start_again(signal.SIGKILL)
    graph.wait_for(lambda: len(bench.received) > 15)
    assert (bench.status.is_emergency_stop, set(bench.wheels)) == (True, {STOP})
    graph.call(services.RELEASE)
    bench.until_wheels_get(SOLVERS)


def test_a_player_keeps_the_wheel_and_a_lowered_limit_outlives_a_crash(graph, data_folder):
    bench = Bench(graph, stderr=subprocess.PIPE, max_speed=0.08)
    first = bench.guard
    bench.until_wheels_get(Command(0.08, 0))
    assert "max_speed must be" in graph.set("maze_guard", "max_speed", -1).reason
    assert graph.set("maze_guard", "max_speed", 0.05).successful
    bench.until_wheels_get(Command(0.05, 0))
    bench.player_sends = True
    bench.until_driver_is(Driver.PLAYER)
    bench.until_wheels_get(PLAYERS)
    bench.player_sends = False
    bench.until_wheels_get(STOP)
    assert bench.next_commands() == {STOP}

    bench.start_again(signal.SIGKILL)
    bench.until_held_for(HoldCause.NO_COMMAND)
    assert (bench.status.driver, set(bench.wheels)) == (Driver.PLAYER, {STOP})
    graph.call(services.RELEASE)
    bench.until_wheels_get(Command(0.05, 0))
    assert (bench.status.max_speed, SOLVERS in bench.wheels) == (0.05, False)
    bench.end(signal.SIGINT)
    assert bench.wheels[-1] == STOP
    assert [file for file in data_folder.rglob("*") if file.is_file()] == []
    log = first.stderr.read()
    assert all(text in log for text in ("robot:=burger", "max_speed:=0.08", "set max_speed:=0.05"))


def test_a_rival_a_second_solver_and_another_profile_each_hold_the_robot(graph, bench):
    def until_held(problem):
        graph.wait_for(lambda: problem in bench.status.reason)
        bench.until_wheels_get(STOP)
        assert (bench.status.cause, bench.status.driver) == (HoldCause.BAD_SETUP, Driver.NOBODY)

    setup = topics.SETUP.publisher(graph.node)
    until_held("has not yet said which robot profile")
    setup.publish(messages.to_status("solver", SolverSetup({"robot": "waffle"}, profile="other")))
    until_held("the guard's profile (burger) is not the solver's (waffle)")
    setup.publish(messages.to_status("solver", SolverSetup(profile=BURGER.fingerprint)))
    for topic, problem in ((topics.CMD_AUTO, "rival publishers"), (topics.SCAN, "several")):
        bench.until_wheels_get(SOLVERS)
        second = topic.publisher(graph.node)
        until_held(f"{topic.name} has {problem}")
        graph.node.destroy_publisher(second)

    bench.until_wheels_get(SOLVERS)
    bridge = graph.add_node("cmd_vel_bridge")
    rival = bridge.create_publisher(Twist, "cmd_vel", 10)
    bench.statuses.clear()
    bench.received.clear()
    graph.wait_for(lambda: any("listening" in reason_of([one]) for one in bench.statuses))
    graph.wait_for(lambda: STOP in bench.wheels)
    bench.until_wheels_get(SOLVERS)  # an idle publisher is no rival
    bench.next_commands()
    assert not any("rival_on" in values_of(one) for one in bench.statuses)
    the_guards_own = messages.to_twist(SOLVERS)
    graph.wait_for(lambda: bench.status.rival_on, lambda: rival.publish(the_guards_own))
    until_held("cmd_vel_bridge")
    bench.until_wheels_get(SOLVERS)


def test_a_plain_twist_takes_the_wheel_beside_the_windows_stamped_one(graph, bench):
    """As `teleop_twist_keyboard` sends it, from a process of its own."""
    context = rclpy.Context()
    rclpy.init(context=context, args=[])
    keyboard = rclpy.create_node("teleop_twist_keyboard", context=context)
    keys = keyboard.create_publisher(Twist, topics.CMD_PLAYER.name, 10)
    held_key = graph.node.create_timer(0.1, lambda: keys.publish(messages.to_twist(Command(-1, 0))))
    bench.until_wheels_get(Command(-0.2, 0))
    held_key.cancel()
    bench.until_wheels_get(STOP)
    bench.until_driver_is(Driver.PLAYER)
    bench.player_sends = True
    bench.until_wheels_get(PLAYERS)
    keyboard.destroy_node()
    rclpy.shutdown(context=context)


def test_it_takes_its_parameters_and_a_paused_terminal_does_not_hold_it_up(
    graph, tmp_path, data_folder
):
    (data_folder / "emergency-stops").mkdir(parents=True)
    (data_folder / "emergency-stops" / os.environ["ROS_DOMAIN_ID"]).touch()  # a real robot's
    config = tmp_path / "pilot.yaml"
    config.write_text("reaction_time: 1.5\nlatency: 0.3")
    terminal, its_end = pty.openpty()
    bench = Bench(graph, stderr=its_end, pilot_config=config, stop_margin=0.05, keep_estop=False)
    bench.to_wall = 0.22  # the defaults would let the command through
    bench.until_wheels_get(SOLVERS.scaled(0.5))
    termios.tcflow(its_end, termios.TCOOFF)  # as Ctrl-S does
    for _ in range(2):  # it logs each stop
        bench.solver_sends = False
        bench.until_held_for(HoldCause.NO_COMMAND)
        bench.solver_sends = True
        bench.until_held_for(HoldCause.WALL_AHEAD)
    termios.tcflow(its_end, termios.TCOON)
    bench.end(signal.SIGTERM)
    os.close(its_end)
    assert b"no command is coming" in os.read(terminal, 10**5)
    os.close(terminal)


@thorough
def test_a_stop_and_a_players_wheel_outlive_an_orderly_end_and_a_release_does_too(graph, bench):
    bench.player_sends = True
    bench.until_wheels_get(PLAYERS)
    bench.player_sends = False
    bench.start_again(signal.SIGTERM)
    bench.until_held_for(HoldCause.NO_COMMAND)
    assert (bench.status.driver, set(bench.wheels)) == (Driver.PLAYER, {STOP})
    graph.call(services.ESTOP)
    bench.start_again(signal.SIGTERM)
    bench.until_held_for(HoldCause.EMERGENCY_STOP)
    graph.call(services.RELEASE)
    bench.start_again(signal.SIGTERM)
    bench.until_wheels_get(SOLVERS)


@thorough
@pytest.mark.parametrize(
    ("arguments", "namespace"), [(("-r", "__ns:=/tb3"), "tb3/"), (("-p", "keep_estop:=false"), "")]
)
def test_one_robots_emergency_stop_is_not_anothers_or_a_simulated_ones(
    graph, bench, arguments, namespace
):
    graph.call(services.ESTOP)
    bench.end(signal.SIGTERM)
    bench.to_wall = None
    statuses = graph.listen(topics.GUARD, namespace)
    graph.start("maze_guard", *arguments)
    graph.wait_for(lambda: "no usable scan" in reason_of(statuses))


@thorough
def test_it_stops_within_half_a_second_of_a_solver_that_is_killed(graph):
    sent = []
    graph.node.create_subscription(TwistStamped, "cmd_vel", sent.append, 100)
    graph.start("maze_sim")
    graph.start("maze_guard")
    solver = graph.start("maze_solver", *THROUGH_GUARD)

    def moving():
        return [from_twist(command) != STOP for command in sent[-5:]]

    graph.wait_for(lambda: moving() == [True] * 5)
    solver.kill()
    graph.wait_for(lambda: not any(moving()))
    assert seconds_to_stop(sent) < 0.5


@thorough
def test_a_reversed_lidar_in_a_bare_corridor_touches_nothing(graph, tmp_path):
    side = "o---" * 40 + "o\n"
    (tmp_path / "corridor.txt").write_text(f"{side}| S{' ' * 157}|\n{side}")
    burger = "front: 0.038\nback: 0.102\nwidth: 0.178\nwheel_separation: 0.16\nwheel_speed: 0.2"
    (tmp_path / "reversed.yaml").write_text(f"{burger}\nlidar_x: -0.032\nlidar_yaw: 3.14159")
    rulings = graph.listen(topics.REFEREE)
    statuses = graph.listen(topics.STATUS)
    untold = "-r", "tf_static:=unseen"
    place = {"maze": tmp_path / "corridor.txt", "start": [10.0, 0.25, 0.0]}
    graph.start("maze_sim", *untold, robot=tmp_path / "reversed.yaml", speed=3, **place)
    graph.start("maze_guard")
    graph.start("maze_solver", *THROUGH_GUARD, max_radius=2)
    graph.wait_for(lambda: "over 2 m from the start" in reason_of(rulings))
    assert values_of(rulings[-1])["contacts"] == "0"
    assert abs(float(values_of(statuses[-1])["lidar_yaw"])) == pytest.approx(math.pi, abs=0.01)
