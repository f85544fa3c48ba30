"""Lee's wave, a breadth-first search: it always finds a route of the fewest moves.

Number the start's free neighbours 1, their neighbours 2, and so on. From the goal, walk down the
numbers. If the wave runs out of cells before it reaches a goal, there is no way.
"""

from collections.abc import Iterable
from functools import partial
from itertools import islice

from mazebot.algorithms.engine.algorithm import Planner
from mazebot.algorithms.engine.planner import Route, Search, route_at_once, route_to
from mazebot.algorithms.engine.rule import Rule
from mazebot.algorithms.engine.state import Queued, State
from mazebot.maze.cells.graph import Graph, Location

NUMBER = Rule("Give the next number to every new neighbour of the front")


def wave(graph: Graph, state: State) -> Search:
    """Search for the route of the fewest moves, and pause after each ring of the wave."""
    numbers: dict[Location, float] = {}
    state.numbers = numbers
    came_from = {graph.start: -1}
    front = [graph.start]
    number = 0
    while front:
        state.apply(NUMBER, f"numbering the front {number}")
        state.frontier = list(map(graph.location, front))
        numbers.update(dict.fromkeys(state.frontier, number))
        state.queue = partial(_first_of, state.frontier, number)
        yield
        for node in front:
            if graph.is_end[node]:
                return route_to(node, came_from)
        behind = front
        front = []
        number += 1
        for node in behind:
            for neighbour, _ in graph.moves_from(node):
                if neighbour not in came_from:
                    came_from[neighbour] = node
                    front.append(neighbour)
    return []


def _first_of(front: Iterable[Location], number: int, count: int) -> list[Queued]:
    return [Queued(cell, number) for cell in islice(front, count)]


def wave_at_once(graph: Graph) -> Route:
    """Return the wave's route, from SciPy's search."""
    from scipy.sparse.csgraph import breadth_first_order

    order, came_from = breadth_first_order(graph.links, graph.start)
    ends = order[graph.is_end[order]]
    return route_at_once(int(ends[0]), came_from) if len(ends) else []


WAVE = Planner(
    wave,
    wave_at_once,
    name="wave",
    title="Wave",
    rules=(NUMBER,),
    reason="the wave's numbers go down that way, from {moves} to {moves_left}",
    action="send the wave",
)
