"""Dead-end filling: in a maze without loops, the cells that stay unfilled are the solution.

Fill each dead end back to its junction, until none is left. Never fill the start or a goal.
"""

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
    joined = graph.links.copy()
    joined.data[:] = 1
    joined += joined.T  # a one-way street is a passage too
    first = joined.indptr.tolist()
    beside = joined.indices.tolist()
    ways = np.diff(first).tolist()
    never_filled = {graph.start, *graph.ends.tolist()}
    is_filled = [False] * len(graph)
    filled: dict[Location, None] = {}  # in order, so that a view can find the newest
    state.filled = filled.keys()

    for node in [node for node, count in enumerate(ways) if count == 1]:
        corridor = []
        while ways[node] <= 1 and node not in never_filled and not is_filled[node]:
            is_filled[node] = True
            corridor.append(node)
            for neighbour in beside[first[node] : first[node + 1]]:
                if not is_filled[neighbour]:
                    ways[neighbour] -= 1
                    node = neighbour
        if corridor:
            filled.update(dict.fromkeys(map(graph.location, corridor)))
            state.apply(FILL)
            yield

    remains = graph.links.copy()
    remains.data = 1.0 - np.array(is_filled)[remains.indices]
    remains.eliminate_zeros()
    return wave_at_once(replace(graph, links=remains))


DEAD_END_FILL = Planner(
    dead_end_fill,
    name="dead-end-fill",
    title="Dead-end fill",
    rules=(FILL, WHAT_IS_LEFT),
    fills_dead_ends=True,
    reason="every other way ends in a dead end, and gets filled",
    action="fill dead ends",
)
