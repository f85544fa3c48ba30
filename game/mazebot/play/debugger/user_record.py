"""Run a user's file or mouse once, in a worker, and keep each of its steps.

So a loop that never ends cannot freeze the window, and going back needs no second run.
"""

import os
import sys
import time
import weakref
from collections.abc import Mapping
from contextlib import suppress
from itertools import accumulate
from pathlib import Path
from typing import Any

from mazebot.algorithms.engine.algorithm import Algorithm
from mazebot.algorithms.engine.state import Solution
from mazebot.algorithms.on_grid import steps_of
from mazebot.algorithms.user.records import algorithm_in_file
from mazebot.algorithms.user.tracing import Trace, Tracer
from mazebot.core.errors import BadInputError
from mazebot.core.outcome import Cause, Outcome, Verdict
from mazebot.maze.cells.graph import Location
from mazebot.maze.cells.tower import Grid
from mazebot.play.debugger.record import RecordedStep, StepRecord
from mazebot.system.heartbeat import DEFAULT_PATIENCE
from mazebot.system.worker import Worker, WorkerError
from mazebot.system.worker_link import Link

_LAPS_KEPT = 3


class UserRecord(StepRecord):
    """The steps of a user's file or mouse, as far as they have come. A file is read afresh."""

    def __init__(
        self,
        maze: Grid,
        algorithm: Algorithm,
        seed: int = 0,
        *,
        in_real_time: bool,
        patience: float = DEFAULT_PATIENCE,
        **options: Any,
    ) -> None:
        """Start the code. `options` are passed on to `steps_of`.

        In real time, a window shows the code's output and any bad input. Otherwise the output goes
        to stderr, `BadInputError` is raised, and each step is waited for.
        """
        super().__init__(maze, algorithm)
        self.source: list[str] = []  # the file's lines
        self._in_real_time = in_real_time
        self._saved_at = self._file_version()
        self._heard_at: float | None = None  # s, on `time.monotonic`
        self._last_seen: Trace | None = None  # in the step that has not ended
        options = {"seed": seed, **options}
        self._worker = Worker(
            _send_steps, maze, algorithm, options, not in_real_time, patience=patience
        )
        self._close_worker = weakref.finalize(self, self._worker.close)

    @property
    def is_stale(self) -> bool:
        """Whether the file has been saved since it was run."""
        return self._file_version() not in (None, self._saved_at)

    @property
    def seconds_since_step(self) -> float:
        if self.solution or self._heard_at is None or self._worker.has_news:
            return 0.0
        return time.monotonic() - self._heard_at

    @property
    def unfinished_step(self) -> Trace | None:
        """Where the code is, while one step takes long."""
        pulse = self._worker.pulse
        if pulse and pulse.details:
            self._last_seen = pulse.details
        return self._last_seen

    def has_step_after(self, steps: int) -> bool:
        while not super().has_step_after(steps):
            if not self._receive(0 if self._in_real_time else None):
                return False
        return True

    def look_ahead(self, deadline: float) -> None:
        while not self.solution and self._receive(0) and time.perf_counter() < deadline:
            pass

    def close(self) -> None:
        self._close_worker()

    def _receive(self, wait: float | None) -> bool:
        """Take one message from the worker. Return whether there was one."""
        try:
            message = self._worker.receive(wait)
        except WorkerError as error:
            message = self._failure(error.verdict)
        except BadInputError as error:
            if not self._in_real_time:
                raise
            message = self._failure(Verdict(Outcome.FAULT, Cause.BAD_INPUT, str(error)))
        if message is None:
            return False
        self._heard_at = time.monotonic()
        self._last_seen = None
        if not isinstance(message, RecordedStep):
            self.source = message
            return True
        if message.solution:
            if not self._in_real_time:
                self._worker.let_finish()
            self.close()
            self._drop_laps(message.solution)
        self.steps.append(message)
        return True

    def _failure(self, verdict: Verdict) -> RecordedStep:
        """Return the last step of a run whose worker could not send one."""
        walk: list[Location] = [self.maze.start]
        for step in self.steps:
            walk += step.walked
        solution = Solution(verdict, walk, [])
        return RecordedStep(verdict.reason, solution=solution, trace=self.unfinished_step)

    def _drop_laps(self, solution: Solution) -> None:
        """Keep only the first few laps of an endless loop."""
        if not solution.loop:
            return
        walk = solution.walk
        lap = len(solution.loop) - 1  # moves
        before_loop = len(walk) - lap - 1
        while before_loop > 0 and walk[before_loop] == walk[before_loop + lap]:
            before_loop -= 1
        moves_kept = before_loop + _LAPS_KEPT * lap
        moves_made = accumulate(len(step.walked) for step in self.steps)
        del self.steps[sum(moves <= moves_kept for moves in moves_made) :]

    def _file_version(self) -> tuple[int, int] | None:
        if self.algorithm.is_mms:
            return None
        try:
            status = os.stat(os.path.expanduser(self.algorithm.name))
        except OSError:  # an editor may remove the file for a moment
            return None
        return status.st_mtime_ns, status.st_size


def _send_steps(
    link: Link, maze: Grid, algorithm: Algorithm, options: Mapping[str, Any], echoes: bool
) -> None:
    """In the worker: send the file's lines, and then each step."""
    last_cell: Any = maze.start

    def send_step(trace: Trace) -> None:
        nonlocal last_cell
        if state.solution:
            link.send(RecordedStep(state.rule, solution=state.solution, trace=trace))
            return
        walked = state.walked
        if not walked and state.cell not in (None, last_cell):
            walked = [state.cell]
        last_cell = state.cell
        link.send(RecordedStep(state.rule, state.cell, walked, pose=state.pose, trace=trace))

    link.send([] if algorithm.is_mms else _lines_of(algorithm.name))
    if not algorithm.is_mms:
        algorithm = algorithm_in_file(algorithm.name)
    tracer = Tracer(send_step, sys.stderr if echoes else None)
    states = steps_of(maze, algorithm, tracer=tracer, **options)
    state = next(states)  # the later ones are the same object
    for _ in states:
        pass
    tracer.end_step()


def _lines_of(path: str) -> list[str]:
    """Return the lines of a file that may not compile, or may be gone."""
    with suppress(OSError):
        return Path(path).expanduser().read_text("utf-8-sig", "replace").split("\n")
    return []
