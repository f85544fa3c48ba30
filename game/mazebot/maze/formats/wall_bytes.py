"""The binary `.maz` of micromouse contests: a byte for each cell, with a bit for each wall."""

import math

import numpy as np

from mazebot.core.errors import BadInputError
from mazebot.maze.cells.default_ends import by_contest_rules
from mazebot.maze.cells.grid import Maze

_SIZES = (16 * 16, 32 * 32)
_NORTH = 1
_EAST = 2
_SOUTH = 4
_WEST = 8


def matches(content: bytes) -> bool:
    """The cells go column by column from the bottom left, so the first ones have a west wall."""
    west = content[: math.isqrt(len(content))]
    is_text = all(byte >= 32 or byte in b"\t\r\n" for byte in content)
    return len(content) in _SIZES and not is_text and all(byte & _WEST for byte in west)


def parse(content: bytes) -> Maze:
    side = math.isqrt(len(content))
    cells = np.frombuffer(content, np.uint8).reshape(side, side).T[::-1]
    north, east, south, west = (cells & bit > 0 for bit in (_NORTH, _EAST, _SOUTH, _WEST))
    for disputed, name in (
        (north[1:] != south[:-1], "south"),
        (west[:, 1:] != east[:, :-1], "east"),
    ):
        for row, column in np.argwhere(disputed):
            raise BadInputError(
                f"the cell {column},{row} and the one to its {name} disagree about their wall"
            )
    maze = Maze(np.vstack([north, south[-1:]]), np.hstack([west, east[:, -1:]]), (0, 0))
    return by_contest_rules(maze, False)
