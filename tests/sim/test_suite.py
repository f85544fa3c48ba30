import math

import pytest

from mazebot.robot.profiles import BURGER
from mazebot.robot.signals import Command
from mazebot.sim.run_settings import RunSettings
from mazebot.sim.simulator import TICK, Simulator
from mazebot.sim.suite import MazeChoices, robot_and_lidar_of
from mazebot.sim.true_floor import TrueFloor


def test_seventy_seeds_hold_every_kind_with_every_robot_and_lidar():
    draws = [(MazeChoices.of(seed), robot_and_lidar_of(seed)) for seed in range(500, 570)]
    assert len({(draw.kind, kit) for draw, kit in draws}) == 6 * 7
    sides = {side for draw, _ in draws for side in (draw.width, draw.height)}
    assert (min(sides), max(sides)) == (4, 16)


@pytest.mark.parametrize(
    "seed",
    [
        30,
        34,
        *(
            pytest.param(seed, marks=pytest.mark.thorough)
            for seed in (31, 32, 33, 35, 36, 37, 38, 39)
        ),
    ],
)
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
