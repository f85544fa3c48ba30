"""Build a grid maze's walls on the floor: square, crooked or curved. Lengths are in metres."""

import cmath
import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import chain, pairwise

import numpy as np

from mazebot.core.errors import BadInputError, look_up, require_between
from mazebot.core.geometry import Floats, Mask, Points, Pose, distance_to_segments
from mazebot.core.seeded_random import SeededRandom
from mazebot.maze.cells.grid import Cell, Heading, Maze
from mazebot.maze.floor.walls import Walls

MAX_SIDE_ON_FLOOR = 64  # cells

# Maps grid coordinates (cells, from the bottom left corner, y up) to the floor, at any scale.
Warp = Callable[[Points], Points]


def _square(_width: int, _height: int, _rng: SeededRandom) -> Warp:
    return lambda points: points


def _crooked(width: int, height: int, rng: SeededRandom) -> Warp:
    """Return a warp that makes rows and columns uneven, shifts every post, and slants the maze."""
    from scipy import ndimage

    columns = np.cumsum([0] + [rng.between(1, 1.2) for _ in range(width)])
    rows = np.cumsum([0] + [rng.between(1, 1.2) for _ in range(height)])
    upwards = cmath.exp(1j * (math.pi / 2 + rng.between(-0.3, 0.3)))

    def shift() -> complex:
        return cmath.rect(rng.between(0.05, 0.16), rng.between(0, math.tau))

    posts = np.array([[x + upwards * y + shift() for y in rows] for x in columns])

    def warp(points: Points) -> Points:
        where = [points.real, points.imag]
        return ndimage.map_coordinates(posts, where, order=1, mode="nearest")

    return warp


def _curved(width: int, height: int, rng: SeededRandom) -> Warp:
    """Return a warp that makes the rows and columns wavy, and bends the maze round an arc."""
    phases = [rng.between(0, math.tau) for _ in range(2)]
    wavenumbers = [math.tau / rng.between(3.5, 5.5) for _ in range(2)]
    radius = max(width, height) * rng.between(2.5, 4)

    def warp(points: Points) -> Points:
        x = points.real + 0.24 * np.sin(wavenumbers[0] * points.imag + phases[0])
        y = points.imag + 0.24 * np.sin(wavenumbers[1] * points.real + phases[1])
        return 1j * (radius + y) * np.exp(-1j * (x - width / 2) / radius)

    return warp


@dataclass(frozen=True)
class _Shape:
    make_warp: Callable[[int, int, SeededRandom], Warp]
    boards_per_cell: int  # 0: one board serves a whole run of cells


SHAPES = {
    "square": _Shape(_square, 0),
    "crooked": _Shape(_crooked, 1),
    "curved": _Shape(_curved, 5),
}


class Layout:
    """The positions of a grid maze's walls and cells on the floor.

    The bottom left post is at the origin. No cell is narrower than `cell_size`.
    """

    def __init__(self, maze: Maze, cell_size: float, shape: str = "square", seed: int = 0) -> None:
        require_between("cell size", cell_size, 0.1, 5, "m")
        if max(maze.width, maze.height) > MAX_SIDE_ON_FLOOR:
            raise BadInputError(f"a robot's maze has at most {MAX_SIDE_ON_FLOOR} cells a side")
        self.maze = maze
        self._shape = look_up("shape", shape, SHAPES)
        self._warp = self._shape.make_warp(maze.width, maze.height, SeededRandom(seed))
        self._origin = self._warp(np.zeros(1, complex))[0]
        widths = self._cell_widths()
        self._scale = cell_size / float(widths.min())
        self.widest_cell = self._scale * float(widths.max())
        self.walls = Walls.along([self._to_floor(line) for line in self._wall_lines()])
        if not len(self.walls.starts):
            raise BadInputError("the maze has no walls for a lidar to see")

    def centre_of(self, cell: Cell) -> complex:
        return self.pose_in(cell, Heading.NORTH).position

    def pose_in(self, cell: Cell, heading: Heading) -> Pose:
        centre = complex(cell[0] + 0.5, self.maze.height - cell[1] - 0.5)
        here, ahead = self._to_floor(np.array([centre, centre + 0.1 * heading.direction]))
        return Pose.at(here, cmath.phase(ahead - here))

    def _to_floor(self, points: Points) -> Points:
        return (self._warp(points) - self._origin) * self._scale

    def _wall_lines(self) -> list[Points]:
        """Return each unbroken run of wall, in grid coordinates."""
        horizontal, vertical = _standing_walls(self.maze)
        lines = []
        for runs, along, across in ((horizontal[::-1], 1, 1j), (vertical[::-1].T, 1j, 1)):
            for offset, present in enumerate(runs):
                edges = np.flatnonzero(np.diff(np.pad(present, 1).astype(int)))
                for first, last in edges.reshape(-1, 2):
                    boards = max(1, (last - first) * self._shape.boards_per_cell)
                    lines.append(np.linspace(first, last, boards + 1) * along + offset * across)
        return lines

    def _cell_widths(self) -> Floats:
        """Return the distances from points on each grid line to the lines beside it, unscaled."""
        maze = self.maze
        boards = max(self._shape.boards_per_cell, 1)
        widths = []
        for length, count, along, across in (
            (maze.width, maze.height, 1, 1j),
            (maze.height, maze.width, 1j, 1),
        ):
            steps = np.linspace(0, length, length * boards + 1) * along
            lines = [self._warp(steps + np.complex128(n * across)) for n in range(count + 1)]
            for one, other in chain(pairwise(lines), pairwise(lines[::-1])):
                widths.append(distance_to_segments(one[:, None], other[:-1], other[1:]).min(axis=1))
        return np.concatenate(widths)


def _standing_walls(maze: Maze) -> tuple[Mask, Mask]:
    """Return the horizontal and the vertical walls to build.

    No wall is built between two blocks. On a run to a goal the entrance is shut, or a robot could
    leave by it and drive round the outside.
    """
    built = replace(maze, horizontal=maze.horizontal.copy(), vertical=maze.vertical.copy())
    entrance = maze.entrance() if maze.goals else ()
    for cell, side in maze.rim():
        if cell in entrance:
            built.add_wall(cell, side)
    if maze.solid is not None:
        built.horizontal[1:-1] &= maze.solid[1:] != maze.solid[:-1]
        built.vertical[:, 1:-1] &= maze.solid[:, 1:] != maze.solid[:, :-1]
    return built.horizontal, built.vertical


def room_around(walls: Walls, margin: float) -> Walls:
    """Return the walls of a room round the maze, with `margin` metres of floor on each side."""
    low, high = walls.extent
    low = low - margin * (1 + 1j)
    high = high + margin * (1 + 1j)
    corners = [low, complex(high.real, low.imag), high, complex(low.real, high.imag), low]
    return Walls.along([np.array(corners)])
