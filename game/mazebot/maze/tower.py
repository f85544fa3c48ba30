"""A maze of several levels, joined by stairs."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from mazebot.errors import BadInputError
from mazebot.geometry import Mask
from mazebot.maze.grid import Maze, coordinates

Room = tuple[int, int, int]  # column, row and level


@dataclass(frozen=True, eq=False)
class Tower:
    """With no `goals`, the way out is a gap in the outer wall of any level."""

    levels: tuple[Maze, ...]  # of one size, from the lowest; their own marks do not count
    stairs: Mask  # [level, row, column]: between that cell and the one above
    start: Room
    goals: frozenset[Room] = frozenset()
    assumed: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for what, room in [("start", self.start), *(("goal", goal) for goal in self.goals)]:
            if not 0 <= room[2] < len(self.levels):
                last = len(self.levels) - 1
                raise BadInputError(f"the {what}'s level must be from 0 to {last}, not {room[2]}")
            self.levels[room[2]].require_floor(what, room[:2])

    @property
    def width(self) -> int:
        return self.levels[0].width

    @property
    def height(self) -> int:
        return self.levels[0].height

    def between(self, start: Any = None, goal: Any = None) -> Tower:
        return replace(
            self,
            start=self.start if start is None else _room("start", start),
            goals=self.goals if goal is None else frozenset([_room("goal", goal)]),
        )

    def ends(self) -> frozenset[Room]:
        exits = {(*cell, n) for n, level in enumerate(self.levels) for cell in level.exits()}
        return self.goals or frozenset(exits - {self.start} or exits)


def _room(what: str, given: Any) -> Room:
    column, row, level = coordinates(what, given, "COLUMN,ROW,LEVEL")
    return column, row, level


Grid = Maze | Tower
