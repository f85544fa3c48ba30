"""Dijkstra's algorithm: the cheapest route, over terrain or through a network.

Of the cells on the frontier, settle the one that is cheapest to reach, and see whether its
neighbours are cheaper by way of it.
"""

import heapq
import math

import numpy as np
from scipy.sparse import csgraph, csr_matrix

from mazebot.geometry import Floats
from mazebot.maze.graph import Graph, Location
from mazebot.solvers.planner import Route, Search, route_at_once, route_to
from mazebot.solvers.state import State

_SAME = 1e-12  # a route that is cheaper by this share differs only by rounding


def dijkstra(graph: Graph, state: State, still_to_go: Floats | None = None) -> Search:
    """With an estimate of the cost `still_to_go` from each node, this is A*."""
    estimate = np.zeros(len(graph)) if still_to_go is None else still_to_go
    settled: dict[Location, float] = {}
    frontier: set[Location] = set()
    state.numbers, state.frontier = settled, frontier
    cheapest, came_from = {graph.start: 0.0}, {graph.start: -1}
    queue = [(0.0, 0.0, graph.start)]  # of two that promise as much, the nearer to a goal is first
    while queue:
        *_, node = heapq.heappop(queue)
        place = graph.place(node)
        if place in settled:
            continue
        settled[place] = cheapest[node]
        frontier.discard(place)
        for neighbour, cost in graph.moves_from(node):
            if (total := cheapest[node] + cost) < cheapest.get(neighbour, math.inf) - _SAME * total:
                cheapest[neighbour], came_from[neighbour] = total, node
                heapq.heappush(queue, (total + estimate[neighbour], estimate[neighbour], neighbour))
                frontier.add(graph.place(neighbour))
        state.rule = f"settling the best of the frontier, reached for {cheapest[node]:g}"
        yield
        if graph.is_end[node]:
            return route_to(node, came_from)
    return []


def dijkstra_at_once(graph: Graph, links: csr_matrix | None = None) -> Route:
    links = graph.links if links is None else links
    costs, came_from = csgraph.dijkstra(links, indices=graph.start, return_predecessors=True)
    reached = graph.ends[np.isfinite(costs[graph.ends])]
    return route_at_once(int(reached[costs[reached].argmin()]), came_from) if len(reached) else []
