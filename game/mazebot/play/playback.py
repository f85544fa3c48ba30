"""Run an algorithm step by step, at a pace that a person can follow."""

import math
from collections.abc import Collection, Iterator
from itertools import islice
from time import perf_counter
from typing import Any

import numpy as np

from mazebot.maze.grid import Heading
from mazebot.maze.tower import Grid
from mazebot.play.algorithms import GAME_ALGORITHMS, tools_of
from mazebot.play.runner import Runner, move_between
from mazebot.play.sheet import Sheet, Tint
from mazebot.solvers.on_grid import steps_of
from mazebot.solvers.state import Solution, State

_LARGEST_FLOOD = 1600  # cells; flood fill's numbers must all be worked out again at each step


class Playback:
    """An algorithm that is run step by step, with its state copied to a sheet for drawing."""

    def __init__(
        self, maze: Grid, algorithm: str, seed: int = 0, sheet: Sheet | None = None, **options: Any
    ) -> None:
        """Start the algorithm.

        If `sheet` is given, a planner writes its work there, but does not draw the route: the
        sheet's owner has to walk it.
        """
        self.algorithm = algorithm
        self.runner = Runner(maze, tools_of(algorithm))
        self.sheet = sheet or self.runner.sheet
        self.steps = 0
        self._states = steps_of(maze, GAME_ALGORITHMS[algorithm], seed, **options)
        self.state: State = next(self._states)
        self._pending = 0.0  # steps
        self._numbered = self._filled = 0
        self._flood: object = None
        self._frontier = self.sheet.all_at([])

    @property
    def solution(self) -> Solution | None:
        return self.state.solution

    @property
    def is_walker(self) -> bool:
        return self.state.cell is not None

    @property
    def unfilled(self) -> int:
        """Return how many cells off the route dead-end filling could not rule out."""
        if self.algorithm != "dead-end-fill" or not self.solution or self.solution.length is None:
            return 0
        return int(np.count_nonzero(~self.sheet.solid & self.sheet.inside & (self.sheet.tint == 0)))

    def advance(self, steps: float, budget: float = math.inf) -> None:
        """Take `steps` steps. A fraction of a step is kept for the next call.

        After `budget` seconds the remaining steps are dropped, so that a slow machine lags and does
        not freeze.
        """
        count, self._pending = divmod(self._pending + steps, 1)
        self.step(int(count), perf_counter() + budget)

    def step(self, count: int = 1, deadline: float = math.inf) -> None:
        if self.solution or not count:
            return
        runner = self.runner
        for state in islice(self._states, count):
            self.steps += state.solution is None
            if state.cell not in (None, runner.cell):
                runner.step(move_between(runner.cell, state.cell))
            if state.counter is not None and state.heading:
                runner.counter, runner.heading = state.counter, Heading[state.heading.upper()]
            if perf_counter() > deadline:
                break
        self._copy_to_sheet()

    def _copy_to_sheet(self) -> None:
        """Copy only what is new, because a state may hold a million cells."""
        sheet, state = self.sheet, self.state
        if state.filled:
            sheet.tint[sheet.all_at(_newest(state.filled, self._filled))] = Tint.FILLED
            self._filled = len(state.filled)
        if not self.is_walker:
            self._number(list(_newest(state.numbers, self._numbered)))
            self._numbered = len(state.numbers)
            sheet.frontier[self._frontier] = False
            self._frontier = sheet.all_at(() if state.solution else state.frontier)
            sheet.frontier[self._frontier] = True
        elif state.numbers is not self._flood and sheet.inside.size <= _LARGEST_FLOOD:
            self._flood, sheet.numbers[:] = state.numbers, np.nan
            self._number(list(state.numbers))
        if state.solution and sheet is self.runner.sheet:
            sheet.draw_route(state.solution.route)

    def _number(self, places: list[Any]) -> None:
        numbers = [self.state.numbers[place] for place in places]
        self.sheet.numbers[self.sheet.all_at(places)] = numbers
        self.sheet.highest_number = max([self.sheet.highest_number, *numbers])


def _newest(growing: Collection[Any], known: int) -> Iterator[Any]:
    count = len(growing) - known
    return islice(reversed(growing), count) if count else iter(())  # type: ignore[call-overload]
