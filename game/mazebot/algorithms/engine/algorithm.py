"""The record of an algorithm: its name, what it needs, and the code that runs it.

There is one class for each way in which an algorithm meets a maze. To learn a fact about an
algorithm, ask its record. Only the code that runs it needs to know its class.
"""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from enum import Enum
from typing import ClassVar

from mazebot.algorithms.engine.chooser import Chooser
from mazebot.algorithms.engine.planner import Route, Search
from mazebot.algorithms.engine.rule import Rule
from mazebot.algorithms.engine.state import State
from mazebot.algorithms.engine.walker import Walker
from mazebot.core.errors import BadInputError
from mazebot.core.outcome import Verdict
from mazebot.core.seeded_random import SeededRandom
from mazebot.maze.cells.graph import Graph
from mazebot.maze.cells.grid import Maze, Turn

Moves = Generator[None, None, Verdict]  # pauses after each rule, and ends with why it stopped


class Tool(Enum):
    """An aid that a person on foot needs in order to follow an algorithm."""

    COMPASS = "compass"
    COUNTER = "counter"
    CHALK = "chalk"
    STRING = "string"


@dataclass(frozen=True, kw_only=True, repr=False)
class Algorithm:
    """The facts that every algorithm gives about itself."""

    name: str  # as it is typed and stored; for a user's own, its path or its command
    title: str  # as the screen shows it
    rules: tuple[Rule, ...] = ()
    tools: tuple[Tool, ...] = ()
    uses_chance: bool = False
    counts_costs: bool = False  # whether it looks for the cheapest route, or just the shortest
    fills_dead_ends: bool = False
    is_users: bool = False
    action: str = "plan"  # for a planner: the game's words for starting it

    hand = Turn.RIGHT  # the hand that it keeps on a wall, if it follows walls

    # These are the same for all the algorithms of one class.
    needs_map: ClassVar[bool] = False
    follows_walls: ClassVar[bool] = False
    runs_on_grid: ClassVar[bool] = True
    runs_on_robot: ClassVar[bool] = True
    commands_wheels: ClassVar[bool] = False  # if not, the pilot drives for it
    is_mms: ClassVar[bool] = False
    _can_resume: ClassVar[bool] = False  # whether it can go on from another's walk

    @property
    def has_counter(self) -> bool:
        """Whether it counts its turns, as Pledge's algorithm does."""
        return Tool.COUNTER in self.tools

    @property
    def gives_hints(self) -> bool:
        """Whether it can say what it would do in the place of a player, wherever that is."""
        return self._can_resume and not self.is_users

    def require_grid(self) -> None:
        if not self.runs_on_grid:
            raise BadInputError(f"{self.title} drives by the lidar; try mazebot run")

    def require_robot(self) -> None:
        if not self.runs_on_robot:
            raise BadInputError(
                f"{self.name} needs cells, so it cannot drive a robot; try mazebot solve"
            )

    def __repr__(self) -> str:
        return f"<Algorithm {self.name}>"


@dataclass(frozen=True, repr=False)
class AlongWalls(Algorithm):
    """An algorithm that follows walls from cell to cell, with one hand on the wall."""

    walker: type[Walker]
    hand: Turn
    on_stairs: Callable[[SeededRandom, State, Turn], Chooser] | None = None  # for several levels

    follows_walls = True
    _can_resume = True


@dataclass(frozen=True, repr=False)
class ByJunctions(Algorithm):
    """An algorithm that chooses among the passages of a place."""

    chooser: Callable[[SeededRandom, State], Chooser]

    _can_resume = True


@dataclass(frozen=True, repr=False)
class ByCells(Algorithm):
    """An algorithm that walks, and is told the maze's size and the goal's cell."""

    walk: Callable[[Maze, State], Moves]

    runs_on_robot = False


@dataclass(frozen=True, repr=False)
class ByMap(Algorithm):
    """An algorithm that explores by the map that it makes. A robot has its own strategy for it."""

    walk: Callable[[Maze, State], Moves]


@dataclass(frozen=True, repr=False)
class Planner(Algorithm):
    """An algorithm that sees the whole maze."""

    search: Callable[[Graph, State], Search]
    at_once: Callable[[Graph], Route] | None = None  # the same search by SciPy, without steps
    # Why the route's first move is right. It may name the route's moves, moves_left or cost.
    reason: str = "it has the lowest number; the rest costs {cost:g}"

    needs_map = True
    _can_resume = True

    def route(self, graph: Graph, _state: State | None = None) -> Route:
        """Return the route alone, without showing the steps of the search."""
        if self.at_once:
            return self.at_once(graph)
        search = self.search(graph, State())
        try:
            while True:
                next(search)
        except StopIteration as stop:
            return stop.value
