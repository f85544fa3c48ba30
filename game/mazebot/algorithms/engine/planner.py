"""Types and helpers for the planners, which are the algorithms that see the whole maze.

Each planner is written out in Python, so that it can be read and run step by step. If SciPy has the
same search compiled, the planner's file also has a faster function `..._at_once`, which returns
only the route. SciPy is slow to load, so each function imports it only when it runs.
"""

from collections.abc import Generator, Mapping

import numpy as np

from mazebot.core.geometry import Ints

Route = list[int] | Ints  # a graph's nodes, from its start; empty where there is no way
Search = Generator[None, None, Route]  # pauses after each step


def route_to(node: int, came_from: Mapping[int, int]) -> Route:
    """Return the route from the start to `node`. The start's entry in `came_from` is negative."""
    route = []
    while node >= 0:
        route.append(node)
        node = came_from[node]
    return route[::-1]


def route_at_once(node: int, came_from: Ints) -> Route:
    """Return the same route as `route_to`, at the speed of compiled code.

    It has SciPy search a graph in which each node leads only to its predecessor.
    """
    from scipy.sparse import csr_matrix
    from scipy.sparse.csgraph import breadth_first_order

    count = len(came_from)
    back = np.where(came_from < 0, node, came_from)
    row_starts = np.arange(count + 1, dtype=back.dtype)  # each node has one link
    links = csr_matrix((np.ones(count), back, row_starts), (count, count))
    return breadth_first_order(links, node, return_predecessors=False)[::-1]
