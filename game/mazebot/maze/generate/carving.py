"""The algorithms that carve a maze without loops.

Each one returns the passages that it carved, as pairs of cell numbers.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from mazebot.core.errors import BadInputError
from mazebot.core.geometry import Ints
from mazebot.core.seeded_random import SeededRandom

NONE = -1


class CellGraph(NamedTuple):
    """The cells that a maze is carved from, and which of them are neighbours."""

    adjacent: Ints  # [cell, side]: the neighbour on that side, or NONE
    width: int | None = None  # cells in a row; None if the cells are not in rows

    @classmethod
    def rectangle(cls, width: int, height: int) -> "CellGraph":
        cells = np.pad(np.arange(width * height).reshape(height, width), 1, constant_values=NONE)
        sides = cells[:-2, 1:-1], cells[1:-1, 2:], cells[2:, 1:-1], cells[1:-1, :-2]
        return cls(np.stack(sides, axis=-1).reshape(-1, 4), width)

    def neighbours(self) -> Callable[[int], list[int]]:
        """Return a function that lists a cell's neighbours. It is fast enough for Python loops."""
        flat = self.adjacent.ravel().tolist()
        sides = self.adjacent.shape[1]
        return lambda cell: [n for n in flat[cell * sides : (cell + 1) * sides] if n != NONE]


def backtracker(graph: CellGraph, start: int, rng: SeededRandom) -> Ints:
    """Tunnel into untouched cells at random, and back up when there are none.

    This makes long corridors.
    """
    neighbours = graph.neighbours()
    trail = [start]
    entered_from = _initial_parents(start, graph)
    while trail:
        untouched = [cell for cell in neighbours(trail[-1]) if entered_from[cell] == NONE]
        if untouched:
            cell = rng.pick(untouched)
            entered_from[cell] = trail[-1]
            trail.append(cell)
        else:
            trail.pop()
    return _passages(entered_from, start)


def kruskal(graph: CellGraph, _start: int, rng: SeededRandom) -> Ints:
    """Take the walls in a random order, and remove each one whose two sides are not yet joined.

    Of the walls round a joined region, the first in that order is always removed. So this code
    removes all such walls at once (Borůvka's algorithm). That makes the same maze, in a time that
    is proportional to the number of cells.
    """
    from scipy.sparse import csr_matrix
    from scipy.sparse.csgraph import connected_components

    regions = len(graph.adjacent)
    cells, sides = np.nonzero(graph.adjacent > np.arange(regions)[:, None])
    walls = np.array([cells, graph.adjacent[cells, sides]], np.int32)
    one, other = walls  # the region on each side of every wall that still stands
    ranks = rng.shuffled(len(cells)).astype(np.int32)
    standing = np.arange(len(cells))
    is_removed = np.zeros(len(cells), bool)
    while len(standing):
        first = np.full(regions, len(cells), np.int32)
        for side in (one, other):
            np.minimum.at(first, side, ranks)
        goes = np.flatnonzero((first[one] == ranks) | (first[other] == ranks))
        is_removed[standing[goes]] = True
        joins = csr_matrix((np.ones(len(goes)), (one[goes], other[goes])), (regions, regions))
        regions, merged = connected_components(joins, directed=False)
        one = merged[one]
        other = merged[other]
        apart = np.flatnonzero(one != other)
        one = one[apart]
        other = other[apart]
        ranks = ranks[apart]
        standing = standing[apart]
    return walls[:, is_removed].astype(np.intp)


def prim(graph: CellGraph, start: int, rng: SeededRandom) -> Ints:
    """Join a random cell of the frontier to the part that is already carved, again and again.

    This makes many short dead ends.
    """
    neighbours = graph.neighbours()
    entered_from = _initial_parents(start, graph)
    frontier = neighbours(start)
    met = {start, *frontier}
    while frontier:
        chosen = rng.below(len(frontier))
        frontier[chosen], frontier[-1] = frontier[-1], frontier[chosen]
        cell = frontier.pop()
        around = neighbours(cell)
        entered_from[cell] = rng.pick([other for other in around if entered_from[other] != NONE])
        frontier += [other for other in around if other not in met]
        met.update(around)
    return _passages(entered_from, start)


def wilson(graph: CellGraph, start: int, rng: SeededRandom) -> Ints:
    """Walk at random from each cell to the carved part, and carve that walk without its loops.

    Every possible maze is equally likely.
    """
    neighbours = graph.neighbours()
    left_for = _initial_parents(start, graph)
    carved = [cell == start for cell in range(len(left_for))]
    for first in range(len(left_for)):
        cell = first
        while not carved[cell]:
            left_for[cell] = rng.pick(neighbours(cell))  # overwriting it erases a loop
            cell = left_for[cell]
        cell = first
        while not carved[cell]:
            carved[cell] = True
            cell = left_for[cell]
    return _passages(left_for, start)


def division(graph: CellGraph, _start: int, rng: SeededRandom) -> Ints:
    """Cut a room in two by a wall with one door, and then cut each half in the same way.

    This makes long straight walls.
    """
    if graph.width is None:
        raise BadInputError("recursive division needs square cells; choose another generator")
    doors = []
    # A room is its first cell and, for each of its two axes, (number of cells, index stride).
    rooms = [(0, (graph.width, 1), (len(graph.adjacent) // graph.width, graph.width))]
    while rooms:
        first, long, short = rooms.pop()
        if long[0] < short[0] or (long[0] == short[0] and rng.below(2)):
            long, short = short, long
        length, stride = long
        breadth, sideways = short
        if length > 1:
            cut = 1 + rng.below(length - 1)
            door = first + cut * stride + rng.below(breadth) * sideways
            doors.append((door - stride, door))
            rooms.append((first, (cut, stride), short))
            rooms.append((first + cut * stride, (length - cut, stride), short))
    return np.array(doors).T


def _initial_parents(start: int, graph: CellGraph) -> list[int]:
    """Return each cell's parent before carving: NONE, except that the start is its own parent."""
    return [start if cell == start else NONE for cell in range(len(graph.adjacent))]


def _passages(joined_to: list[int], start: int) -> Ints:
    return np.delete([np.arange(len(joined_to)), joined_to], start, axis=1)


Carve = Callable[[CellGraph, int, SeededRandom], Ints]
GENERATORS: dict[str, Carve] = {
    carve.__name__: carve for carve in (backtracker, kruskal, prim, wilson, division)
}
