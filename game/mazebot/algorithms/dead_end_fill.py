"""Dead-end filling: in a maze without loops, the cells that stay unfilled are the solution.

Fill each dead end back to its junction, until none is left. Never fill the start or a goal.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from mazebot.algorithms.engine.algorithm import Planner
from mazebot.algorithms.engine.planner import Search
from mazebot.algorithms.engine.rule import Rule
from mazebot.algorithms.engine.state import State
from mazebot.algorithms.wave import wave_at_once
from mazebot.maze.cells.graph import Graph, Location

FILL = Rule("Fill a dead end back to its junction", "filling a dead end back to its junction")
WHAT_IS_LEFT = Rule("None is left: what is not filled is the route")


def dead_end_fill(graph: Graph, state: State) -> Search:
    """Fill the dead ends, and pause after each. Then find the shortest route in what is left."""
    neighbours_of = _neighbours_in(graph)
    ways_out = [len(neighbours_of(node)) for node in range(len(graph))]  # to unfilled cells
    never_filled = {graph.start, *graph.ends.tolist()}
    is_filled = [False] * len(graph)
    filled: dict[Location, None] = {}  # in order, so that a view can find the newest
    state.filled = filled.keys()

    dead_ends = [node for node, count in enumerate(ways_out) if count == 1]
    for node in dead_ends:
        corridor = []
        while ways_out[node] <= 1 and node not in never_filled and not is_filled[node]:
            is_filled[node] = True
            corridor.append(node)
            for neighbour in neighbours_of(node):
                if not is_filled[neighbour]:
                    ways_out[neighbour] -= 1
                    node = neighbour
        if corridor:
            filled.update(dict.fromkeys(map(graph.location, corridor)))
            state.apply(FILL)
            yield

    return wave_at_once(_without_filled(graph, is_filled))


def _neighbours_in(graph: Graph) -> Callable[[int], list[int]]:
    """Return a fast function that lists a node's neighbours. A one-way street counts both ways."""
    joined = graph.links.copy()
    joined.data[:] = 1
    joined += joined.T
    first = joined.indptr.tolist()  # where each node's neighbours begin in the list below
    neighbours = joined.indices.tolist()
    return lambda node: neighbours[first[node] : first[node + 1]]


def _without_filled(graph: Graph, is_filled: list[bool]) -> Graph:
    """Return the graph without its moves into filled cells."""
    links = graph.links.copy()
    links.data = np.where(np.array(is_filled)[links.indices], 0.0, 1.0)
    links.eliminate_zeros()
    return replace(graph, links=links)


DEAD_END_FILL = Planner(
    dead_end_fill,
    name="dead-end-fill",
    title="Dead-end fill",
    rules=(FILL, WHAT_IS_LEFT),
    fills_dead_ends=True,
    reason="every other way ends in a dead end, and gets filled",
    action="fill dead ends",
)
