import numpy as np
import pytest

from mazebot.core.geometry import Pose, no_points
from mazebot.pilot.control.collision_check import CollisionChecker
from mazebot.pilot.control.stall_recovery import StallRecovery
from mazebot.pilot.slam.occupancy_grid import OccupancyGrid
from mazebot.robot.events import EventLog
from mazebot.robot.profiles import BURGER
from mazebot.robot.signals import STOP, Command

AHEAD = Command(0.2, 0)


def recovery_with(stall_timeout=2.0, log=None):
    return StallRecovery(
        BURGER, CollisionChecker(BURGER, 0.02, 0.4), stall_timeout, log or EventLog()
    )


def pushed(recovery, grid, times, speed=0.0):
    """Whether it is stuck, and its command, after the wheels have been told to go ahead."""
    for time in times:
        is_stuck = recovery.is_stuck(time, Pose(speed * time, 0, 0), Pose(0.1 * time), AHEAD, grid)
    return is_stuck, recovery.safe_command(time, AHEAD, no_points(), Pose())


@pytest.mark.parametrize("timeout", [2, 4])
def test_it_backs_off_when_the_wheels_turn_and_the_robot_does_not_move(timeout):
    recovery = recovery_with(timeout)
    grid = OccupancyGrid()
    assert pushed(recovery, grid, range(timeout)) == (False, AHEAD)
    assert pushed(recovery, grid, [timeout])[1].speed < 0


def test_a_robot_that_moves_has_not_stalled():
    assert pushed(recovery_with(), OccupancyGrid(), range(9), speed=0.1) == (False, AHEAD)


def test_the_second_stall_maps_an_obstacle_and_the_fourth_is_a_fault():
    recovery = recovery_with()
    grid = OccupancyGrid()
    history = []
    for start in range(0, 12, 3):
        is_stuck, _ = pushed(recovery, grid, range(start, start + 3))
        history.append((is_stuck, bool(len(grid.wall_points(grid.whole)))))
    assert history == [(False, False), (False, True), (False, True), (True, True)]


def test_blocked_for_a_while_it_backs_away():
    recovery = recovery_with()
    wall = 0.05 + 1j * np.linspace(-0.5, 0.5, 101)
    commands = [recovery.safe_command(time, AHEAD, wall, Pose()) for time in (0, 0.3, 0.6, 0.8)]
    assert commands[:3] == [STOP] * 3
    assert commands[3].speed < 0


def test_a_robot_that_the_guard_lets_only_creep_has_not_stalled():
    recovery = recovery_with()
    for time in range(5):
        crept = Pose(0.015 * time)
        recovery.is_stuck(time, crept, crept, AHEAD, OccupancyGrid())
        assert recovery.safe_command(time, AHEAD, no_points(), Pose()) == AHEAD


def test_with_its_wheels_held_it_tries_straight_on_and_maps_nothing_until_the_third_stall():
    recovery = recovery_with()
    grid = OccupancyGrid()
    history = []
    for time in range(9):
        recovery.is_stuck(time, Pose(), Pose(), AHEAD, grid)
        speed = recovery.safe_command(time, AHEAD, no_points(), Pose()).speed
        history.append((speed, len(grid.felt.things)))
    assert history[2::3] == [(0.06, 0), (-0.08, 0), (-0.08, 1)]


def test_held_twice_it_backs_off_until_the_lidar_can_see_what_was_in_its_blind_zone():
    recovery = recovery_with()
    for time in range(6):
        recovery.is_stuck(time, Pose(), Pose(), AHEAD, OccupancyGrid())
    speeds = [recovery.safe_command(time, AHEAD, no_points(), Pose()).speed for time in (6.9, 7.1)]
    assert speeds == [-0.08, AHEAD.speed]


def test_stalls_in_new_directions_are_no_fault():
    recovery = recovery_with()
    grid = OccupancyGrid()
    for time in range(18):
        pose = Pose(yaw=0.5 * (time // 3))
        assert not recovery.is_stuck(time, pose, Pose(0.1 * time), AHEAD, grid)
    assert len(grid.felt.things) == 5


def test_each_stall_is_an_event_and_so_is_the_thing_that_it_maps_before_its_nose():
    log = EventLog()
    pushed(recovery_with(log=log), OccupancyGrid(), range(6))
    assert [event.cause for event in log.events] == ["stall", "stall", "barred"]
    assert log.events[-1].place == pytest.approx(BURGER.outline.real.max(), abs=0.02)


def test_what_blocks_it_is_one_event_at_that_obstacle_and_not_at_a_nearer_one_behind():
    log = EventLog()
    recovery = recovery_with(log=log)
    pose = Pose(1, 2, np.pi / 2)
    behind = BURGER.outline.real.min() - 0.01
    for time in np.arange(0, 20, 0.2):
        log.advance(time, pose.position)
        recovery.safe_command(time, AHEAD, np.array([behind, 0.09 + 0j]), pose)
    (event,) = log.events
    assert (event.cause, event.place) == ("barred", pytest.approx(1 + 2.09j))
