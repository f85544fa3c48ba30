"""How the referee finds a maze's outline and openings, and tells the maze from its room."""

import math
from pathlib import Path

import numpy as np
import pytest

import mazebot
from mazebot.core.geometry import Pose
from mazebot.core.outcome import Cause, Outcome, Verdict
from mazebot.core.seeded_random import SeededRandom
from mazebot.maze.floor.floor_plan import FloorPlan
from mazebot.maze.floor.layout import Layout, room_around
from mazebot.maze.formats import ros_map
from mazebot.robot.mission import LEFT_THE_OUTLINE
from mazebot.sim import classroom
from mazebot.sim.referee import Referee
from mazebot.sim.run_settings import RunSettings
from mazebot.sim.suite import with_slits
from mazebot.sim.true_maze import maze_among
from mazebot.sim.world import World
from mazebot.system.text_files import write_all
from tests.helpers import boards, box
from tests.sim.test_entrance import WORLDS, lead

NO_EXIT = Verdict(Outcome.NO_EXIT, Cause.ENCLOSED, "it is shut in")


def two_openings(seed, cell_size, shape="square"):
    """Return the walls of a maze, and the pose in the cell of a second opening that faces in."""
    maze = mazebot.generate(4, 5, seed=seed, braid=0.5)
    (way_out,) = maze.exits()
    far = [(cell, side) for cell, side in maze.rim() if math.dist(cell, way_out) > 2]
    cell, side = SeededRandom(seed).pick(far)
    maze.remove_wall(cell, side)
    layout = Layout(maze, cell_size, shape, seed)
    facing_out = layout.pose_in(cell, side)
    return layout.walls, facing_out._replace(yaw=math.remainder(facing_out.yaw + math.pi, math.tau))


@pytest.mark.parametrize("shape", ["square", "crooked", "curved"])
@pytest.mark.parametrize(("seed", "cell_size"), [(0, 0.42), (1, 0.6), (2, 1.2), (3, 2.6)])
def test_it_finds_both_openings_and_takes_no_slit_for_one(shape, seed, cell_size):
    walls, start = two_openings(seed, cell_size, shape)
    slit = with_slits(walls, SeededRandom(seed))
    world = World(slit, start)
    assert len(world.maze.outline.openings) == 2
    assert 0 < world.entrance.depth_of(start.position) < world.entrance.width


@pytest.mark.parametrize("seed", range(3))
def test_a_round_maze_has_one_opening(seed):
    world = RunSettings(shape="round", seed=seed).build()
    assert (len(world.maze.outline.openings), world.entrance) == (1, None)


@pytest.mark.parametrize("seed", range(12))
def test_it_finds_the_openings_that_a_classroom_was_built_with_even_if_not_told_the_room(seed):
    world = RunSettings("classroom", seed=seed).build()
    built = classroom.maze_of(seed, world.robot)
    assert world.entrance.middle == pytest.approx(built.entrance.middle, abs=0.2)
    for maze in (world.maze, maze_among(world.walls, world.robot, world.start)):
        assert len(maze.outline.openings) == (2 if built.exit else 1)


def test_two_openings_into_the_bay_of_an_l_are_told_apart():
    walls = boards([1 + 2.2j, 1 + 3j, 3j, 0, 3, 3 + 1j, 2.2 + 1j], [1.6 + 1j, 1 + 1j, 1 + 1.6j])
    world = World(walls, Pose(1.9, 1.5, -math.pi / 2))
    assert world.entrance.middle == pytest.approx(1.9 + 1j, abs=0.05)
    through = [1.9 + 0.5j, 0.5 + 0.5j, 0.5 + 1.9j, 1.3 + 1.9j]
    assert lead(Referee(world), through).ruling == LEFT_THE_OUTLINE


@pytest.mark.parametrize("depth", [0.6, 1, 1.4, 2, 3])
@pytest.mark.parametrize("width", [1, 1.5, 2, 4])
def test_a_bay_of_any_size_is_outside(width, depth):
    corner = 1 + 1j
    walls = boards(
        [corner + 0.2, corner, corner + depth * 1j, (1 + depth) * 1j, 0, 1 + width],
        [1 + width, corner + width, corner + 0.7],
    )
    (opening,) = World(walls, Pose(0.5, 0.5, 0)).maze.outline.openings
    assert opening.middle == pytest.approx(corner + 0.45, abs=0.05)


def test_the_floor_between_boards_that_stick_out_of_the_outer_wall_is_no_opening():
    walls = boards([0.5j, 2j, 2 + 2j, 2, 0], [0.6, 0.6 - 0.25j], [1.3, 1.3 - 0.25j])
    (opening,) = World(walls, Pose(1, 1, 0)).maze.outline.openings
    assert opening.middle == pytest.approx(0.25j, abs=0.05)


def test_a_short_board_between_two_openings_is_a_wall_but_a_chair_or_a_box_is_not():
    walls = boards([0, 2j, 2 + 2j, 2, 1.7], [0.6, 1.1], [0.9 + 0.5j, 0.9 + 2j])
    legs = boards(*([leg, leg + 0.01] for leg in box(0.2, -0.9, 0.45, -0.65)[:4]))
    world = World(walls + legs + boards(box(1.3, -1, 1.7, -0.6)), Pose(0.3, 1, 0))
    middles = sorted(one.middle.real + one.middle.imag for one in world.maze.outline.openings)
    assert middles == pytest.approx([0.3, 1.4], abs=0.05)


def test_two_crossed_boards_in_the_corner_between_two_openings_are_no_box():
    corner = boards([1.3, 2.17], [2 - 0.11j, 2 + 0.13j])
    walls = boards([0.6, 0, 2j, 2 + 2j, 2 + 1.2j]) + corner
    assert len(World(walls, Pose(0.3, 1, 0)).maze.outline.openings) == 2


def test_a_wide_opening_is_one_although_a_wall_stands_close_behind_it():
    walls = boards([1, 0, 3j, 4 + 3j, 4, 3], [0.6 + 0.5j, 3.4 + 0.5j])
    (opening,) = World(walls, Pose(2, 2, 0)).maze.outline.openings
    assert opening.width == pytest.approx(2, abs=0.05)


def as_a_map(walls, start, folder):
    plan = FloorPlan.of_outlines(walls.outlines, [start.position], 0.2)
    write_all(ros_map.render(plan, folder / "map.yaml"))
    return RunSettings(str(folder / "map.yaml"), start=tuple(start)).build()


def as_an_sdf(walls, start, folder):
    links = []
    for number, (one, other) in enumerate(zip(walls.starts, walls.ends, strict=True)):
        middle = (one + other) / 2
        pose = f"<pose>{middle.real} {middle.imag} 0.15 0 0 {np.angle(other - one)}</pose>"
        size = f"<geometry><box><size>{abs(other - one) + 0.02} 0.02 0.3</size></box></geometry>"
        links.append(f'<link name="w{number}">{pose}<collision name="c">{size}</collision></link>')
    model = f'<model name="all"><static>true</static>{"".join(links)}</model>'
    Path(folder / "world.sdf").write_text(f'<sdf version="1.8">{model}</sdf>')
    return RunSettings(str(folder / "world.sdf"), start=tuple(start)).build()


def furnished_room(floor, door):
    """A room round a maze of 2 m by 2.5 m. It has a cupboard at its wall, a table and a box."""
    right = 2 + floor + 2
    top = 2.5 + floor
    corners = box(-floor, -floor, right, top)
    return boards(
        [corners[0] + door, *corners[1:]],
        box(right - 0.5, 0, right - 0.05, 1.5),
        box(2 + floor, 0.8, 2 + floor + 0.7, 2.2),
        box(2 + floor, -0.3, 2.3 + floor, 0),
    )


@pytest.mark.parametrize("made", [as_a_map, as_an_sdf])
@pytest.mark.parametrize(("floor", "door"), [(0.8, 0), (0.8, 0.9), (3, 0.9)])
def test_a_room_in_the_users_own_file_is_outside_the_maze(tmp_path, made, floor, door):
    walls, start = two_openings(1, 0.5)
    world = made(walls + furnished_room(floor, door), start, tmp_path)
    bare = World(walls, start)
    assert (world.maze.is_in_room, world.maze.is_sure) == (True, True)
    assert len(world.maze.outline.openings) == 2
    assert world.entrance.middle == pytest.approx(bare.entrance.middle, abs=0.06)
    assert Referee(world).judge(NO_EXIT).cause is Cause.FALSE_NO_EXIT


@pytest.mark.parametrize("seed", range(6))
def test_the_outer_wall_of_a_maze_with_islands_is_not_a_room(tmp_path, seed):
    maze = mazebot.generate(6, 6, seed=seed, braid=1)
    arena = RunSettings(maze, cell_size=1).build()
    world = as_an_sdf(arena.walls, arena.start, tmp_path)
    assert not world.maze.is_in_room
    assert world.maze.outline.walled_share > 0.9


def test_where_the_floor_is_like_one_more_corridor_the_verdict_says_so(tmp_path):
    walls, start = two_openings(1, 1.0)
    ringed = walls + room_around(walls, 1.0)
    at_the_entrance = as_an_sdf(ringed, start, tmp_path)
    other = next(
        one for one in at_the_entrance.maze.outline.openings if one != at_the_entrance.entrance
    )
    referee = lead(Referee(at_the_entrance), [other.middle + 0.4 * other.inward])
    result = lead(referee, [other.middle - 0.4 * other.inward]).judge(LEFT_THE_OUTLINE)
    assert result.outcome == "solved"
    assert "took the outermost walls for a room's" in result.reason

    farther_in = as_an_sdf(ringed, Pose(1.5, 2.5, 0), tmp_path)
    assert "for the maze's own" in Referee(farther_in).judge(NO_EXIT).reason
    referee = lead(Referee(farther_in), [-0.5 + 2.5j])
    assert referee.judge(LEFT_THE_OUTLINE).cause is Cause.NOT_JUDGED


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("hall8.txt", {"cell_size": 1}),
        ("hall4.txt", {"cell_size": 1.15}),
        ("big_hall.sdf", {"start": (0.3, 2.6, -1.57)}),
    ],
)
def test_a_sealed_hall_is_inside(name, options):
    world = RunSettings(str(WORLDS / name), **options).build()
    referee = lead(Referee(world), [sum(world.walls.extent) / 2])
    assert referee.judge(LEFT_THE_OUTLINE).cause is Cause.FALSE_SOLVED
    assert referee.judge(NO_EXIT).reason == NO_EXIT.reason


def test_a_sealed_hall_is_not_taken_for_a_room_round_a_bent_wall(tmp_path):
    walls = boards(box(0, 0, 8, 8), [3 + 5j, 3 + 3j, 5 + 3j, 5 + 5j])
    world = as_an_sdf(walls, Pose(1, 1, 0), tmp_path)
    assert Referee(world).judge(NO_EXIT).reason == NO_EXIT.reason


def test_a_hall_is_left_by_its_door():
    referee = Referee(RunSettings(str(WORLDS / "hall12.world"), start=(5, 6, 0)).build())
    assert lead(referee, [11.5 + 11.5j]).ruling is None
    assert lead(referee, [12.4 + 11.5j]).ruling == LEFT_THE_OUTLINE
