"""Any maze as numbered nodes and the moves between them, in the form that SciPy searches."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import dijkstra

from mazebot.geometry import Floats, Ints, Mask
from mazebot.maze.grid import Cell, Heading, Maze, Turn
from mazebot.maze.network import Network
from mazebot.maze.tower import Room, Tower

AnyMaze = Maze | Tower | Network
Location = Cell | Room | str
Move = tuple[int, int, int]  # across, down the page, and up the stairs

_BAND = 2**15  # cells worked on at once, to stay in the processor's cache


@dataclass(frozen=True, eq=False)
class Graph:
    """A grid's nodes are its cells in reading order, level by level."""

    maze: AnyMaze
    links: csr_matrix  # [from, to]: the cost of that move
    diagonal: bool = False

    @classmethod
    def of(cls, maze: AnyMaze, *, diagonal: bool = False) -> Graph:
        if not isinstance(maze, Network):
            return cls(maze, _grid_links(maze, diagonal), diagonal)
        ends = np.array(list(maze.links), int).reshape(-1, 2).T
        return cls(maze, csr_matrix((list(maze.links.values()), ends), (len(maze.names),) * 2))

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
        marked = np.zeros(len(self), bool)
        marked[self.ends] = True
        return marked

    def nodes(self, places: Iterable[Any]) -> Ints:
        maze = self.maze
        if isinstance(maze, Network):
            return np.array([maze.names.index(name) for name in places], np.intp)
        strides = np.array([1, maze.width, maze.width * maze.height][: len(maze.start)])
        return np.array(list(places), np.intp).reshape(-1, len(strides)) @ strides

    def coordinates(self, nodes: Sequence[int] | Ints) -> list[Location] | Ints:
        """A row for each cell; or a network's names."""
        maze = self.maze
        if isinstance(maze, Network):
            return [maze.names[node] for node in nodes]
        rows, columns = np.divmod(np.asarray(nodes, np.int32), maze.width)
        if isinstance(maze, Maze):
            return np.array([columns, rows]).T
        return np.array([columns, rows % maze.height, rows // maze.height]).T

    def places(self, nodes: Sequence[int] | Ints) -> list[Location]:
        return listed(self.coordinates(nodes))

    def place(self, node: int) -> Location:
        maze = self.maze
        if isinstance(maze, Network):
            return maze.names[node]
        row, column = divmod(node, maze.width)
        return (
            (column, row) if isinstance(maze, Maze) else (column, *divmod(row, maze.height)[::-1])
        )

    def moves_from(self, node: int) -> list[tuple[int, float]]:
        """Each neighbour, and the cost of going there."""
        own = slice(*self.links.indptr[node : node + 2])
        return list(
            zip(self.links.indices[own].tolist(), self.links.data[own].tolist(), strict=True)
        )

    def moves_to_each(self, sources: Ints | int) -> Floats:
        """The fewest moves from any of the sources; infinity where there is no way."""
        return dijkstra(self.links, indices=sources, unweighted=True, min_only=True)


def listed(places: list[Location] | Ints) -> list[Location]:
    return places if isinstance(places, list) else list(zip(*places.T.tolist(), strict=True))


def levels_of(maze: Maze | Tower) -> tuple[Maze, ...]:
    return maze.levels if isinstance(maze, Tower) else (maze,)


def open_moves(maze: Maze | Tower, diagonal: bool = False) -> dict[Move, Mask]:
    """For each kind of move, the cells [level, row, column] from which it can be made."""
    by_level = [level.open_sides() for level in levels_of(maze)]
    sides = {side: np.stack([level[side] for level in by_level]) for side in Heading}
    moves = {(*side.value, 0): sides[side] for side in Heading}

    def then(first: Heading, second: Heading) -> Mask:
        across, down = first.value
        return sides[first] & np.roll(sides[second], (-down, -across), (1, 2))

    for one in Heading if diagonal else ():
        other = one.turned(Turn.RIGHT)
        # Both ways round the corner must be open, or the move would cut it.
        moves[(*one.step_from(other.value), 0)] = then(one, other) & then(other, one)
    if isinstance(maze, Tower):
        moves |= {(0, 0, 1): maze.stairs, (0, 0, -1): np.roll(maze.stairs, 1, 0)}
    return moves


def entry_costs(maze: Maze | Tower) -> Floats | None:
    """[level, row, column], or None where every cell costs 1."""
    levels = levels_of(maze)
    if all(level.costs is None for level in levels):
        return None
    ones = np.ones((maze.height, maze.width))
    return np.stack([ones if level.costs is None else level.costs for level in levels])


def cost_of(maze: AnyMaze, route: Any, *, diagonal: bool) -> float:
    if isinstance(maze, Network):
        index = {name: number for number, name in enumerate(maze.names)}
        return math.fsum(maze.links[index[here], index[there]] for here, there in pairwise(route))
    costs = entry_costs(maze)
    if costs is None and not diagonal:
        return float(len(route) - 1)
    cells = np.array(route)
    lengths = np.linalg.norm(np.diff(cells, axis=0), axis=1)
    if costs is not None:
        lengths *= (costs if isinstance(maze, Tower) else costs[0])[tuple(cells[1:].T[::-1])]
    return math.fsum(lengths)


def _grid_links(maze: Maze | Tower, diagonal: bool) -> csr_matrix:
    moves = open_moves(maze, diagonal)
    kinds = np.array(list(moves), np.int32)
    jumps = (kinds @ [1, maze.width, maze.width * maze.height]).astype(np.int32)
    # Built in its compressed form at once, which takes a third of the time of sorting pairs.
    masks = [mask.ravel() for mask in moves.values()]
    count = len(masks[0])
    row_starts = np.zeros(count + 1, np.int32)
    row_starts[1:] = sum(mask.view(np.uint8) for mask in masks)
    np.cumsum(row_starts, out=row_starts)
    targets, weights = np.empty(row_starts[-1], np.int32), np.ones(row_starts[-1])
    for first in range(0, count, _BAND):
        is_open = np.stack([mask[first : first + _BAND] for mask in masks], axis=1)
        sources, kind = np.divmod(np.flatnonzero(is_open).astype(np.int32), np.int32(len(moves)))
        band = slice(row_starts[first], row_starts[first + len(is_open)])
        targets[band] = first + sources + jumps.take(kind)
        if diagonal:
            weights[band] = np.linalg.norm(kinds, axis=1).take(kind)
    if (costs := entry_costs(maze)) is not None:
        weights *= costs.take(targets)
    return csr_matrix((weights, targets, row_starts), (count, count))
