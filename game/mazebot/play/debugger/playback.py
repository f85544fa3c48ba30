"""Run an algorithm step by step, at a pace that a person can follow."""

import math
from collections.abc import Collection, Iterator
from itertools import islice
from time import perf_counter
from typing import Any

import numpy as np

from mazebot.algorithms.engine.state import Solution, State
from mazebot.algorithms.on_grid import steps_of
from mazebot.maze.cells.grid import Heading
from mazebot.maze.cells.tower import Grid
from mazebot.play.algorithms import GAME_ALGORITHMS, tools_of
from mazebot.play.cell_layers import CellLayers, Tint
from mazebot.play.runner import Runner, move_between

_LARGEST_FLOOD = 1600  # cells; flood fill's numbers must all be worked out again at each step


class Playback:
    """An algorithm that is run step by step, with its state copied to a sheet for drawing.

    Its `progress` counts a walker's steps, and the cells that a planner has settled or ruled out.
    """

    def __init__(
        self,
        maze: Grid,
        algorithm: str,
        seed: int = 0,
        sheet: CellLayers | None = None,
        **options: Any,
    ) -> None:
        """Start the algorithm. `options` are passed on to `steps_of`.

        If `sheet` is given, a planner writes its work there, but does not draw the route: the
        sheet's owner has to walk it.
        """
        self.maze = maze
        self.algorithm = algorithm
        self._seed = seed
        self._given_sheet = sheet
        self._options = options
        self._ahead: Iterator[State] | None = None
        self._length = 0
        self.rewind()

    def rewind(self) -> None:
        self.runner = Runner(self.maze, tools_of(self.algorithm))
        self.sheet = self._given_sheet or self.runner.sheet
        self.steps = self.progress = self.progress_before = 0
        self._states = self._from_the_start()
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
    def cells_searched(self) -> int:
        return _cells_searched(self.state)

    @property
    def length(self) -> int:
        """The progress at its end, as far as `look_ahead` has found."""
        return max(self._length, self.progress)

    @property
    def unfilled(self) -> int:
        """Return how many cells off the route dead-end filling could not rule out."""
        if self.algorithm != "dead-end-fill" or not self.solution or self.solution.length is None:
            return 0
        return int(np.count_nonzero(~self.sheet.solid & self.sheet.inside & (self.sheet.tint == 0)))

    def look_ahead(self, deadline: float) -> None:
        self._ahead = self._ahead or islice(self._from_the_start(), 1, None)
        for state in self._ahead:
            self._length = _progress_after(self._length, state)
            if perf_counter() > deadline:
                break

    def advance(self, steps: float, budget: float = math.inf) -> None:
        """Take `steps` steps. A fraction of a step is kept for the next call.

        After `budget` seconds the remaining steps are dropped, so that a slow machine lags and does
        not freeze.
        """
        count, self._pending = divmod(self._pending + steps, 1)
        self.step(int(count), perf_counter() + budget)

    def step(self, count: float = 1, deadline: float = math.inf, until: float = math.inf) -> bool:
        """Take steps, at most until that progress. Return whether it took any."""
        last = self.steps + count
        began = self.progress
        while not self.solution and self.steps < last and self.progress < until and self._is_ready:
            state = self.state = next(self._states)
            self.steps += state.solution is None
            self.progress_before, self.progress = (
                self.progress,
                _progress_after(self.progress, state),
            )
            self._walk(state)
            if perf_counter() > deadline:
                break
        if self.progress != began:
            self._copy_to_sheet()
        return self.progress != began

    def close(self) -> None:
        """End any process that it has started."""

    @property
    def _is_ready(self) -> bool:
        return True

    def _from_the_start(self) -> Iterator[State]:
        return steps_of(self.maze, GAME_ALGORITHMS[self.algorithm], self._seed, **self._options)

    def _walk(self, state: State) -> None:
        runner = self.runner
        for cell in state.walked or filter(None, [state.cell]):
            if cell != runner.cell and not runner.step(move_between(runner.cell, cell)):
                runner.cell = cell  # a mouse has been carried back
        if state.counter is not None and state.heading:
            runner.counter = state.counter
            runner.heading = Heading[state.heading.upper()]

    def _copy_to_sheet(self) -> None:
        """Copy only what is new, because a state may hold a million cells."""
        sheet = self.sheet
        state = self.state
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
            self._flood = state.numbers
            sheet.numbers[:] = np.nan
            self._number(list(state.numbers))
        if state.solution and sheet is self.runner.sheet:
            sheet.draw_route(state.solution.route)

    def _number(self, places: list[Any]) -> None:
        numbers = [self.state.numbers[place] for place in places]
        self.sheet.numbers[self.sheet.all_at(places)] = numbers
        self.sheet.highest_number = max([self.sheet.highest_number, *numbers])


def _cells_searched(state: State) -> int:
    return 0 if state.cell is not None else len(state.numbers) + len(state.filled)


def _progress_after(progress: int, state: State) -> int:
    return max(progress + 1, _cells_searched(state))


def _newest(growing: Collection[Any], known: int) -> Iterator[Any]:
    count = len(growing) - known
    return islice(reversed(growing), count) if count else iter(())  # type: ignore[call-overload]
