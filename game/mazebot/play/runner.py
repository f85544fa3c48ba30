"""Walking through a maze on foot. A person and an algorithm move and see by the same rules."""

from collections import Counter
from collections.abc import Collection
from enum import Enum
from operator import sub
from typing import Any

from mazebot.algorithms.engine.walking import moved, open_moves_from
from mazebot.algorithms.on_grid import first_heading
from mazebot.maze.cells.graph import Move
from mazebot.maze.cells.grid import Heading, Turn
from mazebot.maze.cells.tower import Grid
from mazebot.play.algorithms import Tool
from mazebot.play.cell_layers import CellLayers, Tint

_LANTERN = 3  # the runner sees every cell within this many moves, even round corners
_SIGHT = 8  # and this many cells along a straight corridor


class Fog(Enum):
    """How much of the maze is hidden from the player."""

    NONE = "none"
    LIFTS = "lifts"  # what has been seen stays on the screen
    CLOSES = "closes"  # only what is in sight now is on the screen


def move_of(heading: Heading) -> Move:
    return (*heading.value, 0)


def move_between(cell: Any, other: Any) -> Move:
    across, down, *up = map(sub, other, cell)
    return across, down, sum(up)


_HEADINGS = {move_of(heading): heading for heading in Heading}


class Runner:
    """A player or an algorithm on foot in a maze: its position, its tools and what it has seen."""

    def __init__(
        self, maze: Grid, tools: Collection[Tool], fog: Fog = Fog.NONE, hand: Turn = Turn.RIGHT
    ) -> None:
        self.maze = maze
        self.tools = tools
        self.fog = fog
        self.sheet = CellLayers(maze)
        self.cell: Any = maze.start
        self.came_from: Any = None
        # `bearing` is the direction that the compass points in. `heading` is the way it faces.
        self.bearing = self.heading = first_heading(maze)
        self.last_move = move_of(self.heading)
        self.counter = 0  # quarter turns, right positive
        self._own_hand = hand
        self.moves = 0
        self.cost = 0.0
        self.marks: Counter[frozenset[Any]] = Counter()
        self.string: dict[Any, None] = {self.cell: None}  # in order, from the start
        self.visited, self.walk = {self.cell}, [self.cell]
        self._moves_from = open_moves_from(maze)
        if fog is not Fog.NONE:
            self.sheet.shown[:] = False
        self._in_sight = self.sheet.all_at([])
        self._look()

    def ways(self, cell: Any = None) -> dict[Any, Move]:
        """Return the open moves from `cell` (by default its own), keyed by where they lead."""
        cell = cell or self.cell
        return {moved(cell, move): move for move in self._moves_from(cell)}

    def step(self, move: Move) -> bool:
        """Make the move. Return False if a wall is in the way."""
        if move not in self._moves_from(self.cell):
            return False
        self.came_from, self.cell, self.last_move = self.cell, moved(self.cell, move), move
        if not move[2]:
            self._face(_HEADINGS[move])
        costs = self.sheet.costs
        self.moves += 1
        self.cost += 1 if costs is None else float(costs[self.sheet.at(self.cell)])
        self.visited.add(self.cell)
        self.walk.append(self.cell)
        self._chalk()
        self._pay_out_string()
        self._look()
        return True

    @property
    def hand(self) -> Turn:
        """Return the hand that Pledge's rule keeps on the wall, to bring the counter to zero."""
        return self._own_hand if not self.counter else Turn.LEFT if self.counter > 0 else Turn.RIGHT

    def _face(self, heading: Heading) -> None:
        """Turn to `heading`, and count the turn. Turning back is two turns away from the wall."""
        if heading is not self.heading:
            (x, y) = self.heading.value
            (to_x, to_y) = heading.value
            self.counter += x * to_y - y * to_x or -2 * self.hand
        self.heading = heading

    def _chalk(self) -> None:
        sheet = self.sheet
        passage = frozenset((self.came_from, self.cell))
        times = self.marks[passage] = min(self.marks[passage] + 1, 2)
        if Tool.CHALK in self.tools:
            sheet.set_passage(sheet.chalk, self.came_from, self.cell, times)
        remembers = self.fog is not Fog.CLOSES or Tool.STRING in self.tools
        if remembers and sheet.tint.item(left := sheet.at(self.came_from)) != Tint.FILLED:
            sheet.tint[left] = int(Tint.WALKED if times == 1 else Tint.RETRACED)

    def _pay_out_string(self) -> None:
        """Extend the string to this cell. If it already passes here, wind it back to here."""
        sheet = self.sheet
        if self.cell not in self.string:
            self.string[self.cell] = None
            if Tool.STRING in self.tools:
                sheet.set_passage(sheet.string, self.came_from, self.cell, 1)
        while next(reversed(self.string)) != self.cell:
            end, _ = self.string.popitem()
            sheet.set_passage(sheet.string, end, next(reversed(self.string)), 0)

    def _look(self) -> None:
        if self.fog is Fog.NONE:
            return
        sheet = self.sheet
        sheet.lit[self._in_sight] = False
        if self.fog is Fog.CLOSES:
            sheet.shown[self._in_sight] = False
        self._in_sight = sheet.all_at(self._sight())
        sheet.lit[self._in_sight] = sheet.shown[self._in_sight] = True

    def _sight(self) -> set[Any]:
        seen = {self.cell}
        for _ in range(_LANTERN):
            seen |= {to for cell in seen for to, move in self.ways(cell).items() if not move[2]}
        for move in _HEADINGS:
            cell = self.cell
            for _ in range(_SIGHT):
                if move in self._moves_from(cell):
                    seen.add(cell := moved(cell, move))
        return seen
