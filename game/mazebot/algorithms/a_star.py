"""A*: a route as cheap as Dijkstra's, from a search that is steered towards the goal.

Settle first the cell whose cost so far, plus an estimate of the cost still to go, is lowest. The
estimate here is the cost across an empty floor of the cheapest ground, so it is never too high.
"""

import numpy as np

from mazebot.algorithms.dijkstra import dijkstra, dijkstra_at_once
from mazebot.algorithms.engine.algorithm import Planner
from mazebot.algorithms.engine.planner import Route, Search
from mazebot.algorithms.engine.rule import Rule
from mazebot.algorithms.engine.state import State
from mazebot.core.geometry import Floats
from mazebot.maze.cells.graph import Graph, entry_costs
from mazebot.maze.cells.network import Network

SETTLE = Rule(
    "Take the first of the queue. Its cost is final. Queue its neighbours, by their cost so far "
    "plus an estimate of the rest"
)


def a_star(graph: Graph, state: State) -> Search:
    return dijkstra(graph, state, _still_to_go(graph), SETTLE)


def a_star_at_once(graph: Graph) -> Route:
    """Return the A* route, from SciPy's Dijkstra search.

    Each move's cost is raised by the change that it makes to the estimate. With those costs,
    Dijkstra's algorithm settles the cells in the same order as A*.
    """
    estimate = _still_to_go(graph)
    links = graph.links.copy()
    change = estimate[links.indices] - estimate.repeat(np.diff(links.indptr))
    links.data = np.maximum(links.data + change, 0)  # only rounding can make it negative
    return dijkstra_at_once(graph, links)


def _still_to_go(graph: Graph) -> Floats:
    """Return the estimated cost from each node to the nearest end."""
    from scipy import ndimage

    maze = graph.maze
    if isinstance(maze, Network) or not len(graph.ends):
        return np.zeros(len(graph))  # a network's places have no positions
    elsewhere = ~graph.is_end.reshape(-1, maze.height, maze.width)
    if graph.diagonal:
        distances = ndimage.distance_transform_edt(elsewhere)
    else:
        distances = ndimage.distance_transform_cdt(elsewhere, "taxicab")
    costs = entry_costs(maze)
    cheapest_move = 1.0 if costs is None else costs.min()
    return distances.ravel() * cheapest_move


A_STAR = Planner(
    a_star, a_star_at_once, name="a-star", title="A*", rules=(SETTLE,), counts_costs=True
)
