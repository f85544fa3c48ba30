"""Flood fill, the micromouse's method: it knows where the goal is, but not where the walls are.

Flood the known map: number each cell with its distance from the goal, taking unknown walls as open.
Then step downhill, to a lower number. When a new wall blocks that step, flood again.
"""

from collections.abc import Generator
from typing import NamedTuple

import numpy as np

from mazebot.algorithms.engine.algorithm import ByCells
from mazebot.algorithms.engine.rule import Rule
from mazebot.algorithms.engine.state import Numbers, State
from mazebot.core.geometry import Floats
from mazebot.core.outcome import Cause, Outcome, Verdict
from mazebot.maze.cells.graph import Graph
from mazebot.maze.cells.grid import Maze

MAX_FLOODED_CELLS = 2_000_000_000  # floods times the maze's cells: enough for about 250x250

_DRY = -1
_SOURCE = -2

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


def flood_fill(maze: Maze, state: State) -> Generator[None, None, Verdict]:
    floor = Floor.of(maze)
    width = maze.width
    known = _KnownMap(maze)
    cell = floor.start
    floods = 0
    state.numbers = Numbers(known.graph, known.distances)
    while True:
        if known.note_walls(cell, floor.codes[cell]):
            state.numbers = Numbers(known.graph, known.distances)
        state.apply(STEP_DOWN)
        if (lower := known.downhill_from(cell)) is None:
            floods += 1
            if floods * width * maze.height > MAX_FLOODED_CELLS:
                return TOO_LARGE
            state.apply(FLOOD_AGAIN if floods > 1 else FLOOD)
            known.flood_to(cell)
            if (lower := known.downhill_from(cell)) is None:
                return CUT_OFF
        cell = lower
        state.cell = (lower % width, lower // width)
        yield


class Floor(NamedTuple):
    """A maze's cells, numbered row by row."""

    codes: bytes  # a bit for each open side
    jumps: tuple[int, ...]  # from a cell's number to its neighbour's
    start: int

    @classmethod
    def of(cls, maze: Maze) -> "Floor":
        codes = np.packbits([*maze.open_sides().values()], axis=0, bitorder="little")[0]
        width = maze.width
        column, row = maze.start
        return cls(codes.tobytes(), (-width, 1, width, -1), column + row * width)


class _KnownMap:
    """The walls seen so far, on a floor that begins empty, and the flood on it.

    The flood is a breadth-first search that pauses at the mouse. A new wall winds it back to where
    it crossed that wall, so flooding again repeats only the last few rings.
    """

    def __init__(self, maze: Maze) -> None:
        bare = Maze(np.zeros_like(maze.horizontal), np.zeros_like(maze.vertical), maze.start)
        floor = Floor.of(bare)
        self._bare = bare
        self.graph = Graph.of(bare)
        self._open = bytearray(np.frombuffer(floor.codes, np.uint8) & 15)  # a bit for each side
        self._sides = [*enumerate(floor.jumps)]
        self._jumps = [[j for side, j in self._sides if code >> side & 1] for code in range(16)]
        self._ends: list[int] = self.graph.nodes(sorted(maze.ends())).tolist()
        self._queue, self._next = self._ends.copy(), 0  # every wet cell, and the next to spread
        self._wet_from = [_DRY] * len(self._open)  # a place in the queue
        for end in self._ends:
            self._wet_from[end] = _SOURCE

    def note_walls(self, cell: int, open_sides: int) -> bool:
        """Record the walls of a cell, and return whether any is new."""
        if not (walls := self._open[cell] & ~open_sides):
            return False
        for side, jump in self._sides:
            if walls >> side & 1:
                self._block(cell, side, cell + jump)
                self._block(cell + jump, side ^ 2, cell)
        return True

    def flood_to(self, mouse: int) -> None:
        queue = self._queue
        wet_from = self._wet_from
        jumps = self._jumps
        is_open = self._open
        place = self._next
        while wet_from[mouse] == _DRY and place < len(queue):
            cell = queue[place]
            for jump in jumps[is_open[cell]]:
                if wet_from[other := cell + jump] == _DRY:
                    wet_from[other] = place
                    queue.append(other)
            place += 1
        self._next = place

    def downhill_from(self, cell: int) -> int | None:
        """Return the next cell towards a goal, or None if the flood has not come so far."""
        place = self._wet_from[cell]
        return self._queue[place] if place >= 0 else None

    def distances(self) -> Floats:
        maze = self._bare
        codes = np.array(self._open).reshape(-1, self._bare.width)
        maze.horizontal[:-1] = codes & 1 == 0
        maze.vertical[:, 1:] = codes & 2 == 0
        return Graph.of(maze).moves_to_each(np.array(self._ends, int))

    def _block(self, cell: int, side: int, beyond: int) -> None:
        self._open[cell] ^= 1 << side
        if self.downhill_from(beyond) == cell:
            queue = self._queue
            wet_from = self._wet_from
            self._next = place = wet_from[beyond]
            while wet_from[queue[-1]] >= place:
                wet_from[queue.pop()] = _DRY


FLOOD_FILL = ByCells(
    flood_fill, name="flood-fill", title="Flood fill", rules=(FLOOD, STEP_DOWN, FLOOD_AGAIN)
)
