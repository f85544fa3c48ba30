"""Run a user's code in another process, and keep each of its steps for the debugger.

So a loop that never ends cannot freeze the window, and going back needs no second run.
"""

import threading
import time
import weakref
from collections import deque
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

from mazebot.algorithms.engine.state import Solution
from mazebot.algorithms.on_grid import steps_of
from mazebot.algorithms.registry import algorithm_named
from mazebot.algorithms.user.mms.program import MmsProgram
from mazebot.algorithms.user.tracing import Trace, Tracer
from mazebot.core.errors import BadInputError
from mazebot.core.outcome import Cause, Outcome, Verdict
from mazebot.maze.cells.graph import Location
from mazebot.maze.cells.tower import Grid
from mazebot.system.processes import Worker

STUCK_AFTER = 2.0  # s

_TO_START = 30.0  # s that a process may take to load its libraries
_LAPS_KEPT = 3


class TracedStep(NamedTuple):
    """One step of a user's code: what a `State` shows of it, and its trace."""

    rule: str
    trace: Trace
    cell: Location | None = None
    walked: Sequence[Location] = ()
    pose: tuple[float, float, int] | None = None
    solution: Solution | None = None


class TracedRun:
    """The steps of a user's file or mouse, as far as they have come."""

    def __init__(
        self, maze: Grid, code: str | MmsProgram, seed: int, options: Mapping[str, Any]
    ) -> None:
        self.steps: list[TracedStep] = []
        self.source: list[str] = []  # the file's lines
        self.stuck: Trace | None = None  # where the code is, while one step takes too long
        self._maze = maze
        self._heard_at = time.monotonic() + _TO_START
        self._worker = Worker(_serve, maze, code, seed, options)
        self.close = weakref.finalize(self, self._worker.end)

    @property
    def is_over(self) -> bool:
        return bool(self.steps and self.steps[-1].solution)

    @property
    def silent_for(self) -> float:
        """The seconds since the last step."""
        return 0.0 if self.is_over else max(0.0, time.monotonic() - self._heard_at)

    def receive(self, deadline: float) -> None:
        """Take the steps that have come, until `time.perf_counter` passes the deadline."""
        while not self.is_over and self._receive_one(0) and time.perf_counter() < deadline:
            pass

    def wait_for(self, count: int, patience: float) -> None:
        """Block until there are so many steps. Code that is silent for too long has hung."""
        while len(self.steps) < count and not self.is_over:
            if not self._receive_one(0.1) and self.silent_for > patience:
                where = (
                    f", in line {[*self.stuck.lines][-1]}"
                    if self.stuck and self.stuck.lines
                    else ""
                )
                self._fail(f"it hung: no step in {patience:g} s{where}")

    def _receive_one(self, timeout: float) -> bool:
        try:
            if not self._worker.pipe.poll(timeout):
                return False
            message = self._worker.pipe.recv()
        except (EOFError, OSError):
            self._fail("it ended its process")
            return False
        if isinstance(message, Trace):
            self.stuck = message
            return False
        self._heard_at = time.monotonic()
        self.stuck = None
        if isinstance(message, TracedStep):
            self._add(message)
        else:
            self.source = message
        return True

    def _fail(self, reason: str) -> None:
        self._add(_fault(self._maze, reason, self.stuck or Trace()))

    def _add(self, step: TracedStep) -> None:
        if step.solution:
            self.close()
            self._drop_laps(step.solution)
        self.steps.append(step)

    def _drop_laps(self, solution: Solution) -> None:
        """Keep only the first few laps of an endless loop."""
        if not solution.loop:
            return
        walk = solution.walk
        lap = len(solution.loop) - 1
        differs = (n for n in range(len(walk) - lap - 1, -1, -1) if walk[n] != walk[n + lap])
        moves = next(differs, 0) + _LAPS_KEPT * lap
        made = accumulate(len(step.walked) for step in self.steps)
        del self.steps[sum(count <= moves for count in made) :]


def _fault(maze: Grid, reason: str, trace: Trace) -> TracedStep:
    return TracedStep(
        reason,
        trace,
        solution=Solution(Verdict(Outcome.FAULT, Cause.PROGRAM_ENDED, reason), [maze.start], []),
    )


def _serve(
    pipe: Any, maze: Grid, code: str | MmsProgram, seed: int, options: Mapping[str, Any]
) -> None:
    lock = threading.Lock()
    last_step = [time.monotonic()]
    cells = deque([maze.start], 1)

    def send(message: object) -> None:
        with lock:
            pipe.send(message)
            last_step[0] = time.monotonic()

    def send_step(trace: Trace) -> None:
        walked = state.walked or [one for one in [state.cell] if one and one not in cells]
        cells.extend(walked)  # type: ignore[arg-type]
        walked = () if state.solution else walked
        send(TracedStep(state.rule, trace, state.cell, walked, state.pose, state.solution))

    def report_if_stuck() -> None:
        while True:
            time.sleep(STUCK_AFTER / 4)
            # The code runs on meanwhile, and may change a collection that is being read.
            with lock, suppress(RuntimeError, OSError):
                if time.monotonic() - last_step[0] > STUCK_AFTER / 2:
                    pipe.send(tracer.so_far())

    tracer = Tracer(send_step)
    threading.Thread(target=report_if_stuck, daemon=True).start()
    send(_lines_of(code) if isinstance(code, str) else [])
    try:
        chosen = algorithm_named(code) if isinstance(code, str) else code
        states = steps_of(maze, chosen, seed, tracer=tracer, **options)
        state = next(states)  # the later ones are the same object
        deque(states, maxlen=0)
        tracer.end_step()
    except BadInputError as error:
        send(_fault(maze, str(error), Trace()))


def _lines_of(path: str) -> list[str]:
    """The lines of a file that may not compile, or may be gone."""
    with suppress(OSError):
        return Path(path).expanduser().read_text("utf-8-sig", "replace").split("\n")
    return []
