"""A maze of several levels."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from mazebot.core.errors import BadInputError
from mazebot.core.geometry import Mask
from mazebot.maze.cells.grid import Maze, coordinates

TowerCell = tuple[int, int, int]  # column, row and level


@dataclass(frozen=True, eq=False)
class Tower:
    """Several grid mazes, one above the other, joined by stairs.

    If it has no `goals`, a gap in the outer wall of any level is an exit.
    """

    levels: tuple[Maze, ...]  # all of one size, lowest first; their starts and goals are ignored
    stairs: Mask  # [level, row, column]: stairs join that cell to the one above
    start: TowerCell
    goals: frozenset[TowerCell] = frozenset()
    assumed: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for what, cell in [("start", self.start), *(("goal", goal) for goal in self.goals)]:
            if not 0 <= cell[2] < len(self.levels):
                last = len(self.levels) - 1
                raise BadInputError(f"the {what}'s level must be from 0 to {last}, not {cell[2]}")
            self.levels[cell[2]].require_floor(what, cell[:2])

    @property
    def width(self) -> int:
        return self.levels[0].width

    @property
    def height(self) -> int:
        return self.levels[0].height

    def between(self, start: Any = None, goal: Any = None) -> Tower:
        """Return the same tower with another start or goal, where one is given."""
        return replace(
            self,
            start=self.start if start is None else _tower_cell("start", start),
            goals=self.goals if goal is None else frozenset([_tower_cell("goal", goal)]),
        )

    def ends(self) -> frozenset[TowerCell]:
        """Return the cells in which the maze is solved: its goals, or else its exits."""
        exits = {(*cell, n) for n, level in enumerate(self.levels) for cell in level.exits()}
        return self.goals or frozenset(exits - {self.start} or exits)


def _tower_cell(what: str, given: Any) -> TowerCell:
    column, row, level = coordinates(what, given, "COLUMN,ROW,LEVEL")
    return column, row, level


Grid = Maze | Tower


def is_of_pixels(maze: object) -> bool:
    return isinstance(maze, Maze) and maze.is_pixels
