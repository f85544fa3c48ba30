"""A reading that may have failed, so that it can be compared with another."""

from mazebot.core.errors import BadInputError
from mazebot.maze.cells.grid import Maze
from mazebot.maze.formats.images import Pixels
from mazebot.maze.pictures.one_reading import read_as_it_is
from mazebot.maze.pictures.sanity_checks import shortest_route

Reading = Maze | BadInputError  # a maze, or why it was refused

ALIKE = 0.1  # share by which two readings of one maze may differ in a length


def attempt(pixels: Pixels) -> Reading:
    try:
        return read_as_it_is(pixels)
    except BadInputError as error:
        return error


def is_solved(reading: Reading) -> bool:
    return isinstance(reading, Maze) and not reading.unclear and shortest_route(reading) is not None


def has_no_exit(reading: Reading) -> bool:
    return isinstance(reading, Maze) and not reading.unclear and shortest_route(reading) is None
