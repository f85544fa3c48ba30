"""A maze of square cells with thin walls between them."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum, IntEnum

import numpy as np

from mazebot.errors import BadInputError
from mazebot.geometry import Mask

Cell = tuple[int, int]  # column and row, from the top left

MAX_SIDE = 1000  # cells


class Turn(IntEnum):
    """Quarter turns, signed as the textbooks count them."""

    LEFT = -1
    RIGHT = 1

    @property
    def opposite(self) -> Turn:
        return Turn(-self)


class Heading(Enum):
    NORTH = (0, -1)
    EAST = (1, 0)
    SOUTH = (0, 1)
    WEST = (-1, 0)

    def turned(self, turn: Turn) -> Heading:
        across, down = self.value
        return Heading((-down * turn, across * turn))

    def step_from(self, cell: Cell) -> Cell:
        across, down = self.value
        return cell[0] + across, cell[1] + down

    @property
    def direction(self) -> complex:
        """As a unit vector on the floor, where north is +y."""
        across, down = self.value
        return complex(across, -down)


@dataclass(frozen=True, eq=False)
class Maze:
    """With no `goals`, the way out is any gap in the outer wall."""

    horizontal: Mask  # [row, column]: a wall above that cell; one more row for the bottom
    vertical: Mask  # [row, column]: a wall left of that cell; one more column for the right side
    start: Cell
    goals: frozenset[Cell] = frozenset()
    assumed: Mapping[str, str] = field(
        default_factory=dict
    )  # how an unmarked start or goal was set

    def __post_init__(self) -> None:
        for what, cell in [("start", self.start), *(("goal", goal) for goal in self.goals)]:
            if cell not in self:
                raise BadInputError(
                    f"{what} {cell[0]},{cell[1]} is outside the {self.width}x{self.height} maze"
                )

    @classmethod
    def all_walls(cls, width: int, height: int) -> Maze:
        return cls(np.ones((height + 1, width), bool), np.ones((height, width + 1), bool), (0, 0))

    @property
    def width(self) -> int:
        return int(self.horizontal.shape[1])

    @property
    def height(self) -> int:
        return int(self.vertical.shape[0])

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def cells(self) -> Iterator[Cell]:
        return ((column, row) for row in range(self.height) for column in range(self.width))

    def has_wall(self, cell: Cell, side: Heading) -> bool:
        walls, index = self._wall_at(cell, side)
        return bool(walls[index])

    def remove_wall(self, cell: Cell, side: Heading) -> None:
        walls, index = self._wall_at(cell, side)
        walls[index] = False

    def _wall_at(self, cell: Cell, side: Heading) -> tuple[Mask, tuple[int, int]]:
        across, down = side.value
        index = cell[1] + (down > 0), cell[0] + (across > 0)
        return self.vertical if across else self.horizontal, index

    def is_open(self, cell: Cell, side: Heading) -> bool:
        """Whether a step that way leads to another cell of the maze."""
        return not self.has_wall(cell, side) and side.step_from(cell) in self

    def neighbours(self, cell: Cell) -> list[Cell]:
        return [side.step_from(cell) for side in Heading if self.is_open(cell, side)]

    def rim(self) -> list[tuple[Cell, Heading]]:
        """Every piece of the outer wall, as a cell and its outward side."""
        columns, rows = range(self.width), range(self.height)
        return [
            *(((column, 0), Heading.NORTH) for column in columns),
            *(((self.width - 1, row), Heading.EAST) for row in rows),
            *(((column, self.height - 1), Heading.SOUTH) for column in columns),
            *(((0, row), Heading.WEST) for row in rows),
        ]

    def exits(self) -> frozenset[Cell]:
        """The cells that have a gap in the outer wall."""
        return frozenset(cell for cell, side in self.rim() if not self.has_wall(cell, side))

    @property
    def start_heading(self) -> Heading:
        """North, as a micromouse starts; failing that, the first open side clockwise."""
        open_sides = (side for side in Heading if not self.has_wall(self.start, side))
        return next(open_sides, Heading.NORTH)

    def reachable(self) -> Iterator[Cell]:
        """The cells that can be reached from the start, nearest first."""
        queue, found = deque([self.start]), {self.start}
        while queue:
            cell = queue.popleft()
            yield cell
            fresh = [other for other in self.neighbours(cell) if other not in found]
            found.update(fresh)
            queue.extend(fresh)
