"""Any maze as a graph of numbered nodes and moves, in the form that SciPy can search."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np

from mazebot.core.geometry import Floats, Ints, Mask
from mazebot.maze.cells.grid import Cell, Heading, Maze, Turn
from mazebot.maze.cells.network import Network
from mazebot.maze.cells.tower import Tower, TowerCell

if TYPE_CHECKING:
    from scipy.sparse import csr_matrix

AnyMaze = Maze | Tower | Network
Location = Cell | TowerCell | str  # a cell, or the name of a place in a network
Move = tuple[int, int, int]  # the change in column, row and level

_BAND = 2**15  # cells worked on at once, to stay in the processor's cache


@dataclass(frozen=True, eq=False)
class Graph:
    """A maze as numbered nodes, with the cost of each move between them.

    A grid's nodes are its cells, numbered row by row and then level by level.
    """

    maze: AnyMaze
    links: csr_matrix  # [from, to]: the cost of that move
    diagonal: bool = False

    @classmethod
    def of(cls, maze: AnyMaze, *, diagonal: bool = False) -> Graph:
        if not isinstance(maze, Network):
            return cls(maze, _grid_links(maze, diagonal), diagonal)
        return cls(maze, _network_links(maze))

    def __len__(self) -> int:
        return int(self.links.shape[0])

    @cached_property
    def start(self) -> int:
        return int(self.nodes([self.maze.start])[0])

    @cached_property
    def ends(self) -> Ints:
        return np.sort(self.nodes(self.maze.ends()))

    @cached_property
    def is_end(self) -> Mask:
        is_end = np.zeros(len(self), bool)
        is_end[self.ends] = True
        return is_end

    def nodes(self, locations: Iterable[Any]) -> Ints:
        """Return the node number of each location."""
        maze = self.maze
        if isinstance(maze, Network):
            return np.array([maze.numbers[name] for name in locations], np.intp)
        strides = np.array([1, maze.width, maze.width * maze.height][: len(maze.start)])
        return np.array(list(locations), np.intp).reshape(-1, len(strides)) @ strides

    def coordinates(self, nodes: Sequence[int] | Ints) -> list[Location] | Ints:
        """Return the nodes' cells as an array with one row each or, for a network, their names."""
        maze = self.maze
        if isinstance(maze, Network):
            return [maze.names[node] for node in nodes]
        rows, columns = np.divmod(np.asarray(nodes, np.int32), maze.width)
        if isinstance(maze, Maze):
            return np.array([columns, rows]).T
        return np.array([columns, rows % maze.height, rows // maze.height]).T

    def locations(self, nodes: Sequence[int] | Ints) -> list[Location]:
        return as_list(self.coordinates(nodes))

    def location(self, node: int) -> Location:
        maze = self.maze
        if isinstance(maze, Network):
            return maze.names[node]
        row, column = divmod(node, maze.width)
        if isinstance(maze, Maze):
            return column, row
        level, row = divmod(row, maze.height)
        return column, row, level

    def moves_from(self, node: int) -> list[tuple[int, float]]:
        """Return each neighbour of the node, with the cost of going there."""
        first, stop = self.links.indptr[node : node + 2]
        neighbours = self.links.indices[first:stop].tolist()
        costs = self.links.data[first:stop].tolist()
        return list(zip(neighbours, costs, strict=True))

    def moves_to_each(self, sources: Ints | int) -> Floats:
        """Return the fewest moves from any source to each node; infinity where there is no way."""
        from scipy.sparse.csgraph import dijkstra

        return dijkstra(self.links, indices=sources, unweighted=True, min_only=True)


def as_list(locations: list[Location] | Ints) -> list[Location]:
    """Return locations as a list, also if they are given as the rows of an array."""
    if isinstance(locations, list):
        return locations
    return list(zip(*locations.T.tolist(), strict=True))


def levels_of(maze: Maze | Tower) -> tuple[Maze, ...]:
    return maze.levels if isinstance(maze, Tower) else (maze,)


def open_moves(maze: Maze | Tower, diagonal: bool = False) -> dict[Move, Mask]:
    """Return, for each kind of move, the cells [level, row, column] from which it can be made."""
    by_level = [level.open_sides() for level in levels_of(maze)]
    sides = {side: np.stack([level[side] for level in by_level]) for side in Heading}
    moves = {(*side.value, 0): sides[side] for side in Heading}

    def then(first: Heading, second: Heading) -> Mask:
        across, down = first.value
        return sides[first] & np.roll(sides[second], (-down, -across), (1, 2))

    if diagonal:
        for one in Heading:
            other = one.turned(Turn.RIGHT)
            # Both ways round the corner must be open, or the move would cut it.
            moves[(*one.step_from(other.value), 0)] = then(one, other) & then(other, one)
    if isinstance(maze, Tower):
        moves |= {(0, 0, 1): maze.stairs, (0, 0, -1): np.roll(maze.stairs, 1, 0)}
    return moves


def sides_of(maze: Maze) -> Callable[[Cell], tuple[Heading, ...]]:
    """Return a fast function that gives a cell's open sides, clockwise from north."""
    # Each cell gets a number from 0 to 15, with one bit for each open side.
    codes = np.packbits([*maze.open_sides().values()], axis=0, bitorder="little").tobytes()
    by_code = [tuple(side for n, side in enumerate(Heading) if code >> n & 1) for code in range(16)]
    width = maze.width
    return lambda cell: by_code[codes[cell[0] + cell[1] * width]]


def entry_costs(maze: Maze | Tower) -> Floats | None:
    """Return the cost of entering each cell [level, row, column], or None if all cost 1."""
    levels = levels_of(maze)
    if all(level.costs is None for level in levels):
        return None
    ones = np.ones((maze.height, maze.width))
    return np.stack([ones if level.costs is None else level.costs for level in levels])


def cost_of(maze: AnyMaze, route: Any, *, diagonal: bool) -> float:
    """Return the total cost of the moves along a route."""
    if isinstance(maze, Network):
        index = {name: number for number, name in enumerate(maze.names)}
        return math.fsum(maze.links[index[here], index[there]] for here, there in pairwise(route))
    costs = entry_costs(maze)
    if costs is None and not diagonal:
        return float(len(route) - 1)
    cells = np.array(route)
    lengths = np.linalg.norm(np.diff(cells, axis=0), axis=1)
    if costs is not None:
        entered = cells[1:]
        levels = entered[:, 2] if isinstance(maze, Tower) else 0
        lengths *= costs[levels, entered[:, 1], entered[:, 0]]
    return math.fsum(lengths)


def _network_links(network: Network) -> csr_matrix:
    from scipy.sparse import csr_matrix

    ends = np.array(list(network.links), int).reshape(-1, 2).T
    count = len(network.names)
    return csr_matrix((list(network.links.values()), ends), (count, count))


def _grid_links(maze: Maze | Tower, diagonal: bool) -> csr_matrix:
    from scipy.sparse import csr_matrix

    moves = open_moves(maze, diagonal)
    kinds = np.array(list(moves), np.int32)
    jumps = (kinds @ [1, maze.width, maze.width * maze.height]).astype(np.int32)
    # Building the compressed matrix directly takes a third of the time of sorting (from, to) pairs.
    masks = [mask.ravel() for mask in moves.values()]
    count = len(masks[0])
    row_starts = np.zeros(count + 1, np.int32)
    row_starts[1:] = sum(mask.view(np.uint8) for mask in masks)
    np.cumsum(row_starts, out=row_starts)
    targets = np.empty(row_starts[-1], np.int32)
    weights = np.ones(row_starts[-1])
    for first in range(0, count, _BAND):
        is_open = np.stack([mask[first : first + _BAND] for mask in masks], axis=1)
        sources, kind = np.divmod(np.flatnonzero(is_open).astype(np.int32), np.int32(len(moves)))
        band = slice(row_starts[first], row_starts[first + len(is_open)])
        targets[band] = first + sources + jumps.take(kind)
        if diagonal:
            weights[band] = np.linalg.norm(kinds, axis=1).take(kind)
    costs = entry_costs(maze)
    if costs is not None:
        weights *= costs.take(targets)
    return csr_matrix((weights, targets, row_starts), (count, count))
