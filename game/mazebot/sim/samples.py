"""Plain seeded 6x6 mazes, which are quick enough for the tests and for Gazebo."""

import cmath
import math

from mazebot.core.seeded_random import SeededRandom
from mazebot.maze.floor.layout import SHAPES, Layout
from mazebot.maze.floor.walls import BOARD_THICKNESS
from mazebot.robot.profiles import profile_named
from mazebot.sim.run_settings import RunSettings
from mazebot.sim.suite import SPARE_WIDTH, START_CLEARANCE, WIDEST

NARROWEST = 0.43  # m between the walls

_WIDTHS = (0.0, 0.1, 0.3, 0.6, 1.0)  # from the narrowest to the widest that a maze's shape allows
_ROOM = 3.2  # m of floor round the maze


def case(seed: int, algorithm: str, robot: str = "burger", lidar: str | None = None) -> RunSettings:
    """Return the settings of one sample run.

    Any 30 seeds in a row cover every shape and width, both in a room and on an empty plane.
    """
    shape = list(SHAPES)[seed % len(SHAPES)]
    maze = RunSettings(seed=seed).load_maze()
    swept_radius = profile_named(robot).swept_radius
    smallest = max(NARROWEST, 2 * swept_radius + SPARE_WIDTH) + BOARD_THICKNESS
    largest = (WIDEST + BOARD_THICKNESS) / Layout(maze, 1, shape, seed).widest_cell
    cell_size = round(smallest + _WIDTHS[seed % len(_WIDTHS)] * max(0, largest - smallest), 3)

    rng = SeededRandom(seed + 1)
    off_centre = rng.between(0, cell_size / 2 - swept_radius - START_CLEARANCE)
    centre = Layout(maze, cell_size, shape, seed).centre_of(maze.start)
    start = centre + cmath.rect(off_centre, rng.between(0, math.tau))
    return RunSettings(
        algorithm=algorithm,
        robot=robot,
        lidar=lidar,
        seed=seed,
        cell_size=cell_size,
        shape=shape,
        room=_ROOM if seed % 2 else None,
        start=(round(start.real, 2), round(start.imag, 2), round(rng.between(-3.14, 3.14), 2)),
    )
