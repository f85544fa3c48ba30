import cmath
import math
from dataclasses import replace

import numpy as np
import pytest
from scipy import ndimage

from mazebot.core.geometry import Pose, convex_hull, depth_in_hull, wrap
from mazebot.maze.floor.walls import Walls
from mazebot.robot.profiles import BURGER
from mazebot.robot.signals import Command
from mazebot.sim import classroom
from mazebot.sim.classroom import Contents
from mazebot.sim.lidar import Lidar, Tilt
from mazebot.sim.run_settings import RunSettings
from mazebot.sim.simulator import TICK, Simulator
from mazebot.sim.suite import robot_and_lidar_of
from mazebot.sim.true_floor import TrueFloor
from mazebot.sim.world import World

SEEDS = [0, 1, 9, *(pytest.param(seed, marks=pytest.mark.thorough) for seed in range(10, 50))]


def world_of(seed):
    return RunSettings("classroom", None, *robot_and_lidar_of(seed), seed).build()


def square(half):
    return Walls.along([half * np.array([1 + 1j, -1 + 1j, -1 - 1j, 1 - 1j, 1 + 1j])])


def joins(world, shut, one, other):
    """Whether the robot can drive between two points, turning anywhere, with some openings shut."""
    doors = Walls.along([np.array(opening) for opening in shut if opening])
    floor = TrueFloor(replace(world, walls=world.walls + doors, start=Pose(99, 99)), 0.1)
    regions, _ = ndimage.label(floor.clearances > world.robot.swept_radius + 0.04)
    first, second = (
        regions.flat[np.where(regions, np.abs(floor.points - point), np.inf).argmin()]
        for point in (one, other)
    )
    return first == second


def beside(opening, depth):
    return opening.middle + depth * opening.inward


@pytest.mark.parametrize("seed", SEEDS)
def test_the_openings_are_the_only_ways_through_and_are_joined_inside_and_outside(seed):
    world = world_of(seed)
    maze = classroom.maze_of(seed, world.robot)
    both = [maze.entrance, maze.exit]
    assert (maze.exit is not None) == Contents.of(seed).has_exit == (seed % 10 != 9)
    inside = beside(maze.entrance, 0.25)
    outside = beside(maze.entrance, -0.4)
    assert not joins(world, both, inside, outside)
    assert joins(world, [maze.exit], inside, outside)
    if maze.exit:
        assert joins(world, both, inside, beside(maze.exit, 0.25))
        assert joins(world, both, outside, beside(maze.exit, -0.4))
        assert joins(world, [maze.entrance], inside, outside)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_robot_faces_in_at_the_entrance_in_a_room_with_no_finish_marked(seed):
    world = world_of(seed)
    maze = classroom.maze_of(seed, world.robot)
    depth = maze.entrance.depth_of(world.start.position)
    assert -1 <= depth < maze.cell
    assert (depth < 0) == Contents.of(seed).starts_outside
    assert abs(wrap(world.start.yaw - cmath.phase(maze.entrance.inward))) <= math.radians(25)
    assert (world.mission.must_leave_outline, world.mission.entrance) == (True, None)
    assert world.has_guard
    floors = (np.array(world.room.extent) - maze.boards.extent).view(float)
    assert (np.abs(floors) > 0.8).all()
    assert (np.abs(floors) < 3.05).all()
    hull = convex_hull(maze.boards.starts)
    for place in world.onlookers:
        assert 0.9 < maze.boards.clearance(place) < 1.6
        assert depth_in_hull(np.array(place), hull) < 0


@pytest.mark.parametrize("seed", [*SEEDS, 219])  # the last has a narrow door to a wide cell
def test_the_referee_finds_the_entrance_that_was_built(seed):
    world = world_of(seed)
    built = classroom.maze_of(seed, world.robot).entrance
    assert abs(world.entrance.middle - built.middle) < built.width / 2


def test_every_kind_comes_with_every_kit_and_with_no_exit():
    seeds = range(770)
    draws = {
        (classroom.kind_of(seed), robot_and_lidar_of(seed), classroom.has_exit(seed))
        for seed in seeds
    }
    assert len(draws) == 5 * 7 * 2
    contents = [Contents.of(seed) for seed in seeds]
    assert max(each.dip for each in contents) == pytest.approx(math.radians(3))
    assert all(each.faults.dark_boards for each in contents if each.kind == "dark hall")


def test_a_big_hall_is_seven_metres_wide():
    seed = next(seed for seed in range(99) if classroom.kind_of(seed) == "big hall")
    boards = classroom.maze_of(seed, BURGER).boards
    is_bag = np.isin(np.abs(boards.ends - boards.starts).round(6), (0.4, 0.24))
    boards = Walls(boards.starts[~is_bag], boards.ends[~is_bag])
    floor = TrueFloor(World(boards, Pose(99, 99)), 0.1)
    is_inside = depth_in_hull(floor.points, convex_hull(boards.starts)) > 0
    assert floor.clearances[is_inside].max() > 3.45


def tilted_ranges(boards, towards=0.0, legs=None):
    """The ranges at each degree from the middle of a room 12 m wide, with a dip of 3 degrees."""
    lidar = Lidar(tilt=Tilt(math.radians(3), towards, 0.18, 0.25))
    room = square(6.01)

    def track(times):
        return np.zeros(len(times), complex), np.zeros(len(times))

    return lidar.scan(boards + room, track, 1, np.random.default_rng(0), legs, room).ranges


def test_a_tilted_lidar_sees_the_floor_ahead_and_over_far_boards_behind():
    to_floor = 0.18 / math.sin(math.radians(3))
    far = tilted_ranges(square(4.01))
    assert far[[0, 90, 180, 270]] == pytest.approx([to_floor, 4, 6.008, 4], abs=0.002)
    turned = tilted_ranges(square(4.01), math.pi / 2)
    assert turned[[0, 90, 180, 270]] == pytest.approx([4, to_floor, 4, 6.008], abs=0.002)
    # The beam behind is 0.25 m up after 1.34 m.
    assert tilted_ranges(square(1.31))[[0, 180]] == pytest.approx([1.302, 1.302], abs=0.002)
    assert tilted_ranges(square(1.41))[[0, 180]] == pytest.approx([1.402, 6.008], abs=0.002)


def test_a_beam_that_passes_over_a_board_still_hits_a_leg():
    leg = Walls(np.array([-3.05 + 0j]), np.array([-3.051 + 0j]), 0.1)
    assert tilted_ranges(square(2), legs=leg)[180] == pytest.approx(3.004, abs=0.002)


def test_the_dip_is_towards_the_robots_front_however_its_lidar_is_mounted():
    seed = next(s for s in range(6, 999, 7) if Contents.of(s).dip)
    world = world_of(seed)
    assert world.robot.lidar_mount.yaw
    towards = world.lidar.tilt.towards + world.robot.lidar_mount.yaw
    assert towards == pytest.approx(Contents.of(seed).dips_towards)


def test_onlookers_shift_about_their_places_and_never_step_on_the_robot():
    places = (0.4 + 0j, 2j)
    simulator = Simulator(World(square(3), Pose(), lidar=Lidar(period=99), onlookers=places))
    feet = []
    for _ in range(round(40 / TICK)):
        simulator.tick()
        feet.append(simulator.legs.starts)
    offsets = np.array(feet) - np.repeat(places, 2)
    assert np.abs(offsets).max() < 0.251
    assert np.abs(offsets[:, 2:] - offsets[0, 2:]).max() > 0.1
    assert (offsets[:, :2] == offsets[0, :2]).all()
    assert simulator.referee.contacts == 0


def test_the_lidar_sees_an_onlooker_and_driving_into_one_is_a_contact():
    simulator = Simulator(World(square(3), Pose(), lidar=Lidar(), onlookers=(0.4 + 0j,)))
    scans = [simulator.tick()[1] for _ in range(4)]
    assert scans[-1].ranges.min() < 0.5
    simulator.command(Command(0.15, 0))
    for _ in range(round(4 / TICK)):
        simulator.tick()
    assert simulator.referee.contacts == 1
