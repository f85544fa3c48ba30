"""The field suite: for each seed, a maze of any scale, and a robot with real robots' faults."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mazebot.core.seeded_random import SeededRandom
from mazebot.maze.arena import Arena, of_cells
from mazebot.maze.cells.grid import Cell, Maze
from mazebot.maze.floor.walls import BOARD_THICKNESS
from mazebot.maze.generate.generators import generate
from mazebot.robot.profile import Profile
from mazebot.sim import suite
from mazebot.sim.lidar import Lidar
from mazebot.sim.world import World

NAME = "field"
WIDE = "wide"
HALL = "hall"

# There are eleven kits, so that they do not keep step with the kinds of maze.
_KITS = (
    *suite.KITS,
    ("heavy", "lds-01"),
    ("heavy", "lds-02"),
    ("cart", "lds-03"),
    ("puck", "rplidar"),
)
_KINDS = (WIDE, HALL, "")  # the last is the suite's own maze
_LATENCIES = (0.05, 0.1, 0.15, 0.2, 0.25, 0.3)  # s
_WIDE_CELLS = (1.3, 2.6)  # m
_LARGEST_HALL = 5.0  # m
_HALL_CELLS = (0.8, 1.25)  # m
_CARPET = 0.15  # share by which odometry overstates a turn
_GLOSSY_BEYOND = (55, 75)  # degrees from head on
_DARK_BEYOND = (1.5, 2.5)  # m
_FIELDS_OF_VIEW = (180, 220, 252, 270)  # degrees
_POSTS_OUT = (0.015, 0.04)  # m outside the footprint
_ONE_IN = 4  # one seed in so many has each fault


class Faults(NamedTuple):
    """Which of the faults one seed has."""

    turned_lidar: bool
    narrow_lidar: bool
    deck_posts: bool
    glossy_boards: bool
    dark_boards: bool
    mixed_readings: bool
    carpet: bool

    @classmethod
    def drawn(cls, rng: SeededRandom) -> "Faults":
        return cls(*(not rng.below(_ONE_IN) for _ in cls._fields))

    @classmethod
    def of(cls, seed: int) -> "Faults":
        faults = cls.drawn(SeededRandom(seed ^ 0xFA17))
        # A lidar that does not reach a hall's walls cannot tell the hall from open floor.
        is_large = kind_of(seed) in (WIDE, HALL)
        return faults._replace(dark_boards=faults.dark_boards and not is_large)


def kind_of(seed: int) -> str:
    return _KINDS[seed % len(_KINDS)] or suite.kind_of(seed)


def robot_and_lidar_of(seed: int) -> tuple[str, str]:
    return _KITS[seed % len(_KITS)]


def of_seed(seed: int, robot: Profile) -> Arena:
    """Build the field's arena for a seed. Every maze has an exit, and no goal."""
    kind = kind_of(seed)
    rng = SeededRandom(seed ^ 0xF1E1D)
    if kind not in (WIDE, HALL):
        return suite.of_seed(seed, robot, has_goals=False)
    cell = rng.between(*(_WIDE_CELLS if kind == WIDE else _HALL_CELLS)) + BOARD_THICKNESS
    hall = 0  # cells along its side
    if kind == HALL:
        hall = int((_LARGEST_HALL + BOARD_THICKNESS) / cell) - rng.below(2)
    width = max(3, hall + 1) + rng.below(2)
    height = max(3, hall + 1) + rng.below(2)
    generator = suite.MazeChoices.of(seed).generator
    # Only the hall is open floor: a loop round a lone post would make a larger one.
    maze = generate(width, height, generator=generator, seed=seed)
    if hall:
        maze = _with_hall(maze, hall, rng)
    return suite.with_flaws(of_cells(maze, cell, "square", seed), cell, robot, rng)


def clear_hall(maze: Maze, side: int, rng: SeededRandom) -> Cell:
    """Take the walls out of a square of cells, and return its top left cell."""
    left = rng.below(maze.width - side + 1)
    top = rng.below(maze.height - side + 1)
    maze.vertical[top : top + side, left + 1 : left + side] = False
    maze.horizontal[top + 1 : top + side, left : left + side] = False
    return left, top


def _with_hall(maze: Maze, side: int, rng: SeededRandom) -> Maze:
    """Clear a hall. Half the time, the start is in it."""
    left, top = clear_hall(maze, side, rng)
    spot = left + rng.below(side), top + rng.below(side)
    return replace(maze, start=spot) if rng.below(2) else maze


def with_conditions(world: World) -> World:
    return with_faults(suite.with_conditions(world), Faults.of(world.seed), _LATENCIES)


def with_faults(world: World, faults: Faults, latencies: Sequence[float]) -> World:
    """Give the world these faults, and the guard. Neither it nor the pilot is told of them."""
    rng = SeededRandom(world.seed ^ 0xBAD)
    world = replace(world, latency=rng.pick(latencies), has_guard=True)
    lidar = world.lidar
    if not isinstance(lidar, Lidar):
        return world
    robot = world.robot
    if faults.turned_lidar:
        turns = rng.pick(range(1, 8))  # quarter turns; from 4 on, it is also turned over
        mount = robot.lidar_mount._replace(yaw=robot.lidar_mount.yaw + turns % 4 * math.pi / 2)
        is_upside_down = robot.lidar_is_upside_down != (turns >= 4)
        robot = replace(robot, lidar_mount=mount, lidar_is_upside_down=is_upside_down)
    if faults.narrow_lidar:
        lidar = lidar.narrowed(math.radians(rng.pick(_FIELDS_OF_VIEW)), -robot.lidar_mount.yaw)
    if faults.deck_posts:
        lidar = replace(lidar, posts=_deck_posts(robot, rng.between(*_POSTS_OUT)))
    if faults.glossy_boards:
        lidar = replace(lidar, glossy_beyond=math.radians(rng.between(*_GLOSSY_BEYOND)))
    if faults.dark_boards:
        lidar = replace(lidar, dark_beyond=rng.between(*_DARK_BEYOND))
    lidar = replace(lidar, mixes_edges=faults.mixed_readings)
    turn_slip = _CARPET if faults.carpet else 0.0
    return replace(world, lidar=lidar, as_built=robot, turn_slip=turn_slip)


def _deck_posts(robot: Profile, out: float) -> tuple[complex, ...]:
    """A post on each diagonal, that far outside the footprint, in the lidar's frame."""
    steps = np.arange(0, 1, 0.002)
    posts = []
    for quarter in range(4):
        ray = robot.lidar_mount.position + steps * cmath.exp(1j * math.pi * (quarter + 0.5) / 2)
        posts.append(robot.lidar_mount.to_local(complex(ray[robot.distance_to(ray) > out][0])))
    return tuple(posts)
