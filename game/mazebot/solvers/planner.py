"""What the algorithms that see the whole maze have in common.

Each is written out, to be read and stepped. Where SciPy has the same search compiled, its file
also has a function `..._at_once`, for when only the route is wanted.
"""

from collections.abc import Generator, Mapping

import numpy as np
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import breadth_first_order

from mazebot.geometry import Ints

Route = list[int] | Ints  # a graph's nodes, from its start; empty where there is no way
Search = Generator[None, None, Route]  # pauses after each step


def route_to(node: int, came_from: Mapping[int, int]) -> Route:
    """The start came from a negative node."""
    route = []
    while node >= 0:
        route.append(node)
        node = came_from[node]
    return route[::-1]


def route_at_once(node: int, came_from: Ints) -> Route:
    """`route_to` at compiled speed: a search in which each node leads only to its predecessor."""
    count = len(came_from)
    back = np.where(came_from < 0, node, came_from)
    links = csr_matrix(
        (np.ones(count), back, np.arange(count + 1, dtype=back.dtype)), (count, count)
    )
    return breadth_first_order(links, node, return_predecessors=False)[::-1]
