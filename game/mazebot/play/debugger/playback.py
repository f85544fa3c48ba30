"""Play an algorithm's steps one by one, and keep the layers that show how far it has come."""

import math
from collections.abc import Collection, Iterator
from itertools import islice
from time import perf_counter
from typing import Any

import numpy as np

from mazebot.algorithms.engine.algorithm import Algorithm
from mazebot.algorithms.engine.state import Solution, State
from mazebot.maze.cells.grid import Heading
from mazebot.maze.cells.tower import Grid
from mazebot.play.cell_layers import CellLayers, Tint
from mazebot.play.debugger.code_view import CodeView
from mazebot.play.debugger.record import LiveSteps, StepSource, cells_searched, progress_after
from mazebot.play.debugger.user_record import UserRecord
from mazebot.play.runner import Runner, move_between
from mazebot.system.heartbeat import DEFAULT_PATIENCE

_WORTH_TELLING = 2.0  # s without a step
_LARGEST_FLOOD = 1600  # cells; flood fill's numbers must all be worked out again at each step


class Playback:
    """The steps of a built-in algorithm, a user's code or a program of cards, as they are played.

    Its `progress` counts a walker's steps, and the cells that a planner has settled or ruled out.
    """

    def __init__(self, source: StepSource, layers: CellLayers | None = None) -> None:
        """With `layers`, a planner writes its work there, but not its route: a player walks it."""
        self.source = source
        self.maze = source.maze
        self.algorithm = source.algorithm
        self._given_layers = layers
        self.rewind()

    def rewind(self) -> None:
        self.runner = Runner(self.maze, self.algorithm.tools)
        self.layers = self._given_layers or self.runner.layers
        self.code = CodeView(self.layers)
        self.steps = 0
        self.progress = 0
        self.progress_before = 0  # before the latest step
        self._states = self.source.states(self.code)
        self.state: State = next(self._states)
        self._pending = 0.0  # steps
        # How much of the state is in the layers already.
        self._numbered = 0
        self._filled = 0
        self._flood: object = None
        self._frontier = self.layers.all_at([])

    @property
    def solution(self) -> Solution | None:
        return self.state.solution

    @property
    def users_record(self) -> UserRecord | None:
        return self.source if isinstance(self.source, UserRecord) else None

    @property
    def late_by(self) -> float:
        """The seconds for which it has waited for a user's code, or zero if that is not long."""
        record = self.users_record
        if record is None or self.steps < record.length:
            return 0.0
        seconds = record.seconds_since_step
        return seconds if seconds > _WORTH_TELLING else 0.0

    @property
    def is_walker(self) -> bool:
        return self.state.cell is not None

    @property
    def cells_searched(self) -> int:
        return cells_searched(self.state)

    @property
    def length(self) -> int:
        """The progress at its end, as far as that is known."""
        return max(self.source.length, self.progress)

    @property
    def unfilled(self) -> int:
        """How many cells off the route dead-end filling could not rule out."""
        if not self.algorithm.fills_dead_ends or not self.solution or self.solution.length is None:
            return 0
        layers = self.layers
        return int(np.count_nonzero(~layers.solid & layers.inside & (layers.tint == Tint.NONE)))

    def advance(self, steps: float, budget: float = math.inf) -> None:
        """Take `steps` steps. A fraction of a step is kept for the next call.

        After `budget` seconds the remaining steps are dropped, so that a slow machine lags and does
        not freeze.
        """
        count, self._pending = divmod(self._pending + steps, 1)
        self.step(int(count), perf_counter() + budget)

    def step(self, count: float = 1, deadline: float = math.inf, until: float = math.inf) -> bool:
        """Take `count` steps, at most until that progress. Return whether it took any."""
        last = self.steps + count
        began = self.progress
        while not self.solution and self.steps < last and self.progress < until:
            if not self.source.has_step_after(self.steps):
                break
            self._take_step()
            if perf_counter() > deadline:
                break
        if self.progress == began:
            return False
        self._copy_to_layers()
        return True

    def play_for_picture(self) -> Solution:
        """Play to the end, and leave the last numbers and frontier in the layers, at any size."""
        self.step(math.inf)
        assert self.solution
        self._copy_frontier(self.state.frontier)
        if self.is_walker:
            self._copy_flood()
        return self.solution

    def close(self) -> None:
        self.source.close()

    def _take_step(self) -> None:
        state = next(self._states)
        self.state = state
        self.progress_before = self.progress
        self.progress = progress_after(self.progress, state)
        if not state.solution:
            self.steps += 1
        if state.walked:
            for cell in state.walked:
                self._walk_to(cell)
        elif state.cell is not None:
            self._walk_to(state.cell)
        if state.counter is not None and state.heading:
            self.runner.counter = state.counter
            self.runner.heading = Heading[state.heading.upper()]

    def _walk_to(self, cell: Any) -> None:
        runner = self.runner
        if cell != runner.cell and not runner.step(move_between(runner.cell, cell)):
            runner.cell = cell  # a mouse has been carried back

    def _copy_to_layers(self) -> None:
        """Copy only what is new, because a state may hold a million cells."""
        layers = self.layers
        state = self.state
        if state.filled:
            layers.tint[layers.all_at(_newest(state.filled, self._filled))] = Tint.FILLED
            self._filled = len(state.filled)
        if not self.is_walker:
            self._copy_numbers(list(_newest(state.numbers, self._numbered)))
            self._numbered = len(state.numbers)
            self._copy_frontier(() if state.solution else state.frontier)
        elif state.numbers is not self._flood and layers.inside.size <= _LARGEST_FLOOD:
            self._copy_flood()
        if state.solution and self._given_layers is None:
            layers.draw_route(state.solution.route)

    def _copy_frontier(self, cells: Collection[Any]) -> None:
        self.layers.frontier[self._frontier] = False
        self._frontier = self.layers.all_at(cells)
        self.layers.frontier[self._frontier] = True

    def _copy_flood(self) -> None:
        self._flood = self.state.numbers
        self.layers.numbers[:] = np.nan
        self._copy_numbers(list(self.state.numbers))

    def _copy_numbers(self, cells: list[Any]) -> None:
        numbers = [self.state.numbers[cell] for cell in cells]
        self.layers.numbers[self.layers.all_at(cells)] = numbers
        self.layers.highest_number = max([self.layers.highest_number, *numbers])


def playback_of(
    maze: Grid,
    algorithm: Algorithm,
    seed: int = 0,
    *,
    in_real_time: bool = False,
    patience: float = DEFAULT_PATIENCE,
    **options: Any,
) -> Playback:
    """Start any algorithm. In real time, the playback does not wait for a user's code.

    `options` are passed on to `steps_of`.
    """
    if not algorithm.is_users:
        return Playback(LiveSteps(maze, algorithm, seed, **options))
    return Playback(
        UserRecord(maze, algorithm, seed, in_real_time=in_real_time, patience=patience, **options)
    )


def _newest(growing: Collection[Any], known: int) -> Iterator[Any]:
    """Return the items that were added after the first `known` ones."""
    count = len(growing) - known
    return islice(reversed(growing), count) if count else iter(())  # type: ignore[call-overload]
