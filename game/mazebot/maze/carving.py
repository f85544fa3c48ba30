"""Ways to carve a maze without loops. Each gives the passages, as pairs of numbered cells."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import connected_components

from mazebot.chance import Chance
from mazebot.errors import BadInputError
from mazebot.geometry import Ints

NONE = -1


class Quarry(NamedTuple):
    """The cells to carve through."""

    beside: Ints  # [cell, side]: the neighbour there, or NONE
    width: int | None = None  # if they stand in rows

    @classmethod
    def rectangle(cls, width: int, height: int) -> "Quarry":
        cells = np.pad(np.arange(width * height).reshape(height, width), 1, constant_values=NONE)
        sides = cells[:-2, 1:-1], cells[1:-1, 2:], cells[2:, 1:-1], cells[1:-1, :-2]
        return cls(np.stack(sides, axis=-1).reshape(-1, 4), width)

    def neighbours(self) -> Callable[[int], list[int]]:
        """A fast look-up for loops in Python."""
        flat, sides = self.beside.ravel().tolist(), self.beside.shape[1]
        return lambda cell: [n for n in flat[cell * sides : (cell + 1) * sides] if n != NONE]


def backtracker(quarry: Quarry, start: int, chance: Chance) -> Ints:
    """Tunnel into untouched cells at random, and back up when there are none. Long corridors."""
    neighbours, trail = quarry.neighbours(), [start]
    entered_from = _only(start, quarry)
    while trail:
        untouched = [cell for cell in neighbours(trail[-1]) if entered_from[cell] == NONE]
        if untouched:
            cell = chance.pick(untouched)
            entered_from[cell] = trail[-1]
            trail.append(cell)
        else:
            trail.pop()
    return _passages(entered_from, start)


def kruskal(quarry: Quarry, _start: int, chance: Chance) -> Ints:
    """Take the walls in a random order, and remove each whose sides are not yet joined.

    The first wall round any joined region is sure to go. Removing all those at once (Borůvka's
    way) makes the same maze, in time that grows only as the cells do.
    """
    regions = len(quarry.beside)
    cells, sides = np.nonzero(quarry.beside > np.arange(regions)[:, None])
    one, other = walls = np.array([cells, quarry.beside[cells, sides]], np.int32)
    turns, standing = chance.shuffled(len(cells)).astype(np.int32), np.arange(len(cells))
    is_removed = np.zeros(len(cells), bool)
    while len(standing):
        first = np.full(regions, len(cells), np.int32)
        for side in (one, other):
            np.minimum.at(first, side, turns)
        goes = np.flatnonzero((first[one] == turns) | (first[other] == turns))
        is_removed[standing[goes]] = True
        joins = csr_matrix((np.ones(len(goes)), (one[goes], other[goes])), (regions, regions))
        regions, merged = connected_components(joins, directed=False)
        one, other = merged[one], merged[other]
        apart = np.flatnonzero(one != other)
        one, other, turns, standing = one[apart], other[apart], turns[apart], standing[apart]
    return walls[:, is_removed].astype(np.intp)


def prim(quarry: Quarry, start: int, chance: Chance) -> Ints:
    """Join a random cell of the frontier to the part already carved. Many short dead ends."""
    neighbours, entered_from = quarry.neighbours(), _only(start, quarry)
    frontier = neighbours(start)
    met = {start, *frontier}
    while frontier:
        chosen = chance.below(len(frontier))
        frontier[chosen], frontier[-1] = frontier[-1], frontier[chosen]
        cell = frontier.pop()
        around = neighbours(cell)
        entered_from[cell] = chance.pick([other for other in around if entered_from[other] != NONE])
        frontier += [other for other in around if other not in met]
        met.update(around)
    return _passages(entered_from, start)


def wilson(quarry: Quarry, start: int, chance: Chance) -> Ints:
    """Wander from each cell to the carved part, and carve that way without its loops.

    Every possible maze is equally likely.
    """
    neighbours, left_for = quarry.neighbours(), _only(start, quarry)
    carved = [cell == start for cell in range(len(left_for))]
    for first in range(len(left_for)):
        cell = first
        while not carved[cell]:
            left_for[cell] = chance.pick(neighbours(cell))  # overwriting it erases a loop
            cell = left_for[cell]
        cell = first
        while not carved[cell]:
            carved[cell] = True
            cell = left_for[cell]
    return _passages(left_for, start)


def division(quarry: Quarry, _start: int, chance: Chance) -> Ints:
    """Cut a room in two by a wall with one door, and then each half. Long straight walls."""
    if quarry.width is None:
        raise BadInputError("recursive division needs square cells; choose another generator")
    doors = []
    # A room is its first cell, and for each of its two axes a count of cells and their stride.
    rooms = [(0, (quarry.width, 1), (len(quarry.beside) // quarry.width, quarry.width))]
    while rooms:
        first, long, short = rooms.pop()
        if long[0] < short[0] or (long[0] == short[0] and chance.below(2)):
            long, short = short, long
        (length, stride), (breadth, sideways) = long, short
        if length > 1:
            cut = 1 + chance.below(length - 1)
            door = first + cut * stride + chance.below(breadth) * sideways
            doors.append((door - stride, door))
            rooms.append((first, (cut, stride), short))
            rooms.append((first + cut * stride, (length - cut, stride), short))
    return np.array(doors).T


def _only(start: int, quarry: Quarry) -> list[int]:
    """For each cell, the neighbour that it is joined to. So far only the start has one: itself."""
    return [start if cell == start else NONE for cell in range(len(quarry.beside))]


def _passages(joined_to: list[int], start: int) -> Ints:
    return np.delete([np.arange(len(joined_to)), joined_to], start, axis=1)


Carve = Callable[[Quarry, int, Chance], Ints]
GENERATORS: dict[str, Carve] = {
    carve.__name__: carve for carve in (backtracker, kruskal, prim, wilson, division)
}
