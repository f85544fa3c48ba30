"""Dijkstra's algorithm: the cheapest route, over terrain or through a network.

Take the cell of the frontier that is cheapest to reach. Its cost is now final, or "settled". Then
check whether its neighbours are cheaper to reach through it.
"""

import heapq
import math
from typing import TYPE_CHECKING

import numpy as np

from mazebot.algorithms.engine.algorithm import Planner
from mazebot.algorithms.engine.planner import Route, Search, route_at_once, route_to
from mazebot.algorithms.engine.rule import Rule
from mazebot.algorithms.engine.state import Queued, State
from mazebot.core.geometry import Floats
from mazebot.maze.cells.graph import Graph, Location

if TYPE_CHECKING:
    from scipy.sparse import csr_matrix

SETTLE = Rule(
    "Take the first of the queue. Its cost is final. Queue its neighbours, by their cost so far"
)

_SAME = 1e-12  # a route that is cheaper by this share differs only by rounding


def dijkstra(
    graph: Graph, state: State, still_to_go: Floats | None = None, rule: Rule = SETTLE
) -> Search:
    """Search for the cheapest route. With an estimated cost `still_to_go` per node, this is A*."""
    estimate = np.zeros(len(graph)) if still_to_go is None else still_to_go
    settled: dict[Location, float] = {}
    frontier: set[Location] = set()
    state.numbers = settled
    state.frontier = frontier
    cheapest = {graph.start: 0.0}
    came_from = {graph.start: -1}
    # Each entry is (cost + estimate, estimate, node), so a tie goes to the node nearer to a goal.
    queue = [(0.0, 0.0, graph.start)]

    def first_in_queue(count: int) -> list[Queued]:
        """List the queue for the debugger. A node may be in it twice, so read more than that."""
        listed: dict[Location, Queued] = {}
        for *_, node in heapq.nsmallest(2 * count, queue):
            location = graph.location(node)
            if location not in settled:
                to_go = None if still_to_go is None else estimate[node]
                listed[location] = Queued(location, cheapest[node], to_go)
        return list(listed.values())[:count]

    state.queue = first_in_queue
    while queue:
        *_, node = heapq.heappop(queue)
        location = graph.location(node)
        if location in settled:
            continue
        settled[location] = cheapest[node]
        frontier.discard(location)
        for neighbour, cost in graph.moves_from(node):
            total = cheapest[node] + cost
            if total < cheapest.get(neighbour, math.inf) - _SAME * total:
                cheapest[neighbour] = total
                came_from[neighbour] = node
                heapq.heappush(queue, (total + estimate[neighbour], estimate[neighbour], neighbour))
                frontier.add(graph.location(neighbour))
        state.apply(rule, f"settling the best of the frontier, reached for {cheapest[node]:g}")
        yield
        if graph.is_end[node]:
            return route_to(node, came_from)
    return []


def dijkstra_at_once(graph: Graph, links: "csr_matrix | None" = None) -> Route:
    """Return the cheapest route, from SciPy's search. `links` replaces the graph's own costs."""
    from scipy.sparse import csgraph

    links = graph.links if links is None else links
    costs, came_from = csgraph.dijkstra(links, indices=graph.start, return_predecessors=True)
    reached = graph.ends[np.isfinite(costs[graph.ends])]
    if not len(reached):
        return []
    cheapest_end = int(reached[costs[reached].argmin()])
    return route_at_once(cheapest_end, came_from)


DIJKSTRA = Planner(
    dijkstra,
    dijkstra_at_once,
    name="dijkstra",
    title="Dijkstra",
    rules=(SETTLE,),
    counts_costs=True,
)
