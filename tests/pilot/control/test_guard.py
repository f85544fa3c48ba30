import math
from dataclasses import replace

import numpy as np
import pytest

from mazebot.core.errors import BadInputError
from mazebot.core.geometry import Pose
from mazebot.pilot.config import PilotConfig
from mazebot.pilot.control.guard import Guard, GuardDecision
from mazebot.robot.hazards import Hazard, HazardKind
from mazebot.robot.holds import (
    DOCKED,
    EMERGENCY_STOP,
    MOUNT_UNCHECKED,
    TOUCHED,
    WALL_AHEAD,
    HoldCause,
)
from mazebot.robot.profiles import BURGER, ROBOTS, TURTLEBOT4
from mazebot.robot.signals import STOP, Command, Driver, Odometry, Scan
from mazebot.runs.simulated_run import SimulatedRun
from mazebot.sim.lidar import LIDARS
from mazebot.sim.samples import case
from mazebot.sim.simulator import Simulator
from mazebot.sim.suite import SOLD_WITH
from mazebot.sim.world import World
from tests.helpers import assert_escapes, boards, box, simulated_run_of
from tests.pilot.scenes import bare_corridor
from tests.pilot.tiers import slow, thorough_case

AHEAD = Command(0.2, 0)
BACK = Command(-0.1, 0)
ROOM = Scan(0, 0, math.tau / 360, 0.12, 3.5, np.full(360, 1.0))


def decided(guard, now, sender=None, command=None, scan=ROOM):
    if scan:
        guard.see(scan, now)
    if sender:
        guard.offer(sender, command, now)
    return guard.decide(now).command


def test_a_player_takes_the_wheel_and_silence_does_not_hand_it_back():
    guard = Guard(BURGER)
    assert decided(guard, 0, Driver.SOLVER, AHEAD) == AHEAD
    assert decided(guard, 1, Driver.PLAYER, BACK) == BACK
    assert decided(guard, 1.3, Driver.SOLVER, AHEAD) == BACK
    assert decided(guard, 1.45, Driver.SOLVER, AHEAD) == STOP
    guard.release()
    assert decided(guard, 2, Driver.SOLVER, AHEAD) == AHEAD


def test_it_limits_speed_and_keeps_the_arc():
    assert decided(Guard(BURGER), 0, Driver.PLAYER, Command(0.4, 0)) == AHEAD
    assert decided(Guard(BURGER, 0.05), 0, Driver.PLAYER, Command(-0.1, 1)) == (-0.05, 0.5)
    assert decided(Guard(BURGER), 0, Driver.PLAYER, Command(math.nan, 0)) == STOP


def test_the_emergency_stop_holds_against_everyone_until_it_is_released():
    guard = Guard(BURGER)
    guard.emergency_stop()
    assert decided(guard, 9, Driver.SOLVER, AHEAD) == STOP
    assert decided(guard, 9, Driver.PLAYER, AHEAD) == STOP
    assert (guard.driver, guard.decide(9).hold) == (Driver.NOBODY, EMERGENCY_STOP)
    guard.release()
    assert decided(guard, 9) == STOP  # not the command from before
    assert decided(guard, 9, Driver.SOLVER, AHEAD) == AHEAD


def test_a_hold_from_outside_stops_everyone_for_as_long_as_it_is_set():
    guard = Guard(BURGER)
    guard.outside_hold = DOCKED
    assert decided(guard, 0, Driver.PLAYER, AHEAD) == STOP
    assert (guard.driver, guard.decide(0).hold) == (Driver.NOBODY, DOCKED)
    guard.emergency_stop()
    assert guard.decide(0).hold == EMERGENCY_STOP
    guard.release()
    guard.outside_hold = None
    assert decided(guard, 0.1, Driver.SOLVER, AHEAD) == AHEAD


def test_nothing_moves_before_the_first_scan():
    guard = Guard(BURGER)
    assert decided(guard, 0, Driver.SOLVER, AHEAD, scan=None) == STOP


@pytest.mark.parametrize(
    ("name", "cause"),
    [("scan_timeout", HoldCause.NO_SCAN), ("command_timeout", HoldCause.NO_COMMAND)],
)
def test_it_keeps_its_time_outs(name, cause):
    timeouts = {"scan_timeout": 2, "command_timeout": 2, name: 1}
    guard = Guard(BURGER, config=PilotConfig(**timeouts))
    decided(guard, 0, Driver.SOLVER, AHEAD)
    assert guard.next_timeout(0) == 1
    assert guard.decide(0.9) == GuardDecision(AHEAD)
    assert guard.decide(1.1).command == STOP
    assert guard.decide(1.1).hold.cause is cause


@pytest.mark.parametrize("max_speed", [0, -1, math.nan])
def test_a_senseless_speed_limit_is_refused(max_speed):
    with pytest.raises(BadInputError, match="max_speed"):
        Guard(BURGER, max_speed)


@pytest.mark.parametrize("junk", [None, 0.0, math.nan, math.inf])
def test_scans_that_stop_or_turn_invalid_mean_stop(junk):
    guard = Guard(BURGER)
    scan = None if junk is None else replace(ROOM, ranges=np.full(360, junk))
    decided(guard, 0)
    assert decided(guard, 0.4, Driver.SOLVER, AHEAD, scan) == AHEAD
    assert decided(guard, 0.46, Driver.SOLVER, AHEAD, scan) == STOP
    assert decided(guard, 5, Driver.SOLVER, AHEAD) == AHEAD


def test_walls_that_fall_out_of_range_do_not_strand_a_player():
    guard = Guard(BURGER)
    decided(guard, 0, scan=replace(ROOM, ranges=np.full(360, 3.4)))
    empty = replace(ROOM, stamp=1, ranges=np.zeros(360))
    assert decided(guard, 1, Driver.PLAYER, BACK, empty) == BACK


def searching(seconds, *, rolls=True, bump_at=None, **config):
    """The speeds that a guard allows, five a second, while its lidar never sees anything."""
    guard = Guard(BURGER, config=PilotConfig(**config))
    speeds = [0.0]
    for time in np.arange(0, seconds, 0.2):
        wheels = Odometry(time, Pose(0.2 * sum(speeds) if rolls else 0.0))
        scan = replace(ROOM, stamp=time, ranges=np.full(360, math.inf))
        bumps = [Hazard(time, HazardKind.BUMP, 2.5, 3)] if len(speeds) == bump_at else []
        speeds.append(guard.check(AHEAD, [wheels], scan, time, bumps).speed)
    return np.array(speeds)


@pytest.mark.parametrize("metres", [0, 1])
def test_a_lidar_that_has_never_seen_anything_may_go_slowly_and_only_so_far(metres):
    speeds = searching(20, search_distance=metres)
    assert not speeds[:15].any()
    assert speeds.max() <= 0.1
    assert 0.2 * speeds.sum() == pytest.approx(metres, rel=0.1)


@pytest.mark.parametrize("trouble", [{"rolls": False}, {"bump_at": 25}])
def test_a_stall_or_a_bump_ends_that_search(trouble):
    speeds = searching(10, **trouble)
    assert speeds[20] > 0
    assert not speeds[32:].any()


class Player:
    """Someone who drives a TurtleBot 4 that is told where it is, in a round room."""

    def __init__(self):
        self.guard = Guard(TURTLEBOT4)
        self.time = 0.0

    def tries(self, command, x, *hazards, wait=1.0):
        self.time += wait
        self.guard.move([Odometry(self.time, Pose(x))])
        self.guard.see(Scan(self.time, 0, math.tau / 360, 0.1, 9, np.full(360, 2.0)), self.time)
        self.guard.feel([Hazard(self.time, *hazard) for hazard in hazards], self.time)
        self.guard.offer(Driver.PLAYER, command, self.time)
        return self.guard.decide(self.time)


@pytest.mark.parametrize("kind", [HazardKind.BUMP, HazardKind.EDGE])
def test_it_stops_on_a_touch_and_then_keeps_a_player_off_the_spot(kind):
    player = Player()
    fast = Command(0.3, 0)
    assert player.tries(BACK, 0, (kind, -0.3, 0.3)) == GuardDecision(STOP, TOUCHED)
    assert player.tries(BACK, 0, (kind, -0.3, 0.3)).command == BACK
    assert player.tries(fast, -0.5).command == fast
    assert player.tries(fast, -0.03) == GuardDecision(STOP, TOUCHED)
    later = player.tries(fast, -0.03, wait=60)
    assert later.command == (fast if kind is HazardKind.BUMP else STOP)
    assert player.tries(fast, -0.03, (HazardKind.LIFT,)).command == fast


def test_it_forgets_an_edge_once_the_odometry_can_no_longer_place_it():
    player = Player()
    player.tries(BACK, 0, (HazardKind.EDGE, -0.3, 0.3))
    commands = []
    for _ in range(2):
        player.tries(BACK, -1)
        commands.append(player.tries(AHEAD, -0.02).command)
    assert commands == [STOP, AHEAD]


def guarded(simulator):
    """From now on, commands reach the base through a guard. Returns its decisions."""
    guard = Guard(simulator.world.robot)
    decisions = []
    tick = simulator.tick
    obey = simulator.command

    def sense():
        odometry, scan = tick()
        guard.move([odometry])
        if scan:
            guard.see(scan, simulator.time)
        return odometry, scan

    def command(wanted):
        guard.offer(Driver.PLAYER, wanted, simulator.time)
        decisions.append(guard.decide(simulator.time))
        obey(decisions[-1].command)

    simulator.tick = sense
    simulator.command = command
    return decisions


OBSTACLES = {"wall": [0.7 - 1j, 0.7 + 1j], "board end": [0.7 + 0.03j, 1.5 + 0.03j]}


@pytest.mark.parametrize(
    ("robot", "lidar"), [(robot, lidar) for robot, lidars in SOLD_WITH.items() for lidar in lidars]
)
@pytest.mark.parametrize(
    ("obstacle", "yaw"),
    [
        ("board end", 0),
        pytest.param("wall", 0.5, marks=slow),
        thorough_case("board end", 0.5),
        thorough_case("wall", 0),
    ],
)
def test_a_player_cannot_drive_into_a_wall_but_can_back_away(robot, lidar, obstacle, yaw):
    ahead = np.array(OBSTACLES[obstacle]) - 0.7 + 0.7 * np.exp(1j * yaw)
    walls = boards(box(-1.5, -1.5, 1.5, 1.5), ahead)
    simulator = Simulator(World(walls, Pose(yaw=yaw), robot=ROBOTS[robot], lidar=LIDARS[lidar]))
    decisions = guarded(simulator)

    def push(command, until):
        while simulator.time < until:
            simulator.tick()
            simulator.command(command)
        return abs(simulator.base.pose.position)

    reached = push(Command(1, 0), 9)
    assert 0.35 < reached < 0.7
    assert decisions[-1] == GuardDecision(STOP, WALL_AHEAD)
    assert push(BACK, 11) < reached - 0.15
    assert simulator.referee.contacts == 0


def test_a_player_cannot_back_into_what_the_lidar_has_not_seen():
    lidar = LIDARS["lds-01"].narrowed(math.pi, 0)
    simulator = Simulator(World(boards(box(-0.3, -1, 1, 1)), Pose(), lidar=lidar))
    guarded(simulator)
    while simulator.time < 5:
        simulator.tick()
        simulator.command(Command(-0.15, 0))
    assert simulator.base.pose.x > -0.08


@pytest.mark.parametrize(
    "lidar", ["lds-02", thorough_case("lds-01"), thorough_case("lds-03"), thorough_case("rplidar")]
)
@pytest.mark.parametrize("quarters", [1, pytest.param(2, marks=slow), thorough_case(3)])
@pytest.mark.parametrize("command", [Command(0.3, 0.05), Command(-0.2, 0.3)], ids=["on", "back"])
def test_a_player_who_never_stops_cannot_drive_a_turned_lidar_into_a_wall(lidar, quarters, command):
    world = bare_corridor(lidar, quarters)
    simulator = Simulator(world)
    guard = Guard(world.robot)
    while simulator.time < 10:
        odometry, scan = simulator.tick()
        simulator.command(guard.check(command, [odometry], scan, simulator.time))
    assert simulator.referee.distance > 0.2
    assert simulator.referee.contacts == 0


def test_it_says_why_it_fears_a_wall_that_the_profile_has_behind():
    world = replace(bare_corridor(), start=Pose(0, -0.11, math.pi / 2))
    simulator = Simulator(world)
    scan = None
    while scan is None:
        _, scan = simulator.tick()
    guard = Guard(world.robot)
    assert decided(guard, 0, Driver.PLAYER, AHEAD, scan).speed < 0.06
    assert guard.decide(0).hold == MOUNT_UNCHECKED


@slow
@pytest.mark.parametrize(
    ("algorithm", "lidar"), [("tremaux", "lds-02"), thorough_case("pledge", "lds-01")]
)
def test_it_lets_the_pilot_through_the_narrowest_maze(algorithm, lidar):
    run = SimulatedRun(case(10, algorithm, lidar=lidar).build(), algorithm)
    decisions = guarded(run.simulator)
    assert_escapes(run)
    assert np.mean([decision.hold == WALL_AHEAD for decision in decisions]) < 0.01


@slow
@pytest.mark.parametrize(
    "start",
    [(0.57, 0.75, math.pi), thorough_case((0.75, 0.885, 0)), thorough_case((0.75, 0.64, -1.0))],
)
def test_it_lets_the_pilot_work_itself_free_of_a_wall(start):
    run = simulated_run_of(start=start)
    guarded(run.simulator)
    assert_escapes(run)
