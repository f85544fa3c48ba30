"""Flood fill, the micromouse's method: it knows where the goal is, but not where the walls are.

Flood the known map: number each cell with its distance from the goal, taking unknown walls as open.
Then step downhill, to a lower number. When a new wall blocks that step, flood again.
"""

from collections.abc import Collection
from functools import cache

import numpy as np

from mazebot.algorithms.engine.algorithm import ByCells, Moves
from mazebot.algorithms.engine.rule import Rule
from mazebot.algorithms.engine.state import Numbers, State
from mazebot.core.outcome import Cause, Outcome, Verdict
from mazebot.maze.cells.graph import Graph, sides_of
from mazebot.maze.cells.grid import Cell, Heading, Maze

MAX_FLOODED_CELLS = 2_000_000_000  # floods times the maze's cells: enough for about 250x250

_DRY = -1  # the flood has not reached this cell
_SOURCE = -2  # the flood begins in this cell

FLOOD = Rule(
    "Number the cells by their distance to the goal, as if unseen walls were open", "flooding"
)
STEP_DOWN = Rule("Step to a lower number", "stepping downhill")
FLOOD_AGAIN = Rule(
    "A new wall is in the way: number them again", "a new wall is in the way: flooding again"
)

CUT_OFF = Verdict(
    Outcome.NO_EXIT, Cause.NO_ROUTE, "the walls that it has seen cut it off from every goal"
)
TOO_LARGE = Verdict(
    Outcome.GAVE_UP, Cause.TOO_LARGE, "the maze is too large to flood so often; try wave"
)


def flood_fill(maze: Maze, state: State) -> Moves:
    """Step downhill to the goal, and pause after each move."""
    open_sides = sides_of(maze)
    known = _KnownMap(maze)
    cell = maze.start
    floods = 0
    state.numbers = known.numbers()
    while True:
        if known.note_walls(cell, open_sides(cell)):
            state.numbers = known.numbers()
        state.apply(STEP_DOWN)
        lower = known.downhill_from(cell)
        if lower is None:
            floods += 1
            if floods * maze.width * maze.height > MAX_FLOODED_CELLS:
                return TOO_LARGE
            state.apply(FLOOD_AGAIN if floods > 1 else FLOOD)
            known.flood_to(cell)
            lower = known.downhill_from(cell)
            if lower is None:
                return CUT_OFF
        cell = lower
        state.cell = cell
        yield


class _KnownMap:
    """The walls seen so far, on a floor that begins empty, and the flood on it.

    The flood is a breadth-first search from the goal, which pauses at the mouse. A new wall winds
    it back to where it crossed that wall, so flooding again repeats only the last few rings. For
    speed, the flood works on nodes: the cells, numbered row by row.
    """

    def __init__(self, maze: Maze) -> None:
        self._maze = Maze(np.zeros_like(maze.horizontal), np.zeros_like(maze.vertical), maze.start)
        self._graph = Graph.of(self._maze)
        open_sides = sides_of(self._maze)
        self._jumps = {side: self._node(side.value) for side in Heading}  # to the next node
        jumps_for = cache(lambda sides: tuple(self._jumps[side] for side in sides))
        self._open = [jumps_for(open_sides(cell)) for cell in maze.cells()]  # each node's jumps
        self._ends = [self._node(cell) for cell in sorted(maze.ends())]
        self._queue = self._ends.copy()  # every wet node, in the order in which it got wet
        self._next = 0  # the index in the queue of the next node to spread from
        self._wet_from = [_DRY] * len(self._open)  # the index in the queue of the node before
        for end in self._ends:
            self._wet_from[end] = _SOURCE

    def note_walls(self, cell: Cell, open_sides: Collection[Heading]) -> bool:
        """Record the walls of a cell, and return whether any is new."""
        node = self._node(cell)
        new_walls = [
            side for side in Heading if side not in open_sides and self._maze.is_open(cell, side)
        ]
        for side in new_walls:
            self._maze.add_wall(cell, side)
            beyond = node + self._jumps[side]
            self._block(node, beyond)
            self._block(beyond, node)
        return bool(new_walls)

    def flood_to(self, mouse: Cell) -> None:
        """Let the flood spread until it reaches the mouse, or can go no further."""
        target = self._node(mouse)
        queue = self._queue
        wet_from = self._wet_from
        index = self._next
        while wet_from[target] == _DRY and index < len(queue):
            node = queue[index]
            for jump in self._open[node]:
                if wet_from[node + jump] == _DRY:
                    wet_from[node + jump] = index
                    queue.append(node + jump)
            index += 1
        self._next = index

    def downhill_from(self, cell: Cell) -> Cell | None:
        """Return the next cell towards a goal, or None if the flood has not come so far."""
        index = self._wet_from[self._node(cell)]
        if index < 0:
            return None
        row, column = divmod(self._queue[index], self._maze.width)
        return column, row

    def numbers(self) -> Numbers:
        """Return each cell's distance from the goal. It is worked out only if it is looked at."""
        ends = np.array(self._ends, int)
        return Numbers(self._graph, lambda: Graph.of(self._maze).moves_to_each(ends))

    def _node(self, cell: Cell) -> int:
        column, row = cell
        return column + row * self._maze.width

    def _block(self, node: int, beyond: int) -> None:
        """Close the way from one node to the next, and take back any flood that went that way."""
        self._open[node] = tuple(jump for jump in self._open[node] if node + jump != beyond)
        index = self._wet_from[beyond]
        if index >= 0 and self._queue[index] == node:
            self._next = index
            while self._wet_from[self._queue[-1]] >= index:
                self._wet_from[self._queue.pop()] = _DRY


FLOOD_FILL = ByCells(
    flood_fill, name="flood-fill", title="Flood fill", rules=(FLOOD, STEP_DOWN, FLOOD_AGAIN)
)
