import math

import numpy as np
import pytest

from mazebot.core.geometry import Pose
from mazebot.core.outcome import Cause
from mazebot.maze.floor.walls import Walls
from mazebot.pilot.slam.posts import extract_posts
from mazebot.robot.mission import Mission
from mazebot.runs.simulated_run import SimulatedRun
from mazebot.sim.lidar import LIDARS
from mazebot.sim.world import World
from tests.helpers import assert_escapes, boards
from tests.pilot.scenes import filtered_scan
from tests.pilot.tiers import slow, thorough_case


def posts_at(centres, radius):
    circle = radius * np.exp(1j * np.linspace(0, math.tau, 17))
    return Walls.along(list(np.add.outer(centres, circle)), 0.001)


def found_among(walls):
    filtered = filtered_scan(walls, Pose())
    posts, _ = extract_posts(filtered, filtered.returns.points, 0j)
    return posts.points[::2]


@pytest.mark.parametrize("radius", [0.02, 0.075])
def test_a_post_is_found_at_its_centre(radius):
    centres = [1 + 0.5j, -0.5 + 1.2j, -0.4 - 0.6j]
    found = found_among(posts_at(centres, radius) + boards([3 - 2j, 3 + 3j]))
    assert found == pytest.approx(centres, abs=0.015)


def test_the_lone_returns_far_down_a_corridor_are_no_posts():
    assert not len(found_among(boards([-9 + 0.25j, 9 + 0.25j], [-9 - 0.25j, 9 - 0.25j])))


@slow
@pytest.mark.parametrize(
    ("radius", "lidar", "seed"), [(0.015, "lds-03", 5), thorough_case(0.04, "lds-01", 3)]
)
def test_among_thin_posts_alone_it_checks_its_mount_and_is_sure_of_a_goal(radius, lidar, seed):
    centres = np.add.outer(np.arange(-2.5, 11), 1j * np.arange(-3.5, 4)).ravel()
    centres += np.random.default_rng(seed).uniform(-0.2, 0.2, 2 * len(centres)).view(complex)
    walls = posts_at(centres[np.abs(centres - 6) > 0.5], radius)
    world = World(walls, Pose(), Mission(6 + 0j, max_time=100), lidar=LIDARS[lidar], seed=seed)
    assert assert_escapes(SimulatedRun(world, "explorer")).cause is Cause.REACHED_GOAL
