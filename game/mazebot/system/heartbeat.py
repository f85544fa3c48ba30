"""Show that a user's code is still answering, so that a hang can be told from slow work.

Only the time inside the user's code is watched. `worker.py` acts on what is reported here.
"""

import os
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from mazebot.core.errors import tell
from mazebot.core.outcome import Cause, Outcome, Verdict

DEFAULT_PATIENCE = 20.0  # s for which a user's code may be silent
PULSE_EVERY = 0.2  # s


def hung(symptom: str) -> Verdict:
    """Return the verdict on a user's file, node or mouse that has been silent for too long."""
    return Verdict(Outcome.FAULT, Cause.PROGRAM_HUNG, f"it hung: {symptom}")


class Pulse(NamedTuple):
    """A report on a user's code while it runs."""

    beats: int  # this stays the same while the code is stuck
    file: str
    line: int | None = None
    details: Any = None  # from `describe`, once it has been stuck for a moment

    @property
    def where(self) -> str:
        name = os.path.basename(self.file)
        return name if self.line is None else f"{name}, line {self.line}"

    def verdict(self, patience: float) -> Verdict:
        return hung(f"no step in {patience:g} s, in {self.where}")


class Hang(BaseException):
    """Raised inside a user's code that has hung. Like Ctrl-C, it passes `except Exception`."""

    def __init__(self, verdict: Verdict) -> None:
        super().__init__(verdict.reason)
        self.verdict = verdict


class _Call(NamedTuple):
    """A call of a user's code that has not returned yet."""

    file: str
    thread: int
    describe: Callable[[], object] | None


class _Warner:
    """Takes the pulses outside a worker. There a hang cannot be ended safely, so it only warns."""

    def __init__(self) -> None:
        self._beats = 0
        self._silent_pulses = 0

    def __call__(self, pulse: Pulse | None) -> None:
        if pulse is None:
            return
        if pulse.beats != self._beats:
            self._beats = pulse.beats
            self._silent_pulses = 0
        self._silent_pulses += 1
        if self._silent_pulses == round(DEFAULT_PATIENCE / PULSE_EVERY):
            tell(f"{pulse.verdict(DEFAULT_PATIENCE).reason}; Ctrl-C stops it")


class Heartbeat:
    """Counts the steps of a user's code, and gives pulses to `report` while that code runs."""

    def __init__(self) -> None:
        self.report: Callable[[Pulse | None], object] = _Warner()  # None: the code has returned
        self.beats = 0
        self._call: _Call | None = None
        self._hang: Hang | None = None  # that has been raised in this call
        self._is_pulsing = False
        self._lock = threading.Lock()

    def beat(self) -> None:
        """Note that the user's code has made progress within one call."""
        self.beats += 1

    @contextmanager
    def watching(self, file: str, describe: Callable[[], object] | None = None) -> Iterator[None]:
        """Watch a block that runs the code of this file. `describe` gives a pulse its details."""
        outer = self._call
        try:
            with self._lock:
                self.beat()
                self._call = _Call(file, threading.get_ident(), describe)
                if not self._is_pulsing:
                    self._is_pulsing = True
                    # Sent from here, because one long operation may keep other threads waiting.
                    self.report(Pulse(self.beats, file))
                    threading.Thread(target=self._keep_pulsing, daemon=True).start()
            yield
            if self._hang:  # the code has caught it
                raise self._hang
        finally:
            self._call = outer
            self._hang = None

    def raise_hang(self, beats: int, patience: float) -> None:
        """Raise `Hang` if the code is still at these beats. Call it in that code's thread."""
        pulse = self.pulse()
        if pulse and pulse.beats == beats:
            self._hang = Hang(pulse.verdict(patience))
            raise self._hang

    def pulse(self) -> Pulse | None:
        """Return where the user's code is now, or None if none is running."""
        call = self._call
        if call is None:
            return None
        top = sys._current_frames().get(call.thread)
        stack = traceback.walk_stack(top) if top else ()
        lines = (line for frame, line in stack if frame.f_code.co_filename == call.file)
        return Pulse(self.beats, call.file, next(lines, None))

    def _keep_pulsing(self) -> None:
        while True:
            beats_before = self.beats
            time.sleep(PULSE_EVERY)
            with self._lock:
                call = self._call
                pulse = self.pulse()
                if call is None or pulse is None:
                    self._is_pulsing = False
                    self.report(None)
                    return
            if call.describe and pulse.beats == beats_before:
                pulse = pulse._replace(details=call.describe())
            self.report(pulse)


HEARTBEAT = Heartbeat()  # one for the process
