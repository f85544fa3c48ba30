"""What an algorithm shows of itself as it works, and what it ends with."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from mazebot.geometry import Floats
from mazebot.maze.graph import Graph, Place
from mazebot.outcome import Outcome


@dataclass(frozen=True)
class Solution:
    outcome: Outcome
    reason: str
    walk: list[Place]  # every cell stood in, in order
    route: list[Place]  # the walk without its detours; empty unless solved
    cost: float | None = None  # of the route

    @property
    def steps(self) -> int:
        return len(self.walk) - 1

    @property
    def length(self) -> int | None:
        return len(self.route) - 1 if self.route else None


@dataclass
class State:
    """Each algorithm keeps up the parts that it has. The next step changes them in place."""

    rule: str = "at the start"  # the one that just fired
    cell: Place | None = None  # where a walker stands
    heading: str | None = None
    counter: int | None = None  # quarter turns, right positive
    marks: Mapping[Any, int] = field(default_factory=dict)  # by the set of a passage's two cells
    string: Sequence[Any] = ()  # the cells from the start to here
    turbo: bool = False
    filled: Collection[Place] = frozenset()
    numbers: Mapping[Place, float] = field(default_factory=dict)
    frontier: Collection[Place] = frozenset()
    solution: Solution | None = None  # in the last state alone


class Numbers(Mapping[Place, float]):
    """Numbers for a graph's places, worked out only if someone looks."""

    def __init__(self, graph: Graph, by_node: Callable[[], Floats]) -> None:
        self._graph, self._by_node = graph, by_node

    @cached_property
    def _numbers(self) -> dict[Place, float]:
        numbers = self._by_node()
        nodes = np.flatnonzero(np.isfinite(numbers))
        return dict(zip(self._graph.places(nodes), numbers[nodes].tolist(), strict=True))

    def __getitem__(self, place: Place) -> float:
        return self._numbers[place]

    def __iter__(self) -> Iterator[Place]:
        return iter(self._numbers)

    def __len__(self) -> int:
        return len(self._numbers)
