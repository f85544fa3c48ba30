"""Walking through a maze on foot. A person and an algorithm move and see by the same rules."""

from collections import Counter
from collections.abc import Collection
from copy import copy
from enum import Enum
from typing import Any

from mazebot.algorithms.engine.algorithm import Tool
from mazebot.algorithms.engine.grid_walk import moved, open_moves_from
from mazebot.algorithms.on_grid import first_heading
from mazebot.maze.cells.graph import Move
from mazebot.maze.cells.grid import Heading, Turn
from mazebot.maze.cells.tower import Grid
from mazebot.play.cell_layers import CellLayers, Tint

_LANTERN = 3  # the runner sees every cell within this many moves, even round corners
_SIGHT = 8  # and this many cells along a straight corridor
_TRACKS = ("tint", "chalk", "string")  # the layers that a step draws on
_STATE = (  # the rest that a step changes
    *("cell", "came_from", "heading", "last_move", "counter"),
    *("moves", "cost", "marks", "string", "visited"),
)


class Fog(Enum):
    """How much of the maze is hidden from the player."""

    NONE = "none"
    LIFTS = "lifts"  # what has been seen stays on the screen
    CLOSES = "closes"  # only what is in sight now is on the screen


def move_of(heading: Heading) -> Move:
    return (*heading.value, 0)


def move_between(cell: Any, other: Any) -> Move:
    """Return the move from a cell to the next. Only a tower's cells have a level."""
    up = other[2] - cell[2] if len(cell) == 3 else 0
    return other[0] - cell[0], other[1] - cell[1], up


_HEADINGS = {move_of(heading): heading for heading in Heading}


class Runner:
    """A player or an algorithm on foot in a maze: its position, its tools and what it has seen."""

    def __init__(
        self, maze: Grid, tools: Collection[Tool], fog: Fog = Fog.NONE, hand: Turn = Turn.RIGHT
    ) -> None:
        self.maze = maze
        self.tools = tools
        self.fog = fog
        self.layers = CellLayers(maze)
        self.cell: Any = maze.start
        self.came_from: Any = None
        self.bearing = first_heading(maze)  # the direction that the compass points in
        self.heading = self.bearing  # the direction that it faces
        self.last_move = move_of(self.heading)
        self.counter = 0  # quarter turns, right positive
        self._own_hand = hand
        self.moves = 0
        self.cost = 0.0
        self.marks = Counter[frozenset[Any]]()  # how often each passage was walked, up to 2
        self.string: dict[Any, None] = {self.cell: None}  # in order, from the start
        self.visited = {self.cell}
        self.walk = [self.cell]
        self._moves_from = open_moves_from(maze)
        if fog is not Fog.NONE:
            self.layers.shown[:] = False
        self._in_sight = self.layers.all_at([])
        self._look()

    def double(self) -> "Runner":
        """Return a runner in the same state, whose steps leave this one's picture alone."""
        double = copy(self)
        double.fog = Fog.NONE
        double.layers = copy(self.layers)
        for name in _TRACKS:
            setattr(double.layers, name, getattr(self.layers, name).copy())
        double.marks = self.marks.copy()
        double.string = self.string.copy()
        double.visited = self.visited.copy()
        double.walk = [self.cell]
        return double

    def go_back_to(self, double: "Runner") -> None:
        """Undo all that it did since the double was made. Only `walk` keeps the detour."""
        for name in _TRACKS:
            getattr(self.layers, name)[:] = getattr(double.layers, name)
        for name in _STATE:
            setattr(self, name, getattr(double, name))
        self.walk.append(self.cell)
        self._look()

    def ways(self, cell: Any = None) -> dict[Any, Move]:
        """Return the open moves from `cell` (by default its own), keyed by where they lead."""
        cell = cell or self.cell
        return {moved(cell, move): move for move in self._moves_from(cell)}

    def step(self, move: Move) -> bool:
        """Make the move. Return False if a wall is in the way."""
        if move not in self._moves_from(self.cell):
            return False
        self.came_from = self.cell
        self.cell = moved(self.cell, move)
        self.last_move = move
        if move in _HEADINGS:  # stairs do not turn it
            self._face(_HEADINGS[move])
        costs = self.layers.costs
        self.moves += 1
        self.cost += 1 if costs is None else float(costs[self.layers.at(self.cell)])
        self.visited.add(self.cell)
        self.walk.append(self.cell)
        self._chalk()
        self._pay_out_string()
        self._look()
        return True

    @property
    def hand(self) -> Turn:
        """Return the hand that Pledge's rule keeps on the wall, to bring the counter to zero."""
        if self.counter == 0:
            return self._own_hand
        return Turn.LEFT if self.counter > 0 else Turn.RIGHT

    def _face(self, heading: Heading) -> None:
        """Turn to `heading`, and count the turn. Turning back is two turns away from the wall."""
        if heading is self.heading.turned(Turn.RIGHT):
            self.counter += Turn.RIGHT
        elif heading is self.heading.turned(Turn.LEFT):
            self.counter += Turn.LEFT
        elif heading is not self.heading:
            self.counter += 2 * self.hand.opposite
        self.heading = heading

    def _chalk(self) -> None:
        layers = self.layers
        passage = frozenset((self.came_from, self.cell))
        times = min(self.marks[passage] + 1, 2)
        self.marks[passage] = times
        if Tool.CHALK in self.tools:
            layers.set_passage(layers.chalk, self.came_from, self.cell, times)
        remembers = self.fog is not Fog.CLOSES or Tool.STRING in self.tools
        behind = layers.at(self.came_from)
        if remembers and layers.tint.item(behind) != Tint.FILLED:
            layers.tint[behind] = int(Tint.WALKED if times == 1 else Tint.RETRACED)

    def _pay_out_string(self) -> None:
        """Extend the string to this cell. If it already passes here, wind it back to here."""
        layers = self.layers
        if self.cell not in self.string:
            self.string[self.cell] = None
            if Tool.STRING in self.tools:
                layers.set_passage(layers.string, self.came_from, self.cell, 1)
        while next(reversed(self.string)) != self.cell:
            end, _ = self.string.popitem()
            layers.set_passage(layers.string, end, next(reversed(self.string)), 0)

    def _look(self) -> None:
        if self.fog is Fog.NONE:
            return
        layers = self.layers
        layers.lit[self._in_sight] = False
        if self.fog is Fog.CLOSES:
            layers.shown[self._in_sight] = False
        self._in_sight = layers.all_at(self._sight())
        layers.lit[self._in_sight] = True
        layers.shown[self._in_sight] = True

    def _sight(self) -> set[Any]:
        seen = {self.cell}
        for _ in range(_LANTERN):
            for cell in list(seen):
                seen.update(to for to, move in self.ways(cell).items() if move in _HEADINGS)
        for move in _HEADINGS:
            cell = self.cell
            for _ in range(_SIGHT):
                if move in self._moves_from(cell):
                    cell = moved(cell, move)
                    seen.add(cell)
        return seen
