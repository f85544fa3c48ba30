"""Flood fill, the micromouse's method: it knows where the goal is, but not where the walls are.

Flood the known map: number each cell with its distance from the goal, taking unknown walls as open.
Then step downhill, to a lower number. When a new wall blocks that step, flood again.
"""

from collections.abc import Generator

import numpy as np
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import breadth_first_order, dijkstra

from mazebot.geometry import Floats, Ints
from mazebot.maze.graph import Graph, sides_of
from mazebot.maze.grid import Cell, Heading, Maze
from mazebot.outcome import Outcome, Verdict
from mazebot.solvers.state import Numbers, State

MAX_FLOODED_CELLS = 2_000_000_000  # cells, over all floods: enough for a maze of about 250x250

_EVERY_SIDE = frozenset(Heading)

CUT_OFF = Verdict(Outcome.NO_EXIT, "the walls that it has seen cut it off from every goal")
TOO_LARGE = Verdict(Outcome.GAVE_UP, "the maze is too large to flood so often; try wave")


def flood_fill(maze: Maze, state: State) -> Generator[None, None, Verdict]:
    known, cell = _KnownMap(maze), maze.start
    floods, sides = 0, sides_of(maze)
    while True:
        if known.note_walls(cell, _EVERY_SIDE.difference(sides(cell))):
            state.numbers = Numbers(known.graph, known.distances)
        state.rule = "stepping downhill"
        if (lower := known.downhill_from(cell)) is None:
            floods += 1
            if floods * maze.width * maze.height > MAX_FLOODED_CELLS:
                return TOO_LARGE
            state.rule = "a new wall is in the way: flooding again" if floods > 1 else "flooding"
            known.flood()
            if (lower := known.downhill_from(cell)) is None:
                return CUT_OFF
        state.cell = cell = lower
        yield


class _KnownMap:
    """The walls seen so far, on a floor that begins empty.

    One extra node leads to every goal. It is the source of the flood.
    """

    def __init__(self, maze: Maze) -> None:
        bare = Maze(np.zeros_like(maze.horizontal), np.zeros_like(maze.vertical), maze.start)
        self.graph = Graph.of(bare)
        floor, ends = self.graph.links, self.graph.nodes(sorted(maze.ends()))
        targets = np.append(floor.indices, ends).astype(np.int32)
        row_starts = np.append(floor.indptr, len(targets)).astype(np.int32)
        self._source, self._width = len(self.graph), maze.width
        self._links = csr_matrix(
            (np.ones(len(targets)), targets, row_starts), (len(floor.indptr),) * 2
        )
        self._downhill: Ints = np.full(self._source, -1)
        self._maze = maze
        self._visited: set[Cell] = set()

    def note_walls(self, cell: Cell, sides: frozenset[Heading]) -> bool:
        """Record the walls of a cell, and return whether this is the first visit to it."""
        if cell in self._visited:
            return False
        self._visited.add(cell)
        for beyond in (side.step_from(cell) for side in sides):
            if beyond in self._maze:
                one, other = self._node(cell), self._node(beyond)
                self._block(one, other)
                self._block(other, one)
        return True

    def flood(self) -> None:
        _, self._downhill = breadth_first_order(self._links, self._source)

    def downhill_from(self, cell: Cell) -> Cell | None:
        """Return the next cell towards a goal, according to the last flood.

        Return None if there is no way, or if a wall has been seen across that step since the flood.
        """
        lower = int(self._downhill[self._node(cell)])
        if lower not in self._moves_from(self._node(cell)).tolist():
            return None
        return lower % self._width, lower // self._width

    def distances(self) -> Floats:
        return dijkstra(self._links.copy(), indices=self._source)[:-1] - 1

    def _node(self, cell: Cell) -> int:
        return cell[0] + cell[1] * self._width

    def _moves_from(self, node: int) -> Ints:
        return self._links.indices[self._links.indptr[node] : self._links.indptr[node + 1]]

    def _block(self, node: int, other: int) -> None:
        """Block a move by making it lead back to its own node, to avoid rebuilding the matrix."""
        moves = self._moves_from(node)
        moves[moves == other] = node
