import math
from dataclasses import replace

import numpy as np
import pytest

from mazebot.algorithms.registry import algorithm_named
from mazebot.core.geometry import Pose
from mazebot.pilot.control.guard import Guard, GuardDecision
from mazebot.robot.holds import EMERGENCY_STOP, WALL_AHEAD
from mazebot.robot.profiles import BURGER, ROBOTS
from mazebot.robot.signals import STOP, Command, Driver, Scan
from mazebot.runs.simulated_run import SimulatedRun
from mazebot.sim.lidar import LIDARS
from mazebot.sim.samples import case
from mazebot.sim.simulator import Simulator
from mazebot.sim.suite import SOLD_WITH
from mazebot.sim.world import World
from tests.helpers import assert_escapes, boards, box, trial_of

AHEAD, BACK = Command(0.2, 0), Command(-0.1, 0)
ROOM = Scan(0, 0, math.tau / 360, 0.12, 3.5, np.full(360, 1.0))


def ruled(guard, now, sender=None, command=None, scan=ROOM):
    if scan:
        guard.see(scan, now)
    if sender:
        guard.offer(sender, command, now)
    return guard.decide(now).command


def test_a_player_takes_the_wheel_and_silence_does_not_hand_it_back():
    guard = Guard(BURGER)
    assert ruled(guard, 0, Driver.SOLVER, AHEAD) == AHEAD
    assert ruled(guard, 1, Driver.PLAYER, BACK) == BACK
    assert ruled(guard, 1.3, Driver.SOLVER, AHEAD) == BACK
    assert ruled(guard, 1.45, Driver.SOLVER, AHEAD) == STOP
    guard.release()
    assert ruled(guard, 2, Driver.SOLVER, AHEAD) == AHEAD


def test_it_limits_speed_and_keeps_the_arc():
    assert ruled(Guard(BURGER), 0, Driver.PLAYER, Command(0.4, 0)) == AHEAD
    assert ruled(Guard(BURGER, 0.05), 0, Driver.PLAYER, Command(-0.1, 1)) == (-0.05, 0.5)
    assert ruled(Guard(BURGER), 0, Driver.PLAYER, Command(math.nan, 0)) == STOP


def test_the_emergency_stop_holds_against_everyone_until_it_is_released():
    guard = Guard(BURGER)
    guard.emergency_stop()
    assert [ruled(guard, 9, sender, AHEAD) for sender in (Driver.SOLVER, Driver.PLAYER)] == [
        STOP
    ] * 2
    assert (guard.driver, guard.decide(9).hold) == (Driver.NOBODY, EMERGENCY_STOP)
    guard.release()
    assert ruled(guard, 9) == STOP  # not the command from before
    assert ruled(guard, 9, Driver.SOLVER, AHEAD) == AHEAD


@pytest.mark.parametrize("junk", [None, 0.0, math.nan, math.inf])
def test_scans_that_stop_or_turn_invalid_mean_stop(junk):
    guard, scan = Guard(BURGER), junk is not None and replace(ROOM, ranges=np.full(360, junk))
    ruled(guard, 0)
    assert ruled(guard, 0.4, Driver.SOLVER, AHEAD, scan) == AHEAD
    assert ruled(guard, 0.46, Driver.SOLVER, AHEAD, scan) == STOP
    assert ruled(guard, 5, Driver.SOLVER, AHEAD) == AHEAD


def test_walls_that_fall_out_of_range_do_not_strand_a_player():
    guard = Guard(BURGER)
    ruled(guard, 0, scan=replace(ROOM, ranges=np.full(360, 3.4)))
    assert ruled(guard, 1, Driver.PLAYER, BACK, replace(ROOM, ranges=np.zeros(360))) == BACK


def guarded(simulator):
    """From now on, commands reach the base through a guard. Returns its rulings."""
    guard, rulings = Guard(simulator.world.robot), []
    tick, obey = simulator.tick, simulator.command

    def sense():
        odometry, scan = tick()
        guard.move([odometry])
        if scan:
            guard.see(scan, simulator.time)
        return odometry, scan

    def command(wanted):
        guard.offer(Driver.PLAYER, wanted, simulator.time)
        rulings.append(guard.decide(simulator.time))
        obey(rulings[-1].command)

    simulator.tick, simulator.command = sense, command
    return rulings


@pytest.mark.parametrize(
    ("robot", "lidar"), [(robot, lidar) for robot, lidars in SOLD_WITH.items() for lidar in lidars]
)
@pytest.mark.parametrize("yaw", [0, 0.5])
@pytest.mark.parametrize(
    "obstacle", [[0.7 - 1j, 0.7 + 1j], [0.7 + 0.03j, 1.5 + 0.03j]], ids=["wall", "board end"]
)
def test_a_player_cannot_drive_into_a_wall_but_can_back_away(robot, lidar, yaw, obstacle):
    walls = boards(box(-1.5, -1.5, 1.5, 1.5), np.array(obstacle) - 0.7 + 0.7 * np.exp(1j * yaw))
    simulator = Simulator(World(walls, Pose(yaw=yaw), robot=ROBOTS[robot], lidar=LIDARS[lidar]))
    rulings = guarded(simulator)

    def push(command, until):
        while simulator.time < until:
            simulator.tick()
            simulator.command(command)
        return abs(simulator.base.pose.position)

    reached = push(Command(1, 0), 9)
    assert 0.35 < reached < 0.7
    assert rulings[-1] == GuardDecision(STOP, WALL_AHEAD)
    assert push(BACK, 11) < reached - 0.15
    assert simulator.referee.contacts == 0


@pytest.mark.parametrize(("algorithm", "lidar"), [("pledge", "lds-01"), ("tremaux", "lds-02")])
def test_it_lets_the_pilot_through_the_narrowest_maze(algorithm, lidar):
    trial = SimulatedRun(case(10, algorithm, lidar=lidar).build(), algorithm_named(algorithm))
    rulings = guarded(trial.simulator)
    assert_escapes(trial)
    assert np.mean([ruling.hold == WALL_AHEAD for ruling in rulings]) < 0.01


@pytest.mark.parametrize("start", [(0.57, 0.75, math.pi), (0.75, 0.885, 0), (0.75, 0.64, -1.0)])
def test_it_lets_the_pilot_work_itself_free_of_a_wall(start):
    trial = trial_of(start=start)
    guarded(trial.simulator)
    assert_escapes(trial)
