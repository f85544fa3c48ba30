"""Bumps, edges and being lifted, on a model of a TurtleBot 4 that backs off by itself."""

import math

import numpy as np
import pytest

from mazebot.core.geometry import Pose
from mazebot.pilot.control.guard import Guard, GuardDecision
from mazebot.pilot.slam.occupancy_grid import WALL
from mazebot.robot.hazards import Hazard, HazardKind
from mazebot.robot.holds import TOUCHED
from mazebot.robot.profiles import TURTLEBOT4
from mazebot.robot.signals import STOP, Command, Driver, Odometry, Scan
from tests.create3 import FORK, ONE_WAY, ROOM, SHOE, has_stairs, trial_on, world_of
from tests.helpers import boards, box, run_until


@pytest.mark.parametrize("algorithm", ["tremaux", "explorer"])
def test_it_touches_a_low_object_once_and_goes_round(algorithm):
    trial, base = trial_on(world_of(ROOM, SHOE, goal=2.1 + 0j), ROOM, algorithm)
    assert (trial.finish().outcome, base.touches) == ("solved", 1)


@pytest.mark.parametrize("algorithm", ["pledge", "tremaux", "explorer"])
@pytest.mark.parametrize("yaw", [0, 0.4])
def test_it_tries_an_edge_once_and_does_not_call_that_no_exit(algorithm, yaw):
    trial, base = trial_on(world_of(ONE_WAY, start=(0, 0, yaw)), ONE_WAY, algorithm, has_stairs)
    result = trial.finish()
    assert (result.outcome, base.touches) == ("gave_up", 1)
    assert "something that the lidar cannot see" in result.reason


def test_it_takes_the_other_way_and_the_edge_is_a_wall_on_its_map():
    trial, base = trial_on(world_of(FORK), FORK, "pledge", has_stairs)
    assert (trial.finish().outcome, base.touches) == ("solved", 1)
    image = trial.map
    x, y = np.nonzero(image.cells == WALL)
    walls = image.corner + (x + 0.5 + 1j * (y + 0.5)) * image.resolution
    for across in (-0.3, 0, 0.3):
        assert np.abs(walls - complex(1.3, across)).min() < 0.1


@pytest.mark.parametrize("slant", [0, 0.6])
def test_an_edge_with_no_wall_at_its_ends_is_not_tried_again_farther_along(slant):
    hall = boards(box(-1, -1.8, 3, 1.8))
    world = world_of(hall, goal=2.5 + 0j, max_time=90)
    trial, base = trial_on(world, hall, "explorer", lambda p: p.real > 1.2 + slant * p.imag)
    assert (trial.finish().outcome, base.touches) == ("gave_up", 1)


def test_after_a_lift_it_stands_until_it_is_started_and_has_mapped_no_edge():
    trial, base = trial_on(world_of(FORK), FORK, "explorer")
    run_until(trial, 5)
    trial.pilot.feel([Hazard(5.0, HazardKind.EDGE, 0.0, 0.7)])  # as the hand tips it
    run_until(trial, 5.3)
    base.is_lifted = True
    run_until(trial, 6)
    base.is_lifted = False
    driven = trial.simulator.referee.distance
    run_until(trial, 12)
    assert trial.simulator.referee.distance == driven
    assert (trial.pilot.is_lost, trial.pilot.map.felt.things) == (True, [])
    trial.pilot.put_down()
    assert trial.finish().outcome == "solved"


class Player:
    """Someone who drives a robot that is told where it is, in a round room."""

    def __init__(self):
        self.guard, self.time = Guard(TURTLEBOT4), 0.0

    def tries(self, command, x, *hazards, wait=1.0):
        self.time += wait
        self.guard.move([Odometry(self.time, Pose(x))])
        self.guard.see(Scan(self.time, 0, math.tau / 360, 0.1, 9, np.full(360, 2.0)), self.time)
        self.guard.feel([Hazard(self.time, *hazard) for hazard in hazards], self.time)
        self.guard.offer(Driver.PLAYER, command, self.time)
        return self.guard.decide(self.time)


AHEAD, BACK = Command(0.3, 0), Command(-0.1, 0)


@pytest.mark.parametrize("kind", [HazardKind.BUMP, HazardKind.EDGE])
def test_the_guard_stops_on_a_touch_and_then_keeps_a_player_off_the_spot(kind):
    player = Player()
    assert player.tries(BACK, 0, (kind, -0.3, 0.3)) == GuardDecision(STOP, TOUCHED)
    assert player.tries(BACK, 0, (kind, -0.3, 0.3)).command == BACK
    assert player.tries(AHEAD, -0.5).command == AHEAD
    assert player.tries(AHEAD, -0.03) == GuardDecision(STOP, TOUCHED)
    later = player.tries(AHEAD, -0.03, wait=60)
    assert later.command == (AHEAD if kind is HazardKind.BUMP else STOP)
    assert player.tries(AHEAD, -0.03, (HazardKind.LIFT,)).command == AHEAD
