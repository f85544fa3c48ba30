"""The maze that is being drawn in the editor.

A spot is a position (x, y) on the lattice of walls and cells. It is a cell if x and y are both odd,
a post (a corner between walls) if both are even, and otherwise a wall. The floors lie side by side,
as on a `CellLayers`.
"""

from dataclasses import replace
from pathlib import Path

import numpy as np

from mazebot.algorithms.on_grid import solve
from mazebot.core.errors import BadInputError
from mazebot.maze import writing
from mazebot.maze.cells.graph import AnyMaze, levels_of
from mazebot.maze.cells.grid import Maze
from mazebot.maze.cells.lattice import as_lines
from mazebot.maze.cells.network import Network
from mazebot.maze.cells.tower import Grid, Tower, TowerCell
from mazebot.maze.formats.micromouse import MUD_COST
from mazebot.maze.generate.generators import boxed

Spot = tuple[int, int]

SMALLEST = 2  # cells a side
LARGEST = 64  # cells a side
MOST_FLOORS = 4


def is_wall(spot: Spot) -> bool:
    return sum(spot) % 2 == 1


def is_cell(spot: Spot) -> bool:
    return spot[0] % 2 == spot[1] % 2 == 1


class Draft:
    """A maze that is being edited, with its solution and its undo history."""

    def __init__(self, maze: AnyMaze, path: Path | None = None) -> None:
        self._set(_editable(maze))
        self.path = path  # the file that saving replaces
        self._saved = self._tower
        self._undo_stack: list[Tower] = []
        self._redo_stack: list[Tower] = []

    @property
    def is_saved(self) -> bool:
        return self._tower is self._saved

    @property
    def floors(self) -> int:
        return len(self._tower.levels)

    def holds(self, spot: Spot) -> bool:
        """Whether the spot lies on a floor, and not between two."""
        return self._on_floor(spot)[0] <= 2 * self._tower.width

    def has_wall(self, spot: Spot) -> bool:
        x, y, floor = self._on_floor(spot)
        level = self._tower.levels[floor]
        walls = level.horizontal if x % 2 else level.vertical
        return bool(walls[y // 2, x // 2])

    def set_wall(self, spot: Spot, present: bool, *, same_stroke: bool = False) -> None:
        """Add or remove a wall. With `same_stroke`, it is undone together with the last edit."""
        x, y, floor = self._on_floor(spot)
        level = self._tower.levels[floor]
        horizontal = level.horizontal.copy()
        vertical = level.vertical.copy()
        walls = horizontal if x % 2 else vertical
        walls[y // 2, x // 2] = present
        tower = self._with_level(floor, replace(level, horizontal=horizontal, vertical=vertical))
        if same_stroke:
            self._set(tower)
        else:
            self._edit(tower)

    def set_start(self, spot: Spot) -> None:
        cell = self._cell(spot)
        self._edit(replace(self._tower, start=cell, goals=self._tower.goals - {cell}))

    def toggle_goal(self, spot: Spot) -> None:
        goals = self._tower.goals ^ {self._cell(spot)}
        self._edit(replace(self._tower, goals=goals - {self._tower.start}))

    def toggle_mud(self, spot: Spot) -> None:
        column, row, floor = self._cell(spot)
        level = self._tower.levels[floor]
        costs = _costs_of(level).copy()
        costs[row, column] = 1 if costs[row, column] > 1 else MUD_COST
        self._edit(self._with_level(floor, _with_costs(level, costs)))

    def toggle_stairs(self, spot: Spot) -> None:
        """Add stairs to the floor above, which is made if need be, or remove any that are there."""
        column, row, floor = self._cell(spot)
        leads_up = self._tower.stairs[:, row, column]  # from each floor
        if floor > 0 and leads_up[floor - 1] and not leads_up[floor]:
            floor -= 1  # this is the top of a flight, so remove that one
        new_floors = 1 if floor == self.floors - 1 else 0
        tower = self._resized(0, 0, new_floors)
        tower.stairs[floor, row, column] = not leads_up[floor]
        self._edit(tower)

    def grow(self, columns: int, rows: int, floors: int = 0) -> None:
        """Add columns on the right, rows at the bottom and floors on top, or remove some."""
        self._edit(self._resized(columns, rows, floors))

    def take(self, maze: AnyMaze) -> None:
        """Put another maze in its place, as one edit."""
        self._edit(_editable(maze))

    def undo(self) -> None:
        self._restore(self._undo_stack, self._redo_stack)

    def redo(self) -> None:
        self._restore(self._redo_stack, self._undo_stack)

    def save(self, path: Path) -> None:
        writing.save(self.maze, path)
        self.path = path
        self._saved = self._tower

    def _resized(self, columns: int, rows: int, floors: int) -> Tower:
        old = self._tower
        width = old.width + columns
        height = old.height + rows
        floors = self.floors + floors
        if not SMALLEST <= min(width, height) <= max(width, height) <= LARGEST:
            raise BadInputError(f"a drawn maze has {SMALLEST} to {LARGEST} cells a side")
        if not 1 <= floors <= MOST_FLOORS:
            raise BadInputError(f"a drawn maze has 1 to {MOST_FLOORS} floors")
        levels = [_resized_level(level, width, height) for level in old.levels[:floors]]
        levels += [boxed(width, height)] * (floors - len(levels))
        stairs = np.zeros((floors, height, width), bool)
        kept = old.stairs[: floors - 1, :height, :width]
        stairs[tuple(map(slice, kept.shape))] = kept
        column, row, floor = old.start
        start = min(column, width - 1), min(row, height - 1), min(floor, floors - 1)
        goals = {goal for goal in old.goals if all(np.less(goal, (width, height, floors)))}
        return Tower(tuple(levels), stairs, start, frozenset(goals - {start}))

    def _on_floor(self, spot: Spot) -> tuple[int, int, int]:
        floor, x = divmod(spot[0], 2 * self._tower.width + 2)
        return x, spot[1], floor

    def _cell(self, spot: Spot) -> TowerCell:
        x, y, floor = self._on_floor(spot)
        return x // 2, y // 2, floor

    def _with_level(self, floor: int, level: Maze) -> Tower:
        levels = list(self._tower.levels)
        levels[floor] = level
        return replace(self._tower, levels=tuple(levels))

    def _restore(self, source: list[Tower], other: list[Tower]) -> None:
        if source:
            other.append(self._tower)
            self._set(source.pop())

    def _edit(self, tower: Tower) -> None:
        self._undo_stack.append(self._tower)
        self._redo_stack.clear()
        self._set(tower)

    def _set(self, tower: Tower) -> None:
        self._tower = tower
        self.maze: Grid = tower
        if len(tower.levels) == 1:
            goals = frozenset(goal[:2] for goal in tower.goals)
            self.maze = replace(tower.levels[0], start=tower.start[:2], goals=goals)
        self.solution = solve(self.maze, "dijkstra")


def _costs_of(level: Maze) -> np.ndarray:
    return np.ones((level.height, level.width)) if level.costs is None else level.costs


def _with_costs(level: Maze, costs: np.ndarray) -> Maze:
    has_mud = costs.max() > 1
    return replace(level, costs=costs if has_mud else None)


def _resized_level(old: Maze, width: int, height: int) -> Maze:
    """Return the level at another size. The outer wall moves, and keeps its gaps."""
    new = boxed(width, height)
    across = min(width, old.width)
    down = min(height, old.height)
    new.horizontal[:down, :across] = old.horizontal[:down, :across]
    new.vertical[:down, :across] = old.vertical[:down, :across]
    new.horizontal[-1, :across] = old.horizontal[-1, :across]
    new.vertical[:down, -1] = old.vertical[:down, -1]
    costs = _costs_of(new)
    costs[:down, :across] = _costs_of(old)[:down, :across]
    return _with_costs(new, costs)


def _editable(maze: AnyMaze) -> Tower:
    """Return the maze as a tower of thin walls, which may have only one floor."""
    if isinstance(maze, Maze):
        maze = as_lines(maze) or maze
    if isinstance(maze, Network) or levels_of(maze)[0].solid is not None:
        raise BadInputError("the editor takes mazes with thin walls")
    if max(maze.width, maze.height) > LARGEST or len(levels_of(maze)) > MOST_FLOORS:
        raise BadInputError(f"the editor takes {LARGEST} cells a side, on {MOST_FLOORS} floors")
    levels = tuple(
        Maze(one.horizontal, one.vertical, (0, 0), costs=one.costs) for one in levels_of(maze)
    )
    if isinstance(maze, Tower):
        return Tower(levels, maze.stairs, maze.start, maze.goals)
    goals = frozenset((*goal, 0) for goal in maze.marked_ends() - {maze.start})
    return Tower(levels, np.zeros((1, maze.height, maze.width), bool), (*maze.start, 0), goals)
