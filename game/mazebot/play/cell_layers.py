"""A maze as flat arrays, with everything that has been drawn on it.

The arrays are indexed [row, column], so a view can slice out just the part that is on the screen.
"""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import Any

import numpy as np

from mazebot.core.errors import BadInputError
from mazebot.core.geometry import Ints, Mask
from mazebot.maze.cells.graph import AnyMaze, entry_costs, levels_of
from mazebot.maze.cells.grid import Maze, cells_of
from mazebot.maze.cells.network import Network
from mazebot.maze.cells.tower import Grid, Tower

# The passages that lead from a cell. Each is the first index of `chalk`, `string` and `route`.
# Only a route can be diagonal.
EAST, SOUTH, SOUTH_EAST, SOUTH_WEST = range(4)
_STEPS = {EAST: (1, 0), SOUTH: (0, 1), SOUTH_EAST: (1, 1), SOUTH_WEST: (-1, 1)}  # columns, rows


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
    """A maze's walls, fog, chalk and numbers as 2D arrays, ready to be drawn.

    A tower's floors lie side by side, the lowest on the left, with an empty column between them.
    """

    def __init__(self, maze: Grid) -> None:
        self.maze = maze
        levels = levels_of(maze)
        self.horizontal = _side_by_side(level.horizontal for level in levels)
        self.vertical = np.hstack([level.vertical for level in levels])
        self.inside = _side_by_side(np.ones((maze.height, maze.width), bool) for _ in levels)
        shape = self.inside.shape
        self.is_blocks = levels[0].solid is not None
        self.solid = _side_by_side(map(_solid_cells, levels))
        self.off_limits = _side_by_side(map(_off_limits, levels))
        costs = entry_costs(maze)
        self.costs = None if costs is None else _side_by_side(costs)
        self.highest_cost = 1.0 if self.costs is None else float(self.costs[~self.solid].max())
        self.ends = np.zeros(shape, bool)
        self.ends[self.all_at(maze.ends())] = True
        self.stairs = np.zeros((2, *shape), bool)  # up, and down
        if isinstance(maze, Tower):
            self._add_stairs(maze)

        self.shown = self.inside.copy()  # not hidden by fog
        self.lit = np.zeros(shape, bool)  # in sight now
        self.frontier = np.zeros(shape, bool)
        self.tint = np.zeros(shape, np.uint8)
        self.paints: list[tuple[int, int, int]] = []  # the colours that a user's code has used
        self.paint = np.zeros(shape, np.uint8)  # 1 for the first of `paints`, and 0 for none
        self.numbers = np.full(shape, np.nan, np.float32)
        self.highest_number = 1.0
        self.chalk = np.zeros((2, *shape), np.uint8)
        self.string = np.zeros((2, *shape), np.uint8)
        self.route = np.zeros((4, *shape), np.uint8)

    def at(self, place: Any) -> tuple[int, int]:
        """Return the row and column of a maze's cell in the arrays."""
        column, row, *level = place
        return row, column + sum(level) * (self.maze.width + 1)

    def place_at(self, row: float, column: float) -> Any:
        """Return the maze's cell at that row and column of the arrays, or None."""
        rows, columns = self.inside.shape
        if not (0 <= row < rows and 0 <= column < columns and self.inside[int(row), int(column)]):
            return None
        if not isinstance(self.maze, Tower):
            return int(column), int(row)
        level, across = divmod(int(column), self.maze.width + 1)
        return across, int(row), level

    def all_at(self, places: Iterable[Any]) -> tuple[Ints, Ints]:
        """Return the rows and the columns of many cells, as an index for the arrays."""
        cells = np.array(list(places), int).reshape(-1, len(self.maze.start))
        return cells[:, 1], cells[:, 0] + cells[:, 2:].sum(axis=1) * (self.maze.width + 1)

    def set_passage(self, layer: Any, one: Any, other: Any, value: int) -> None:
        """Set the passage between two cells in `layer`, which is `chalk` or `string`."""
        is_stairs = one[2:] != other[2:]
        if not is_stairs:
            layer[self._passage(one, other)] = value

    def paint_cell(self, place: Any, colour: tuple[int, int, int] | None) -> None:
        if colour is None:
            self.paint[self.at(place)] = 0
            return
        if colour not in self.paints:
            self.paints.append(colour)
        self.paint[self.at(place)] = 1 + self.paints.index(colour)

    def draw_route(self, route: Sequence[Any]) -> None:
        """Add the route, in place of the string."""
        rows, columns = self.all_at(route)
        self.tint[rows, columns] = Tint.ROUTE
        self.string[:] = 0
        across = np.diff(columns)
        down = np.diff(rows)
        for way, (columns_on, rows_on) in _STEPS.items():
            forwards = np.flatnonzero((across == columns_on) & (down == rows_on))
            backwards = np.flatnonzero((across == -columns_on) & (down == -rows_on))
            # A passage belongs to the cell that it leads from, whichever way it was walked.
            owners = np.append(forwards, backwards + 1)
            self.route[way, rows[owners], columns[owners]] = 1

    def wipe_plan(self) -> None:
        """Remove what a planner has drawn: its numbers, its frontier and its filled cells."""
        self.numbers[:] = np.nan
        self.frontier[:] = False
        self.tint[self.tint == Tint.FILLED] = Tint.NONE

    def _passage(self, one: Any, other: Any) -> tuple[int, int, int]:
        way = EAST if one[1] == other[1] else SOUTH
        row, column = self.at(min(one, other))
        return way, row, column

    def _add_stairs(self, tower: Tower) -> None:
        up, down = self.stairs
        for level, stairs in enumerate(tower.stairs):
            for column, row in cells_of(stairs):
                up[self.at((column, row, level))] = True
                down[self.at((column, row, level + 1))] = True


def _solid_cells(level: Maze) -> Mask:
    if level.solid is None:
        return np.zeros((level.height, level.width), bool)
    return level.solid


def _off_limits(level: Maze) -> Mask:
    """Return the solid cells in which no wall stands, as where a map is unknown."""
    if level.solid is None or level.floor_plan is None:
        return np.zeros((level.height, level.width), bool)
    return level.solid & ~level.floor_plan.blocked


def _side_by_side(levels: Iterable[Any]) -> Any:
    return np.hstack([np.pad(level, ((0, 0), (0, 1))) for level in levels])[:, :-1]
