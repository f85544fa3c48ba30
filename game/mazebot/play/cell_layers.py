"""A maze as flat arrays, with everything that has been drawn on it.

The arrays are indexed [row, column], so a view can slice out just the part that is on the screen.
"""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import Any

import numpy as np

from mazebot.algorithms.user import painting
from mazebot.algorithms.user.mms import mouse
from mazebot.core.errors import BadInputError
from mazebot.core.geometry import Ints
from mazebot.maze.cells.graph import AnyMaze, entry_costs, levels_of
from mazebot.maze.cells.grid import cells_of
from mazebot.maze.cells.network import Network
from mazebot.maze.cells.tower import Grid, Tower

PAINTS = [*painting.COLOURS.values(), *mouse.COLOURS.values()]  # that a user's code may use


class Tint(IntEnum):
    """The reason for which a cell's floor is coloured."""

    NONE = 0
    WALKED = 1
    RETRACED = 2
    FILLED = 3
    ROUTE = 4


def as_grid(maze: AnyMaze) -> Grid:
    if isinstance(maze, Network):
        raise BadInputError("a network has no walls to walk between; try mazebot solve")
    return maze


class CellLayers:
    """A maze's walls, fog, marks and numbers as 2D arrays, ready to be drawn.

    A tower's floors lie side by side, the lowest on the left, with an empty column between them.
    """

    def __init__(self, maze: Grid) -> None:
        self.maze = maze
        levels = levels_of(maze)
        plain = np.ones((maze.height, maze.width), bool)
        self.horizontal = _joined(level.horizontal for level in levels)
        self.vertical = np.hstack([level.vertical for level in levels])
        self.inside = _joined(plain for _ in levels)
        self.solid = _joined(~plain if level.solid is None else level.solid for level in levels)
        costs = entry_costs(maze)
        self.costs = None if costs is None else _joined(costs)
        self.is_blocks = levels[0].solid is not None
        self.highest_cost = 1.0 if self.costs is None else float(self.costs[~self.solid].max())
        self.ends = self._mask_of(maze.ends())
        self.stairs = np.zeros((2, *self.inside.shape), bool)  # up, and down
        for level, stairs in enumerate(maze.stairs if isinstance(maze, Tower) else ()):
            for cell in cells_of(stairs):
                self.stairs[0][self.at((*cell, level))] = True
                self.stairs[1][self.at((*cell, level + 1))] = True

        self.shown = self.inside.copy()  # not hidden by fog
        self.lit = np.zeros_like(self.inside)  # in sight now
        self.frontier = np.zeros_like(self.inside)
        self.tint = np.zeros(self.inside.shape, np.uint8)
        self.paint = np.zeros_like(self.tint)  # counts `PAINTS` from 1
        self.numbers = np.full(self.inside.shape, np.nan, np.float32)
        self.highest_number = 1.0
        # For the passage to the east of each cell, and the one to its south.
        self.chalk, self.string = np.zeros((2, 2, *self.inside.shape), np.uint8)
        self.route = np.zeros((4, *self.inside.shape), np.uint8)  # south-east and south-west too

    def at(self, place: Any) -> tuple[int, int]:
        """Return the row and column of a maze's cell in the arrays."""
        column, row, *level = place
        return row, column + sum(level) * (self.maze.width + 1)

    def place_at(self, row: float, column: float) -> Any:
        """Return the maze's cell at that row and column of the arrays, or None."""
        rows, columns = self.inside.shape
        if not (0 <= row < rows and 0 <= column < columns and self.inside[int(row), int(column)]):
            return None
        level, across = divmod(int(column), self.maze.width + 1)
        return (across, int(row), level)[: len(self.maze.start)]

    def all_at(self, places: Iterable[Any]) -> tuple[Ints, Ints]:
        cells = np.array(list(places), int).reshape(-1, len(self.maze.start))
        return cells[:, 1], cells[:, 0] + cells[:, 2:].sum(axis=1) * (self.maze.width + 1)

    def set_passage(self, layer: Any, one: Any, other: Any, value: int) -> None:
        if one[2:] == other[2:]:  # stairs have no place on the sheet
            layer[(int(one[1] != other[1]), *self.at(min(one, other)))] = value

    def chalk_on(self, one: Any, other: Any) -> int:
        return int(self.chalk[(int(one[1] != other[1]), *self.at(min(one, other)))])

    def paint_cell(self, place: Any, colour: tuple[int, int, int] | None) -> None:
        self.paint[self.at(place)] = 0 if colour is None else 1 + PAINTS.index(colour)

    def draw_route(self, route: Sequence[Any]) -> None:
        rows, columns = self.all_at(route)
        self.tint[rows, columns] = Tint.ROUTE
        self.string[:] = 0
        for way, (across, down) in enumerate([(1, 0), (0, 1), (1, 1), (-1, 1)]):
            for these, those in ((np.s_[:-1], np.s_[1:]), (np.s_[1:], np.s_[:-1])):
                goes = (rows[those] - rows[these] == down) & (
                    columns[those] - columns[these] == across
                )
                self.route[way, rows[these][goes], columns[these][goes]] = 1

    def wipe_plan(self) -> None:
        self.numbers[:] = np.nan
        self.frontier[:] = False
        self.tint[self.tint == Tint.FILLED] = Tint.NONE

    def _mask_of(self, places: Iterable[Any]) -> Any:
        mask = np.zeros_like(self.inside)
        mask[self.all_at(places)] = True
        return mask


def _joined(levels: Iterable[Any]) -> Any:
    return np.hstack([np.pad(level, ((0, 0), (0, 1))) for level in levels])[:, :-1]
