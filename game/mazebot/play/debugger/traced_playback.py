"""Play back the steps of a user's code, with all that it painted, printed and remembered."""

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from mazebot.algorithms.engine.state import State
from mazebot.algorithms.user.mms.program import MmsProgram
from mazebot.algorithms.user.tracing import Layer, Stroke, Trace
from mazebot.maze.cells.tower import Grid
from mazebot.play.algorithms import GAME_ALGORITHMS, is_users
from mazebot.play.debugger.playback import Playback
from mazebot.play.debugger.traced_run import STUCK_AFTER, TracedRun

_MOST_PRINTED = 2000  # characters


class TracedPlayback(Playback):
    """The playback of a user's file or mouse. It runs the file as that is now."""

    def __init__(
        self,
        maze: Grid,
        algorithm: str,
        seed: int,
        patience: float | None,
        resets: tuple[int, ...] = (),
        **options: Any,
    ) -> None:
        """It waits for each step for `patience` seconds or, with None, not at all."""
        mouse = GAME_ALGORITHMS[algorithm]
        self.is_mouse = isinstance(mouse, MmsProgram)
        self._patience = patience
        code = replace(mouse, resets=resets) if isinstance(mouse, MmsProgram) else algorithm
        self._saved_at = _saved_at(algorithm)
        self.run = TracedRun(maze, code, seed, options)
        super().__init__(maze, algorithm, seed)

    def rewind(self) -> None:
        self.layers: dict[Layer, dict[Any, Any]] = {layer: {} for layer in Layer}
        self.trace, self.printed = Trace(), ""  # of the last step that ran any code, and of all
        super().rewind()

    @property
    def length(self) -> int:
        return max(len(self.run.steps), self.progress + (self.run.is_over and not self.solution))

    @property
    def is_stale(self) -> bool:
        """Whether the file has been saved since it was run."""
        return _saved_at(self.algorithm) not in (None, self._saved_at)

    @property
    def is_stuck(self) -> bool:
        """Whether it has shown every step, and the next is overdue."""
        return self.steps >= len(self.run.steps) and self.run.silent_for > STUCK_AFTER

    def look_ahead(self, deadline: float) -> None:
        self.run.receive(deadline)

    def close(self) -> None:
        self.run.close()

    @property
    def _is_ready(self) -> bool:
        if self._patience is not None:
            self.run.wait_for(self.steps + 1, self._patience)
        elif self.steps >= len(self.run.steps):
            self.run.receive(-math.inf)
        return self.steps < len(self.run.steps) or self.run.is_over

    def _from_the_start(self) -> Iterator[State]:
        state = State(numbers=self.layers[Layer.NUMBER], frontier=self.layers[Layer.FRONTIER])
        while True:
            yield state
            step = self.run.steps[min(self.steps, len(self.run.steps) - 1)]
            state.rule = step.rule
            state.walked = step.walked
            state.solution = step.solution
            if not step.solution:
                state.cell = step.cell
                state.pose = step.pose
            elif step.cell:
                state.cell = self.runner.cell
            self._apply(step.trace)

    def _apply(self, trace: Trace) -> None:
        self.trace = trace if trace.lines else self.trace
        self.printed = (self.printed + trace.printed)[-_MOST_PRINTED:]
        for stroke in trace.strokes:
            self._draw(stroke)

    def _draw(self, stroke: Stroke) -> None:
        layer = self.layers[stroke.layer]
        (kind, key, value) = stroke
        for one in list(layer) if key is None else [key]:
            if value is None:
                layer.pop(one, None)
            else:
                layer[one] = value
            if kind is Layer.COLOUR:
                self.sheet.paint_cell(one, value)


def playback_of(
    maze: Grid, algorithm: str, seed: int, patience: float | None, **options: Any
) -> Playback:
    if is_users(algorithm):
        return TracedPlayback(maze, algorithm, seed, patience, **options)
    return Playback(maze, algorithm, seed, **options)


def _saved_at(path: str) -> tuple[int, int] | None:
    with suppress(OSError, ValueError):  # an editor may remove the file for a moment
        status = os.stat(os.path.expanduser(path))
        return status.st_mtime_ns, status.st_size
    return None
