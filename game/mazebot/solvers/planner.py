"""What the algorithms that see the whole maze have in common.

Each is written out, to be read and stepped. Where SciPy has the same search compiled, its file
also has a function `..._at_once`, for when only the route is wanted.
"""

from collections.abc import Generator, Mapping

Route = list[int]  # a graph's nodes, from its start; empty where there is no way
Search = Generator[None, None, Route]  # pauses after each step


def route_to(node: int, came_from: Mapping[int, int] | memoryview) -> Route:
    """The start came from a negative node."""
    route = []
    while node >= 0:
        route.append(node)
        node = came_from[node]
    return route[::-1]
