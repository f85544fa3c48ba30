"""The test suite: for each seed, a maze with the flaws and the clutter of a real classroom."""

import cmath
import math
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from mazebot.core.geometry import Points, Pose, rectangle
from mazebot.core.seeded_random import SeededRandom
from mazebot.maze.arena import Arena, of_cells, of_floor_plan
from mazebot.maze.cells.grid import Maze
from mazebot.maze.floor.layout import Layout, room_around
from mazebot.maze.floor.walls import BOARD_THICKNESS, Walls
from mazebot.maze.generate.generators import ROUND, as_in_a_contest, generate
from mazebot.robot.profile import Profile
from mazebot.sim.world import World

SUITE = "suite"
SUITE_OF_EXITS = "suite-exits"
SOLD_WITH = {
    "burger": ("lds-01", "lds-02", "lds-03"),
    "waffle": ("lds-01", "lds-02", "lds-03"),
    "turtlebot4": ("rplidar",),
}
ROOMS = "rooms"
CONTEST = "contest"
_LATENCY = 0.1  # s from a scan to the wheels

# There are ten kinds and seven robot-lidar kits, so any 70 seeds in a row cover every combination.
_KINDS = (
    "square",
    "crooked",
    "curved",
    ROUND,
    ROOMS,
    "square",
    "crooked",
    "curved",
    ROUND,
    CONTEST,
)
KITS = [(robot, lidar) for robot, lidars in SOLD_WITH.items() for lidar in lidars]
_GENERATORS = ("backtracker", "kruskal", "prim", "wilson", "division")  # the last is never round
_SIDES = (4, 4, 5, 5, 6, 6, 7, 8, 10, 12, 16)  # cells
_LOOPS = (0, 30, 60)  # per cent of the dead ends that are opened
_WIDTHS = (0, 0, 0, 0.1, 0.3, 0.6, 1)  # from the narrowest to the widest allowed

# In metres:
_NARROWEST = 0.40  # corridor
WIDEST = 1.15  # corridor
SPARE_WIDTH = 0.15  # of a corridor at least, beyond the robot's turning circle
_LARGEST = 8.0  # corridors are widened only until the maze is this wide
_ROOM_SIDES = (1.3, 1.8)
_SLITS = (0.02, 0.12)
_SLIT_EVERY = 4.0
_FLOOR = 3.8  # round the maze, in a room
_CLUTTER_APART = 1.0
_KEPT_FREE = 1.9
START_CLEARANCE = 0.046


class MazeChoices(NamedTuple):
    """The random choices that define the suite's maze for one seed."""

    kind: str
    generator: str
    width: int
    height: int
    loops: int
    seed: int

    @classmethod
    def of(cls, seed: int) -> "MazeChoices":
        rng = SeededRandom(seed)
        kind = _KINDS[seed % len(_KINDS)]
        sides = {ROOMS: (4, 4, 5), CONTEST: (16,), ROUND: _SIDES[2:]}.get(kind, _SIDES)
        width = rng.pick(sides)
        height = width
        if kind not in (ROUND, CONTEST):
            height = rng.pick([side for side in sides if abs(side - width) <= 2])
        generator = rng.pick(_GENERATORS[:-1] if kind == ROUND else _GENERATORS)
        return cls(kind, generator, width, height, rng.pick(_LOOPS), seed)

    @property
    def maze(self) -> Maze:
        shape = ROUND if self.kind == ROUND else "square"
        braid = self.loops / 100
        return generate(
            self.width,
            self.height,
            generator=self.generator,
            seed=self.seed,
            braid=braid,
            shape=shape,
        )


def kind_of(seed: int) -> str:
    return MazeChoices.of(seed).kind


def robot_and_lidar_of(seed: int) -> tuple[str, str]:
    """Return the seed's robot, and one of the lidars that it is sold with."""
    return KITS[seed % len(KITS)]


def tightest_cell(robot: Profile) -> float:
    """The least distance between the middles of two boards that the robot must pass between."""
    return max(_NARROWEST, 2 * robot.swept_radius + SPARE_WIDTH) + BOARD_THICKNESS


def with_conditions(world: World) -> World:
    return replace(world, has_passer_by=True, latency=_LATENCY)


def of_seed(seed: int, robot: Profile, *, has_goals: bool) -> Arena:
    """Build the suite's arena for a seed.

    A contest maze has its goal in the centre if `has_goals` is true, and an exit otherwise.
    """
    choices = MazeChoices.of(seed)
    rng = SeededRandom(seed ^ 0x5EED)
    tightest = tightest_cell(robot)
    maze = choices.maze
    shape = choices.kind if choices.kind in ("crooked", "curved") else "square"
    uneven = 1.0 if maze.floor_plan else Layout(maze, 1, shape, seed).widest_cell
    widest = min(WIDEST + BOARD_THICKNESS, _LARGEST / max(choices.width, choices.height)) / uneven
    if maze.floor_plan:
        widest = min(widest, 0.9)  # a wider middle would count as outside
    cell = tightest + rng.pick(_WIDTHS) * max(0.0, widest - tightest)
    if maze.floor_plan:
        arena = of_floor_plan(maze.floor_plan, cell)
    elif choices.kind == ROOMS:
        arena = _rooms(maze, tightest, rng)
    else:
        if choices.kind == CONTEST and has_goals:
            maze = as_in_a_contest(maze)
        arena = of_cells(maze, cell, shape, seed)
    return with_flaws(arena, cell, robot, rng)


def with_flaws(arena: Arena, cell: float, robot: Profile, rng: SeededRandom) -> Arena:
    """Cut slits in the walls, move the start off the middle of its cell, and mostly add a room."""
    off = rng.between(0, cell / 2 - robot.swept_radius - START_CLEARANCE)
    spot = arena.start.position + cmath.rect(off, rng.between(0, math.tau))
    return arena._replace(
        walls=with_slits(arena.walls, rng),
        start=Pose.at(spot, rng.between(-math.pi, math.pi)),
        room=_furnished_room(arena.walls, rng) if rng.below(4) else None,
    )


def _rooms(maze: Maze, door: float, rng: SeededRandom) -> Arena:
    """Turn each cell into a room, and each passage into a door somewhere in its wall."""
    xs = np.cumsum([0] + [rng.between(*_ROOM_SIDES) for _ in range(maze.width)])
    ys = np.cumsum([0] + [rng.between(*_ROOM_SIDES) for _ in range(maze.height)])
    lines = []
    for walls, alongs, acrosses, axis, other in (
        (maze.horizontal[::-1], xs, ys, 1, 1j),
        (maze.vertical[::-1].T, ys, xs, 1j, 1),
    ):
        for row, across in zip(walls, acrosses, strict=True):
            for is_shut, (low, high) in zip(row, pairwise(alongs), strict=True):
                width = door + rng.pick((0, 0, 0.1, 0.25))
                post = rng.between(low + 0.1, high - 0.1 - width)
                pieces = [(low, high)] if is_shut else [(low, post), (post + width, high)]
                lines += [np.array(piece) * axis + across * other for piece in pieces]
    column = maze.start[0]
    row = maze.height - 1 - maze.start[1]
    start = Pose(float(xs[column : column + 2].mean()), float(ys[row : row + 2].mean()))
    return Arena(Walls.along([line + 0j for line in lines]), start, None, xs[-1] * ys[-1], {})


def with_slits(walls: Walls, rng: SeededRandom) -> Walls:
    """Cut narrow gaps in the walls, like those between boards that do not quite meet."""
    lines: list[Points] = []
    for start, end in zip(walls.starts, walls.ends, strict=True):
        length = abs(end - start)
        parts = math.ceil(length)
        shares = [0.0]
        for part in range(parts):
            if rng.between(0, _SLIT_EVERY) < length / parts:
                slit = min(rng.between(*_SLITS) + walls.thickness, 0.8 * length / parts)
                half = slit / length / 2
                middle = (part + 0.5) / parts
                shares += [middle - half, middle + half]
        lines += list(start + (end - start) * np.reshape([*shares, 1.0], (-1, 2)))
    return Walls.along(lines, walls.thickness)


def _furnished_room(maze: Walls, rng: SeededRandom) -> Walls:
    """Build a room with boxes and chairs. There is a way between them, and one spot stays free."""
    room = room_around(maze, _FLOOR)
    low, high = maze.extent
    middle = (low + high) / 2
    half = (high - low) / 2
    side = rng.pick([half.real + _FLOOR / 2, 1j * (half.imag + _FLOOR / 2)])
    taken = [(middle + side * rng.pick((1, -1)), _KEPT_FREE)]
    for _ in range(30):
        x = rng.between(-1, 1) * (half.real + _FLOOR - 0.4)
        y = rng.between(-1, 1) * (half.imag + _FLOOR - 0.4)
        spot = middle + complex(x, y)
        turn = cmath.exp(1j * rng.between(0, math.tau))
        is_off_the_maze = max(abs(x) - half.real, abs(y) - half.imag) > _CLUTTER_APART + 0.1
        if is_off_the_maze and all(abs(spot - other) > apart for other, apart in taken):
            taken.append((spot, _CLUTTER_APART + 0.4))
            corners = spot + turn * rectangle(rng.between(0.1, 0.25), rng.between(0.1, 0.25))
            legs = [np.array([corner, corner + 0.01]) for corner in corners]
            room += Walls.along(rng.pick([legs, [np.append(corners, corners[0])]]))
    return room
