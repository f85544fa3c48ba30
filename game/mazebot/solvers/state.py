"""What an algorithm shows of itself as it works, and what it ends with."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from operator import attrgetter
from typing import Any

import numpy as np

from mazebot.geometry import Floats, Ints
from mazebot.maze.graph import Graph, Location, listed
from mazebot.outcome import Verdict


class Solution:
    """A planner gives its cells as an array. A million take longer to list than to find."""

    def __init__(
        self,
        verdict: Verdict,
        walk: list[Location] | Ints,
        route: list[Location] | Ints,
        cost: float | None = None,
    ) -> None:
        self.outcome, self.reason = verdict
        self.steps = len(walk) - 1
        self.length = len(route) - 1 if len(route) else None
        self.cost = cost  # of the route
        self._walk, self._route = walk, route

    @cached_property
    def walk(self) -> list[Location]:
        """Every cell stood in, in order."""
        return listed(self._walk)

    @cached_property
    def route(self) -> list[Location]:
        """The walk without its detours; empty unless solved."""
        return listed(self._route)

    def __eq__(self, other: object) -> bool:
        fields = attrgetter("outcome", "reason", "cost", "walk", "route")
        return isinstance(other, Solution) and fields(self) == fields(other)

    def __repr__(self) -> str:
        return f"<Solution {self.outcome}: {self.reason}; {self.steps} steps, length {self.length}>"


@dataclass
class State:
    """Each algorithm keeps up the parts that it has. The next step changes them in place."""

    rule: str = "at the start"  # the one that just fired
    cell: Location | None = None  # where a walker stands
    heading: str | None = None
    counter: int | None = None  # quarter turns, right positive
    marks: Mapping[Any, int] = field(default_factory=dict)  # by the set of a passage's two cells
    string: Sequence[Any] = ()  # the cells from the start to here
    turbo: bool = False
    filled: Collection[Location] = frozenset()
    numbers: Mapping[Location, float] = field(default_factory=dict)
    frontier: Collection[Location] = frozenset()
    solution: Solution | None = None  # in the last state alone


class Numbers(Mapping[Location, float]):
    """Numbers for a graph's places, worked out only if someone looks."""

    def __init__(self, graph: Graph, by_node: Callable[[], Floats]) -> None:
        self._graph, self._by_node = graph, by_node

    @cached_property
    def _numbers(self) -> dict[Location, float]:
        numbers = self._by_node()
        nodes = np.flatnonzero(np.isfinite(numbers))
        return dict(zip(self._graph.places(nodes), numbers[nodes].tolist(), strict=True))

    def __getitem__(self, place: Location) -> float:
        return self._numbers[place]

    def __iter__(self) -> Iterator[Location]:
        return iter(self._numbers)

    def __len__(self) -> int:
        return len(self._numbers)
