"""The maze that is being drawn in the editor.

A spot is a position (x, y) on the lattice of walls and cells. It is a cell if x and y are both odd,
a post (a corner between walls) if both are even, and otherwise a wall.
"""

from dataclasses import replace
from pathlib import Path

import numpy as np

from mazebot.errors import BadInputError
from mazebot.maze import writing
from mazebot.maze.graph import AnyMaze
from mazebot.maze.grid import Maze
from mazebot.maze.lattice import as_lines
from mazebot.solvers.on_grid import solve

Spot = tuple[int, int]

SMALLEST, LARGEST = 2, 64  # cells a side


def is_wall(spot: Spot) -> bool:
    return sum(spot) % 2 == 1


def is_cell(spot: Spot) -> bool:
    return spot[0] % 2 == spot[1] % 2 == 1


class Draft:
    """A maze that is being edited, with its solution and its undo history."""

    def __init__(self, maze: AnyMaze, path: Path | None = None) -> None:
        self.maze = _editable(maze)
        self.solution = solve(self.maze, "wave")
        self.path = path  # the file that saving replaces
        self._saved = self.maze
        self._undo_stack: list[Maze] = []
        self._redo_stack: list[Maze] = []

    @property
    def is_saved(self) -> bool:
        return self.maze is self._saved

    def has_wall(self, spot: Spot) -> bool:
        walls = self.maze.horizontal if spot[0] % 2 else self.maze.vertical
        return bool(walls[spot[1] // 2, spot[0] // 2])

    def set_wall(self, spot: Spot, present: bool, *, same_stroke: bool = False) -> None:
        """Add or remove a wall. With `same_stroke`, it is undone together with the last edit."""
        horizontal, vertical = self.maze.horizontal.copy(), self.maze.vertical.copy()
        (horizontal if spot[0] % 2 else vertical)[spot[1] // 2, spot[0] // 2] = present
        maze = replace(self.maze, horizontal=horizontal, vertical=vertical)
        if same_stroke:
            self._set_maze(maze)
        else:
            self._edit(maze)

    def set_start(self, spot: Spot) -> None:
        cell = spot[0] // 2, spot[1] // 2
        self._edit(replace(self.maze, start=cell, goals=self.maze.goals - {cell}))

    def toggle_goal(self, spot: Spot) -> None:
        goals = self.maze.goals ^ {(spot[0] // 2, spot[1] // 2)}
        self._edit(replace(self.maze, goals=goals - {self.maze.start}))

    def grow(self, columns: int, rows: int) -> None:
        """Add columns on the right and rows at the bottom. Negative numbers remove them.

        The outer wall moves, and keeps its gaps.
        """
        old = self.maze
        width, height = old.width + columns, old.height + rows
        new = boxed(width, height)
        across, down = min(width, old.width), min(height, old.height)
        new.horizontal[:down, :across] = old.horizontal[:down, :across]
        new.vertical[:down, :across] = old.vertical[:down, :across]
        new.horizontal[-1, :across] = old.horizontal[-1, :across]
        new.vertical[:down, -1] = old.vertical[:down, -1]
        start = min(old.start[0], width - 1), min(old.start[1], height - 1)
        goals = frozenset(goal for goal in old.goals if goal in new) - {start}
        self._edit(replace(new, start=start, goals=goals))

    def undo(self) -> None:
        self._restore(self._undo_stack, self._redo_stack)

    def redo(self) -> None:
        self._restore(self._redo_stack, self._undo_stack)

    def save(self, path: Path) -> None:
        writing.save(self.maze, path)
        self.path, self._saved = path, self.maze

    def _restore(self, source: list[Maze], other: list[Maze]) -> None:
        if source:
            other.append(self.maze)
            self._set_maze(source.pop())

    def _edit(self, maze: Maze) -> None:
        self._undo_stack.append(self.maze)
        self._redo_stack.clear()
        self._set_maze(maze)

    def _set_maze(self, maze: Maze) -> None:
        self.maze, self.solution = maze, solve(maze, "wave")


def boxed(width: int, height: int) -> Maze:
    """Return a maze that has only an outer wall, with the start in the middle."""
    if not SMALLEST <= min(width, height) <= max(width, height) <= LARGEST:
        raise BadInputError(f"a drawn maze has {SMALLEST} to {LARGEST} cells a side")
    horizontal, vertical = np.zeros((height + 1, width), bool), np.zeros((height, width + 1), bool)
    horizontal[[0, -1]] = vertical[:, [0, -1]] = True
    return Maze(horizontal, vertical, (width // 2, height // 2))


def _editable(maze: AnyMaze) -> Maze:
    lines = None
    if isinstance(maze, Maze) and maze.costs is None:
        lines = maze if maze.solid is None else as_lines(maze)
    if lines is None or max(lines.width, lines.height) > LARGEST:
        raise BadInputError(
            f"the editor takes one floor of thin walls, up to {LARGEST} cells a side"
        )
    return Maze(lines.horizontal, lines.vertical, lines.start, lines.marked_ends() - {lines.start})
