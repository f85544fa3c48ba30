"""The state that an algorithm shows while it works, and the solution that it ends with."""

import math
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np

from mazebot.algorithms.engine.rule import Rule
from mazebot.algorithms.user.tracing import Tracer
from mazebot.core.geometry import Floats, Ints
from mazebot.core.outcome import Verdict
from mazebot.maze.cells.graph import Graph, Location, as_list


class Solution:
    """The result of solving a maze on the grid: how it ended and why, the walk and the route.

    A planner gives its cells as an array, which becomes a list only when it is used. Listing a
    million cells takes longer than finding them.
    """

    loop: Sequence[Location] = ()  # the cells that the walk repeats at its end, if it is stuck
    asked: int | None = None  # how many cells a user's planner asked about
    least_cost: float | None = None  # the lowest possible, to compare a user's planner with
    score: float | None = None  # of an mms mouse
    crashes: int = 0  # of an mms mouse, into walls

    def __init__(
        self,
        verdict: Verdict,
        walk: list[Location] | Ints,
        route: list[Location] | Ints,
        cost: float | None = None,
    ) -> None:
        self.outcome, self.cause, self.reason = verdict
        self.steps = len(walk) - 1
        self.length = len(route) - 1 if len(route) else None
        self.cost = cost  # of the route
        self._walk = walk
        self._route = route

    @cached_property
    def walk(self) -> list[Location]:
        """Every cell that the algorithm stood in, in order."""
        return as_list(self._walk)

    @cached_property
    def route(self) -> list[Location]:
        """The walk without its detours. It is empty unless the maze was solved."""
        return as_list(self._route)

    @property
    def is_dearer(self) -> bool:
        """Whether a cheaper route is known."""
        if self.cost is None or self.least_cost is None:
            return False
        return not math.isclose(self.cost, self.least_cost)

    def __eq__(self, other: object) -> bool:
        fields = attrgetter("outcome", "cause", "reason", "cost", "walk", "route")
        return isinstance(other, Solution) and fields(self) == fields(other)

    def __repr__(self) -> str:
        ending = f"{self.outcome} ({self.cause}): {self.reason}"
        return f"<Solution {ending}; {self.steps} steps, length {self.length}>"


class Queued(NamedTuple):
    """A cell in a planner's queue, with its cost so far and the estimate of the rest."""

    cell: Location
    cost: float
    estimate: float | None = None


@dataclass
class State:
    """What an algorithm knows at one step, for a view to draw.

    Each algorithm fills in only the fields that it uses. The next step changes them in place.
    """

    rule: str = "at the start"  # what it just did, in words for people
    applied: Rule | None = None  # which of the algorithm's rules that was, for code
    applied_here: tuple[Rule, ...] = ()  # all of them since it came here, if it applies several
    cell: Location | None = None  # where a walker stands
    heading: str | None = None
    counter: int | None = None  # quarter turns, right positive
    marks: Mapping[Any, int] = field(default_factory=dict)  # keyed by a passage's set of two cells
    string: Sequence[Any] = ()  # the cells from the start to here
    turbo: bool = False  # whether it is winding the string in
    filled: Collection[Location] = frozenset()
    numbers: Mapping[Location, float] = field(default_factory=dict)
    frontier: Collection[Location] = frozenset()
    queue: Callable[[int], list[Queued]] | None = None  # given n, a planner's next n cells
    asked: int | None = None  # as in `Solution`
    pose: tuple[float, float, int] | None = None  # as in `Mouse`
    walked: Sequence[Location] = ()  # in this step, if one step may make several moves
    seed: int = 0  # of the run, for a user's planner
    tracer: Tracer | None = None  # given by a debugger, for a user's code
    solution: Solution | None = None  # set only in the last state

    def apply(self, rule: Rule, words: str = "") -> None:
        """Note that this rule has just been applied. `words` can say more than the rule's own."""
        self.applied = rule
        self.rule = words or rule.words


class Numbers(Mapping[Location, float]):
    """A number for each location of a graph, computed only when one is first read."""

    def __init__(self, graph: Graph, by_node: Callable[[], Floats]) -> None:
        self._graph = graph
        self._by_node = by_node

    @cached_property
    def _numbers(self) -> dict[Location, float]:
        numbers = self._by_node()
        nodes = np.flatnonzero(np.isfinite(numbers))
        return dict(zip(self._graph.locations(nodes), numbers[nodes].tolist(), strict=True))

    def __getitem__(self, location: Location) -> float:
        return self._numbers[location]

    def __iter__(self) -> Iterator[Location]:
        return iter(self._numbers)

    def __len__(self) -> int:
        return len(self._numbers)


def without_detours(walk: list[Any]) -> list[Any]:
    """Return the walk without the parts that it walked back along, and then without any loops.

    For Trémaux's algorithm, the first of these steps leaves the once-marked passages.
    """
    unretraced: list[Any] = []
    for cell in walk:
        if len(unretraced) >= 2 and unretraced[-2] == cell:
            unretraced.pop()
        else:
            unretraced.append(cell)
    route: dict[Any, None] = {}  # a set that keeps its order
    for cell in unretraced:
        while cell in route:
            route.popitem()
        route[cell] = None
    return list(route)
