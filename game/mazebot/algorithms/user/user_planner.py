"""Run a user's `plan(maze)`, and check the route that it returns."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any

from mazebot.algorithms.engine.planner import Route, Search
from mazebot.algorithms.engine.state import State
from mazebot.algorithms.user.loading import UserCodeError, UserFile
from mazebot.algorithms.user.sandbox import function_of
from mazebot.algorithms.user.tracing import Layer, in_brief
from mazebot.core.outcome import Cause
from mazebot.maze.cells.graph import Graph, Location
from mazebot.maze.cells.network import Network
from mazebot.system.heartbeat import HEARTBEAT

_ASKS_FOR_EACH_CELL = 200
_LEAST_ASKS = 100_000
_MOST_ASKS = 10_000_000


class UserMaze:
    """A maze as the user's function sees it: `start`, `goals` and `neighbours`."""

    def __init__(self, search: "_UserSearch", graph: Graph) -> None:
        self.start = graph.location(graph.start)
        self.goals = tuple(graph.locations(graph.ends))
        self.neighbours = search.neighbours
        self.neighbors = search.neighbours


class _UserSearch:
    """One call of the user's function, and the cells that it asked about."""

    def __init__(self, file: UserFile, graph: Graph, state: State) -> None:
        self.asked: list[int] = []  # nodes, in order, and with any repeats
        self.distinct = set[int]()
        self._graph = graph
        self._name = file.name
        self._state = state
        self._tracer = state.tracer
        self._order = dict[Location, float]()
        self._frontier = set[Location]()
        state.numbers = self._order
        state.frontier = self._frontier
        state.asked = 0
        self._function = function_of(file, state.seed, state.tracer, self._cell_of)
        self._most_asks = min(max(_ASKS_FOR_EACH_CELL * len(graph), _LEAST_ASKS), _MOST_ASKS)

    def route(self) -> Route:
        if self._tracer:
            self._tracer.arguments = {"maze": None}
        answer = self._function(UserMaze(self, self._graph))
        if isinstance(answer, str) or not isinstance(answer, Iterable | None):
            raise self._fault(f"returned a {type(answer).__name__}, not a list of cells")
        with self._function.running():  # a generator's code runs only now
            cells = [] if answer is None else list(answer)
        return self._checked(cells) if cells else self._no_route()

    def neighbours(self, cell: Any) -> list[tuple[Location, float]]:
        if (node := self._node_of(cell)) is None:
            raise ValueError(f"{in_brief(cell)} is not a cell of this maze")
        self.asked.append(node)
        if node not in self.distinct:
            self.distinct.add(node)
            HEARTBEAT.beat()  # a long search of a large maze is no hang
        if len(self.asked) > self._most_asks:
            raise self._fault(
                f"asked for neighbours {self._most_asks} times, of only {len(self.distinct)} "
                "cells; does it remember where it has been?"
            )
        if self._tracer:
            self.show(node)
        return [(self._graph.location(to), cost) for to, cost in self._graph.moves_from(node)]

    def show(self, node: int) -> None:
        """Put into the state, and into any trace, that it asked about this node."""
        graph = self._graph
        order = self._order
        cell = self._graph.location(node)
        self._state.rule = f"asking for the neighbours of {cell}"
        if cell in order:
            self._state.rule += " again"
        order.setdefault(cell, len(order))
        offered = [graph.location(to) for to, _ in graph.moves_from(node)]
        self._frontier.update(one for one in offered if one not in order)
        self._frontier.discard(cell)
        self._state.asked = len(order)
        if self._tracer:
            self._tracer.draw(Layer.NUMBER, cell, order[cell])
            for one in (cell, *offered):
                self._tracer.draw(Layer.FRONTIER, one, True if one in self._frontier else None)
            self._tracer.end_step()

    def _checked(self, cells: list[Any]) -> Route:
        graph = self._graph
        nodes = list[int]()
        for cell in cells:
            if (node := self._node_of(cell)) is None:
                raise self._fault(f"returned a route with {in_brief(cell)} in it, which is no cell")
            nodes.append(node)
        first = graph.location(nodes[0])
        last = graph.location(nodes[-1])
        if nodes[0] != graph.start:
            advice = "; reverse it" if nodes[-1] == graph.start else ""
            raise self._fault(f"returned a route that begins at {first}, not at the start{advice}")
        for here, there in pairwise(nodes):
            if there not in dict(graph.moves_from(here)):
                what = _wrong_move(graph.location(here), graph.location(there))
                raise self._fault(f"returned a route {what}")
        if not graph.is_end[nodes[-1]]:
            raise self._fault(f"returned a route that ends at {last}, which is not a goal")
        return nodes

    def _no_route(self) -> Route:
        graph = self._graph
        is_reachable = graph.moves_to_each(graph.start) < float("inf")
        is_wrong = (is_reachable & graph.is_end).any()
        if self._function.forgot_to_return and (is_wrong or not self.asked):
            raise self._function.file.no_return
        if is_wrong:
            reason = f"false no_exit: {self._name} found no route, but there is one"
            raise UserCodeError(reason, Cause.FALSE_NO_EXIT)
        return []

    def _node_of(self, cell: Any) -> int | None:
        graph = self._graph
        try:
            if isinstance(graph.maze, Network):
                return graph.maze.numbers.get(cell)
            (node,) = graph.nodes([cell]).tolist()
            return node if 0 <= node < len(graph) and graph.location(node) == tuple(cell) else None
        except (TypeError, ValueError, OverflowError):
            return None

    def _cell_of(self, cell: Any) -> Location | None:
        node = self._node_of(cell)
        return None if node is None else self._graph.location(node)

    def _fault(self, what: str) -> UserCodeError:
        return UserCodeError(f"{self._name} {what}")


def _wrong_move(one: Any, other: Any) -> str:
    """Say what is wrong with a route that goes straight from one of these cells to the other."""
    if one == other:
        return f"that has {one} twice in a row"
    is_name = isinstance(one, str)
    if not is_name and sum(abs(a - b) for a, b in zip(one, other, strict=True)) == 1:
        return f"through a wall, from {one} to {other}"
    return f"that leaps, from {one} to {other}"


def user_route(file: UserFile, graph: Graph, state: State) -> Route:
    """Return the route of the user's function, or raise `UserCodeError`."""
    search = _UserSearch(file, graph, state)
    try:
        return search.route()
    finally:
        state.asked = len(search.distinct)


def user_search(file: UserFile, graph: Graph, state: State) -> Search:
    """Run the user's function to its end, and then pause at each cell that it asked about.

    A tracer is shown each cell at once instead, as the function may never end.
    """
    search = _UserSearch(file, graph, state)
    fault = None
    route = list[int]()
    try:
        route = list(search.route())
    except UserCodeError as error:
        fault = error
    if not state.tracer:
        for node in search.asked:
            search.show(node)
            yield
    if fault:
        raise fault
    return route
