import math

import numpy as np
import pytest

from mazebot.core.geometry import Pose
from mazebot.robot.mission import Mission
from mazebot.robot.profiles import BURGER
from mazebot.robot.signals import Command
from mazebot.sim.run_settings import RunSettings
from mazebot.sim.simulator import TICK, Simulator
from mazebot.sim.suite import MazeChoices, robot_and_lidar_of
from mazebot.sim.true_floor import TrueFloor
from mazebot.sim.world import World
from tests.helpers import boards, box


def test_seventy_seeds_hold_every_kind_with_every_robot_and_lidar():
    draws = [(MazeChoices.of(seed), robot_and_lidar_of(seed)) for seed in range(500, 570)]
    assert len({(draw.kind, kit) for draw, kit in draws}) == 6 * 7
    sides = {side for draw, _ in draws for side in (draw.width, draw.height)}
    assert (min(sides), max(sides)) == (4, 16)


@pytest.mark.parametrize("seed", range(30, 40))
def test_its_mazes_have_a_spot_with_one_and_a_half_metres_outside(seed):
    world = RunSettings(
        "suite-exits", robot=robot_and_lidar_of(seed)[0], seed=seed, exit_clearance=1.5
    ).build()
    assert world.mission.goal is None
    assert TrueFloor(world, 2).has_way_out()


def test_its_commands_take_a_tenth_of_a_second_and_someone_passes_without_touching():
    simulator = Simulator(RunSettings("suite", seed=0).build())
    simulator.command(Command(0, 1))  # a tick after its scan
    simulator.tick()
    assert simulator.base.velocity.turn_rate == 0
    simulator.tick()
    assert simulator.base.velocity.turn_rate > 0
    nearest = math.inf
    for _ in range(round(60 / TICK)):
        simulator.tick()
        if legs := simulator.passer_by.legs:
            nearest = min(nearest, legs.clearance(simulator.base.pose.position))
    assert (BURGER.swept_radius < nearest < 1, simulator.referee.contacts) == (True, 0)


def test_the_shortest_route_round_a_boards_end_is_two_tangents_and_an_arc():
    walls = boards(box(-3, -3, 3, 3), [-3j, 1j])
    radius = BURGER.swept_radius + 0.012  # and half the board
    bend = math.pi / 4 + math.asin(radius / math.sqrt(2))
    world = World(walls, Pose(-1, 0, bend), Mission(goal=2 * np.exp(-1j * bend)))
    length = 2 * (math.sqrt(2 - radius**2) + radius * bend) - 0.15  # to the goal's rim
    shortest = TrueFloor(world, 0.1).shortest()
    assert shortest.length == pytest.approx(length, rel=0.015)
    assert shortest.time == pytest.approx((length + 0.08 * 2 * bend) / 0.2, rel=0.02)
