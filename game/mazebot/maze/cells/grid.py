"""The grid maze, and the headings and turns that are used to move through it."""

from __future__ import annotations

import operator
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, IntEnum
from typing import TYPE_CHECKING, Any

import numpy as np

from mazebot.core.errors import BadInputError
from mazebot.core.geometry import Floats, Mask
from mazebot.maze.limits import require_within_limit

if TYPE_CHECKING:  # the pilot imports this module, and must never import the true walls
    from mazebot.maze.floor.floor_plan import FloorPlan

Cell = tuple[int, int]  # column and row, from the top left


class Turn(IntEnum):
    """A quarter turn to the left or right. As in the textbooks, right counts +1 and left -1."""

    LEFT = -1
    RIGHT = 1

    @property
    def opposite(self) -> Turn:
        return Turn.LEFT if self is Turn.RIGHT else Turn.RIGHT


class Heading(Enum):
    """A compass direction on the grid. Its value is one step, as (columns, rows)."""

    NORTH = (0, -1)
    EAST = (1, 0)
    SOUTH = (0, 1)
    WEST = (-1, 0)

    __hash__ = object.__hash__  # Enum's own is slow, and a walker uses it at every step

    def turned(self, turn: Turn) -> Heading:
        return _TURNED[self][turn]

    def step_from(self, cell: Cell) -> Cell:
        across, down = _STEPS[self]
        return cell[0] + across, cell[1] + down

    @property
    def direction(self) -> complex:
        """The heading as a unit vector on the floor, where north is +y."""
        across, down = self.value
        return complex(across, -down)


# Tables, because an Enum's `value` is slow to read.
_STEPS = {heading: heading.value for heading in Heading}
_TURNED = {
    heading: {turn: Heading((-down * turn, across * turn)) for turn in Turn}
    for heading, (across, down) in _STEPS.items()
}


def coordinates(what: str, given: Any, form: str) -> tuple[int, ...]:
    """Check a cell that a caller gave, and return it as integers.

    It must have as many parts as `form`, such as "COLUMN,ROW".
    """
    try:
        parts = tuple(operator.index(int(part) if part == int(part) else part) for part in given)
    except (TypeError, ValueError, OverflowError):
        parts = ()
    if len(parts) != len(form.split(",")):
        raise BadInputError(f"{what} must be a cell {form} in whole numbers, not {given!r}")
    return parts


def cells_of(mask: Mask) -> list[Cell]:
    """Return the cells that are set in the mask, row by row from the top left."""
    rows, columns = np.nonzero(mask)
    return list(zip(columns.tolist(), rows.tolist(), strict=True))


@dataclass(frozen=True, eq=False)
class Maze:
    """A maze of square cells on one level.

    Its walls are either thin lines between the cells, or whole cells (see `solid`). If it has no
    `goals`, any gap in the outer wall is an exit. Arrays are indexed [row, column].
    """

    horizontal: Mask  # a wall above that cell; one more row for the bottom
    vertical: Mask  # a wall left of that cell; one more column for the right side
    start: Cell
    goals: frozenset[Cell] = frozenset()
    # A message for each thing that the file did not say, by the name of its option.
    assumed: Mapping[str, str] = field(default_factory=dict)
    solid: Mask | None = None  # the cells that are wall
    costs: Floats | None = None  # the cost of entering each cell
    # Gaps in the outer wall. The one that holds the start is the way in, and the others lead out.
    openings: tuple[frozenset[Cell], ...] = ()
    floor_plan: FloorPlan | None = None  # for a maze that comes with its own walls in metres
    # Why the "start" or the "goal" is not known. Until that one is given, the maze is not solved.
    unclear: Mapping[str, str] = field(default_factory=dict)
    picture: Any = None  # the pixels that it was read from, cropped to its cells, if it is unclear
    is_centre_assumed: bool = False  # it has one opening, so its centre was taken as the other end
    # Refuses ends between which the reading of a picture is in doubt.
    check_ends: Callable[[Maze], None] | None = None

    def __post_init__(self) -> None:
        for what, cell in [("start", self.start), *(("goal", goal) for goal in self.goals)]:
            self.require_floor(what, cell)

    def require_floor(self, what: str, cell: Cell) -> None:
        if cell not in self:
            raise BadInputError(
                f"{what} {cell[0]},{cell[1]} is outside the {self.width}x{self.height} maze"
            )
        if self.solid is not None and self.solid[cell[1], cell[0]]:
            raise BadInputError(f"{what} {cell[0]},{cell[1]} is inside a wall")

    @classmethod
    def all_walls(cls, width: int, height: int) -> Maze:
        return cls(np.ones((height + 1, width), bool), np.ones((height, width + 1), bool), (0, 0))

    @classmethod
    def of_blocks(cls, solid: Mask, costs: Floats | None = None) -> Maze:
        """Make a maze whose walls are the `solid` cells. Its start is the first open cell."""
        require_within_limit(max(solid.shape))
        if solid.all():
            raise BadInputError("the maze is all wall")
        padded = np.pad(solid, 1)
        horizontal = padded[:-1, 1:-1] | padded[1:, 1:-1]
        vertical = padded[1:-1, :-1] | padded[1:-1, 1:]
        row, column = divmod(int(solid.argmin()), solid.shape[1])
        return cls(horizontal, vertical, (column, row), solid=solid, costs=costs)

    def between(self, start: Any = None, goal: Any = None) -> Maze:
        """Return the same maze with another start or goal, where one is given."""
        maze = self
        if start is not None:
            column, row = coordinates("start", start, "COLUMN,ROW")
            maze = replace(maze, start=(column, row))
        if goal is not None:
            column, row = coordinates("goal", goal, "COLUMN,ROW")
            maze = replace(maze, goals=frozenset([(column, row)]))
        given = {"start": start, "goal": goal}
        unclear = {end: why for end, why in self.unclear.items() if given[end] is None}
        return maze if unclear == self.unclear else replace(maze, unclear=unclear)

    def require_ends(self) -> None:
        """Refuse a maze whose start or goal is unclear, and say how to give them."""
        if not self.unclear:
            if self.check_ends is not None:
                self.check_ends(self)
            return
        why = next(iter(self.unclear.values()))
        flags = " and ".join(f"--{end}" for end in self.unclear)
        if self.picture is None:
            how = "mark S and G"
        else:
            how = "mark the start in green and the goal in red, click them in `mazebot play`"
        raise BadInputError(f"{why}; {how}, or give `mazebot solve` {flags}")

    @property
    def width(self) -> int:
        return int(self.horizontal.shape[1])

    @property
    def height(self) -> int:
        return int(self.vertical.shape[0])

    @property
    def is_pixels(self) -> bool:
        """Whether each cell is a pixel of the floor plan, and so much narrower than a corridor."""
        return self.floor_plan is not None and self.solid is not None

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

    def add_wall(self, cell: Cell, side: Heading) -> None:
        walls, index = self._wall_at(cell, side)
        walls[index] = True

    def close_outer_wall(self) -> None:
        self.horizontal[[0, -1]] = True
        self.vertical[:, [0, -1]] = True

    def _wall_at(self, cell: Cell, side: Heading) -> tuple[Mask, tuple[int, int]]:
        """Return the array that holds that wall, and the wall's index in it."""
        column, row = cell
        if side is Heading.NORTH:
            return self.horizontal, (row, column)
        if side is Heading.SOUTH:
            return self.horizontal, (row + 1, column)
        if side is Heading.WEST:
            return self.vertical, (row, column)
        return self.vertical, (row, column + 1)

    def is_open(self, cell: Cell, side: Heading) -> bool:
        """Return whether a step towards that side leads to another cell of the maze."""
        return not self.has_wall(cell, side) and side.step_from(cell) in self

    def open_sides(self) -> dict[Heading, Mask]:
        """Return `is_open` for every cell at once, as one mask for each heading."""
        down = ~self.horizontal
        across = ~self.vertical
        down[[0, -1]] = False
        across[:, [0, -1]] = False
        return {
            Heading.NORTH: down[:-1],
            Heading.EAST: across[:, 1:],
            Heading.SOUTH: down[1:],
            Heading.WEST: across[:, :-1],
        }

    def neighbours(self, cell: Cell) -> list[Cell]:
        return [side.step_from(cell) for side in Heading if self.is_open(cell, side)]

    def rim(self) -> list[tuple[Cell, Heading]]:
        """Return every piece of the outer wall, as a cell and its outward side."""
        columns = range(self.width)
        rows = range(self.height)
        top = [((column, 0), Heading.NORTH) for column in columns]
        right = [((self.width - 1, row), Heading.EAST) for row in rows]
        bottom = [((column, self.height - 1), Heading.SOUTH) for column in columns]
        left = [((0, row), Heading.WEST) for row in rows]
        return top + right + bottom + left

    def exits(self) -> frozenset[Cell]:
        """Return the cells that have a gap in the outer wall."""
        top, bottom = (np.flatnonzero(~walls).tolist() for walls in self.horizontal[[0, -1]])
        left, right = (np.flatnonzero(~walls).tolist() for walls in self.vertical[:, [0, -1]].T)
        return frozenset(
            [(column, 0) for column in top]
            + [(column, self.height - 1) for column in bottom]
            + [(0, row) for row in left]
            + [(self.width - 1, row) for row in right]
        )

    def ends(self) -> frozenset[Cell]:
        """Return the cells in which the maze is solved: its goals, or else its ways out."""
        if self.goals:
            return self.goals
        others = [opening for opening in self.openings if self.start not in opening]
        ways_out = others or self.openings
        return frozenset().union(*ways_out) or self.exits()

    def marked_ends(self) -> frozenset[Cell]:
        """Return the cells that need a G in a file, to tell the way out from the way in."""
        return self.ends() if self.entrance() else self.goals

    def entrance(self) -> frozenset[Cell]:
        """Return the cells of the opening that holds the start, unless it is also the way out."""
        own = frozenset().union(*(opening for opening in self.openings if self.start in opening))
        return own - self.ends()

    @property
    def start_heading(self) -> Heading:
        """North, as a micromouse starts. If a wall is there, the first open side clockwise."""
        open_sides = (side for side in Heading if not self.has_wall(self.start, side))
        return next(open_sides, Heading.NORTH)

    def reachable(self) -> Iterator[Cell]:
        """Yield the cells that can be reached from the start, nearest first."""
        queue = deque([self.start])
        found = {self.start}
        while queue:
            cell = queue.popleft()
            yield cell
            fresh = [other for other in self.neighbours(cell) if other not in found]
            found.update(fresh)
            queue.extend(fresh)
