"""Where a playback gets its steps: from a record of them, or live from a built-in algorithm."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from itertools import islice
from time import perf_counter
from typing import Any, NamedTuple

from mazebot.algorithms.engine.algorithm import Algorithm
from mazebot.algorithms.engine.state import Solution, State
from mazebot.algorithms.on_grid import steps_of
from mazebot.algorithms.user.tracing import Layer, Trace
from mazebot.maze.cells.graph import Location
from mazebot.maze.cells.tower import Grid
from mazebot.play.debugger.code_view import CodeView


class StepSource(ABC):
    """The steps of one algorithm in one maze, which can be gone through again and again."""

    def __init__(self, maze: Grid, algorithm: Algorithm) -> None:
        self.maze = maze
        self.algorithm = algorithm

    @property
    @abstractmethod
    def length(self) -> int:
        """The progress at the last step that is known so far."""

    @abstractmethod
    def states(self, code: CodeView) -> Iterator[State]:
        """Yield the state at the start and after each step. A step's trace is shown in `code`."""

    def has_step_after(self, _steps: int) -> bool:
        """Return whether the step that follows so many steps is ready."""
        return True

    def look_ahead(self, deadline: float) -> None:  # noqa: B027
        """Find out more of `length`, until `time.perf_counter` passes the deadline."""

    def close(self) -> None:  # noqa: B027
        """End any process that it has started."""


class LiveSteps(StepSource):
    """A built-in algorithm's steps.

    They are worked out again each time and not kept: they are always the same, and may be millions.
    """

    def __init__(self, maze: Grid, algorithm: Algorithm, seed: int = 0, **options: Any) -> None:
        """`options` are passed on to `steps_of`."""
        super().__init__(maze, algorithm)
        self._options = {"seed": seed, **options}
        self._ahead: Iterator[State] | None = None
        self._length = 0

    @property
    def length(self) -> int:
        return self._length

    def states(self, _code: CodeView | None = None) -> Iterator[State]:
        return steps_of(self.maze, self.algorithm, **self._options)

    def look_ahead(self, deadline: float) -> None:
        if self._ahead is None:
            self._ahead = islice(self.states(), 1, None)
        for state in self._ahead:
            self._length = progress_after(self._length, state)
            if perf_counter() > deadline:
                break


class RecordedStep(NamedTuple):
    """One step: the fields of `State` after it and, for a user's code, its trace."""

    rule: str
    cell: Location | None = None
    walked: Sequence[Location] = ()
    heading: str | None = None
    counter: int | None = None
    pose: tuple[float, float, int] | None = None
    solution: Solution | None = None  # only in the last step
    trace: Trace | None = None


class StepRecord(StepSource):
    """Steps that are kept as they are made, so that going back runs nothing a second time."""

    def __init__(self, maze: Grid, algorithm: Algorithm) -> None:
        super().__init__(maze, algorithm)
        self.steps: list[RecordedStep] = []

    @property
    def solution(self) -> Solution | None:
        """How the run ended, once the record is complete."""
        return self.steps[-1].solution if self.steps else None

    @property
    def length(self) -> int:
        return len(self.steps)

    def has_step_after(self, steps: int) -> bool:
        return steps < len(self.steps) or self.solution is not None

    def states(self, code: CodeView) -> Iterator[State]:
        state = State(numbers=code.tables[Layer.NUMBER], frontier=code.tables[Layer.FRONTIER])
        if not self.algorithm.needs_map:
            state.cell = self.maze.start
        yield state
        played = 0
        while not state.solution:
            # A record may drop some laps of a loop after they were played.
            step = self.steps[min(played, len(self.steps) - 1)]
            played += 1
            state.rule = step.rule
            state.cell = step.cell or state.cell
            state.walked = step.walked
            state.heading = step.heading
            state.counter = step.counter
            state.pose = step.pose or state.pose
            state.solution = step.solution
            if step.trace:
                code.show(step.trace)
            yield state


def cells_searched(state: State) -> int:
    """Return how many cells a planner has settled or ruled out. A walker has none."""
    if state.cell is not None:
        return 0
    return len(state.numbers) + len(state.filled)


def progress_after(progress: int, state: State) -> int:
    """Return the progress after one more step, which led to this state."""
    return max(progress + 1, cells_searched(state))
