"""The classroom suite: for each seed, a school's maze in a room, with the robot at its entrance."""

import math
from dataclasses import replace
from typing import NamedTuple

from mazebot.core.seeded_random import SeededRandom
from mazebot.maze.arena import Arena
from mazebot.robot.profile import Profile
from mazebot.sim import classroom_maze, field
from mazebot.sim.classroom_maze import BIG_HALL, DARK_HALL, CardboardMaze
from mazebot.sim.classroom_room import furnished_room, onlookers_places
from mazebot.sim.lidar import Lidar, Tilt, lidar_height_of
from mazebot.sim.world import World

NAME = "classroom"

# There are eleven, so that they keep step neither with the seven kits nor with the missing exits.
_KINDS = (
    "square",
    "crooked",
    "curved",
    "square",
    BIG_HALL,
    "crooked",
    "square",
    "curved",
    "crooked",
    "square",
    DARK_HALL,
)
_NO_EXIT_ONE_IN = 10
_ONLOOKERS = (0, 0, 0, 2, 4, 6, 9, 9)
_STEEPEST_DIP = math.radians(3)
_DIPS = (0, 0, 0, 0.4, 0.7, 0.85, 1, 1)  # as shares of the steepest
_BOARD_HEIGHTS = (0.25, 0.5)  # m
_LATENCIES = (0.05, 0.1, 0.15, 0.2)  # s


class Contents(NamedTuple):
    """What one seed holds, whichever robot drives in it."""

    kind: str
    has_exit: bool  # a second opening, beside the entrance
    starts_outside: bool
    onlookers: int  # at most; a tight room holds fewer
    has_passer_by: bool
    dip: float  # rad by which the lidar is tilted
    dips_towards: float  # rad to the left of straight ahead
    board_height: float  # m
    faults: field.Faults

    @classmethod
    def of(cls, seed: int) -> "Contents":
        rng = SeededRandom(seed ^ 0xC1A55)
        kind = kind_of(seed)
        faults = field.Faults.drawn(rng)
        return cls(
            kind=kind,
            has_exit=has_exit(seed),
            starts_outside=bool(rng.below(2)),
            onlookers=rng.pick(_ONLOOKERS),
            has_passer_by=not rng.below(4),
            dip=rng.pick(_DIPS) * _STEEPEST_DIP,
            dips_towards=rng.pick((math.pi / 6, math.pi)) * rng.between(-1, 1),
            board_height=rng.between(*_BOARD_HEIGHTS),
            faults=faults._replace(
                turned_lidar=False,
                narrow_lidar=False,
                dark_boards=kind == DARK_HALL or (faults.dark_boards and kind != BIG_HALL),
            ),
        )


def kind_of(seed: int) -> str:
    return _KINDS[seed % len(_KINDS)]


def has_exit(seed: int) -> bool:
    return seed % _NO_EXIT_ONE_IN != _NO_EXIT_ONE_IN - 1


def maze_of(seed: int, robot: Profile) -> CardboardMaze:
    """Build the seed's maze, whose corridors suit this robot."""
    rng = SeededRandom(seed ^ 0xB0A2D)
    return classroom_maze.build(seed, kind_of(seed), robot, rng, has_exit=has_exit(seed))


def of_seed(seed: int, robot: Profile) -> Arena:
    """Build the classroom's arena for a seed. No finish is marked."""
    maze = maze_of(seed, robot)
    rng = SeededRandom(seed ^ 0x200F)
    room = furnished_room(maze, rng)
    is_outside = Contents.of(seed).starts_outside
    start = classroom_maze.put_down(maze, room, robot, rng, is_outside=is_outside)
    low, high = maze.boards.extent
    way_round = 2 * ((high - low).real + (high - low).imag)
    return Arena(maze.boards, start, None, maze.corridors + way_round, {}, room=room)


def with_conditions(world: World) -> World:
    """Add the seed's people and faults. Neither the pilot nor the guard is told of them."""
    assert world.room
    contents = Contents.of(world.seed)
    rng = SeededRandom(world.seed ^ 0x100C)
    boards = maze_of(world.seed, world.robot).boards
    places = onlookers_places(contents.onlookers, boards, world.room, world.start.position, rng)
    world = replace(world, onlookers=places, has_passer_by=contents.has_passer_by)
    world = field.with_faults(world, contents.faults, _LATENCIES)
    if not (contents.dip and isinstance(world.lidar, Lidar)):
        return world
    robot = world.robot
    towards = contents.dips_towards - robot.lidar_mount.yaw
    tilt = Tilt(contents.dip, towards, lidar_height_of(robot), contents.board_height)
    return replace(world, lidar=replace(world.lidar, tilt=tilt))
