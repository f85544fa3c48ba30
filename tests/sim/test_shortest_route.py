import math

import numpy as np
import pytest

from mazebot.core.geometry import Pose
from mazebot.core.outcome import OPEN_AIR
from mazebot.robot.mission import Mission
from mazebot.robot.profiles import BURGER
from mazebot.sim.shortest_route import shortest_route
from mazebot.sim.world import World
from tests.helpers import boards, box


def test_the_shortest_route_round_a_boards_end_is_two_tangents_and_an_arc():
    walls = boards(box(-3, -3, 3, 3), [-3j, 1j])
    radius = BURGER.swept_radius + 0.012  # and half the board
    bend = math.pi / 4 + math.asin(radius / math.sqrt(2))
    world = World(walls, Pose(-1, 0, bend), Mission(goal=2 * np.exp(-1j * bend)))
    length = 2 * (math.sqrt(2 - radius**2) + radius * bend) - 0.15  # to the goal's rim
    shortest = shortest_route(world)
    assert shortest.length == pytest.approx(length, rel=0.015)
    assert shortest.time == pytest.approx((length + 0.08 * 2 * bend) / 0.2, rel=0.02)


def test_the_route_out_ends_where_the_runs_clock_stops():
    world = World(boards([1 + 0.3j, -0.4 + 0.3j, -0.4 - 0.3j, 1 - 0.3j]), Pose())
    to_the_outline = 1.01 + BURGER.swept_radius
    to_open_air = 1.01 + math.sqrt(OPEN_AIR**2 - 0.29**2)
    assert shortest_route(world, is_claimed=False).length == pytest.approx(to_the_outline, abs=0.05)
    assert shortest_route(world).length == pytest.approx(to_open_air, abs=0.05)
